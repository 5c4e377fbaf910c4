import random
from fractions import Fraction

import pytest

from arbitro import ArbitroError, ask
from arbitro.exo import SimulateQuestion, read, simulate
from arbitro.games.exo.rules import checks
from tests.exo import twin
from tests.exo.bridge import Bridge, acting, scene, told

GRADES = ["fumble", "failure", "success", "critical"]
DISTANCES = ["zero", "short", "medium", "long"]


@pytest.mark.parametrize(("skill", "gd", "modifier"), [(2, 0, 0), (3, 0, 0), (18, 1, -2), (30, 0, 0), (14, -3, 1)])
def test_a_checks_odds(skill, gd, modifier):
    grades = [twin.grade(roll, skill - 5 * gd - modifier) for roll in twin.ROLLS]
    expected = twin.spelt(({"success": each > 1, "grade": GRADES[each]}, Fraction(1, 1000)) for each in grades)
    assert ask({"ask": "exo.check", "mode": "odds", "skill": skill, "gd": gd, "modifier": modifier})["odds"] == expected


@pytest.mark.parametrize("seed", range(8))
def test_the_odds_of_position_and_of_a_contest(seed):
    rng = random.Random(seed)
    stances = [{}, {"defensive": True}, {"offensive": 1}, {"offensive": 3}, {"rolls": False}]
    a, b = ({"skill": rng.randint(5, 30), "manoeuvre": rng.randint(0, 4), **rng.choice(stances)} for _ in "ab")

    def limit(own, other):
        gd = own.get("defensive", 0) + own.get("offensive", 0) - max(0, own["manoeuvre"] - other["manoeuvre"])
        return own["skill"] - 5 * gd if own.get("rolls", True) else None

    outcomes = twin.contest(limit(a, b), limit(b, a)).items()
    doubling = {"a": 2 ** a.get("offensive", 0), "b": 2 ** b.get("offensive", 0), "none": 1}
    expected = twin.spelt(
        ({"gains": who if by else "none", "winner": who, "levels": by * doubling[who]}, chance)
        for (who, by), chance in outcomes
    )
    assert ask({"ask": "exo.position", "mode": "odds", "a": a, "b": b})["odds"] == expected

    odds = ask({"ask": "exo.contest", "mode": "odds", "a": {"skill": a["skill"]}, "b": {"skill": b["skill"], "gd": 1}})
    outcomes = twin.contest(a["skill"], b["skill"] - 5).items()
    expected = twin.spelt(({"winner": who, "grades": by}, chance) for (who, by), chance in outcomes)
    assert {field: odds["odds"][field] for field in expected} == expected


@pytest.mark.parametrize("seed", range(12))
def test_a_shots_odds_and_its_rulings(seed):
    rng = random.Random(seed)
    kind, armour, manoeuvre, helped = seed % 4, rng.choice([0, 3, 9]), rng.randint(0, 3), rng.randint(-3, 3)
    distance, picked, spill = rng.randrange(4) if kind else 0, rng.choice([None, "cargo"]), rng.random() < 0.5
    question = {"ask": "exo.shot", "skill": 22, "weapon": ["antipersonnel", "light", "heavy", "torpedo"][kind]}
    question |= {"target": {"armour": armour, "manoeuvre": manoeuvre}, "distance": DISTANCES[distance]}
    question |= {"location": picked, "help": helped, "readings": {"spill": spill}}
    gd = distance - 2 + max(-2, min(2, helped)) + 2 * bool(picked) + (kind == 3) * max(0, manoeuvre - 1)
    results = {roll: twin.shot(roll, 22 - 5 * gd, kind, armour, picked, spill) for roll in twin.ROLLS}
    assert ask(question | {"mode": "odds"})["odds"] == twin.spelt(
        (each, Fraction(1, 1000)) for each in results.values()
    )
    for roll in rng.sample(twin.ROLLS, 10):
        assert ask(question | {"dice": {"check": list(roll)}})["result"] == results[roll]


def test_a_point_for_a_used_up_location_goes_to_the_structure():
    target = {"armour": 0, "points": {"cabin": 0, "engines": 1}}
    answer = ask({"ask": "exo.shot", "skill": 20, "weapon": "heavy", "target": target, "dice": {"check": [1, 9, 9]}})
    assert answer["result"]["locations"] == "structure+engines+structure"


