"""One way to play, for every game: actions, turns, corrections, and the list of games."""
