"""What a seat sees and does, through the service."""

import copy
import json
import random
import tomllib
from urllib.parse import parse_qsl

import pytest

from arbitro.engine.seats import Seat
from arbitro.games.exo.play import PLAY
from arbitro.inputs.files import example
from arbitro.saves import Forbidden, Saves, saved_game, store
from arbitro.saves.seats import journal as seat_journal
from arbitro.saves.seats.links import Links
from arbitro.service import routes
from arbitro.service.calls import Call
from arbitro.service.routes import PREFIX, ROUTES, Route, respond

US, THEM = "Contrabando", "Aduanas"
SCENE = tomllib.loads(example("exo", "setup.toml").read_text(encoding="utf-8"))
THEIR_CREW = ("Vega", "Ferrán", "Sabela", "Roque", "Marta")
HIT, MISS = [[1, 3, 2]], [[10, 10, 9]]


class Table:
    """A saved game under its own home, always with the same id, and a phone in one seat."""

    def __init__(self, home, scene=SCENE, seat=US, only=()):
        self.home = home
        made = Saves(home).new(scene)
        made.path.rename(made.path.with_name("evening.sqlite"))
        self.gm = Saves(home).open("evening")
        self.link = Links(home).add("evening", "exo", Seat(seat, only))

    def reply(self, method, address, body=None, *, seated=True):
        path, _, query = address.partition("?")
        sent = b"" if body is None else json.dumps(body).encode()
        path = PREFIX + (path[1:] if path.startswith("//") else f"/games/evening{path}")
        return respond(Call(method, path, dict(parse_qsl(query)), sent, "en", self.home, self.link if seated else None))

    def get(self, address=""):
        reply = self.reply("GET", address)
        assert reply.status == 200, reply
        return json.loads(reply.body)

    def send(self, **action):
        return json.loads(self.reply("POST", "/actions", action).body)

    def play(self, **action):
        answer = self.gm.do(action, lang="en")
        assert answer["legal"], answer
        return answer

    def declare(self, **plans):
        while (shown := self.gm.show())["state"]["phase"] == "declare":
            self.play(do="declare", actions=plans.get(shown["now"]["who"], []))

    def everything(self):
        """All that the phone can read, in bytes."""
        reads = ("", "/log?limit=1000", "/revision", "/picture", "/report", "/export", "//games", "//status")
        return [self.reply("GET", each) for each in reads]


@pytest.fixture(autouse=True)
def _one_moment(monkeypatch):
    for module in (saved_game, store):
        monkeypatch.setattr(module, "now", lambda: "2026-01-01T00:00:00Z")


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


def started(home, ours=None, theirs=None, scene=None, **seat):
    setup = copy.deepcopy(SCENE) | {"approach": False} | (scene or {})
    setup["ships"][0] |= ours or {}
    setup["ships"][1] |= theirs or {}
    return Table(home, setup, **seat)


def texts(answer):
    return " ".join([*(step["text"] for step in answer["steps"]), *answer.get("headlines", ())])


ALLOWED = {
    *("POST /ask", "GET /rules", "GET /messages/{part}", "POST /qr", "GET /status", "GET /games", "GET /games/{id}"),
    *(f"POST /games/{{id}}/{each}" for each in ("actions", "odds", "ask", "cancel")),
    *(f"GET /games/{{id}}/{each}" for each in ("log", "revision", "export", "report", "picture")),
}


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: f"{route.method} {route.path}")
@pytest.mark.parametrize("by", ["link", "view"])
def test_every_route_refuses_a_seat_or_keeps_the_rest_back(table, route, by):
    other = Saves(table.home).new(SCENE)
    table.play(do="scan", who="Sabela", seed=1)
    before = table.gm.revision()

    def call(id):
        path = route.path.replace("{id}", id).replace("{part}", "exo").replace("{", "").replace("}", "")
        body = {"do": "end", "ask": "exo.simulate", "name": "Ours", "seat": THEM} if route.takes else None
        return table.reply(route.method, f"/{path}{'' if by == 'link' else f'?seat={US}'}", body, seated=by == "link")

    reply, name = call("evening"), f"{route.method} {route.path}"
    if name not in ALLOWED:
        assert reply.status == 403
        assert json.loads(reply.body) == {"error": {"field": "seat", "message": "Only the GM can see or do that."}}
    elif route.path.startswith("/games/"):
        assert reply.status in ((200,) if route.method == "GET" else (403, 422))
        assert by == "view" or call(other.id).status == call("nowhere").status == 403
    assert not [word for word in (*THEIR_CREW, "Martillo", "Vigía", other.id) if word.encode() in reply.body]
    assert table.gm.revision() == before


