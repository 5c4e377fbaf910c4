"""Crews that run themselves, and the reading `low_grades`."""

import json
import random
from fractions import Fraction

import pytest

from arbitro import ArbitroError, ask
from arbitro.chance.playing import Playing
from arbitro.chance.simulations import Cast, Rolling, Simulation
from arbitro.exo import PLAY
from arbitro.games.exo.advice.sketch import Sketch
from arbitro.games.exo.questions.simulation import play_out
from arbitro.games.exo.rules.draft import Draft
from arbitro.saves import Saves
from tests.exo import twin
from tests.exo.bridge import HIT, MISS, Bridge, acting, scene, told


def automatic(name, *sides):
    return [ship | {"automatic": ship["side"] in sides} for ship in scene(name)["ships"]]


@pytest.mark.parametrize("seed", range(3))
def test_an_automatic_turn_is_the_suggested_actions_one_by_one(seed):
    state = by_hand = PLAY.start(scene("fleet", ships=automatic("fleet", "Enjambre", "Convoy")), None)
    for turn in range(1, 5):
        state, answer = PLAY.act(state, {"do": "auto", "seed": 10 * seed + turn})
        dice = {roll: list(faces) for roll, faces in answer.extra["used"]["dice"].items()}
        while by_hand.turn < turn or PLAY.turn.who_acts(by_hand):
            action = PLAY.view(by_hand)["usual"] | {"dice": {}, "choices": {}}
            while needs := (played := PLAY.act(by_hand, action))[1].needs:
                if "roll" in needs:
                    action["dice"].setdefault(needs["roll"], []).append(dice[needs["roll"]].pop(0))
                else:
                    action["choices"].setdefault(needs["choice"], []).append(needs["options"][0]["value"])
            by_hand = played[0]
        assert by_hand == state
        assert not any(dice.values())


def test_a_whole_encounter_takes_one_action_a_turn():
    bridge, actions = Bridge("fleet", ships=automatic("fleet", "Enjambre", "Convoy")), 0
    while not bridge.state.ending:
        actions += 1
        bridge.do("auto", crew_seed=actions)
    assert 1 < bridge.state.turn <= actions <= bridge.state.turn + 1


def test_the_players_roll_and_choose_only_for_their_own():
    bridge = Bridge("fleet")
    assert "No crew is automatic" in bridge.refused("EX-8", "auto")
    bridge.do("auto", ships=["enjambre"], crew_seed=1)
    assert "Telmo is next" in bridge.refused("EX-8", "auto", crew_seed=1)
    # Saying that nobody declares anything leaves the fighters their own minds. The fastest then takes on the freighter.
    waiting = bridge.send("pass", everyone=True, crew_seed=2)
    assert (waiting["needs"]["roll"], waiting["needs"]["by"]) == ("against", "Simón")
    assert "Nerea, on automatic" in told(waiting)
    done = bridge.do("pass", everyone=True, crew_seed=2, against=MISS * 3)
    assert "Nerea" not in done["summary"]
    assert bridge.next is None
    assert bridge["Avispa"].fired == ("Proa",)
    assert bridge.do("end_turn", crew_seed=3)["result"]["next"] == "Telmo"


def test_an_automatic_rival_rolls_first_and_the_odds_know_it():
    state = acting(ships=automatic("customs", scene()["ships"][1]["side"])).state
    action = {"do": "position", "who": next(each.name for each in state.crew if each.post == "pilot")}
    odds = {str(PLAY.odds(state, action | {"crew_seed": seed}).odds["success"]) for seed in range(8)}
    assert len(odds) > 1
    assert (
        PLAY.act(state, action | {"crew_seed": 1, "dice": {"check": HIT}})[1].to_data("en").get("needs", {}).get("roll")
        is None
    )


def test_a_seat_is_followed_by_the_automatic_crews_and_learns_nothing_of_them(tmp_path):
    game = Saves(tmp_path).new(scene("fleet", ships=automatic("fleet", "Enjambre")))
    seat = game.seat("Convoy")
    for _ in range(5):
        seat.do({"do": "pass"}, lang="en")
    assert {"Lope", "Candela"} <= {plan.who for plan in game.position().state.plans}
    seat.do({"do": "pass", "seed": 1}, lang="en")
    seen = json.dumps(seat.log(lang="en"), ensure_ascii=False)
    assert not any(secret in seen for secret in ("Nerea", "Lope", "Candela", "crew_seed", "each of their checks"))
    with pytest.raises(ArbitroError):
        seat.do({"do": "auto"})


def test_low_grades_agree_with_the_rule_on_any_roll():
    rng, changed = random.Random(1), 0
    for _ in range(300):
        a, b = ([rng.randint(1, 10), rng.randint(1, 3), rng.randint(1, 4)] for _ in "ab")
        skills = rng.randint(4, 14), rng.randint(4, 14)
        question = {
            "ask": "exo.contest",
            "a": {"skill": skills[0]},
            "b": {"skill": skills[1]},
            "dice": {"a": a, "b": b},
        }
        result = ask(question | {"readings": {"low_grades": True}})["result"]
        assert (result["winner"], result["grades"]) == twin.low_contest(a, skills[0], b, skills[1])
        changed += result != ask(question)["result"]
    assert changed > 20


