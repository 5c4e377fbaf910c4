"""`arbitro game`."""
