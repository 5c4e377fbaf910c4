"""Repeating a turn's declarations, the odds while declaring, what the log says, and what follows from a correction."""

import random
from fractions import Fraction

import pytest

import arbitro
from arbitro.exo import PLAY
from tests.exo.bridge import HIT, MISS, Bridge, acting, scene, told

PLANS = {"Iria": {"offensive": 2}, "Tula": ["fire", "move"], "Bruno": ["command"], "Vega": ["position", "fire"]}


def second_turn():
    bridge = Bridge()
    bridge.declare(**PLANS)
    plans = bridge.state.plans
    bridge.do("pass", everyone=True)
    bridge.do("end_turn")
    return bridge, plans


def test_everyone_declares_the_same_as_last_turn():
    bridge, plans = second_turn()
    assert PLAY.view(bridge.state)["last_turn"]["text"].render("en") == "nothing"
    assert bridge.do("repeat")["summary"] == "Odón · Same as last turn"
    assert bridge.do("repeat", until="Iria")["result"]["next"] == "Iria"
    assert PLAY.view(bridge.state)["last_turn"]["text"].render("en") == "Position, offensive stance, +2 GD"
    bridge.do("repeat", everyone=True)
    assert (bridge.state.phase, bridge.state.plans) == ("act", plans)


def test_an_undeclared_action_is_not_repeated():
    bridge = acting()
    bridge.do("fire", "Tula", check=MISS)
    bridge.do("end_turn")
    bridge.do("repeat", everyone=True)
    assert bridge.order == []


def test_repeating_stops_at_the_first_who_cannot():
    Bridge().refused("EX-8", "repeat")
    bridge, _ = second_turn()
    bridge.set("Lechuza", left={"engines": 0})
    answer = bridge.do("repeat", everyone=True)
    assert (answer["headlines"], bridge.next) == (["Iria cannot repeat, and must declare."], "Iria")
    bridge.refused("EX-12", "repeat")
    bridge.do("declare", actions=["fire"])


def test_the_terminal_repeats(cli):
    lines = ["begin", "pass Tula", "fire", "pass everyone", "pass everyone", "end_turn", "repetir todos", "quit"]
    out = cli("exo", "play", "customs", "--seed", 1, typed="\n".join(lines) + "\n").out
    assert "repeat: the same as last turn (nothing)" in out
    assert out.count("Tula (initiative 11) declares: Fire.") == 2


@pytest.mark.parametrize(("actions", "chance"), [([], "0.78"), (["check"], "0.78"), (["check", "scan"], "0.425")])
def test_options_take_in_the_combined_actions_being_declared(actions, chance):
    bridge = Bridge()
    bridge.set("Nuno", skills={"robotics": 20})
    question = {"ask": "exo.options", "state": bridge.state.model_dump(mode="json"), "who": "Nuno"}
    options = arbitro.ask(question | {"declaring": {"actions": actions}})["options"]
    assert [Fraction(each["chance"]) for each in options if each["action"].get("skill") == "robotics"] == [
        Fraction(chance)
    ]


@pytest.mark.parametrize("declaring", [{"actions": ["position", "fire"]}, {"defensive": True}, {"offensive": 2}])
def test_the_odds_while_declaring_are_those_when_acting(declaring):
    def position(options):
        return next(Fraction(each["chance"]) for each in options if each["deed"] == "position")

    bridge = Bridge()
    bridge.do("pass", until="Iria")
    question = {"ask": "exo.options", "state": bridge.state.model_dump(mode="json")}
    alone, foreseen = (position(arbitro.ask(question | more)["options"]) for more in ({}, {"declaring": declaring}))
    bridge.do("declare", **declaring)
    assert foreseen == position(PLAY.view(bridge.state)["options"]) < alone


def test_position_odds_lead_with_who_gains_a_level():
    odds = arbitro.ask({"ask": "exo.position", "mode": "odds", "a": {"skill": 20}, "b": {"skill": 18}})["odds"]
    assert next(iter(odds)) == "gains"
    # Of 1,000 rolls at 20 and at 18: 6 and 6 criticals, 774 and 642 successes, 216 and 348 failures, 4 and 4 fumbles.
    assert Fraction(odds["gains"]["a"]) == Fraction(6 * 994 + 774 * 352 + 216 * 4, 10**6)
    assert odds["gains"]["none"] == odds["levels"]["0"]


