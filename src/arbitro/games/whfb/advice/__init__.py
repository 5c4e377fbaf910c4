"""Finds orders that take a unit to a goal. Whatever is found here goes through the rules before anyone sees it."""
