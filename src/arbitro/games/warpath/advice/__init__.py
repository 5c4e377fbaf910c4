"""Searches for routes and places. All that they find goes through the rules."""
