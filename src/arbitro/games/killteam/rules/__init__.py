"""The rules of an attack and of morale."""
