"""All that bears on a move besides the unit and its orders."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from arbitro.core import Text
from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.ground import BERTH, Surroundings, TablePiece


@dataclass(frozen=True, slots=True)
class World:
    """With no `ground`, the world is open and endless."""

    units: str = "cm"
    round_down: bool = False
    by_chord: bool = False
    keeps_centre: bool = True
    ground: Surroundings | None = None
    wheels_first: bool = False

    def cleared(self) -> Self:
        return replace(self, ground=None)

    @property
    def pieces(self) -> Sequence[TablePiece]:
        return self.ground.pieces if self.ground else ()

    def holding(self, pieces: Sequence[TablePiece], berth: float | None = None) -> Self:
        """The same table with those pieces on it instead, and perhaps another berth round enemies."""
        berth = BERTH[self.units] if berth is None else berth
        if not self.ground:
            return replace(self, ground=Surroundings((0.0, 0.0), pieces, berth, endless=True))
        return replace(self, ground=Surroundings(self.ground.size, pieces, berth, endless=self.ground.endless))

    def without(self, *blocks: Block) -> Self:
        return self.holding([piece for piece in self.pieces if piece.block not in blocks])

    def moving(self, block: Block, end: Block) -> Self:
        return self.holding([piece.at(end) if piece.block == block else piece for piece in self.pieces])

    def seen_from(self, block: Block) -> Self:
        """As it is for a unit that starts its move there."""
        return replace(self, ground=self.ground.seen_from(block)) if self.ground else self

    def length(self, amount: float) -> Text:
        return Text("whfb.inches" if self.units == "in" else "whfb.centimetres", amount=float(amount))
