"""All that bears on a move besides the unit and its orders."""

from dataclasses import dataclass, replace
from typing import Self

from arbitro.core import Text
from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.ground import Surroundings


@dataclass(frozen=True, slots=True)
class World:
    """With no `ground`, the world is open and endless."""

    units: str = "cm"
    round_down: bool = False
    by_chord: bool = False
    keeps_centre: bool = True
    ground: Surroundings | None = None

    def cleared(self) -> Self:
        return replace(self, ground=None)

    def seen_from(self, block: Block) -> Self:
        """As it is for a unit that starts its move there."""
        return replace(self, ground=self.ground.seen_from(block)) if self.ground else self

    def length(self, amount: float) -> Text:
        return Text("whfb.inches" if self.units == "in" else "whfb.centimetres", amount=float(amount))
