"""KT-28: command points."""

from collections.abc import Iterator

from arbitro.core import Text
from arbitro.games.killteam.rules.phases.standing import could_have, effects
from arbitro.games.killteam.rules.tactics import title
from arbitro.games.killteam.state.match import MOST_COMMAND_POINTS, Match, Seat, Team

_POINTS_FOR_ONE = 10
# The ability that army files give a Leader for its command point.
_RESOURCEFUL = "Resourceful"


def leaders_points(match: Match, number: int) -> Iterator[tuple[int, str | Text]]:
    """What a team's Leader, and any ability like its own, add to the round's. Each comes with its cause."""
    able = [Seat(number, at) for at, model in enumerate(match.teams[number].models) if model.able]
    extra = {
        ability.name: (points, title(ability))
        for seat in able
        if could_have(match, seat, "command_points")
        for points, ability in effects(match, seat).by_ability("command_points")
    }
    if extra.pop(_RESOURCEFUL, None) or any(match.model(seat).datasheet.specialism == "leader" for seat in able):
        yield 1, Text("killteam-round.points.leader")
    yield from extra.values()


def _cost(team: Team) -> int | None:
    points = [model.datasheet.points for model in team.models]
    return None if None in points else sum(filter(None, points))


def first_points(match: Match, number: int) -> int:
    """Those with which a team begins. It is cheaper than another only if both have points for every model."""
    own, dearest = _cost(match.teams[number]), max(_cost(team) or 0 for team in match.teams)
    cheaper = (dearest - own) // _POINTS_FOR_ONE if own and match.round == 1 else 0
    points = 1 + cheaper + sum(points for points, _ in leaders_points(match, number))
    return min(max(0, points), MOST_COMMAND_POINTS)
