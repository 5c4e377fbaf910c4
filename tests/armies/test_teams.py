"""Picking a team from a roster or a catalogue, and KT-32."""

import json

import pytest

import arbitro
from arbitro.games.killteam.armies.files import open_army
from arbitro.killteam import parse_army, pick_team
from arbitro.saves import Saves
from tests.armies.faction import FILES, cost, sent
from tests.armies.writing import ability, as_json, gear, model, node, roster, rule, selection, zipped

BODY = {"toughness": 4, "wounds": 1}
LEADER = BODY | {"name": "Chief", "specialism": "leader", "points": 20}
GRUNT = BODY | {"name": "Grunt", "points": 10}
GUN = {"type": "Assault 1", "strength": 4}


@pytest.fixture
def frost(tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content)
    return tmp_path / "frost.cat"


def ask(question, **fields):
    return arbitro.ask({"ask": f"killteam.{question}", "lang": "en", **fields})


def said(answer):
    return [step["text"] for step in answer["steps"]]


def trooper(*loadout, **fields):
    return {"model": "Trooper", "loadout": list(loadout), **fields}


def picked(*models, **fields):
    return ask("team", files=sent(), models=list(models), **fields)


def specialists(*names, **fields):
    return [GRUNT | {"name": name, "specialism": name} | fields for name in names]


COMMANDER = GRUNT | {"name": "Lord", "keywords": ["Commander"], "specialism": "strategist"}
THREE = specialists("sniper", "medic", "scout")


@pytest.mark.parametrize(
    ("models", "objection"),
    [
        ([LEADER, GRUNT, GRUNT], None),
        ([LEADER, GRUNT | {"count": 8}], None),
        ([LEADER, GRUNT | {"count": 19, "points": 1}], None),
        ([LEADER, *THREE, COMMANDER], None),
        ([LEADER, *THREE, *specialists("comms", keywords=["Specialist Retainer"])], None),
        ([LEADER, GRUNT | {"count": 2, "max": 2}], None),
        ([LEADER, GRUNT], "A team has 3 to 20 models, and this one has 2."),
        ([LEADER, GRUNT | {"count": 20, "points": 1}], "A team has 3 to 20 models, and this one has 21."),
        ([GRUNT | {"count": 3}], "It has no Leader."),
        ([LEADER, LEADER, GRUNT], "It has 2 Leaders, and may have only one."),
        ([LEADER, *THREE, *specialists("comms")], "It has 4 specialists besides its Leader, and may have 3."),
        ([LEADER, *specialists("medic", "medic")], "2 models have the Medic specialism, and only one may."),
        ([LEADER, COMMANDER, COMMANDER], "It has 2 Commanders, and may have only one."),
        ([LEADER, GRUNT | {"count": 8}, GRUNT | {"points": 1}], "It costs 101 points, and 100 were agreed."),
        (
            [LEADER, GRUNT | {"max": 1}, GRUNT | {"max": 1, "name": "Bob", "datasheet": "Grunt"}],
            "Grunt: the team has 2, and may have 1.",
        ),
        (
            [LEADER | {"faction": "A"}, GRUNT | {"faction": "B"}, GRUNT],
            "Its models must share a faction, and they are from A, B.",
        ),
    ],
)
def test_kt_32(models, objection):
    answer = ask("team", models=models)
    assert answer["broken"] == ["KT-32"] * bool(objection)
    assert said(answer) == [objection] if objection else answer["result"]["points"] == answer["team"]["points"]


def test_the_players_agree_on_the_points():
    assert ask("team", models=[LEADER, GRUNT | {"count": 10}], points=125)["result"] == {"points": 120, "models": 11}


def member(name, clan, *parts):
    keywords = [node("category", name=each) for each in ("Faction: Testers", "Model", "Non-specialist", "Infantry")]
    return model(name, cost(10), *keywords, *([selection(clan)] if clan else []), *parts)


