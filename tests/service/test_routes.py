"""The service by itself, with no server."""

import base64
import json
import subprocess
import sys
from urllib.parse import parse_qsl

import pytest

import arbitro
from arbitro.engine import registry
from arbitro.inputs.files import example
from arbitro.saves import Saves
from arbitro.service.calls import Call
from arbitro.service.routes import LARGEST_BODY, PREFIX, ROUTES, find, respond

INJURY = {"ask": "killteam.injury", "mode": "odds", "damage": 3, "cover": True}


@pytest.fixture
def send(tmp_path):
    """The status of a call, and its data or else its content type and text."""

    def send(method, address, body=b"", spoken="en"):
        path, _, query = address.partition("?")
        sent = body if isinstance(body, bytes) else json.dumps(body).encode()
        status, kind, content = respond(Call(method, PREFIX + path, dict(parse_qsl(query)), sent, spoken, tmp_path))
        return status, json.loads(content) if kind == "application/json" else (kind, content.decode())

    return send


def new_game(send, game):
    status, made = send("POST", "/games", example(game, "setup.toml").read_bytes())
    assert (status, made["game"]) == (201, game)
    return f"/games/{made['id']}"


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.function.__name__)
def test_no_route_hides_another(route):
    assert find(route.method, PREFIX + route.path.replace("{", "").replace("}", ""))[0] is route


def test_it_loads_no_server_and_no_game():
    code = "import sys, arbitro.service.routes; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "arbitro.service.routes" in loaded
    assert [name for name in loaded if name.startswith(("starlette", "multiprocessing", "arbitro.games."))] == []


@pytest.mark.parametrize(
    ("address", "own", "spoken", "lang"),
    [("/ask", {}, "es", "es"), ("/ask?lang=en", {}, "es", "en"), ("/ask?lang=en", {"lang": "es"}, "en", "es")],
)
def test_the_language_is_the_questions_or_the_querys_or_the_callers(send, address, own, spoken, lang):
    assert send("POST", address, INJURY | own, spoken) == (200, arbitro.ask(INJURY, lang=lang))
    with pytest.raises(arbitro.ArbitroError) as raised:
        arbitro.ask(INJURY | {"damage": 0}, lang=lang)
    assert send("POST", address, INJURY | own | {"damage": 0}, spoken) == (422, raised.value.to_data())


@pytest.mark.parametrize(
    ("body", "field"),
    [
        (INJURY | {"damage": 0}, "damage"),
        (INJURY | {"covr": True}, "covr"),
        (b'{"ask": "\\ud800"}', "ask"),
        (b'{"ask": "killteam.injury", "damage": NaN}', "damage"),
        (b"{}", "ask"),
        (b"", "body"),
        (b'{"ask": ', "body"),
        (b"[1, 2]", "body"),
        (b'{"ask": 1, "ask": 2}', "body"),
        pytest.param(b"[" * 100_000, "body", id="deep"),
        (b"\xff\x00\x81", "body"),
        ('{"ask": "ñ"}'.encode("cp1252"), "body"),
        (b"```json\n{}\n```", "body"),
    ],
)
def test_bad_input_gets_422_and_names_the_field(send, body, field):
    status, reply = send("POST", "/ask", body)
    assert (status, list(reply), reply["error"]["field"]) == (422, ["error"], field)


@pytest.mark.parametrize(
    ("method", "address", "status", "field"),
    [
        ("GET", "/nothing", 404, "path"),
        ("GET", "/games/", 404, "path"),
        ("GET", "/ask", 405, "path"),
        ("GET", "/examples/chess", 404, "game"),
        ("GET", "/messages/cli", 404, "game"),
        ("GET", "/games/nothing", 404, "id"),
        ("GET", "/games/nothing/revision?after=x", 422, "after"),
        ("GET", "/rules?topic=KT-99", 422, "rule"),
        ("GET", "/rules?lang=fr", 422, "lang"),
    ],
)
def test_every_error_has_one_shape(send, method, address, status, field):
    got, reply = send(method, address)
    assert (got, list(reply["error"]), reply["error"]["field"]) == (status, ["field", "message"], field)


def test_only_a_whole_file_may_be_large(send):
    body = b" " * LARGEST_BODY + b"{}"
    assert (send("POST", "/ask", body)[0], send("POST", "/games/import", body)[0]) == (413, 422)


@pytest.mark.parametrize(("fault", "status"), [(KeyError, 500), (MemoryError, 422)])
def test_a_fault_of_our_own_is_a_reply_too(send, monkeypatch, fault, status):
    def fail(*_, **__):
        raise fault

    monkeypatch.setattr("arbitro.referee.ask", fail)
    got, reply = send("POST", "/ask", INJURY)
    assert (got, list(reply)) == (status, ["error"])


def test_what_needs_no_saved_game(send):
    assert send("GET", "/rules?topic=KT-8&lang=es") == (200, {"rules": arbitro.rules("KT-8", lang="es")})
    assert send("GET", "/status")[1]["games"] == list(registry.NAMES)
    assert send("GET", "/messages/web")[1]["web.no_picture"] == "This game has no picture."


def test_an_army_file_is_read_alone_or_among_others(send):
    roster = example("killteam", "red.ros").read_bytes()
    files = [{"name": "red.ros", "content": base64.b64encode(roster).decode()}]
    status, alone = send("POST", "/armies?name=red.ros", roster)
    assert (status, alone) == (200, send("POST", "/armies", {"files": files})[1])
    assert send("POST", "/armies?name=a.ros", b"<html>")[1]["error"]["field"] == "a.ros"
    refused = send("POST", "/armies", {"files": [{"name": "a.ros", "content": "ñ"}]})[1]
    assert refused["error"]["field"] == "files.0.content"


@pytest.mark.parametrize("game", registry.NAMES)
def test_the_example_is_played_undone_exported_and_imported(send, game):
    at, actions = new_game(send, game), send("GET", f"/examples/{game}")[1]["actions"]
    assert all(send("POST", f"{at}/actions", action)[1]["legal"] for action in actions)
    played = send("GET", at)[1]
    assert send("POST", f"{at}/undo")[1]["actions"] == played["actions"] - 1
    assert send("POST", f"{at}/redo", {"revision": 0})[0] == 409
    assert send("POST", f"{at}/redo")[1]["state"] == played["state"]
    assert send("GET", f"{at}/revision?after=0")[1] == {"revision": played["revision"] + 2}
    assert [entry["kind"] for entry in send("GET", f"{at}/log?limit=2")[1]["entries"]] == ["undo", "redo"]
    copy = send("POST", "/games/import", send("GET", f"{at}/export")[1])[1]
    assert send("GET", f"/games/{copy['id']}")[1]["state"] == played["state"]
    kind, report = send("GET", f"{at}/report", spoken="es")[1]
    assert (kind, '<html lang="es">' in report) == ("text/html", True)


def test_the_query_cannot_replace_a_part_of_the_path(send):
    at = new_game(send, "whfb")
    kind, picture = send("GET", f"{at}/picture?id=other")[1]
    assert (kind, picture[:4]) == ("image/svg+xml", "<svg")


def test_an_export_with_no_break_spaces_in_it_can_be_imported(send, tmp_path):
    at = new_game(send, "killteam")
    Saves(tmp_path).open(at.removeprefix("/games/")).do({"do": "correct", "note": "5\xa0cm\ufeff"})
    unescaped = json.dumps(send("GET", f"{at}/export")[1], ensure_ascii=False).encode()
    assert send("POST", "/games/import", unescaped)[0] == 201