def test_a_new_route_refuses_a_seat_until_it_is_allowed(table, monkeypatch):
    monkeypatch.setattr(routes, "ROUTES", (Route("GET", "/novelty", lambda call: {"secret": 1}),))
    assert [table.reply("GET", "//novelty", seated=seated).status for seated in (False, True)] == [200, 403]


def test_a_link_cannot_look_through_another_seat(table):
    assert table.reply("GET", f"?seat={THEM}").status == 403


def disguised(rng):
    """The example with a torpedo, and an enemy that differs in all but the order in which its officers act."""
    scene = copy.deepcopy(SCENE)
    scene["ships"][0]["weapons"][0]["kind"] = "torpedo"
    # Her lowest dice then hit at any manoeuvrability, and her highest miss.
    scene["ships"][0]["crew"][3]["skills"]["weapons_operator"] = 30
    ship, tag = scene["ships"][1], rng.randrange(10**6)
    ship |= {"model": f"M{tag}", "load": f"L{tag}", "goal": rng.choice(["fight", "flee", "board"])}
    ship |= {"armour": rng.choice([0, 3, 200]), "manoeuvre": rng.randint(1, 4), "lifeboat_seats": rng.randint(0, 9)}
    ship |= {flag: rng.random() < 0.5 for flag in ("atmospheric", "boarding_lock")}
    ship["points"] = {"cabin": 40, "structure": rng.randint(60, 90), "cargo": rng.randint(20, 30), "engines": 40}
    ship["weapons"] = [{"name": f"W{tag}-{at}", "kind": "light"} for at in range(rng.randint(30, 40))]
    ship["known_to"], scene["ships"][0]["known_to"] = {}, {THEM: rng.randint(0, 6)}
    # Passengers declare along with Marta, who is the enemy's quickest.
    ship["crew"] += [ship["crew"][-1] | {"name": f"P{at}"} for at in range(rng.randint(0, 4))]
    for person in ship["crew"]:
        person |= {"name": f"{person['name']}{tag}", "resistance": rng.randint(150, 200)}
        person |= {"coordination": rng.randint(0, 4), "skills": {s: rng.randint(17, 22) for s in person["skills"]}}
    return scene


PROBES = [
    {"do": "fire", "who": "Tula", "target": "Centinela"},
    {"do": "fire", "who": "Iria", "location": "engines"},
    {"do": "position", "who": "Iria"},
    {"do": "scan", "who": "Nuno"},
    {"do": "scan", "who": "Vega"},
    {"do": "help", "who": "Odón", "target": "Roqe"},
    {"do": "command", "who": "Bruno", "gunner": "R"},
    {"do": "fire", "who": "Tula", "target": "Centinel", "weapons": ["W"]},
    {"do": "declare", "actions": ["fire", "position"]},
    {"do": "delay", "after": "Marta"},
]


