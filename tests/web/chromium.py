"""A real Chromium, and a tab in it that is read through the bytes that its socket receives."""

import json
import shutil
from contextlib import asynccontextmanager
from urllib.parse import parse_qs, urlsplit

from playwright.async_api import async_playwright

from tests.caller import Emulator
from tests.support import eventually

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NO_CHROMIUM = "There is no Chromium on the PATH. On Debian: apt-get install chromium"
ANOTHER_MACHINE = "cards.test"
"""A name that leads to loopback, but that neither the browser nor the host takes for local."""

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
    "user_agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Mobile Safari/604.1",
}


@asynccontextmanager
async def chromium(*flags):
    # Nothing but the tests' own names can be looked up, so no request leaves this machine.
    names = (
        f"MAP {ANOTHER_MACHINE} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
    )
    usual = ["--disable-gpu", "--no-proxy-server", f"--host-resolver-rules={names}"]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=[*usual, *flags])
        try:
            yield browser
        finally:
            await browser.close()


class Tab(Emulator):
    """The page draws on a canvas, so its words are read from a second emulator."""

    def __init__(self, page):
        super().__init__((80, 24))
        self.page = page
        self.sockets = 0
        self.errors = []
        self.requests = []
        page.on("websocket", self._follow)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_error)
        page.on("request", lambda request: self.requests.append(request.url))

    @classmethod
    async def open(cls, context, link):
        tab = cls(await context.new_page())
        await tab.page.goto(link)
        return tab

    def _note_error(self, message):
        if message.type == "error":
            self.errors.append(message.text)

    def _follow(self, socket):
        query = parse_qs(urlsplit(socket.url).query)
        self.sockets += 1
        self.screen.reset()
        self.screen.resize(int(query["rows"][0]), int(query["columns"][0]))
        socket.on("framereceived", lambda data: isinstance(data, bytes) and self.send(data))
        socket.on("framesent", self._follow_size)

    def _follow_size(self, data):
        if isinstance(data, str) and (message := json.loads(data))[0] == "resize":
            self.screen.reset()
            self.screen.resize(message[2], message[1])

    async def cell_size(self):
        box = await self.page.locator(".xterm-screen").bounding_box()
        return box["width"] / self.screen.columns, box["height"] / self.screen.lines

    async def point_at(self, label):
        """The middle of a button's label, in pixels."""
        column, y = await eventually(lambda: self.button_at(label), describe=lambda: self.text)
        box = await self.page.locator(".xterm-screen").bounding_box()
        width, height = await self.cell_size()
        x = column + len(label) / 2
        return box["x"] + x * width, box["y"] + (y + 0.5) * height

    async def tap(self, label, *texts, without=None):
        await self.page.touchscreen.tap(*await self.point_at(label))
        await self.sees(*texts, without=without)

    async def click(self, label, *texts, without=None):
        await self.page.mouse.click(*await self.point_at(label))
        await self.sees(*texts, without=without)

    async def press(self, key, *texts, without=None):
        await self.page.keyboard.press(key)
        await self.sees(*texts, without=without)

    async def write(self, box, text):
        """Taps a text box, and puts in words with no key events, as a phone's keyboard does."""
        await self.page.locator(f"input[name={box}]").tap()
        await self.page.keyboard.insert_text(text)

    async def drag(self, start_y, end_y, x=200):
        devtools = await self.page.context.new_cdp_session(self.page)
        gesture = {"x": x, "y": start_y, "yDistance": end_y - start_y, "gestureSourceType": "touch"}
        await devtools.send("Input.synthesizeScrollGesture", gesture)
