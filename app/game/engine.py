"""Every transition of a round, for one seat or several.

Invariants:
- The stock, the discards and the table always hold 52 distinct cards.
- A balance changes only by a stake going onto the table or a hand being paid.
- Between moves, a round always has an open hand of two or more cards, below 21.
- A refused move changes nothing.

`play`, `deal` and `act` make the whole move when they are called, and return its events. Inside,
a move is a generator that changes the table and yields after each thing a player would notice.
A `watch` function is called at each of those pauses, so what it sees never runs ahead of the event.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from app.errors import Refusal
from app.game.cards import DECK, Card, Shuffle, total
from app.game.events import Dealt, Event, Settled, Shuffled, Split, Turned
from app.game.legality import seat_objection
from app.game.money import DOLLAR
from app.game.state import Ending, Game, Hand, Outcome, Result, Seat, Status, TableState
from app.game.tables import RULES, Move, Stakes, Table

Watch: TypeAlias = Callable[[Event], object]
"""A function that is called just after each event. If it raises, the move is left half made."""


def new_table(rules: Table, shuffle: Shuffle, seats: list[Seat]) -> TableState:
    stock = list(DECK)
    shuffle(stock)
    return TableState(rules, seats, stock)


def new_seat(stakes: Stakes) -> Seat:
    seat = Seat(stakes, stakes.starting_cents)
    seat.ending = _forced_ending(seat)
    return seat


def deal(
    table: TableState, bets: Sequence[int | None], shuffle: Shuffle, *, watch: Watch | None = None
) -> tuple[Event, ...]:
    """Stakes each seat's bet and deals a round. A seat whose bet is None sits the round out."""
    placed = {place: bet for place, bet in enumerate(bets) if bet is not None}
    if not placed:
        raise Refusal("Nobody has bet.")
    for place, bet in placed.items():
        if reason := seat_objection(table, place, Move.BET, bet):
            raise Refusal(reason)
    for place, bet in placed.items():
        seat = table.seats[place]
        seat.balance -= bet
        seat.last_bet = bet
        seat.hands = [Hand((), bet)]
    return _carry_out(_Dealer(table, shuffle).deal(), watch)


def act(
    table: TableState, place: int, move: Move, shuffle: Shuffle, *, watch: Watch | None = None
) -> tuple[Event, ...]:
    """Makes one seat's move. Only leaving can be done out of turn."""
    if reason := seat_objection(table, place, move):
        raise Refusal(reason)
    if not table.seats[place].hands:
        table.seats[place].ending = Ending.CASHED_OUT
        return ()
    return _carry_out(_Dealer(table, shuffle).act(place, move), watch)


def new_game(table: Table, shuffle: Shuffle, stakes: Stakes | None = None) -> Game:
    return new_table(table, shuffle, [new_seat(stakes or RULES[table].stakes)]).game_of(0)


def play(
    game: Game, move: Move, shuffle: Shuffle, bet: int = 0, *, watch: Watch | None = None
) -> tuple[Event, ...]:
    """Makes a move at a table of one seat."""
    table = TableState.of(game)

    def update_game_and_watch(event: Event) -> None:
        if watch:
            table.copy_to(game)
            watch(event)

    if move is Move.BET:
        events = deal(table, [bet], shuffle, watch=update_game_and_watch)
    else:
        events = act(table, 0, move, shuffle, watch=update_game_and_watch)
    table.copy_to(game)
    return events


def is_natural(cards: tuple[Card, ...] | list[Card]) -> bool:
    """Says whether the cards are an ace and a ten-value card."""
    return len(cards) == 2 and total(cards).points == 21


def _carry_out(move: Iterator[Event], watch: Watch | None) -> tuple[Event, ...]:
    """Runs a move's generator to its end, and returns the events."""
    events = []
    for event in move:
        events.append(event)
        if watch:
            watch(event)
    return tuple(events)


def _forced_ending(seat: Seat) -> Ending | None:
    """Returns the reason why the seat cannot play another round, if there is one."""
    if seat.balance < DOLLAR:
        return Ending.BROKE
    if 0 < seat.stakes.hand_cap <= seat.hands_played:
        return Ending.LAST_HAND
    return None


