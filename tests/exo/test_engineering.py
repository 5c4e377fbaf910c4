import pytest

from tests.exo.bridge import CRITICAL, HIT, MISS, acting, told


def test_the_engineer_seals_and_vents_without_a_check_unless_the_area_is_irregular():
    bridge = acting()
    bridge.refused("EX-23", "seal", "Tula", location="cargo")
    assert bridge.limit("seal", "Odón", area="Pasillo B") == 21
    assert "Without a suit there: Iria" in told(bridge.do("seal", "Odón", location="cabin", vent=True))
    bridge.refused("EX-23", "move", "Tula", to="cabin")
    bridge.do("seal", "Odón", location="cabin", open=True)
    assert bridge["Lechuza"].sealed == {}


def test_without_the_post_each_door_is_shut_by_hand():
    bridge = acting()
    bridge.set("Centinela", adjacent={"cabin": ["cargo", "weapons"]})
    bridge.refused("EX-23", "seal", "Marta", location="cabin", vent=True)
    bridge.refused("EX-23", "seal", "Marta", location="engines")
    bridge.do("seal", "Marta", location="cabin")
    assert bridge["Centinela"].sealed == {}
    bridge.do("seal", "Roque", location="cabin")
    assert bridge["Centinela"].sealed == {"cabin": "sealed"}


def test_a_repair_needs_its_successes_and_then_expires():
    bridge = acting()
    bridge.refused("EX-25", "repair", "Odón")
    bridge.set("Lechuza", armour_left=0)
    bridge.do("fire", "Roque", check=[9, 1, 2], point=[2])
    assert bridge.limit("repair", "Odón") == 18
    for dice, successes in ((CRITICAL, 2), (MISS, 2)):
        bridge.do("repair", "Odón", check=dice)
        assert (bridge["Odón"].job.successes, bridge["Odón"].job.needed) == (successes, 3)
        bridge.next_turn()
    bridge.do("repair", "Odón", check=[2, 5, 6])
    engines = []
    for _ in range(4):
        bridge.next_turn()
        engines.append(bridge["Lechuza"].left["engines"])
    assert engines == [3, 3, 2, 2]
    assert bridge["Lechuza"].causes["engines"] == (2,)


def test_a_patch_that_is_shot_away_is_not_lost_twice():
    bridge = acting()
    patch = {"location": "cargo", "kind": 1, "until": 1}
    bridge.set("Lechuza", armour_left=0, left={"cargo": 1}, patches=[patch])
    bridge.do("fire", "Roque", check=[7, 1, 2])
    assert (bridge["Lechuza"].left["cargo"], bridge["Lechuza"].patches) == (0, ())


def test_power_comes_from_another_system_or_the_reactor():
    bridge = acting(positions=[])
    bridge.refused("EX-26", "power", "Tula", boost="engines", cut="armour")
    bridge.refused("EX-26", "power", "Odón", boost="engines")
    bridge.refused("EX-26", "restore", "Odón")
    assert bridge.limit("power", "Odón", boost="engines", reactor=True) == 13
    bridge.do("power", "Odón", boost="engines", cut="life_support", check=HIT)
    bridge.next_turn()
    assert (bridge.limit("position", "Iria"), bridge.limit("fire", "Tula")) == (20 + 10 - 1, 17)
    bridge.do("restore", "Odón")
    assert bridge.limit("position", "Iria") == 25


def test_holding_power_gets_harder():
    bridge = acting()
    bridge.set("Lechuza", power={"raised": ["weapons", "engines"], "lowered": ["armour"], "reactor": 1, "since": 1})
    bridge.next_turn()
    limits = []
    for _ in range(4):
        limits.append(bridge.limit("end_turn"))
        bridge.do("end_turn", check=CRITICAL)
        bridge.declare()
    assert limits == [13, 8, 8, 3]


@pytest.mark.parametrize(
    ("power", "drawn", "broken"),
    [
        ({"raised": ["engines"], "lowered": ["armour"]}, [], ("engines",)),
        ({"raised": ["weapons", "engines"], "lowered": ["armour", "life_support"]}, [1], ("weapons",)),
        ({"raised": ["engines"], "reactor": 1}, [2, 3], ("armour", "life_support")),
        ({"lowered": ["armour"]}, [], ()),
    ],
)
def test_an_overload_breaks_systems(power, drawn, broken):
    bridge = acting()
    bridge.set("Lechuza", power=power)
    bridge.next_turn()
    bridge.do("end_turn", dice={"check": MISS, "system": drawn})
    assert (bridge["Lechuza"].broken, bridge["Lechuza"].power.changed) == (broken, False)


def test_power_that_nobody_holds_overloads():
    bridge = acting()
    bridge.set("Lechuza", power={"raised": ["engines"], "lowered": ["armour"]})
    bridge.next_turn()
    bridge.do("move", "Odón", to="cargo")
    bridge.do("end_turn")
    assert bridge["Lechuza"].broken == ("engines",)


def test_a_broken_system_acts_as_lowered_and_stops_if_lowered():
    bridge = acting(positions=[])
    bridge.set("Lechuza", broken=["weapons"])
    assert bridge.do("fire", "Tula", check=[1, 7, 3])["result"]["shots"][0]["damage"] == 3
    bridge.refused("EX-27", "power", "Odón", boost="weapons", reactor=True)
    bridge.do("power", "Odón", cut="weapons")
    bridge.next_turn()
    bridge.refused("EX-27", "fire", "Tula")
    bridge.do("repair", "Tula", system="weapons", check=HIT)
    assert bridge["Lechuza"].power_of("weapons") == "lowered"


def test_a_boarder_does_not_hold_the_enemys_power():
    bridge = acting()
    bridge.do("power", "Odón", boost="engines", cut="armour", check=HIT)
    bridge.next_turn()
    bridge.set("Marta", ship="Lechuza", at="engines 2", skills={"drives_operator": 30})
    assert bridge.send("end_turn")["needs"]["by"] == "Odón"


def test_an_open_area_cannot_be_opened():
    acting().refused("EX-23", "seal", "Odón", location="cargo", open=True)
