"""These fail when an upgrade moves a private part that app/toolkit/internals.py relies on."""

import inspect
import subprocess
import sys

import pytest
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.css.stylesheet import Stylesheet
from textual.screen import Screen
from textual.widget import Widget

from app.toolkit.internals import QuickReactive, UncomposedScreen
from tests.private_parts import names_of, overrides, parameters
from tests.process import ROOT

CALLS = {
    App._close_messages_no_wait: "self",
    App._display: "self screen renderable",
    App._handle_exception: "self error",
    App._print_error_renderables: "self",
    Stylesheet.parse: "self",
    Stylesheet.reparse: "self",
    LayoutUpdate.__init__: "self strips region",
    ChopsUpdate.__init__: "self chops spans chop_ends",
}


def test_every_private_override_has_the_signature_of_what_it_overrides():
    ours = UncomposedScreen
    private = {
        name for name, value in vars(ours).items() if inspect.isfunction(value) and name[0] == "_"
    }
    assert private and private <= overrides(ours, Screen)
    for name in private:
        assert parameters(getattr(ours, name)) == parameters(getattr(Screen, name)), name
    assert inspect.iscoroutinefunction(App._process_messages)


def test_every_private_call_takes_what_it_took():
    assert {function: names_of(function) for function in CALLS} == CALLS
    assert not any(map(inspect.iscoroutinefunction, CALLS))


async def test_the_private_attributes_are_still_there():
    app, screen = App(), Screen()
    for name in ("capture_stdout", "capture_stderr", "disable_tooltips", "disable_notifications"):
        assert hasattr(app, f"_{name}")
    assert not (app._exception or app._exception_event.is_set() or app.stylesheet._parse_cache)
    assert not (screen._dirty_widgets or screen._compositor._dirty_regions)
    assert screen._Screen__update_timer is screen._compositor.root is None


async def test_a_quick_reactive_is_stored_where_textual_keeps_it_and_tells_its_watcher():
    class Gauge(Widget):
        level = QuickReactive(1)

        def watch_level(self, level):
            told.append(level)

    told = []
    async with App().run_test() as pilot:
        await pilot.app.mount(gauge := Gauge())
        for level in (1, 2, 2, 3):
            gauge.level = level
    assert (told, gauge.level, vars(gauge)[Gauge.level.internal_name]) == ([2, 3], 3, 3)


@pytest.mark.parametrize("way_in", ["app.main", "app.cli.main", "ssh_server.host"])
def test_the_frame_rate_is_set_before_textual_reads_it(way_in):
    code = f"import {way_in}, textual.constants; print(textual.constants.MAX_FPS)"
    shown = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env={}, text=True)
    assert shown == "500\n"
