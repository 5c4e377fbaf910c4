"""One encounter from first contact to boarding, with every action in it."""

from arbitro.exo import PLAY
from arbitro.inputs.documents import read_documents
from arbitro.inputs.files import example
from tests.exo.bridge import CRITICAL, HIT, MISS, Bridge


def test_the_patrol_catches_the_smugglers():
    game = Bridge(approach=True, conditions=["debris"])

    # On the way in the patrol steers out of the debris, and its operator gets a look at the smugglers.
    game.do("leave", "Vega")
    game.do("scan", "Sabela", check=[3, 4, 5], against=[9, 9, 8])
    assert game["Lechuza"].known_to == {"Aduanas": 1}
    game.do("begin")

    # Turn 1. The patrol closes and opens fire, while the smugglers get ready.
    game.declare(
        Vega={"offensive": 1}, Roque=["fire"], Tula=["aim"], Bruno=["command"], Ferrán=["navigate"], Odón=["power"]
    )
    game.do("position", "Vega", check=[2, 3, 6], against=MISS, shift=["closer", "closer"])
    game.do("fire", "Roque", check=[2, 9, 9])
    game.do("aim", "Tula")
    game.do("command", "Bruno", gunner="Tula")
    game.do("navigate", "Ferrán")
    game.do("power", "Odón", boost="engines", cut="weapons", check=[4, 5, 6])
    assert (game.pair.distance, game["Lechuza"].armour_left, game["Lechuza"].left["structure"]) == ("zero", 0, 5)

    # Turn 2. The smugglers try to ram their way out, and lose an engine with Odón beside it.
    game.next_turn(Iria=["ram"], Tula=["fire"], Roque=["fire"], Odón=["restore"], Nuno=["move"])
    assert not game.do("ram", "Iria", check=MISS, against=HIT)["result"]["collision"]
    game.do("fire", "Tula", check=[5, 8, 6])
    game.do("fire", "Roque", location="engines", check=[4, 1, 3], point=[1], injury=[4, 5])
    game.do("move", "Nuno", to="engines 2", check=[2, 3, 4])
    game.do("restore", "Odón")
    assert (game["Centinela"].armour_left, game["Odón"].wounds) == (18, 3)

    # Turn 3. The patrol stops them. Nuno sees to Odón, then helps him with the engine.
    game.next_turn(Vega=["stop"], Nuno=["heal", "help"], Odón=["repair"])
    game.do("stop", "Vega", check=[3, 4, 5], against=MISS)
    game.do("heal", "Nuno", target="Odón", points=2)
    game.do("help", "Nuno", target="Odón", check=CRITICAL)
    game.do("repair", "Odón", check=[8, 8, 8])
    assert (game["Lechuza"].stopped_until, game["Odón"].job.successes) == (6, 2)

    # Turn 4. They weld some plates on. Marta lets Vega attach the lock, and then crosses outside.
    game.set("Lechuza", armour_left=2)
    game.next_turn(Vega=["dock"], Marta=["board"], Roque=["move"], Odón=["repair"])
    game.do("delay", "Marta", after="Roque")
    game.do("dock", "Vega", location="cargo", check=[2, 5, 6])
    game.do("move", "Roque", to="cargo 2")
    game.do("board", "Marta", by="tractor", location="weapons", check=[5, 5, 6])
    game.do("repair", "Odón", check=[2, 6, 7])
    assert game["Lechuza"].left["engines"] == 3

    # Turn 5. Marta cuts her way in and knocks Tula out. Odón seals the cabin.
    game.next_turn(Marta=["breach", "fight"], Tula=["psi"], Odón=["seal"], Bruno=["check"])
    game.do("breach", "Marta")
    game.do("psi", "Tula", target="Marta", damage=2, note="A stab of fear")
    game.do("check", "Bruno", skill="command", note="Stalling on the radio", check=MISS)
    game.do("fight", "Marta", target="Tula", damage=18, body="head")
    game.do("seal", "Odón", location="cabin")

    # Turn 6. The lock is through. Nuno makes off, and the rest give up.
    game.next_turn(Roque=["cross"], Nuno=["lifeboat"])
    game.do("cross", "Roque")
    game.do("lifeboat", "Nuno", check=[3, 3, 4])
    game.next_turn(Iria=["fire"])
    game.do("pass")
    assert game["Lechuza"].left["engines"] == 2
    game.do("end", ship="Lechuza", why="boarded")

    assert game.state.ending == "boarding"
    assert [each.name for each in game.state.crew if each.ship == "Centinela"] == ["Vega", "Ferrán", "Sabela"]
    assert game.used == set(PLAY.actions)


def test_the_bundled_actions_are_a_legal_game():
    game = Bridge(approach=True)
    for action in read_documents(example("exo", "actions.jsonl")):
        game.do(**action)
    assert (game.state.turn, game["Odón"].wounds, game["Centinela"].armour_left) == (2, 6, 17)
