"""An army as it was read: its units, each a troop, and what the file left in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from arbitro.core import ArbitroError, Text
from arbitro.games.whfb.armies.sums import save_of
from arbitro.games.whfb.questions.lengths import ConvertQuestion
from arbitro.games.whfb.rules.dice.parties import strength_each
from arbitro.games.whfb.state.troops import Hero, Troop
from arbitro.inputs import pick, read


@dataclass(frozen=True)
class ListedUnit:
    """`notes` say what was guessed, and where the file disagrees with the rules."""

    name: str
    troop: Troop
    points: float
    notes: tuple[Text, ...] = ()
    # A character, as it stands in another unit.
    hero: Hero | None = None
    # What a unit on a table has, and a troop does not.
    on_table: dict[str, bool] = field(default_factory=dict)


@dataclass(frozen=True)
class Army:
    """`lengths` are those of its Movement values, `cm` or `in`. A `catalogue` has each unit at its least size."""

    name: str
    lengths: str
    units: tuple[ListedUnit, ...]
    catalogue: bool = False
    notes: tuple[Text, ...] = ()

    def listed(self, name: str, field: str = "unit") -> ListedUnit:
        return pick(name, {each.name: each for each in self.units}, field, partial=True)

    def unit(self, name: str, joined_by: Sequence[str] = (), lengths: str | None = None) -> Troop:
        """A unit by its name or a part of it, with these characters in it and its Movement in these lengths."""
        troop = self.listed(name).troop
        heroes = [self._hero(each) for each in joined_by]
        changes = {"heroes": (*troop.heroes, *heroes), "models": troop.models + len(heroes)}
        return read(Troop, troop.model_dump(exclude_defaults=True) | changes | {"move": self.move(troop, lengths)})

    def _hero(self, name: str) -> Hero:
        listed = self.listed(name, "join")
        if listed.hero is None:
            raise ArbitroError("join", Text("whfb-armies.not_a_character", name=listed.name))
        return listed.hero

    def move(self, troop: Troop, lengths: str | None) -> float | None:
        return troop.move and ConvertQuestion(units=self.lengths, to=lengths or self.lengths).movement(troop.move)

    def to_data(self, units: Sequence[ListedUnit] | None = None) -> dict[str, Any]:
        """Each of `units` is a troop as it stands, and at the same place in `details` is the rest."""
        units = self.units if units is None else units
        return {
            "name": self.name,
            "game": "whfb",
            "lengths": self.lengths,
            "catalogue": self.catalogue,
            "units": [_in_full(each.troop) for each in units],
            "details": [self._details(each) for each in units],
            "notes": self.notes,
        }

    def _details(self, unit: ListedUnit) -> dict[str, Any]:
        return {
            "points": unit.points,
            "notes": unit.notes,
            "troop": _short(unit.troop),
            "hero": unit.hero and _short(unit.hero),
            "move": {each: self.move(unit.troop, each) for each in ("cm", "in")},
            "on_table": unit.on_table,
        }


def _short(form: Troop | Hero) -> dict[str, Any]:
    return form.model_dump(mode="json", exclude_defaults=True)


def _in_full(troop: Troop) -> dict[str, Any]:
    """With its sums done. The save then includes the hide or plate that `modifiers` held."""
    fields = troop.model_dump(mode="json", exclude_none=True, exclude={"modifiers"})
    return fields | {"save": save_of(troop), "unit_strength": strength_each(troop)}
