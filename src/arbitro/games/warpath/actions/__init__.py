"""What a unit can be ordered to do, in a saved game or in a question."""
