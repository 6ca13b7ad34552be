"""What someone who knows Textual would try first works in a call, or says what to use instead."""

import threading
from functools import partial

import pytest
from textual import work
from textual.containers import Vertical
from textual.screen import ModalScreen, Screen
from textual.widgets import Button, Checkbox, Input, Label, OptionList, Select

from app.errors import NotInACall, Refusal
from app.toolkit.terminal.capabilities import Terminal
from app.ui.screens.base import WidgetGameScreen
from app.ui.screens.stats import StatsScreen
from tests.support import SIXTEEN, eventually, rig


class Question(ModalScreen):
    CSS = """
    Question { align: center middle; }
    Vertical { width: 30; height: auto; border: round $primary; background: $surface; }
    """
    BINDINGS = (("y", "dismiss('yes')"), ("+", "dismiss('plus')"), ("r", "refuse"))

    def compose(self):
        yield Vertical(Label("Really?"), Button("Agree", id="agree"), Button("Decline", id="no"))

    def action_refuse(self):
        raise Refusal("Not today.")

    def on_button_pressed(self, event):
        self.dismiss(event.button.id)


class Notepad(Screen):
    BINDINGS = (("escape", "app.pop_screen"),)

    def compose(self):
        yield Input(tooltip="Type anything.")
        yield OptionList("first", "second")
        yield Label(id="echo")

    def on_input_submitted(self, event):
        self.query_one("#echo").update(f"Echo: {event.value}")


async def push(player, make_screen, callback=None):
    player.app.later(lambda: player.app.push_screen(make_screen(), callback))
    await player.caught_up()


async def error_of(player, action):
    """Returns what the action raises in a turn."""
    errors = []

    async def attempt():
        with pytest.raises(NotInACall) as raised:
            await action()
        errors.append(str(raised.value))

    player.app.later(attempt)
    await player.caught_up()
    return errors[0]


@pytest.mark.parametrize(("keys", "answer"), [("y", "yes"), ("+", "plus"), ("tab enter", "no")])
async def test_a_modal_screen_shows_takes_keys_and_is_dismissed(house, pilot, keys, answer):
    rig(house, SIXTEEN)
    async with pilot() as player:
        await player.press("p enter", "You have 16")
        table, answers = player.picture, []
        await push(player, Question, answers.append)
        await player.sees("Really?", "Decline", "49 unseen")
        await player.press("h")  # it is not for the table
        await player.press(keys, without="Really?")
        await eventually(lambda: answers == [answer] and player.picture == table)
        await player.press("s", "You lost")


async def test_keys_typed_ahead_reach_the_modal_screen_and_then_the_table(house, member, host):
    rig(house, SIXTEEN)
    caller, answers = await member(), []
    (session,) = host.sessions.tasks
    app = session.front_end._app
    app.later(lambda: app.push_screen(Question(), answers.append))
    await caller.press("yp\r", "You have 16")
    assert answers == ["yes"]


async def test_the_screen_behind_a_modal_one_is_as_it_is_now(house, pilot):
    rig(house, SIXTEEN)
    async with pilot() as player:
        for keys, unseen in (("p", "52 unseen"), ("enter", "49 unseen")):
            await player.press(keys, unseen)
            lit = player.colours_of(unseen)
            await push(player, Question)
            await player.sees("Really?", unseen)
            assert player.colours_of(unseen) != lit
            await player.press("y", without="Really?")


async def test_a_refusal_on_a_modal_screen_or_in_its_callback_is_shown(pilot):
    def refuse(answer):
        raise Refusal(f"No {answer} will do.")

    async with pilot() as player:
        await push(player, Question, refuse)
        await player.press("r", "Really?", "Not today.")
        await player.press("x", "Really?", without="Not today.")
        await player.press("y", "No yes will do.", without="Really?")


async def test_a_worker_can_wait_for_a_modal_screen(pilot):
    class Asker(Screen):
        @work
        async def on_mount(self):
            self.notify(f"You said {await self.app.push_screen_wait(Question())}.")

    async with pilot() as player:
        await push(player, Asker)
        await player.sees("Really?")
        await player.press("y", "You said yes.")


@pytest.mark.parametrize("terminal", [Terminal(), Terminal("none", "ascii")], ids=str)
async def test_an_ordinary_screen_has_fields_a_cursor_and_tooltips(pilot, terminal):
    async with pilot(terminal=terminal) as player:
        menu = player.picture
        await push(player, Notepad)
        await player.sees("Type anything.", without="?")
        await player.press("'Hi+5' enter tab down", "Echo: Hi+5", without="Type")

        def style(text):
            x, y = player.cell_at(text)
            return player.screen.buffer[y][x][1:]

        await eventually(lambda: style("second") != style("first") == style("Echo"))
        await player.resize(60, 20)
        await player.sees("second")
        await player.resize(80, 24)
        await player.press("escape")
        await eventually(lambda: player.picture == menu)


async def test_a_game_screen_opens_from_an_ordinary_one_and_leads_back(pilot):
    async with pilot() as player:
        await push(player, Notepad)
        player.app.later(lambda: player.app.navigation.open(StatsScreen()))
        await player.sees("You have not played here yet.")
        await player.press("escape", "second", without="played")


