import pytest

from arbitro import ArbitroError
from arbitro.exo import PLAY
from tests.exo.bridge import HIT, MISS, Bridge, acting, told


def test_declarations_go_up_and_actions_come_down():
    bridge = Bridge()
    assert [who for who, _, _ in bridge.order] == [
        *("Odón", "Ferrán", "Bruno", "Sabela", "Nuno", "Roque", "Tula", "Marta", "Vega", "Iria")
    ]
    bridge.refused("EX-8", "declare", "Iria", actions=["position"])
    bridge.refused("EX-8", "fire", "Odón")
    bridge.declare(Iria=["position", "fire", "move"], Roque=["fire"], Bruno=["command"], Tula=["aim"])
    assert bridge.order == [
        *(("Iria", 19, "position"), ("Iria", 14, "fire"), ("Roque", 10, "fire"), ("Iria", 9, "move")),
        *(("Tula", 11, "aim"), ("Bruno", 7, "command")),
    ]
    bridge.refused("EX-8", "fire", "Roque")
    bridge.refused("EX-10", "aim", "Tula")
    bridge.refused("EX-8", "end_turn")
    bridge.do("pass", until="Tula")
    bridge.refused("EX-8", "command", "Bruno")
    bridge.do("aim", "Tula")
    bridge.refused("EX-10", "fire", "Marta")


@pytest.mark.parametrize(("coordination", "limit"), [(2, 14), (0, 10), (9, 18)])
def test_each_further_action_costs_a_gd_less_coordination(coordination, limit):
    bridge = Bridge(positions=[])
    bridge.set("Iria", coordination=coordination, skills={"weapons_operator": 20})
    bridge.declare(Iria=["fire", "position", "move"])
    assert bridge.limit("fire") == limit


def test_an_undeclared_action_penalises_only_what_is_not_yet_rolled():
    bridge = Bridge(positions=[])
    bridge.declare(Vega=["fire"], Iria=["position"])
    assert bridge.limit("position") == 25
    assert bridge.limit("position", check=HIT) == 18 - 3
    bridge.do("position", check=MISS, against=MISS)
    assert bridge.order == [("Vega", 18, "fire")]
    assert bridge.limit("fire") == 14 - 3


def test_the_rivals_declared_check_is_spent_with_the_first_pilots():
    bridge = Bridge()
    bridge.declare(Vega=["position", "fire"], Iria=["position"])
    bridge.do("position", check=MISS, against=MISS)
    assert bridge.order == [("Vega", 13, "fire")]
    bridge.refused("EX-13", "position", "Vega")


def test_what_cannot_be_combined():
    bridge = Bridge(forbidden=[["move", "fire"]])
    bridge.refused("EX-10", "declare", actions=["power", "move"])
    bridge.refused("EX-9", "declare", actions=["fire", "move"])
    bridge.refused("EX-18", "declare", actions=["position"])
    bridge.refused("EX-18", "declare", defensive=True)
    bridge.do("declare", actions=["power", "move"], gm_allows=True)
    bridge.do("pass", until="Iria")
    bridge.refused("EX-12", "declare", defensive=True, actions=["fire"])
    bridge.do("declare", offensive=1)
    bridge.refused("EX-12", "fire", "Iria")


def test_a_pilot_who_is_aiming_does_not_roll():
    bridge = Bridge()
    bridge.declare(Vega=["aim"], Iria=["position"])
    assert "Centinela does not roll" in told(bridge.do("position", check=HIT, shift="stay"))


def test_a_delay_lets_a_slower_helper_go_first():
    bridge = Bridge()
    bridge.set("Nuno", at="engines 2")
    bridge.declare(Nuno=["check"], Odón=["help"])
    bridge.refused("EX-8", "delay", "Nuno", to=8)
    bridge.refused("EX-8", "delay", "Iria")
    bridge.do("delay", "Nuno", after="Odón")
    bridge.do("help", "Odón", target="Nuno", skill="drives", check=HIT)
    assert bridge.limit("check", skill="robotics") == 20
    bridge.do("check", skill="robotics", check=HIT)
    bridge.refused("EX-8", "help", "Odón", target="Nuno", skill="drives")


def test_many_ships_pair_off_before_any_is_chosen_twice():
    bridge = Bridge("fleet")
    bridge.declare(**{pilot: ["position"] for pilot in ("Nerea", "Adela", "Candela", "Lope", "Simón")})
    with pytest.raises(ArbitroError, match="Buey, Mastín"):
        bridge.send("position")
    bridge.refused("EX-13", "position", target="Tábano")
    bridge.do("position", "Nerea", target="Mastín", check=MISS, against=MISS)
    assert bridge.next == "Candela"
    bridge.refused("EX-13", "position", target="Mastín")
    bridge.do("position", target="Buey", check=MISS, against=MISS)
    assert bridge.limit("position", "Lope", target="Mastín", check=HIT) == 19 - 3
    bridge.do("position", "Lope", target="Mastín", check=HIT, against=MISS, shift="closer")
    distances = {pair.ships: pair.distance for pair in bridge.state.pairs}
    assert (distances["Tábano", "Mastín"], distances["Avispa", "Mastín"]) == ("short", "medium")


