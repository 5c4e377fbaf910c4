"""Dungeon Saga's rule book and questions."""

from arbitro.core import Reading, Rule
from arbitro.engine import Game

ENGAGE = Reading("engage", ("enemy_arc", "any_square"), ("arco_enemigo", "cualquier_casilla"))
ARMOUR = Reading("armour", ("exceed", "equal"), ("superar", "igualar"))
LARGE_OUTNUMBERS = Reading("large_outnumbers", (False, True))
FREE_STRIKE = Reading("free_strike", ("arc", "square"), ("arco", "casilla"))

GAME = Game(
    name="dungeonsaga",
    rules=(
        Rule("DS-1", notes={"own_arc": "base", "turning": "reading"}, readings=(ENGAGE,)),
        Rule("DS-2", notes={"turns": "base"}),
        Rule("DS-3", notes={"large": "reading"}, readings=(LARGE_OUTNUMBERS,)),
        Rule("DS-4", notes={"one_die": "reading"}),
        Rule("DS-5", notes={"skeleton": "sourced"}, readings=(ARMOUR,)),
        Rule("DS-6"),
        Rule("DS-7", notes={"kinds": "base"}),
        Rule("DS-8", "base", notes={"thresholds": "stand_in", "others": "reading"}),
        Rule("DS-9", "base", notes={"walls": "reading", "doors": "reading", "furniture": "reading"}),
        Rule("DS-10", "reading", readings=(FREE_STRIKE,)),
        Rule("DS-11", "base", notes={"no_quest": "reading"}),
        Rule("DS-12", "base", notes={"clock": "reading", "card": "stand_in"}),
        Rule("DS-13", "base", notes={"lines": "reading", "models": "reading", "cover": "reading"}),
        Rule("DS-14", "reading", notes={"spells": "base", "penalties": "reading", "numbers": "stand_in"}),
        Rule("DS-15", "base", notes={"who": "reading", "fight": "stand_in"}),
    ),
    questions={
        "fight": "questions.fights:fight",
        "shot": "questions.fights:shoot",
        "map": "questions.maps:read_board",
        "turn": "questions.maps:take_turn",
        "advice": "questions.maps:advise",
        "sight": "questions.maps:look",
        "door": "questions.quests:open_door",
        "quest": "questions.quests:our_quest",
    },
)
