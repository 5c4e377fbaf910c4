"""The dice and decisions that the players have given."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from arbitro.chance.outcomes import Told, written
from arbitro.chance.throws import Roll
from arbitro.core import ArbitroError
from arbitro.inputs import unknown

# A list of faces, in which an inner list is a handful, and text is a told die.
Thrown = Sequence[int | str | Sequence[int | str]]
# For each list: how far it has been used, and the `Roll.handful` that is part-way through a handful.
# Once every list is used up the place is empty, as it is for a tray with nothing in it.
Place = tuple[tuple[int, Hashable], ...]


class Tray:
    """Lists that are used in order. What is left of a handful is dropped when the roll that it was for is over."""

    def __init__(self, dice: Mapping[str, Thrown], choices: Mapping[str, Sequence[Any]]) -> None:
        self.dice, self.choices = dice, choices
        self.faces: dict[str, list[int]] = {}
        self._handful_ends: dict[str, dict[int, int]] = {}
        for name, thrown in dice.items():
            faces = self.faces[name] = []
            ends = self._handful_ends[name] = {}
            for each in thrown:
                start = len(faces)
                handful = [each] if isinstance(each, int | str) else each
                faces.extend(Told(face[1:]) if isinstance(face, str) else face for face in handful)
                ends.update(dict.fromkeys(range(start + 1, len(faces)), len(faces)))
        self.has_told = any(Told in map(type, faces) for faces in self.faces.values())
        self._dice_slot = {name: slot for slot, name in enumerate(dice)}
        self._choice_slot = {name: slot for slot, name in enumerate(choices, len(dice))}
        self._end: Place = tuple((len(each), None) for each in (*self.faces.values(), *choices.values()))
        self.start = self._moved(((0, None),) * len(self._end))

    def plus(self, dice: Mapping[str, Thrown], choices: Mapping[str, Sequence[Any]]) -> "Tray":
        return Tray(joined(self.dice, dice), joined(self.choices, choices))

    def after(self, place: Place) -> "Tray":
        """What is left at a place between two procedures."""
        place = self.past_handfuls(place)
        if not place or place == self.start:
            return self if place else EMPTY
        dice: dict[str, Thrown] = {}
        for name, slot in self._dice_slot.items():
            at, faces, ends = place[slot][0], self.faces[name], self._handful_ends[name]
            cuts = [cut for cut in range(at, len(faces) + 1) if cut == at or cut not in ends]
            dice[name] = [list(map(written, faces[start:end])) for start, end in pairwise(cuts)]
        return Tray(dice, {name: self.choices[name][place[slot][0] :] for name, slot in self._choice_slot.items()})

    def past_handfuls(self, place: Place) -> Place:
        """The place once what is left of each handful is dropped."""
        ends = list(self._handful_ends.values())
        moved = [(at if handful is None else ends[slot][at], None) for slot, (at, handful) in enumerate(place)]
        return self._moved(tuple(moved))

    def draw(self, place: Place, roll: Roll, count: int) -> tuple[tuple[int, ...], Place]:
        """Up to `count` faces, and the place after them."""
        slot = self._dice_slot.get(roll.name)
        if slot is None or not place:
            return (), place
        at, handful = place[slot]
        ends = self._handful_ends[roll.name]
        if handful != roll.handful:
            at = ends.get(at, at)
        faces = tuple(self.faces[roll.name][at : at + count])
        at += len(faces)
        return faces, self._moved((*place[:slot], (at, roll.handful if at in ends else None), *place[slot + 1 :]))

    def decision(self, place: Place, name: str, options: Collection[Any]) -> tuple[tuple[Any, ...], Place]:
        """The next decision of this kind, if there is one, and the place after it."""
        slot = self._choice_slot.get(name)
        if slot is None or not place or (at := place[slot][0]) == len(self.choices[name]):
            return (), place
        option = self.choices[name][at]
        if option not in options:
            raise ArbitroError(f"choices.{name}", unknown(option, map(str, options)))
        return (option,), self._moved((*place[:slot], (at + 1, None), *place[slot + 1 :]))

    def _moved(self, place: Place) -> Place:
        return () if place == self._end else place


def joined(first: Mapping[str, Sequence[Any]], second: Mapping[str, Sequence[Any]]) -> dict[str, list[Any]]:
    """Each list of `first`, continued by that of `second`."""
    return {name: [*first.get(name, ()), *second.get(name, ())] for name in {**first, **second}}


EMPTY = Tray({}, {})
