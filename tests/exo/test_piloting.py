from fractions import Fraction
from functools import partial

import pytest

from arbitro.exo import PLAY
from tests.exo import twin
from tests.exo.bridge import CRITICAL, FUMBLE, HIT, MISS, Bridge, acting


def test_the_winner_splits_its_levels_and_no_scale_passes_its_end():
    bridge = Bridge(distance="short")
    bridge.declare(Iria={"offensive": 2})
    assert bridge.limit("position") == 15
    dice = {"check": CRITICAL, "against": MISS}
    asked = bridge.send("position", **dice, shift=["improve"] * 3 + ["closer"])["needs"]
    assert [option["value"] for option in asked["options"]] == ["farther", "stay"]
    result = bridge.do("position", **dice, shift=["improve"] * 3 + ["closer", "stay"])["result"]
    assert (result["levels"], bridge.pair.distance) == (8, "zero")
    assert [bridge.pair.situation_of(ship) for ship in bridge.pair.ships] == ["very_favourable", "unfavourable"]


def test_each_use_of_a_level_shows_both_ships_chances_to_hit():
    answer = acting(distance="long").send("position", "Iria", check=HIT, against=MISS)
    hits = {
        option["value"]: [option["odds"][field].get("true", "0") for field in ("own_hit", "rival_hit")]
        for option in answer["needs"]["options"]
    }
    # Tula has 18 and Roque 17, and the situation favours Roque.
    limits = {"farther": (0, 0), "improve": (13, 12), "stay": (8, 17), "closer": (13, 22)}
    assert hits == {
        value: [str(Fraction(sum(sum(roll) <= limit for roll in twin.ROLLS), 1000)) for limit in pair]
        for value, pair in limits.items()
    }
    assert answer["assumed"] == ["EX-1", "EX-6"]


def escapes(answer):
    return {each["value"]: Fraction(each["odds"]["escapes"].get("true", 0)) for each in answer["needs"]["options"]}


def test_a_ship_in_flight_is_told_the_use_of_a_level_that_best_helps_it_escape():
    answer = acting(distance="short", conditions=["debris"]).send("position", "Iria", check=HIT, against=MISS)
    # Four turns are left after this one.
    chance = partial(twin.escape, (20, 4), (18, 3), turns=4, runner_first=False, way="debris")
    expected = {"farther": chance(2), "improve": chance(1), "stay": chance(1), "closer": chance(0)}
    assert escapes(answer) == expected | {"leave debris": chance(1, done=1)}
    assert answer["needs"]["best"] == max(escapes(answer), key=escapes(answer).get)


def test_the_levels_still_to_spend_count_towards_an_escape():
    answer = acting().send("position", "Iria", check=CRITICAL, against=MISS)
    chance = partial(twin.escape, (20, 4), (18, 3), turns=4, runner_first=False)
    assert escapes(answer) == {"farther": 1, "improve": chance(3), "stay": chance(2), "closer": chance(2)}


def test_a_chaser_sees_its_rivals_chance_of_escape_but_no_option_is_called_best():
    answer = acting().send("position", "Vega", check=CRITICAL, against=MISS)
    chance = partial(twin.escape, (20, 4), (18, 3), turns=4, runner_first=False)
    assert escapes(answer) == {"closer": chance(0), "improve": chance(1), "stay": chance(2), "farther": chance(2)}
    assert "best" not in answer["needs"]


def test_the_level_that_reaches_a_planet_allows_a_dive_in_the_same_turn():
    bridge = acting(distance="zero", conditions=["planet"])
    bridge.set("Lechuza", progress={"planet": 4})
    bridge.set("Iria", coordination=0)
    chance = twin.escape((20, 4), (18, 3), 0, 4, False, "planet", done=5)
    dive = Fraction(sum(sum(roll) <= 20 for roll in twin.ROLLS), 1000)
    answer = bridge.send("position", "Iria", check=HIT, against=MISS)
    assert escapes(answer)["leave planet"] == dive + (1 - dive) * chance
    assert answer["needs"]["best"] == "leave planet"