def test_what_happens_by_itself_is_a_headline():
    bridge = acting()
    patch = {"location": "cargo", "kind": 1, "until": 1}
    bridge.set("Lechuza", patches=[patch], power={"raised": ["engines"], "lowered": ["armour"], "since": 0})
    answer = bridge.do("end_turn", check=MISS)
    assert answer["summary"] == "End of turn 1"
    assert answer["headlines"] == [
        "Lechuza overloads, and its power goes back to normal.",
        "A system breaks down: engines.",
        "A patch on Lechuza gives out (cargo).",
    ]
    answer = bridge.do("correct", position={"ship": "Lechuza", "distance": "very_long"})
    assert answer["headlines"] == ["The encounter is over: escape."]


def test_a_shot_says_who_fired_and_how_it_went():
    answer = acting().do("fire", "Tul", target="Centinela", weapons=["Aguijón"], check=HIT)
    assert answer["summary"] == "Tula · Fire → Centinela (Aguijón)"
    assert answer["headlines"] == ["Centinela takes 2 damage (armour 22)."]


@pytest.mark.parametrize("name", ["customs", "debris", "planet", "fleet"])
def test_every_action_has_a_summary_and_every_roll_a_headline(name):
    rng, state = random.Random(name), PLAY.start(scene(name), None)
    for _ in range(120):
        if action := PLAY.suggest(state, rng):
            state, answer = PLAY.act(state, action)
            answer = answer.to_data("es")
            assert answer["summary"], action
            assert answer.get("headlines") or not answer["used"]["dice"], action


def test_power_set_by_hand_is_held_from_that_turn():
    bridge = acting()
    bridge.do("correct", set={"turn": 9})
    bridge.set("Lechuza", power={"raised": ["engines"], "lowered": ["armour"]})
    assert bridge["Lechuza"].power.since == 9
    bridge.next_turn()
    bridge.set("Lechuza", power={"lowered": ["weapons"]})
    assert (bridge["Lechuza"].power.since, bridge.limit("end_turn")) == (9, 18 + 5)


def test_a_ship_that_changes_sides_takes_its_crew_but_not_its_boarders():
    def sides(ship):
        return {each.name: each.side for each in bridge.state.crew if each.ship == ship}

    bridge = acting(distance="short")
    bridge.set("Marta", ship="Lechuza")
    bridge.set("Lechuza", side="Piratas")
    assert sides("Lechuza") == dict.fromkeys(["Iria", "Bruno", "Nuno", "Tula", "Odón"], "Piratas") | {
        "Marta": "Aduanas"
    }
    bridge.do("fire", "Tula", check=MISS)
    assert "learns" not in told(bridge.set("Centinela", side="Armada"))
    assert (sides("Lechuza")["Marta"], bridge["Lechuza"].known_to) == ("Armada", {"Armada": 2})


def test_posts_and_points_follow_a_ships_sheet():
    bridge = acting()
    answer = bridge.set("Lechuza", points={"cabin": 6, "cargo": 5}, left={"engines": 1})
    ship = bridge["Lechuza"]
    assert [str(ship.posts[post]) for post in ("medic", "technician", "engineer")] == [
        "cabin 5",
        "cabin 6",
        "engines 1",
    ]
    assert [ship.left[each] for each in ("cabin", "cargo", "engines")] == [6, 5, 1]
    assert "→ cabin 5" in told(answer)
    bridge.do("move", "Bruno", post="medic")
    bridge.set("Lechuza", points={"cabin": 5})
    assert bridge["Lechuza"].posts["technician"] is None


def test_a_post_that_the_sheet_leaves_out_stays_out():
    ships = scene()["ships"]
    bridge = acting(ships=[ships[0], ships[1] | {"posts": {"captain": "none"}}])
    bridge.set("Centinela", points={"cabin": 5})
    assert (bridge["Centinela"].posts["captain"], str(bridge["Centinela"].posts["engineer"])) == (None, "cabin 5")


def test_a_renamed_weapon_or_condition_keeps_its_books():
    bridge = acting(conditions=[{"name": "Nube", "levels": 3}])
    bridge.do("fire", "Tula", check=MISS)
    weapons = [each.model_dump() for each in bridge["Lechuza"].weapons]
    bridge.set("Lechuza", weapons=[weapons[0] | {"name": "Pincho"}, weapons[1]], progress={"Nube": 2})
    bridge.do("correct", set={"conditions": [{"name": "planetoide", "levels": 3}]})
    assert (bridge["Lechuza"].fired, bridge["Lechuza"].progress) == (("Pincho",), {"planetoide": 2})
