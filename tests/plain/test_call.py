from app.house.accounts.own_account import OwnAccount
from tests.support import WIN, console, eventually, rig, seated, visit_of, win_and_cash_out


async def test_typing_is_echoed_and_edited_and_controls_are_dropped(house, listen):
    rig(house, WIN)
    caller = await listen()
    await caller.types("p 77\x159漢\x7f\b\b1\x1b[31m\x1b]0;x\x07\x002\x1b[200~5\x1b[201~ l")
    await caller.hears("for a bet of $125")
    assert "77\b \b\b \b9漢\b \b\b \b\b \b125\r\n".encode() in caller.raw


async def test_a_password_is_never_echoed_even_when_typed_ahead(house, listen):
    OwnAccount(visit_of(house, "sevens")).set_password("swordfish")
    caller = await listen(None)
    await caller.types("l sevens swordfist l sevens swordfish", "do not match", "Welcome, sevens.")
    assert b"swordf" not in caller.raw


async def test_the_sysop_sees_reaches_and_removes_a_caller(house, live, listen):
    caller, other = await listen(), await listen("modem")
    await caller.types("t", "Hand 1 of 5")
    caller.lines.received(b"2")
    await eventually(lambda: [each.where for each in live.process.roster].count("timex"))
    await other.types("u", "sevens is at Timex.")
    sysop = console(house)
    sysop.callers.announce("Closing at ten")
    await caller.hears("Sysop: Closing at ten", "or B for $10? 2")
    sysop.callers.kick(next(each for each in sysop.callers.online() if each.handle == "sevens"))
    sysop.players.set_banned("modem", True)
    await other.hears("This account is banned")
    await eventually(lambda: (caller.status, other.status, live.process.roster) == (1, 1, []))


async def test_a_seat_that_is_taken_over_leads_back_to_the_menu(house, listen):
    caller = await listen()
    await caller.types("p", "Hand 1")
    seated(visit_of(house, "sevens"))
    await caller.hears("Your seat was taken over", "Menu:")


async def test_a_flood_is_cut_off_and_an_idle_caller_is_dropped(listen):
    caller = await listen(keys_a_second=5, idle_seconds=1)
    await caller.types("u " * 5000, "Too many keys at once", "Still there?", "idle for too long")
    assert caller.words.count("Nobody else is on.") == 25


async def test_ctrl_c_hangs_up_and_keeps_the_game(house, listen):
    rig(house, WIN)
    caller = await listen()
    await caller.types("p 100 \x03", "Your Nashville game is waiting, at $4,900.")


async def test_the_old_password_is_asked_for_and_the_seasons_record_is_read(house, listen, clock):
    console(house).configure("winners_size", "1")
    win_and_cash_out(house, "champ", 900)
    clock.advance(days=31)
    win_and_cash_out(house, "sevens")
    OwnAccount(visit_of(house, "sevens")).set_password("swordfish")
    caller = await listen(None)
    await caller.types("l sevens swordfish w n", "1st, sevens", "Season record: champ, $5,900")
    await caller.types("o p swordfish marlinspike marlinspike", "old password", "password is set")
