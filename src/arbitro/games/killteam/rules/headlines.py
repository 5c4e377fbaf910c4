"""How an attack ended, in a few words."""

from collections.abc import Iterator, Sequence

from arbitro.core import Text
from arbitro.games.killteam.rules.skirmish import Drones, Health
from arbitro.games.killteam.state.profiles import Body


def of_target(name: str | Text | None, before: Health, after: Health, drones: Sequence[Body] = ()) -> Iterator[Text]:
    yield _naming(name, _harm(before, after) or _marks(after) or Text("killteam.headline.no_harm"))
    lost = before.drones_left - after.drones_left
    if lost and all(each.name for each in drones[:lost]):
        yield from (_naming(each.name, Text("killteam.headline.out_of_action")) for each in drones[:lost])
    elif lost:
        yield Text("killteam.headline.drones_lost", count=lost)
    if after.drones and (unhit := Drones.of(drones[lost:])) and after.drones != unhit:
        was, now = (Health(each.wounds_left, each.flesh_wounds) for each in (unhit, after.drones))
        if drones[lost].name and (harm := _harm(was, now)):
            yield _naming(drones[lost].name, harm)
        else:
            flesh_wound = now.flesh_wounds != was.flesh_wounds
            yield Text("killteam.headline.drone_hurt" if flesh_wound else "killteam.headline.drone_wounded")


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


def _marks(after: Health) -> Text | None:
    if after.markerlights:
        return Text("killteam.headline.markerlights", count=after.markerlights)
    return Text("killteam.headline.afflicted") if after.afflicted else None


def _naming(name: str | Text | None, what: Text) -> Text:
    return Text("killteam.headline.of", what=what, model=name) if name else what
