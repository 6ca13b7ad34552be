"""The working is exact, and a reason says nothing that is false or that favours the rival."""

import random
import re
from collections import Counter
from functools import cache

import pytest

from app.errors import Refusal
from app.game.cards import RANKS, total
from app.game.engine import play
from app.game.position import position_of
from app.game.tables import Move
from app.odds.advice import is_slow
from app.odds.question import parse_position
from app.odds.reasons import explain
from app.odds.simulate import bottomless_game
from app.odds.solver import advise
from app.odds.working import chances_of_draws, possible_draws, possible_face_down

POSITIONS = 2000
DOING = {
    "hitting": Move.HIT,
    "standing": Move.STAND,
    "doubling": Move.DOUBLE,
    "splitting": Move.SPLIT,
    "surrendering": Move.SURRENDER,
}
DRAWING = (Move.HIT, Move.DOUBLE)
CARDS = r"(?:(\d+) of the \d+|all (\d+)|(both)|the (one)) (?:unseen cards|cards? that you can draw)"


@cache
def played_positions():
    """Decisions from whole decks of play, with shuffles in mid-round and split hands among them."""
    dice = random.Random(34)
    game = bottomless_game(dice.shuffle)
    positions = []
    slow = 0
    while len(positions) < POSITIONS:
        position = position_of(game)
        if position is None:
            play(game, Move.BET, dice.shuffle, 100)
            continue
        slow += is_slow(position)
        if slow <= 25 or not is_slow(position):
            positions.append(position)
        likely = [move for move in position.moves if move is not Move.SURRENDER]
        move = Move.SPLIT if Move.SPLIT in likely else dice.choice([*likely, Move.STAND])
        play(game, move, dice.shuffle)
    return positions


def points_of(*values):
    return total(RANKS[value - 1] for value in values).points


def shows(percentage, chance):
    return abs(int(percentage) - 100 * chance) < 1


def test_the_chances_give_each_value_exactly_and_the_cards_give_the_dealers_busts():
    for position in played_positions():
        advice = explain(position)
        working = advice.working
        assert sum(working.dealer.values()) == pytest.approx(1)
        assert working.dealer["bust"] == pytest.approx(advice.dealer_bust_chance)
        for move, chances in working.chances.items():
            stake = 2 if move is Move.DOUBLE else 1
            value = stake * (chances.win - chances.lose) - chances.surrender / 2
            assert (sum(chances), value) == pytest.approx((1, advice.values[move]), abs=1e-9)
        draws = zip(possible_draws(position), chances_of_draws(position), strict=True)
        busting = [chance for card, chance in draws if points_of(*position.hand, card) > 21]
        assert sum(position.unseen) == 1 or sum(busting) == pytest.approx(advice.bust_chance)
        assert bool(working.next_cards) == (sum(position.unseen) <= 15)
        if working.face_down_cards:
            busts = 0
            for values, words in working.face_down_cards:
                if found := re.search(r"busts (\d+)%|(always)", words):
                    busts += len(values) * int(found[1] or 100)
            mean = busts / len(possible_face_down(position))
            assert mean == pytest.approx(100 * advice.dealer_bust_chance, abs=1)


