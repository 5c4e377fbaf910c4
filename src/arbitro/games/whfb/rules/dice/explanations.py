"""The working of a blow, in words."""

from collections.abc import Iterator

from arbitro.core import Step, Text
from arbitro.games.whfb.rules.dice.equipment import Sum, total
from arbitro.games.whfb.rules.dice.parties import Group
from arbitro.games.whfb.rules.dice.wounding import IMPOSSIBLE, Blow
from arbitro.games.whfb.state.troops import NO_SAVE, Profile


def reason(word: str) -> Text:
    return Text(f"whfb-dice.reason.{word}")


def signed(of: Sum) -> list[Text]:
    return [Text("whfb-dice.term", amount=f"{amount:+}".replace("-", "−"), reason=reason(word)) for word, amount in of]


def shown(of: Sum) -> Text | int:
    """A sum that starts from a characteristic, with its terms if it has any."""
    (word, start), *rest = of
    if word == "profile" and not rest:
        return start
    first = start if word == "profile" else Text("whfb-dice.term", amount=start, reason=reason(word))
    return Text("whfb-dice.sum", total=total(of), terms=[first, *signed(tuple(rest))])


def after_the_hit(blow: Blow, strength: Sum, save: Sum, target: Group) -> Iterator[Step]:
    if blow.poison and 0 < blow.hit <= 6:
        yield Step("WH-21", Text("whfb-dice.poison"))
    values = {"strength": shown(strength), "toughness": target.value("toughness"), "need": blow.wound}
    yield Step("WH-20", Text("whfb-dice.cannot_wound" if blow.wound == IMPOSSIBLE else "whfb-dice.to_wound", **values))
    if blow.killing:
        yield Step("WH-21", Text("whfb-dice.killing_blow"))
    if save:
        words = "whfb-dice.save" if blow.save < NO_SAVE else "whfb-dice.save_lost"
        yield Step("WH-21", Text(words, need=blow.save, terms=signed(save)))
    else:
        yield Step("WH-21", Text("whfb-dice.no_save"))
    if blow.ward < NO_SAVE:
        yield Step("WH-21", Text("whfb-dice.ward", need=blow.ward))


def losses(group: Group, before: int, after: int) -> Iterator[Step]:
    """What a group lost, from the wounds that it had to those that it has."""
    fallen, wounds = group.standing(before) - group.standing(after), before - after
    if wounds and group.role != "troops":
        words = "whfb-dice.slain" if fallen else "whfb-dice.hurt"
        yield Step("WH-31", Text(words, who=group.name, count=wounds, left=after))
    elif wounds:
        led = isinstance(group.profile, Profile) and (group.profile.champion or group.profile.heroes)
        unit = Text("whfb-dice.rank_and_file", unit=group.name) if led else group.name
        yield Step("WH-22", Text("whfb-dice.casualties", unit=unit, count=fallen, left=group.standing(after)))
        if carried := -after % group.wounds:
            yield Step("WH-22", Text("whfb-dice.carried", count=carried))
