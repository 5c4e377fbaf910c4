"""Reads a line typed during `arbitro exo play` as an action."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from arbitro.core import ArbitroError, Text
from arbitro.games.exo.play import PLAY
from arbitro.games.exo.state.words import EXTENDED, INSTANT, POSTS, SPANISH, SYSTEMS
from arbitro.inputs import field_name, shown
from arbitro.inputs.documents import parse_document

Data = dict[str, Any]

_LONGEST_LINE = 10_000
_WORD = re.compile(r'(?:[^\s"]|"[^"]*")+')
# fmt: off
_VERBS = SPANISH | {
    "empezar": "begin", "declarar": "declare", "pasar": "pass", "retrasar": "delay", "fin": "end_turn",
    "terminar": "end", "repetir": "repeat", "same": "repeat", "igual": "repeat",
    "corregir": "correct", "defensiva": "defensive", "ofensiva": "offensive", "todos": "everyone",
    "deshacer": "undo", "rehacer": "redo", "estado": "status", "opciones": "options", "huida": "escape",
    "cerrar": "quit", "exit": "quit", "q": "quit", "vaciar": "vent", "abrir": "open", "cerca": "short",
    "guardar": "keep",
}
_FIELDS = {
    "nave": "ship", "personaje": "who", "objetivo": "target", "contra": "against", "distancia": "distance",
    "situacion": "situation", "localizacion": "location", "armas": "weapons", "habilidad": "skill", "puesto": "post",
    "sitio": "at", "zona": "area", "nota": "note", "sinergia": "synergy", "aumentar": "boost", "reducir": "cut",
    "dano": "damage", "puntos": "points", "heridas": "wounds", "blindaje_restante": "armour_left", "quedan": "left",
}
# The field that a word without a name fills, where it is not `target`.
_MAIN_FIELD = {
    "move": "to", "seal": "location", "repair": "system", "power": "boost", "check": "skill", "command": "gunner",
    "leave": "condition", "delay": "after", "pass": "until", "repeat": "until", "end": "ship", "auto": "ships",
}
# The field that a line's last word may fill, and what it must look like to do so.
_LAST_FIELD = {
    "heal": ("points", r"\d+"), "fight": ("damage", r"\d+"), "board": ("by", "jump|tractor"),
    "end": ("why", "boarded|surrendered|gone"), "power": ("cut", "|".join(SYSTEMS)),
}
# fmt: on


def verb(word: str) -> str:
    return _VERBS.get(field_name(word), field_name(word))


def split(line: str) -> list[str]:
    return [word.replace('"', "") for word in _WORD.findall(line)]


def listed(names: str) -> list[str]:
    return [name.strip() for name in names.split(",") if name.strip()]


def read_order(line: str, menu: Sequence[Mapping[str, Any]], declaring: bool) -> Data:
    """`Name: verb word field=value`, a number from the menu with any more fields, or an action in braces."""
    if len(line) > _LONGEST_LINE:
        raise ArbitroError("", Text("rulings.text_length", longest=_LONGEST_LINE))
    if line.startswith("{"):
        return parse_document(line, "action.yaml")
    who, colon, rest = line.partition(":")
    named = bool(colon) and "=" not in who and '"' not in who
    words = split(rest if named else line)
    fields: Data = {"who": who.strip()} if named else {}
    fields |= dict(_field(*word.split("=", 1)) for word in words if "=" in word)
    bare = [word for word in words if "=" not in word]
    if not bare:
        raise ArbitroError("", Text("cli-exo.no_verb"))
    first = verb(bare[0])
    if first == "declare" or (
        declaring and (first.isdigit() or first in (*INSTANT, *EXTENDED, "defensive", "offensive"))
    ):
        return _declaration(bare[first == "declare" :], menu) | fields
    if first.isdigit():
        return _with_words(dict(_chosen(first, menu)["action"]), bare[1:], fields)
    return _correction(fields) if first == "correct" else _with_words({"do": first}, bare[1:], fields)


def _field(name: str, value: str) -> tuple[str, Any]:
    field, dot, entry = field_name(name).partition(".")
    path = _FIELDS.get(field, field) + dot + entry
    return path, value.split(",") if path in ("weapons", "actions", "ships") else value


def _chosen(number: str, menu: Sequence[Mapping[str, Any]]) -> Mapping[str, Any]:
    numbered = {str(at): option for at, option in enumerate(menu, 1)}
    if number not in numbered:
        raise ArbitroError("", Text("cli-exo.no_such_option", number=shown(number), count=len(menu)))
    return numbered[number]


def _declaration(words: Sequence[str], menu: Sequence[Mapping[str, Any]]) -> Data:
    action: Data = {"do": "declare", "actions": []}
    verbs = [verb(word) for word in words]
    for before, word in zip(["", *verbs], verbs, strict=False):
        if word.isdigit() and before == "offensive":
            action["offensive"] = word
        elif word in ("defensive", "offensive", "gm_allows"):
            action[word] = 1
        else:
            action["actions"].append(_chosen(word, menu)["deed"] if word.isdigit() else word)
    return action


def _with_words(action: Data, words: Sequence[str], fields: Data) -> Data:
    """A word that names a yes-or-no field sets it. The last may fill a second field, and the others the main one."""
    form = PLAY.actions.get(action["do"])
    flags = (
        [name for name, field in form.model_fields.items() if field.default is False or name == "short"] if form else []
    )
    action |= {verb(word): True for word in words if verb(word) in flags}
    rest = [word for word in words if verb(word) not in flags]
    last, pattern = _LAST_FIELD.get(action["do"], ("", ""))
    # A lone system is the one to raise.
    if last and last not in fields and len(rest) > (last == "cut") and re.fullmatch(pattern, verb(rest[-1])):
        action[last] = rest.pop()
    if main := " ".join(rest):
        is_post = action["do"] == "move" and verb(main) in POSTS
        field = "post" if is_post else _MAIN_FIELD.get(action["do"], "target")
        action[field] = listed(main) if field == "ships" else main
    return action | fields


def _correction(fields: Data) -> Data:
    """Every field but those that say what is corrected is a value to set. `left.cabin` reaches inside `left`."""
    if fields.keys() & {"distance", "situation"}:
        return {"do": "correct", "position": fields}
    selector = next((name for name in ("who", "plan", "ship") if name in fields), None)
    action: Data = {"do": "correct", "set": {}} | {
        name: fields.pop(name) for name in (selector, "new") if name in fields
    }
    for path, value in fields.items():
        with suppress(ValueError, TypeError, RecursionError):
            value = json.loads(value)
        field, dot, entry = path.partition(".")
        earlier = action["set"].get(field)
        action["set"][field] = (earlier if isinstance(earlier, dict) else {}) | {entry: value} if dot else value
    return action
