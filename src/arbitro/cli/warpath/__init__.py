"""`arbitro warpath`."""
