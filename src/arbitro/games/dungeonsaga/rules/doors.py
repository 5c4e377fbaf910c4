"""DS-15: who can open a door, and the fight against a locked or a warded one."""

from typing import Any

from arbitro.chance import Procedure, Table
from arbitro.core import ArbitroError, Text, refuse
from arbitro.games.dungeonsaga.rules.board import Board, Lock, Model
from arbitro.games.dungeonsaga.rules.damage import DOOR, Entry, Kind
from arbitro.games.dungeonsaga.rules.fight import Blow, Fight, Fighter
from arbitro.games.dungeonsaga.rules.grid import HEADINGS, Door, Facing, Ground, Square, door_at
from arbitro.games.dungeonsaga.rules.tables import note


def find_door(ground: Ground, at: Square, side: Facing | None) -> Door:
    """The door that fills a square, or else the one along a side of it."""
    sides = [each for each in (None, *HEADINGS) if ground.has_door(at, each) and side in (None, each)]
    if not sides:
        refuse("DS-9", Text("dungeonsaga.no_door", at=str(at)))
    if len(sides) > 1 and sides[0] is not None:
        raise ArbitroError("side", Text("dungeonsaga.which_door", sides=sides))
    return door_at(at, sides[0])


def is_able(model: Model, lock: Lock | None) -> bool:
    """A wizard is a model with dice for magic, and any other is a fighter."""
    return lock is None or (lock.lock == "warded") == bool(model.magic)


def check_opener(board: Board, model: Model, door: Door) -> None:
    names = {"who": model.label, "at": str(door.at)}
    if not board.ground.is_beside(model.base, door):
        refuse("DS-15", Text("dungeonsaga.door.not_beside", **names))
    if (lock := board.locks.get(door)) and not is_able(model, lock):
        refuse("DS-15", Text(f"dungeonsaga.door.unable.{lock.lock}", **names))


def forcing(board: Board, model: Model, lock: Lock) -> Procedure[Blow]:
    """A fighter smashes the door with its combat value, and a wizard breaks the ward with its dice for magic."""
    dice, armour = board.tables.look_up("door_dice", lock.dice), board.tables.look_up("door_armour", lock.armour)
    hits = board.tables.look_up("door_hits")
    if model.magic:
        attacker = Fighter(model.label, model.magic, deed="cast")
    else:
        attacker = Fighter(model.label, model.dice, model.is_injured, board.is_outnumbered(model))
    door = Fighter(Text(f"dungeonsaga.door.{lock.lock}", at=str(lock.at)), dice.value, deed="door")
    holds: list[Entry] = ["none"] * (hits.value - 1)
    kind = Kind(DOOR, (*holds, "destroyed"))
    fight = Fight(attacker, door, armour.value, kind, board.readings)

    def force(table: Table) -> Blow:
        table.say("DS-15", Text(f"dungeonsaga.door.forces.{lock.lock}", who=model.label, count=hits.value))
        note(table, dice.assumed + armour.assumed + hits.assumed)
        if model.uses_stand_in and not model.magic:
            table.assume("DS-8")
        table.tell(fight.working())
        return fight.resolve(table)

    return Procedure(force, _result, "DS-15")


def gives_way(blow: Blow) -> bool:
    return blow.damage.effect != "none"


def _result(blow: Blow) -> dict[str, Any]:
    return {"opened": gives_way(blow), "hits": blow.hits}
