"""Whatever is sent, the reply is an answer or our own error."""

import base64
import json
import random
from pathlib import Path

import pytest

from arbitro.engine import registry
from arbitro.inputs.files import example
from tests.fuzz.inventing import Inventor
from tests.saves.mutation import mutated

CASES = Path(__file__).parent.parent / "cases"
ODD_TEXT = ["", "-1", "1e999", "9" * 5000, "%00", "%ff", "%ED%A0%80", "ñ", "..%2F..", "<b>", "es", "2,5", "null", "%0A"]


def check(response, sent):
    assert response.status_code in (200, 201, 404, 405, 409, 422), (sent, response.text)
    if response.status_code >= 400:
        assert list(response.json()["error"]) == ["field", "message"], sent


def post(server, path, data):
    check(server.api.post(path, content=json.dumps(data)), (path, data))


@pytest.mark.parametrize("game", registry.NAMES)
def test_mangled_questions(server, game):
    rng = random.Random(game)
    cases = [json.loads(line) for line in (CASES / f"{game}.jsonl").read_text(encoding="utf-8").splitlines()]
    for _ in range(60):
        post(server, "/ask", mutated(rng.choice(cases)["question"], rng))


@pytest.mark.parametrize("game", registry.NAMES)
def test_mangled_setups_actions_and_exports(server, game):
    rng, given = random.Random(game), server.example(game)
    id = server.new_game(game)
    for action in given["actions"][:10]:
        post(server, "/games", mutated(given["setup"], rng))
        for path in ("odds", "actions"):
            post(server, f"/games/{id}/{path}", mutated(action | {"key": str(rng.random())}, rng))
        post(server, f"/games/{id}/{rng.choice(['undo', 'redo', 'cancel'])}", mutated({"revision": 1, "key": "k"}, rng))
        post(server, f"/games/{id}/actions", action)
    export = server.api.get(f"/games/{id}/export").json()
    for _ in range(10):
        post(server, "/games/import", mutated(export, rng))


@pytest.mark.parametrize("game", registry.NAMES)
def test_questions_and_actions_that_fit_the_published_schema(server, game):
    schemas = server.api.get(f"{server.url}/openapi.json").json()["components"]["schemas"]
    inventor, id = Inventor(schemas, rng := random.Random(game)), server.new_game(game)
    cases = [json.loads(line) for line in (CASES / f"{game}.jsonl").read_text(encoding="utf-8").splitlines()]
    questions = [case["question"] for case in cases if case["question"].get("ask") in schemas]
    for question in rng.choices(questions, k=30):
        post(server, "/ask", inventor.varied(question["ask"], question))
    for action in server.example(game)["actions"][:10]:
        post(server, f"/games/{id}/actions", inventor.varied(f"{game}.do.{action['do']}", action))
        post(server, f"/games/{id}/actions", inventor.value(schemas[f"{game}.do.correct"]))
        assert server.show(id)["sheets"]


def test_mangled_uploads(server):
    rng, roster = random.Random(1), example("killteam", "red.ros").read_bytes()
    for _ in range(20):
        cut = rng.randrange(len(roster))
        spoilt = roster[:cut] + rng.randbytes(rng.randrange(3)) + roster[cut + rng.randrange(200) :]
        check(server.api.post(f"/armies?name={rng.choice(ODD_TEXT)}", content=spoilt), cut)
        post(server, "/armies", mutated({"files": [{"name": "a", "content": base64.b64encode(spoilt).decode()}]}, rng))


def test_odd_addresses_and_bodies_on_every_route(server):
    rng, id = random.Random(1), server.new_game("killteam")
    for path, methods in server.api.get("/openapi.json").json()["paths"].items():
        for method in methods:
            for _ in range(8):
                name = rng.choice([*ODD_TEXT, *[id] * (0 if method == "delete" else 20)])
                parameter = rng.choice(["lang", "after", "before", "limit", "topic", "name"])
                address = f"{server.url}{path.format(id=name, game=name, key=name)}?{parameter}={rng.choice(ODD_TEXT)}"
                body = None if method == "get" else rng.choice([rng.randbytes(20), b"", b"null", b"{}", b"[{}]"])
                check(server.api.request(method, address, content=body), (method, address, body))
