"""Kill Team's abilities: any effects, under any conditions, on every model and weapon of a question or a game."""

import json
import random

import pytest

import arbitro
from arbitro import referee
from arbitro.games.killteam.play import PLAY
from arbitro.games.killteam.state.abilities import Ability, Effect
from tests.fuzz.inventing import Inventor
from tests.fuzz.trials import LENGTH, check_opens, playing_on
from tests.playthroughs.record import script
from tests.samples import WITH_DICE, WITHOUT_DICE, questions

SAMPLES = [each for each in (*questions(WITH_DICE), *questions(WITHOUT_DICE)) if each["ask"].startswith("killteam.")]
CHANGES = [name for name in Effect.model_fields if name != "when"]

pytestmark = pytest.mark.usefixtures("small_budget")


def abilities(inventor, changes):
    """One with so many changes that always hold, and one with conditions and limits of any kind."""
    rng = inventor.rng

    def effect():
        return {name: inventor.sound(Effect, name) for name in rng.sample(CHANGES, changes)}

    terms = rng.sample([name for name in Ability.model_fields if name not in ("name", "effects")], 2)
    odd = {name: inventor.sound(Ability, name, name="a") for name in terms}
    when = inventor.sound(Effect, "when")
    odd |= {"name": "Odd", "chosen": rng.random() < 0.3, "effects": [effect() | {"when": when}]}
    return [{"name": "Always", "effects": [effect()]}, odd]


def gifted(data, schema, inventor, giver):
    """The data with abilities wherever its schema takes them."""
    for option in inventor.options(schema):
        if isinstance(data, list) and "items" in option:
            return [gifted(each, option["items"], inventor, giver) for each in data]
        if isinstance(data, dict) and (fields := option.get("properties")):
            inner = {name: gifted(value, fields.get(name, {}), inventor, giver) for name, value in data.items()}
            if "abilities" in fields:
                inner["abilities"] = abilities(giver, giver.rng.choice([1, 4, 12]))
                inner |= {"using": ["Odd"]} if "using" in fields and inner["abilities"][1].get("chosen") else {}
            return inner
    return data


def is_gifted(sample):
    inventor = Inventor.of(referee.find_question(sample["ask"]).form, None)
    return any(path[-1] == "abilities" for _, path, _ in inventor.limits(sample))


@pytest.mark.parametrize("name", dict.fromkeys(each["ask"] for each in SAMPLES if is_gifted(each)))
def test_in_each_question(trials, name):
    rng = random.Random(name)
    inventor, giver = Inventor.of(referee.find_question(name).form, rng), Inventor.of(Ability, rng)
    for sample in rng.choices([each for each in SAMPLES if each["ask"] == name], k=6 * LENGTH):
        question = gifted(sample, inventor.schemas["form"], inventor, giver)
        if name in WITH_DICE:
            question |= rng.choice([{"mode": "odds"}, {"seed": 1}, {}])
        with trials.of(question):
            json.dumps(arbitro.ask(question, lang="es"))
    trials.check()


def test_in_random_play(trials):
    rng = random.Random(1)
    setup = next(line for line in script("killteam") if isinstance(line, dict))
    for _ in range(2 * LENGTH):
        inventor, teams = Inventor.of(Ability, rng), json.loads(json.dumps(setup["teams"]))
        for model in (each for team in teams for each in team["models"]):
            model["abilities"] = abilities(inventor, 6)
        state = PLAY.start({"teams": teams}, None)
        with trials.of({"actions": (actions := []), "teams": teams}):
            check_opens(PLAY, playing_on(PLAY, state, actions, 30, rng))
    trials.check()