def test_low_grades_change_who_wins_a_position_check_but_no_level():
    question = {"ask": "exo.position", "mode": "odds", "a": {"skill": 8}, "b": {"skill": 20}}
    usual, low = ask(question)["odds"], ask(question | {"readings": {"low_grades": True}})["odds"]
    assert low["levels"] == usual["levels"]
    assert Fraction(low["winner"]["a"]) < Fraction(usual["winner"]["a"])


def test_low_grades_hold_in_an_encounter():
    ships = scene()["ships"]
    for ship, name in zip(ships, "AB", strict=True):
        ship["points"]["cabin"], ship["posts"] = 7, {}
        ship["crew"] = [{"name": name, "post": "sensors", "initiative": 5, "resistance": 5, "skills": {"sensors": 15}}]
    dice = {"check": [10, 2, 2], "against": [1, 3, 3]}
    assert acting(ships=ships).do("scan", "A", **dice)["result"]["success"]
    answer = acting(ships=ships, readings={"low_grades": True}).do("scan", "A", **dice)
    assert "B wins by zero grades: the other success is a low one" in told(answer)


@pytest.mark.parametrize("name", ["fleet", "customs", "debris", "planet"])
def test_a_simulated_run_is_the_game_that_the_automatic_crews_would_play(name):
    ships = [ship | {"automatic": True} for ship in scene(name)["ships"]]
    start = PLAY.start(scene(name, ships=ships), None)
    for seed in range(4):
        quick = play_out(Sketch(start, Rolling(seed, 0)), Simulation(1, 30, Cast(1, 1, 1), str))
        table, state = Playing(rng=random.Random(seed)), start
        while Draft(state).any_contact() and not (state.turn == 30 and state.phase != "declare"):
            state = PLAY.rule(table, state, PLAY.read_action({"do": "auto"}))
        assert [(each.armour_left, each.out) for each in state.ships] == [
            (each.armour_left, each.out) for each in quick.ships.values()
        ]
        assert [each.wounds for each in state.crew] == [each.wounds for each in quick.crew.values()]
        assert [(each.distance, each.advantage) for each in state.pairs] == [
            (each.distance, each.advantage) for each in quick.pairs.values()
        ]


def test_a_simulation_in_batches_gives_the_same_answer():
    question = {"ask": "exo.simulate", "scene": scene("fleet"), "seed": 4}
    so_far = ask(question | {"runs": 3})["so_far"]
    assert ask(question | {"runs": 8, "so_far": so_far}) == ask(question | {"runs": 8})
    with pytest.raises(ArbitroError, match="runs"):
        ask(question | {"runs": 3, "so_far": so_far})


def test_handing_a_ship_over_leaves_the_players_their_attacks_before_the_encounter():
    bridge = Bridge(approach=True)
    bridge.do("auto", ships=["Aduanas"])
    assert (bridge.state.phase, bridge["Centinela"].automatic) == ("approach", True)


def test_a_player_who_rolls_against_an_automatic_crew_is_told_whom_and_why(tmp_path):
    seat = Saves(tmp_path).new(scene("fleet", ships=automatic("fleet", "Enjambre"))).seat("Convoy")
    answer = seat.do({"do": "pass", "everyone": True}, lang="en")
    assert "Simón (Pilot, against Avispa: Position)" in answer["needs"]["text"]
    while "needs" in answer:
        choice = answer["needs"].get("choice")
        answer = seat.do({"choices": {choice: ["stay"]}} if choice else {"seed": 1}, lang="en")
    assert answer["headlines"][0].startswith("Avispa against Buey. ")


def test_an_automatic_ship_that_has_docked_holds_its_fire():
    bridge = Bridge(ships=automatic("customs", "Aduanas"), distance="zero", approach=False)
    bridge.set("Lechuza", stopped_until=9)
    bridge.declare(Vega=["dock"])
    bridge.do("dock", "Vega", dice={"check": HIT})
    bridge.do("end_turn")
    bridge.do("pass", everyone=True, crew_seed=1)
    assert [plan.declared for plan in bridge.state.plans if plan.who in ("Vega", "Roque")] == [(), ()]


@pytest.mark.parametrize("seed", range(3))
def test_boarders_hold_up_no_automatic_crew_and_the_gm_is_told_to_fight_them(seed, tmp_path):
    game = Saves(tmp_path).new(scene("customs", ships=automatic("customs", "Contrabando"), approach=False))
    game.do({"do": "correct", "who": "Marta", "set": {"ship": "Lechuza", "at": "cabin 1"}})
    assert "does not fight the boarders" in game.show(lang="en")["view"]["ships"][0]["notes"][0]
    for step in range(60):
        shown = game.show()
        if shown["state"]["ending"] or shown["state"]["turn"] > 3:
            break
        view, dice = shown["view"], {"crew_seed": 100 * seed + step, "seed": step}
        assert game.do(({"do": "auto"} if view["next"] in view["automatic"] else view["usual"]) | dice)["legal"]
    else:
        pytest.fail("the encounter does not move on")
