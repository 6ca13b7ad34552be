"""Handles that no new account may take."""

from functools import partial

from textual.app import ComposeResult
from textual.widgets import Input

from app.toolkit.widgets.bars import CHOOSE, MOVE
from app.toolkit.widgets.fields import Rows, Words
from app.ui.screens.confirm import ConfirmScreen
from app.ui.screens.sysop.base import SysopScreen
from app.ui.widgets.handle_field import HandleField


class BlockedScreen(SysopScreen):
    """The list of handles that no new account may take, with a field that adds to the list."""

    TITLE = "Blocked handles"
    HINTS = (MOVE, CHOOSE)
    HELP = """\
No new account may take a blocked handle. An account that has it already keeps it, until you \
rename or delete that account. Deleting a banned account blocks its handle."""

    def body(self) -> ComposeResult:
        yield Words("No new account may take a blocked handle.", classes="intro")
        yield self.form(("Block", HandleField(hint="Type a handle, and press Enter.")), roomy=True)
        yield Rows("Blocked", hint="Enter lets this handle be taken again.")

    def fill(self) -> None:
        self._handles = sorted(self.session.snapshot.blocked_handles)
        self.query_one(Rows).fill((handle,) for handle in self._handles)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.attempt(partial(self._set_blocked, event.value.strip(), blocked=True))

    def on_data_table_row_selected(self, event: Rows.RowSelected) -> None:
        handle = self._handles[event.cursor_row]
        unblock = partial(self._set_blocked, handle, blocked=False)
        self.attempt(partial(self.open, ConfirmScreen(f"Let {handle} be taken again?", unblock)))

    async def _set_blocked(self, handle: str, *, blocked: bool) -> None:
        await self.in_thread(self.sysop.handles.set_blocked, handle, blocked)
        self.query_one(Input).focus().clear()
        await self.show_change(f"{handle} is {'blocked' if blocked else 'free again'}.")
