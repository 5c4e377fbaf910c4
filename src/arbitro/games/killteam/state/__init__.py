"""Profiles as players write them, and a match in progress."""
