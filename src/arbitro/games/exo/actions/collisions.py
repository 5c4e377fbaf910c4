"""A pilot's manoeuvres at distance zero: ramming and stopping (EX-14, EX-15)."""

from functools import partial
from typing import Any

from arbitro.chance import Choice, Table, quiet_table
from arbitro.core import Text
from arbitro.games.exo.actions.forms import Opposed, Ram
from arbitro.games.exo.rules import flying
from arbitro.games.exo.rules.checks import Check, Contest, Dice, Meaning, Modifier, Sequel, account, contesting_for_dice
from arbitro.games.exo.rules.damage import suffer
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.rules.positions import able_pilot, flyable, join, set_distance
from arbitro.games.exo.rules.shots import blow, strike
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import named

# The damage types of a crash.
_TO_LOSER, _TO_ATTACKER = 2, 1


def _reaction(draft: Draft, ship: Ship, action: Opposed, modifier: Modifier) -> Check | None:
    pilot = able_pilot(draft, ship) if action.resisted else None
    return draft.prepare(pilot, "pilot", modifier, roll="against") if pilot else None


def _oppose(
    draft: Draft, a: Check, b: Check | None, names: tuple[str, str], meaning: Meaning, sequel: Sequel | None = None
) -> tuple[Contest, Dice | None]:
    """The contest, and the winner's dice. `meaning` and `sequel` are for its odds."""
    return draft.table.resolve(contesting_for_dice(a, b, meaning, partial(account, names, b), sequel))


def ram(draft: Draft, pilot: Person, action: Ram) -> dict[str, Any]:
    ship = flyable(draft, pilot)
    target = draft.enemy_alongside(ship, action.target, "EX-14")
    head_on = action.head_on and action.resisted and able_pilot(draft, target) is not None
    hard = Modifier("EX-14", Text("exo.why.head_on" if head_on else "exo.why.dodging"), 1)
    own = draft.prepare(pilot, "pilot", action.gm, *[hard] * head_on)

    def meaning(contest: Contest) -> dict[str, Any]:
        return {"success": contest.winner == "a", "collision": flying.rams(contest, head_on)}

    damage = partial(_crash_damage, draft, ship, target, head_on)
    against = _reaction(draft, target, action, hard)
    contest, dice = _oppose(draft, own, against, (ship.name, target.name), meaning, damage)
    if dice and flying.rams(contest, head_on):
        attacker, loser = (ship, target) if contest.winner == "a" else (target, ship)
        _crash(draft, attacker, loser, dice)
    else:
        draft.announce("EX-14", Text("exo.ram.missed"))
    return meaning(contest) | damage(quiet_table(), contest, dice)


def _crash_damage(
    draft: Draft, ship: Ship, target: Ship, head_on: bool, table: Table, contest: Contest, dice: Dice | None
) -> dict[str, Any]:
    """The damage and the internal points that a ram deals to its target, and to the ship that tried it."""
    fields: dict[str, int] = {}
    for prefix, victim, side in (("", target, "b"), ("own_", ship, "a")):
        damage = internal = 0
        if dice and flying.rams(contest, head_on):
            kind = _TO_ATTACKER if contest.winner == side else _TO_LOSER
            damage, _, internal = blow(table, draft.tables, draft.hull(victim), kind, dice)
        fields |= {f"{prefix}damage": damage, f"{prefix}internal": internal}
    return fields


def _crash(draft: Draft, attacker: Ship, loser: Ship, dice: Dice) -> None:
    draft.say("EX-14", Text("exo.ram.crash", attacker=attacker.name, loser=loser.name))
    suffer(draft, loser, strike(draft.table, draft.tables, draft.hull(loser), _TO_LOSER, dice))
    # The cargo comes first because it is what a ship can best afford to lose.
    places = [each for each in ("cargo", "structure", "weapons", "engines", "cabin") if attacker.points[each]]
    about = Text("exo.ram.where", ship=attacker.name)
    prow = draft.choose(Choice("impact", attacker.name, "EX-14", about, {each: named(each) for each in places}))
    draft.say("EX-14", Text("exo.ram.recoil", ship=attacker.name, location=named(prow)))
    suffer(draft, attacker, strike(draft.table, draft.tables, draft.hull(attacker), _TO_ATTACKER, dice, (prow,) * 3))
    if not (draft.ships[attacker.name].armour_left and draft.ships[loser.name].armour_left):
        struck = draft.look_up("locations", dice.odd)
        touching = {attacker.name: prow, loser.name: struck if loser.points[struck] else "structure"}
        draft.say("EX-14", join(draft, touching, draft.turn, "ram"))


def stop(draft: Draft, pilot: Person, action: Opposed) -> dict[str, Any]:
    ship = flyable(draft, pilot)
    target = draft.enemy_alongside(ship, action.target, "EX-15")
    hard = Modifier("EX-15", Text("exo.why.stopping"), 1)
    own = draft.prepare(pilot, "pilot", hard, action.gm)
    against = _reaction(draft, target, action, hard)
    contest, dice = _oppose(draft, own, against, (ship.name, target.name), _stopping)
    if dice and flying.stops(contest):
        until = max(target.stopped_until, draft.turn + dice.odd)
        draft.update(target, stopped_until=until)
        draft.announce("EX-15", Text("exo.stop.stopped", ship=target.name, count=until - draft.turn, turn=until))
    elif flying.slips_away(contest):
        draft.announce("EX-15", Text("exo.stop.slips", ship=target.name))
        set_distance(draft, target, ship, "short")
    else:
        draft.announce("EX-15", Text("exo.stop.nothing", ship=target.name))
    return _stopping(contest)


def _stopping(contest: Contest) -> dict[str, Any]:
    return {"success": flying.stops(contest), "slips_away": flying.slips_away(contest)}
