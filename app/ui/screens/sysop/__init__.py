"""The sysop's console. Hiding it is a courtesy: the house checks every action."""
