"""The rules: the ground, the models on it, moves and fights."""
