"""The rules of each phase of the round, attacks aside."""
