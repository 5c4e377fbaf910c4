"""The questions about the round: a charge, a psychic test, and the Morale phase of one team."""

from collections.abc import Sequence, Set
from typing import Annotated, ClassVar

from pydantic import Field

from arbitro.chance import DiceQuestion, settle
from arbitro.core import Answer, ArbitroError, Text
from arbitro.engine import asks
from arbitro.games.killteam.rules.abilities import bearing_on_model
from arbitro.games.killteam.rules.attacks.engagement import rerolls
from arbitro.games.killteam.rules.dice import ATTACKER, DEFENDER
from arbitro.games.killteam.rules.phases.charges import Charge, charge_procedure, declare_charge
from arbitro.games.killteam.rules.phases.harm import exposed
from arbitro.games.killteam.rules.phases.morale import NERVE_TACTICS, Member, Tested, morale_procedure
from arbitro.games.killteam.rules.phases.psychic import (
    BLAST_RANGE,
    Power,
    check_psybolt_range,
    check_unwarded,
    psychic_procedure,
)
from arbitro.games.killteam.rules.phases.rolls import DECISIONS, HARM_ROLLS, ROUND_SPANISH, lists, with_unapplied
from arbitro.games.killteam.rules.tactics import find_tactic, spelling, unknown_ability
from arbitro.games.killteam.state.characteristics import Inches, Modifier, Names
from arbitro.games.killteam.state.profiles import MOST_MODELS, PLAIN, AnyTarget, Body, Readings, Situation
from arbitro.inputs import Flag


class _PhaseQuestion(DiceQuestion):
    decisions: ClassVar = DECISIONS
    spanish: ClassVar = ROUND_SPANISH

    readings: Readings | None = None


class ChargeQuestion(_PhaseQuestion):
    """`distance` is to the nearest target, and `route` the length of the way there, if that is longer."""

    rolls: ClassVar = lists("charge")

    distance: Inches
    route: Inches = 0
    modifier: Modifier = 0
    reroll_failed: Flag = False
    reroll: Flag = False


class PsychicQuestion(_PhaseQuestion):
    """Psybolt. With `deny`, an enemy psyker tries to deny it."""

    rolls: ClassVar = lists("psychic", "deny", "perils") | HARM_ROLLS

    psyker: AnyTarget
    target: AnyTarget
    modifier: Modifier = 0
    deny: Flag = False
    situation: Situation = PLAIN


class MoraleQuestion(_PhaseQuestion):
    """`using` is on for every model that has it."""

    rolls: ClassVar = lists("break", "nerve")

    models: Annotated[tuple[Member, ...], Field(min_length=1, max_length=MOST_MODELS)]
    broken: Flag = False
    reroll: Flag = False
    using: Names = ()


@asks(ChargeQuestion)
def charge(question: ChargeQuestion) -> Answer:
    declare_charge(question.distance)
    route, modifiers = max(question.distance, question.route), ((question.modifier, "other"),)
    may_reroll = frozenset([ATTACKER] if question.reroll else [])
    return settle(charge_procedure(Charge(route, modifiers, question.reroll_failed, may_reroll)), question)


@asks(PsychicQuestion)
def psychic(question: PsychicQuestion) -> Answer:
    psyker, target, situation = question.psyker, question.target, question.situation
    may_reroll, name = rerolls([psyker], [target]), psyker.name or Text("killteam-round.the_psyker")
    psyker = psyker.model_copy(update={"name": name})
    own = bearing_on_model(psyker, situation, "psychic", target)
    check_psybolt_range(own, situation.distance)
    check_unwarded(target)
    power = Power(
        psyker=exposed(psyker, PLAIN, "perils", may_reroll, by=ATTACKER, owner=ATTACKER),
        target=exposed(target, situation, "psychic", may_reroll, by=ATTACKER, owner=DEFENDER),
        damage=own.value("psybolt_damage"),
        modifiers=((question.modifier, "other"), *own.get("psychic_modifier", ())),
        knacks=frozenset(own),
        deny=() if question.deny else None,
        rerolls=may_reroll,
        caught=situation.distance is not None and situation.distance <= BLAST_RANGE,
    )
    return settle(with_unapplied(psychic_procedure(power), psyker, target), question)


@asks(MoraleQuestion)
def morale(question: MoraleQuestion) -> Answer:
    known = [each for model in question.models for each in model.abilities]
    for field, using in (
        ("using", question.using),
        *((f"models.{at}.using", each.using) for at, each in enumerate(question.models)),
    ):
        for name in using:
            if find_tactic(name) not in NERVE_TACTICS and all(spelling(name) != spelling(each.name) for each in known):
                raise ArbitroError(field, unknown_ability(name, known, NERVE_TACTICS))
    fallen = {each.name for each in question.models if each.out_of_action}
    fallen -= {each.name for each in question.models if not each.out_of_action}
    team = [Tested(each, _body(each, question.using, fallen)) for each in question.models]
    return settle(morale_procedure(team, broken=question.broken, reroll=question.reroll), question)


def _body(model: Member, using: Sequence[str], fallen: Set[str | None]) -> Body:
    """An aura is gone once all who give it are out of action."""
    abilities = tuple(each for each in model.abilities if not (each.given_by and set(each.given_by) <= fallen))
    return Body.model_construct(
        name=model.name,
        flesh_wounds=model.flesh_wounds,
        keywords=model.keywords,
        abilities=abilities,
        using=(*model.using, *using),
        unapplied=tuple(each.name for each in abilities if "nerve" in each.may_change),
    )
