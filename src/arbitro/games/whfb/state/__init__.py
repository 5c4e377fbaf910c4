"""Units, tables and orders as users give them, and the saved game."""
