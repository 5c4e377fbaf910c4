"""A handful of attacks or shots, from hitting to the last save (WH-20 to WH-22)."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from arbitro.chance import Choice, Roll, Table
from arbitro.chance.counts import Counted
from arbitro.chance.table import Counts
from arbitro.core import Step, Text
from arbitro.games.whfb.rules.dice.equipment import Sum, terms, total
from arbitro.games.whfb.rules.dice.parties import Group, Left
from arbitro.games.whfb.state.troops import NO_SAVE

# In place of the number to roll.
AUTOMATIC, IMPOSSIBLE = 0, 10
REGENERATION = 4
# The unsaved wounds of a larger handful are too many to offer.
MOST_TOLD = 40
ROLL_BY_ROLL = "dice"
_QUESTIONS = {
    name: Text(f"whfb-dice.ask.{name}") for name in ("hit", "hit_again", "wound", "save", "ward", "regeneration")
}


class Blow(NamedTuple):
    """What each die needs. `rule` is the one under which it hits."""

    rule: str
    hit: int
    wound: int
    save: int
    ward: int
    reroll_hits: bool = False
    reroll_wounds: bool = False
    poison: bool = False
    killing: bool = False
    flaming: bool = False


class Handful(NamedTuple):
    """Like blows on one target, which `by` rolls together."""

    blow: Blow
    by: str
    who: tuple[Text | str, ...]
    target: Group


def to_wound(strength: int, toughness: int, bonus: int = 0) -> int:
    """WH-20."""
    if toughness - strength >= 4:
        return IMPOSSIBLE
    return min(max(min(max(4 + toughness - strength, 2), 6) - bonus, 2), 6)


def against_armour(worn: Sum, strength: int, *, piercing: bool) -> Sum:
    """WH-21: the terms of a save against one blow."""
    return worn + terms(strength=-max(strength - 3, 0), armour_piercing=-piercing) if worn else ()


def to_save(save: Sum) -> int:
    """A natural 1 fails."""
    return min(max(NO_SAVE - total(save), 2), NO_SAVE)


def attack(table: Table, handful: Handful, dice: int) -> Counts:
    """How many ordinary wounds and how many killing blows go unsaved. Call it through `Table.each`."""
    hits, poisoned = to_hit(table, handful, dice)
    return table.call(wound, handful, hits - poisoned, poisoned)


def as_told(table: Table, handful: Handful, dice: int) -> Counts:
    """What `attack` gives, where the players roll it through and tell only how it ends."""
    blow = handful.blow
    poison = blow.poison and blow.hit != AUTOMATIC
    if blow.wound == IMPOSSIBLE and not poison:
        return 0, 0
    needs = {
        "hit": blow.hit != AUTOMATIC,
        "reroll_hits": blow.reroll_hits and blow.hit != AUTOMATIC,
        "poison": poison,
        "wound": blow.wound != IMPOSSIBLE,
        "reroll_wounds": blow.reroll_wounds,
        "killing": blow.killing,
        "save": blow.save < NO_SAVE,
        "ward": blow.ward < NO_SAVE,
    }
    rolls = [Text(f"whfb-dice.brief.{name}", need=getattr(blow, name)) for name, due in needs.items() if due]

    def ask(name: str, about: Text, most: int, **first: Text) -> int | str:
        counts = {each: Text("whfb-dice.brief.count", number=each) for each in range(most + 1)}
        options: dict[int | str, Text] = dict([*first.items(), *counts.items()])
        told = table.choose(Choice(name, handful.by, "WH-21", about, options, shortcut=True))
        if isinstance(told, int):
            table.say("WH-21", Text("whfb-dice.brief.told", question=about, number=told))
        return told

    about = Text("whfb-dice.brief", who=handful.who, target=handful.target.name, dice=dice, rolls=rolls)
    wounds = ask("unsaved", about, dice, **{ROLL_BY_ROLL: Text("whfb-dice.brief.dice")})
    if isinstance(wounds, str):
        return table.each(attack, handful, dice)
    # A killing blow does no more than any wound to a model with only one, unless that could be regenerated.
    matters = blow.killing and wounds and (handful.target.wounds > 1 or handful.target.profile.regeneration)
    kills = int(ask("killing", Text("whfb-dice.brief.kills"), wounds)) if matters else 0
    return wounds - kills, kills


def to_hit(table: Table, handful: Handful, dice: int) -> tuple[int, int]:
    """The hits, and how many of them are poisoned."""
    blow = handful.blow
    if blow.hit == AUTOMATIC:
        return dice, 0
    hits, poisoned = _hitting(table, handful, dice, again=False)
    if blow.reroll_hits:
        more, sixes = _hitting(table, handful, dice - hits, again=True)
        return hits + more, poisoned + sixes
    return hits, poisoned


def _hitting(table: Table, handful: Handful, dice: int, *, again: bool) -> tuple[int, int]:
    blow = handful.blow
    if blow.hit <= 6 or blow.hit >= IMPOSSIBLE:
        return _roll(table, handful, "hit", dice, blow.hit, sixes=blow.poison, again=again)
    # WH-19: a 7 is a 6 and then 4+, and so on. Poison needs the 6 for itself.
    sixes, _ = _roll(table, handful, "hit", dice, 6, again=again)
    return _roll(table, handful, "hit_again", sixes, blow.hit - 3)


def wound(table: Table, handful: Handful, hits: int, poisoned: int) -> Counts:
    blow = handful.blow
    wounds, kills = _roll(table, handful, "wound", hits, blow.wound, sixes=blow.killing)
    if blow.reroll_wounds:
        more, sixes = _roll(table, handful, "wound", hits - wounds, blow.wound, sixes=blow.killing, again=True)
        wounds, kills = wounds + more, kills + sixes
    return table.call(_save, handful, wounds - kills + poisoned, kills)


def _save(table: Table, handful: Handful, wounds: int, kills: int) -> Counts:
    blow = handful.blow
    wounds -= _roll(table, handful, "save", wounds, blow.save)[0]
    wounds -= _roll(table, handful, "ward", wounds, blow.ward)[0]
    kills -= _roll(table, handful, "ward", kills, blow.ward, about="ward_killing")[0]
    return wounds, kills


def _roll(
    table: Table,
    handful: Handful,
    name: str,
    dice: int,
    need: int,
    *,
    sixes: bool = False,
    again: bool = False,
    about: str = "",
) -> tuple[int, int]:
    """How many pass, and how many with a 6 if that matters. Nothing is rolled that cannot pass."""
    if not dice or need > 6:
        return 0, 0
    defending = name in ("save", "ward")
    rule = "WH-21" if defending else "WH-20" if name == "wound" else handful.blow.rule
    words = Text(f"whfb-dice.roll.{about or name}", who=handful.who, target=handful.target.name)
    roll = Roll(name, handful.target.side if defending else handful.by, rule, words)
    throw = Counted(roll.again() if again else roll, dice, need, _QUESTIONS[name], sixes=sixes)
    return table.roll(throw, partial(_told, throw))


def _told(throw: Counted, faces: tuple[int, ...], outcome: tuple[int, int]) -> Iterator[Step]:
    assert throw.words
    roll = throw.parts[0][0]
    values = {"about": roll.about, "need": throw.need, "faces": faces, "outcome": throw.words(outcome)}
    yield Step(roll.rule, Text("whfb-dice.rolled", **values))


def suffer(lost: Left, target: int, wounds: int, room: Left, heir: int | None = None) -> Left:
    """WH-22, WH-31: the wounds lost once a group takes more. Those that it has no `room` for are lost too.

    Only a champion that nobody targets, the `heir`, takes what is left over.
    """
    after = list(lost)
    after[target] = min(lost[target] + wounds, room[target])
    if heir is not None:
        after[heir] = min(lost[heir] + wounds - (after[target] - lost[target]), room[heir])
    return tuple(after)


def regenerate(table: Table, group: Group, dice: int) -> Counts:
    """WH-21: how many wounds come back. Call it through `Table.each`."""
    roll = Roll("regeneration", group.side, "WH-21", Text("whfb-dice.roll.regeneration", who=group.name))
    throw = Counted(roll, dice, REGENERATION, _QUESTIONS["regeneration"])
    return table.roll(throw, partial(_told, throw))[:1]
