"""A model's turn on the map: the free strikes that it draws (DS-10), its move, and its fight (DS-1, DS-2, DS-8)."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

from arbitro.chance.settle import Procedure
from arbitro.chance.table import Stage, Table
from arbitro.core.answers import Step
from arbitro.core.language import Text
from arbitro.games.dungeonsaga.board import Board, Model
from arbitro.games.dungeonsaga.damage import Damage
from arbitro.games.dungeonsaga.fight import Blow, Fight, Fighter, Readings
from arbitro.games.dungeonsaga.grid import HEADINGS, Facing
from arbitro.games.dungeonsaga.moves import Path


class Clash(NamedTuple):
    """What the map says about a fight with one enemy. No dice rolled in the turn can change it."""

    enemy: Model
    attacker_outnumbered: bool
    defender_outnumbered: bool
    from_rear: bool

    def fight(self, attacker: Model, defender: Model, readings: Readings) -> Fight:
        return Fight(
            Fighter(attacker.label, attacker.dice, attacker.is_injured, self.attacker_outnumbered),
            Fighter(defender.label, defender.dice, defender.is_injured, self.defender_outnumbered, self.from_rear),
            defender.armour,
            defender.kind,
            readings,
        )


def clash(board: Board, attacker: Model, defender: Model, enemy: Model) -> Clash:
    return Clash(
        enemy,
        board.is_outnumbered(attacker),
        board.is_outnumbered(defender, by=attacker),
        board.is_behind(attacker, defender),
    )


def right_to_fight(board: Board, start: Model, end: Model | None) -> Text | None:
    """DS-1: why a model may fight, if it may. `end` is where its move leaves it, if it moves or turns."""
    if enemies := board.targets(start):
        return Text("dungeonsaga.starts_engaged", who=start.label, enemies=[each.label for each in enemies])
    if end and (enemies := board.threats(end)):
        return Text("dungeonsaga.enters_arc", who=start.label, enemies=[each.label for each in enemies])
    if end and board.readings.engage == "any_square":
        return Text("dungeonsaga.comes_up", who=start.label)
    return None


def facings_towards(board: Board, model: Model, target: Model) -> list[Facing]:
    """The facings that put the target in its front arc: fewest enemies behind it first, then the most direct."""
    dx, dy = (
        2 * (theirs - ours) + target.base.size - model.base.size
        for ours, theirs in zip(model.base.at, target.base.at, strict=True)
    )

    def order(facing: Facing) -> tuple[int, int]:
        ahead_x, ahead_y = HEADINGS[facing]
        return enemies_behind(board, model._replace(facing=facing)), -dx * ahead_x - dy * ahead_y

    return sorted((each for each in HEADINGS if target in board.targets(model._replace(facing=each))), key=order)


def enemies_behind(board: Board, model: Model) -> int:
    return sum(board.is_behind(enemy, model) for enemy in board.enemies_in(board.rear_arc(model), model))


class Progress(NamedTuple):
    """How a turn stands. `shown` has each fight's dice, when somebody will look at them."""

    model: Model
    free_strikes: int = 0
    target: Model | None = None
    hits: int = 0
    damage: Damage = Damage("none")
    shown: tuple[tuple[Fight, Blow], ...] = ()


