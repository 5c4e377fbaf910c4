"""What can be asked outside a saved game."""
