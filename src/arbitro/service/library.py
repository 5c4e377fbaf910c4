"""The routes of Exo's library of ships. Each change answers with the library as it then stands."""

import json
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from arbitro.core import ArbitroError, Text
from arbitro.inputs import Form, Name, read, word
from arbitro.inputs.documents import parse_document
from arbitro.inputs.files import decode
from arbitro.service.calls import Call, Data

if TYPE_CHECKING:
    from arbitro.saves.library import ShipLibrary

_NEEDS = {"keep": ("id",), "transfer": ("ship", "to"), "undo": ()} | dict.fromkeys(
    ("repair", "heal", "remove"), ("ship",)
)


class LibraryChange(Form):
    """`keep` takes a saved game's `id` and perhaps some of its `ships`; `transfer` moves `who`, or all, `to` a ship."""

    do: Annotated[str, word(*_NEEDS)]
    id: Name | None = None
    ships: Annotated[tuple[Name, ...], Field(max_length=100)] = ()
    ship: Name | None = None
    to: Name | None = None
    who: Name | None = None


def list_ships(call: Call) -> Data:
    """Every ship's `sheet` as a scene writes it, with its `damage` and its `wounded` in words."""
    return _library(call).show(lang=call.lang)


def change_ships(call: Call) -> Data:
    """Keeps an encounter's ships; repairs, heals or removes one; transfers crew; or undoes the last change."""
    change, library, lang = read(LibraryChange, call.json()), _library(call), call.lang
    for field in _NEEDS[change.do]:
        if getattr(change, field) is None:
            raise ArbitroError(field, Text("rulings.missing"))
    if change.do == "keep":
        library.keep(call.saves.open(str(change.id)), *change.ships)
    elif change.do == "transfer":
        library.transfer(str(change.ship), str(change.to), change.who)
    else:
        getattr(library, change.do)(*(getattr(change, field) for field in _NEEDS[change.do]))
    return library.show(lang=lang)


def import_ships(call: Call) -> Data:
    """Keeps the ships of an export or of a scene, in JSON, TOML or YAML."""
    _library(call).add(parse_document(decode(call.body, "body"), "body"))
    return list_ships(call)


def export_ships(call: Call) -> str:
    """The whole library as one document."""
    return json.dumps(_library(call).export(), indent=1)


def _library(call: Call) -> "ShipLibrary":
    # A game is imported only when it is first asked for.
    from arbitro.saves.library import ShipLibrary

    return ShipLibrary(call.home)
