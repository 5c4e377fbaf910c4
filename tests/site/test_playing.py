"""Each game played by touch on a phone that has lost its network."""

import base64
import json

import pytest
from playwright.sync_api import expect

from arbitro.engine import registry
from arbitro.saves import Saves
from tests.site.hosting import Host
from tests.site.phones import Phone, at_rest, downloaded, go, play_example, request, started, wait_until_offline
from tests.web.gestures import button, faults, open_log


@pytest.fixture(scope="module")
def page(browser, site):
    with Host(site) as host, Phone(browser, host) as phone:
        # The browser looks for a newer version, and says that it could not.
        phone.tolerated = ["fetching the script"]
        page = phone.open()
        wait_until_offline(page)
        host.down = True
        phone.context.set_offline(True)
        page.reload()
        yield started(page)


def press(page, *names):
    for name in names:
        button(page, name).click()
        at_rest(page)


def pick(page, control):
    control.first.click()
    at_rest(page)


def roll_it_all(page):
    while page.locator(".needs").count():
        pick(page, page.locator(".needs").locator(".option").or_(button(page.locator(".needs"), "Roll for me")))


def killteam(page):
    press(page, "Aurora goes first")
    pick(page, page.get_by_role("group", name="Teo", exact=True).get_by_role("button"))
    press(page, "It Readies")
    return "Teo"


def dungeonsaga(page):
    for name in ("Tello", "Skeleton s2"):
        pick(page, page.locator(".world").get_by_role("button", name=name))
    press(page, "Fight")
    roll_it_all(page)
    return "Tello"


def whfb(page):
    pick(page, page.locator(".entry", has_text="Lanceros"))
    press(page, "Advance", "Make this move")
    return "Lanceros"


def warpath(page):
    pick(page, page.locator(".roster .entry", has_text="Alfa"))
    pick(page, page.get_by_role("radio", name="Charge", exact=True))
    pick(page, page.locator(".targets .entry", has_text="Hidra"))
    pick(page, button(page.locator(".picked"), "Charge"))
    return "Alfa"


def exo(page):
    pick(page, page.locator(".turn .button.primary"))
    roll_it_all(page)
    return ""


@pytest.mark.parametrize("play", [killteam, dungeonsaga, whfb, warpath, exo])
def test_a_game_from_its_quick_ruling_to_its_report(page, play, tmp_path):
    game = play.__name__
    go(page, game)
    expect(page.locator(".screen .card").first).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)

    path = play_example(page, game)
    named = play(page)
    played = request(page, path)
    assert played["actions"] > 0
    press(page, "Undo")
    assert request(page, path)["actions"] == played["actions"] - 1
    press(page, "Redo")
    assert faults(page) == []

    page.reload()
    started(page)
    assert request(page, path)["state"] == played["state"]
    expect(open_log(page)).to_contain_text(named)

    # The export goes to a terminal and comes back, and is the same at each step.
    export = downloaded(page)
    on_a_computer = Saves(tmp_path).import_file(export, "export")
    assert on_a_computer.export() == json.loads(export)
    go(page, f"{game}/games")
    page.locator("input[type=file]").set_input_files(on_a_computer.path)
    page.locator(".frame").wait_for()
    assert path not in page.url
    assert downloaded(page) == export

    press(page, "Game options")
    with page.expect_popup() as report:
        button(page, "Battle report").click()
    expect(report.value.get_by_role("heading", name=played["name"])).to_be_visible()
    report.value.close()
    press(page, "Delete", "Yes, delete it")
    button(page, "Restore").click()
    expect(page.locator(".frame")).to_have_attribute("data-revision", str(played["revision"] + 2))


def test_every_game_is_played_above():
    assert set(registry.NAMES) <= globals().keys()


def test_a_long_link_opens_on_another_phone(page, browser, host):
    state = json.dumps({"search": "ñandú " * 200}, ensure_ascii=False, separators=(",", ":"))
    path = f"dungeonsaga?q={base64.urlsafe_b64encode(state.encode()).decode().rstrip('=')}"
    go(page, path)
    page.evaluate("navigator.share = async (what) => { window.sent = what; }; 0")
    press(page, "Link to this ruling")
    expect(page.get_by_role("img", name="The link's QR code")).to_be_visible()
    assert faults(page) == []
    press(page, "Share…", "Close")
    link = page.evaluate("sent.url")
    assert len(link) < 200
    with Phone(browser, host, "es") as other:
        opened = other.open(link.partition("#/")[2], wait=False)
        expect(button(opened, "Enlace a esta consulta")).to_be_visible()
        assert opened.url == f"{host.url}#/{path}"
        opened.goto(f"{host.url}#{link.partition('#')[2][:-8]}")
        expect(opened.get_by_text("incompleto")).to_be_visible()


def test_the_screen_stays_on_only_in_a_game(page):
    go(page, "")
    page.evaluate("""() => {
      window.held = 0;
      navigator.wakeLock.request = async () => (held++, { release: async () => held-- });
    }""")
    play_example(page, "dungeonsaga")
    assert page.evaluate("held") == 1
    go(page, "dungeonsaga/games")
    assert page.evaluate("held") == 0
    expect(page.get_by_text("arbitro serve --lan")).to_be_visible()


def test_the_players_view_needs_no_server(page):
    id = request(page, "games", body=request(page, "examples/exo")["setup"])["id"]
    go(page, f"exo/games/{id}")
    press(page, "Players", "Show here what Contrabando sees")
    pick(page, page.locator(".turn .choice"))
    press(page, "Roll for me")
    expect(page.locator(".latest")).to_contain_text("someone else")
    assert "Sabela" not in page.content()
    press(page, "Back to the GM", "I am the GM")
    expect(page.locator(".needs")).to_contain_text("Sabela")
