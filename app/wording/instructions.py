"""How to play: the full instructions, and the parts of each table's help."""

from app.game.money import dollars
from app.game.tables import Table
from app.house import Config

NASHVILLE_MOVES = """\
H :: Hit: take a card.
S :: Stand: take no more.
D :: Double the bet on two cards, and take exactly one more.
P :: Split a pair of one rank into two hands, once a round.
R :: Surrender the hand for half its bet, even after hitting."""

AIMS = {
    Table.NASHVILLE: "Get closer to 21 than the dealer without going over. An ace is 1 or 11.",
    Table.TIMEX: "Five hands. Get close to 21 without going over; an ace is 1 or 11. Then the "
    "house draws until it is ahead of you or has 19. A win pays even money.",
}

COUNTER = """\
The counter shows how many cards of each value you have not seen, the face-down one included, \
and in a thin deck the cards themselves. Hi-Lo adds 1 for each 2 to 6 seen and takes 1 for each \
ten or ace. The true count scales that to a full deck. Until the deck is thin, higher is better \
for you."""

CLOCKS = """\
Nashville's rules, with one deck between four seats. In company, bets close 15 seconds after the \
first, and a decision has 20 seconds before the hand stands. Miss the bets, and you sit out until \
you bet again. If your line drops, your seat waits two minutes. After three without a bet or a \
word it is cashed out. Two bots play beside anyone who sits alone."""

TIMEX_MOVES = """\
Enter :: Stick: take no more. S does the same.
Space :: Twist: take a card. So does any other letter, digit or sign."""

_TEXT = """\
# The idea
Get closer to 21 than the dealer without going over. An ace is 1 or 11, a court card is 10, and \
the rest are what they say. A hand with an ace counted as 11 is "soft". A tie returns your bet.

# The Nashville table
You start with {start} and may bet $1 to {limit}. You get two cards, and the dealer gets one up \
and one down. 21 on your first two cards is blackjack, and pays 3 to 2. If the dealer has \
blackjack the round ends at once. There is no insurance.

{nashville}

The dealer draws to 16 and on soft 17. After a split, 21 pays even money.

# Counting is encouraged
One deck is dealt to its very last card and only then shuffled, even in mid-round. The counter \
shows the cards that you have not seen, the dealer's face-down card among them. A high Hi-Lo \
count means that tens and aces are still to come, which favours you: bet more. Press A at the \
table for a coach who works out the worth of each move from those very cards.

# The Timex table
Five hands from a fresh deck, with $100 to start. You play first. Then the house takes two \
cards, and draws until it is ahead of you or has 19. Every win pays even money.

{timex}

# The Daily Deal
Once a day everyone gets the same decks: 25 hands at $100. Money does not count. Your score is the \
value that your moves give away against the best ones, and the least wins.

# Learn
Five short steps lead from your first hand to an edge over the house. Your own mistakes come back \
there too, until you get them right. No money is at stake.

# Puzzles
Find the best move for the cards that are unseen. Each answer moves your rating, and 20 put you on \
the ladder.

# Shared tables
Up to four play Nashville from one deck, with a clock and a chat line. Anyone may watch. Two bots \
keep you company while you sit alone.

# The winners list
{leave} cashes out whenever you like, and your balance is offered to that table's list. You get on \
by taking a free place, by beating the lowest balance, or by replacing an entry that is over 30 \
days old. You appear once, with your best. If your line drops, your game waits for you.

# Where it comes from
The Nashville table revives BlackJack 1.31, a bulletin-board door game of 1990 from The Nashville \
Exchange. The Timex table revives Black Jack, from the library tape of the Long Island Sinclair \
Timex user group."""


def instructions(
    config: Config, nashville: str = NASHVILLE_MOVES, timex: str = TIMEX_MOVES, leave: str = "Esc"
) -> str:
    """Returns the instructions. Each line is a paragraph, a "# heading" or a "key :: meaning".

    A front end with other keys passes its own words for each table's moves, and its key to leave.
    """
    stakes = config.stakes(Table.NASHVILLE)
    return _TEXT.format(
        start=dollars(stakes.starting_cents),
        limit=dollars(stakes.limit_cents),
        nashville=nashville,
        timex=timex,
        leave=leave,
    )
