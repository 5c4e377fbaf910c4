"""A model's turn on the map: the free strikes that it draws (DS-10), its move, and its attack (DS-1, DS-2, DS-14)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from arbitro.chance import Procedure, Stage, Table
from arbitro.core import Step, Text
from arbitro.games.dungeonsaga.rules.board import Board, Model
from arbitro.games.dungeonsaga.rules.damage import Damage, Kind
from arbitro.games.dungeonsaga.rules.fight import Blow, Fight, Fighter, Readings
from arbitro.games.dungeonsaga.rules.grid import HEADINGS, Facing
from arbitro.games.dungeonsaga.rules.moves import Path
from arbitro.games.dungeonsaga.rules.shots import Deed, Shot
from arbitro.games.dungeonsaga.rules.tables import note, stand_in_step


class Clash(NamedTuple):
    """What the map says about a fight with one enemy, or a shot at it. No dice rolled in the turn can change it."""

    enemy: Model
    attacker_outnumbered: bool = False
    defender_outnumbered: bool = False
    from_rear: bool = False
    shot: Shot | None = None

    @property
    def deed(self) -> Deed:
        return self.shot.missile.deed if self.shot else "fight"

    @property
    def spell(self) -> str | None:
        return self.shot.missile.spell if self.shot else None

    @property
    def assumed(self) -> tuple[str, ...]:
        return self.shot.assumed if self.shot else ()

    def fighters(self, attacker: Model, defender: Model) -> tuple[Fighter, Fighter, int, Kind]:
        """The two sides of the fight, and the defender's armour and kind."""
        if self.shot:
            missile, cover = self.shot
            shooting = Fighter(attacker.label, missile.dice, deed=missile.deed, cover=cover.value if cover else 0)
            return shooting, Fighter(defender.label, defender.dice, deed="dodge"), defender.armour, defender.kind
        striking = Fighter(attacker.label, attacker.dice, attacker.is_injured, self.attacker_outnumbered)
        struck = Fighter(defender.label, defender.dice, defender.is_injured, self.defender_outnumbered, self.from_rear)
        return striking, struck, defender.armour, defender.kind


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
    """The facings that put the target in its front arc, the best first."""
    return _safest(
        board, model, target, [each for each in HEADINGS if target in board.targets(model._replace(facing=each))]
    )


def facings_to_shoot(board: Board, model: Model, target: Model) -> list[Facing]:
    """The facings that put all of the target ahead of it, the best first."""
    squares = target.base.squares()
    return _safest(
        board, model, target, [each for each in HEADINGS if all(model.base.is_ahead(at, each) for at in squares)]
    )


def _safest(board: Board, model: Model, target: Model, facings: list[Facing]) -> list[Facing]:
    """Fewest enemies behind it first, and then the most direct."""
    engaged = bool(board.enemies_in(board.ground.around(model.base), model))
    dx, dy = (
        2 * (theirs - ours) + target.base.size - model.base.size
        for ours, theirs in zip(model.base.at, target.base.at, strict=True)
    )

    def order(facing: Facing) -> tuple[int, int]:
        ahead_x, ahead_y = HEADINGS[facing]
        return enemies_behind(board, model._replace(facing=facing)) if engaged else 0, -dx * ahead_x - dy * ahead_y

    return sorted(facings, key=order)


def enemies_behind(board: Board, model: Model) -> int:
    return sum(board.is_behind(enemy, model) for enemy in board.enemies_in(board.rear_arc(model), model))


class Progress(NamedTuple):
    """How a turn stands."""

    model: Model
    free_strikes: int = 0
    target: Model | None = None
    hits: int = 0
    damage: Damage = Damage("none")


@dataclass(frozen=True)
class Activation:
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

    def fights(self) -> list[Fight]:
        """The free strikes and then the attack, as they go if none changes the next."""
        sides = [strike.fighters(strike.enemy, self.model) for strike in self.strikes]
        sides += [self.attack.fighters(self.model, self.attack.enemy)] if self.attack else []
        return [Fight(*each, self.readings) for each in sides]

    def outline(self) -> Iterator[Step]:
        """The working of the whole turn before any dice."""
        model, fights = self.model, self.fights()
        yield from self.opening
        for strike, fight in zip(self.strikes, fights, strict=False):
            yield _free_strike_step(model, strike)
            yield from fight.working()
        if self.strikes:
            yield Step("DS-8", Text("dungeonsaga.if_unhurt", who=model.label))
        yield from self.moving
        if self.attack:
            yield _attack_step(model, self.attack)
            yield from map(stand_in_step, self.attack.assumed)
            yield from fights[-1].working()

    def play(self, table: Table) -> Progress:
        table.tell(self.opening)
        progress = Progress(self.model, target=self.attack.enemy if self.attack else None)
        strikes = tuple(Stage(partial(self._free_strike, strike), until=_has_fallen) for strike in self.strikes)
        progress = table.sequence(progress, strikes)
        if _has_fallen(progress):
            table.say("DS-10", Text("dungeonsaga.falls_leaving", who=self.model.label, at=str(self.model.base.at)))
            return progress
        table.tell(self.moving)
        model = progress.model.placed(self.path[-1] if self.path else self.model.base.at, self.facing)
        if not self.attack:
            return progress._replace(model=model)
        table.say(*_attack_step(model, self.attack))
        note(table, self.attack.assumed)
        target, blow = self._fight(table, self.attack, model, self.attack.enemy, free_strike=False)
        return Progress(model, progress.free_strikes, target, blow.hits, blow.damage)

    def _free_strike(self, strike: Clash, table: Table, progress: Progress) -> Progress:
        table.say(*_free_strike_step(self.model, strike))
        model, _ = self._fight(table, strike, strike.enemy, progress.model, free_strike=True)
        return progress._replace(model=model, free_strikes=progress.free_strikes + 1)

    def _fight(
        self, table: Table, between: Clash, attacker: Model, defender: Model, *, free_strike: bool
    ) -> tuple[Model, Blow]:
        fight = table.work_out(Fight, *between.fighters(attacker, defender), self.readings)
        table.tell(fight.working())
        blow = fight.resolve(table, free_strike=free_strike)
        after = defender.after(blow.damage)
        if (attacker.uses_stand_in and not between.shot) or after.uses_stand_in:
            table.assume("DS-8")
        table.tell(_wounds(defender, after))
        return after, blow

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
    if attack.shot:
        return Step("DS-14", Text("dungeonsaga.sentence", text=shooting(model, attack)))
    return Step("DS-2", Text("dungeonsaga.attacks", who=model.label, target=attack.enemy.label))


def shooting(model: Model, attack: Clash) -> Text:
    id = f"dungeonsaga.row.{'spell' if attack.spell else attack.deed}"
    return Text(id, who=model.label, target=attack.enemy.label, spell=attack.spell)


def _has_fallen(progress: Progress) -> bool:
    return not progress.model.is_standing


def _wounds(before: Model, after: Model) -> Iterator[Step]:
    if after.wounds > before.wounds:
        news = "crippled" if not after.is_standing else "injured" if after.is_injured else "wounded"
        yield Step("DS-8", Text(f"dungeonsaga.wounds.{news}", who=after.label, count=after.wounds, limit=after.limit))
