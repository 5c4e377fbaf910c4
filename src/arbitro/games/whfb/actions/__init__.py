"""What the players do in a saved game."""
