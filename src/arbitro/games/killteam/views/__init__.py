"""A match and a matrix, for people and for screens."""
