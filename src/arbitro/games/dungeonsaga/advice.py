"""Every square and facing from which a model can attack this turn, ranked by exact odds."""

from collections.abc import Iterable, Iterator
from copy import copy
from fractions import Fraction
from typing import NamedTuple

from arbitro.chance.branching import Explorer
from arbitro.chance.budget import Budget
from arbitro.chance.odds import Aim, tally
from arbitro.chance.tray import EMPTY
from arbitro.games.dungeonsaga.board import Board, Model
from arbitro.games.dungeonsaga.grid import Facing, Square
from arbitro.games.dungeonsaga.moves import Walker
from arbitro.games.dungeonsaga.turns import (
    Clash,
    Progress,
    Turn,
    clash,
    enemies_behind,
    facings_towards,
    right_to_fight,
)

# Working out the arcs on one square, in the budget's operations, for each square of the base's side.
_WORK_OF_A_SQUARE = 600


class Prospects(NamedTuple):
    """The chances of a whole turn, free strikes included: for the target, and then for the model itself."""

    out: Fraction
    harm: Fraction
    wounds: Fraction
    destroyed: Fraction
    hits: Fraction
    own_out: Fraction
    own_harm: Fraction

    @property
    def merit(self) -> tuple[Fraction, ...]:
        return self.out, self.wounds, self.destroyed, -self.own_out, -self.own_harm, self.hits


class Option(NamedTuple):
    """`facings` are all those that allow the attack. The odds are the same for each, and the safest comes first."""

    turn: Turn
    attack: Clash
    at: Square
    facings: list[Facing]
    enemies_behind: int
    prospects: Prospects


class _Approach(NamedTuple):
    """An option whose odds are not yet known."""

    turn: Turn
    attack: Clash
    end: Model
    facings: list[Facing]

    @property
    def fights(self) -> tuple[Clash, ...]:
        """All that its odds depend on. Enemies with the same profile and wounds are alike, wherever they stand."""
        return tuple(each._replace(enemy=each.enemy.anonymous) for each in (*self.turn.strikes, self.attack))


class Adviser:
    def __init__(self, board: Board, model: Model, effort: int, *, moved: bool = False) -> None:
        """A model that has `moved` keeps its square and its facing."""
        self.board, self.model, self.moved = board, model, moved
        self.budget = Budget(effort)
        self.walker = Walker(board, model)
        self.routes = self.walker.routes(0 if moved else model.move)
        self.assumed: dict[str, None] = {}
        # The squares next to an enemy from which DS-1 gives no fight.
        self.barred: list[Square] = []

    def ranked(self, only: Model | None = None) -> list[tuple[int, Option]]:
        """The options from best to worst, each with its rank. Equal odds share a rank."""
        approaches = [(each, each.fights) for each in self._approaches(only)]
        distinct = {fights: each for each, fights in approaches}
        self._foresee(distinct.values())
        odds = {fights: self._prospects(each.turn) for fights, each in distinct.items()}
        merits = sorted({each.merit for each in odds.values()}, reverse=True)
        places = {merit: rank for rank, merit in enumerate(merits, 1)}
        ranks = {fights: places[each.merit] for fights, each in odds.items()}
        ranked = [
            (ranks[fights], Option(turn, attack, end.base.at, facings, enemies_behind(self.board, end), odds[fights]))
            for (turn, attack, end, facings), fights in approaches
        ]
        return sorted(ranked, key=lambda each: (each[0], each[1].enemies_behind, len(each[1].turn.path), each[1].at))

    def _approaches(self, only: Model | None) -> Iterator[_Approach]:
        board, model = self.board, self.model
        enemies = [each for each in board.standing if each.side != model.side and only in (None, each)]
        near = {square for enemy in enemies for square in board.ground.around(enemy.base)}
        ends = (model.placed(at, model.facing) for at in self.routes)
        beside = [end for end in ends if not near.isdisjoint(end.base.spots())]
        self.budget.compute(len(beside) * _WORK_OF_A_SQUARE * (2 + model.base.size), 0)
        for end in beside:
            if not right_to_fight(board, model, end):
                self.barred.append(end.base.at)
                continue
            path = self.routes[end.base.at]
            strikes = tuple(clash(board, enemy, model, enemy) for enemy in self.walker.strikers(path))
            for target in board.enemies_in(board.ground.around(end.base), model):
                facings = [each for each in facings_towards(board, end, target) if not self.moved or each == end.facing]
                if facings and only in (None, target):
                    faced = end._replace(facing=facings[0])
                    attack = clash(board, faced, target, target)
                    turn = Turn(model, path, faced.facing, strikes, attack, board.readings)
                    yield _Approach(turn, attack, faced, facings)

    def _foresee(self, approaches: Iterable[_Approach]) -> None:
        """Refuses at once if the fights' dice alone are past what is left of the budget."""
        left, readings = copy(self.budget), self.board.readings
        for turn, attack, _, _ in approaches:
            fights = [strike.fight(strike.enemy, self.model, readings) for strike in turn.strikes]
            for fight in *fights, attack.fight(self.model, attack.enemy, readings):
                fight.throw.charge(left, ((), ()))

    def _prospects(self, turn: Turn) -> Prospects:
        explorer = Explorer(EMPTY, self.budget)
        tree = explorer.explore(turn.play, (), explorer.start)
        self.assumed |= explorer.assumed
        totals = tally(tree, lambda _: (), Aim("", self._scores), self.budget).scores
        return Prospects(*(Fraction(total, tree.total) for total in totals))

    def _scores(self, progress: Progress) -> tuple[int, ...]:
        """What one outcome adds to each of the Prospects."""
        model, damage = progress.model, progress.damage
        return (
            progress.target is not None and not progress.target.is_standing,
            damage.effect != "none",
            damage.wounds,
            damage.effect == "destroyed",
            progress.hits,
            not model.is_standing,
            not model.is_standing or model.wounds > self.model.wounds,
        )