def test_an_action_that_needs_dice_changes_nothing_and_has_odds():
    bridge = acting()
    before = bridge.state
    assert bridge.send("fire", "Roque")["needs"]["roll"] == "check"
    assert bridge.state == before
    assert PLAY.odds(before, {"do": "fire", "who": "Roque"}).odds["hit"]["true"] == "22/25"
    known = PLAY.odds(before, {"do": "position", "who": "Iria", "dice": {"check": HIT}})
    assert known.odds["success"]["true"] == "44/125"
    assert (
        "options" in PLAY.odds(before, {"do": "position", "who": "Iria", "dice": {"check": HIT, "against": MISS}}).needs
    )


def test_the_gm_can_correct_anything_and_it_is_told():
    bridge = Bridge()
    answer = bridge.set("Lechuza", armour_left=3, left={"Cabina": 2})
    assert told(answer) == (
        "The GM corrects Lechuza (Armour left): 16 → 3. The GM corrects Lechuza (Points left, Cabin): 4 → 2."
    )
    bridge.set("Lechuza", armour=20, points={"cabin": 5}, weapons=["heavy"])
    assert (bridge["Lechuza"].armour_left, bridge["Lechuza"].left["cabin"], bridge["Lechuza"].left["weapons"]) == (
        7,
        3,
        1,
    )
    bridge.do("correct", set={"turn": 4, "conditions": ["debris"], "tables": {"check": {"gd_points": 3}}})
    bridge.do("correct", position={"ship": "Lechuza", "situation": "very_favourable", "distance": "long"})
    assert (bridge.state.turn, bridge.pair.advantage, bridge.pair.distance) == (4, 2, "long")
    sheet = {"side": "aduanas", "armour": 5, "manoeuvre": 1, "points": {"cabin": 1, "structure": 2}}
    bridge.do("correct", ship="Refuerzo", new=True, set=sheet)
    bridge.do("correct", "Pío", new=True, set={"ship": "refuerzo", "post": "pilot", "initiative": 3, "resistance": 4})
    assert [pair.ships for pair in bridge.state.pairs] == [("Lechuza", "Centinela"), ("Lechuza", "Refuerzo")]
    bridge.do("correct", plan="Odón", set={"pending": ["move"], "actions": 1})
    assert bridge.next == "Ferrán"


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"ship": "Lechuza", "set": {"armour_left": 99}}, "set.armour_left"),
        ({"ship": "Lechuza", "set": {"armor": 9}}, "set.armor"),
        ({"ship": "Lechuza", "set": {"name": "Búho"}}, "set.name"),
        ({"ship": "Lechuza", "set": {"side": "Aduanas"}}, "ships"),
        ({"who": "Tula", "set": {"post": "pilot"}}, "crew.Tula.post"),
        ({"who": "Tula", "set": {"at": "cargo 9"}}, "crew.Tula.at"),
        ({"set": {"ships": []}}, "set.ships"),
    ],
)
def test_a_bad_correction_names_its_field(fields, field):
    with pytest.raises(ArbitroError) as caught:
        Bridge().send("correct", **fields)
    assert caught.value.field == field


def test_a_correction_cannot_leave_anyone_in_two_places():
    bridge = Bridge()
    bridge.declare(Iria=["move"])
    bridge.set("Iria", on_hull=1)
    for name in ("Bruno", "Nuno", "Tula", "Odón"):
        bridge.set(name, on_hull=1, in_lifeboat=True)
    assert (bridge["Iria"].post, bridge["Bruno"].post, bridge["Bruno"].on_hull) == (None, None, 0)
    assert PLAY.view(bridge.state)["usual"] == {"do": "pass"}


def test_an_ended_encounter_takes_only_corrections():
    bridge = acting(distance="long")
    assert bridge.do("position", "Iria", check=HIT, against=MISS, shift="farther")["result"]["ending"] == "escape"
    bridge.refused("EX-4", "fire", "Roque")
    bridge.do("correct", position={"ship": "Lechuza", "distance": "long"})
    assert bridge.state.ending is None
    bridge.do("end", ship="Lechuza", why="surrendered")
    assert bridge.state.ending == "surrender"


@pytest.mark.parametrize(
    "leaving",
    [{"do": "end", "ship": "Buey"}, {"do": "correct", "position": {"ship": "Buey", "distance": "very_long"}}],
)
def test_nobody_waits_for_a_ship_that_has_left(leaving):
    bridge = Bridge("fleet")
    bridge.do(**leaving)
    assert {bridge[who].ship for who, _, _ in bridge.order} == {ship.name for ship in bridge.state.ships} - {"Buey"}
    bridge.refused("EX-4", "declare", "Telmo")
    bridge.do("pass", everyone=True)
    assert bridge.state.phase == "act"


def test_declarations_resume_when_the_gm_restores_contact():
    bridge = Bridge()
    for distance in ("very_long", "long"):
        bridge.do("correct", position={"ship": "Lechuza", "distance": distance})
    assert (bridge.state.ending, bridge.state.phase, bridge.next) == (None, "declare", "Odón")


def test_the_turn_says_who_acts_and_what_can_be_done():
    bridge = Bridge()
    now = PLAY.now(bridge.state)
    assert (now["phase"], now["who"], now["over"]) == ("declare", bridge.next, False)
    assert set(now["can"]) == {"declare", "repeat", "pass", "end", "auto", "correct"}
    bridge.declare(Iria=["position"])
    now = PLAY.now(bridge.state)
    assert (now["phase"], now["who"], sorted(now["can"]["position"])) == ("act", "Iria", ["Iria", "Vega"])
    bridge.do("end")
    assert PLAY.now(bridge.state) == {"phase": "act", "who": None, "can": {"correct": []}, "over": True}
