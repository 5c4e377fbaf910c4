"""Leadership tests, and who takes them (WH-18, WH-27 to WH-30)."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from arbitro.chance import Faces, Roll, Table, shared
from arbitro.core import Step, Text
from arbitro.games.whfb.rules.dice.equipment import Sum, terms, total
from arbitro.games.whfb.rules.dice.explanations import shown
from arbitro.games.whfb.rules.dice.parties import Left, Party
from arbitro.games.whfb.state.troops import Fighter, Profile, Troop

TESTS = {
    "break": "WH-27",
    "panic": "WH-28",
    "fear": "WH-29",
    "terror": "WH-29",
    "rally": "WH-18",
    "restraint": "WH-17",
    "stupidity": "WH-12",
}
BEST_TO_RALLY = 10


def is_immune(troop: Profile, *, beaten: bool = False) -> bool:
    """To panic, fear and terror. Frenzy protects it until it is `beaten`."""
    return troop.undead or troop.unbreakable or troop.immune_to_psychology or (troop.frenzy and not beaten)


def causes_fear(model: Fighter) -> bool:
    return model.fear or model.terror or model.undead


def _fears(troop: Profile, model: Fighter) -> bool:
    return not troop.terror and (model.terror if causes_fear(troop) else causes_fear(model))


def dread(troop: Profile, enemy: Profile, *, beaten: bool = False) -> str | None:
    """What a unit feels for an enemy: `terror`, `fear` or nothing. Terror is fear once it has been tested for."""
    feared = [model for model in (enemy, *enemy.heroes) if _fears(troop, model)]
    if not feared or is_immune(troop, beaten=beaten):
        return None
    return "terror" if any(model.terror for model in feared) and not causes_fear(troop) else "fear"


def feared_strength(troop: Profile, enemy: Party[Troop], left: Left) -> int:
    """An enemy's unit strength, or only its characters' if they are all that a unit fears."""
    if _fears(troop, enemy.troop):
        return enemy.muster(left).strength
    groups = zip(enemy.groups, left, strict=True)
    return sum([each.standing(wounds) * each.strength for each, wounds in groups if _fears(troop, each.profile)])


def leadership(party: Party[Troop], left: Left, *, general: bool = True) -> Sum:
    """Its best model's, or that of a `general` within reach if it is better."""
    own = [group.value("leadership") for group, wounds in zip(party.groups, left, strict=True) if wounds]
    borrowed = (general and party.troop.general_leadership) or 0
    best = ("general", borrowed) if borrowed > max(own) else ("leader" if max(own) > own[0] else "profile", max(own))
    return (best, *terms(modifier=party.groups[0].modifiers.leadership))


class Test(NamedTuple):
    """A test of some `kind`, passed by rolling no more than the sum."""

    party: Party[Troop]
    kind: str
    leadership: Sum
    reroll: bool = False
    # The list of dice that it uses.
    roll: str = "test"

    def working(self) -> Iterator[Step]:
        dice = Text("whfb-dice.test.cold_blooded" if self.party.troop.cold_blooded else "whfb-dice.test.dice")
        values = {"unit": self.party.name, "dice": dice, "leadership": shown(self.leadership)}
        yield Step(TESTS[self.kind], Text("whfb-dice.test", test=Text(f"whfb-dice.test.{self.kind}"), **values))
        if self.reroll:
            yield Step("WH-27", Text("whfb-dice.test.battle_standard"))


def to_hold(party: Party[Troop], value: Sum, margin: int, *, battle_standard: bool) -> Test:
    """WH-27: the break test of a unit with that Leadership."""
    less = ("stubborn", 0) if party.troop.stubborn else ("margin", -margin)
    return Test(party, "break", (*value, less), battle_standard, "break")


def may_rally(models: int, started_with: int) -> bool:
    """WH-18."""
    return 4 * models >= started_with


def settled(troop: Troop, kind: str, started_with: int | None) -> tuple[bool, str] | None:
    """For a test that is not rolled: whether the unit counts as passing, and the message that says why."""
    if kind == "rally" and not may_rally(troop.models, started_with or troop.models):
        return False, "whfb-dice.test.too_few"
    if kind == "restraint" and (troop.frenzy or troop.hatred):
        return False, "whfb-dice.must_pursue"
    exempt = {
        "break": troop.unbreakable or troop.undead,
        "panic": is_immune(troop),
        "fear": is_immune(troop) or causes_fear(troop),
        "terror": is_immune(troop) or troop.terror,
    }
    return (True, "whfb-dice.test.exempt") if exempt.get(kind) else None


def due(party: Party[Troop], kind: str, modifier: int = 0, margin: int = 0) -> Test:
    """A test for a unit as it stands."""
    value = leadership(party, party.left) + terms(situation=modifier)
    if kind == "break":
        near = party.troop.battle_standard or party.has(party.left, "battle_standard")
        return to_hold(party, value, margin, battle_standard=near)
    if kind == "rally":
        value += terms(musician=party.troop.musician and total(value) < BEST_TO_RALLY)
    return Test(party, kind, value)


def take(table: Table, test: Test) -> bool:
    """Whether the unit passes."""
    table.tell(test.working())
    return passes(table, test)


def passes(table: Table, test: Test) -> bool:
    """The dice of a test. A double 1 is nothing special."""
    party, need = test.party, total(test.leadership)
    if not 2 <= need < 12:
        table.say(TESTS[test.kind], Text("whfb-dice.test.certain" if need > 2 else "whfb-dice.test.hopeless"))
        return need > 2
    about = Text("whfb-dice.roll.test", test=Text(f"whfb-dice.test.{test.kind}"), unit=party.name, need=need)
    roll = Roll(test.roll, party.side, TESTS[test.kind], about)
    dice = 3 if party.troop.cold_blooded else 2
    if table.roll(_throw(roll, dice, need), partial(_told, roll)):
        return True
    return test.reroll and table.roll(_throw(roll.again(), dice, need), partial(_told, roll.again()))


@shared
def _throw(roll: Roll, dice: int, need: int) -> Faces[bool]:
    return Faces(roll, dice, lambda faces: _score(faces) <= need).worded(_verdict)


def _score(faces: tuple[int, ...]) -> int:
    return sum(sorted(faces)[:2])


def _verdict(passed: bool) -> Text:
    return Text("whfb-dice.test.passed" if passed else "whfb-dice.test.failed")


def _told(roll: Roll, faces: tuple[int, ...], passed: bool) -> Iterator[Step]:
    values = {"about": roll.about, "faces": faces, "total": _score(faces), "outcome": _verdict(passed)}
    yield Step(roll.rule, Text("whfb-dice.test.rolled", **values))
