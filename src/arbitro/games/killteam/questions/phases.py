"""The questions about the round: a charge, a psychic test, and the Morale phase of one team."""

from typing import Annotated, ClassVar

from pydantic import Field

from arbitro.chance import DiceQuestion, settle
from arbitro.core import Answer, Text
from arbitro.engine import asks
from arbitro.games.killteam.rules.dice import ATTACKER, MORALE_DECISIONS, MORALE_ROLLS
from arbitro.games.killteam.rules.engagement import named, rerolls
from arbitro.games.killteam.rules.phases.charges import Charge, charge_procedure, declare_charge
from arbitro.games.killteam.rules.phases.harm import Exposed
from arbitro.games.killteam.rules.phases.morale import Member, morale_procedure
from arbitro.games.killteam.rules.phases.psychic import BLAST_RANGE, Power, check_psybolt_range, psychic_procedure
from arbitro.games.killteam.rules.phases.rolls import HARM_ROLLS, ROUND_SPANISH, lists
from arbitro.games.killteam.rules.skirmish import Health
from arbitro.games.killteam.rules.victims import victim
from arbitro.games.killteam.state.characteristics import Inches, Modifier
from arbitro.games.killteam.state.profiles import MOST_MODELS, PLAIN, AnyTarget, Readings, Situation
from arbitro.inputs import Flag


class _PhaseQuestion(DiceQuestion):
    decisions: ClassVar = MORALE_DECISIONS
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
    rolls: ClassVar = MORALE_ROLLS

    models: Annotated[tuple[Member, ...], Field(min_length=1, max_length=MOST_MODELS)]
    broken: Flag = False
    reroll: Flag = False


@asks(ChargeQuestion)
def charge(question: ChargeQuestion) -> Answer:
    declare_charge(question.distance)
    route, modifiers = max(question.distance, question.route), ((question.modifier, "other"),)
    may_reroll = frozenset([ATTACKER] if question.reroll else [])
    return settle(charge_procedure(Charge(route, modifiers, question.reroll_failed, may_reroll)), question)


@asks(PsychicQuestion)
def psychic(question: PsychicQuestion) -> Answer:
    psyker, target, situation = question.psyker, question.target, question.situation
    check_psybolt_range(situation.distance)
    may_reroll, name = rerolls([psyker], [target]), psyker.name or Text("killteam-round.the_psyker")
    struck = victim(
        named(target, "target", 0, 1),
        target,
        may_reroll,
        rolled_by=ATTACKER,
        cover=situation.cover,
        modifier=situation.injury_modifier,
    )
    power = Power(
        psyker=Exposed(victim(name, psyker, may_reroll, rolled_by=ATTACKER, owner=ATTACKER), Health.of(psyker)),
        target=Exposed(struck, Health.of(target)),
        modifiers=((question.modifier, "other"),),
        deny=() if question.deny else None,
        rerolls=may_reroll,
        caught=situation.distance is not None and situation.distance <= BLAST_RANGE,
    )
    return settle(psychic_procedure(power), question)


@asks(MoraleQuestion)
def morale(question: MoraleQuestion) -> Answer:
    return settle(morale_procedure(question.models, broken=question.broken, reroll=question.reroll), question)
