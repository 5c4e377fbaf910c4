"""The lists of dice and decisions that players give, and their Spanish names."""

from arbitro.inputs.fields import parse_flag

_REROLLED = {
    "impactar": "hit",
    "herir": "wound",
    "salvación": "save",
    "lesiones": "injury",
    "lesiones_dron": "drone_injury",
    "lesiones_atacante": "attacker_injury",
}
_ROLLED_ONCE = {
    "disparos": "shots",
    "ataques": "attacks",
    "fuerza": "strength",
    "fp": "ap",
    "mortales": "mortals",
    "daño": "damage",
    "ignorar": "ignore",
    "ignorar_atacante": "attacker_ignore",
}
_ATTACK = _REROLLED | _ROLLED_ONCE | {f"repetir_{spanish}": f"{name}_reroll" for spanish, name in _REROLLED.items()}
_MORALE = {"desmoralización": "break", "agallas": "nerve", "repetir_agallas": "nerve_reroll"}

ATTACK_ROLLS, MORALE_ROLLS = dict.fromkeys(_ATTACK.values(), 6), dict.fromkeys(_MORALE.values(), 6)
ATTACK_DECISIONS, MORALE_DECISIONS = {"reroll": parse_flag, "shield": parse_flag}, {"reroll": parse_flag}
SPANISH = _ATTACK | _MORALE | {"repetir": "reroll", "proteger": "shield"}