class Judge:
    """Reads a reason's sentences, and checks each against the position."""

    def __init__(self, position, played):
        self.position = position
        self.advice = explain(position, played)
        self.chances = self.advice.working.chances
        self.best, second, *_ = self.advice.ranked
        self.rival = second if played in (None, self.best) else played
        self.total = points_of(*position.hand)

    def read(self, sentence, patterns):
        for name, pattern in patterns.items():
            if found := re.fullmatch(pattern, sentence):
                assert getattr(self, name)(*found.groups()), (sentence, self.position)
                return name
        raise AssertionError(f"No rule reads {sentence!r}")

    def wins_more(self, ours, theirs):
        true = shows(ours, self.chances[self.best].win) and shows(
            theirs, self.chances[self.rival].win
        )
        return true and int(ours) > int(theirs)

    def loses_less(self, ours, theirs):
        true = shows(ours, self.chances[self.best].lose) and shows(
            theirs, self.chances[self.rival].lose
        )
        return true and int(ours) < int(theirs) and not self.chances[self.best].surrender

    def has_record(self, move, wins, loses):
        return shows(wins, self.chances[move].win) and shows(loses, self.chances[move].lose)

    def good_double(self, wins, loses):
        return (
            self.best is Move.DOUBLE
            and self.has_record(self.best, wins, loses)
            and int(wins) > int(loses)
        )

    def poor_double(self, loses, wins):
        return (
            self.rival is Move.DOUBLE
            and self.has_record(self.rival, wins, loses)
            and int(wins) < int(loses)
        )

    def worth_more(self, verb, ours, is_a_cost, theirs):
        ours = float(ours) * (-1 if verb == "costs" else 1)
        theirs = float(theirs) * (-1 if verb == "costs" or is_a_cost else 1)
        values = [100 * self.advice.values[move] for move in (self.best, self.rival)]
        return ours > theirs and [ours, theirs] == pytest.approx(values, abs=0.51)

    def breaks_even(self, theirs):
        return self.worth_more("gains", 0, True, theirs)

    def share(self, fits, some, every, both, one):
        """The share of the cards that fit, or 0 unless the sentence has counted them rightly."""
        totals = [points_of(*self.position.hand, card) for card in possible_draws(self.position)]
        counted = int(some or every or (2 if both else 1))
        is_whole = bool(some) or counted == len(totals)
        return counted / len(totals) if is_whole and counted == sum(map(fits, totals)) else 0

    @property
    def keeps_the_hand(self):
        return self.best not in (*DRAWING, Move.SPLIT) and self.rival in DRAWING

    @property
    def draws_a_card(self):
        return self.best in DRAWING and self.rival in (Move.STAND, Move.SURRENDER)

    def would_bust(self, *cards):
        return self.keeps_the_hand and self.share(lambda made: made > 21, *cards) > 0.5

    def would_fall(self, *cards):
        return self.keeps_the_hand and self.share(lambda made: made < self.total, *cards) > 0.5

    def would_be_safe(self, *cards):
        return self.draws_a_card and self.share(lambda made: made <= 21, *cards) > 0.5

    def cannot_bust(self):
        return self.draws_a_card and self.advice.bust_chance == 0

    def would_make(self, low, high, *cards):
        share = self.share(lambda made: int(low) <= made <= int(high or low), *cards)
        if self.draws_a_card:
            return share > 0.5 and int(low) > max(16, self.total)
        return (
            (self.best, self.rival) == (Move.DOUBLE, Move.HIT) and share >= 0.4 and int(low) >= 19
        )

    def would_be_stuck(self, *cards):
        share = self.share(lambda made: made < 17, *cards)
        return (self.best, self.rival) == (Move.HIT, Move.DOUBLE) and share >= 0.4

    def dealer_busts(self, often):
        won_by_a_bust = {Move.SURRENDER: 0, Move.STAND: 1, Move.SPLIT: 2}
        won_by_a_bust[Move.HIT] = 1 - self.advice.bust_chance
        won_by_a_bust[Move.DOUBLE] = 2 * won_by_a_bust[Move.HIT]
        is_true = shows(often, self.advice.dealer_bust_chance) and int(often) >= 40
        return is_true and won_by_a_bust[self.best] > won_by_a_bust[self.rival]

    def needs_a_bust(self, points, seldom):
        is_true = int(points) == self.total < 17 and shows(
            seldom or 0, self.advice.dealer_bust_chance
        )
        return is_true and self.rival is Move.STAND and int(seldom or 0) <= 30

    def is_beaten(self, points, often):
        is_true = int(points) == self.total and shows(often, self.chances[Move.STAND].lose)
        return is_true and self.rival is Move.STAND and int(often) >= 50

    def rival_mostly_loses(self, doing, wins, loses):
        is_true = DOING[doing.lower()] is self.rival and self.has_record(self.rival, wins, loses)
        return is_true and self.best is Move.SURRENDER and int(wins) < int(loses)

    def can_win(self, wins):
        return (
            self.rival is Move.SURRENDER
            and shows(wins, self.chances[self.best].win)
            and int(wins) > 0
        )

    def splits_well(self):
        return self.best is Move.SPLIT

    def splits_badly(self):
        return self.rival is Move.SPLIT and self.advice.values[Move.SPLIT] < 0

    def has_another_hand(self):
        return bool(self.position.waiting_card or self.position.first_hand)


