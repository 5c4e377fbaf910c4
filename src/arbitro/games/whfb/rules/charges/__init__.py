"""Charges on the table: sight, zones, contact, the move itself, and flight and pursuit."""
