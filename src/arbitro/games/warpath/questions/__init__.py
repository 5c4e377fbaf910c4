"""The questions: about a table, and about dice."""
