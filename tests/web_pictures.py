"""Part of `make pictures`: the page's icon, its preview for chat apps, and the page on a phone."""

import io

from PIL import Image, ImageDraw, ImageFont

from app.house.house import House
from app.house.running import RunningHouse
from app.store.folder import Folder
from ssh_server.host import Host
from tests.process import ROOT, on_loopback
from tests.support import Clock, rig
from tests.titles import MENU_TITLE
from tests.web.chromium import PHONE, Tab, chromium

STATIC = ROOT / "ssh_server/web/static"
FELT, CARD, INK = "#0f5a36", "#fbfaf4", "#15171c"
GAP = 24


def draw_icon():
    """An ace of spades on the felt, drawn large and shrunk so that its edges are smooth."""
    icon = Image.new("RGB", (720, 720), FELT)
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((130, 60, 590, 660), 48, CARD)
    pen.text((360, 350), "♠", INK, ImageFont.truetype("DejaVuSans.ttf", 480), anchor="mm")
    icon.resize((180, 180), Image.Resampling.LANCZOS).save(STATIC / "icon.png", optimize=True)


def draw_preview(table):
    """A picture of the table, at the size that chat apps ask for."""
    preview = Image.new("RGB", (1200, 630), table.getpixel((0, table.height - 1)))
    preview.paste(table, ((1200 - table.width) // 2, (630 - table.height) // 2))
    preview.quantize(128).save(STATIC / "preview.png", optimize=True)


async def photograph_a_phone(data, path):
    """The first screen, a bet and a move, side by side."""
    house = House(Folder(data), clock=Clock())
    rig(house, "QH 6D 4S KC 6C JS")
    host = Host(RunningHouse(house))
    await host.listen(on_loopback(web=True))
    shots = []
    async with chromium() as browser:
        tab = await Tab.open(
            await browser.new_context(**PHONE), f"http://localhost:{host.web_port}"
        )

        async def snap():
            await tab.page.wait_for_timeout(500)  # The canvas is drawn a frame or two later.
            shots.append(Image.open(io.BytesIO(await tab.page.screenshot())))

        await tab.write("handle", "marta")
        await tab.tap("Play", MENU_TITLE)
        await snap()
        await tab.tap("Nashville", "Your bet")
        await tab.tap("$100")
        await tab.tap("$25", "$125")
        await snap()
        await tab.tap("Deal", "Your move")
        await snap()
    await host.close()
    width, height = shots[0].size
    sheet = Image.new("RGBA", (len(shots) * (width + GAP) - GAP, height))
    for number, shot in enumerate(shots):
        sheet.paste(shot, (number * (width + GAP), 0))
    sheet.save(path, optimize=True)