SNIPER = selection(
    "Sniper",
    selection("Level 1: Keen Eye", ability("Keen Eye", "Add 1 to hit rolls for this model.")),
    selection("Patient", cost(4), node("category", name="Level 2")),
)
AURA = ability("Inspiring", 'Friendly models within 6" of this model can re-roll hit rolls of 1.')
ROSTER = roster(
    rule("Rime (Ice)", "Models in your kill team have a 6+ invulnerable save."),
    member("Chief", "Ice Clan", selection("Leader"), AURA),
    member("Eye", "Ice Clan", SNIPER, gear("Rifle"), selection("Knife", cost(2), number=2)),
    member("Hireling", None),
    member("Stray", "*No Clan*"),
)


def from_roster(*models, content=ROSTER, **fields):
    return ask("team", files=sent({"list.ros": content}), models=list(models), **fields)


def test_a_roster_gives_points_movement_keywords_and_specialisms():
    eye = parse_army(ROSTER, "list.ros").model("eye")
    assert (eye.points, eye.move, eye.keywords) == (16, 6, ("Testers", "Infantry"))
    assert (eye.specialism, eye.level, eye.sub_faction) == ("sniper", 2, "Ice Clan")


def test_a_slip_in_its_movement_does_not_cost_the_model():
    [slow] = parse_army(roster(model("Slow", line='600" 3+ 3+ 4 4 1 1 7 3+')), "list.ros").models
    assert (slow.move, slow.toughness) == (None, 4)


@pytest.mark.parametrize("content", [as_json(ROSTER), zipped({"list.rosz": zipped({"list.ros": ROSTER})})])
def test_new_recruits_json_and_a_zipped_rosz_give_the_same_team(content):
    assert from_roster("Chief", "Eye", "Hireling", content=content) == from_roster("Chief", "Eye", "Hireling")


def test_a_trait_needs_all_who_can_to_share_the_sub_faction():
    shared, mixed = from_roster("Chief", "Eye", "Hireling"), from_roster("Chief", "Eye", "Stray")
    assert [each.get("invulnerable") for each in shared["team"]["models"]] == [6, 6, None]
    assert [each.get("invulnerable") for each in mixed["team"]["models"]] == [None] * 3
    assert mixed["legal"]
    assert mixed["steps"][-1]["rule"] == "KT-31"


def test_a_team_keeps_only_the_auras_of_its_own_models():
    assert "Inspiring" in json.dumps(from_roster("Eye", "Chief")["team"]["models"][0])
    assert "Inspiring" not in json.dumps(from_roster("Eye", "Hireling")["team"])


def test_a_roster_has_each_model_only_so_often():
    assert said(from_roster("Chief", "Eye", "Hireling", "Hireling")) == [
        "Hireling is picked more often than the roster has it."
    ]


def test_a_catalogues_model_comes_with_its_defaults(frost):
    plain, named = pick_team(frost, [trooper(), "Trooper"]).models
    assert [each.name for each in named.carried if each.optional] == ["Bayonet", "Cannon", "Knife"]
    assert ([each.name for each in plain.weapons], plain.points, plain.specialism) == (["Rifle"], 10, None)


def test_a_loadout_sets_weapons_points_keywords_and_level(frost):
    models = [
        trooper("cannon", "patient", specialism="francotirador", name="Ada"),
        trooper("bayonet", "knife", "knife", "jet pack", specialism="leader"),
        trooper(count=2),
    ]
    team = pick_team(frost, models, sub_faction="ice")
    ada, chief, *others = team.models
    # The cannon costs 2 more from level 2.
    assert (ada.name, ada.points, ada.specialism, ada.level) == ("Ada", 10 + 7 + 4, "sniper", 2)
    assert ([each.name for each in ada.carried], "Keen Eye" in ada.applied) == (["Cannon"], True)
    assert {each.name: each.copies for each in chief.carried} == {"Rifle": 1, "Bayonet": 1, "Knife": 2}
    assert (chief.points, chief.specialism, "Fly" in chief.keywords) == (10 + 1 + 2 + 6, "leader", True)
    assert [each.invulnerable for each in others] == [6, 6]
    assert (team.points, team.sub_faction, team.objections) == (60, "Ice Clan", [])


