"""Attacks and mortal wounds with their results, as both the questions and a saved game resolve them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from arbitro.chance import Amount, Procedure, Sequenced, Stage, Table
from arbitro.core import Step, Text
from arbitro.games.killteam.rules import headlines
from arbitro.games.killteam.rules.abilities import bearing_on_victim
from arbitro.games.killteam.rules.attacks.attack import MORTALS
from arbitro.games.killteam.rules.attacks.engagement import Engagement, best_play, named, rerolls, unapplied
from arbitro.games.killteam.rules.attacks.sequence import injury_stage
from arbitro.games.killteam.rules.attacks.volley import Volley, bodily, target_result
from arbitro.games.killteam.rules.choosing import check_using
from arbitro.games.killteam.rules.dice import ATTACKER, DEFENDER, measure
from arbitro.games.killteam.rules.explanations import (
    explain_abilities,
    explain_rerolls,
    explain_unapplied,
    explain_victim,
)
from arbitro.games.killteam.rules.injuries import mortal_wounds
from arbitro.games.killteam.rules.skirmish import Health, Skirmish, drones_of
from arbitro.games.killteam.rules.victims import victim
from arbitro.games.killteam.state.profiles import Attacker, Situation, Source, Target

# The work budget of an attack's odds.
SECONDS = 10
FUNNEL = ("hit", "wound", "unsaved", "injury_roll", "out_of_action")


def attack_procedure(engagement: Engagement, *, funnel: bool) -> Procedure[Skirmish]:
    """One attacker and one target."""

    def result(skirmish: Skirmish) -> dict[str, Any]:
        fields = target_result(skirmish.targets[0], engagement)
        if attacker := skirmish.attackers[0]:
            fields |= {f"attacker_{field}": value for field, value in bodily(attacker).items()}
        return fields

    return _procedure(engagement, result, funnel)


def volley_procedure(engagement: Engagement, *, funnel: bool) -> Procedure[Skirmish]:
    volley = Volley(engagement)
    return replace(_procedure(engagement, volley.whole_result, funnel), apart=volley)


def _procedure(
    engagement: Engagement, result: Callable[[Skirmish], dict[Any, Any]], funnel: bool
) -> Procedure[Skirmish]:
    return Procedure(
        engagement.play,
        result,
        "KT-11",
        steps=engagement.steps,
        extra={"unapplied": engagement.unapplied},
        headlines=partial(_headlines, engagement),
        aim=best_play(engagement.start),
        outline=engagement.outline,
        milestones=FUNNEL if funnel else (),
        odds_to_the_end=True,
    )


def _headlines(engagement: Engagement, after: Skirmish) -> Iterator[Text]:
    before, among = engagement.start, len(engagement.targets)
    for at, target in enumerate(engagement.targets):
        name = named(target, "target", at, among) if among > 1 else target.name
        yield from headlines.of_target(name, before.targets[at], after.targets[at], drones_of(target))
    for at, attack in enumerate(engagement.attacks):
        if (was := before.attackers[at]) and (now := after.attackers[at]):
            yield from headlines.of_bearer(named(attack.attacker, "attacker", at, len(engagement.attacks)), was, now)


def mortals_procedure(
    count: Amount,
    source: Source,
    target: Target,
    attacker: Attacker | None,
    situation: Situation,
) -> Procedure[Skirmish]:
    # KT-14: the attacker rolls for what it caused. KT-9: cover helps only against shots and powers.
    caused = source not in ("fall", "terrain")
    by = ATTACKER if caused else DEFENDER
    may_reroll = rerolls([attacker] if attacker and caused else [], [] if caused else [target])
    check_using(attacker or Attacker.model_construct(), (), [target], [situation])
    effects = bearing_on_victim(target, situation, source)
    model = victim(
        named(target, "target", 0, 1),
        target,
        may_reroll,
        rolled_by=by,
        cover=source in ("psychic", "shooting") and situation.cover,
        modifier=situation.injury_modifier,
        effects=effects,
    )
    start, names = Skirmish((Health.of(target),)), unapplied(target)

    def suffer(table: Table, skirmish: Skirmish) -> Skirmish:
        rolled = measure(table, MORTALS._replace(by=by), count)
        return skirmish.with_target(0, mortal_wounds(table, skirmish.targets[0], model, rolled))

    def outline() -> Iterator[Step]:
        yield Step("KT-6", Text("killteam.suffers_mortals", model=model.name, count=count.to_data()))
        yield from explain_victim(model, target.flesh_wounds, 1)
        yield from explain_rerolls(may_reroll)

    return Procedure(
        Sequenced(start, (Stage(suffer), injury_stage(model, 0))),
        lambda skirmish: target_result(skirmish.targets[0]),
        "KT-6",
        steps=[*explain_unapplied(names), *explain_abilities(effects.applied, effects.unsure)],
        extra={"unapplied": names},
        headlines=lambda after: headlines.of_target(target.name, start.targets[0], after.targets[0]),
        aim=best_play(start),
        outline=outline,
        odds_to_the_end=True,
    )
