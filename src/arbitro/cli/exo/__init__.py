"""`arbitro exo`."""
