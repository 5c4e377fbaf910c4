import codecs
import io
import json
import random
import zipfile

import pytest

from arbitro import ArbitroError
from arbitro.games.killteam.armies.army import Army
from arbitro.games.killteam.armies.files import load_army, parse_army
from arbitro.games.killteam.state.datasheets import Model
from arbitro.inputs.files import example
from arbitro.inputs.forms import read
from tests.armies.writing import (
    ability,
    gear,
    in_older_format,
    model,
    only_model,
    profile,
    roster,
    rule,
    selection,
    stats,
    weapon,
    zipped,
)

RED = example("killteam", "red.ros").read_bytes()
SHIELD = "The bearer has a 4+ invulnerable save."


def army_of(*parts):
    return parse_army(roster(*parts), "test.ros")


def refusal(data, name="bad.ros"):
    with pytest.raises(ArbitroError) as caught:
        parse_army(data, name)
    assert caught.value.field == name
    return caught.value.message


def test_a_model_has_its_characteristics_and_weapons():
    scout = only_model(gear("Rifle", '30"|Rapid fire 1|5|−1|d3'), line='6" 2+3 4+ 4 5 2 D3 8 7+')
    assert (scout.weapon_skill, scout.ballistic_skill, scout.strength, scout.toughness) == (2, 4, 4, 5)
    assert (scout.wounds, str(scout.attacks), scout.leadership, scout.save) == (2, "D3", 8, 7)
    dumped = scout.weapon("rifle").model_dump(mode="json", exclude_defaults=True)
    assert dumped == {"name": "Rifle", "type": "Rapid Fire 1", "strength": 5, "ap": -1, "damage": "D3", "range": 30}
    assert scout.carried[0].range == 30
    assert (scout.attacker(True).skill, scout.attacker(False).skill) == (2, 4)


@pytest.mark.parametrize(
    "saved",
    [
        in_older_format(RED),
        zipped({"another name.ros": RED, "__MACOSX/._another name.ros": b"\x00\x05"}),
        zipped({"__MACOSX/._x": b"\x00", "no ending": RED}),
        codecs.BOM_UTF8 + RED.replace(b"\n", b"\r\n"),
        RED.decode().encode("utf-16"),
        RED.decode().replace("UTF-8", "UTF-16").replace("utf-8", "UTF-16").encode("utf-16-be"),
    ],
    ids=["format 2.01", "zip from a Mac", "zip with no ending", "BOM and CRLF", "UTF-16", "UTF-16 with no BOM"],
)
def test_the_way_a_roster_is_saved_changes_nothing(saved):
    assert parse_army(saved, "red.rosz") == load_army("example")


@pytest.mark.parametrize("declared", ["utf-8", "windows-1252"])
def test_windows_1252_keeps_its_accents(declared):
    data = roster(model("Capitán")).decode().replace("utf-8", declared).encode("cp1252")
    assert parse_army(data, "a.ros").models[0].name == "Capitán"


def test_an_army_survives_json():
    for name in ("example-red", "example-blue"):
        army = load_army(name)
        assert read(Army, json.loads(army.model_dump_json())) == army


def test_a_typed_model_uses_the_fields_of_the_questions():
    typed = read(Model, {"name": "Ana", "skill": "4+", "Toughness": 3, "wounds": 2, "weapons": ["Asalto 2 F5"]})
    assert (typed.attacker(True).skill, typed.target(False).wounds, typed.weapon("assault").strength.plus.plus) == (
        4,
        2,
        5,
    )


def test_models_are_found_wherever_they_sit():
    army = army_of(
        selection("List options", selection("Friendly game")),
        selection(
            "Squad", ability("Drilled", SHIELD), model("Trooper", gear("Rifle", number=2), number=2), type="unit"
        ),
        model("Seer", model("Turret", gear("Cannon")), gear("Staff"), type="upgrade", customName="Old Ana"),
        selection("Rider", selection("Mount", stats("Rider on mount")), type="model"),
    )
    assert [(each.name, [w.name for w in each.weapons], each.invulnerable) for each in army.models] == [
        ("Trooper", ["Rifle"], 4),
        ("Trooper", ["Rifle"], 4),
        ("Old Ana", ["Staff"], None),
        ("Turret", ["Cannon"], None),
        ("Rider", [], None),
    ]
    assert army.models[0].carried[0].copies == 1
    assert army.model("seer").name == "Old Ana"


