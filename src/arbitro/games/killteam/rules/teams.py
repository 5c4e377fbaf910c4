"""KT-32: what makes some models a kill team."""

from collections import Counter
from collections.abc import Iterator, Sequence

from arbitro.core import Text
from arbitro.games.killteam.state.datasheets import Model
from arbitro.inputs import fold, listed

FEWEST, MOST = 3, 20
MOST_SPECIALISTS = 3
USUAL_POINTS = 100


def points_of(team: Sequence[Model]) -> int:
    return sum(model.points or 0 for model in team)


def specialism_name(specialism: str) -> Text:
    return Text(f"killteam-tactics.specialism.{specialism}")


def objections(team: Sequence[Model], agreed: int) -> Iterator[Text]:
    if not FEWEST <= len(team) <= MOST:
        yield Text("killteam-teams.size", count=len(team), fewest=FEWEST, most=MOST)
    if len(factions := listed(model.faction for model in team if model.faction)) > 1:
        yield Text("killteam-teams.factions", factions=factions)
    if len(leaders := [model for model in team if model.specialism == "leader"]) != 1:
        yield Text("killteam-teams.leaders", count=len(leaders)) if leaders else Text("killteam-teams.no_leader")
    yield from _about_specialists([model for model in team if not _is(model, "commander")])
    if len(commanders := [model for model in team if _is(model, "commander")]) > 1:
        yield Text("killteam-teams.commanders", count=len(commanders))
    yield from _beyond_max(team)
    if points_of(team) > agreed:
        yield Text("killteam-teams.too_dear", points=points_of(team), agreed=agreed)


def _about_specialists(team: Sequence[Model]) -> Iterator[Text]:
    specialists = [model for model in team if model.specialism not in (None, "leader")]
    if (count := sum(not _is(model, "specialist retainer") for model in specialists)) > MOST_SPECIALISTS:
        yield Text("killteam-teams.specialists", count=count, most=MOST_SPECIALISTS)
    for specialism, count in Counter(model.specialism for model in specialists).items():
        if specialism and count > 1:
            yield Text("killteam-teams.twice", specialism=specialism_name(specialism), count=count)


def _beyond_max(team: Sequence[Model]) -> Iterator[Text]:
    counted: set[int] = set()
    for model in (each for each in team if each.max):
        alike = {at for at, other in enumerate(team) if _same_datasheet(model, other)} - counted
        if model.max and len(alike) > model.max:
            counted |= alike
            yield Text("killteam-teams.max", datasheet=model.datasheet or model.name, count=len(alike), most=model.max)


def _same_datasheet(one: Model, other: Model) -> bool:
    """A file may call a datasheet one thing, and its profile another."""
    named = (one.datasheet or one.name) in (other.datasheet, other.name) or (other.datasheet or other.name) == one.name
    return named and one.max == other.max


def _is(model: Model, keyword: str) -> bool:
    return keyword in map(fold, model.keywords)
