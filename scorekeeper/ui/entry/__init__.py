"""A match's main screen: entering a round, the menu and the result."""
