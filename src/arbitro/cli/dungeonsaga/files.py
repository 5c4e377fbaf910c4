"""Reads the dungeons and the creatures that `arbitro dungeonsaga` is given."""

from pathlib import Path
from typing import Any

from arbitro.cli.common.options import pairs
from arbitro.core import ArbitroError, Text
from arbitro.games.dungeonsaga.state.dungeon import Bestiary, Dungeon
from arbitro.games.dungeonsaga.state.quest import Quest
from arbitro.inputs import field_name, pick, printable, read, shown
from arbitro.inputs.documents import read_document
from arbitro.inputs.files import example, or_example

OUR_QUEST = example("dungeonsaga", "quest.toml")
# A saved game's setup serves as a map too.
_ONLY_IN_A_GAME = {"game", "name", *(Quest.model_fields.keys() - Dungeon.model_fields.keys())}


def read_bestiary(source: str | None) -> Bestiary:
    """The `creatures` and `kinds` of a file, which may be a whole dungeon."""
    if source is None:
        return Bestiary()
    document = read_document(or_example(source, "dungeonsaga", "creatures.toml"))
    others = Quest.model_fields.keys() - Bestiary.model_fields.keys() | _ONLY_IN_A_GAME
    try:
        return read(Bestiary, {key: value for key, value in document.items() if field_name(key) not in others})
    except ArbitroError as error:
        raise ArbitroError(f"{printable(source)}: {error.field}", error.text) from None


def profile(typed: str, bestiary: Bestiary, argument: str, dice: str = "dice") -> dict[str, Any]:
    """So many `dice`, or the name of a creature."""
    if not any(letter.isalpha() for letter in typed):
        return {dice: typed}
    if not bestiary.creatures:
        raise ArbitroError(argument, Text("cli-dungeonsaga.no_creatures", value=shown(typed)))
    return pick(typed, bestiary.creatures, argument, partial=True).model_dump(exclude_none=True)


def read_dungeon(source: str, creatures: str | None, readings: list[str] | None) -> dict[str, Any]:
    """A dungeon's fields, with the creatures and the readings of the command line added."""
    document = {key: value for key, value in _document(source).items() if field_name(key) not in _ONLY_IN_A_GAME}
    dungeon, bestiary = read(Dungeon, document), read_bestiary(creatures)
    return dict(dungeon) | {
        "creatures": bestiary.creatures | dungeon.creatures,
        "kinds": bestiary.kinds | dungeon.kinds,
        "readings": dungeon.readings.model_dump() | pairs(readings, "--reading"),
    }


def _document(source: str) -> dict[str, Any]:
    try:
        return read_document(or_example(source, "dungeonsaga", "setup.toml"))
    except ArbitroError as error:
        if error.text.id != "rulings.file_missing" or Path(source).suffix:
            raise
        return _saved(source, error)


def _saved(id: str, no_file: ArbitroError) -> dict[str, Any]:
    from arbitro.saves import NoSuchGame, Saves

    try:
        state = Saves().open(id).position().state
    except NoSuchGame:
        raise no_file from None
    if not isinstance(state, Quest):
        raise ArbitroError("MAP", Text("cli-dungeonsaga.other_game", id=shown(id)))
    return {name: getattr(state, name) for name in Dungeon.model_fields}
