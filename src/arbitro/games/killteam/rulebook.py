from arbitro.core import Reading, Rule
from arbitro.engine import Game

ORDER = Reading(
    "order", ("one_by_one", "mortals_together", "damage_first"), ("uno_a_uno", "mortales_juntas", "daño_primero")
)
SHIELD = Reading("shield", ("before_save", "after_save"), ("antes_de_salvar", "después_de_salvar"))
LOST_SHOTS = Reading("lost_shots", ("rolled", "not_rolled"), ("se_tiran", "no_se_tiran"))

RULES = (
    Rule("KT-1"),
    Rule("KT-2", "base", {"flesh_wounds": "sourced", "limits": "reading"}),
    Rule("KT-3", "base", {"modifiers": "base"}),
    Rule("KT-4", "base"),
    Rule("KT-5"),
    Rule("KT-6", readings=(ORDER,)),
    Rule("KT-7"),
    Rule("KT-8"),
    Rule("KT-9"),
    Rule("KT-10"),
    Rule("KT-11"),
    Rule("KT-12", notes={"grenade": "base", "random_shots": "reading", "split": "reading"}),
    Rule("KT-13"),
    Rule("KT-14", notes={"own_weapon": "reading"}),
    Rule("KT-15", notes={"cost": "base", "offered": "reading", "against": "reading"}),
    Rule("KT-16"),
    Rule("KT-17", notes={"distance": "base", "who": "base", "details": "reading"}, readings=(SHIELD,)),
    Rule("KT-18", "base", {"flesh_wounds": "sourced", "order": "reading", "shaken": "reading"}),
    Rule(
        "KT-19",
        "base",
        {"rerolls": "reading", "dust": "reading", "overheating": "reading", "unarmed": "reading"},
        (LOST_SHOTS,),
    ),
    Rule("KT-20", "base"),
    Rule("KT-21", "base", {"shooting": "reading"}),
    Rule("KT-22", "base", {"afterwards": "reading"}),
    Rule("KT-23", "base"),
    Rule("KT-24", "base", {"landing": "reading"}),
    Rule("KT-25", "base", {"perils": "reading", "deny": "reading"}),
    Rule("KT-26", "base", {"combat": "reading"}),
    Rule("KT-27", "base"),
    Rule("KT-28", "base"),
    Rule("KT-29", "base", {"rerolled_hits": "reading", "martyr": "reading"}),
    Rule("KT-30", "base"),
    Rule(
        "KT-31", "base", {"sub_faction": "reading", "rerolls": "reading", "strength": "reading", "ignoring": "reading"}
    ),
    Rule("KT-32", "base", {"specialists": "reading"}),
)

GAME = Game(
    "killteam",
    RULES,
    {
        "injury": "questions.wounds:injury",
        "attack": "questions.wounds:attack",
        "mortals": "questions.wounds:mortals",
        "volley": "questions.wounds:volley",
        "morale": "questions.phases:morale",
        "charge": "questions.phases:charge",
        "psychic": "questions.phases:psychic",
        "matrix": "questions.matrix:matrix",
        "weapons": "advice.weapons:compare_weapons",
        "split": "advice.split:best_split",
        "rounds": "advice.rounds:over_rounds",
        "tactics": "advice.tactics:rank_tactics",
        "charge_or_shoot": "advice.charging:charge_or_shoot",
        "per_point": "advice.points:value_per_point",
        "duel": "questions.duels:duel",
        "duel_rounds": "questions.duels:duel_rounds",
        "duel_split": "questions.duels:duel_split",
        "team": "questions.teams:team",
        "options": "questions.teams:options",
        "abilities": "questions.abilities:abilities",
    },
)
