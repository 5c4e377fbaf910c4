"""Reads a line such as `shoot A1 B2 15 obscured` as an action."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any, NamedTuple

from arbitro.cli.common.options import Data
from arbitro.core import ArbitroError, Text
from arbitro.games.killteam.play import PLAY
from arbitro.games.killteam.state.profiles import Situation
from arbitro.inputs import field_name, fold, shown
from arbitro.inputs.documents import parse_document
from arbitro.inputs.names import unknown_word

_LONGEST_LINE = 10_000
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?|\d*d[36]")
# The inch sign after a number opens no quotation.
_INCHES = re.compile(r'(?<![^\s=])(\d+(?:[.,]\d+)?)["″](?=\s|$)')
_WORD = re.compile(r'(?:[^\s"]|"[^"]*")+')

# Those that are no action of the game.
COMMANDS = ("status", "tactics", "odds", "undo", "redo", "help", "quit")
# fmt: off
_VERBS = {
    "iniciativa": "initiative", "mover": "move", "avanzar": "advance", "preparar": "ready", "retroceder": "fall_back",
    "cargar": "charge", "defensivo": "overwatch", "retirarse": "retreat", "tirar": "roll_charge", "poder": "psychic",
    "disparar": "shoot", "combatir": "fight", "moral": "morale", "pasar": "pass", "usar": "use", "caer": "fall",
    "peligroso": "dangerous", "estallido": "blast", "mortales": "mortals", "anotar": "score", "gastar": "spend",
    "corregir": "correct", "fase": "next_phase", "ronda": "next_round", "terminar": "finish", "estado": "status",
    "tacticas": "tactics", "probabilidades": "odds", "deshacer": "undo", "rehacer": "redo", "ayuda": "help",
    "salir": "quit",
}
_SHORTER = {"stay": "pass", "roll": "roll_charge", "next": "next_phase", "fallback": "fall_back", "?": "help"}
_FIELDS = {
    "weapon": "weapons", "arma": "weapons", "armas": "weapons", "usando": "using", "distancia": "distance",
    "camino": "route", "dificil": "difficult", "modificador": "modifier", "rechaza": "deny", "poder": "power",
    "carga": "warp_charge", "cerca": "near", "oculto": "obscured", "cobertura": "cover", "lejos": "long_range",
    "terreno": "intervening_terrain", "salto": "jump", "borde": "edge", "origen": "source", "nota": "note",
    "fuera_de_fase": "out_of_phase", "heridas": "wounds_left", "superficiales": "flesh_wounds",
    "acobardada": "shaken", "trabada": "engaged", "mando": "command_points", "anular": "drop",
}
_LISTS = ("weapons", "using", "drones", "engaged", "charged", "drop", "order", "fearless", "targets", "models")


class _Shape(NamedTuple):
    """The fields that a line's names fill, in order, and the one that its number fills. A list takes all the rest."""

    names: tuple[str, ...] = ("models",)
    number: str = ""


_SHAPES = {
    "initiative": _Shape(("order",)), "charge": _Shape(("model", "targets"), "distance"),
    "retreat": _Shape(("model",), "distance"), "roll_charge": _Shape((), "distance"),
    "psychic": _Shape(("psyker", "target"), "distance"), "mortals": _Shape(("target", "attacker"), "count"),
    **dict.fromkeys(("shoot", "overwatch", "fight"), _Shape(("attacker", "targets"), "distance")),
    "morale": _Shape(("team",)), "fall": _Shape(("model", "onto"), "height"), "score": _Shape(("team",), "points"),
    "spend": _Shape(("team", "tactic"), "points"), "next_phase": _Shape(("to",)), "next_round": _Shape(()),
    "finish": _Shape(()),
}
# fmt: on


class Labels:
    """Each team has a letter, and each of its models a number after it."""

    def __init__(self, teams: Sequence[Data]) -> None:
        lettered = list(zip(ascii_uppercase, teams, strict=False))
        self.teams = {letter: team["name"] for letter, team in lettered}
        self.models = {
            f"{letter}{at}": each["name"] for letter, team in lettered for at, each in enumerate(team["models"], 1)
        }
        self.team_of = {each["name"]: team["name"] for team in teams for each in team["models"]}
        self._labels = {name: label for label, name in self.models.items()}

    def of(self, model: str) -> str:
        return self._labels.get(model, "")

    def name(self, word: str) -> str:
        return word if word in self.team_of else (self.teams | self.models).get(word.upper(), word)