def received(table, plot, secretly):
    """Plays three turns. `plot` decides what the seat can notice, and `secretly` the rest."""
    heard = []

    def listen():
        heard.extend(table.reply("GET", each) for each in ("", "/revision"))
        heard.extend(table.reply("POST", "/odds", probe) for probe in plot.sample(PROBES, 2))
        heard.append(table.reply("POST", "/ask", {"ask": "exo.options", "who": plot.choice(["Iria", "Tula", "V"])}))

    def send(**action):
        heard.append(table.reply("POST", "/actions", action))
        listen()

    def enemy_acts(who, deed):
        if deed == "fire":
            table.play(do="fire", who=who, dice={"check": plot.choice([MISS, [[1, 1, 2]]])}, seed=0)
        elif deed == "navigate":
            table.play(do="navigate", who=who, seed=secretly.randrange(99))
        else:
            table.play(do="pass")

    send(do="scan", who="Nuno", dice={"check": MISS})
    table.play(dice={"against": [[1, 2, secretly.randint(3, 9)]]})
    table.play(do="begin")
    ours = {"Iria": ["position"], "Tula": ["fire"]}
    while (shown := table.gm.show())["state"]["turn"] < 4:
        who, declaring = shown["now"]["who"], shown["state"]["phase"] == "declare"
        if who is None:
            table.play(do="correct", ship="Centinela", set={"load": f"L{secretly.random()}"})
            for _ in range(secretly.randint(0, 2)):
                table.gm.undo()
                table.gm.redo()
            table.play(do="end_turn")
        elif who[-1].isdigit():
            plan = {"Roqu": ["fire"], "Ferr": ["navigate"]}.get(who[:4], [])
            table.play(do="declare", actions=plan) if declaring else enemy_acts(who, shown["view"]["order"][0]["deed"])
        elif declaring:
            send(do="declare", actions=ours.get(who, []))
        elif who == "Tula":
            send(do="fire")
            send(dice={"check": plot.choice([[[1, 1, 2]], MISS])})
        else:
            send(do="position", dice={"check": [[1, 1, 1]]})
            table.play(dice={"against": [[10, 10, 10]]})
            listen()
            send(choices={"shift": ["nonsense"]})
            send(choices={"shift": ["stay"]})
    return heard + table.everything()


@pytest.mark.parametrize("seed", range(3))
def test_no_hidden_value_changes_a_byte_that_a_seat_receives(tmp_path, seed):
    rngs = [random.Random(2 * seed + at) for at in range(2)]
    tables = [Table(tmp_path / str(at), disguised(rng)) for at, rng in enumerate(rngs)]
    one, other = (received(table, random.Random(seed), rng) for table, rng in zip(tables, rngs, strict=True))
    assert len(one) > 150
    for mine, yours in zip(one, other, strict=True):
        assert (mine.status, mine.body.decode()) == (yours.status, yours.body.decode())
    assert tables[0].gm.export()["entries"] != tables[1].gm.export()["entries"]


@pytest.mark.parametrize(("seed", "file"), [(0, "setup"), (1, "setup"), (2, "fleet"), (3, "planet"), (4, "debris")])
def test_in_random_play_no_seat_reads_a_name_that_it_has_not_met(tmp_path, seed, file):
    rng, scene = random.Random(seed), tomllib.loads(example("exo", f"{file}.toml").read_text(encoding="utf-8"))
    for at, ship in enumerate(scene["ships"]):
        for number, person in enumerate(ship["crew"]):
            person |= {"name": f"crew-{at}-{number}-", "suit": False}
        ship |= {"boarding_lock": False, "armour": 60}
    table = Table(tmp_path, scene | {"game": "exo"}, scene["ships"][0]["side"])
    for _ in range(70):
        if action := PLAY.suggest(table.gm.position().state, rng):
            table.play(**action)
    state = table.gm.position().state
    hidden = [each.name for each in state.crew if each.side != table.link.seat.name]
    replies = table.everything()
    assert {reply.status for reply in replies} == {200}
    assert hidden
    assert not [name for name in hidden for reply in replies if name.encode() in reply.body]
    # The journal that was kept up as the game went on is the one that a new process reads.
    seat_journal._kept.cache_clear()
    assert table.everything() == replies