def test_of_several_model_profiles_it_takes_its_own():
    small = stats("Small Imp", '6" 4+ - 1 2 1 1 7 6+')
    [imp] = army_of(selection("Big Imp", small, stats("Big Imp"), type="model")).models
    assert imp.toughness == 4


def test_a_model_that_cannot_be_read_is_named():
    army = army_of(model("Good"), model("Ghost", line='6" 3+ 3+ 4 ? 1 1 7 3+'), selection("Blank", type="model"))
    assert [each.name for each in army.models] == ["Good"]
    assert [note.name for note in army.notes] == ["Ghost", "Blank"]


def test_weapons_without_odds_are_listed_and_explained():
    scout = only_model(
        gear("Flash bomb", '6"|Grenade D6|-|-|-', "This weapon inflicts no damage."),
        gear("Oddity", '6"|Assault 1|*|*|*', "Consult the stars."),
        selection("Launcher", weapon("Launcher", "-|-|-|-|-"), weapon("Frag"), weapon("Krak", '24"|Heavy 1|8|-2|D6')),
        profile("Mystery", "Unheard of", {"Anything": "Friendly models pass Nerve tests."}),
    )
    assert [(each.name, each.trouble, each.part_of) for each in scout.carried] == [
        ("Flash bomb", "harmless", None),
        ("Oddity", "unreadable", None),
        ("Frag", None, "Launcher"),
        ("Krak", None, "Launcher"),
    ]
    assert "Oddity" in scout.unapplied
    assert "Oddity" not in scout.attacker(melee=False).unapplied + scout.target(melee=False).unapplied
    for name, message in (("flash", "no damage"), ("oddity", "Type a profile"), ("launcher", "Frag, Krak")):
        with pytest.raises(ArbitroError, match=message):
            scout.weapon(name)


def test_hidden_profiles_and_rules_are_left_out():
    hidden = [
        ability("Veil", SHIELD, hidden="true"),
        rule("Shroud", SHIELD, hidden="true"),
        selection("Rifle", weapon("Rifle"), weapon("Rifle - overcharged", hidden="true")),
    ]
    assert only_model(*hidden) == only_model(gear("Rifle"))
    armoured = stats("Scout in armour", '6" 3+ 3+ 4 5 1 1 7 2+')
    [scout] = army_of(selection("Scout", stats("Scout", hidden="true"), armoured, type="model")).models
    assert scout.toughness == 5


def test_what_has_a_number_of_0_is_not_in_the_army():
    dropped = [gear("Cannon", number=0), selection("Pack", selection("Shield", ability("Ward", SHIELD)), number=0)]
    herald = model("Herald", ability("Banner", 'Friendly models within 6" of this model add 1 to hit rolls.'), number=0)
    assert army_of(herald, model("Scout", gear("Rifle"), *dropped)).models == (only_model(gear("Rifle")),)


def test_a_clans_rule_goes_only_to_its_members():
    text = "Models in your kill team have a 6+ invulnerable save."
    members = [model("Red", selection("Red clan")), model("Stray")]
    red, stray = army_of(rule("Lucky (Red)", text), rule("Bold (Green)", text), *members).models
    assert (red.invulnerable, stray.invulnerable) == (6, None)
    assert red.conditional() == stray.conditional() == ["Bold (Green)"]


class TestNames:
    army = army_of(
        model("Shas’ui Capitán", gear("Rifle")),
        model("Gunner", gear("Flamer")),
        model("Gunner", gear("Flamer")),
        model("Gunner", gear("Melta", '12"|Assault 1|8|-4|D6')),
        model("Gunner Sergeant"),
        model("Brute", customName="Spare"),
        model("Runt", customName="Spare", line='6" 4+ 4+ 2 2 1 1 4 6+'),
    )

    @pytest.mark.parametrize("name", ["shas'ui capitan", "CAPITÁN", "shasui", "capi"])
    def test_case_accents_and_parts_do_not_matter(self, name):
        assert self.army.model(name) is self.army.models[0]

    def test_different_namesakes_are_listed_with_what_tells_them_apart(self):
        with pytest.raises(ArbitroError, match=r"Gunner #1 \(Flamer\), Gunner #3 \(Melta\)\."):
            self.army.model("gunner")

    def test_a_number_a_weapon_or_being_a_target_settles_it(self):
        assert self.army.model("gunner 3") is self.army.model("Gunner", weapons=["melta"]) is self.army.models[3]
        assert self.army.model("gunner", weapons=["flamer"]) is self.army.model("gunner", as_target=True)

    def test_an_unknown_name_lists_the_models(self):
        with pytest.raises(ArbitroError, match=r'Did you mean "Gunner"\? Choose from: Shas’ui Capitán, Gunner,'):
            self.army.model("Guner", "--target")

    def test_every_label_finds_its_model(self):
        assert self.army.labels()[-2:] == ["Spare (Brute)", "Spare (Runt)"]
        assert [self.army.model(label) for label in self.army.labels()] == list(self.army.models)


