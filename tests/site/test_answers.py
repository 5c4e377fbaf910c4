"""Python in the browser says what it says on a computer."""

import io
import json
import tomllib
import zipfile

import pytest

import arbitro
from arbitro.inputs.files import example
from arbitro.service.calls import Call
from arbitro.service.routes import PREFIX, respond
from tests import samples
from tests.playthroughs.record import GAMES, script
from tests.site.hosting import Host
from tests.site.phones import Phone, ask, request
from tests.test_cases import CASES, answer_to, compare


@pytest.fixture(scope="module")
def page(browser, site):
    with Host(site) as host, Phone(browser, host) as phone:
        yield phone.open()


def differences(here, there, path=""):
    """Where two answers differ by more than the last digits of a length."""
    if isinstance(here, dict) and isinstance(there, dict) and here.keys() == there.keys():
        return [found for key in here for found in differences(here[key], there[key], f"{path}.{key}")]
    if isinstance(here, list) and isinstance(there, list) and len(here) == len(there):
        return [found for at, each in enumerate(here) for found in differences(each, there[at], f"{path}.{at}")]
    # The depth of an overlap comes from a search, and JavaScript rounds a very large whole number.
    within = 1e-3 if path.startswith(".faults.") else 1e-6
    same = there == (pytest.approx(here, rel=1e-15, abs=within) if type(here) in (int, float) else here)
    return [] if same else [f"{path}: {str(here)[:300]} != {str(there)[:300]}"]


def on_a_computer(path, body, home=None):
    call = Call("GET" if body is None else "POST", f"{PREFIX}/{path}", {"errors": "players"}, home=home)
    return json.loads(respond(call._replace(body=json.dumps(body).encode())).body)


def test_every_case(page):
    for (case,) in (each.values for each in CASES):
        answer = ask(page, case["question"])
        compare(case["expect"], answer, case.get("tolerance", 1e-5), ())
        found = differences(json.loads(json.dumps(answer_to(case["question"], "en"))), answer)
        assert found == [], case["name"]


def test_a_question_of_every_kind_in_spanish(page):
    rolled = [each | more for each in samples.questions(samples.WITH_DICE) for more in ({"mode": "odds"}, {"seed": 1})]
    for question in samples.questions(samples.WITHOUT_DICE) + rolled:
        question |= {"lang": "es"}
        assert differences(on_a_computer("ask", question), ask(page, question)) == [], question["ask"]


@pytest.mark.parametrize("game", GAMES)
def test_the_playthrough(page, game, tmp_path):
    for line in script(game):
        if isinstance(line, str):
            continue
        if "game" in line:
            here, there = on_a_computer("games", line, tmp_path)["id"], request(page, "games", body=line)["id"]
            continue
        route, body = (line["call"], {}) if "call" in line else ("actions", line)
        expected = on_a_computer(f"games/{here}/{route}", body, tmp_path) | {"id": None}
        assert differences(expected, request(page, f"games/{there}/{route}", body=body) | {"id": None}) == [], line


def test_what_is_imported_only_when_it_is_needed(page):
    """Each of these runs a library that no question does."""
    send = """async ([path, bytes]) => {
      const main = document.querySelector("script[type=module]").src;
      const { request } = await import(new URL("shell/calls/api.js", main));
      return request(path, { body: new Blob([Uint8Array.from(bytes)]), query: { name: "list" } });
    }"""
    toml = example("killteam", "setup.toml").read_text(encoding="utf-8")
    signed = example("exo", "setup.toml").read_text(encoding="utf-8").replace("skill = 1", "skill = +1")
    yaml = "".join(f"{key}: {json.dumps(value)}\n" for key, value in tomllib.loads(toml).items())
    for setup in (toml.encode("utf-16"), signed.encode(), yaml.encode("cp1252")):
        assert page.evaluate(send, ["games", list(setup)])["id"]
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(example("killteam", "red.ros"), "red.ros")
    expected = respond(Call("POST", f"{PREFIX}/armies", {"name": "list"}, zipped.getvalue()))
    assert page.evaluate(send, ["armies", list(zipped.getvalue())]) == json.loads(expected.body)
    found = request(page, "rules", query={"topic": "repetir tiradas"})["rules"]
    assert found == arbitro.rules("repetir tiradas", lang="en")
    assert differences(on_a_computer("forms/dungeonsaga", None), request(page, "forms/dungeonsaga")) == []


def test_a_question_nested_past_all_reason_is_refused(page):
    deep = "(() => { let deep = []; for (let at = 0; at < 2000; at++) deep = [deep]; return deep; })()"
    assert page.evaluate(f"arbitro.ask({{ask: 'killteam.injury', damage: {deep}}})")["error"]["message"]
    assert ask(page, {"ask": "killteam.injury", "damage": 1, "seed": 1})["legal"]