def test_a_won_attack_shows_its_items_and_no_more(table):
    assert table.get()["view"]["ships"][1] == {"notes": [], "unknown": True, "items": []}
    asked = table.send(do="scan", who="Nuno")
    assert (asked["needs"]["by"], len(asked["needs"]["outcomes"])) == ("Nuno", 4)
    assert "needs" not in table.send(dice={"check": HIT})
    assert table.send(dice={"against": MISS})["error"]["field"] == "dice"
    table.play(dice={"against": MISS})
    assert table.get()["view"]["ships"][1]["items"] == ["model: Vigía P-9; intact"]
    assert "Contrabando learns about Centinela: model: Vigía P-9" in texts(table.get("/log")["entries"][-1]["answer"])
    theirs = table.gm.seat(THEM)
    assert "learn" not in texts(theirs.log(lang="en")[-1]["answer"])
    assert "known_to" not in theirs.show()["state"]["ships"][1]


def test_each_player_rolls_only_their_own_dice(tmp_path):
    table = started(tmp_path)
    table.declare(Iria=["position"])
    theirs = table.gm.seat(THEM)
    assert table.send(do="position", dice={"check": HIT, "against": MISS})["error"]["field"] == "dice.against"
    assert table.send(do="position", dice={"check": [1, 2, 3, 4]})["error"]["field"] == "dice.check"
    assert "needs" not in table.send(do="position", seed=3)
    assert theirs.show()["waiting"]["answer"]["needs"]["by"] == "Vega"
    assert table.reply("POST", "/cancel").status == 403
    with pytest.raises(Forbidden):
        theirs.cancel()
    assert theirs.do({"dice": {"against": HIT}})["legal"]


@pytest.mark.parametrize(("items", "limit"), [(2, False), (3, True)])
def test_a_limit_that_rests_on_the_enemys_manoeuvrability_waits_for_the_third_item(tmp_path, items, limit):
    table = started(tmp_path, theirs={"known_to": {US: items}})
    table.declare(Iria=["position"])
    [option] = [each for each in table.get()["view"]["options"] if each["deed"] == "position"]
    assert "chance" not in option
    assert option.get("check", {}).get("limit") == (25 if limit else None)
    asked = table.send(do="position")
    assert ("25" in json.dumps(asked), "outcomes" in asked["needs"]) == (limit, limit)
    assert ("error" in table.send(dice={"check": [["~1", "~1", "~2"]]})) != limit


def test_a_shots_chance_is_the_gms_and_its_harm_is_seen_only_aboard(tmp_path):
    table = started(tmp_path, theirs={"armour": 1})
    table.declare(Tula=["fire"])
    odds = json.loads(table.reply("POST", "/odds", {"do": "fire"}).body)["odds"]
    assert odds == {"success": table.gm.odds({"do": "fire"})["odds"]["hit"]}
    answer = table.send(do="fire", dice={"check": [[1, 6, 2]]})
    assert answer["headlines"] == ["Centinela is hit."]
    assert "6 damage" in texts(answer)
    assert "armour" not in texts(answer)
    struck = texts(table.gm.seat(THEM).log(lang="en")[-1]["answer"])
    assert "Lechuza fires at Centinela" in struck
    assert "Centinela loses a point of cabin" in struck
    assert "Tula" not in struck


