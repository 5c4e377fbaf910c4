"""Mortal wounds that come from no attack."""

from collections.abc import Callable
from typing import Any, NamedTuple

from arbitro.chance import Aim, Procedure, Table
from arbitro.core import Text
from arbitro.games.killteam.rules import headlines
from arbitro.games.killteam.rules.abilities import bearing_on_victim
from arbitro.games.killteam.rules.attacks.engagement import best_play
from arbitro.games.killteam.rules.dice import ATTACKER, Rerolls
from arbitro.games.killteam.rules.explanations import explain_victim
from arbitro.games.killteam.rules.injuries import injury_roll, mortal_wounds
from arbitro.games.killteam.rules.skirmish import Health, Skirmish
from arbitro.games.killteam.rules.victims import Victim, victim
from arbitro.games.killteam.state.abilities import Occasion
from arbitro.games.killteam.state.profiles import Body, Situation


class Exposed(NamedTuple):
    """A model that may suffer them, and how it stands."""

    victim: Victim
    health: Health


def suffer(table: Table, health: Health, model: Victim, count: int) -> Health:
    """KT-6 and KT-8: one after another, and then an injury roll if it is down."""
    health = mortal_wounds(table, health, model, count)
    return table.call(injury_roll, health, model) if health.last_damage else health


def exposed(model: Body, situation: Situation, cause: Occasion, rerolls: Rerolls, *, by: str, owner: str) -> Exposed:
    """KT-9 and KT-14: the player `by` makes its injury roll. Cover helps only against a power."""
    name, cover = model.name or Text("killteam.the_target"), cause == "psychic" and situation.cover
    modifier, effects = situation.injury_modifier, bearing_on_victim(model, situation, cause)
    hurt = victim(name, model, rerolls, rolled_by=by, owner=owner, cover=cover, modifier=modifier, effects=effects)
    return Exposed(hurt, Health.of(model))


class Harmed(NamedTuple):
    """`mortals` is None if nothing came of it."""

    health: Health
    mortals: int | None


def harm_procedure(model: Exposed, how_many: Callable[[Table, Victim], int | None], cites: str) -> Procedure[Harmed]:
    """Whatever rule says `how_many` mortal wounds a model suffers, and what they do to it."""
    before, scores = model.health, best_play(Skirmish((model.health,))).scores

    def rule(table: Table) -> Harmed:
        count = how_many(table, model.victim)
        return Harmed(suffer(table, before, model.victim, count) if count else before, count)

    def result(harmed: Harmed) -> dict[str, Any]:
        health = harmed.health
        return {
            "out_of_action": health.out_of_action,
            "wounds_left": health.wounds_left,
            "flesh_wounds": health.flesh_wounds,
        }

    return Procedure(
        rule,
        result,
        cites,
        headlines=lambda harmed: headlines.of_target(model.victim.name, before, harmed.health),
        aim=Aim(ATTACKER, lambda harmed: scores(Skirmish((harmed.health,)))),
        outline=lambda: explain_victim(model.victim, before.flesh_wounds, 1),
    )
