from contextlib import suppress

import pytest
from hypothesis import strategies as st

from app.errors import Refusal
from app.game.cards import DECK, SUIT_SYMBOLS, rank_name
from app.odds.notation import LONGEST, read_cards, read_hand
from app.odds.question import parse_position, parse_unseen
from tests.fuzz import fuzz


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("106", "T 6"),
        ("10–6", "T 6"),
        ("１０\N{NO-BREAK SPACE}６", "T 6"),
        ("['A', '10']", "A T"),
        ("Ace, king + ten", "A K T"),
        ("asKh", "AS KH"),
        ("♠A ♡10", "AS TH"),
        ("7♦\N{VARIATION SELECTOR-16}7♣\N{VARIATION SELECTOR-16}", "7D 7C"),
        ("22", "2 2"),
    ],
)
def test_a_hand_as_people_write_it(text, cards):
    assert read_hand(text) == cards.split()


@pytest.mark.parametrize("text", ["11", "16", "20", "s18", "Hard 12", "soft17", "hard 9"])
def test_a_total_is_not_a_hand(text):
    with pytest.raises(Refusal, match="is a total"):
        read_hand(text)


def test_the_size_limit():
    assert len(read_cards("A" * LONGEST)) == LONGEST
    with pytest.raises(Refusal, match="at most 1,000"):
        read_cards("A" * (LONGEST + 1))


SPELLINGS = [
    lambda card: card,
    lambda card: card.lower(),
    lambda card: rank_name(card) + SUIT_SYMBOLS[card[1]],
    lambda card: SUIT_SYMBOLS[card[1]] + rank_name(card),
]


@fuzz(
    st.lists(st.sampled_from(DECK), unique=True),
    st.sampled_from(SPELLINGS),
    st.text(" ,-+/\t\n", max_size=3),
)
def test_any_cards_in_any_spelling_read_back(cards, spell, separator):
    assert read_cards(separator.join(map(spell, cards))) == cards


TEXT = st.text("A2345678910TJQKshdc♠♥ ,-", max_size=8) | st.text(max_size=8)


@fuzz(TEXT, TEXT, st.none() | TEXT)
def test_any_text_gives_a_whole_deck_or_a_refusal(hand, up, unseen):
    with suppress(Refusal):
        assert 1 <= sum(parse_unseen(unseen)) <= 52
    with suppress(Refusal):
        position = parse_position(hand, up, unseen)
        assert len(position.hand) + 1 + sum(position.unseen) + sum(position.discards) == 52
