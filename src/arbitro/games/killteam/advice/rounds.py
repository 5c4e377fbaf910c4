"""The chance that the same attack, made round after round, has taken its target out of action."""

from fractions import Fraction
from typing import Annotated

from arbitro.chance.budget import Budget, too_much_work
from arbitro.chance.table import Stage, Table
from arbitro.core.answers import Answer, Step
from arbitro.core.errors import TooMuchWork
from arbitro.core.language import Text, percent
from arbitro.engine.registry import Ask
from arbitro.games.killteam.advice.outlook import Analysis, explorer, outlook
from arbitro.games.killteam.questions.wounds import check_toughness
from arbitro.games.killteam.rules.declaring import Attack
from arbitro.games.killteam.rules.engagement import Engagement
from arbitro.games.killteam.rules.scene import Health, Scene
from arbitro.games.killteam.state.profiles import AnyTarget
from arbitro.inputs.fields import whole

MOST_ROUNDS = 60
# Python refuses to spell an integer of more than 4,300 digits.
_MOST_BITS = 14_000

Rounds = Annotated[int, whole(1, MOST_ROUNDS)]


class RoundsQuestion(Attack, Analysis):
    target: AnyTarget
    rounds: Rounds = 5


def _carried_over(health: Health) -> Health:
    """Without the count of this round's injury rolls, so that scenes that will play out alike are equal."""
    return health._replace(injuries=0, injury_dice=0)


def _is_over(scene: Scene) -> bool:
    return any(health and health.out_of_action for health in (*scene.targets, *scene.attackers))


def answer_rounds(question: RoundsQuestion) -> Answer:
    check_toughness(question.target, "target")
    engagement = Engagement([question], [question.target], question.readings)
    start = engagement.start

    def one_round(table: Table, scene: Scene) -> Scene:
        after = table.sequence(scene, engagement.stages)
        attackers = tuple(health and _carried_over(health) for health in after.attackers)
        # KT-15: the Tactical Re-roll is there again in the next round's phase.
        return Scene(tuple(map(_carried_over, after.targets)), attackers, start.rerolls)

    # One explorer serves every horizon, so each scene's round is explored once.
    budget = Budget(2 * question.effort)
    shared = explorer(budget)

    def after(rounds: int) -> dict[str, int | Fraction]:
        stages = (Stage(lambda table, scene: table.call(one_round, scene), rounds, _is_over),)
        had = budget.arithmetic
        found = outlook(lambda table: table.sequence(start, stages), start, shared)
        if max(found.out_of_action[0].denominator, found.risk.denominator).bit_length() > _MOST_BITS:
            raise TooMuchWork("rounds", Text("killteam-analysis.too_many_rounds", most=rounds - 1))
        # Each later round takes at least as much arithmetic as this one.
        if (had - budget.arithmetic) * (question.rounds - rounds) > budget.arithmetic:
            raise too_much_work()
        return {"round": rounds, "out_of_action": found.out_of_action[0], "attacker_out_of_action": found.risk}

    rounds = [after(number) for number in range(1, question.rounds + 1)]
    last = percent(rounds[-1]["out_of_action"])
    steps = [
        *engagement.explain(),
        Step("KT-10", Text("killteam-analysis.rounds_carry_over")),
        Step("KT-8", Text("killteam-analysis.after_rounds", count=question.rounds, chance=last)),
    ]
    return Answer(steps, result={"rounds": rounds}, extra={"unapplied": engagement.unapplied})


ROUNDS = Ask(RoundsQuestion, answer_rounds)
