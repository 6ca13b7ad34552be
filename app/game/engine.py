"""Every transition of a game.

Invariants:
- The stock, the discards and the table always hold 52 distinct cards.
- The balance changes only by a stake going onto the table or a hand being paid.
- Between moves, a round always has an open hand of two or more cards, below 21.
- A refused move changes nothing.

A move is a generator that changes the game and yields after each thing a watcher would notice,
so a view taken at an event never runs ahead of it.
"""

from collections.abc import Generator, Iterator
from dataclasses import replace

from app.errors import Refusal
from app.game.cards import DECK, Card, Shuffle, total
from app.game.events import Dealt, Event, Settled, Shuffled, Split, Turned
from app.game.legality import bet_objection, objection
from app.game.money import DOLLAR
from app.game.state import Ending, Game, Hand, Outcome, Result, Round, Status
from app.game.tables import RULES, Move, Stakes, Table


def new_game(table: Table, shuffle: Shuffle, stakes: Stakes | None = None) -> Game:
    stakes = stakes or RULES[table].stakes
    stock = list(DECK)
    shuffle(stock)
    game = Game(table, stakes, stakes.starting_cents, stock)
    game.ending = _natural_ending(game)
    return game


def play(game: Game, move: Move, shuffle: Shuffle, bet: int = 0) -> Iterator[Event]:
    """Refuse at once, or return the move's events. The move is made as they are consumed."""
    reason = objection(game, move) or (bet_objection(game, bet) if move is Move.BET else None)
    if reason:
        raise Refusal(reason)
    if move is Move.BET:
        game.balance -= bet
        game.last_bet = bet
        game.round = Round([Hand((), bet)])
    if game.round is None:
        game.ending = Ending.CASHED_OUT
        return iter(())
    return _Dealer(game, game.round, shuffle).run(move)


def is_natural(cards: tuple[Card, ...] | list[Card]) -> bool:
    return len(cards) == 2 and total(cards).points == 21


def _natural_ending(game: Game) -> Ending | None:
    if game.balance < DOLLAR:
        return Ending.BROKE
    if 0 < game.stakes.hand_cap <= game.hands_played:
        return Ending.LAST_HAND
    return None


class _Dealer:
    """Carries one legal move through to the player's next decision."""

    def __init__(self, game: Game, round: Round, shuffle: Shuffle) -> None:
        self.game = game
        self.round = round
        self.rules = game.rules
        self.shuffle = shuffle

    def run(self, move: Move) -> Iterator[Event]:
        if move is Move.BET:
            yield from self._deal()
        elif move is Move.LEAVE:
            while (index := self.round.active) is not None:
                yield from self._act(index, self.rules.on_leaving)
        elif (index := self.round.active) is not None:
            yield from self._act(index, move)
        while (index := self.round.active) is not None:
            if len(self.round.hands[index].cards) >= 2:
                return
            yield from self._give_player(index)
        yield from self._play_dealer()
        yield from self._settle(leaving=move is Move.LEAVE)

    def _deal(self) -> Iterator[Event]:
        for second in (False, True):
            yield from self._give_player(0)
            if self.rules.dealer_starts:
                yield from self._give_dealer(face_down=second)
        if is_natural(self.round.dealer):
            self.round.amend(0, Status.STOOD)

    def _act(self, index: int, move: Move) -> Iterator[Event]:
        hands = self.round.hands
        hand = hands[index] = replace(hands[index], moves=(*hands[index].moves, move))
        if move is Move.HIT:
            yield from self._give_player(index)
        elif move is Move.STAND:
            self.round.amend(index, Status.STOOD)
        elif move is Move.SURRENDER:
            self.round.amend(index, Status.SURRENDERED)
        elif move is Move.DOUBLE:
            self.game.balance -= hand.bet
            hands[index] = replace(hand, bet=hand.bet * 2, status=Status.STOOD)
            yield from self._give_player(index)
        else:
            self.game.balance -= hand.bet
            hands[:] = [replace(hand, cards=(card,)) for card in hand.cards]
            yield Split()

    def _play_dealer(self) -> Iterator[Event]:
        dealer = self.round.dealer
        if self.round.face_down:
            self.round.face_down = False
            yield Turned(dealer[1])
        standing = [hand for hand in self.round.hands if hand.status is Status.STOOD]
        if not standing or self._has_blackjack(standing[0]):
            return
        player = total(standing[0].cards).points
        while len(dealer) < 2 or self.rules.dealer_draws(total(dealer), player):
            yield from self._give_dealer()

    def _settle(self, *, leaving: bool) -> Iterator[Event]:
        game = self.game
        result = Result(tuple(map(self._judge, self.round.hands)), tuple(self.round.dealer))
        game.balance += sum(hand.bet + hand.net for hand in result.hands)
        game.discards += game.cards_on_table()
        game.round, game.last_result = None, result
        game.hands_played += 1
        game.ending = Ending.CASHED_OUT if leaving else _natural_ending(game)
        yield Settled(result)
        if not game.stock:
            yield self._reshuffle()

    def _judge(self, hand: Hand) -> Hand:
        player, dealer = total(hand.cards).points, total(self.round.dealer).points
        if hand.status is Status.SURRENDERED:
            outcome, net = Outcome.LOSS, -hand.bet // 2
        elif hand.status is Status.BUST or player < dealer <= 21:
            outcome, net = Outcome.LOSS, -hand.bet
        elif player == dealer:
            outcome, net = Outcome.TIE, 0
        elif self._has_blackjack(hand):
            outcome, net = Outcome.BLACKJACK, hand.bet * 3 // 2
        else:
            outcome, net = Outcome.WIN, hand.bet
        return replace(hand, outcome=outcome, net=net)

    def _has_blackjack(self, hand: Hand) -> bool:
        return self.rules.dealer_starts and len(self.round.hands) == 1 and is_natural(hand.cards)

    def _give_player(self, index: int) -> Iterator[Event]:
        card = yield from self._draw()
        hand = self.round.hands[index]
        cards = (*hand.cards, card)
        points = total(cards).points
        status = Status.BUST if points > 21 else Status.STOOD if points == 21 else hand.status
        self.round.hands[index] = replace(hand, cards=cards, status=status)
        yield Dealt(card, index)

    def _give_dealer(self, *, face_down: bool = False) -> Iterator[Event]:
        card = yield from self._draw()
        self.round.dealer.append(card)
        self.round.face_down = face_down
        yield Dealt(None if face_down else card, None)

    def _draw(self) -> Generator[Event, None, Card]:
        if not self.game.stock:
            self.round.face_down_known = self.round.face_down
            yield self._reshuffle()
        return self.game.stock.pop(0)

    def _reshuffle(self) -> Shuffled:
        self.game.stock, self.game.discards = self.game.discards, []
        self.shuffle(self.game.stock)
        return Shuffled(len(self.game.stock))
