"""The questions about wounds: an injury roll, an attack, mortal wounds, and several attackers or targets."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from arbitro.chance import DiceQuestion, Procedure, Table, settle
from arbitro.core import Answer, Text
from arbitro.engine import asks
from arbitro.games.killteam.rules import headlines
from arbitro.games.killteam.rules.attacks.attack import DAMAGE
from arbitro.games.killteam.rules.attacks.engagement import Engagement, best_play
from arbitro.games.killteam.rules.attacks.procedures import (
    SECONDS,
    attack_procedure,
    mortals_procedure,
    volley_procedure,
)
from arbitro.games.killteam.rules.dice import ATTACK_DECISIONS, ATTACK_ROLLS, ATTACKER, DEFENDER, SPANISH, measure
from arbitro.games.killteam.rules.explanations import explain_injury, explain_rerolls
from arbitro.games.killteam.rules.injuries import injury_roll
from arbitro.games.killteam.rules.skirmish import Health, Skirmish
from arbitro.games.killteam.rules.victims import victim
from arbitro.games.killteam.state.characteristics import ONE, Damage, Modifier
from arbitro.games.killteam.state.declarations import Attack, SituatedAttack, check_toughness
from arbitro.games.killteam.state.profiles import (
    MOST_TARGETS,
    PLAIN,
    USUAL_READINGS,
    AnyTarget,
    Attacker,
    Body,
    FleshWounds,
    Readings,
    Situation,
    Source,
)
from arbitro.inputs import Flag, word

MOST_ATTACKERS = 200


class WoundsQuestion(DiceQuestion):
    rolls: ClassVar = ATTACK_ROLLS
    decisions: ClassVar = ATTACK_DECISIONS
    spanish: ClassVar = SPANISH

    readings: Readings = USUAL_READINGS


class InjuryQuestion(WoundsQuestion):
    """`by` is the player who rolls, and `reroll` says that this player has a Tactical Re-roll."""

    damage: Damage = ONE
    flesh_wounds: FleshWounds = 0
    cover: Flag = False
    reanimation: Flag = False
    modifier: Modifier = 0
    by: Annotated[str, word(ATTACKER, DEFENDER, atacante=ATTACKER, defensor=DEFENDER)] = ATTACKER
    reroll: Flag = False


class AttackQuestion(Attack, WoundsQuestion):
    """With `funnel`, odds also say how often the attack gets as far as each roll."""

    target: AnyTarget
    funnel: Flag = False


class VolleyQuestion(WoundsQuestion):
    attacks: Annotated[tuple[SituatedAttack, ...], Field(min_length=1, max_length=MOST_ATTACKERS)]
    targets: Annotated[tuple[AnyTarget, ...], Field(min_length=1, max_length=MOST_TARGETS)]
    funnel: Flag = False


class MortalsQuestion(WoundsQuestion):
    count: Damage
    source: Source
    target: AnyTarget
    attacker: Attacker | None = None
    situation: Situation = PLAIN


@asks(InjuryQuestion)
def injury(question: InjuryQuestion) -> Answer:
    flesh_wounds, rerolls = question.flesh_wounds, frozenset([question.by] if question.reroll else [])
    body = Body(reanimation=question.reanimation, injury_modifier=question.modifier)
    model = victim(Text("killteam.the_target"), body, rerolls, rolled_by=question.by, cover=question.cover)

    def rule(table: Table) -> Skirmish:
        down = Health(0, flesh_wounds, last_damage=measure(table, DAMAGE, question.damage))
        return Skirmish((injury_roll(table, down, model),))

    def result(after: Skirmish) -> dict[str, Any]:
        return {"out_of_action": after.targets[0].out_of_action, "flesh_wounds": after.targets[0].flesh_wounds}

    dice = Text("killteam.dice", count=question.damage.to_data())
    outline = [*explain_injury(model, flesh_wounds, dice), *explain_rerolls(rerolls)]
    before = Health(1, flesh_wounds)
    procedure = Procedure(
        rule,
        result,
        "KT-8",
        headlines=lambda after: headlines.of_target(None, before, after.targets[0]),
        aim=best_play(Skirmish((before,))),
        outline=lambda: outline,
    )
    return settle(procedure, question)


@asks(AttackQuestion, SECONDS)
def attack(question: AttackQuestion) -> Answer:
    check_toughness(question.target, "target")
    engagement = Engagement([question], [question.target], question.readings)
    return settle(attack_procedure(engagement, funnel=question.funnel), question)


@asks(MortalsQuestion)
def mortals(question: MortalsQuestion) -> Answer:
    procedure = mortals_procedure(
        question.count, question.source, question.target, question.attacker, question.situation
    )
    return settle(procedure, question)


@asks(VolleyQuestion, SECONDS)
def volley(question: VolleyQuestion) -> Answer:
    for at, target in enumerate(question.targets):
        check_toughness(target, f"targets.{at}")
    engagement = Engagement(question.attacks, question.targets, question.readings, "attacks")
    return settle(volley_procedure(engagement, funnel=question.funnel), question)
