"""Which weapon, which target and how many rounds: many attacks compared."""