def test_another_edition_is_refused_by_name():
    assert "Skirmish (2030)" in refusal(roster(model("A"), gameSystemId="0", gameSystemName="Skirmish (2030)"))
    assert "2021" in refusal(roster(model("A"), gameSystemId="3b7e-7dab-f79f-2e74"))


def bzipped():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.ros", RED)
    return packed.getvalue()


def nested(depth):
    inner = model("Core")
    for _ in range(depth):
        inner = selection("Shell", inner)
    return roster(inner)


BAD_FILES = {
    "empty": (lambda: b"", "empty"),
    "cut short": (lambda: RED[:3000], "broken or cut short at line"),
    "lines before the declaration": (lambda: b"\n\n" + RED, "broken or cut short at line 3"),
    "other XML": (lambda: b"<svg/>", "not a BattleScribe"),
    "a web page": (lambda: b"<!DOCTYPE html><html><br>", "not a BattleScribe"),
    "a picture": (lambda: b"\x89PNG\r\n\x1a\n\x00\x00\x00\x0d\x00", "not a"),
    "entities": (lambda: b'<!DOCTYPE r [<!ENTITY a "aaaa">]><roster>&a;</roster>', "DOCTYPE"),
    "entities in UTF-16": (lambda: '<!DOCTYPE r [<!ENTITY a "aaaa">]><roster/>'.encode("utf-16"), "DOCTYPE"),
    "zip bomb": (lambda: zipped({"a.ros": b" " * 13 * 2**20}), "unpacks to more"),
    "broken zip": (lambda: zipped({"a.ros": RED})[:200], "damaged"),
    "bzip2": (bzipped, "unusual way"),
    "empty zip": (lambda: zipped({}), "not a BattleScribe"),
    "three zips": (lambda: zipped({"a.zip": zipped({"a.rosz": zipped({"a.ros": RED})})}), "inside a zip"),
    "two rosters": (lambda: zipped({"a.ros": RED, "b.ros": RED}), "more than one roster"),
    "many members": (lambda: zipped({f"{n}.ros": b"" for n in range(301)}), "300 files"),
    "many tags": (lambda: b"<roster>" + b"<a/>" * 400_001, "400000 tags"),
    "many models": (lambda: roster(model("Horde", number=10**8)), "500 models"),
    "deep": (lambda: nested(70), "too deeply nested"),
    "many abilities": (lambda: roster(model("A", *(ability(f"{n}", "?") for n in range(3000)))), "too many"),
    "rules shared by many": (
        lambda: roster(*(rule(f"{n}", "?") for n in range(200)), model("A", number=400)),
        "too many",
    ),
    "long texts": (lambda: roster(model("A", *(ability(f"{n}", "friendly " * 400) for n in range(600)))), "too many"),
    "no models": (roster, "no model"),
}


@pytest.mark.parametrize(("make", "message"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_gets_one_clear_message(make, message):
    assert message in refusal(make())


def test_damaged_files_give_an_army_or_our_error():
    rng = random.Random(1)
    pieces = [b"", b"<", b'"', b"*", b"-", b"0", b"999999", b"\xff", b"D", b" ", b"&amp;", b"\xe2\x80\xae"]
    read_whole = 0
    for source in (RED, zipped({"a.ros": RED})):
        spots = [at for at in range(len(source)) if source is not RED or source[at - 2 : at] in (b'">', b'="')]
        for _ in range(80):
            data = bytearray(source)
            for at in sorted(rng.sample(spots, 3), reverse=True):
                data[at : at + rng.randint(0, 1)] = rng.choice(pieces)
            try:
                army = parse_army(bytes(data), "fuzz.ros")
            except ArbitroError:
                continue
            read_whole += 1
            assert read(Army, json.loads(army.model_dump_json())) == army
    assert read_whole > 5


def test_no_break_spaces_in_a_value_count_as_spaces():
    scout = only_model(gear("Long\xa0rifle", '24"|Heavy\xa02|4|0|1'), ability("Ward", SHIELD.replace(" ", "\xa0")))
    assert (scout.weapons[0].name, str(scout.weapons[0].type), scout.invulnerable) == ("Long rifle", "Heavy 2", 4)
