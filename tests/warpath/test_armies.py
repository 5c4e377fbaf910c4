"""Units and weapons from army files, in the old format that Warpath's are in."""

import json

import pytest

from arbitro import ArbitroError, warpath
from arbitro.games.warpath.play import PLAY

SYSTEM = 'gameSystemId="c32ab30b-7a2f-4e2a-a46f-e5c249e706cd" battleScribeVersion="1.14b"'


def profile(name, kind, **values):
    cells = "".join(f'<characteristic name="{key}" value="{value}"/>' for key, value in values.items())
    type_id = f"{kind}###DATA###".encode().hex()
    return f'<profile name="{name}" profileTypeId="{type_id}"><characteristics>{cells}</characteristics></profile>'


def rules_of(*names):
    return "<rules>" + "".join(f'<rule name="{name}"/>' for name in names) + "</rules>"


def entry(name, profiles="", rules=(), parts="", least=0, tag="entry", **more):
    fields = "".join(f' {key}="{value}"' for key, value in ({"type": "upgrade", "minSelections": least} | more).items())
    holder = "entries" if tag == "entry" else "selections"
    inner = f"<{holder}>{parts}</{holder}><profiles>{profiles}</profiles>{rules_of(*rules)}"
    return f'<{tag} id="{name}" name="{name}"{fields}>{inner}</{tag}>'


def gun(name, fire=1, far=24, piercing="-", special="-", **more):
    return entry(name, profile(name, "Weapon", Fire=fire, Ran=far, Piercing=piercing, Special=special), **more)


def unit(name, kind="Infantry", rules=(), parts="", attacks=1, **more):
    figures = profile(name, kind, Spd=6, Hit="4+", Att=attacks, Def="5+", Ner="8/10")
    return entry(name, figures, rules, parts, type="unit", **more)


GEAR = (
    gun("Sidearm", far=12, piercing=1, special="Pistol", least=1)
    + gun("Carbine", least=1)
    + gun("Lobber", far=48, special="Blast (D6), Reload!, Wobbly", points=20)
    + entry("Maul", rules=["Heat hammer"], points=10)
)
UNITS = (
    unit("Picket Section", rules=["Stealthy", "Recon", "Zap! (2)"], parts=GEAR, points=100)
    + unit("Hounds (7)", rules=["Puny"], attacks="2d6")
    + unit("Barge", "Armour", ["Transport (10)", "Tough (4)", "Open Top"], gun("Guns [R] [L]", least=1), attacks="-")
    + entry("Ghost", type="unit")
)
CATALOGUE = (
    f'<catalogue id="c" name="Pickets" {SYSTEM}><entries>{UNITS}</entries>{rules_of("Melee Specialists")}</catalogue>'
)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "pickets.cat").write_text(CATALOGUE, encoding="utf-8")
    return tmp_path / "pickets.cat"


def test_a_catalogues_units_have_their_figures_rules_and_options(file):
    army = warpath.load_army(file)
    pickets, hounds, barge = (each.troop for each in army.units)
    assert (pickets.models, pickets.hit, pickets.defence, pickets.speed, pickets.crushing) == (10, 4, 5, 6, 1)
    assert (pickets.rules, pickets.unapplied) == (("stealthy",), ("Recon",))
    weapons = {each.name: each for each in pickets.weapons}
    carriers = {name: each.models for name, each in weapons.items()}
    assert carriers == {"Carbine": None, "Sidearm": 1, "Lobber": 0, "Zap! (2)": None}
    lobber, zap = weapons["Lobber"], weapons["Zap! (2)"]
    assert (str(lobber.blast), lobber.rules, lobber.unapplied) == ("D6", ("reload",), ("Wobbly",))
    assert (zap.fire, zap.range, zap.piercing, zap.rules) == (2, 24, 1, ("saturation",))
    assert {(each.models, each.extra, each.crushing) for each in pickets.melee} == {(0, 0, 6), (1, 1, 1)}
    assert (hounds.models, str(hounds.attacks), hounds.crushing) == (7, "2D6", 0)
    assert (barge.kind, barge.models, barge.capacity, barge.tough, barge.weapons[0].models) == ("armour", 1, 10, 4, 2)
    assert (barge.rules, barge.unapplied) == (("open_top",), ("Open Top",))


def test_the_terminal_shows_what_was_guessed_and_left_out(cli, file):
    listed = json.loads(cli("roster", str(file), "--json").out)
    assert (listed["game"], [each["models"] for each in listed["units"]]) == ("warpath", [10, 7, 1])
    assert "10 is a guess" in listed["details"][0]["notes"][0]
    assert "Ghost" in listed["notes"][0]
    assert "Lobber (option)" in cli("roster", str(file)).out
    typed = (f"{file}:picket, lobber=2, models=5", f"{file}:barge", "--distance", "20", "--odds", "--json")
    handfuls = json.loads(cli("warpath", "shoot", *typed).out)["handfuls"]
    assert (handfuls[0]["weapon"], handfuls[0]["models"]) == ("Lobber", 2)


def test_in_a_roster_a_paid_weapon_is_one_models(tmp_path):
    gear = gun("Lobber", points=20, tag="selection") + gun("Carbine", piercing=1, tag="selection")
    squad = unit("Picket Team", parts=gear, tag="selection", number=2)
    force = f'<force name="F"><selections>{squad}</selections></force>'
    (tmp_path / "a.ros").write_text(f'<roster name="Mine" {SYSTEM}><forces>{force}</forces></roster>', encoding="utf-8")
    army = warpath.load_army(tmp_path / "a.ros")
    assert [each.name for each in army.units] == ["Picket Team", "Picket Team 2"]
    assert {each.name: each.models for each in army.units[1].troop.weapons} == {"Lobber": 1, "Carbine": None}


def test_a_setup_takes_units_from_files_and_then_has_no_map(file):
    picked = ["barge", {"unit": "picket", "models": 6, "carry": {"lobber": 1}, "inside": "Barge"}]
    armies = [{"roster": file.name, "units": picked}, {"roster": file.name, "side": "B", "units": ["barge"]}]
    battle, notices = PLAY.begin({"armies": armies}, file.parent)
    assert [(each.name, each.side, each.size) for each in battle.table.units] == [
        ("Barge", "Pickets", 1),
        ("Picket Section", "Pickets", 6),
        ("Barge 2", "B", 1),
    ]
    assert not battle.table.map
    assert "Lobber" in [each.name for each in battle.table.units[1].carried]
    assert notices
    with pytest.raises(ArbitroError) as caught:
        PLAY.begin({"armies": armies}, None)
    assert caught.value.field == "armies.0.roster"


def test_a_game_at_the_keyboard_asks_for_the_distance_and_the_dice(cli, file):
    armies = [{"roster": file.name, "units": ["picket"]}, {"roster": file.name, "side": "B", "units": ["hounds"]}]
    (file.parent / "setup.json").write_text(json.dumps({"armies": armies}), encoding="utf-8")
    lines = ["odds shoot pick, hounds, 30", "shoot pick, hounds", "20", "=6", "=4", "nerve hou, suppressed", "move hou"]
    said = cli("warpath", "play", file.parent / "setup.json", typed="\n".join(lines) + "\n").out
    for words in ("10 is a guess", "out of range", "How far", "How many hit?", "loses 4 models", "must recover"):
        assert words in " ".join(said.split())
