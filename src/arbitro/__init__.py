"""Árbitro, a referee for tabletop games."""

from arbitro.core import ArbitroError
from arbitro.referee import ask, rules

__all__ = ["ArbitroError", "ask", "rules"]
