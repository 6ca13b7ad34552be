"""The screen that each item of the main menu opens, by the item's name."""

from collections.abc import Callable

from app.ui.screens.accounts import NewAccountScreen, PasswordScreen
from app.ui.screens.base import GameScreen
from app.ui.screens.daily.today import TodayScreen
from app.ui.screens.learn.menu import LearnScreen
from app.ui.screens.learn.puzzles import PuzzlesScreen
from app.ui.screens.options import OptionsScreen
from app.ui.screens.reading import InstructionsScreen
from app.ui.screens.shared_tables import TablesScreen
from app.ui.screens.stats import StatsScreen
from app.ui.screens.sysop.console import ConfigureScreen
from app.ui.screens.winners import WinnersScreen

DESTINATIONS: dict[str, Callable[[], GameScreen]] = {
    "daily deal": TodayScreen,
    "puzzles": PuzzlesScreen,
    "shared tables": TablesScreen,
    "learn": LearnScreen,
    "winners": WinnersScreen,
    "instructions": InstructionsScreen,
    "stats": StatsScreen,
    "options": OptionsScreen,
    "configure": ConfigureScreen,
    "new account": NewAccountScreen,
    "password": PasswordScreen,
}
