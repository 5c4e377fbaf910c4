"""Hitting and damage. Nothing here measures a table."""
