"""A close combat: its units, who touches whom, who aims at whom, and how it stands between rounds."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from arbitro.core import ArbitroError, Text, refuse
from arbitro.games.whfb.rules.dice.equipment import Moment
from arbitro.games.whfb.rules.dice.parties import Group, Left, Muster, Party
from arbitro.games.whfb.state.combats import Combatant
from arbitro.inputs import pick


class Contact(NamedTuple):
    """The front of `unit` touches that `side` of `enemy`. Each is a place in the combat's units.

    Without their numbers of fighting models, as many fight as the frontages and bases allow.
    """

    unit: int
    enemy: int
    side: str = "front"
    fighting: int | None = None
    enemy_fighting: int | None = None


class Front(NamedTuple):
    """A contact as one unit has it: with its `own` side, against `their` side of an enemy."""

    enemy: int
    own: str
    their: str
    fighting: int | None


class Order(NamedTuple):
    """An assignment of attacks, between two of the combat's groups."""

    by: int
    at: int
    enemy: int
    number: int | None


class Standing(NamedTuple):
    """A combat between two rounds. `beaten` holds the units whose frenzy or obstacle a defeat has taken."""

    left: Left
    winner: str | None = None
    beaten: frozenset[int] = frozenset()
    # Whether this is the round that the units were described for, with their charges.
    opening: bool = False


