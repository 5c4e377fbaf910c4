"""Every question, from its samples: whatever is asked gets an answer or a clear error."""

import json
import random

import pytest

import arbitro
from arbitro import referee
from arbitro.chance.questions import DiceQuestion
from tests.fuzz.inventing import Inventor
from tests.fuzz.trials import LENGTH, by_hand, is_small
from tests.samples import WITH_DICE, WITHOUT_DICE, questions
from tests.saves.mutation import mutated

SAMPLES = [*questions(WITH_DICE), *questions(WITHOUT_DICE)]

pytestmark = pytest.mark.usefixtures("small_budget")
every_question = pytest.mark.parametrize("name", referee.question_names())


def samples_of(name):
    found = [each for each in SAMPLES if each["ask"] == name]
    assert found, f"{name} needs a sample in tests/samples.py"
    return found


def ask(question):
    answer = arbitro.ask(question, lang="es")
    json.dumps(answer, allow_nan=False)
    return answer


@every_question
def test_mangled(trials, name):
    rng = random.Random(name)
    for sample in rng.choices(samples_of(name), k=8 * LENGTH):
        with trials.of(question := mutated(sample, rng)):
            ask(question)
    trials.check(answers=0)


@every_question
def test_valid_but_ever_odder(trials, name):
    """Each small change that is answered is kept, so that odd values and limits pile up."""
    rng, form = random.Random(name), referee.find_question(name).form
    inventor = Inventor.of(form, rng)
    for question in rng.choices(samples_of(name), k=LENGTH):
        for _ in range(20):
            odder = inventor.varied("form", question)
            with trials.of(sent := dict(odder)):
                if not issubclass(form, DiceQuestion):
                    answer = ask(sent)
                elif way := rng.choice([{"mode": "odds"}, {"seed": rng.randrange(100)}, None]):
                    sent |= way
                    answer = ask(sent)
                else:
                    answer = by_hand(ask, sent, rng)
                question = odder if answer["legal"] and is_small(odder) else question
    trials.check()