@pytest.mark.parametrize(
    ("weapons", "armour", "damage", "left"),
    [
        ("raised", "normal", 18, 2),
        ("lowered", "raised", 3, 17),
        ("normal", "lowered", 11, 9),
        ("normal", "stopped", 9, 20),
    ],
)
def test_power_changes_a_hit(weapons, armour, damage, left):
    question = {"ask": "exo.shot", "skill": 20, "weapon": "heavy", "power": weapons, "dice": {"check": [1, 4, 5]}}
    result = ask(question | {"target": {"armour": 20, "power": armour}})["result"]
    assert (result["damage"], result["armour_left"]) == (damage, left)


def test_one_stance_at_a_time():
    answer = ask({"ask": "exo.position", "a": {"skill": 9, "defensive": True, "offensive": 1}, "b": {"skill": 9}})
    assert answer["broken"] == ["EX-12"]


@pytest.mark.parametrize(
    ("runner", "chaser", "distance", "turns", "first", "way"),
    [
        ((20, 4), (18, 3), 2, 3, "chaser", None),
        ((26, 1), (12, 1), 0, 3, "runner", None),
        ((9, 1), (2, 1), 3, 2, "runner", None),
        ((24, 2), (22, 2), 1, 2, "chaser", "debris"),
        ((25, 3), (17, 2), 0, 3, "runner", "planet"),
    ],
)
def test_escape_agrees_with_a_full_search(runner, chaser, distance, turns, first, way):
    pilots = {name: {"skill": each[0], "manoeuvre": each[1]} for name, each in (("runner", runner), ("chaser", chaser))}
    question = {"ask": "exo.escape", "distance": DISTANCES[distance], "turns": turns, "declares_first": first}
    answer = ask(question | pilots | {"conditions": [way] if way else []})
    assert Fraction(answer["result"]["chance"]) == twin.escape(runner, chaser, distance, turns, first == "runner", way)
    assert max(Fraction(each["chance"]) for each in answer["stances"]) == Fraction(answer["by_turn"][-1])


def test_two_levels_in_one_turn_call_for_an_offensive_stance():
    question = {"ask": "exo.escape", "runner": {"skill": 25}, "chaser": {"skill": 15}, "turns": 1}
    assert ask(question)["result"]["offensive"] == 1
    assert ask(question | {"distance": "long"})["result"]["stance"] == "plain"


def test_a_planet_is_no_refuge_from_a_ship_that_can_follow():
    question = {
        "ask": "exo.escape",
        "runner": {"skill": 18, "progress": {"planet": 5}},
        "conditions": ["planet"],
        "turns": 1,
    }
    dive = ask({"ask": "exo.check", "skill": 18, "gd": -1, "mode": "odds"})["odds"]["success"]["true"]
    result = ask(question | {"chaser": {"skill": 18}})["result"]
    assert (result["chance"], result["stance"]) == (dive, "hold")
    followed = ask(question | {"chaser": {"skill": 18, "atmospheric": True}})
    assert (
        followed["result"]
        == ask({**question, "runner": {"skill": 18}, "chaser": {"skill": 18}, "conditions": []})["result"]
    )


def test_escape_from_an_encounter_takes_its_numbers():
    bridge = Bridge()
    pilots = {"runner": {"skill": 20, "manoeuvre": 4}, "chaser": {"skill": 18, "manoeuvre": 3}}
    by_hand = ask({"ask": "exo.escape", **pilots, "declares_first": "chaser"})
    assert ask({"ask": "exo.escape", "state": bridge.state.model_dump(mode="json")})["result"] == by_hand["result"]
    bridge.set("Lechuza", stopped_until=2)
    stopped = ask({"ask": "exo.escape", "state": bridge.state.model_dump(mode="json"), "turns": 3})
    assert stopped["by_turn"][:2] == ["0", "0"]
    assert Fraction(stopped["by_turn"][2]) > 0


def test_options_give_modifiers_and_chances():
    answer = ask({"ask": "exo.options", "state": acting().state.model_dump(mode="json"), "who": "roque"})
    shot = next(each for each in answer["options"] if each["deed"] == "fire")
    assert shot["action"] == {"do": "fire", "who": "Roque", "target": "Lechuza", "weapons": ["Martillo"]}
    assert [(each["rule"], each["gd"]) for each in shot["check"]["modifiers"]] == [("EX-6", -1)]
    assert (shot["chance"], shot["now"], shot["assumed"]) == ("22/25", True, ["EX-1", "EX-6"])


