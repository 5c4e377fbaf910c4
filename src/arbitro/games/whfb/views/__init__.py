"""Moves and battles in words, data and pictures."""
