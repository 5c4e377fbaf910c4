import base64
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import arbitro
from arbitro.engine import registry
from arbitro.inputs.files import example
from arbitro.referee import question_names
from arbitro.saves import Saves
from arbitro.service.routes import PREFIX, ROUTES

INJURY = {"ask": "killteam.injury", "mode": "odds", "damage": 3, "cover": True}


def test_a_question_gets_the_librarys_answer(server):
    answer = server.api.post("/ask", json=INJURY).json()
    assert answer["odds"]["out_of_action"]["true"] == "19/27"
    assert answer == arbitro.ask(INJURY)


@pytest.mark.parametrize(
    "request_", [{"params": {"lang": "es"}}, {"headers": {"Accept-Language": "ca, es-ES;q=0.9, en;q=0.5"}}]
)
def test_errors_come_in_the_clients_language(server, request_):
    error = server.api.post("/ask", json=INJURY | {"damage": 0}, **request_).json()["error"]
    with pytest.raises(arbitro.ArbitroError) as raised:
        arbitro.ask(INJURY | {"damage": 0}, lang="es")
    assert error["message"] == raised.value.message


def test_the_page_can_have_its_errors_as_200(server):
    response = server.api.post("/ask", json={}, headers={"Arbitro-Errors": "200"})
    assert (response.status_code, response.json()["error"]["field"]) == (200, "ask")


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/nothing", 404),
        ("GET", "/ask", 405),
        ("GET", "/examples/chess", 404),
        ("GET", "/messages/cli", 404),
        ("GET", "/games/nothing", 404),
        ("GET", "/games/nothing/revision", 404),
        ("GET", "/games/nothing/revision?after=x", 422),
        ("GET", "/rules?topic=KT-99", 422),
        ("GET", "/rules?lang=fr", 422),
    ],
)
def test_every_error_has_one_shape(server, method, path, status):
    response = server.api.request(method, path)
    assert (response.status_code, list(response.json()["error"])) == (status, ["field", "message"])


def test_a_wrong_method_is_told_the_right_one(server):
    assert server.api.get("/ask").headers["allow"] == "POST"


def test_the_schema_has_every_question_and_action_and_no_loose_reference(server):
    response = server.api.get(f"{server.url}/openapi.json")
    schemas = response.json()["components"]["schemas"]
    assert [schemas[name]["properties"]["ask"]["const"] for name in question_names()] == question_names()
    assert all(f"{game}.do.{name}" in schemas for game in registry.NAMES for name in registry.game(game).play.actions)
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', response.text)) <= schemas.keys()
    assert "HTTPValidationError" not in response.text
    routes = [route for ways in response.json()["paths"].values() for route in ways.values()]
    assert all(route["parameters"][-1]["name"] == "lang" and "422" in route["responses"] for route in routes)


def test_an_army_file_is_read_alone_or_among_others(server):
    roster = example("killteam", "red.ros").read_bytes()
    alone = server.api.post("/armies", params={"name": "red.ros"}, content=roster).json()
    listed = server.api.post(
        "/armies", json={"files": [{"name": "red.ros", "content": base64.b64encode(roster).decode()}]}
    )
    assert alone == listed.json()
    assert all(model["toughness"] for model in alone["army"]["models"])


@pytest.mark.parametrize("game", registry.NAMES)
def test_the_example_is_played_undone_exported_and_imported(server, game):
    actions = server.example(game)["actions"]
    id = server.new_game(game, actions=actions)
    played = server.show(id)
    assert server.api.post(f"/games/{id}/undo").json()["actions"] == played["actions"] - 1
    assert server.api.post(f"/games/{id}/redo").json()["state"] == played["state"]
    log = server.api.get(f"/games/{id}/log?limit=2").json()["entries"]
    assert [entry["kind"] for entry in log] == ["undo", "redo"]
    copy = server.api.post("/games/import", content=server.api.get(f"/games/{id}/export").content).json()
    assert server.show(copy["id"])["state"] == played["state"]
    report = server.api.get(f"/games/{id}/report?lang=es")
    assert report.headers["content-type"].startswith("text/html")
    assert '<html lang="es">' in report.text


def test_a_setup_may_be_sent_as_its_toml_file(server):
    made = server.api.post("/games", content=example("whfb", "setup.toml").read_bytes())
    assert server.api.get(f"/games/{made.json()['id']}/picture").text.startswith("<svg")


def test_a_game_is_renamed_listed_and_deleted(server):
    id = server.new_game("killteam")
    assert server.api.patch(f"/games/{id}", json={"name": "<b>Ñu</b>"}).json()["name"] == "<b>Ñu</b>"
    assert (id, "<b>Ñu</b>") in [(game["id"], game["name"]) for game in server.api.get("/games").json()["games"]]
    assert server.api.delete(f"/games/{id}").json() == {"deleted": id}
    assert server.api.get(f"/games/{id}").status_code == 404


def test_a_stale_action_is_refused_and_a_repeated_one_is_applied_once(server):
    id, first = server.new_game("killteam"), server.example("killteam")["actions"][0]
    with ThreadPoolExecutor(4) as players:
        list(players.map(lambda _: server.act(id, first | {"revision": 0, "key": "tap"}), range(4)))
    assert server.api.post(f"/games/{id}/actions", json=first | {"revision": 0}).status_code == 409
    assert server.show(id)["revision"] == 1


def test_a_waiting_client_hears_of_a_change_made_by_another_process(server):
    id = server.new_game("killteam")
    with ThreadPoolExecutor(1) as phone:
        waiting = phone.submit(server.api.get, f"/games/{id}/revision?after=0")
        time.sleep(0.3)
        assert not waiting.done()
        Saves(server.home).open(id).rename("From the terminal")
        assert waiting.result().json() == {"revision": 1}


def test_every_public_route_is_in_the_schema(server):
    paths = server.api.get("/openapi.json").json()["paths"]
    described = {(method.upper(), path) for path, ways in paths.items() for method in ways}
    assert described == {(route.method, PREFIX + route.path) for route in ROUTES if route.public}


def test_the_report_may_run_no_script(server):
    report = server.api.get(f"/games/{server.new_game('killteam')}/report")
    assert report.headers["content-security-policy"].endswith("sandbox")