class Combat:
    """Units of two sides, each touching some enemy.

    Their groups are numbered in one run, of which each unit has its span and each side its half.
    In a `brief` one, players roll each handful through and tell only its unsaved wounds.
    """

    def __init__(
        self,
        parties: Sequence[Party[Combatant]],
        contacts: Sequence[Contact],
        units: str,
        first_round: bool = True,
        *,
        brief: bool = False,
    ) -> None:
        self.parties, self.units, self.first_round, self.brief = parties, units, first_round, brief
        self.sides = tuple(dict.fromkeys(party.side for party in parties))
        self.members = {side: [at for at, each in enumerate(parties) if each.side == side] for side in self.sides}
        self.groups: list[Group] = []
        self.spans, self.halves = [slice(0)] * len(parties), {}
        for side, members in self.members.items():
            first = len(self.groups)
            for unit in members:
                self.spans[unit] = slice(len(self.groups), len(self.groups) + len(parties[unit].groups))
                self.groups += parties[unit].groups
            self.halves[side] = slice(first, len(self.groups))
        self.fronts: list[list[Front]] = [[] for _ in parties]
        for unit, enemy, side, fighting, enemy_fighting in sorted(contacts, key=lambda each: each.side != "front"):
            self.fronts[unit].append(Front(enemy, "front", side, fighting))
            self.fronts[enemy].append(Front(unit, side, "front", enemy_fighting))
        for fronts in self.fronts:
            fronts.sort(key=lambda front: front.own != "front")
        self.challenge = self._challenge()
        self.orders = [list(self._orders(unit)) for unit in range(len(parties))]
        self.start = Standing(tuple([group.left for group in self.groups]), self._last_winner(), opening=True)

    def find(self, unit: int, who: str, field: str) -> int:
        return int(self.spans[unit].start) + self.parties[unit].find(who, field)

    def musters(self, left: Left) -> list[Muster]:
        return [party.muster(left[span]) for party, span in zip(self.parties, self.spans, strict=True)]

    def moment(self, unit: int, standing: Standing) -> Moment:
        troop = self.parties[unit].troop
        if not standing.opening:
            return Moment(False, False, False, False, unit in standing.beaten)
        first_round = self.first_round if troop.first_round is None else troop.first_round
        return Moment(troop.charged, first_round, troop.charged or troop.moved, troop.afraid, False)

    def frontage(self, unit: int, models: int) -> int:
        return min(self.parties[unit].troop.frontage or models, models)

    def touching(self, unit: int, front: Front, musters: Sequence[Muster]) -> int:
        """WH-23: the models that fight an enemy. One whose base touches two of them strikes only one."""
        sharing = self._sharing(unit, front.own, musters)
        if len(sharing) < 2:
            return self._in_contact(unit, front, musters)
        ends = [0, *accumulate(counts := [self._in_contact(unit, each, musters) for each in sharing])]
        most, at = min(ends[-1], max(self.frontage(unit, musters[unit].models), *counts)), sharing.index(front)
        return most and most * ends[at + 1] // ends[-1] - most * ends[at] // ends[-1]

    def _sharing(self, unit: int, side: str, musters: Sequence[Muster]) -> list[Front]:
        """The enemies on a unit's front or rear. Those on a flank may each have their own."""
        return [each for each in self.fronts[unit] if each.own == side != "flank" and musters[each.enemy].models]

    def _in_contact(self, unit: int, front: Front, musters: Sequence[Muster]) -> int:
        """The models whose bases touch the enemy's, corners included. Units on one side share it evenly (WH-15)."""
        if front.fighting is not None:
            return min(front.fighting, musters[unit].models)
        row, base = self._edge(unit, front.own, musters[unit].models)
        their_row, their_base = self._edge(front.enemy, front.their, musters[front.enemy].models)
        shares = len(self._sharing(front.enemy, front.their, musters)) or 1
        return min(row, int(their_row * their_base / base / shares + 1e-9) + (2 if shares == 1 else 1))

    def _edge(self, unit: int, side: str, models: int) -> tuple[int, float]:
        """How many models stand along a side, and the length of each."""
        frontage, (width, depth) = self.frontage(unit, models), self.parties[unit].troop.base
        # WH-32: skirmishers line up against the enemy.
        if side != "flank" or self.parties[unit].troop.skirmishers:
            return frontage, width
        return -(-models // frontage), depth

    def carried_on(self, unit: int, after: Standing) -> Combatant:
        """A unit as it starts the next round. Its attacks are assigned afresh, but a challenge goes on."""
        party, span = self.parties[unit], self.spans[unit]
        fields = party.survivors(after.left[span])
        fields |= {"won_last": after.winner == party.side, "challenger": None}
        fields |= {
            "charged": False,
            "moved": False,
            "afraid": False,
            "first_round": None,
            "assign": (),
            "suffered": None,
        }
        for name in ("frontage", "fighting"):
            if count := getattr(party.troop, name, None):
                fields[name] = min(count, fields["models"])
        if unit in after.beaten:
            calmed = tuple(hero.model_copy(update={"frenzy": False}) for hero in fields["heroes"])
            fields |= {"frenzy": False, "obstacle": False, "heroes": calmed}
        for at in self.duellists(after).keys() & range(span.start, span.stop):
            heroes = [
                each for each in range(span.start, at + 1) if after.left[each] and self.groups[each].role == "hero"
            ]
            fields["challenger"] = str(len(heroes)) if heroes else self.groups[at].role
        return party.troop.model_copy(update=fields)

    def duellists(self, standing: Standing) -> dict[int, int]:
        """A challenge lasts while both are alive."""
        return self.challenge if all(standing.left[each] for each in self.challenge) else {}

    def _last_winner(self) -> str | None:
        winners = {party.side: party for party in self.parties if party.troop.won_last}
        if len(winners) > 1:
            raise ArbitroError("won_last", Text("whfb-dice.both_won")).within(winners[self.sides[1]].field)
        return next(iter(winners), None)

    def _challenge(self) -> dict[int, int]:
        """WH-31: each of the two groups in a challenge, with its opponent."""
        found = []
        for unit, party in enumerate(self.parties):
            if party.troop.challenger:
                field = _field(party, "challenger")
                found.append(self.find(unit, party.troop.challenger, field))
                if self.groups[found[-1]].models > 1:
                    refuse("WH-31", Text("whfb-dice.challenge.troops", unit=party.name))
        if not found:
            return {}
        if sorted(self.groups[each].side for each in found) != sorted(self.sides):
            raise ArbitroError(field, Text("whfb-dice.challenge.two"))
        return {found[0]: found[1], found[1]: found[0]}

    def _orders(self, unit: int) -> Iterator[Order]:
        party = self.parties[unit]
        for number, each in enumerate(party.troop.assign):
            field, enemy = _field(party, f"assign.{number}"), self.fronts[unit][0].enemy
            if each.unit:
                named = {self.parties[front.enemy].troop.name or "": front.enemy for front in self.fronts[unit]}
                enemy = pick(each.unit, named, f"{field}.unit")
            by, at = self.find(unit, each.by, f"{field}.by"), self.find(enemy, each.at, f"{field}.at")
            for duellist in {by, at} & self.challenge.keys():
                refuse("WH-31", Text("whfb-dice.challenge.only", who=self.groups[duellist].name))
            yield Order(by, at, enemy, each.count)


def _field(party: Party[Combatant], name: str) -> str:
    return f"{party.field}.{name}".lstrip(".")