MONEY = r"(?:about )?\$([\d.]+)"
COMPARISONS = {
    "wins_more": r": it wins (\d+)% of the time, against (\d+)%\.",
    "loses_less": r": it loses (\d+)% of the time, against (\d+)%\.",
    "good_double": r": it wins (\d+)% and loses (\d+)%, on twice the bet\.",
    "poor_double": r": a double loses (\d+)% and wins (\d+)%, on twice the bet\.",
    "worth_more": rf": it (costs|gains) {MONEY} per \$100 on average, "
    rf"against (a cost of )?{MONEY}\.",
    "breaks_even": rf": it about breaks even, against a cost of {MONEY} per \$100\.",
}
CAUSES = {
    "would_bust": rf"You would bust with {CARDS}\.",
    "would_fall": rf"Your total would fall with {CARDS}\.",
    "would_be_safe": rf"You would be safe with {CARDS}\.",
    "cannot_bust": r"No card can bust you\.",
    "would_make": rf"You would make (\d+)(?: (?:to|or) (\d+))? with {CARDS}\.",
    "would_be_stuck": rf"A double would be stuck on \d+(?: (?:to|or) \d+)? with {CARDS}\.",
    "dealer_busts": r"The dealer busts (\d+)% of the time\.",
    "needs_a_bust": r"Standing on (\d+) needs the dealer to bust, which "
    r"(?:happens (\d+)% of the time|cannot happen)\.",
    "is_beaten": r"The dealer beats (\d+) in (\d+)% of hands\.",
    "rival_mostly_loses": r"(\w+) wins (\d+)% and loses (\d+)% of hands\.",
    "can_win": r"\w+ wins (\d+)% of the time\.",
    "splits_well": r"A split trades this .* for two hands that each start from .*\.",
    "splits_badly": r"A split would put a second bet on a losing start\.",
    "has_another_hand": r"That counts what this hand's cards do to your other hand\.",
}


def test_a_reason_compares_the_best_move_with_the_one_made_and_cites_only_what_favours_it():
    read = Counter()
    for position in played_positions():
        for played in (None, *position.moves):
            judge = Judge(position, played)
            verdict, facts = judge.advice.reason
            first, verb, second, rest = re.fullmatch(
                r"(\w+) (beats|and) (\w+)(.*)", verdict
            ).groups()
            assert (DOING[first.lower()], DOING[second]) == (judge.best, judge.rival)
            if verb == "and":
                lead = judge.advice.values[judge.best] - judge.advice.values[judge.rival]
                assert (lead < 0.0001, facts) == (True, "")
                continue
            read[judge.read(rest, COMPARISONS)] += 1
            if facts:
                read[judge.read(facts, CAUSES)] += 1
    assert set(read) == {*COMPARISONS, *CAUSES}


def test_fifteen_against_a_ten_with_nine_cards_unseen():
    advice = explain(parse_position("T5", "T", "2 4 5 6 6 8 T T T"), Move.STAND)
    assert advice.working.chances[Move.HIT] == pytest.approx((0.368, 0.061, 0.571, 0), abs=0.001)
    assert advice.working.next_cards == (
        ((2, 4, 5, 6, 6), "makes 17 to 21"),
        ((8, 10, 10, 10), "busts"),
    )
    assert advice.working.face_down_cards == (
        ((2, 4, 5, 6, 6), "must draw, and busts 57% of the time"),
        ((8, 10, 10, 10), "stands, and beats 15"),
    )


def test_a_card_that_must_be_face_down_is_not_among_the_draws():
    working = explain(parse_position("T5", "T", "A A 9")).working
    assert working.next_cards == (((1, 1), "makes 16"), ((9,), "cannot come, as it is face down"))
    assert [effect.values for effect in working.face_down_cards] == [(9,), (1, 1)]
    likelier = explain(parse_position("T2", "A", "3 6 T")).working.next_cards[-1]
    assert likelier == ((10,), "is likelier, as it is not face down")
    (only,) = explain(parse_position("T5", "T", "9")).working.next_cards
    assert only == ((), "takes a card from the shuffled discards")


def test_advice_that_only_grades_has_no_working_and_an_illegal_move_has_no_reason():
    position = parse_position("T6", "9", None)
    assert explain(position).working and advise(position).working is None
    with pytest.raises(Refusal, match="cannot split"):
        explain(position, Move.SPLIT)