class _Dealer:
    """The dealer, who carries one legal move through to the next decision or the round's end."""

    def __init__(self, table: TableState, shuffle: Shuffle) -> None:
        self.table = table
        self.rules = RULES[table.rules]
        self.shuffle = shuffle
        self.playing = {place: seat for place, seat in enumerate(table.seats) if seat.hands}

    def deal(self) -> Iterator[Event]:
        for is_second_card in (False, True):
            for place in self.playing:
                yield from self._give_player(place, 0)
            if self.rules.dealer_starts:
                yield from self._give_dealer(face_down=is_second_card)
        if is_natural(self.table.dealer):
            for seat in self.playing.values():
                seat.hands[0] = replace(seat.hands[0], status=Status.STOOD)
        yield from self._go_on()

    def act(self, place: int, move: Move) -> Iterator[Event]:
        seat = self.playing[place]
        if move is Move.LEAVE:
            seat.leaving = True
            while seat.active is not None:
                yield from self._play_hand(place, seat.active, self.rules.on_leaving)
        elif seat.active is not None:
            yield from self._play_hand(place, seat.active, move)
        yield from self._go_on()

    def _go_on(self) -> Iterator[Event]:
        """Deals a split hand its second card, and finishes the round if no decision is left."""
        for place, seat in self.playing.items():
            while (index := seat.active) is not None:
                if len(seat.hands[index].cards) >= 2:
                    return
                yield from self._give_player(place, index)
        yield from self._play_dealer()
        yield from self._settle()

    def _play_hand(self, place: int, index: int, move: Move) -> Iterator[Event]:
        seat = self.playing[place]
        hands = seat.hands
        hand = replace(hands[index], moves=(*hands[index].moves, move))
        hands[index] = hand
        if move is Move.HIT:
            yield from self._give_player(place, index)
        elif move is Move.STAND:
            hands[index] = replace(hand, status=Status.STOOD)
        elif move is Move.SURRENDER:
            hands[index] = replace(hand, status=Status.SURRENDERED)
        elif move is Move.DOUBLE:
            seat.balance -= hand.bet
            hands[index] = replace(hand, bet=hand.bet * 2, status=Status.STOOD)
            yield from self._give_player(place, index)
        else:  # The move is a split.
            seat.balance -= hand.bet
            hands[:] = [replace(hand, cards=(card,)) for card in hand.cards]
            yield Split(place)

    def _play_dealer(self) -> Iterator[Event]:
        dealer = self.table.dealer
        if self.table.face_down:
            self.table.face_down = False
            yield Turned(dealer[1])
        totals_to_beat = [
            total(hand.cards).points
            for seat in self.playing.values()
            for hand in seat.hands
            if hand.status is Status.STOOD and not self._has_blackjack(seat)
        ]
        if not totals_to_beat:
            return
        # Only the Timex dealer heeds the player's total, and Timex is played with one hand.
        while len(dealer) < 2 or self.rules.dealer_draws(total(dealer), totals_to_beat[0]):
            yield from self._give_dealer()

    def _settle(self) -> Iterator[Event]:
        """Pays every seat and clears the table, and only then yields the results."""
        table = self.table
        table.discards += table.cards_on_table()
        settled = [Settled(self._pay(seat), place) for place, seat in self.playing.items()]
        table.dealer = []
        table.face_down_known = False
        yield from settled
        if not table.stock:
            yield self._reshuffle()

    def _pay(self, seat: Seat) -> Result:
        """Pays a seat for its hands, and takes the seat out of the round."""
        hands = tuple(self._judge(seat, hand) for hand in seat.hands)
        seat.balance += sum(hand.bet + hand.net for hand in hands)
        seat.hands = []
        seat.last_result = Result(hands, tuple(self.table.dealer))
        seat.hands_played += 1
        seat.ending = Ending.CASHED_OUT if seat.leaving else _forced_ending(seat)
        return seat.last_result

    def _judge(self, seat: Seat, hand: Hand) -> Hand:
        """Returns the hand with its outcome, and with what it won or lost."""
        if hand.status is Status.SURRENDERED:
            return replace(hand, outcome=Outcome.LOSS, net=-hand.bet // 2)
        if self._has_blackjack(seat) and not is_natural(self.table.dealer):
            return replace(hand, outcome=Outcome.BLACKJACK, net=hand.bet * 3 // 2)
        player = total(hand.cards).points
        dealer = total(self.table.dealer).points
        if hand.status is Status.BUST or player < dealer <= 21:
            return replace(hand, outcome=Outcome.LOSS, net=-hand.bet)
        if player == dealer:
            return replace(hand, outcome=Outcome.TIE, net=0)
        return replace(hand, outcome=Outcome.WIN, net=hand.bet)

    def _has_blackjack(self, seat: Seat) -> bool:
        return self.rules.dealer_starts and len(seat.hands) == 1 and is_natural(seat.hands[0].cards)

    def _give_player(self, place: int, index: int) -> Iterator[Event]:
        card = yield from self._draw()
        hands = self.playing[place].hands
        hand = hands[index]
        cards = (*hand.cards, card)
        points = total(cards).points
        if points > 21:
            status = Status.BUST
        elif points == 21:
            status = Status.STOOD
        else:
            status = hand.status
        hands[index] = Hand(cards, hand.bet, status, hand.moves)
        yield Dealt(card, index, place)

    def _give_dealer(self, *, face_down: bool = False) -> Iterator[Event]:
        card = yield from self._draw()
        self.table.dealer.append(card)
        self.table.face_down = face_down
        yield Dealt(None if face_down else card, None)

    def _draw(self) -> Generator[Event, None, Card]:
        """Returns the next card. If the stock is empty, it first yields a shuffle."""
        if not self.table.stock:
            # A face-down card is the one unseen card left, so a counter knows which it is.
            self.table.face_down_known = self.table.face_down
            yield self._reshuffle()
        return self.table.stock.pop(0)

    def _reshuffle(self) -> Shuffled:
        self.table.stock = self.table.discards
        self.table.discards = []
        self.shuffle(self.table.stock)
        return Shuffled(len(self.table.stock))
