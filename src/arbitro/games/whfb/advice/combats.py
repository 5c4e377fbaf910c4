"""How a combat between two units is likely to go, round after round and from each response to a charge."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from arbitro.chance import Explorer, Sequenced, Stage, Table
from arbitro.chance.odds.sums import tally
from arbitro.chance.table import Ruling
from arbitro.games.whfb.rules.dice import flight, leadership, rounds
from arbitro.games.whfb.rules.dice.combat import Combat, Standing
from arbitro.games.whfb.rules.dice.shooting import Volley

CHARGER, TARGET = 0, 1
# How a combat stands after some rounds, and how a charge can end for its target.
STANDINGS = ("b_breaks", "b_wiped_out", "goes_on", "a_breaks", "a_wiped_out")
ENDS = ("enemy_beaten", "goes_on", "out_of_reach", "flees", "destroyed")


class _Going(NamedTuple):
    combat: Combat
    standing: Standing


class _Over(NamedTuple):
    """`how` it ended in that round, or `goes_on` after the last that is followed."""

    how: str
    round: int = 0


_State = _Going | _Over
_GOES_ON = _Over("goes_on")


def _is_over(state: _State) -> bool:
    return type(state) is _Over


def _round(number: int, last: int, table: Table, state: _State) -> _State:
    assert isinstance(state, _Going)
    fought = rounds.fight(table, *state)
    if "breaks" in fought.fates or "wiped_out" in fought.fates:
        return _Over(rounds.ending(fought.fates), number)
    return _GOES_ON if number == last else _Going(state.combat, fought.after)


def _rounds(count: int) -> tuple[Stage[_State], ...]:
    return tuple(Stage(partial(_round, number, count), until=_is_over, alike=True) for number in range(1, count + 1))


def _chances(rule: Ruling[object], explorer: Explorer) -> Counter[object]:
    weights, _, total = tally(explorer.whole(rule), lambda key: (key[0],), None)
    found: Counter[object] = Counter()
    found.update({outcome: Fraction(weight, total) for outcome, weight in weights.items()})
    return found


def outlook(combat: Combat, count: int) -> tuple[dict[str, Fraction], list[dict[str, Fraction]]]:
    """The chance of each ending of the first round, and of each of the `STANDINGS` once each round is over."""
    explorer = Explorer()
    first = _chances(lambda table: rounds.ending(rounds.fight(table, combat, combat.start).fates), explorer)
    start: _State = _Going(combat, combat.start)
    ends = _chances(Sequenced(start, _rounds(count)), explorer)
    after, so_far = [], dict.fromkeys(STANDINGS, Fraction(0))
    for number in range(1, count + 1):
        so_far = {how: chance + ends[_Over(how, number)] for how, chance in so_far.items()}
        after.append(so_far | {"goes_on": 1 - sum(so_far.values(), Fraction(0))})
    return {ending: Fraction(first[ending]) for ending in rounds.ENDINGS}, after


class Charged(NamedTuple):
    """A charge that must go `distance`: its combat, the same with a target that is `afraid`, and the target's shots."""

    combat: Combat
    afraid: Combat
    distance: float
    move: float
    volley: Volley | None

    def chances(self, response: str, count: int, explorer: Explorer) -> dict[str, Fraction]:
        """Of each of the `ENDS`, after so many rounds."""
        before: Sequence[Stage[_State]] = [Stage(self._shoot)] if response == "shoot" else []
        stages = (*before, Stage(self._arrive, until=_is_over), *_rounds(count), Stage(self._pursue))
        start: _State = _Going(self.combat, self.combat.start)
        ends = _chances(self._flee if response == "flee" else Sequenced(start, stages), explorer)
        return {end: Fraction(ends[_Over(end)]) for end in ENDS}

    def _flee(self, table: Table) -> _State:
        """WH-16: it is destroyed if the charger still reaches it."""
        fled = flight.distance(table, flight.runner(self.combat.parties[TARGET], self.combat.units))
        return _Over("destroyed" if self.distance + fled <= 2 * self.move else "flees")

    def _shoot(self, table: Table, state: _State) -> _State:
        assert self.volley
        charger, start = self.combat.parties[CHARGER], self.combat.start
        left = self.volley.fire(table)
        if not any(left):
            return _Over("enemy_beaten")
        if self.volley.must_test(left):
            test = leadership.Test(charger, "panic", leadership.leadership(charger, left))
            if not table.call(leadership.passes, test):
                return _Over("enemy_beaten")
        return _Going(self.combat, start._replace(left=left + start.left[len(left) :]))

    def _arrive(self, table: Table, state: _State) -> _State:
        """WH-29: terror is tested on being charged, and fear when the charge reaches."""
        assert isinstance(state, _Going)
        charger, target = self.combat.parties
        feeling, reaches = leadership.dread(target.troop, charger.troop), self.distance <= 2 * self.move
        tests = feeling == "terror" or (feeling and reaches)
        if not (feeling and tests) or table.call(leadership.passes, leadership.due(target, feeling)):
            return state if reaches else _Over("out_of_reach")
        theirs = leadership.feared_strength(target.troop, charger, state.standing.left[self.combat.spans[CHARGER]])
        if feeling == "terror" or target.muster(target.left).strength < theirs:
            return self._flee(table)
        return _Going(self.afraid, state.standing)

    def _pursue(self, table: Table, state: _State) -> _State:
        assert isinstance(state, _Over)
        if state.how == "b_breaks":
            charger, target = (flight.runner(party, self.combat.units) for party in self.combat.parties)
            return _Over("destroyed" if table.call(flight.run_down, target, (charger,)) else "flees")
        known = {"a_breaks": "enemy_beaten", "a_wiped_out": "enemy_beaten", "b_wiped_out": "destroyed"}
        return _Over(known.get(state.how, state.how))
