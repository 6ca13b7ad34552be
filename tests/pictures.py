"""`make pictures`: plays the real app over SSH and draws its screens into docs/pictures."""

import asyncio
import tempfile
import time
from datetime import timedelta
from itertools import pairwise
from pathlib import Path

from PIL import Image

from app.game.cards import points
from app.game.position import position_of
from app.game.tables import Move
from app.house.house import House
from app.house.kinds import DAILY
from app.house.running import RunningHouse
from app.house.tables.daily import DailyBackend
from app.house.tables.shared.backend import SharedBackend
from app.odds.chart import chart_move, look_up
from app.plain.speech import MOVE_KEYS
from app.store.day_file import Day, edit_day
from app.store.folder import Folder
from ssh_server.host import Host
from tests.caller import ESC, Caller, connect
from tests.camera import photograph
from tests.process import ROOT, on_loopback
from tests.support import (
    NOON,
    Clock,
    console,
    deal_of,
    new_key,
    public,
    rig,
    visit_of,
    win_and_cash_out,
)
from tests.titles import MENU_TITLE
from tests.web_pictures import draw_icon, draw_preview, photograph_a_phone

PICTURES = ROOT / "docs/pictures"
THINKING_SECONDS = 1.1

# Each earlier round's cards, and the keys that play it.
EARLIER = {
    "TS 8D 9H TC": "100\rs",
    "7S 9D 8H JD 9C": "100\rh",
    "6S 4H 5H 8C 9S 6H": "150\rd",
    "JH 2H QC 5D TH": "50\rs",
}
FILMED = "QH 6D 4S KC 6C JS AS 3D KH 7H"
SHARED_ROUND = "KD 9S 5H 6C QS TC 6D TH 9D 8D 7H KS 9C AD 6S 4D QH 8C 7S TD"
COACHED = "3S QS 3H 2S QD"


