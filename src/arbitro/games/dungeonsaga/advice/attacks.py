"""Every square and facing from which a model can fight, shoot or cast this turn, ranked by exact odds."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from arbitro.chance import Aim, Explorer, within_budget
from arbitro.chance.odds.cases import require_budget_for
from arbitro.chance.odds.sums import means
from arbitro.games.dungeonsaga.rules.activation import (
    Activation,
    Clash,
    Progress,
    clash,
    enemies_behind,
    facings_to_shoot,
    facings_towards,
    right_to_fight,
)
from arbitro.games.dungeonsaga.rules.board import Board, Model
from arbitro.games.dungeonsaga.rules.doors import forcing, gives_way, is_able
from arbitro.games.dungeonsaga.rules.fight import Blow
from arbitro.games.dungeonsaga.rules.grid import Door, Facing, Square
from arbitro.games.dungeonsaga.rules.moves import Walker
from arbitro.games.dungeonsaga.rules.shots import Deed, is_pinned, missiles, shot
from arbitro.games.dungeonsaga.rules.sight import sight


class Chances(NamedTuple):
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

    turn: Activation
    attack: Clash
    at: Square
    facings: list[Facing]
    enemies_behind: int
    chances: Chances


class Opening(NamedTuple):
    """A door that the model can try, from where, and its chance once there."""

    door: Door
    at: Square
    chance: Fraction


class _Approach(NamedTuple):
    """An option whose odds are not yet known."""

    turn: Activation
    attack: Clash
    end: Model
    facings: list[Facing]

    @property
    def fights(self) -> tuple[Clash, ...]:
        """All that its odds depend on. Enemies with the same profile and wounds are alike, wherever they stand."""
        return tuple(each._replace(enemy=each.enemy.anonymous) for each in (*self.turn.strikes, self.attack))


class Tactician:
    def __init__(
        self,
        board: Board,
        model: Model,
        *,
        moved: bool = False,
        may: Callable[[Deed, str | None], bool] = lambda deed, spell: True,
        explorer: Explorer | None = None,
    ) -> None:
        """A model that has `moved` keeps its square and its facing. `may` says which actions and spells it has left."""
        self.board, self.model, self.moved, self.may = board, model, moved, may
        self.explorer = explorer or Explorer()
        self.missiles = [each for each in missiles(board, model) if may(each.deed, each.spell)]
        self.walker = Walker(board, model)
        self.routes = self.walker.routes(0 if moved else model.move)
        # The squares next to an enemy from which DS-1 gives no fight.
        self.barred: list[Square] = []

    def ranked(self, only: Model | None = None, *, thorough: bool = True) -> list[tuple[int, Option]]:
        """The options from best to worst, each with its rank. Equal odds share a rank.

        Unless it is `thorough`, it leaves out the shots that are no better than one from nearer by.
        """
        enemies = [each for each in self.board.standing if each.side != self.model.side and only in (None, each)]
        found = [*self._fights(enemies, only)] if self.may("fight", None) else []
        found += (each for enemy in enemies for each in self._shots(enemy, thorough=thorough))
        approaches = [(each, each.fights) for each in found]
        distinct = {fights: each for each, fights in approaches}
        require_budget_for(fight.throw for each in distinct.values() for fight in each.turn.fights())
        odds = {fights: self._chances(distinct[fights].turn) for fights in within_budget(list(distinct))}
        merits = sorted({each.merit for each in odds.values()}, reverse=True)
        places = {merit: rank for rank, merit in enumerate(merits, 1)}
        ranks = {fights: places[each.merit] for fights, each in odds.items()}
        ranked = [
            (ranks[fights], Option(turn, attack, end.base.at, facings, enemies_behind(self.board, end), odds[fights]))
            for (turn, attack, end, facings), fights in approaches
        ]
        return sorted(ranked, key=lambda each: (each[0], each[1].enemies_behind, len(each[1].turn.path), each[1].at))

    def openings(self) -> Iterator[Opening]:
        """The doors within reach that it can try, each from the nearest square with fewest free strikes."""
        board, model = self.board, self.model
        for door in board.ground.doors():
            lock = board.locks.get(door)
            ends = (model.placed(at, model.facing) for at in self.routes)
            beside = [end for end in ends if board.ground.is_beside(end.base, door)]
            if beside and is_able(model, lock):
                end = min(beside, key=lambda each: len(self._strikes(each.base.at)))
                aim = Aim[Blow]("", lambda blow: (gives_way(blow),))
                chance = means(forcing(board, end, lock).rule, aim, self.explorer)[0] if lock else Fraction(1)
                yield Opening(door, end.base.at, chance)

    def _strikes(self, at: Square) -> tuple[Clash, ...]:
        return tuple(clash(self.board, enemy, self.model, enemy) for enemy in self.walker.strikers(self.routes[at]))

    def _shots(self, target: Model, *, thorough: bool) -> Iterator[_Approach]:
        board, model = self.board, self.model
        left = list(self.missiles)
        for at, path in self.routes.items() if left else ():
            end = model.placed(at, model.facing)
            distance = end.base.distance(target.base)
            usable = [each for each in left if distance <= each.range.value and not is_pinned(board, end, each)]
            if not usable:
                continue
            facings = [model.facing] if self.moved else facings_to_shoot(board, end, target)
            end = end._replace(facing=facings[0])
            if (seen := sight(board, end, target.base)) not in ("clear", "cover"):
                continue
            strikes = self._strikes(at)
            for missile in usable:
                attack = Clash(target, shot=shot(board, missile, cover=seen == "cover"))
                yield _Approach(
                    Activation(model, path, end.facing, strikes, attack, board.readings), attack, end, facings
                )
                if not thorough and seen == "clear" and not strikes:
                    left.remove(missile)

    def _fights(self, enemies: list[Model], only: Model | None) -> Iterator[_Approach]:
        board, model = self.board, self.model
        near = {square for enemy in enemies for square in board.ground.around(enemy.base)}
        ends = (model.placed(at, model.facing) for at in self.routes)
        beside = [end for end in ends if not near.isdisjoint(end.base.spots())]
        for end in beside:
            if not right_to_fight(board, model, end):
                self.barred.append(end.base.at)
                continue
            path, strikes = self.routes[end.base.at], self._strikes(end.base.at)
            for target in board.enemies_in(board.ground.around(end.base), model):
                facings = [each for each in facings_towards(board, end, target) if not self.moved or each == end.facing]
                if facings and only in (None, target):
                    faced = end._replace(facing=facings[0])
                    attack = clash(board, faced, target, target)
                    turn = Activation(model, path, faced.facing, strikes, attack, board.readings)
                    yield _Approach(turn, attack, faced, facings)

    def _chances(self, turn: Activation) -> Chances:
        return Chances(*means(turn.play, Aim("", self._scores), self.explorer))

    def _scores(self, progress: Progress) -> tuple[int, ...]:
        """What one outcome adds to each of the Chances."""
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
