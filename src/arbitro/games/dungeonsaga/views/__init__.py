"""The board for people and for screens."""