@pytest.mark.parametrize(
    ("models", "objection"),
    [
        ([trooper("rifle", "cannon")], "Trooper: Gun: it has 2, and may have 1."),
        ([trooper("knife", "knife", "knife")], "Trooper: Knife: it has 3, and may have 2."),
        ([trooper("cannon", "jet pack")], "Trooper: Jet pack is not offered with the rest of its loadout."),
        (["Hound"], "Hound: Collar: choose 1 of Iron, Gold."),
        ([trooper("flag", count=2)], "Flag: the team has 2, and may have 1."),
        ([{"model": "Hound", "loadout": ["iron"], "count": 3}], "Hound: the team has 3, and may have 2."),
    ],
)
def test_a_catalogues_limits(models, objection):
    assert said(picked(trooper(specialism="leader"), "Trooper", *models)) == [objection]


@pytest.mark.parametrize(
    ("fields", "field", "message"),
    [
        ({"models": [trooper("canon")]}, "models.0.loadout", 'Did you mean "Cannon"'),
        ({"models": [trooper(specialism="zealot")]}, "models.0.specialism", "Sniper, Medic, Leader"),
        ({"models": [trooper(specialism="sniper", level=2)]}, "models.0.level", "Patient, Quick"),
        ({"models": [{"model": "Tank"}]}, "models.0.model", "Tank"),
        ({"models": [trooper(weapons=[{"name": "Sword", "ap": -1}])]}, "models.0.weapons.0.name", "Sword"),
        ({"models": [trooper(weapons=[3])]}, "models.0.weapons.0", "3"),
        ({"models": [trooper(datasheet={"wounds": 0})]}, "models.0.datasheet.wounds", "1"),
        ({"models": [trooper(count=200), "Trooper"]}, "models", "200"),
        ({"models": ["Trooper"], "abilities": [{"name": "A", "given_by": "Bo"}]}, "abilities.0.given_by", "Trooper"),
        ({"models": [trooper(datasheet={"name": "Bo"})]}, "models.0.datasheet.name", "beside"),
        ({"sub_faction": "Sand"}, "sub_faction", "Ice Clan, Ash Clan"),
        (
            {"files": sent({"list.ros": ROSTER}), "models": [{"model": "Eye", "loadout": ["x"]}]},
            "models.0.loadout",
            "catalogue",
        ),
        ({"files": [], "models": [trooper()]}, "models.0.model", "no file"),
        ({"files": [], "roster": "list.ros"}, "roster", "file"),
        ({"files": sent({"list.ros": b"words"})}, "files", "list.ros"),
    ],
)
def test_a_bad_pick_says_where_and_why(fields, field, message):
    with pytest.raises(arbitro.ArbitroError) as raised:
        ask("team", **{"files": sent()} | fields)
    assert raised.value.field == field
    assert message in raised.value.message


def options(*loadout, **fields):
    result = ask("options", files=sent(), model=trooper(*loadout, **fields))["result"]
    return result, {each["name"]: each for group in result["groups"] for each in group["options"]}


def test_each_option_says_what_taking_it_leads_to():
    result, offered = options("bayonet", "knife")
    assert [each["specialism"] for each in result["specialisms"]] == ["sniper", "medic", "leader"]
    assert {name: (each["points"], each["taken"]) for name, each in offered.items()} == {
        "Rifle": (0, 1),
        "Cannon": (5, 0),
        "Bayonet": (1, 1),
        "Knife": (1, 1),
        "Jet pack": (6, 0),
        "Flag": (3, 0),
    }
    # The cannon takes the place of the rifle, and so of its bayonet.
    result, offered = options(*offered["Cannon"]["more"])
    assert ([name for name, each in offered.items() if each["taken"]], result["points"]) == (["Cannon", "Knife"], 16)
    assert "Jet pack" not in offered
    assert "more" not in options(*offered["Knife"]["more"])[1]["Knife"]


def test_packed_files_open_as_the_same_army(frost):
    packed = dict(open_army(frost).packed())
    assert ask("team", files=sent(packed), models=[trooper(specialism="sniper")]) == picked(
        trooper(specialism="sniper")
    )


