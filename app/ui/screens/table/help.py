"""What ? says at each table."""

from app.game.tables import Table
from app.ui.screens.instructions import NASHVILLE_MOVES, TIMEX_MOVES

_BETTING = "Digits :: Type a bet, or step it with the arrows. Enter deals."
_LEAVING = "Esc :: See what cashing out gives. You can go back from there."

TABLE_HELP = {
    Table.NASHVILLE: f"""\
Get closer to 21 than the dealer without going over. An ace is 1 or 11.

{_BETTING}
{NASHVILLE_MOVES}
A :: Coach: off, a review after each round, or live advice.
W :: See every unseen card, and the winners list.
{_LEAVING}

The counter shows the cards that you have not seen, the face-down one included, and how many \
are left of each rank. Hi-Lo adds 1 for each 2 to 6 seen and takes 1 for each ten or ace. The \
true count scales that to a full deck. Until the deck is thin, higher is better for you.""",
    Table.TIMEX: f"""\
Five hands. Get close to 21 without going over; an ace is 1 or 11. Then the house draws until \
it is ahead of you or has 19. A win pays even money.

{_BETTING}
{TIMEX_MOVES}
Tab :: See the cards that are still in the deck, and the winners list.
{_LEAVING}

Each result waits for Enter. For speed, type the next bet straight over it.""",
}
