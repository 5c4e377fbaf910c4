"""An encounter as people see it."""