async def test_notify_shows_text_as_text_until_the_next_key(pilot):
    async with pilot() as player:
        player.app.screen.notify("[b]Hello[/b]", title="Sysop")
        await player.sees("Sysop: [b]Hello[/b]")
        await player.press("down", without="Hello")
        threading.Thread(target=player.app.notify, args=["From a thread"]).start()
        await player.sees("From a thread")
        player.app.notify("Briefly", timeout=0.2)
        await player.sees("Briefly")
        await player.sees("Choose", without="Briefly")


@pytest.mark.parametrize("base", [WidgetGameScreen, Screen])
async def test_a_colour_is_shown_as_the_ink_nearest_in_meaning(pilot, base):
    inks = {"red": "bad", "green": "good", "yellow": "accent", "gray": "muted", "white": "text"}

    class Red(Label):
        DEFAULT_CSS = "Red { color: red; }"

    class Swatches(base):
        CSS = "".join(
            f"#{colour} {{ color: {colour}; }} #{ink} {{ color: $ink-{ink}; }}"
            for colour, ink in inks.items()
        )

        def body(self):
            yield Red("by default")
            yield from (Label(name, id=name) for name in (*inks, *inks.values()))

        if base is Screen:
            compose = body

    async with pilot() as player:
        app = player.app
        app.later(lambda: (app.push_screen if base is Screen else app.navigation.open)(Swatches()))
        await player.sees("by default", "text")
        shown = [player.colours_of(colour) for colour in inks]
        assert shown == [player.colours_of(ink) for ink in inks.values()]
        assert len(set(shown)) == len(inks)
        assert player.colours_of("by default") == player.colours_of("bad")


async def test_what_cannot_work_says_what_to_use(pilot):
    async with pilot() as player:
        await player.press("p", "52 unseen")
        app, table = player.app, player.app.screen
        attempts = {
            "use a WidgetScreen or an ordinary Screen": lambda: table.mount(Label("x")),
            "Put them beside it": lambda: table.key_bar.mount(Label("x")),
            "await self.open(screen)": lambda: app.push_screen(StatsScreen()),
            "a callback": lambda: app.push_screen_wait(Question()),
            "Show the address": partial(app.open_url, "https://example.org"),
            "copy_to_clipboard": app.save_screenshot,
            "Use `copy_to": partial(app.deliver_text, "notes.txt"),
        }
        for advice, attempt in attempts.items():
            assert advice in await error_of(player, attempt)
        assert app.screen is table


async def test_a_callback_may_be_a_worker_or_take_no_result(pilot):
    class Saver(Screen):
        @work
        async def save(self, answer):
            self.notify(f"Saved {answer}.")

    async with pilot() as player:
        await push(player, Saver)
        await push(player, Question, player.app.screen.save)
        await player.press("y", "Saved yes.")
        await push(player, Question, lambda: player.app.notify("Done."))
        await player.press("y", "Done.")


@pytest.mark.hurried
async def test_a_screen_that_is_closed_under_the_caller_is_dismissed_and_their_keys_wait(pilot):
    async with pilot() as player:
        await player.press("s", "You have not played")
        stats, answers = player.app.screen, []
        await push(player, Notepad, answers.append)
        player.app.later(stats.home)
        await player.sees("The screen changed while you were typing")
        await player.press("p", "Daily Deal")
        assert answers == [None] and len(player.app.screen_stack) == 1


async def test_the_screen_behind_a_modal_one_follows_the_window(pilot):
    async with pilot() as player:
        await player.press("p", "52 unseen")
        await push(player, Question)
        for size in ((100, 30), (80, 24)):
            await player.resize(*size)
            await eventually(
                lambda: "Deal" in player.text.splitlines()[-1], 10, lambda: player.text
            )


async def test_a_select_and_a_checkbox_can_be_read_without_colour_or_unicode(pilot):
    class Order(WidgetGameScreen):
        def body(self):
            yield Checkbox("ice")
            yield Select.from_values(["tea", "coffee", "water"])

    async with pilot(terminal=Terminal("none", "ascii")) as player:
        player.app.later(lambda: player.app.navigation.open(Order()))
        await player.sees("ice", "Select")
        assert "X" not in player.text and player.text.count("?") == 1  # which is the help key
        await player.press("space", "X")
        await player.press("tab enter", "tea", "coffee", "water")


@pytest.mark.crashes
async def test_the_log_says_what_to_do_about_a_refusal_outside_a_turn(member, host, caplog):
    class Hasty(Question):
        def on_button_pressed(self, event):
            event.prevent_default()
            raise Refusal("No.")

    caller = await member()
    (session,) = host.sessions.tasks
    app = session.front_end._app
    app.later(lambda: app.push_screen(Hasty()))
    await caller.sees("Agree")
    caller.type("\r")
    await caller.is_hung_up("something went wrong", 1)
    assert "self.app.later(action)" in caplog.text and "on_button_pressed" in caplog.text
