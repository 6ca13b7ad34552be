"""The titles by which a test knows that it has reached a screen, whatever their words are."""

from app.ui.screens.menu import MenuScreen
from app.ui.screens.shared_tables import TablesScreen
from app.ui.screens.table.ending import EndingScreen
from app.ui.screens.welcome import WelcomeScreen

MENU_TITLE = MenuScreen.TITLE
WELCOME_TITLE = f"BLACKJACK  {WelcomeScreen.TITLE}"
"""The whole title bar, since the menu says "Welcome" too."""
TABLES_TITLE = TablesScreen.TITLE
ENDING_TITLE = EndingScreen.TITLE
