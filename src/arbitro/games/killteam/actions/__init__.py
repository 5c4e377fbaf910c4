"""What the players can do in a saved game."""
