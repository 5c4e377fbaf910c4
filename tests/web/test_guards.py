"""Every request here goes to the test's own server on 127.0.0.1; only its headers change."""

import re
import socket
from unittest import mock

import httpx
import pytest

from arbitro.inputs.files import example
from arbitro.service.routes import LARGEST_BODY
from arbitro.web import network
from tests.web.table import Server

INJURY = {"ask": "killteam.injury", "seed": 1}


@pytest.fixture(scope="module")
def lan(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lan"), "--lan") as running:
        yield running


@pytest.fixture
def stranger(lan):
    with httpx.Client(base_url=lan.url, trust_env=False, timeout=60) as client:
        yield client


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "127.0.0.1@other.example"},
        {"Host": "192.0.2.7"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_are_refused(server, headers):
    assert server.api.post("/ask", json=INJURY, headers=headers).status_code == 403
    assert server.api.get("/games", headers=headers | {"Arbitro-Errors": "200"}).status_code == 403


def test_the_pages_own_requests_and_links_to_it_are_served(server):
    for host in (f"localhost:{server.port}", f"127.0.0.1:{server.port}"):
        own = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
        assert server.api.post("/ask", json=INJURY, headers=own).status_code == 200
    page = server.api.get(f"{server.url}/", headers={"Sec-Fetch-Site": "cross-site"})
    assert page.status_code == 200
    assert "default-src 'none'; script-src 'self';" in page.headers["content-security-policy"]


def test_it_listens_on_loopback_by_default():
    with network.listen(0, lan=False) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_large_body_is_refused_whether_or_not_it_says_its_length(server):
    body = b" " * (LARGEST_BODY + 1)
    assert server.api.post("/ask", content=body).status_code == 413
    assert server.api.post("/ask", content=iter([body[:100], body[100:]])).status_code == 413


def test_no_path_reaches_a_file(server):
    (server.home / "games").mkdir(exist_ok=True)
    id = server.new_game("killteam")
    (server.home / "games" / f"{id}.sqlite").rename(server.home / "outside.sqlite")
    for path in ("/api/v1/games/..%2Foutside", "/api/v1/examples/..%2F..", "/static/..%2Fapp.py", "/static/%00"):
        assert server.api.get(server.url + path).status_code == 404
    roster = str(example("killteam", "red.ros"))
    setup = {"game": "killteam", "teams": [{"name": name, "roster": roster} for name in ("Red", "Blue")]}
    assert server.api.post("/games", json=setup).json()["error"]["field"] == "teams.0.roster"


def test_without_the_key_nothing_is_read_or_changed(lan, stranger):
    paths = lan.api.get("/openapi.json").json()["paths"]
    routes = [(method, re.sub(r"\{\w+\}", "x", path)) for path, methods in paths.items() for method in methods]
    for method, path in [*routes, ("GET", "/"), ("GET", "/static/main.js"), ("GET", "/openapi.json")]:
        assert stranger.request(method, path).status_code == 401
        assert stranger.request(method, path, params={"key": "ñ" + lan.key}).status_code == 401


def test_the_link_opens_the_page_and_leaves_a_cookie(lan, stranger):
    welcome = stranger.get(lan.link)
    assert welcome.status_code == 200
    assert "HttpOnly" in welcome.headers["set-cookie"]
    assert stranger.get("/api/v1/games").status_code == 200
    assert stranger.get("/api/v1/games", headers={"Origin": "http://other.example"}).status_code == 403


def test_with_the_key_it_answers_to_an_address_but_not_to_another_name(lan):
    assert lan.api.get("/status", headers={"Host": f"192.0.2.7:{lan.port}"}).status_code == 200
    assert lan.api.get("/status", headers={"Host": f"other.example:{lan.port}"}).status_code == 403


def test_the_key_is_kept_until_it_is_renewed(tmp_path):
    key = network.lan_key(tmp_path)
    assert network.lan_key(tmp_path) == key
    assert network.lan_key(tmp_path, renew=True) == network.lan_key(tmp_path) != key
    assert network.lan_key(tmp_path / "other") != key


@pytest.mark.parametrize(
    ("route", "order"),
    [
        ("172.20.10.2", ["172.20.10.2", "10.0.0.5", "192.168.56.1", "172.17.0.1"]),
        ("10.0.0.5", ["10.0.0.5", "192.168.56.1", "172.17.0.1"]),
        ("0.0.0.0", ["10.0.0.5", "192.168.56.1", "172.17.0.1"]),
        (None, ["10.0.0.5", "192.168.56.1", "172.17.0.1"]),
    ],
)
def test_the_default_routes_address_comes_first_and_nothing_is_sent(monkeypatch, route, order):
    interfaces = {"127.0.0.1", "169.254.3.4", "172.17.0.1", "192.168.56.1", "10.0.0.5"}
    monkeypatch.setattr(network, "_of_interfaces", lambda: interfaces)
    # It has no way to send.
    handle = mock.Mock(["connect", "getsockname"])
    handle.connect.side_effect = None if route else OSError("no route")
    handle.getsockname.return_value = (route, 50000)
    with mock.patch("socket.socket") as opening:
        opening.return_value.__enter__.return_value = handle
        assert network.lan_addresses() == order
    opening.assert_called_once_with(socket.AF_INET, socket.SOCK_DGRAM)


def test_a_chosen_address_is_the_only_one_offered(lan):
    assert re.findall(r"http://\S+", lan.said) == [lan.link, lan.link]


def test_the_qr_code_holds_the_link(capsys):
    import segno

    from arbitro.cli.serve import invite

    link = "http://192.0.2.7:8000/?key=" + "k" * 22
    invite([link])
    lines = [line for line in capsys.readouterr().out.splitlines() if line and set(line) <= set(" ▄▀█")]
    drawn = [[cell in dark for cell in line[2:-2]] for line in lines for dark in ("▀█", "▄█")]
    code = [[bool(cell) for cell in row] for row in segno.make_qr(link, error="L").matrix]
    assert drawn[2 : 2 + len(code)] == code


def test_a_busy_port_gets_a_clear_message(cli):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        run = cli("serve", "--port", port, "--no-browser")
    assert run.status == 2
    assert f"Port {port} is in use" in run.err


@pytest.mark.parametrize(
    "options",
    [("--port", "70000"), ("--port", "x"), ("--new-key",), ("--address", "127.0.0.1"), ("--address", "x", "--lan")],
)
def test_bad_options_are_explained(cli, options):
    run = cli("serve", *options)
    assert (run.status, run.err.split(":")[1].strip()) == (2, options[0])
