"""A round of combat, from the blows to the pursuit."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from arbitro.chance import Choice, Procedure, Table
from arbitro.core import Step, Text
from arbitro.games.whfb.rules.dice import blows, flight, leadership, result
from arbitro.games.whfb.rules.dice.combat import Combat, Standing
from arbitro.games.whfb.rules.dice.leadership import Test
from arbitro.games.whfb.rules.dice.parties import Left, caveats

T = TypeVar("T", bound=Hashable)

ENDINGS = ("b_wiped_out", "b_breaks", "b_holds", "draw", "a_holds", "a_breaks", "a_wiped_out")
_FATES = {"crumbles": "holds", "unbreakable": "holds", "overawed": "breaks"}


class Round(NamedTuple):
    """Each unit's fate is `wins`, `draw`, `holds`, `breaks` or `wiped_out`."""

    after: Standing
    winner: str | None
    margin: int
    fates: tuple[str, ...]


class Flight(NamedTuple):
    """A broken unit runs from an `enemy`. Its `distance` is None unless it was measured."""

    unit: int
    enemy: int
    distance: int | None
    caught: bool


class Pursuit(NamedTuple):
    """A winner follows its `quarry`, or overruns if it has none."""

    unit: int
    quarry: int | None
    distance: int | None


class Chase(NamedTuple):
    flights: tuple[Flight, ...] = ()
    pursuits: tuple[Pursuit, ...] = ()


class _Opening(NamedTuple):
    """What is settled before any die: the ranks, and either the wounds that players entered or who will strike."""

    ranks: tuple[int, ...]
    entered: Left
    line: blows.LineUp | None


def _opening(combat: Combat, before: Standing) -> _Opening:
    entered = blows.as_entered(combat) if before.opening else ()
    return _Opening(result.rank_bonus(combat, before.left), entered, None if entered else blows.line_up(combat, before))


def fight(table: Table, combat: Combat, before: Standing) -> Round:
    """The blows, the result and the break tests."""
    judged = table.call(_to_the_result, combat, before)
    return Round(judged.after, judged.after.winner, judged.margin, table.call(_break_tests, judged.fates))


def _to_the_result(table: Table, combat: Combat, before: Standing) -> result.Result:
    ranks, entered, line = table.work_out(_opening, combat, before)
    lost = table.call(blows.strike_blows, combat, line) if line else entered
    (one, ours), (other, theirs) = combat.halves.items()
    first = table.work_out(result.report, combat, one, before.left[ours], lost[ours])
    second = table.work_out(result.report, combat, other, before.left[theirs], lost[theirs])
    judged = table.work_out(result.judge, combat, before.beaten, ranks, first, second)
    table.tell(_shown(table, combat, before, lost, judged))
    return judged


def _break_tests(table: Table, fates: tuple[str | Test, ...]) -> tuple[str, ...]:
    return tuple(
        _FATES.get(fate, fate) if isinstance(fate, str) else "holds" if table.call(leadership.take, fate) else "breaks"
        for fate in fates
    )


def _shown(table: Table, combat: Combat, before: Standing, lost: Left, judged: result.Result) -> Iterator[Step]:
    table.show_now(scores=list(result.lines(combat, judged)))
    yield from result.working(combat, before, lost, judged)


def chase(table: Table, combat: Combat, fought: Round, *, measured: bool = False, asking: bool = False) -> Chase:
    """WH-17. Distances are rolled if they are `measured`. With `asking`, winners choose whether to follow."""
    if "breaks" not in fought.fates and not asking:
        return Chase()
    strengths = table.work_out(combat.musters, fought.after.left)
    broken = [unit for unit, fate in enumerate(fought.fates) if fate == "breaks"]
    following = {
        unit: quarry
        for unit, fate in enumerate(fought.fates)
        if fate == "wins" and (quarry := _follows(table, combat, fought, unit, asking)) != unit
    }
    flights, pursuits = [], []
    for unit in broken:
        enemy = max([front.enemy for front in combat.fronts[unit]], key=lambda each: strengths[each].strength)
        pursuers = [each for each, quarry in following.items() if quarry == unit]
        fleeing, *others = [flight.runner(combat.parties[each], combat.units) for each in (unit, *pursuers)]
        if measured:
            far = flight.distance(table, fleeing)
            rolled = [flight.distance(table, each, "pursue") for each in others]
            flights.append(Flight(unit, enemy, far, any(flight.catches(each, far) for each in rolled)))
            pursuits += [Pursuit(each, unit, far) for each, far in zip(pursuers, rolled, strict=True)]
        else:
            caught = bool(others) and table.call(flight.run_down, fleeing, tuple(others))
            flights.append(Flight(unit, enemy, None, caught))
            pursuits += [Pursuit(each, unit, None) for each in pursuers]
    for unit in [each for each, quarry in following.items() if quarry is None]:
        runner = flight.runner(combat.parties[unit], combat.units)
        pursuits.append(Pursuit(unit, None, flight.distance(table, runner, "pursue") if measured else None))
    ended = Chase(tuple(flights), tuple(pursuits))
    table.tell(_chased(combat, ended))
    return ended