def test_a_simulation_is_a_seeded_estimate():
    question = {"ask": "exo.simulate", "scene": scene(), "runs": 30, "seed": 5}
    answer = ask(question)
    assert answer == ask(question) != ask(question | {"seed": 6})
    assert "estimate" in told(answer)
    assert "Crew policy" in told(answer)
    assert "EX-30" in answer["assumed"]
    outcomes = answer["result"]["outcomes"].values()
    assert sum(each["value"] for each in outcomes) == pytest.approx(1, abs=1e-5)
    assert all(0 <= each["low"] <= each["value"] <= each["high"] <= 1 for each in outcomes)
    assert answer["result"]["outcomes"]["undecided"] == {"value": 0, "low": 0, "high": pytest.approx(0.1135, abs=1e-4)}


def test_a_simulation_of_one_check_finds_its_exact_chance():
    def ship(name, goal, skill):
        crew = [
            {"name": f"{name}'s pilot", "post": "pilot", "initiative": 5, "resistance": 5, "skills": {"pilot": skill}}
        ]
        points = {"cabin": 1, "structure": 1, "engines": 1}
        return {"name": name, "side": name, "goal": goal, "armour": 0, "manoeuvre": 1, "points": points, "crew": crew}

    duel = {"distance": "long", "ships": [ship("A", "flee", 18), ship("B", "fight", 15)]}
    estimate = ask({"ask": "exo.simulate", "scene": duel, "runs": 600, "turns": 1})["result"]["outcomes"]["escape"]
    exact = sum(chance for (winner, grades), chance in twin.contest(18, 15).items() if winner == "a" and grades)
    assert estimate["low"] < exact < estimate["high"]


def test_ships_without_crews_can_be_simulated():
    ships = [ship | {"crew": []} for ship in scene()["ships"]]
    answer = ask({"ask": "exo.simulate", "scene": scene(ships=ships), "runs": 2, "turns": 2})
    assert answer["result"]["outcomes"]["undecided"]["value"] == 1


def test_a_chase_past_its_budget_says_what_to_shorten():
    pilots = {"runner": {"skill": 18}, "chaser": {"skill": 18}}
    with pytest.raises(ArbitroError, match="fewer turns"):
        ask({"ask": "exo.escape", **pilots, "turns": 100, "conditions": ["planet", "debris"], "lang": "en"})


def test_an_escape_names_the_enemies_that_it_leaves_out():
    answer = ask({"ask": "exo.escape", "state": Bridge("fleet").state, "target": "Avispa", "turns": 1, "lang": "en"})
    assert answer["left_out"] == ["Tábano", "Mosquito"]
    assert "also in contact with Tábano, Mosquito" in told(answer)


def test_a_simulation_is_refused_once_its_first_turns_show_it_to_be_too_long():
    stalemate = scene(ships=[ship | {"goal": "fight", "armour": 10_000} for ship in scene()["ships"]])
    played = []
    with pytest.raises(ArbitroError) as refusal:
        simulate(read(SimulateQuestion, {"scene": stalemate, "runs": 5000}), lambda run, _: played.append(run))
    assert len(played) < 15
    assert refusal.value.text.values["runs"] == 1972


@pytest.mark.parametrize(("runs", "turns"), [(1972, 30), (59, 1000), (59_171, 1)])
def test_the_runs_that_a_scenes_size_assures_are_never_refused(runs, turns):
    stalemate = scene(ships=[ship | {"goal": "fight", "armour": 10_000} for ship in scene()["ships"]])

    def stop_after_the_sample(run, _):
        if run * turns > 400:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        simulate(read(SimulateQuestion, {"scene": stalemate, "runs": runs, "turns": turns}), stop_after_the_sample)


def test_the_odds_follow_the_rule_that_judges_a_roll(monkeypatch):
    def doubles_are_critical(limit, faces):
        return checks.Judgement(checks.Grade.CRITICAL if faces[0] == faces[1] else checks.Grade.FAILURE, 0)

    monkeypatch.setattr(checks, "judge", doubles_are_critical)
    check, duel = {"ask": "exo.check", "skill": 15}, {"a": {"skill": 15}, "b": {"skill": 15, "rolls": False}}
    assert ask(check | {"dice": {"check": [9, 9, 1]}})["result"]["grade"] == "critical"
    assert ask(check | {"mode": "odds"})["odds"]["grade"]["critical"] == "1/10"
    assert ask({"ask": "exo.contest", "mode": "odds", **duel})["odds"]["a"]["critical"] == "1/10"
    pilots = {"runner": duel["a"], "chaser": duel["b"]}
    assert ask({"ask": "exo.escape", "turns": 1, **pilots})["result"]["chance"] == "1/10"
