"""Cheapest paths for a base among walls and rough ground, and all that it can reach."""