def _follows(table: Table, combat: Combat, fought: Round, unit: int, asking: bool) -> int | None:
    """The enemy that a winner pursues, None if it overruns, or itself if it stays."""
    party, enemies = combat.parties[unit], [front.enemy for front in combat.fronts[unit]]
    troop, fleeing = party.troop, [enemy for enemy in enemies if fought.fates[enemy] == "breaks"]
    if any(fought.fates[enemy] == "holds" for enemy in enemies):
        return unit

    def wants(option: str, other: str) -> bool:
        options = {each: Text(f"whfb-dice.pursuit.{each}") for each in (option, other)}
        about = Text("whfb-dice.pursuit", unit=party.name)
        return table.choose(Choice("pursuit", party.side, "WH-17", about, options)) == option

    if not fleeing:
        return None if asking and combat.moment(unit, combat.start).first_round and wants("overrun", "stay") else unit
    if troop.frenzy or troop.hatred:
        table.say("WH-30", Text("whfb-dice.must_pursue", unit=party.name))
    elif troop.restrains or (asking and not wants("pursue", "stay")):
        nerve = leadership.leadership(party, fought.after.left[combat.spans[unit]])
        if troop.obstacle or table.call(leadership.take, Test(party, "restraint", nerve)):
            table.say("WH-17", Text("whfb-dice.stays", unit=party.name))
            return unit
    if not asking or len(fleeing) == 1:
        return fleeing[0]
    named = {combat.parties[enemy].troop.name or str(enemy + 1): enemy for enemy in fleeing}
    options = {name: Text("whfb-dice.quarry.option", unit=combat.parties[enemy].name) for name, enemy in named.items()}
    return named[
        table.choose(Choice("quarry", party.side, "WH-17", Text("whfb-dice.quarry", unit=party.name), options))
    ]


def _chased(combat: Combat, ended: Chase) -> Iterator[Step]:
    for unit, enemy, _, caught in ended.flights:
        party, pursued = combat.parties[unit], any(each.quarry == unit for each in ended.pursuits)
        words = "caught" if caught else "escapes" if pursued else "flees"
        yield Step("WH-17", Text(f"whfb-dice.flight.{words}", unit=party.name, enemy=combat.parties[enemy].name))
        if pursued and party.troop.standard:
            yield Step("WH-17", Text("whfb-dice.flight.standard", unit=party.name))


def outcomes(fought: Round, ended: Chase) -> tuple[str, ...]:
    """Each unit's fate, in which one that broke `escapes` or is `caught`."""
    fates = list(fought.fates)
    for each in ended.flights:
        fates[each.unit] = "caught" if each.caught else "escapes"
    return tuple(fates)


def ending(fates: Sequence[str]) -> str:
    """How a round between two units ends: in a `draw`, or with the loser's fate, as in `b_holds`."""
    one, other = fates
    return f"b_{other}" if one == "wins" else f"a_{one}" if other == "wins" else "draw"


def headlines(combat: Combat, fought: Round, fates: Sequence[str]) -> Iterator[Text]:
    yield result.verdict(combat, fought.winner, fought.margin)
    for party, fate in zip(combat.parties, fates, strict=True):
        if fate not in ("wins", "draw"):
            yield Text(f"whfb-dice.fate.{fate}", unit=party.name)


def prepared(combat: Combat) -> tuple[list[Step], dict[str, Any]]:
    """The steps and the fields that open any answer about a combat. What its units lack is found before any die."""
    testing = [party for party in combat.parties if not (party.troop.undead or party.troop.unbreakable)]
    for party in testing:
        leadership.leadership(party, party.left)
    for party in combat.parties if testing else ():
        flight.runner(party, combat.units)
    steps, extra = caveats("WH-23", *((party, ("combat", "leadership")) for party in combat.parties))
    if combat.challenge:
        one, other = (combat.groups[each].name for each in combat.challenge)
        steps.append(Step("WH-31", Text("whfb-dice.challenge", one=one, other=other)))
    return steps, extra


def outline(combat: Combat) -> Iterator[Step]:
    """The working of the first round, for odds."""
    ranks, _, line = _opening(combat, combat.start)
    if line:
        yield from blows.outline(combat, line)
        unhurt = [(side, combat.start.left[half]) for side, half in combat.halves.items()]
        reports = [result.report(combat, side, left, (0,) * len(left)) for side, left in unhurt]
        for at, side in enumerate(combat.sides):
            points = result.score(reports[at], reports[1 - at], ranks[at])
            yield result.scored(combat, side, points, "whfb-dice.static")


def procedure(combat: Combat, rule: Callable[[Table], T], fields: Callable[[T], Mapping[Any, Any]]) -> Procedure[T]:
    return Procedure(rule, fields, "WH-26", *prepared(combat), outline=partial(outline, combat))


def summary(combat: Combat, fought: Round, fates: Sequence[str]) -> dict[Any, Any]:
    """The result's fields, for any number of units."""
    fields: dict[Any, Any] = {"winner": fought.winner or "none", "margin": fought.margin}
    for at, (party, muster) in enumerate(zip(combat.parties, combat.musters(fought.after.left), strict=True)):
        fields["units", at, "casualties"] = party.troop.models - muster.models
        fields["units", at, "outcome"] = fates[at]
    return fields


def play_round(table: Table, combat: Combat, *, measured: bool) -> tuple[Round, Chase]:
    """A whole round, for a saved game. `Party.survivors` says what is left of each unit."""
    rule = procedure(
        combat, lambda table: fight(table, combat, combat.start), lambda each: summary(combat, each, each.fates)
    )
    fought = table.resolve(rule)
    ended = chase(table, combat, fought, measured=measured, asking=True)
    fates = outcomes(fought, ended)
    table.report(summary(combat, fought, fates))
    for text in headlines(combat, fought, fates):
        table.headline(text)
    return fought, ended