@pytest.mark.parametrize(
    ("action", "field"),
    [
        *(({"do": do}, "do") for do in ("begin", "end_turn", "end", "correct", "auto", "heal", "psi", "fight")),
        ({"do": "scan", "who": "Sabela"}, "who"),
        ({"do": "scan", "who": "Nobody"}, "who"),
        ({"do": "move", "who": "Iria", "to": "cargo"}, "who"),
        ({"do": "scan", "who": "Nuno", "gd": -3}, "gd"),
        ({"do": "scan", "who": "Nuno", "resisted": False}, "resisted"),
        ({"do": "pass", "crew_seed": 1}, "crew_seed"),
        ({"do": "pass", "until": "Nuno"}, "until"),
        ({"do": "declare", "gm_allows": True}, "gm_allows"),
    ],
)
def test_what_is_the_gms_or_anothers_is_refused(tmp_path, action, field):
    table = Table(tmp_path, only=("Nuno", "Tula"))
    reply = table.reply("POST", "/actions", action)
    assert (reply.status, json.loads(reply.body)["error"]["field"]) == (403, field)
    assert table.gm.revision() == 0


def test_a_seat_passes_only_for_its_own_and_waits_for_the_rest(tmp_path):
    table = started(tmp_path)
    assert table.send(do="pass", everyone=True)["legal"]
    assert table.gm.show()["now"]["who"] == "Ferrán"
    assert table.get()["now"] == {"phase": "declare", "who": None, "can": {}, "over": False}
    for action in ({"do": "pass"}, {"do": "pass", "who": "Bruno", "everyone": True}, {"do": "declare", "who": "Bruno"}):
        assert texts(table.send(**action)) == "It is not your moment: wait for the others."


def test_a_change_is_made_once_and_only_to_what_the_seat_saw(table):
    table.play(do="correct", who="Vega", set={"wounds": 2})
    first = table.send(do="move", who="Tula", to="cargo", key="k", revision=0)
    assert table.send(do="move", who="Tula", to="cargo", key="k", revision=0) == first | {"repeated": True}
    assert table.reply("POST", "/actions", {"do": "scan", "who": "Nuno", "revision": 0}).status == 409
    table.gm.undo()
    assert [(each["kind"], each.get("undone")) for each in table.get("/log")["entries"]][1:] == [
        ("action", True),
        ("undo", None),
    ]
    table.send(do="scan", who="Nuno")
    assert json.loads(table.reply("POST", "/cancel").body)["waiting"] is None


def test_a_boarder_sees_the_ship_from_inside_and_its_crew_face_to_face(table):
    table.play(do="correct", who="Tula", set={"ship": "Centinela", "at": "cargo 2"})
    state = table.get()["state"]
    assert state["ships"][1]["armour_left"] == 24
    assert "goal" not in state["ships"][1]
    assert state["crew"][-1] == {"name": "Marta", "at": "cargo 1", "side": THEM, "ship": "Centinela", "on_hull": 0}
    assert {reply.status for reply in table.everything()} == {200}


def test_on_a_wreck_the_usual_declaration_is_the_lifeboats_and_not_last_turns(tmp_path):
    table = started(tmp_path)
    table.declare(Odón=["check"])
    table.play(do="pass")
    table.play(do="end_turn")
    assert table.get()["view"]["last_turn"]["actions"] == ["check"]
    table.play(do="correct", ship="Lechuza", set={"left": {"structure": 0}})
    view = table.get()["view"]
    assert (view["last_turn"], view["usual"]["actions"]) == (None, ["lifeboat"])


def test_what_an_automatic_crew_does_indoors_changes_nothing_that_a_seat_receives(tmp_path):
    def received_with(name, damage):
        engineer = {"name": "Lois", "at": "engines 1", "initiative": 1, "resistance": 5, "skills": {"drives": 30}}
        theirs = {"automatic": True, "crew": [engineer], "left": {"engines": 3 - damage}}
        table = started(tmp_path / name, theirs=theirs | {"causes": {"engines": [1] * damage}})
        table.declare(Odón=["power"], Lois=["repair"] * damage)
        answer = table.send(do="power", boost="engines", cut="armour", dice={"check": HIT})
        assert ("Successes on this repair" in texts(table.gm.log(lang="en")[-1]["answer"])) == bool(damage)
        return answer, table.everything()

    answer, read = received_with("sound", 0)
    assert len(answer["headlines"]) == 2
    assert (answer, read) == received_with("damaged", 1)


