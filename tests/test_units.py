"""The systemd units in docs/, and the guide's steps for them."""

import re
import shutil
import subprocess

import pytest

from tests.process import ROOT


def exposure(unit):
    command = ["systemd-analyze", "security", "--offline=true", ROOT / "docs" / unit]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return float(re.search(r"Overall exposure level for \S+ ([\d.]+)", report)[1])


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_the_backup_is_confined_at_least_as_tightly_as_the_host():
    assert exposure("blackjack-backup.service") <= exposure("blackjack.service") < 2.5


def test_the_guide_restarts_a_moved_socket_while_the_host_is_stopped():
    """In any other order, systemd leaves the host on its old port."""
    guide = (ROOT / "docs/deploying.md").read_text()
    recipe = re.search(r"`ListenStream=22`.*?```sh\n(.*?)```", guide, re.DOTALL)[1]
    assert recipe.splitlines() == [
        "systemctl daemon-reload",
        "systemctl stop blackjack",
        "systemctl restart blackjack.socket",
        "systemctl start blackjack",
    ]
