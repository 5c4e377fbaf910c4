"""Exo's library: ships and their crews, kept beside the saved games from one encounter to the next."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from arbitro.core import ArbitroError, Lang, Text, in_words, locale_language
from arbitro.games.exo import library
from arbitro.games.exo.state.fields import each_named_once
from arbitro.inputs import pick
from arbitro.saves import shelf
from arbitro.saves.database import transaction
from arbitro.saves.saved_game import SavedGame, position_of
from arbitro.saves.sending import tidy_fields
from arbitro.saves.shelf import Sheet
from arbitro.saves.states import load_state
from arbitro.saves.store import Saves

MOST_KEPT = 500


class ShipLibrary:
    """The ships under `home`, as in `Saves`. A ship replaces the one of its name, and each change can be undone."""

    def __init__(self, home: str | Path | None = None) -> None:
        self.path = Saves(home).home / "library" / "exo.sqlite"

    def ships(self, *names: str) -> list[Sheet]:
        """Those ships, or all, as a scene writes them."""
        with shelf.opened(self.path) as kept:
            sheets = kept.sheets()
        return [_named(name, sheets) for name in names] if names else list(sheets.values())

    def show(self, *, lang: Lang | None = None) -> dict[str, Any]:
        """Each ship's `sheet`, with its `damage` and its `wounded` in words."""
        with shelf.opened(self.path) as kept:
            ships, can_undo = [*map(library.described, kept.sheets().values())], kept.changes() > 0
        return {"ships": in_words(ships, lang or locale_language()), "can_undo": can_undo}

    def keep(self, game: SavedGame, *names: str) -> list[str]:
        """Keeps an encounter's ships as they are now: all of them, or the ships and the sides named."""
        if game.game != "exo":
            raise ArbitroError("id", Text("library.not_exo"))
        with transaction(game.path) as database:
            start, end = load_state("exo", database.look(0).packed_state), position_of(database).state
        return self._add(library.survivors(start, end, names))

    def add(self, document: Mapping[str, Any]) -> list[str]:
        """Keeps the ships of a scene or of an export. Nothing is stored unless all are sound."""
        ships, sheets = tidy_fields(document).get("ships"), []
        if not isinstance(ships, list):
            raise ArbitroError("ships", Text("library.no_ships"))
        _require_room(len(ships))
        for at, ship in enumerate(ships):
            try:
                sheets.append(library.as_sheet(ship))
            except ArbitroError as error:
                raise error.within("ships", at) from None
        return self._add(sheets)

    def export(self) -> dict[str, Any]:
        return {"game": "exo", "ships": self.ships()}

    def repair(self, ship: str) -> None:
        self._change(ship, library.repaired)

    def heal(self, ship: str) -> None:
        self._change(ship, library.healed)

    def remove(self, ship: str) -> None:
        self._change(ship, lambda _: None)

    def transfer(self, ship: str, to: str, who: str | None = None) -> None:
        """Moves one character, or the whole crew, to another ship of the library."""
        with shelf.opened(self.path, writing=True) as kept:
            source, target = _named(ship, kept.sheets()), _named(to, kept.sheets(), "to")
            if source["name"] == target["name"]:
                raise ArbitroError("to", Text("library.same_ship"))
            kept.put({each["name"]: each for each in library.transferred(who, source, target)})

    def undo(self) -> None:
        with shelf.opened(self.path, writing=True) as kept:
            if not kept.changes():
                raise ArbitroError("undo", Text("library.nothing_to_undo"))
            kept.undo()

    def _add(self, sheets: Sequence[Sheet]) -> list[str]:
        names = [each["name"] for each in sheets]
        each_named_once(names, "ships")
        with shelf.opened(self.path, writing=True) as kept:
            kept.put(dict(zip(names, sheets, strict=True)))
            _require_room(len(kept.sheets()))
        return names

    def _change(self, ship: str, change: Callable[[Sheet], Sheet | None]) -> None:
        with shelf.opened(self.path, writing=True) as kept:
            sheet = _named(ship, kept.sheets())
            kept.put({sheet["name"]: change(sheet)})


def _named(name: str, sheets: Mapping[str, Sheet], field: str = "ship") -> Sheet:
    if not sheets:
        raise ArbitroError(field, Text("library.empty"))
    return pick(name, sheets, field, partial=True)


def _require_room(ships: int) -> None:
    if ships > MOST_KEPT:
        raise ArbitroError("ships", Text("library.full", most=MOST_KEPT))
