"""Warpath's rule book and questions."""

from arbitro.core import Reading, Rule
from arbitro.engine import Game

CHARGE_OBSTACLES = Reading("charge_obstacles", ("block", "cross"), ("bloquear", "cruzar"))

_QUESTIONS = "route move plan charge targets reach sight enter leave collapse casualties table measure"

GAME = Game(
    name="warpath",
    rules=(
        Rule("WP-1"),
        Rule("WP-2"),
        Rule("WP-3"),
        Rule("WP-4", notes={"chain": "reading"}),
        Rule("WP-5", notes={"midst": "reading"}),
        Rule("WP-6", notes={"armour": "reading"}),
        Rule("WP-7", notes={"away": "reading"}),
        Rule("WP-8", notes={"damage": "reading", "sight": "reading"}),
        Rule("WP-9", notes={"first": "reading"}, readings=(CHARGE_OBSTACLES,)),
        Rule("WP-10", notes={"penalty": "reading"}),
        Rule("WP-11"),
        Rule("WP-12"),
        Rule("WP-13"),
        Rule("WP-14"),
        Rule("WP-15"),
        Rule("WP-16", notes={"inside": "reading"}),
        Rule("WP-17", notes={"height": "reading"}),
        Rule("WP-18", notes={"capacity": "base"}),
        Rule("WP-19"),
        Rule("WP-20", notes={"shooters": "base"}),
        Rule("WP-21"),
        Rule("WP-22", "base"),
        Rule("WP-23", "base", notes={"hull": "reading", "wreck": "reading"}),
        Rule(
            "WP-24",
            "base",
            notes={"one": "reading", "who": "reading", "once": "reading", "modifiers": "stand_in"},
        ),
        Rule("WP-25", "base", notes={"one": "reading"}),
        Rule("WP-26", "base", notes={"results": "reading"}),
    ),
    questions={name: f"questions.table:{name.upper()}" for name in _QUESTIONS.split()}
    | {name: f"questions.dice:{name}" for name in ("shoot", "fight")},
)
