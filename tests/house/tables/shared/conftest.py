import pytest

from app.house.tables.shared.backend import SharedBackend
from app.house.tables.shared.ledger import Ledger
from tests.support import console, visit_of


@pytest.fixture
def ledger(house):
    console(house).configure("bots", "false")
    return Ledger(house, "this host")


@pytest.fixture
def sit(house, ledger):
    def sit(handle, number=1, ledger=ledger):
        seat = SharedBackend(
            visit_of(house, handle, address=f"192.0.2.{ord(handle[0])}"), ledger, number
        )
        seat.view_of(seat.sit())
        return seat

    return sit