def split(line: str) -> list[str]:
    if len(line) > _LONGEST_LINE:
        raise ArbitroError("", Text("rulings.text_length", longest=_LONGEST_LINE))
    return [word.replace('"', "") for word in _WORD.findall(_INCHES.sub(r"\1", line))]


def verb(word: str) -> str | None:
    name = field_name(word)
    return name if name in PLAY.actions or name in COMMANDS else (_VERBS | _SHORTER).get(name)


def read_action(line: str, labels: Labels, view: Data) -> Data:
    """A line that begins with a model's label is the first thing that the model may do now."""
    if line.startswith("{"):
        return parse_document(line, "action.yaml")
    first, *words = split(line) or [""]
    if not (do := verb(first)):
        deeds = view["next"]["models"]
        if labels.name(first) not in labels.team_of or not deeds:
            raise ArbitroError("", unknown_word(first, [*PLAY.actions, *COMMANDS], _VERBS))
        do, words = deeds.get(labels.name(first), next(iter(deeds.values())))[0], [first, *words]
    if do in COMMANDS:
        raise ArbitroError("", Text("cli-round.no_odds"))
    action: Data = {"do": do}
    bare = [word for word in words if not _set_field(action, word, labels)]
    if do == "use":
        return action | _use(bare, labels, view)
    if do == "correct":
        return action | {
            "model" if name in labels.team_of or name not in labels.teams.values() else "team": name
            for name in map(labels.name, bare)
        }
    return _filled(action, _SHAPES.get(do, _Shape()), bare, labels)


def _set_field(action: Data, word: str, labels: Labels) -> bool:
    """Takes `field=value`, or the name of a yes-or-no field. Says whether the word was either."""
    name, equals, text = word.partition("=")
    field, known = _FIELDS.get(field_name(name), field_name(name)), PLAY.actions[action["do"]].model_fields
    situated = "situation" in known and (field in Situation.model_fields or field == "cover") and field not in known
    about = (Situation.model_fields if situated else known).get(field)
    if not (equals or field == "cover" or (about and about.default is False)):
        return False
    values = [labels.name(each.strip()) for each in text.split(",")]
    value: Any = (values if field in _LISTS else labels.name(text)) if equals else True
    if action["do"] == "morale" and field == "near":
        for model in values:
            action.setdefault("near", {}).setdefault(model, []).extend(values)
    elif action["do"] == "morale" and labels.name(name) in labels.team_of:
        action.setdefault("using_for", {})[labels.name(name)] = values
    elif situated:
        action.setdefault("situation", {}).update(
            dict.fromkeys(("obscured", "near_cover") if field == "cover" else (field,), value)
        )
    else:
        action[field] = value
    return True


def _filled(action: Data, shape: _Shape, words: Sequence[str], labels: Labels) -> Data:
    names = [labels.name(word) for word in words]
    if shape.number and (number := next((each for each in reversed(words) if _NUMBER.fullmatch(fold(each))), None)):
        names.remove(number)
        situated = shape.number not in PLAY.actions[action["do"]].model_fields
        (action.setdefault("situation", {}) if situated else action)[shape.number] = number
    for field in shape.names:
        if names:
            action[field], names = (names, []) if field in _LISTS else (names[0], names[1:])
    if names:
        raise ArbitroError("", Text("cli-round.extra_word", word=shown(names[0])))
    return action


def offers_in(view: Data) -> list[Data]:
    return [offer for team in view["teams"] for offer in team["offers"]]


def _use(words: Sequence[str], labels: Labels, view: Data) -> Data:
    """Its name, or its number in the list of offers; then whom it is for, and the enemies that it is against."""
    named = [name for word in words if (name := labels.name(word)) in labels.team_of]
    rest = [word for word in words if labels.name(word) not in labels.team_of]
    action: Data = (
        {"team": labels.name(rest.pop())} if len(rest) > 1 and labels.name(rest[-1]) in labels.teams.values() else {}
    )
    numbered = {str(at): offer["action"] for at, offer in enumerate(offers_in(view), 1)}
    action |= numbered.get(" ".join(rest), {"name": " ".join(rest) or None})
    team = action.get("team") or next((labels.team_of[name] for name in named), None)
    if named and labels.team_of[named[0]] == team:
        action["model"] = named.pop(0)
    return action | {"targets": named}
