"""Each limit that a form states: at it there is an answer or a clear error, and past it the field is named."""

import json
import random
import sys
from contextlib import suppress

import pytest

import arbitro
from arbitro import ArbitroError, referee
from arbitro.core import TooMuchWork
from arbitro.engine import registry
from arbitro.inputs import read
from tests.fuzz.inventing import Inventor
from tests.fuzz.limits import at_and_past, check_refused
from tests.fuzz.trials import LENGTH, is_small
from tests.samples import DATASHEET, LED, PROFILE, SHOOTER, SOLDIER, TARGET, WITH_DICE, WITHOUT_DICE, questions
from tests.saves.mutation import places

pytestmark = pytest.mark.usefixtures("small_budget")

RIDERS = LED | {"models": 10, "frontage": 5, "unbreakable": False, "missile": "bow"}
RIDERS |= {"mount": {"weapon_skill": 3, "strength": 3, "initiative": 3}, "champion": {}, "ballistic_skill": 3}
SAMPLES = [
    {"ask": "whfb.fight", "a": RIDERS, "b": SOLDIER | {"models": 3}},
    {"ask": "whfb.shoot", "shooter": RIDERS, "target": RIDERS},
    *questions(WITH_DICE),
    *questions(WITHOUT_DICE),
]


@pytest.mark.parametrize("game", registry.NAMES)
def test_each_limit_of_each_question(trials, game):
    """A record that several questions share is tried in the first, and in all of them in a longer run."""
    rng, seen = random.Random(game), set()
    for sample in (each for each in SAMPLES if each["ask"].startswith(game)):
        name = sample["ask"]
        form = referee.find_question(name).form
        for title, path, schema in Inventor.of(form, rng).limits(sample):
            if (limit := (title, path[-1], *schema, LENGTH > 1 and name)) in seen:
                continue
            within, past = at_and_past(sample, path, schema)
            if past:
                seen.add(limit)
                with trials.of([name, path]):
                    check_refused(form, past, path)
            for question in within:
                way = rng.choice([{"mode": "odds"}, {"seed": 1}]) if name in WITH_DICE else {}
                with trials.of([path, way, question]):
                    json.dumps(arbitro.ask(question | way, lang="es"), allow_nan=False)
    assert seen
    trials.check()


@pytest.mark.parametrize("name", referee.question_names())
def test_many_limits_at_once(trials, name):
    rng, form = random.Random(name), referee.find_question(name).form
    for question in rng.choices([each for each in SAMPLES if each["ask"] == name], k=LENGTH):
        limits = list(Inventor.of(form, rng).limits(question))
        # Those that the sample gives are the ones that matter most to its question.
        given = {key for _, key in places(question)}
        limits = [each for each in limits if rng.random() < (0.5 if each[1][-1] in given else 0.1)]
        for _, path, schema in rng.sample(limits, min(len(limits), 8)):
            # Full lists within full lists take seconds just to read, so they are left to a longer run.
            if "maxItems" in schema and LENGTH == 1 and not is_small(question):
                continue
            for extreme in at_and_past(question, path, schema)[0][-1:]:
                with suppress(ArbitroError):
                    read(form, extreme)
                    question = extreme
        way = rng.choice([{"mode": "odds"}, {"seed": 1}, {}]) if name in WITH_DICE else {}
        with trials.of([way, question]):
            json.dumps(arbitro.ask(question | way, lang="es"), allow_nan=False)
    trials.check(answers=0)


@pytest.mark.parametrize("game", registry.NAMES)
def test_every_number_has_a_limit_and_every_choice_an_option(game):
    play, found = registry.game(game).play, registry.game(game)
    for form in (*(found.question(name).form for name in found.questions), *play.actions.values(), play.state):
        for schema, key in places(Inventor.of(form, None).schemas):
            if key == "type" and schema[key] in ("integer", "number"):
                assert schema.keys() & {"maximum", "enum", "const"}, (form, schema)
            assert key != "enum" or schema[key], form


def block(models, frontage, **more):
    return SOLDIER | {"models": models, "frontage": frontage} | more


HEROES = [PROFILE | {"initiative": at, "wounds": 3} for at in range(40)]
PISTOLS = DATASHEET | {"weapons": [{"name": f"Pistol {at}", "type": "Pistol 1", "strength": 4} for at in range(500)]}
SAME_PISTOLS = DATASHEET | {"weapons": ["Pistol 1 S4"] * 12}
TOO_HEAVY = {
    "2,000 wide": {"ask": "whfb.fight", "mode": "odds", "a": block(2000, 2000), "b": block(2000, 2000)},
    "300 bolt throwers": {
        "ask": "whfb.shoot",
        "mode": "odds",
        "shooter": block(300, 300, missile="bolt_thrower", ballistic_skill=3),
        "target": block(2000, 20, wounds=3),
    },
    "100 frontages": {"ask": "whfb.frontage", "a": block(100, 10), "b": block(100, 20), "frontages": [*range(1, 101)]},
    "80 units with 1,600 heroes": {
        "ask": "whfb.combat",
        "mode": "odds",
        "a": [block(100, 50, name=f"a{at}", heroes=HEROES) for at in range(40)],
        "b": [block(100, 50, name=f"b{at}") for at in range(40)],
        "contacts": [{"unit": f"a{at}", "enemy": f"b{at}", "fighting": 5, "enemy_fighting": 5} for at in range(40)],
    },
    "200 nerve tests": {
        "ask": "killteam.morale",
        "mode": "odds",
        "models": [{"leadership": 3 + at % 9, "flesh_wounds": 1 + at % 3} for at in range(200)],
        "broken": True,
        "reroll": True,
    },
    "200 shots at 200 drones": {
        "ask": "killteam.attack",
        "mode": "odds",
        "attacker": SHOOTER,
        "weapons": ["Heavy 200 S5"],
        "target": TARGET | {"wounds": 200, "drones": 200},
    },
    "500 pistols": {"ask": "killteam.per_point", "models": [PISTOLS], "enemy": [PISTOLS]},
    "pistols that never combine": {
        "ask": "killteam.per_point",
        "models": [SAME_PISTOLS],
        "enemy": [DATASHEET | {"wounds": wounds} for wounds in range(1, 50)],
    },
}


@pytest.mark.parametrize("question", TOO_HEAVY.values(), ids=TOO_HEAVY)
def test_the_budget_counts_the_work_that_is_done(question):
    """Calls stand in for time. Work that no budget counts would make many more."""
    calls = 0

    def count(_, event, __):
        nonlocal calls
        calls += event == "call"

    referee.find_question(question["ask"])
    sys.setprofile(count)
    try:
        with pytest.raises(TooMuchWork):
            arbitro.ask(question)
    finally:
        sys.setprofile(None)
    assert calls < 1_500_000
