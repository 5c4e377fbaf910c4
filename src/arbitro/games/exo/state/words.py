"""Exo's vocabulary, in English and Spanish."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from arbitro.core import Text

MOST_POINTS = 100
MOST_GD = 50
WORST_SHIP_DAMAGE = 3

DISTANCES = ("zero", "short", "medium", "long", "very_long")
BEST_ADVANTAGE = 2
# Each situation's place on the scale of a pair of ships.
SITUATIONS = {"very_favourable": 2, "favourable": 1, "even": 0, "unfavourable": -1}
_SITUATION_AT = {advantage: word for word, advantage in SITUATIONS.items()}
LOCATIONS = ("cabin", "structure", "weapons", "cargo", "engines")
WEAPONS = ("antipersonnel", "light", "heavy", "torpedo")
SYSTEMS = ("weapons", "armour", "engines", "life_support")
POSTS = ("pilot", "quarters", "captain", "navigator", "sensors", "medic", "engineer", "technician")
BODY = ("head", "chest", "abdomen", "arms", "left_arm", "right_arm", "legs", "left_leg", "right_leg")
GOALS = ("fight", "flee", "board")
DAMAGE_TYPES = ("0", "I", "II", "III", "IV")
SKILLS = (
    *("pilot", "weapons_operator", "sensors", "command", "tactics", "astrography", "drives_operator"),
    *("armament", "drives", "robotics", "auxiliary_systems", "sensors_technician", "auxiliary_operator"),
    *("run", "jump", "zero_g", "support_weapons", "medicine"),
)
INSTANT = (
    *("position", "fire", "ram", "stop", "dock", "leave", "scan", "move", "help", "seal", "restore"),
    *("board", "breach", "cross", "lifeboat", "heal", "psi", "fight", "check"),
)
EXTENDED = ("aim", "command", "navigate", "repair", "power")

# fmt: off
SPANISH = {
    "cero": "zero", "0": "zero", "corta": "short", "media": "medium", "larga": "long", "muy_larga": "very_long",
    "muy_favorable": "very_favourable", "very_favorable": "very_favourable", "favorable": "favourable",
    "sin_ventaja": "even", "desfavorable": "unfavourable", "unfavorable": "unfavourable",
    "cabina": "cabin", "estructura": "structure", "armas": "weapons", "carga": "cargo", "motores": "engines",
    "antipersona": "antipersonnel", "anti_personnel": "antipersonnel", "ligera": "light", "ligero": "light",
    "pesada": "heavy", "pesado": "heavy", "torpedo": "torpedo", "torpedos": "torpedo", "torpedoes": "torpedo",
    "blindaje": "armour", "armor": "armour", "soporte_vital": "life_support",
    "piloto": "pilot", "pilotar": "pilot", "camarotes": "quarters", "capitan": "captain", "navegante": "navigator",
    "sensores": "sensors", "medico": "medic", "ingeniero": "engineer", "tecnico": "technician",
    "cabeza": "head", "pecho": "chest", "brazos": "arms", "piernas": "legs",
    "combatir": "fight", "huir": "flee", "abordar": "board",
    "operador_armamento": "weapons_operator", "gunnery": "weapons_operator", "mando": "command", "tactica": "tactics",
    "astrografia": "astrography", "operador_impulsores": "drives_operator", "armamento": "armament",
    "impulsores": "drives", "robotica": "robotics", "sistemas_auxiliares": "auxiliary_systems", "correr": "run",
    "saltar": "jump", "g0": "zero_g", "armas_de_apoyo": "support_weapons", "medicina": "medicine",
    "posicion": "position", "disparar": "fire", "chocar": "ram", "detener": "stop", "enganchar": "dock",
    "salir": "leave", "sondear": "scan", "desplazarse": "move", "ayudar": "help", "sellar": "seal",
    "restablecer": "restore", "perforar": "breach", "cruzar": "cross", "evacuar": "lifeboat", "curar": "heal",
    "pelear": "fight", "tirada": "check", "apuntar": "aim", "coordinar": "command", "navegar": "navigate",
    "arreglar": "repair", "energia": "power", "basura": "debris", "radiacion": "radiation", "planeta": "planet",
    "aumentada": "raised", "reducida": "lowered", "parada": "stopped",
    "salto": "jump", "abordada": "boarded", "rendida": "surrendered", "retirada": "gone",
}
# fmt: on
# The lists of dice and of decisions.
SPANISH_LISTS = {
    "tirada": "check",
    "rival": "against",
    "punto": "point",
    "herida": "injury",
    "víctima": "victim",
    "sistema": "system",
    "cambio": "shift",
    "impacto": "impact",
    "presionar": "press",
}


def situation(advantage: int) -> str:
    """A ship's situation, from its end of the pair's scale."""
    return _SITUATION_AT[max(advantage, -1)]


def in_book_order(rules: Iterable[str]) -> list[str]:
    return sorted(set(rules), key=lambda rule: int(rule.removeprefix("EX-")))


@cache
def named(value: str) -> Text:
    return Text(f"exo.value.{value}")


@cache
def skill_name(skill: str) -> Text:
    return Text(f"exo.skill.{skill}")


@cache
def deed_name(deed: str) -> Text:
    return Text(f"exo.deed.{deed}")


class ShipPlace(NamedTuple):
    """One point of one location, written `cargo 2`."""

    location: str
    point: int = 1

    def __str__(self) -> str:
        return f"{self.location} {self.point}"

    @property
    def text(self) -> Text:
        return Text("exo.place", location=named(self.location), point=self.point)
