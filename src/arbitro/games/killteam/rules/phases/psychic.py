"""KT-25: a psychic test, Perils of the Warp, denying a power, and Psybolt."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from arbitro.chance import Aim, Amount, Procedure, Roll, Table
from arbitro.core import Step, Text, refuse
from arbitro.games.killteam.rules import headlines
from arbitro.games.killteam.rules.abilities import Effects, bearing_on_model
from arbitro.games.killteam.rules.attacks.attack import MORTALS
from arbitro.games.killteam.rules.attacks.engagement import best_play
from arbitro.games.killteam.rules.dice import ATTACKER, DEFENDER, FACES, Rerolls, measure
from arbitro.games.killteam.rules.explanations import explain_rerolls, explain_victim, modified
from arbitro.games.killteam.rules.phases.harm import Exposed, suffer
from arbitro.games.killteam.rules.phases.rolls import Attempt
from arbitro.games.killteam.rules.skirmish import Health, Skirmish
from arbitro.games.killteam.rules.victims import Modifiers
from arbitro.games.killteam.state.profiles import PLAIN, Body

PSYBOLT = Text("killteam-round.psybolt")
PSYBOLT_CHARGE, PSYBOLT_RANGE, BLAST_RANGE = 5, 18, 3
_STRONG = 11
_ONE, D3 = Amount(1), Amount(0, dice=1, sides=3)

PERILS = Roll("perils", ATTACKER, "KT-25", Text("killteam-round.roll.perils"))


class Test(NamedTuple):
    """`total` is None for a test that fails. Where nobody denies, it says only whether Psybolt is strong."""

    total: int | None
    # The face of a double that brings Perils, or else 0.
    double: int


class Cast(NamedTuple):
    """How a power ended."""

    manifested: bool
    denied: bool
    perils: bool
    psyker: Health
    target: Health | None


def check_psybolt_range(psyker: Effects, distance: float | None) -> None:
    most = (psyker.value("psybolt_range") or PSYBOLT_RANGE) + psyker.total("psychic_range")
    if distance is not None and distance > most:
        refuse("KT-25", Text("killteam-round.illegal.psybolt_too_far", distance=distance, most=most))


def check_unwarded(target: Body) -> None:
    if wards := bearing_on_model(target, PLAIN, "psychic").by_ability("psychic_ward"):
        refuse("KT-31", Text("killteam-round.illegal.warded", ability=wards[0][1].name))


@dataclass(frozen=True, kw_only=True)
class Power:
    """A psyker's attempt at a power. Only Psybolt has a `target`, which is `caught` if it is within 3".

    `deny` holds the modifiers of the enemy who tries to deny it, if one does. An ability may fix Psybolt's `damage`.
    """

    psyker: Exposed
    target: Exposed | None
    name: str | Text = PSYBOLT
    warp_charge: int = PSYBOLT_CHARGE
    damage: Amount | None = None
    modifiers: Modifiers = ()
    # The changes that the psyker's abilities make.
    knacks: Container[str] = ()
    deny: Modifiers | None = None
    deny_dice: int = 2
    rerolls: Rerolls = frozenset()
    caught: bool = False

    def cast(self, table: Table) -> Cast:
        psyker, target = self.psyker.health, self.target and self.target.health
        total, double = self._test().make(table)
        if perils := bool(double):
            psyker = suffer(table, psyker, self.psyker.victim, measure(table, PERILS, D3))
        if psyker.out_of_action:
            table.say("KT-25", Text("killteam-round.power.consumed", model=self.psyker.victim.name))
            target = self._wound(table, PERILS, D3) if self.caught else target
            return Cast(False, False, perils, psyker, target)
        if total is None:
            return Cast(False, False, perils, psyker, target)
        if self.deny is not None and self._is_denied(table, total - _sum(self.deny)):
            return Cast(False, True, perils, psyker, target)
        return Cast(True, False, perils, psyker, self._wound(table, MORTALS, self._damage(total)))

    def _damage(self, total: int) -> Amount:
        return self.damage or (D3 if total >= _STRONG else _ONE)

    def _wound(self, table: Table, roll: Roll, count: Amount) -> Health | None:
        return self.target and suffer(table, self.target.health, self.target.victim, measure(table, roll, count))

    def _test(self) -> Attempt[Test]:
        modifier, perilous = _sum(self.modifiers), FACES if "perils_on_doubles" in self.knacks else (1, 6)

        def meaning(faces: tuple[int, ...]) -> Test:
            total, double = sum(faces) + modifier, faces[0] if faces[0] == faces[1] and faces[0] in perilous else 0
            if total < self.warp_charge:
                return Test(None, double)
            if self.deny is None:
                total = _STRONG if self.target and total >= _STRONG else self.warp_charge
            return Test(total, double)

        def words(test: Test) -> Text:
            if test.total is None:
                said = Text("killteam-round.test.fails")
            elif self.deny is not None:
                said = Text("killteam-round.test.passes_with", total=test.total - modifier)
            else:
                strong = self.target and test.total == _STRONG
                said = Text("killteam-round.test.strong" if strong else "killteam-round.test.passes")
            return Text("killteam-round.test.with_perils", test=said, face=test.double) if test.double else said

        about = Text("killteam-round.roll.psychic", need=max(2, self.warp_charge - modifier))
        roll = Roll("psychic", ATTACKER, "KT-25", about)
        # An ability re-rolls only a failure; a player may also want to be rid of Perils.
        free, ones = "reroll_psychic" in self.knacks, "reroll_psychic_ones" in self.knacks
        return Attempt(roll, 2, meaning, words, _failed if free else _failed_or_perilous, self.rerolls, free, ones)

    def _is_denied(self, table: Table, to_beat: int) -> bool:
        if to_beat >= max(FACES) * self.deny_dice:
            table.say("KT-25", Text("killteam-round.deny.impossible", need=to_beat + 1))
            return False
        roll = Roll("deny", DEFENDER, "KT-25", Text("killteam-round.roll.deny", need=max(2, to_beat + 1)))

        def words(denied: bool) -> Text:
            return Text("killteam-round.deny.succeeds" if denied else "killteam-round.deny.fails")

        return Attempt(
            roll, self.deny_dice, lambda faces: sum(faces) > to_beat, words, lambda denied: not denied, self.rerolls
        ).make(table)

    def explain(self) -> Iterator[Step]:
        need, how = max(2, self.warp_charge - _sum(self.modifiers)), modified(self.modifiers)
        said = Text("killteam-round.power.needs", power=self.name, charge=self.warp_charge, modified=how, need=need)
        yield Step("KT-25", said)
        if self.deny is not None:
            yield Step("KT-25", Text("killteam-round.power.may_be_denied", modified=modified(self.deny)))

    def outline(self) -> Iterator[Step]:
        yield Step("KT-25", Text("killteam-round.power.perils"))
        for knack in ("reroll_psychic_ones", "perils_on_doubles"):
            if knack in self.knacks:
                yield Step("KT-31", Text(f"killteam-round.power.{knack}"))
        if self.target:
            usual, strong = (str(self._damage(total)) for total in (0, _STRONG))
            yield Step("KT-25", Text("killteam-round.power.wounds", usual=usual, strong=strong))
            yield from explain_victim(self.target.victim, self.target.health.flesh_wounds, 1)
        yield from explain_rerolls(self.rerolls)

    def headlines(self, cast: Cast) -> Iterator[Text]:
        if cast.perils:
            [harm] = headlines.of_target(self.psyker.victim.name, self.psyker.health, cast.psyker)
            yield Text("killteam-round.headline.perils", harm=harm)
        ending = "manifested" if cast.manifested else "denied" if cast.denied else "failed"
        yield Text(f"killteam-round.headline.{ending}", power=self.name)
        if self.target and cast.target and (cast.manifested or cast.target != self.target.health):
            yield from headlines.of_target(self.target.victim.name, self.target.health, cast.target)


def _sum(modifiers: Modifiers) -> int:
    return sum(value for value, _ in modifiers)


def _failed(test: Test) -> bool:
    return test.total is None


def _failed_or_perilous(test: Test) -> bool:
    return test.total is None or bool(test.double)


def psychic_procedure(power: Power) -> Procedure[Cast]:
    def result(cast: Cast) -> dict[str, Any]:
        target = {"out_of_action": cast.target.out_of_action} if cast.target else {}
        psyker = {"psyker_out_of_action": cast.psyker.out_of_action}
        return {"manifested": cast.manifested, "perils": cast.perils, **target, **psyker}

    def scores(cast: Cast) -> tuple[int, ...]:
        if not (power.target and cast.target):
            return cast.manifested, not cast.psyker.out_of_action
        return tuple(best_play(Skirmish((power.target.health,))).scores(Skirmish((cast.target,), (cast.psyker,))))

    return Procedure(
        power.cast,
        result,
        "KT-25",
        steps=list(power.explain()),
        headlines=power.headlines,
        aim=Aim(ATTACKER, scores),
        outline=power.outline,
    )