def test_a_seat_cannot_drop_its_action_to_have_an_automatic_crew_roll_again(tmp_path):
    slow = [SCENE["ships"][0]["crew"][0] | {"initiative": 0}]
    table = started(tmp_path, ours={"crew": slow}, theirs={"automatic": True, "crew": SCENE["ships"][1]["crew"][:1]})
    assert table.send(do="declare", actions=["position"])["needs"]["roll"] == "against"
    assert table.reply("POST", "/cancel").status == 403


def test_links_are_made_listed_and_revoked(table):
    def gm(method, address, body=None):
        return json.loads(table.reply(method, address, body, seated=False).body)

    made = gm("POST", "/seats", {"seat": "aduanas", "only": ["vega"]})
    assert Links(table.home).find(made["key"]).seat == Seat(THEM, ("Vega",))
    assert [each["seat"] for each in gm("GET", "/seats")["links"]] == [THEM, US]
    assert gm("POST", "/seats", {"seat": THEM, "only": ["Iria"]})["error"]["field"] == "only"
    assert gm("DELETE", f"/seats/{made['key']}") == {"revoked": made["key"]}
    assert Links(table.home).find(made["key"]) is None
    assert gm("DELETE", f"/seats/{made['key']}")["error"]["field"] == "key"


@pytest.mark.parametrize("command", ["show", "log", "report", "export"])
def test_the_terminal_offers_a_seats_view(cli, command):
    game = Saves().new(SCENE)
    game.do({"do": "scan", "who": "Sabela", "seed": 1})
    status, shown, _ = cli("game", command, game.id, "--seat", "contra")
    assert (status, "Nuno" in shown) == (0, True)
    assert not [name for name in THEIR_CREW if name in shown]


def test_the_terminal_acts_for_a_seat_and_names_the_sides(cli):
    id = Saves().new(SCENE).id
    assert cli("game", "do", id, "{do: scan, who: Nuno}", "--seat", US, "--roll")[0] == 0
    assert "someone else" in cli("game", "show", id, "--seat", US)[1]
    assert "Only the GM" in cli("game", "do", id, "{do: begin}", "--seat", US)[2]
    assert THEM in cli("game", "show", id, "--seat", "Piratas")[2]


def test_everyone_of_a_seat_goes_past_an_automatic_crew(tmp_path):
    table = started(tmp_path, theirs={"automatic": True})
    table.send(do="pass", everyone=True)
    assert table.get()["waiting"]["answer"]["needs"]["by"] == "Iria"


@pytest.mark.parametrize(("stopped_until", "usual"), [(0, "stop"), (2, "dock")])
def test_a_boarding_pilot_is_offered_the_lock_only_for_a_ship_seen_to_be_stopped(tmp_path, stopped_until, usual):
    table = started(tmp_path, ours={"stopped_until": stopped_until}, scene={"distance": "zero"}, seat=THEM)
    table.play(do="pass", until="Vega")
    assert table.get()["view"]["usual"]["actions"] == [usual]


def test_a_seat_plays_at_the_keyboard(cli):
    game = Saves().new(SCENE)
    first = cli("exo", "play", "--resume", game.id, "--seat", "contra", typed="1\n2 3 4\n\nundo\nescape\nquit\n")
    assert "Waiting for the GM" in first.out
    assert first.err.count("Only the GM") == 2
    assert f"--resume {game.id} --seat {US}" in " ".join(first.out.split())
    game.do({"dice": {"against": MISS}})
    game.do({"do": "begin"})
    second = cli("exo", "play", "--resume", game.id, "--seat", US, typed="options Tula\n\nstatus\n")
    assert all(line in second.out for line in ("Vigía P-9", "Fire → Centinela", "Odón declares no action"))
    assert not [name for name in THEIR_CREW if name in first.out + second.out]
    assert "--resume" in cli("exo", "play", "customs", "--seat", US).err
