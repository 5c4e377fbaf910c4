"""A troop as it is typed: `army.ros:Knights+Baron, charged`, or `5x4 M10 WS3 S3 T3 I3 Ld7 Sv5+ halberd`."""

import re
from functools import cache
from pathlib import Path

from arbitro.cli.common import terminal
from arbitro.cli.common.options import Data
from arbitro.core import ArbitroError, Text, is_message
from arbitro.core.language import LANGUAGES, Lang
from arbitro.games.whfb.state.combats import Combatant
from arbitro.games.whfb.state.troops import HEADINGS, MISSILES, WEAPONS
from arbitro.inputs import field_name, shown
from arbitro.inputs.documents import parse_document, read_document
from arbitro.inputs.names import nearest

FORMATION = re.compile(r"(\d{1,9}) ?[x*] ?(\d{1,9})(?: ?\+ ?(\d{1,9}))?", re.ASCII)

_NUMBER = re.compile(r"([a-z]*)(\d{1,9}(?:\.\d{1,9})?)\+*", re.ASCII)
# A comma or a space inside brackets is part of a value.
_PHRASES, _WORDS = (re.compile(rf"(?:\[[^\]]*\]|\{{[^}}]*\}}|[^{between}])+") for between in (",", r"\s"))
_DOCUMENTS = (".json", ".toml", ".yaml", ".yml")
_NUMBERS = {
    "models": ("",),
    "move": ("m",),
    **HEADINGS,
    "save": ("sv", "tsa"),
    "ward": ("ward", "tse"),
}
_FIELDS = {short: name for name, shorts in _NUMBERS.items() for short in shorts}


def formation(match: re.Match[str]) -> Data:
    frontage, ranks, more = (int(number or 0) for number in match.groups())
    return {"models": frontage * ranks + more, "frontage": frontage}


def read_troop(typed: str, units: str, argument: str) -> Data:
    """Words after a comma change a unit that comes from a file."""
    phrases = [each.strip() for each in _PHRASES.findall(typed[:10_000])]
    troop: Data = {}
    if phrases and "=" not in phrases[0]:
        if Path(phrases[0]).suffix.lower() in _DOCUMENTS:
            troop = {field_name(key): value for key, value in read_document(phrases.pop(0)).items()}
        elif ":" in phrases[0]:
            troop = _from_army(phrases.pop(0), units, argument)
    for phrase in phrases:
        for word in [phrase] if field_name(phrase) in _switches() else _WORDS.findall(phrase):
            troop |= _meaning(word, argument)
    return troop


def _from_army(typed: str, units: str, argument: str) -> Data:
    from arbitro.games.whfb.armies.files import load_army

    file, _, names = typed.rpartition(":")
    army, (name, *heroes) = load_army(file), map(str.strip, names.split("+"))
    try:
        return army.unit(name, heroes, units).model_dump(mode="json", exclude_defaults=True)
    except ArbitroError as error:
        raise ArbitroError(argument, error.text) from None


def _meaning(word: str, argument: str) -> Data:
    name, equals, value = word.partition("=")
    if equals:
        bracketed = value[:1] in ("[", "{")
        return {
            field_name(name): parse_document(f"value: {value}", f"{argument}.yaml")["value"] if bracketed else value
        }
    folded = field_name(word)
    if match := FORMATION.fullmatch(folded):
        return formation(match)
    if (match := _NUMBER.fullmatch(folded)) and match[1] in _FIELDS:
        return {_FIELDS[match[1]]: match[2]}
    if folded not in _switches():
        near = nearest(folded, _switches((terminal.language(),)))
        text = Text("cli-whfb-dice.word_near" if near else "cli-whfb-dice.word_unknown", word=shown(word), near=near)
        raise ArbitroError(argument, text)
    return _switches()[folded]


@cache
def _switches(languages: tuple[Lang, ...] = LANGUAGES) -> dict[str, Data]:
    """Rules and equipment, by their field's name and by what they are called in each language."""
    flags = [name for name, field in Combatant.model_fields.items() if field.default is False]
    gear = {"armour": ("light", "heavy"), "size": ("ogre", "monster"), "missile": MISSILES, "weapon": WEAPONS}
    # Later meanings win: a lance is the weapon, and a pistol serves both to shoot and to fight.
    words: list[tuple[str, str, Data]] = [(name, f"whfb.troop.{name}", {name: True}) for name in (*flags, "champion")]
    words += [(each, f"whfb.gear.{each}", {field: each}) for field, kinds in gear.items() for each in kinds]
    words.append(("pistol", "whfb.gear.pistol", {"weapon": "pistol", "missile": "pistol"}))
    called: dict[str, Data] = {}
    for name, message, fields in words:
        spoken = [Text(message).render(lang) for lang in languages if is_message(message)]
        called |= dict.fromkeys(map(field_name, (name, *spoken)), fields)
    return called
