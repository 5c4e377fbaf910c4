"""An attack's dice, from hitting (WP-24) to damage (WP-25) and the nerve test that it forces (WP-26)."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from arbitro.chance import Roll, Stage, Table
from arbitro.chance.counts import Counted
from arbitro.chance.notation import Amount
from arbitro.chance.questions import LONGEST_LIST, Rolled
from arbitro.chance.table import Counts, Procedure
from arbitro.chance.throws import Total
from arbitro.core import ArbitroError, Step, Text
from arbitro.games.warpath.rules.dice.handfuls import Attack, Handful
from arbitro.games.warpath.state.troops import MOST_MODELS, MOST_WEAPONS, Count, Profile
from arbitro.inputs import Flag, Name, whole

_SPANISH = {
    "ataques": "attacks",
    "impactar": "hit",
    "repetir_impactar": "hit_reroll",
    "explosión": "blast",
    "dañar": "damage",
    "repetir_dañar": "damage_reroll",
}


class Blows(Rolled):
    """What players say of any attack: how many `models` take part, if not all, and a `modifier` of their own to hit."""

    rolls = dict.fromkeys(_SPANISH.values(), 6)
    spanish = _SPANISH

    models: Annotated[int, whole(1, MOST_MODELS)] | None = None
    modifier: Annotated[int, whole(-20, 20)] = 0

    def among(self, able: int) -> int:
        return min(self.models or able, able)


class Shots(Blows):
    """`weapons` is how many fire each, in the order in which they roll, in place of all that can."""

    cover: Flag = False
    weapons: Annotated[dict[Name, Count], Field(max_length=MOST_WEAPONS)] | None = None


class Toll(NamedTuple):
    """The damage so far, and whether Elite's and Vicious's re-rolls are still to use."""

    damage: int
    elite: bool
    vicious: bool


class Harm(NamedTuple):
    """`carried` is the damage left on a Tough model that still stands."""

    damage: int
    casualties: int
    carried: int
    destroyed: bool
    nerve_test: bool


def _stage(handful: Handful, room: int, table: Table, toll: Toll) -> Toll:
    dice = _total(table, handful, "attacks", handful.dice)
    if toll.elite or (toll.vicious and handful.vicious):
        damage, elite, vicious = table.call(_hit, handful, dice, toll.elite, toll.vicious)
    else:
        damage, elite, vicious = table.each(_without_rerolls, handful, dice)[0], toll.elite, toll.vicious
    return Toll(min(toll.damage + damage, room), elite, vicious)


def _without_rerolls(table: Table, handful: Handful, dice: int) -> Counts:
    return _hit(table, handful, dice, elite=False, vicious=False)[:1]


def _hit(table: Table, handful: Handful, dice: int, elite: bool, vicious: bool) -> Toll:
    hits = _passes(table, handful, "hit", dice)
    if elite and hits < dice:
        hits, elite = hits + _passes(table, handful, "hit", 1, again=True), False
    if blast := handful.blast:
        hits = _total(table, handful, "blast", Amount(blast.plus * hits, blast.dice * hits, blast.sides))
    damage, vicious = table.call(_damage, handful, hits, vicious)
    return Toll(damage, elite, vicious)


def _damage(table: Table, handful: Handful, hits: int, vicious: bool) -> tuple[int, bool]:
    damage = _passes(table, handful, "damage", hits)
    if vicious and handful.vicious and damage < hits:
        return damage + _passes(table, handful, "damage", 1, again=True), False
    return damage, vicious


def _roll(handful: Handful, name: str, dice: str = "") -> Roll:
    about = Text(f"warpath-dice.roll.{name}", weapon=handful.name, dice=dice)
    return Roll(name, "attacker", "WP-25" if name == "damage" else "WP-24", about)


def _passes(table: Table, handful: Handful, name: str, dice: int, *, again: bool = False) -> int:
    if not dice:
        return 0
    roll, need = _roll(handful, name).again() if again else _roll(handful, name), getattr(handful, name)

    def told(faces: tuple[int, ...], passed: tuple[int, int]) -> Iterator[Step]:
        values = {"about": roll.about, "need": need, "faces": faces, "passed": passed[0]}
        yield Step(roll.rule, Text("warpath-dice.rolled", **values))

    return table.roll(Counted(roll, dice, need, Text(f"warpath-dice.ask.{name}")), told)[0]


def _total(table: Table, handful: Handful, name: str, amount: Amount) -> int:
    if not amount.dice:
        return amount.plus
    roll = _roll(handful, name, str(amount))

    def told(faces: tuple[int, ...], total: int) -> Iterator[Step]:
        yield Step(roll.rule, Text("warpath-dice.totalled", about=roll.about, faces=faces, total=total))

    return table.roll(Total(roll, amount).worded(str), told)


def is_halved(casualties: int, models: int) -> bool:
    """WP-26: whether a volley leaves some models, but no more than half."""
    return models <= 2 * casualties < 2 * models


def _harm(attack: Attack, damage: int) -> Harm:
    """WP-25, WP-26."""
    _, target, models = attack.target
    casualties, carried = divmod(target.damage + damage, target.tough)
    halved, hurt = attack.shooting and is_halved(casualties, models), target.tough > 1 and damage > 0
    return Harm(damage, casualties, carried, casualties == models, casualties < models and (halved or hurt))


def _resolve(table: Table, attack: Attack, stages: tuple[Stage[Toll], ...]) -> Harm:
    if attack.rests_on_stand_ins:
        table.assume("WP-24")
    start = Toll(0, "elite" in attack.attacker.profile.rules, any(each.vicious for each in attack.handfuls))
    harm = _harm(attack, table.sequence(start, stages).damage)
    table.tell(_closing(attack, harm))
    return harm


def _closing(attack: Attack, harm: Harm) -> Iterator[Step]:
    name, target, _ = attack.target
    yield Step("WP-25", Text("warpath-dice.damage_done", unit=name, count=harm.damage, lost=harm.casualties))
    if harm.carried:
        yield Step("WP-25", _wounded(name, target, harm))
    if harm.nerve_test:
        yield Step("WP-26", must_test(name, target))


def _wounded(name: str | Text, target: Profile, harm: Harm) -> Text:
    return Text("warpath-dice.wounded", unit=name, damage=harm.carried, tough=target.tough)


def must_test(name: str | Text, target: Profile) -> Text:
    return Text(
        "warpath-dice.must_test_on" if target.nerve else "warpath-dice.must_test", unit=name, nerve=target.nerve
    )


def _headlines(attack: Attack, harm: Harm) -> Iterator[Text]:
    name, target, _ = attack.target
    if not harm.damage:
        yield Text("warpath-dice.unharmed", unit=name)
    if harm.casualties and attack.target.models > 1:
        yield Text("warpath-game.row.casualties", unit=name, count=harm.casualties)
    if harm.damage and harm.carried:
        yield _wounded(name, target, harm)
    if harm.nerve_test:
        yield must_test(name, target)


def _result(harm: Harm) -> dict[str, Any]:
    return {name: getattr(harm, name) for name in ("destroyed", "nerve_test", "casualties", "damage")}


def procedure(attack: Attack) -> Procedure[Harm]:
    """Nothing is rolled that cannot do damage, nor once the target is destroyed."""
    _, target, models = attack.target
    room = models * target.tough - target.damage
    useful = [each for each in attack.handfuls if max(each.hit, each.damage) <= 6]
    if sum(each.dice.most * (each.blast.most if each.blast else 1) for each in useful) > LONGEST_LIST:
        raise ArbitroError("models", Text("warpath-dice.too_many_dice", most=LONGEST_LIST))
    stages = tuple(Stage(partial(_stage, each, room), until=lambda toll: toll.damage == room) for each in useful)
    unapplied = list(dict.fromkeys([*attack.attacker.profile.unapplied, *attack.unapplied, *target.unapplied]))
    left_out = [Step("WP-24", Text("warpath-dice.unapplied", names=unapplied))] if unapplied else []
    handfuls = [
        {"weapon": each.name, "models": each.models, "dice": str(each.dice), "hit": each.hit, "damage": each.damage}
        for each in attack.handfuls
    ]
    return Procedure(
        partial(_resolve, attack=attack, stages=stages),
        _result,
        "WP-25",
        steps=[*attack.steps, *left_out],
        extra={"handfuls": handfuls, "unapplied": unapplied},
        headlines=partial(_headlines, attack),
        odds_to_the_end=True,
    )
