"""The blows of a round, struck in order (WH-21 to WH-23, WH-31)."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from arbitro.chance import Roll, Stage, Table
from arbitro.chance.counts import Totals
from arbitro.chance.questions import LONGEST_LIST
from arbitro.chance.throws import die
from arbitro.core import ArbitroError, Step, Text
from arbitro.games.whfb.rules.dice import attacks, wounding
from arbitro.games.whfb.rules.dice.attacks import Attack
from arbitro.games.whfb.rules.dice.combat import Combat, Standing
from arbitro.games.whfb.rules.dice.parties import Left
from arbitro.games.whfb.rules.dice.wounding import Handful, suffer

MOST_OVERKILL = 5


class LineUp(NamedTuple):
    """A round before any die is rolled. For each group: the wounds that it has `room` for, and those that it `carries`.

    `heirs` pairs rank and file with a champion that nobody targets.
    """

    attacks: tuple[Attack, ...]
    room: Left
    carries: Left
    heirs: tuple[tuple[int, int], ...]
    # Who strikes first on a tie, and whether there is one.
    favoured: str | None
    tied: bool


class Toll(NamedTuple):
    """The wounds that each group has lost in this round, and those of them that cannot regenerate."""

    lost: Left
    lasting: Left


def line_up(combat: Combat, standing: Standing) -> LineUp:
    musters, left = combat.musters(standing.left), standing.left
    struck = tuple(
        attack
        for unit, muster in enumerate(musters)
        if muster.models
        for attack in attacks.attacks_of(combat, unit, standing, musters)
    )
    most, turns = [0] * len(left), {}
    for aim, each, weapon in struck:
        most[aim.target] += aim.models * each
        turns[weapon.when, combat.groups[aim.group].side] = weapon.when
    if sum(most) > LONGEST_LIST:
        raise ArbitroError(combat.parties[0].field, Text("whfb-dice.too_many_dice", most=LONGEST_LIST))
    room, heirs = _room(combat, standing), _heirs(combat, standing, most)
    for span in combat.spans:
        # Models that no blow can reach make no difference, so rounds that differ only in them line up alike.
        room[span.start] = min(room[span.start], most[span.start] * combat.groups[span.start].wounds)
    carries = tuple([-wounds % group.wounds for group, wounds in zip(combat.groups, left, strict=True)])
    tied = len(set(turns.values())) < len(turns)
    return LineUp(struck, tuple(room), carries, heirs, standing.winner if tied else None, tied)


def _room(combat: Combat, standing: Standing) -> list[int]:
    """WH-26: in a challenge, wounds count beyond the last."""
    duel = combat.duellists(standing)
    return [wounds + MOST_OVERKILL * (at in duel) for at, wounds in enumerate(standing.left)]


def _heirs(combat: Combat, standing: Standing, aimed: Sequence[int]) -> tuple[tuple[int, int], ...]:
    duel = combat.duellists(standing)
    led = [span.start for party, span in zip(combat.parties, combat.spans, strict=True) if party.troop.champion]
    return tuple([(troops, troops + 1) for troops in led if not aimed[troops + 1] and troops + 1 not in duel])


def as_entered(combat: Combat) -> Left:
    """The wounds lost, if players entered them instead of the dice. Otherwise it is empty."""
    if all(party.troop.suffered is None for party in combat.parties):
        return ()
    wounds = [0] * len(combat.groups)
    for unit, party in enumerate(combat.parties):
        for who, count in (party.troop.suffered or {}).items():
            wounds[combat.find(unit, who, f"{party.field}.suffered".lstrip("."))] += count
    room, heirs = tuple(_room(combat, combat.start)), dict(_heirs(combat, combat.start, wounds))
    lost = (0,) * len(wounds)
    for group, count in enumerate(wounds):
        lost = suffer(lost, group, count, room, heirs.get(group))
    return lost


def strike_blows(table: Table, combat: Combat, line: LineUp) -> Left:
    """The wounds that each group loses, overkill included."""
    first = line.favoured or (table.call(_toss, combat) if line.tied else combat.sides[0])
    nothing = (0,) * len(line.room)
    toll = table.sequence(Toll(nothing, nothing), table.work_out(_stages, combat, line, first))
    return toll.lost


def _toss(table: Table, combat: Combat) -> str:
    """WH-23: one die settles every tie of the round."""
    names = {side: [combat.parties[unit].name for unit in units] for side, units in combat.members.items()}
    one, other = combat.sides
    roll = Roll("first", one, "WH-23", Text("whfb-dice.roll.first", unit=names[one]))

    def words(side: str) -> Text:
        return Text("whfb-dice.first", unit=names[side])

    def told(faces: tuple[int, ...], side: str) -> Iterator[Step]:
        yield Step("WH-23", Text("whfb-dice.tossed", face=faces[0], outcome=words(side)))

    return table.roll(die(roll, [other] * 3 + [one] * 3).worded(words), told)


def in_order(combat: Combat, line: LineUp, first: str) -> Iterator[list[Attack]]:
    """WH-23. A side's like blows on one target are rolled together, unless the enemy strikes between them."""

    def side(attack: Attack) -> str:
        return combat.groups[attack.aim.group].side

    for _, run in groupby(sorted(line.attacks, key=lambda each: (each.weapon.when, side(each) != first)), side):
        alike: dict[object, list[Attack]] = {}
        for attack in run:
            apart = attack.weapon.part == "impact" and attack.aim
            alike.setdefault((attack.aim.target, attack.weapon.blow, apart), []).append(attack)
        yield from alike.values()


