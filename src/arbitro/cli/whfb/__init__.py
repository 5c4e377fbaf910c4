"""`arbitro whfb`."""
