"""The lists of dice and decisions that these rules use, for the forms of questions and actions."""

from collections.abc import Callable, Mapping
from typing import Any

from arbitro.games.whfb.rules.dice.wounding import MOST_TOLD, ROLL_BY_ROLL
from arbitro.inputs import whole, word
from arbitro.inputs.fields import LONGEST_NAME, line

_WOUNDING = ("hit", "hit_reroll", "wound", "wound_reroll", "save", "ward", "regeneration")
SHOOTING_ROLLS = dict.fromkeys((*_WOUNDING, "hit_again", "wounds"), 6)
TEST_ROLLS = {"test": 6, "test_reroll": 6}
FLIGHT_ROLLS = {"flee": 6, "pursue": 6}
COMBAT_ROLLS = dict.fromkeys(("first", "impact", *_WOUNDING, "break", "break_reroll", "test"), 6) | FLIGHT_ROLLS
_TOLD = whole(0, MOST_TOLD)
BRIEF_DECISIONS: Mapping[str, Callable[[object], Any]] = {
    "unsaved": lambda told: told if told == ROLL_BY_ROLL else _TOLD.parse(told),
    "killing": _TOLD.parse,
}
COMBAT_DECISIONS: Mapping[str, Callable[[object], Any]] = {
    "pursuit": word("pursue", "overrun", "stay", perseguir="pursue", arrasar="overrun", quedarse="stay").parse,
    "quarry": line(LONGEST_NAME).parse,
    **BRIEF_DECISIONS,
}
SPANISH = {
    "primero": "first",
    "impactos": "impact",
    "impactar": "hit",
    "repetir_impactar": "hit_reroll",
    "confirmar": "hit_again",
    "herir": "wound",
    "repetir_herir": "wound_reroll",
    "salvación": "save",
    "especial": "ward",
    "heridas": "wounds",
    "regeneración": "regeneration",
    "desmoralización": "break",
    "repetir_desmoralización": "break_reroll",
    "chequeo": "test",
    "repetir_chequeo": "test_reroll",
    "huir": "flee",
    "perseguir": "pursue",
    "persecución": "pursuit",
    "presa": "quarry",
    "sin_salvar": "unsaved",
    "letales": "killing",
}
