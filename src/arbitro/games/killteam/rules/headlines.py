"""How an attack ended, in a few words."""

from collections.abc import Iterator

from arbitro.core import Text
from arbitro.games.killteam.rules.skirmish import Health


def of_target(name: str | Text | None, before: Health, after: Health) -> Iterator[Text]:
    yield _naming(name, _harm(before, after) or Text("killteam.headline.no_harm"))
    if lost := before.drones_left - after.drones_left:
        yield Text("killteam.headline.drones_lost", count=lost)
    unhit = before.drones
    for _ in range(lost):
        unhit = unhit and unhit.without_first()
    if after.drones != unhit:
        yield Text("killteam.headline.drone_hurt")


def of_bearer(name: str | Text, before: Health, after: Health) -> Iterator[Text]:
    """Only its own weapon can hurt an attacker."""
    if harm := _harm(before, after):
        yield Text("killteam.headline.overheated", harm=_naming(name, harm))


def _harm(before: Health, after: Health) -> Text | None:
    if after.out_of_action:
        return Text("killteam.headline.out_of_action")
    if after.flesh_wounds > before.flesh_wounds:
        return Text("killteam.headline.flesh_wounds", count=after.flesh_wounds - before.flesh_wounds)
    if after.injuries:
        return Text("killteam.headline.reanimated")
    lost = before.wounds_left - after.wounds_left
    return Text("killteam.headline.wounds_lost", count=lost) if lost else None


def _naming(name: str | Text | None, what: Text) -> Text:
    return Text("killteam.headline.of", what=what, model=name) if name else what