def odds(attacker, weapon, **situation):
    question = {"attacker": attacker, "target": GRUNT, "weapons": [weapon], "situation": situation}
    return ask("duel", mode="odds", **question)["odds"]["injuries"]["1"]


def test_a_weapon_that_is_added_or_added_to_keeps_its_bearers_abilities():
    weapons = ["Rifle + reroll_hits=ones", GUN | {"name": "Spare"}]
    [eye] = from_roster({"model": "Eye", "weapons": weapons})["team"]["models"]
    # Keen Eye makes it hit on 2+, and it wounds on 4+.
    assert odds(eye, eye["weapons"][0], long_range=True) == "7/18"
    assert odds(eye, eye["weapons"][1]) == "5/12"


def test_a_teams_own_tactic_is_every_models():
    tactic = {"name": "Volley", "chosen": True, "cost": 1, "effects": [{"wound_modifier": 1}]}
    [plain] = picked(trooper(weapons=[GUN]), abilities=[tactic])["team"]["models"]
    assert [odds(plain, plain["weapons"][1], using=using) for using in ([], ["Volley"])] == ["1/3", "4/9"]


def test_a_game_starts_with_notices_and_without_a_model_that_cannot_be_read(cli, tmp_path):
    (tmp_path / "list.ros").write_bytes(roster(member("Eye", None), model("Blot", line='6" 3+ 3+ 4 ? 1 1 7 3+')))
    setup = {"game": "killteam", "teams": [{"roster": "list.ros"}, {"roster": "example-red"}]}
    (tmp_path / "setup.json").write_text(json.dumps(setup))
    run = cli("game", "new", str(tmp_path / "setup.json"), "--json")
    assert run.err.splitlines() == [
        'KT-32 Test team: list.ros: "Blot", model 2 of Testers, is left out, because its profile has no Toughness '
        "that can be read. Type the model in, or mend the file.",
        "KT-32 Test team: A team has 3 to 20 models, and this one has 1.",
        "KT-32 Test team: It has no Leader.",
    ]
    state = Saves().open(json.loads(run.out)["id"]).show()["state"]
    assert [each["name"] for each in state["teams"][0]["models"]] == ["Eye"]


def test_a_broken_file_names_the_model():
    with pytest.raises(arbitro.ArbitroError, match=r'at line \d+, in or after the model "Eye"'):
        parse_army(ROSTER.replace(b'name="Rifle"', b"name=Rifle"), "list.ros")


def test_the_terminal_picks_a_team_and_lists_options(cli, frost):
    run = cli("killteam", "team", str(frost), "Trooper: líder, cannon", "2x Trooper", "--sub-faction", "ice")
    assert "A legal team: 3 models, and 35 of 100 points." in run.out
    assert "Ice Clan, Ash Clan" in cli("killteam", "team", str(frost)).out
    assert "Trooper: 21 points" in cli("killteam", "options", str(frost), "Trooper: sniper, cannon, quick").out
    assert "MODEL 2" in cli("killteam", "team", str(frost), "Trooper", "Trooper: sword").err


def test_the_terminal_attacks_with_a_picked_model_and_what_is_added_to_it(cli, frost):
    team = frost.with_name("team.toml")
    team.write_text('roster = "frost.cat"\nmodels = [{ model = "Trooper", name = "Ada", specialism = "sniper" }]')
    assert "It has no Leader." in cli("killteam", "team", str(team)).out

    def chance(*more):
        run = cli("killteam", "odds", f"{team}:Ada", "--target", "T4 W1", "--json", *more)
        return json.loads(run.out)["odds"]["injuries"]["1"]

    assert chance("--weapon", "Assault 1 S4") == "5/12"
    assert chance("--weapon", "rifle + reroll_hits=ones", "--long-range") == "7/18"
    own = "{name: Volley, chosen: true, effects: [{wound_modifier: 1}]}"
    assert chance("--weapon", "Assault 1 S4", "--ability", own) == "5/9"
