"""What the players do in an encounter."""
