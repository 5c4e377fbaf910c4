"""`arbitro dungeonsaga`."""
