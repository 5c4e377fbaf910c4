"""The questions that need no saved game."""
