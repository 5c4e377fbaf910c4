"""The odds of a volley are those of the slow twin, for troops made up at random."""

import random

import pytest

import arbitro
from tests.whfb.shooting_twin import WEAPONS, Twin
from tests.whfb.test_combat_odds import some


def block(rng, most):
    models = rng.randint(1, most)
    return {"models": models, "frontage": rng.randint(1, models)}


@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_volley(weapon):
    rng, reach, bolts = random.Random(weapon), WEAPONS[weapon][0], weapon == "bolt_thrower"
    for _ in range(40 if bolts else 15):
        shooter = block(rng, 2 if bolts else 8) | {"ballistic_skill": rng.randint(2, 7), "strength": rng.randint(2, 5)}
        shooter |= {"missile": weapon} | some(rng, ("poison", "flaming"), 0.3)
        target = block(rng, 9) | {"toughness": rng.randint(1, 7), "wounds": rng.choice((1, 1, 2, 3))}
        target |= {"save": rng.randint(1, 7), "ward": rng.choice((4, 6, 7, 7))}
        target |= some(rng, ("regeneration", "skirmishers", "large_target", "undead"), 0.2)
        situation = {"distance": rng.choice((1, reach / 2, reach / 2 + 0.1, reach, reach, reach + 0.1))}
        situation |= {"cover": rng.choice(("none", "none", "soft", "hard")), "side": rng.choice(("front", "flank"))}
        situation |= some(rng, ("moved", "stand_and_shoot", "hill"), 0.25)
        volley = {"shooter": shooter, "target": target, "situation": situation}
        twin, answer = Twin(**volley), arbitro.ask({"ask": "whfb.shoot", "mode": "odds", "units": "in", **volley})
        assert answer["legal"] == twin.legal, volley
        if twin.legal:
            expected = twin.odds()
            assert {field: answer["odds"][field] for field in expected} == expected, volley
