"""`arbitro killteam`."""