def test_a_seed_takes_the_best_use_of_a_level_over_the_crew_policys():
    bridge = acting("planet")
    dice = {"check": CRITICAL, "against": MISS}
    needs = bridge.send("position", "Alba", **dice)["needs"]
    assert (needs["options"][0]["value"], needs["best"]) == ("leave planet", "farther")
    assert bridge.send("position", "Alba", **dice, seed=1)["used"]["choices"]["shift"][0] == "farther"


def test_a_defensive_stance_hinders_its_pilot_and_the_enemys_gunners():
    bridge = Bridge()
    bridge.declare(Iria={"defensive": True}, Roque=["fire"])
    assert bridge.limit("position") == 20
    bridge.do("pass")
    assert bridge.limit("fire") == 17
    bridge.set("Lechuza", left={"engines": 0})
    assert bridge.limit("fire") == 22


@pytest.mark.parametrize(
    ("damage", "rule"),
    [
        ({"left": {"engines": 0}}, "EX-32"),
        ({"stopped_until": 1}, "EX-15"),
        ({"broken": ["engines"], "power": {"lowered": ["engines"], "since": 1}}, "EX-27"),
    ],
)
def test_a_crippled_ship_cannot_fly(damage, rule):
    bridge = Bridge()
    bridge.set("Lechuza", **damage)
    bridge.do("pass", until="Iria")
    bridge.refused("EX-12", "declare", defensive=True)
    bridge.do("pass")
    bridge.refused(rule, "position", "Iria")
    assert bridge.do("position", "Vega", check=HIT, shift="closer")["result"]["levels"] == 1


def test_debris_hinders_a_ship_until_it_has_spent_three_levels():
    bridge = acting("debris")
    for turn in range(3):
        assert bridge.limit("position", "Leire") == 17
        bridge.do("position", "Leire", check=HIT, against=MISS, shift="leave debris")
        assert (bridge["Urraca"].progress, bridge.pair.distance) == ({"debris": turn + 1}, "short")
        bridge.next_turn()
    assert (bridge.limit("position", "Leire"), bridge.limit("position", "Zoilo")) == (22, 14)
    assert bridge.limit("scan", "Casto") == 9
    bridge.refused("EX-7", "board", "Uxía")


def test_a_dive_for_the_planet():
    bridge = acting("planet", distance="long")
    bridge.refused("EX-7", "leave", "Alba")
    bridge.set("Vencejo", progress={"planet": 5}, weapons=["light"])
    assert bridge.limit("leave", "Alba") == 26
    bridge.do("leave", "Alba", check=MISS, press=True)
    assert (bridge.pair.distance, bridge.pair.situation_of("Alabarda")) == ("medium", "very_favourable")
    bridge.refused("EX-7", "fire", "Jara")
    bridge.next_turn()
    bridge.do("fire", "Jara", check=MISS)
    bridge.refused("EX-7", "leave", "Alba")
    bridge.next_turn()
    bridge.set("Alabarda", atmospheric=True)
    followed = bridge.state
    assert "ending" not in bridge.do("leave", "Alba", check=HIT)["result"]
    bridge.state = followed
    bridge.set("Alabarda", atmospheric=False)
    assert bridge.do("leave", "Alba", check=HIT)["result"]["ending"] == "escape"


def test_a_gms_own_conditions():
    nebula = {"name": "Nebulosa", "modifiers": {"weapons_operator": 1}, "bans": ["scan"], "jumps": 2}
    bridge = acting(conditions=[nebula, {"name": "Portal", "levels": 1, "escape": True}], positions=[])
    bridge.refused("EX-7", "scan", "Nuno")
    for _ in range(2):
        assert bridge.limit("fire", "Tula") == 13
        bridge.do("leave", "Iria", condition="nebulosa")
        bridge.next_turn()
    assert bridge.limit("fire", "Tula") == 18
    assert bridge.do("position", "Iria", check=HIT, against=MISS, shift="leave Portal")["result"]["ending"] == "escape"


def test_before_the_encounter_a_way_out_takes_no_levels():
    bridge = Bridge("debris", approach=True)
    bridge.refused("EX-8", "fire", "Uxía")
    bridge.do("leave", "Leire")
    assert bridge["Urraca"].clear_of == ("debris",)


