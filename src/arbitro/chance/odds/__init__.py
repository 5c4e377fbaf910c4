"""Exact odds: follows every branch of a rule, and values each choice from the end."""
