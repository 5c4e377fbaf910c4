"""The rule book and the questions."""

from arbitro.core import Rule
from arbitro.engine import Game

GAME = Game(
    name="skittles",
    rules=(Rule("SK-1"), Rule("SK-2")),
    questions={"bowl": "questions:bowl", "leader": "questions:leader"},
)
