"""Ships and crews that go on from one encounter to the next."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from arbitro import ArbitroError
from arbitro.exo import PLAY, ShipLibrary, read_scene
from arbitro.saves import Saves, StorageError
from arbitro.service.calls import Call
from arbitro.service.routes import PREFIX, respond
from tests.exo.bridge import scene


@pytest.fixture
def library(tmp_path):
    return ShipLibrary(tmp_path)


@pytest.fixture
def battered(tmp_path):
    game = Saves(tmp_path).new(scene("fleet"))
    patch = {"location": "engines", "kind": 1, "until": 9}
    harm = {"armour_left": 4, "left": {"cargo": 5}, "causes": {"cargo": [2]}, "patches": [patch], "broken": ["armour"]}
    passing = {"stopped_until": 3, "power": {"lowered": ["weapons"]}, "known_to": {"Enjambre": 5}}
    game.do({"do": "correct", "ship": "Buey", "set": harm | passing})
    game.do({"do": "correct", "who": "Simón", "set": {"wounds": 6, "hurt": ["head"], "in_lifeboat": True}})
    game.do({"do": "correct", "who": "Paz", "set": {"ship": "Avispa", "at": "structure 1"}})
    game.do({"do": "correct", "ship": "Tábano", "set": {"left": {"structure": 0}}})
    return game


def test_damage_and_wounds_go_into_the_next_encounter_and_nothing_else(library, battered):
    assert library.keep(battered, "convoy") == ["Buey", "Mastín"]
    state = PLAY.start(read_scene("customs", library.ships("buey")), None)
    ship, crew = state.ships[-1], {each.name: each for each in state.crew if each.ship == "Buey"}
    assert (ship.armour_left, ship.left["cargo"], ship.left["engines"], ship.broken) == (4, 5, 2, ("armour",))
    assert ship.causes == {"cargo": (2,), "engines": (1,)}
    assert (ship.patches, ship.stopped_until, ship.power.changed, ship.known_to) == ((), 0, False, {})
    assert (crew["Simón"].wounds, crew["Simón"].hurt, crew["Simón"].post) == (6, ("head",), "pilot")
    assert str(crew["Paz"].at) == "weapons 1"


def test_a_mended_ship_is_as_it_began_and_changes_can_be_undone(library, battered):
    library.keep(battered, "Buey")
    harmed = library.ships()
    library.repair("Buey")
    library.heal("Buey")
    assert PLAY.start(read_scene("fleet", library.ships()), None) == PLAY.start(read_scene("fleet"), None)
    library.remove("Buey")
    assert library.ships() == []
    for _ in range(3):
        library.undo()
    assert library.ships() == harmed


def test_the_crew_of_a_wreck_needs_another_ship(library, battered):
    library.keep(battered)
    with pytest.raises(ArbitroError, match=r"broken up|destrozada"):
        read_scene("fleet", library.ships("Tábano"))
    library.transfer("Tábano", "Buey")
    lope = library.ships("Buey")[0]["crew"][-1]
    assert (lope["name"], lope["at"]) == ("Lope", "structure 1")
    assert "crew" not in library.ships("Tábano")[0]


def test_an_export_is_imported_whole_or_not_at_all(library, battered, tmp_path):
    library.keep(battered)
    export, other = json.loads(json.dumps(library.export())), ShipLibrary(tmp_path / "other")
    with pytest.raises(ArbitroError) as error:
        other.add({"ships": [*export["ships"], {"name": "Half a ship"}]})
    assert error.value.field.startswith("ships.5")
    assert (other.ships(), other.path.exists()) == ([], False)
    other.add(export)
    assert other.ships() == library.ships()


def test_writers_at_once_lose_nothing(library):
    ships = scene("fleet")["ships"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda ship: library.add({"ships": [ship]}), ships))
    assert len(library.ships()) == len(ships)


@pytest.mark.parametrize(
    "harm", ["PRAGMA user_version = 2", "UPDATE versions SET sheet = x'00'", "PRAGMA application_id = 1"]
)
def test_a_damaged_or_newer_file_is_left_as_it_is(library, harm):
    library.add(scene())
    with closing(sqlite3.connect(library.path)) as connection, connection:
        connection.execute(harm)
    before = library.path.read_bytes()
    with pytest.raises(StorageError):
        library.add(scene("fleet"))
    assert library.path.read_bytes() == before


def test_the_routes(battered, tmp_path):
    def call(method, path, body=None):
        reply = respond(Call(method, f"{PREFIX}/library/exo{path}", body=json.dumps(body).encode(), home=tmp_path))
        return json.loads(reply.body)

    [ship] = call("POST", "", {"do": "keep", "id": battered.id, "ships": ["Buey"]})["ships"]
    assert (ship["damage"][0], ship["wounded"]) == ("armour 4/30", ["Simón 15/21"])
    export = call("GET", "/export")
    assert call("POST", "", {"do": "remove"})["error"]["field"] == "ship"
    assert call("POST", "", {"do": "remove", "ship": "Buey"})["ships"] == []
    assert call("POST", "/import", export)["ships"] == [ship]


def test_the_terminal(cli, tmp_path):
    assert "Buey (Convoy)" in cli("exo", "library", "import", "fleet").out
    cli("exo", "library", "export", "-o", tmp_path / "ships.json")
    assert "Buey" not in cli("exo", "library", "remove", "buey").out
    assert "Buey" in cli("exo", "library", "import", tmp_path / "ships.json").out
    assert "Buey" in cli("exo", "simulate", "customs", "--bring", "Buey", "--runs", 2).out


def test_the_terminal_keeps_ships_moves_a_crew_and_takes_that_back(cli):
    game = Saves().new(scene("fleet"))
    kept = cli("exo", "library", "keep", game.id, "Tábano", "Buey").out
    assert "Lope" in kept
    assert "Avispa" not in kept
    cli("exo", "library", "transfer", "Tábano", "Buey", "--who", "Lope")
    assert ShipLibrary().ships("Buey")[0]["crew"][-1]["name"] == "Lope"
    assert cli("exo", "library", "undo").out == kept
