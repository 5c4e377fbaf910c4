"""Builds the site: the page with Python inside it, as plain files."""
