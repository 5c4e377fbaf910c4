"""What every analysis shares: its common fields, and the exact outlook of an engagement."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from arbitro.chance import MOST_EFFORT, Explorer, Sequenced
from arbitro.chance.odds.sums import tally
from arbitro.chance.odds.trees import Key
from arbitro.games.killteam.rules.attacks.engagement import best_play
from arbitro.games.killteam.rules.skirmish import Skirmish
from arbitro.games.killteam.state.profiles import Readings
from arbitro.inputs import Question, whole, word


class Analysis(Question):
    """It is all odds, so either mode gives the same answer."""

    mode: Annotated[Literal["resolve", "odds"], word("resolve", "odds")] = "resolve"
    effort: Annotated[int, whole(1, MOST_EFFORT)] = 1
    readings: Readings = Field(default_factory=Readings.model_construct)


class Outlook(NamedTuple):
    """`scores` is what the attacker maximises, in order: targets out of action, flesh wounds and wounds lost."""

    scores: tuple[Fraction, ...]
    out_of_action: tuple[Fraction, ...]
    # The chance that the attacker's own weapon takes it out of action.
    risk: Fraction


def outlook(play: Sequenced[Skirmish], explorer: Explorer | None = None) -> Outlook:
    """With each player choosing as well as possible."""
    weights, scores, total = tally((explorer or Explorer()).whole(play), _fallen, best_play(play.start))
    return Outlook(
        tuple(Fraction(score, total) for score in scores),
        tuple(Fraction(weights.get(at, 0), total) for at in range(len(play.start.targets))),
        Fraction(weights.get("attacker", 0), total),
    )


def _fallen(key: Key) -> Iterator[Hashable]:
    skirmish: Skirmish = key[0]
    yield from (at for at, target in enumerate(skirmish.targets) if target.out_of_action)
    if any(attacker and attacker.out_of_action for attacker in skirmish.attackers):
        yield "attacker"
