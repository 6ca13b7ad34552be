"""These fail when an upgrade moves a private part that app/terminal/internals.py relies on."""

import inspect

import pytest
from textual.app import App
from textual.screen import Screen
from textual.widget import Widget

from app.terminal.internals import OpenApp, QuickReactive, UncomposedScreen


@pytest.mark.parametrize(("ours", "theirs"), [(OpenApp, App), (UncomposedScreen, Screen)])
def test_every_private_override_still_overrides_something(ours, theirs):
    private = [
        name for name, value in vars(ours).items() if inspect.isfunction(value) and name[0] == "_"
    ]
    assert private
    assert [name for name in private if not hasattr(theirs, name)] == []


async def test_the_private_attributes_are_still_there():
    app, screen = App(), Screen()
    for name in ("capture_stdout", "capture_stderr", "disable_tooltips", "disable_notifications"):
        assert hasattr(app, f"_{name}")
    assert (app._running, app._driver, app._exception) == (False, None, None)
    assert not (app.stylesheet._parse_cache or app._exception_event.is_set())
    assert callable(app._close_messages_no_wait) and callable(app._check_bindings)
    assert isinstance(app._filters, list)
    assert "UPDATE_PERIOD" in inspect.getsource(Screen._update_timer.fget)
    assert not (screen._dirty_widgets or screen._compositor._dirty_regions)


async def test_a_quick_reactive_tells_its_widget_and_other_watchers_of_changes_only():
    own, others = [], []

    class Counter(Widget):
        count = QuickReactive(0, init=False)

        def watch_count(self):
            own.append(self.count)

    async with App().run_test() as pilot:
        await pilot.app.mount(counter := Counter())
        counter.count = counter.count = 1
        pilot.app.watch(counter, "count", lambda count: others.append(count), init=False)
        counter.count = counter.count = 2
    assert (own, others) == ([1, 2], [2])
