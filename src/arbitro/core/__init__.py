"""Answers, steps, rules, errors, messages and the work budget; knows no game."""
