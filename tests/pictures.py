"""`make pictures`: plays the real app over SSH and draws its screens into docs/pictures."""

import asyncio
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from app.house.accounts import profile
from app.house.house import House
from app.house.live import LiveHouse
from app.store.folder import Folder
from ssh_server.host import Host
from tests.caller import ESC, Caller, connect
from tests.process import ROOT
from tests.support import Clock, console, new_key, public, rig, visit_of, win_and_cash_out

WIDTH, HEIGHT = 12, 24
# Drawn as rectangles, as terminals do, so that they meet without gaps. In halves of a cell.
BLOCKS = {
    "█": [(0, 0, 2, 2)],
    "▀": [(0, 0, 2, 1)],
    "▄": [(0, 1, 2, 2)],
    "▚": [(0, 0, 1, 1), (1, 1, 2, 2)],
}


def save(caller, name):
    try:
        fonts = [ImageFont.truetype(f"DejaVuSansMono{face}.ttf", 20) for face in ("", "-Bold")]
    except OSError:
        sys.exit("The pictures need the DejaVu Sans Mono font (on Debian, fonts-dejavu-core).")
    screen = caller.screen
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    pen = ImageDraw.Draw(image)
    cells = [
        (x * WIDTH, y * HEIGHT, screen.buffer[y][x])
        for y in range(screen.lines)
        for x in range(screen.columns)
    ]
    for left, top, cell in cells:
        pen.rectangle((left, top, left + WIDTH, top + HEIGHT), f"#{cell.bg}")
    for left, top, cell in cells:
        for a, b, c, d in BLOCKS.get(cell.data, []):
            corners = (left + a * 6, top + b * 12, left + c * 6 - 1, top + d * 12 - 1)
            pen.rectangle(corners, f"#{cell.fg}")
        if cell.data not in BLOCKS and cell.data != " ":
            pen.text((left, top), cell.data, f"#{cell.fg}", fonts[cell.bold])
    image.save(ROOT / f"docs/pictures/{name}.png", optimize=True)


async def main(data):
    house, key = House(Folder(data), clock=Clock()), new_key()
    house.folder.prepare()
    for handle, won in (("nightowl", 1000), ("acehigh", 750), ("modem", 320), ("lurker", 37)):
        win_and_cash_out(house, handle, won)
    console(house).allow_keys(public(key))
    profile.set_option(visit_of(house, "sevens", key), "animation", "off")
    host = Host(LiveHouse(house))
    async with await connect(await host.listen("127.0.0.1", 0), key) as line:
        caller = await Caller.on(line, term="xterm-direct")
        await caller.sees("Main menu")
        save(caller, "menu")
        rig(house, "4S 6D 5H 3C KS 5D 2C TD 7H 9D 4C QC 5S")
        await caller.press("pa100\rd250\rh", "You have 16", "Bust if hit")
        save(caller, "nashville")
        rig(house, "9S KH 8D TC 4S 5D 8C 3H QS")
        await caller.press(f"{ESC}mt20\r\r\rxx", "BUST")
        save(caller, "timex")
        await caller.press(f"{ESC}mcc", "Preview")
        save(caller, "sysop")
    await host.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
