"""The chance that the same attack, made round after round, has taken its target out of action."""

from fractions import Fraction
from typing import Annotated

from arbitro.chance import Explorer, Sequenced, Stage, Table
from arbitro.chance.odds.cases import in_order
from arbitro.core import Answer, Step, Text, TooMuchWork, percent
from arbitro.engine import asks
from arbitro.games.killteam.advice.outlook import Analysis, outlook
from arbitro.games.killteam.rules.attacks.engagement import Engagement
from arbitro.games.killteam.rules.attacks.procedures import SECONDS
from arbitro.games.killteam.rules.skirmish import Health, Skirmish
from arbitro.games.killteam.state.declarations import Attack, check_toughness
from arbitro.games.killteam.state.profiles import AnyTarget
from arbitro.inputs import whole

MOST_ROUNDS = 60
# Python refuses to spell an integer of more than 4,300 digits.
_MOST_BITS = 14_000

Rounds = Annotated[int, whole(1, MOST_ROUNDS)]


class RoundsQuestion(Attack, Analysis):
    target: AnyTarget
    rounds: Rounds = 5


def _carried_over(health: Health) -> Health:
    """Without the count of this round's injury rolls, so that skirmishs that will play out alike are equal."""
    return health._replace(injuries=0, injury_dice=0)


def _is_over(skirmish: Skirmish) -> bool:
    return any(health and health.out_of_action for health in (*skirmish.targets, *skirmish.attackers))


@asks(RoundsQuestion, SECONDS)
def over_rounds(question: RoundsQuestion) -> Answer:
    check_toughness(question.target, "target")
    engagement = Engagement([question], [question.target], question.readings)

    def one_round(table: Table, skirmish: Skirmish) -> Skirmish:
        after = table.sequence(skirmish, engagement.play.stages)
        # KT-15: the Tactical Re-roll is there again in the next round's phase.
        table.renew()
        attackers = tuple(health and _carried_over(health) for health in after.attackers)
        return Skirmish(tuple(map(_carried_over, after.targets)), attackers)

    # One explorer serves every horizon, so each state's round is explored once.
    shared = Explorer()

    def after(rounds: int) -> dict[str, int | Fraction]:
        stage = Stage(lambda table, skirmish: table.call(one_round, skirmish), rounds, _is_over)
        found = outlook(Sequenced(engagement.start, (stage,)), shared)
        if max(found.out_of_action[0].denominator, found.risk.denominator).bit_length() > _MOST_BITS:
            raise TooMuchWork("rounds", Text("killteam-analysis.too_many_rounds", most=rounds - 1))
        return {"round": rounds, "out_of_action": found.out_of_action[0], "attacker_out_of_action": found.risk}

    rounds = list(map(after, in_order(range(1, question.rounds + 1))))
    last = percent(rounds[-1]["out_of_action"])
    steps = [
        *engagement.steps,
        *engagement.outline(),
        Step("KT-10", Text("killteam-analysis.rounds_carry_over")),
        Step("KT-8", Text("killteam-analysis.after_rounds", count=question.rounds, chance=last)),
    ]
    return Answer(steps, result={"rounds": rounds}, extra={"unapplied": engagement.unapplied})
