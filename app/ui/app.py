"""The Textual app. It only turns Textual's events into the session's."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from textual import events
from textual.app import App
from textual.message import Message
from textual.screen import Screen

from app.house.accounts.visit import Notice, Visit
from app.house.house import Caller
from app.house.lobby import Lobby
from app.terminal.capabilities import Terminal
from app.ui.keys import Press
from app.ui.screens.door import first_screen
from app.ui.session import Session


class HouseChanged(Message, bubble=False):
    def can_replace(self, message: Message) -> bool:
        return isinstance(message, HouseChanged)


@dataclass
class Told(Message, bubble=False):
    notice: Notice


@dataclass
class Alert(Message, bubble=False):
    """Words from the host, shown in the footer until the next key."""

    text: str


class BlackjackApp(App[str], inherit_bindings=False):
    """Its result, if any, is the reason that the visit was cut short."""

    TITLE = "Blackjack"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self,
        lobby: Lobby,
        caller: Caller,
        terminal: Terminal,
        strained: Callable[[], bool] = lambda: False,
    ) -> None:
        super().__init__()
        self.session = Session(self, lobby, Visit(lobby.house, caller), terminal, strained)
        self._opened_lobby = False

    def get_default_screen(self) -> Screen[None]:
        return self.session.stage

    async def on_mount(self) -> None:
        await self.session.attempt(self._arrive)

    async def on_unmount(self) -> None:
        self.session.close()
        if self._opened_lobby:
            await self.session.lobby.close()

    async def on_event(self, event: events.Event) -> None:
        # Handled here and not by bindings, which would pass each key through several queues.
        if isinstance(event, events.Key):
            text = event.character if event.character and event.is_printable else ""
            await self.session.press(
                Press("space" if text == " " else text.lower() or event.key, text)
            )
        elif isinstance(event, events.Paste):
            await self.session.press(Press("paste", event.text))
        else:
            await super().on_event(event)

    async def on_house_changed(self) -> None:
        await self.session.house_changed()

    async def on_told(self, message: Told) -> None:
        await self.session.told(message.notice)

    def on_alert(self, message: Alert) -> None:
        self.session.alert = message.text
        self.session.show()

    async def _arrive(self) -> None:
        lobby, visit = self.session.lobby, self.session.visit
        if not lobby.is_open:  # local play, with no host to do it
            self._opened_lobby = True
            await lobby.open()
        if self.is_web:  # a browser's visitor is not whoever ran `textual serve`
            visit.caller = replace(visit.caller, identity=None, console=False, username="")
        visit.tell = lambda notice: self._post(Told(notice))
        lobby.join(visit, lambda: self._post(HouseChanged()))
        await self.session.open(await first_screen(self.session))

    def _post(self, message: Message) -> None:
        self.post_message(message)