class Film(Caller):
    """Keeps each frame, and when it came."""

    frames = None

    def send(self, data):
        super().send(data)
        if self.frames is not None:
            self.frames.append((time.monotonic(), self.cells))

    async def play(self, keys, *texts):
        await asyncio.sleep(THINKING_SECONDS)
        await self.press(keys, *texts)

    def snap(self, name):
        photograph(self.cells).save(PICTURES / f"{name}.png", optimize=True)

    def cut(self, name):
        times = [moment for moment, _ in self.frames]
        lasting = [max(20, round(1000 * (end - start))) for start, end in pairwise(times)]
        images = [photograph(cells) for _, cells in self.frames]
        # With one palette for all, each frame holds only what changed.
        sample = Image.new("RGB", (images[0].width, 4 * images[0].height))
        for number in range(4):
            sample.paste(images[(len(images) - 1) * number // 3], (0, number * images[0].height))
        palette = sample.quantize(128, Image.Quantize.MAXCOVERAGE)
        first, *rest = (
            image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images
        )
        first.save(
            PICTURES / f"{name}.gif",
            save_all=True,
            append_images=rest,
            duration=[*lasting, 3000],
            loop=0,
        )
        self.frames = None


async def play_most_of_a_deal(house, caller):
    """By the chart, which the counter beats now and then."""
    while True:
        game = deal_of(house, "sevens")
        position = game and position_of(game)
        if position and game.hands_played >= 18:
            return await caller.sees("Your move")
        key = MOVE_KEYS[chart_move(position)] if position else "\r"
        await caller.sees("Your move" if position else "Enter deals")
        await asyncio.sleep(0.3)
        caller.type(key)
        await caller.sees(without="Your move" if position else "Enter deals")


def by_the_chart(game):
    hand = game.hands[game.active].cards
    return look_up([points(card) for card in hand], points(game.dealer[0]), game.legal)


def finish_the_deal(visit, slip):
    """By the chart, but with the slip as the first move of every sixth hand."""
    seat = DailyBackend(visit, DAILY)
    game = seat.sit().game
    while not game.ending:
        move = by_the_chart(game) if game.in_round else Move.BET
        game = seat.move(slip if slip in game.legal and game.hands_played % 6 == 1 else move).game


async def play_a_match(caller, others, follower):
    """`others` has each of the other seats, with its bet."""
    has_offered = False
    while "offers another" not in caller.text:
        if "Your bet" in caller.text and not has_offered:
            await caller.press("m", "You have offered")
            for other in others:
                other.enter_match()
            has_offered = True
        for other, bet in others.items():
            view = other.view_of(other._ledger.look(1))
            if view.turn == view.own:
                other.move(by_the_chart(view.game))
            elif has_offered and view.awaits_bet and not (view.match and view.match.is_over):
                other.move(Move.BET, bet)
        if "Your move" in caller.text:
            caller.type("s")
        elif "Your bet" in caller.text and has_offered:
            caller.type("\r")
        await follower.reload()
        await asyncio.sleep(0.4)
    await caller.sees("% best", without="being graded")


async def main(data):
    house, key = House(Folder(data), clock=Clock()), new_key()
    house.folder.prepare()
    for handle, won in (("nightowl", 1000), ("acehigh", 750), ("modem", 320), ("lurker", 37)):
        win_and_cash_out(house, handle, won)
    console(house).keys.allow(public(key))
    visit_of(house, "sevens", key)
    with edit_day(house.folder, NOON.date()) as file:
        file.put_day(Day("for the manual", NOON + timedelta(days=1)))
    host = Host(RunningHouse(house))
    async with await connect(await host.listen(on_loopback()), key) as line:
        caller = await Film.on(line, term="xterm-direct")
        await caller.sees(MENU_TITLE)
        caller.snap("menu")
        rig(house, " ".join([*EARLIER, FILMED, COACHED]))
        await caller.press("p", "52 unseen")
        for number, keys in enumerate(EARLIER.values(), 2):
            await caller.press(keys, f"hand {number}")
        caller.frames = [(time.monotonic(), caller.cells)]
        await caller.play("135")
        await caller.play("\r", "Your move")
        await caller.play("h", "You have 20", "Your move")
        await caller.play("s", "Your bet")
        await caller.play("\r", "Blackjack!", "Your bet")
        caller.cut("round")
        await caller.play("a250\r", "Your move")
        await caller.play("h", "You have 16", "win tie lose")
        caller.snap("nashville")
        await caller.play("as", "Your bet")
        await caller.press(f"{ESC}\r", "Enter reviews")
        caller.snap("ending")
        rig(house, "9S TH 4D QC 9H")
        await caller.press("mt20\r", "Stick or twist?")
        await caller.play("\r", "BUST", "Press ENTER")
        caller.snap("timex")
        await caller.press(f"{ESC}mcc", "Preview")
        caller.snap("sysop")

        await caller.press(f"{ESC}{ESC}z", "Your move?")
        caller.snap("puzzle")
        await caller.press(f"{ESC}r", "Your edge")
        caller.snap("learn")
        await caller.press(f"{ESC}d\r", "hand 1 of 25")
        await play_most_of_a_deal(house, caller)
        caller.snap("daily")

        rig(house, SHARED_ROUND)
        await caller.press(f"{ESC}{ESC}j\r", "Your bet")
        await caller.play("100\r", "YOUR MOVE")
        caller.snap("bots")
        await caller.play("s", "Your bet")
        others = {}
        for handle, bet in (("nightowl", 500), ("acehigh", 75), ("modem", 30)):
            other = SharedBackend(visit_of(house, handle), host.running.room.ledger, 1)
            other.sit()
            other.move(Move.BET, bet * 100)
            others[other] = bet * 100
        other.say("all the fives are still in there")
        await caller.play("135\r", "YOUR MOVE", "all the fives")
        caller.snap("shared")
        await play_a_match(caller, others, host.running.room.follower(1))
        caller.snap("podium")
        for other, move in zip(others, (None, Move.STAND, Move.SURRENDER), strict=True):
            finish_the_deal(other.visit, move)
        finish_the_deal(visit_of(house, "sevens", key), Move.HIT)
        await caller.press(f"{ESC}\r", "Game over")
        await caller.press("md", "Rankings")
        await caller.press("r", "4 finished")
        caller.snap("ranking")
    await host.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder) / "ssh"))
        draw_icon()
        draw_preview(Image.open(PICTURES / "nashville.png"))
        asyncio.run(photograph_a_phone(Path(folder) / "web", PICTURES / "phone.png"))
