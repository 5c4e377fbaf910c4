"""The rules with dice: shooting, close combat, Leadership and flight."""
