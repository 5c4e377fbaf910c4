"""A dungeon as players write it, and a game in progress."""
