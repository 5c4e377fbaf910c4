"""Dungeon Saga's rule book and questions."""

from arbitro.core import Reading, Rule
from arbitro.engine import Game

ENGAGE = Reading("engage", ("enemy_arc", "any_square"), ("arco_enemigo", "cualquier_casilla"))
ARMOUR = Reading("armour", ("exceed", "equal"), ("superar", "igualar"))
FREE_STRIKE = Reading("free_strike", ("arc", "square"), ("arco", "casilla"))

GAME = Game(
    name="dungeonsaga",
    rules=(
        Rule("DS-1", notes={"own_arc": "base", "turning": "reading"}, readings=(ENGAGE,)),
        Rule("DS-2", notes={"turns": "reading"}),
        Rule("DS-3", notes={"large": "reading"}),
        Rule("DS-4", notes={"one_die": "reading"}),
        Rule("DS-5", readings=(ARMOUR,)),
        Rule("DS-6"),
        Rule("DS-7", notes={"kinds": "base"}),
        Rule("DS-8", "base", notes={"thresholds": "stand_in", "others": "reading"}),
        Rule("DS-9", "base", notes={"walls": "reading", "doors": "reading", "furniture": "reading"}),
        Rule("DS-10", "reading", readings=(FREE_STRIKE,)),
    ),
    questions={
        "fight": "questions.fights:fight",
        "map": "questions.maps:read_board",
        "turn": "questions.maps:take_turn",
        "advice": "questions.maps:advise",
    },
)
