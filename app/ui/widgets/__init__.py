"""The game's widgets. The three that are named here work in any Textual app."""

from app.ui.widgets.card_table import CardTable
from app.ui.widgets.deck_counter import DeckCounter
from app.ui.widgets.winners_list import WinnersList