def _stages(combat: Combat, line: LineUp, first: str) -> tuple[Stage[Toll], ...]:
    stages = [Stage(_Strike(combat, line, together)) for together in in_order(combat, line, first)]
    healers = [at for at, group in enumerate(combat.groups) if group.profile.regeneration]
    return (*stages, *(Stage(partial(_regenerate, combat, line, at)) for at in healers))


class _Strike:
    """Attacks that are rolled as one handful."""

    def __init__(self, combat: Combat, line: LineUp, together: Sequence[Attack]) -> None:
        self.combat, self.line, self.together = combat, line, together
        aim, _, self.weapon = together[0]
        self.target, self.heir = aim.target, dict(line.heirs).get(aim.target)
        who = dict.fromkeys(attacks.who(combat.groups[each.aim.group], each.weapon.part) for each in together)
        self.handful = Handful(self.weapon.blow, combat.groups[aim.group].side, tuple(who), combat.groups[aim.target])

    def __call__(self, table: Table, toll: Toll) -> Toll:
        lost, room, target = toll.lost, self.line.room, self.target
        if lost[target] == room[target] and (self.heir is None or lost[self.heir] == room[self.heir]):
            return toll
        models = [self._fighting(attack, lost) for attack in self.together]
        table.tell(self.working(models))
        if self.weapon.part == "impact":
            dice = self._impact_hits(table, models[0])
        else:
            dice = sum([count * attack.each for count, attack in zip(models, self.together, strict=True)])
        if not dice:
            return toll
        if self.combat.brief and dice <= wounding.MOST_TOLD:
            wounds, kills = wounding.as_told(table, self.handful, dice)
        else:
            wounds, kills = table.each(wounding.attack, self.handful, dice)
        group = self.handful.target
        # WH-21: a killing blow takes all of a model's wounds.
        killed = kills * (group.wounds - (self.line.carries[target] if group.models == 1 else 0))
        after = suffer(lost, target, wounds + killed, room, self.heir)
        if not group.profile.regeneration:
            return Toll(after, toll.lasting)
        burnt = self.weapon.blow.flaming and wounds + kills
        return Toll(after, suffer(toll.lasting, target, sum(room) if burnt else killed, room, self.heir))

    def _fighting(self, attack: Attack, lost: Left) -> int:
        """WH-23: each casualty so far is one fighting model fewer."""
        aim = attack.aim
        fallen = (self.line.carries[aim.group] + lost[aim.group]) // self.combat.groups[aim.group].wounds
        return aim.models if fallen <= aim.spared else max(aim.models + aim.spared - fallen, 0)

    def _impact_hits(self, table: Table, chariots: int) -> int:
        """WH-32: D6 for each chariot, and one more with scythes."""
        handful = self.handful
        roll = Roll("impact", handful.by, "WH-32", Text("whfb-dice.roll.impact", who=handful.who))

        def told(faces: tuple[int, ...], total: int) -> Iterator[Step]:
            yield Step("WH-32", Text("whfb-dice.total", about=roll.about, faces=faces, total=total))

        return table.roll(Totals([(roll, chariots)], int).worded(str), told) + chariots * (self.together[0].each - 6)

    def working(self, models: Sequence[int]) -> Iterator[Step]:
        for count, attack in zip(models, self.together, strict=True):
            if count:
                yield attacks.declared(self.combat, attack, count)
            else:
                who = attacks.who(self.combat.groups[attack.aim.group], attack.weapon.part)
                yield Step("WH-23", Text("whfb-dice.none_left", who=who))
        striking = [attack.weapon for count, attack in zip(models, self.together, strict=True) if count]
        yield from dict.fromkeys(step for each in striking for step in attacks.working(each, self.handful.target))


def _regenerate(combat: Combat, line: LineUp, at: int, table: Table, toll: Toll) -> Toll:
    """WH-21: no more dice than the model had wounds. One who gets up again gives no overkill."""
    group = combat.groups[at]
    lost = min(toll.lost[at], group.wounds - line.carries[at]) if group.models == 1 else toll.lost[at]
    dice = lost - toll.lasting[at]
    restored = table.each(wounding.regenerate, group, dice)[0] if dice > 0 else 0
    return toll._replace(lost=(*toll.lost[:at], lost - restored, *toll.lost[at + 1 :])) if restored else toll


def outline(combat: Combat, line: LineUp) -> Iterator[Step]:
    """The blows as they would be struck if no one fell."""
    if line.tied and not line.favoured:
        yield Step("WH-23", Text("whfb-dice.tie"))
    for together in in_order(combat, line, line.favoured or combat.sides[0]):
        yield from _Strike(combat, line, together).working([attack.aim.models for attack in together])
