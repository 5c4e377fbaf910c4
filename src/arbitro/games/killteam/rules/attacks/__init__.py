"""An attack, from its declaration to its result."""