def test_a_ram_hurts_both_ships_with_the_attackers_dice():
    bridge = acting()
    bridge.refused("EX-14", "ram", "Vega")
    bridge = acting(distance="zero")
    assert (bridge.limit("ram", "Vega"), bridge.limit("ram", "Vega", check=HIT)) == (18, 15)
    start = bridge.state
    assert not bridge.do("ram", "Vega", check=MISS, against=HIT)["result"]["collision"]
    bridge.state = start
    bridge.set("Centinela", armour_left=2)
    bridge.do("ram", "Vega", check=[7, 3, 8], against=MISS, impact="structure")
    assert (bridge["Lechuza"].armour_left, bridge["Centinela"].left["structure"]) == (5, 5)
    assert bridge.pair.passage.locations == ("cargo", "structure")
    bridge.refused("EX-14", "cross", "Marta")
    bridge.set("Marta", at="structure 1")
    bridge.do("cross", "Marta")
    assert (bridge["Marta"].ship, str(bridge["Marta"].at)) == ("Lechuza", "cargo 1")


@pytest.mark.parametrize(
    ("fields", "limits", "known"),
    [({}, (18, 15), (4,)), ({"head_on": True}, (13, 15), (2, 3)), ({"resisted": False}, (18, None), ())],
)
def test_a_rams_odds_count_every_pair_of_rolls(fields, limits, known):
    bridge = acting(distance="zero")
    bridge.set("Lechuza", armour_left=5)
    bridge.set("Centinela", armour_left=2)
    answer = PLAY.odds(bridge.state, {"do": "ram", "who": "Vega", "dice": {"check": list(known)}, **fields})
    assert answer.odds == twin.ram(known, limits, (2, 5), "head_on" in fields)
    assert "EX-30" in answer.assumed


def test_head_on_the_better_grade_attacks():
    bridge = acting(distance="zero")
    assert bridge.limit("ram", "Vega", head_on=True) == 13
    result = bridge.do("ram", "Vega", head_on=True, check=MISS, against=[1, 5, 2], impact="cargo")["result"]
    assert (result["damage"], result["own_damage"]) == (5, 7)
    assert (bridge["Centinela"].armour_left, bridge["Lechuza"].armour_left, bridge.pair.passage) == (17, 11, None)


@pytest.mark.parametrize(
    ("check", "against", "until", "distance"),
    [
        ([4, 1, 2], MISS, 5, "zero"),
        (MISS, HIT, 0, "short"),
        ([4, 4, 5], HIT, 5, "zero"),
        (HIT, [4, 4, 5], 0, "zero"),
        (MISS, FUMBLE, 0, "zero"),
    ],
)
def test_a_stop(check, against, until, distance):
    bridge = acting(distance="zero")
    bridge.do("stop", "Vega", check=check, against=against)
    assert (bridge["Lechuza"].stopped_until, bridge.pair.distance) == (until, distance)


def test_a_lock_needs_a_helpless_ship_and_a_full_turn_to_cut():
    bridge = acting(distance="zero")
    bridge.refused("EX-17", "dock", "Iria")
    bridge.refused("EX-17", "dock", "Vega")
    bridge.refused("EX-17", "cross", "Marta")
    bridge.set("Iria", wounds=18)
    assert bridge.limit("dock", "Vega") == 13
    bridge.do("dock", "Vega", location="engines", check=HIT)
    for _ in range(2):
        bridge.refused("EX-17", "cross", "Marta")
        bridge.next_turn()
    bridge.do("cross", "Marta")
    assert str(bridge["Marta"].at) == "engines 1"
    bridge.do("position", "Vega", check=HIT, shift="farther")
    assert bridge.pair.passage is None


def test_boarding_alongside():
    bridge = acting(distance="zero")
    assert "suit" in bridge.refused("EX-16", "board", "Roque")
    assert "airlock" in bridge.refused("EX-16", "board", "Tula")
    assert (bridge.limit("board", "Marta"), bridge.limit("board", "Marta", by="tractor")) == (11, 17)
    bridge.do("board", "Marta", location="cargo", check=HIT)
    bridge.refused("EX-16", "breach", "Marta")
    bridge.refused("EX-16", "move", "Marta", to="cabin")
    bridge.next_turn()
    bridge.do("breach", "Marta")
    assert (bridge["Marta"].inside, bridge["Lechuza"].breached) == (True, ("cargo",))
    bridge.refused("EX-18", "fire", "Marta")