@dataclass(frozen=True)
class Turn:
    """A legal turn, with all that the map decides worked out. `moving` is told if the model survives to move."""

    model: Model
    path: Path
    facing: Facing
    strikes: Sequence[Clash]
    attack: Clash | None
    readings: Readings
    opening: Sequence[Step] = ()
    moving: Sequence[Step] = ()

    def procedure(self) -> Procedure[Progress]:
        return Procedure(self.play, self._result, "DS-6", extra={"path": [str(square) for square in self.path]})

    def outline(self) -> Iterator[Step]:
        """The working of the whole turn before any dice, as it goes if no free strike changes it."""
        model, readings = self.model, self.readings
        yield from self.opening
        for strike in self.strikes:
            yield _free_strike_step(model, strike)
            yield from strike.fight(strike.enemy, model, readings).working()
        if self.strikes:
            yield Step("DS-8", Text("dungeonsaga.if_unhurt", who=model.label))
        yield from self.moving
        if self.attack:
            yield _attack_step(model, self.attack)
            yield from self.attack.fight(model, self.attack.enemy, readings).working()

    def play(self, table: Table) -> Progress:
        for step in self.opening:
            table.say(*step)
        progress = Progress(self.model, target=self.attack.enemy if self.attack else None)
        if self.strikes:
            progress = table.sequence(progress, self._stages)
        if _has_fallen(progress):
            table.say("DS-10", Text("dungeonsaga.falls_leaving", who=self.model.label, at=str(self.model.base.at)))
            return progress
        for step in self.moving:
            table.say(*step)
        model = progress.model.placed(self.path[-1] if self.path else self.model.base.at, self.facing)
        if not self.attack:
            return progress._replace(model=model)
        table.say(*_attack_step(model, self.attack))
        target, blow, shown = self._fight(table, self.attack, model, self.attack.enemy)
        return Progress(model, progress.free_strikes, target, blow.hits, blow.damage, progress.shown + shown)

    @cached_property
    def _fights(self) -> dict[Hashable, Fight]:
        return {}

    @cached_property
    def _stages(self) -> tuple[Stage[Progress], ...]:
        return tuple(Stage(partial(self._free_strike, strike), until=_has_fallen) for strike in self.strikes)

    def _free_strike(self, strike: Clash, table: Table, progress: Progress) -> Progress:
        table.say(*_free_strike_step(self.model, strike))
        model, _, shown = self._fight(table, strike, strike.enemy, progress.model)
        return progress._replace(model=model, free_strikes=progress.free_strikes + 1, shown=progress.shown + shown)

    def _fight(
        self, table: Table, between: Clash, attacker: Model, defender: Model
    ) -> tuple[Model, Blow, tuple[tuple[Fight, Blow], ...]]:
        # A fight keeps its odds, and only being Injured can change it.
        key = between, attacker.mark, attacker.is_injured, defender.is_injured
        if key not in self._fights:
            self._fights[key] = between.fight(attacker, defender, self.readings)
        fight = self._fights[key]
        if table.telling:
            for step in fight.working():
                table.say(*step)
        blow = fight.resolve(table)
        after = defender.after(blow.damage)
        if attacker.uses_stand_in or after.uses_stand_in:
            table.assume("DS-8")
        for step in _wounds(defender, after):
            table.say(*step)
        return after, blow, ((fight, blow),) if table.telling else ()

    def _result(self, progress: Progress) -> dict[str, Any]:
        model = progress.model
        result = {
            "at": str(model.base.at),
            "facing": model.facing,
            "spent": len(self.path) if model.is_standing else 0,
            "free_strikes": progress.free_strikes,
            "wounds_taken": model.wounds - self.model.wounds,
            "status": model.status,
        }
        if not progress.target:
            return result
        wounds, effect = progress.damage.wounds, progress.damage.effect
        return result | {
            "hits": progress.hits,
            "wounds": wounds,
            "effect": effect,
            "target_status": progress.target.status,
        }


def _free_strike_step(model: Model, strike: Clash) -> Step:
    return Step("DS-10", Text("dungeonsaga.free_strike", who=model.label, enemy=strike.enemy.label))


def _attack_step(model: Model, attack: Clash) -> Step:
    return Step("DS-2", Text("dungeonsaga.attacks", who=model.label, target=attack.enemy.label))


def _has_fallen(progress: Progress) -> bool:
    return not progress.model.is_standing


def _wounds(before: Model, after: Model) -> Iterator[Step]:
    if after.wounds > before.wounds:
        news = "crippled" if not after.is_standing else "injured" if after.is_injured else "wounded"
        yield Step("DS-8", Text(f"dungeonsaga.wounds.{news}", who=after.label, count=after.wounds, limit=after.limit))
