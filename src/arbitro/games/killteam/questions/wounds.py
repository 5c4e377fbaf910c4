"""The questions about wounds: an injury roll, an attack, mortal wounds, and several attackers or targets."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from arbitro.chance.questions import DiceQuestion
from arbitro.chance.settle import settle
from arbitro.chance.table import Procedure, Sequenced, Stage, Table
from arbitro.chance.throws import Roll
from arbitro.core.answers import Answer, Step
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.engine.registry import Ask
from arbitro.games.killteam.rules.declaring import Attack
from arbitro.games.killteam.rules.engagement import (
    FUNNEL,
    Engagement,
    SituatedAttack,
    best_play,
    explain_rerolls,
    named,
    rerolls,
    unapplied,
    unapplied_steps,
)
from arbitro.games.killteam.rules.harm import Victim, measure
from arbitro.games.killteam.rules.injury import Injury
from arbitro.games.killteam.rules.rolls import ATTACK_DECISIONS, ATTACK_ROLLS, SPANISH
from arbitro.games.killteam.rules.scene import ATTACKER, DEFENDER, Health, Scene
from arbitro.games.killteam.rules.sequence import injury_stage
from arbitro.games.killteam.state.profiles import (
    MOST_TARGETS,
    ONE,
    PLAIN,
    USUAL_READINGS,
    AnyTarget,
    Attacker,
    Damage,
    FleshWounds,
    Modifier,
    Readings,
    Situation,
    Target,
)
from arbitro.inputs.fields import Flag, word

MOST_ATTACKERS = 200

Source = Annotated[
    Literal["psychic", "fall", "terrain"],
    word("psychic", "fall", "terrain", psiquico="psychic", poder="psychic", caida="fall", terreno="terrain"),
]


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


def target_result(health: Health) -> dict[str, Any]:
    wounds_left, flesh_wounds, _, injuries, injury_dice, drones = health
    return {
        "out_of_action": not wounds_left,
        "wounds_left": wounds_left,
        "flesh_wounds": flesh_wounds,
        "injuries": injuries,
        "injury_dice": injury_dice,
        "drones_left": drones.left if drones else 0,
    }


def _attacker_result(health: Health) -> dict[str, Any]:
    return {
        "out_of_action": not health.wounds_left,
        "wounds_left": health.wounds_left,
        "flesh_wounds": health.flesh_wounds,
    }


def injury_procedure(question: InjuryQuestion) -> Procedure[Scene]:
    roll = Injury(
        Text("killteam.the_target"),
        question.by,
        own=question.by == DEFENDER,
        cover=question.cover,
        modifier=question.modifier,
        reanimation=question.reanimation,
    )
    start = Scene((Health(1, question.flesh_wounds),), rerolls=frozenset([question.by] * question.reroll))
    damage = Roll("damage", ATTACKER, "KT-5", Text("killteam.roll.damage"))

    def rule(table: Table) -> Scene:
        down = Health(0, question.flesh_wounds, last_damage=measure(table, damage, question.damage))
        return start.with_target(0, *roll.suffer(table, down, start.rerolls))

    def result(scene: Scene) -> dict[str, Any]:
        return {"out_of_action": scene.targets[0].out_of_action, "flesh_wounds": scene.targets[0].flesh_wounds}

    dice = Text("killteam.dice", count=question.damage.to_data())
    steps = [*roll.explain(question.flesh_wounds, dice), *explain_rerolls(start)] if question.mode == "odds" else []
    return Procedure(rule, result, "KT-8", steps, aim=best_play(start))


def mortals_procedure(question: MortalsQuestion) -> Procedure[Scene]:
    target, psychic = question.target, question.source == "psychic"
    # KT-14 and KT-9: only a power is rolled for by the attacker, and only against a power does cover help.
    roll = Injury(
        named(target, "target", 0, 1),
        ATTACKER if psychic else DEFENDER,
        own=not psychic,
        cover=psychic and question.situation.cover,
        modifier=target.injury_modifier + question.situation.injury_modifier,
        reanimation=target.reanimation,
    )
    victim, count = (
        Victim(roll, target.ignore_wounds),
        Roll("mortals", roll.roll.by, "KT-6", Text("killteam.roll.mortals")),
    )
    has_reroll = rerolls([question.attacker] if question.attacker and psychic else [], [] if psychic else [target])
    start = Scene((Health.of_target(target),), rerolls=has_reroll)

    def suffer(table: Table, scene: Scene) -> Scene:
        return scene.with_target(
            0, victim.mortal_wounds(table, scene.targets[0], measure(table, count, question.count)), scene.rerolls
        )

    stages = (Stage(suffer), injury_stage(victim, 0))
    names = unapplied(target)
    steps = unapplied_steps(names)
    if question.mode == "odds":
        steps.append(Step("KT-6", Text("killteam.suffers_mortals", model=victim.name, count=question.count.to_data())))
        steps += [*victim.explain(target.flesh_wounds, 1), *explain_rerolls(start)]
    return Procedure(
        Sequenced(start, stages),
        lambda scene: target_result(scene.targets[0]),
        "KT-6",
        steps,
        aim=best_play(start),
        extra={"unapplied": names},
    )


def _attack_result(scene: Scene) -> dict[str, Any]:
    result = target_result(scene.targets[0])
    if attacker := scene.attackers[0]:
        result.update({f"attacker_{field}": value for field, value in _attacker_result(attacker).items()})
    return result


def attack_procedure(question: AttackQuestion) -> Procedure[Scene]:
    check_toughness(question.target, "target")
    engagement = Engagement([question], [question.target], question.readings, narrating=question.mode == "resolve")
    return _procedure(engagement, _attack_result, question.funnel)


def volley_procedure(question: VolleyQuestion) -> Procedure[Scene]:
    for at, target in enumerate(question.targets):
        check_toughness(target, f"targets.{at}")
    narrating = question.mode == "resolve"
    engagement = Engagement(question.attacks, question.targets, question.readings, narrating=narrating, place="attacks")

    def result(scene: Scene) -> dict[Any, Any]:
        fields: dict[Any, Any] = {"targets_out": sum(target.out_of_action for target in scene.targets)}
        for at, target in enumerate(scene.targets):
            fields.update({("targets", at, field): value for field, value in target_result(target).items()})
        if any(scene.attackers):
            for at, health in enumerate(scene.attackers):
                attacker = _attacker_result(health or Health.of(question.attacks[at].attacker))
                fields.update({("attackers", at, field): value for field, value in attacker.items()})
        return fields

    return _procedure(engagement, result, question.funnel)


def check_toughness(target: Target, field: str) -> None:
    if target.toughness is None:
        raise ArbitroError(f"{field}.toughness", Text("killteam.toughness_missing"))


def _procedure(engagement: Engagement, result: Callable[[Scene], dict[Any, Any]], funnel: bool) -> Procedure[Scene]:
    return Procedure(
        engagement.play,
        result,
        "KT-11",
        engagement.explain(),
        {"unapplied": engagement.unapplied},
        best_play(engagement.start),
        milestones=FUNNEL if funnel else (),
    )


def injury(question: InjuryQuestion) -> Answer:
    return settle(injury_procedure(question), question)


def attack(question: AttackQuestion) -> Answer:
    return settle(attack_procedure(question), question)


def mortals(question: MortalsQuestion) -> Answer:
    return settle(mortals_procedure(question), question)


def volley(question: VolleyQuestion) -> Answer:
    return settle(volley_procedure(question), question)


INJURY = Ask(InjuryQuestion, injury)
ATTACK = Ask(AttackQuestion, attack)
MORTALS = Ask(MortalsQuestion, mortals)
VOLLEY = Ask(VolleyQuestion, volley)
