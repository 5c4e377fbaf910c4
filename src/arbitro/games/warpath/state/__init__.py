"""What is on the table, and what has happened this turn."""
