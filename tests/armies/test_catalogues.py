import random
import re

import pytest

from arbitro import ArbitroError
from arbitro.games.killteam.armies.coverage import coverage
from arbitro.games.killteam.armies.files import load_army, open_army, parse_army
from tests.armies.writing import (
    ability,
    catalogue,
    entry,
    game_system,
    in_older_format,
    link,
    node,
    required,
    rule,
    stats,
    weapon,
    zipped,
)


def only_for(faction, field, value):
    test = node("condition", type="instanceOf", scope="primary-catalogue", childId=f"id-{faction}")
    return node("modifier", test, type="set", field=field, value=value)


def info(name, *parts):
    return link(name, *parts, tag="infoLink")


def files():
    library = link("Armoury", tag="catalogueLink")
    choice = node(
        "selectionEntryGroup",
        required(),
        link("Rifle"),
        link("Hammer and shield"),
        defaultSelectionEntryId="link-Rifle",
    )
    promoted = [
        node("modifier", type="set", field="name", value="Chief"),
        node("modifier", type="increment", field="type-A", value="2"),
    ]
    shield = ability("Shield", "The bearer has a 3+ invulnerable save.")
    return {
        "system.gst": game_system(
            ability("Tough", "The bearer has a 6+ invulnerable save.", id="id-Tough", shared="true"),
            entry("Knife", weapon("Knife", "Melee|Melee|User|0|1"), shared="true"),
        ),
        "library.cat": catalogue(
            "Armoury",
            stats("Guard", id="id-Guard stats", shared="true"),
            entry("Rifle", weapon("Rifle", '24"|Heavy 1|4|0|1', "-", only_for("North", "type-D", "2")), shared="true"),
            entry(
                "Hammer and shield",
                weapon("Hammer", "Melee|Melee|x2|-3|3", "It stuns on a hit."),
                shield,
                shared="true",
            ),
            entry("Guard", info("Guard stats"), info("Tough"), choice, link("Knife", required()), shared="true"),
            library="true",
        ),
        "north.cat": catalogue(
            "North",
            library,
            link("Guard"),
            entry("Chief", info("Guard stats", *promoted), type="model"),
            entry("Relic", weapon("Relic", '6"|Pistol 1|9|0|1'), shared="true"),
            rule("Northern Fury", "Add 1 to hit rolls for models in your kill team."),
            rule("Frost (Ice Clan)", "Add 1 to hit rolls for models in your kill team."),
        ),
        "south.catz": zipped({"south.cat": catalogue("South", library, link("Guard"))}),
    }


@pytest.fixture
def folder(tmp_path):
    for name, content in files().items():
        (tmp_path / name).write_bytes(content)
    return tmp_path


def test_a_model_gathers_its_gear_across_files(folder):
    guard = load_army(folder / "north.cat").model("guard")
    assert [(each.name, each.optional) for each in guard.carried] == [
        ("Rifle", False),
        ("Knife", False),
        ("Hammer", True),
    ]
    # The shield is only an option.
    assert guard.invulnerable == 6
    assert "Northern Fury" in guard.applied


def test_modifiers_depend_on_the_faction_and_the_link(folder):
    north, south = load_army(folder / "north.cat"), load_army(folder / "south.catz")
    assert [army.weapon("rifle").damage.plus for army in (north, south, load_army(folder / "library.cat"))] == [2, 1, 1]
    assert north.model("chief").attacks.plus == 3
    assert north.weapon("relic").strength.plus.plus == 9


def test_a_folder_tells_namesakes_apart_by_faction(folder):
    army = load_army(folder)
    assert sorted(each.name for each in army.models) == ["Chief", "Guard (North)", "Guard (South)"]
    assert army.model("guard south").faction == "South"
    with pytest.raises(ArbitroError, match=r"Rifle \(Guard \(South\)\), Rifle \(Guard \(North\)\)"):
        army.weapon("rifle")


def test_the_older_format_reads_the_same(folder):
    newer = load_army(folder / "north.cat")
    for name in ("north.cat", "library.cat", "system.gst"):
        (folder / name).write_bytes(in_older_format((folder / name).read_bytes()))
    assert load_army(folder / "north.cat") == newer


def test_uploads_bring_their_links_beside_them_or_in_one_zip(folder):
    others = {name: content for name, content in files().items() if name != "south.catz"}
    assert parse_army(zipped(others), "all.zip").models[:2] == load_army(folder / "north.cat").models
    assert parse_army(others.pop("north.cat"), "north.cat", others) == load_army(folder / "north.cat")


def test_an_unrelated_broken_file_does_no_harm(folder):
    (folder / "junk.cat").write_bytes(b"<catalogue")
    assert load_army(folder / "north.cat").name == "North"
    with pytest.raises(ArbitroError, match=r"junk\.cat: The XML is broken"):
        load_army(folder)


def test_a_missing_library_is_named(folder):
    (folder / "library.cat").unlink()
    with pytest.raises(ArbitroError, match=r'north\.cat: It needs the catalogue "Armoury"'):
        load_army(folder / "north.cat")


def test_a_missing_game_system_is_noted_with_what_the_model_lost(folder):
    (folder / "system.gst").unlink()
    army = load_army(folder / "north.cat")
    assert [note.problem for note in army.notes] == ["no_game_system"]
    assert "Tough" in army.model("guard").unapplied


def test_a_dangling_link_names_its_place(folder, cli):
    (folder / "west.cat").write_bytes(catalogue("West", entry("Nomad", stats("Nomad"), info("Lost charm"))))
    assert load_army(folder / "west.cat").models[0].unapplied == ("Lost charm",)
    assert 'west.cat: the link "Lost charm" in "Nomad" leads nowhere' in cli("roster", folder / "west.cat").out


def test_links_in_a_loop_end():
    sword = entry("Sword", weapon("Sword"), link("Sword"), link("Knight"), shared="true")
    [knight] = parse_army(catalogue("Loop", sword, entry("Knight", stats("Knight"), link("Sword"))), "a.cat").models
    assert [each.name for each in knight.weapons] == ["Sword"]
    group = node("infoGroup", info("Echo"), id="id-Echo", shared="true")
    with pytest.raises(ArbitroError, match="linked in a loop"):
        parse_army(catalogue("Loop", group, entry("Knight", stats("Knight"), info("Echo"))), "a.cat")


def test_links_that_double_at_each_step_are_followed_once():
    chain = [entry(f"{n}", required(), link(f"{n + 1}"), link(f"{n + 1}"), shared="true") for n in range(40)]
    last = entry("40", weapon("Pin"), shared="true")
    [knight] = parse_army(catalogue("Bomb", *chain, last, entry("Knight", stats("Knight"), link("0"))), "a.cat").models
    assert [each.name for each in knight.weapons] == ["Pin"]


def test_coverage_accounts_for_every_profile(folder, cli):
    report = coverage(open_army(folder).own, load_army(folder).models)
    assert report["models"] == {"total": 1, "read": 1, "unreadable": []}
    statuses = {each["name"]: each["status"] for each in report["profiles"]}
    assert statuses == {"Rifle": "plain", "Hammer": "unapplied", "Relic": "plain", "Knife": "plain"}
    assert "3 of 4 (75.0%)" in cli("killteam", "coverage", folder).out
    assert '{"auto_hit": true}' in cli("killteam", "coverage", "example", "--texts").out


def test_catalogues_with_odd_attributes_give_an_army_or_our_error():
    rng = random.Random(2)
    whole = {name: content for name, content in files().items() if name != "south.catz"}
    values = [b"", b"nan", b"inf", b"-1", b"1e999", b"id-Guard", b"id-Rifle", b"true", b"append", b"name", b"x" * 500]
    read_whole = 0
    for _ in range(150):
        name = rng.choice(list(whole))
        parts = whole[name].split(b'"')
        for at in rng.sample(range(1, len(parts), 2), 3):
            parts[at] = rng.choice(values)
        try:
            read_whole += bool(parse_army(zipped(whole | {name: b'"'.join(parts)}), "all.zip").models)
        except ArbitroError as error:
            assert error.message  # noqa: PT017
    assert read_whole > 30


@pytest.mark.parametrize(
    ("filling", "message"),
    [(b"<a/>" * 340_000, "1000000 tags"), (b'<a name="Sv"/>' * 3400, "10000 models")],
    ids=["tags", "models"],
)
def test_limits_hold_for_several_files_together_before_any_is_parsed(tmp_path, filling, message):
    for name in "abc":
        (tmp_path / f"{name}.cat").write_bytes(filling)
    with pytest.raises(ArbitroError, match=message):
        load_army(tmp_path)
    with pytest.raises(ArbitroError, match=message):
        parse_army(filling, "a.cat", {"b.cat": filling, "c.cat": filling})


def beast(*parts, beside=()):
    return parse_army(catalogue("Wilds", entry("Beast", stats("Beast"), *parts), *beside), "a.cat").model("beast")


def arm(name, *parts, **attributes):
    return entry(name, weapon(name, "Melee|Melee|User|0|1"), *parts, **attributes)


def group(*parts, default="Claw", **attributes):
    return node("selectionEntryGroup", *parts, defaultSelectionEntryId=f"id-{default}", **attributes)


def standard(model):
    return {each.name: each.copies for each in model.carried if not each.optional}


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([required(2), arm("Claw"), arm("Horn")], {"Claw": 2}),
        ([required(3), arm("Claw"), arm("Horn", required())], {"Claw": 2, "Horn": 1}),
        ([required(3), arm("Claw", required(2, "max")), arm("Horn")], {"Claw": 2}),
        ([required(2), arm("Claw", required()), arm("Horn")], {"Claw": 2}),
        ([required(2), entry("Claw", arm("Barb", required())), arm("Horn")], {"Barb": 2}),
        ([required(2), arm("Horn")], {"Horn": 2}),
        ([required(2), arm("Horn"), arm("Tail")], {}),
        ([arm("Claw"), arm("Horn")], {}),
    ],
    ids=["twice", "the rest", "its maximum", "its minimum", "nested", "the only one", "no default", "no minimum"],
)
def test_a_groups_default_makes_up_its_minimum(parts, expected):
    assert standard(beast(group(*parts))) == expected


def test_a_groups_minimum_may_be_on_the_link_to_it():
    limbs = group(arm("Claw"), arm("Horn"), id="id-Limbs", shared="true")
    assert standard(beast(link("Limbs", required(2)), beside=[limbs])) == {"Claw": 2}


ALPHA = node("categoryEntry", id="id-Alpha", name="Alpha")
WARD = "The bearer has a 4+ invulnerable save."


def alpha():
    return link("Alpha", tag="categoryLink")


def when(test, field, value, child="Alpha", scope="ancestor", type="set"):
    condition = node("condition", type=test, scope=scope, childId=f"id-{child}", value="1")
    return node("modifier", condition, type=type, field=field, value=value)


def alphas_ward(test="instanceOf"):
    return ability("Ward", WARD, when(test, "hidden", "false"), hidden="true")


@pytest.mark.parametrize("test", ["instanceOf", "atLeast"])
@pytest.mark.parametrize(
    ("parts", "save"),
    [
        ([], None),
        ([alpha()], 4),
        ([entry("Crown", required(), alpha())], 4),
        ([arm("Crown", alpha())], None),
        ([arm("Horn", required()), when("atLeast", "category", "id-Alpha", "Horn", type="add")], 4),
        ([alpha(), arm("Horn", required()), when("atLeast", "category", "id-Alpha", "Horn", type="remove")], None),
    ],
    ids=["none", "its own", "of standard gear", "of an option", "added", "removed"],
)
def test_a_condition_sees_the_models_categories(test, parts, save):
    assert beast(alphas_ward(test), *parts, beside=[ALPHA]).invulnerable == save


def test_a_model_offered_in_several_roles_has_the_categories_of_them_all():
    def save(*offers):
        shared = entry("Beast", stats("Beast"), alphas_ward(), shared="true")
        return parse_army(catalogue("Wilds", ALPHA, shared, *offers), "a.cat").models[0].invulnerable

    assert (save(link("Beast", alpha())), save(link("Beast", alpha()), link("Beast"))) == (4, None)


@pytest.mark.parametrize(
    ("parts", "names"),
    [
        ([alpha()], ["For alphas", "With a horn"]),
        ([], ["For others", "With a horn"]),
        ([when("atLeast", "category", "id-Alpha", "Horn", type="add")], ["For alphas", "For others", "With a horn"]),
    ],
    ids=["of the category", "not of it", "of it by choice"],
)
def test_an_option_is_left_out_only_if_no_choice_would_show_it(parts, names):
    options = [
        arm("For alphas", when("notInstanceOf", "hidden", "true")),
        arm("For others", when("instanceOf", "hidden", "true")),
        arm("With a horn", when("atLeast", "hidden", "false", "Horn"), hidden="true"),
    ]
    assert [each.name for each in beast(*parts, *options, beside=[ALPHA]).carried] == names


def test_a_condition_counts_copies():
    stronger = node("condition", type="atLeast", scope="parent", childId="id-Claw", value="2")
    body = stats(
        "Beast", '6" 3+ 3+ 4 4 1 1 7 3+', node("modifier", stronger, type="increment", field="type-S", value="1")
    )
    [model] = parse_army(catalogue("Wilds", entry("Beast", body, arm("Claw", required(2)))), "a.cat").models
    assert model.strength == 5


def test_what_is_hidden_is_no_model_weapon_or_rule():
    hidden = [
        stats("Ghost", hidden="true", shared="true"),
        weapon("Relic", hidden="true", shared="true"),
        rule("Old fury", "Add 1 to hit rolls for models in your kill team.", hidden="true"),
    ]
    gear = [arm("Horn", required(), hidden="true"), entry("Tail", required(), weapon("Tail", hidden="true"))]
    army = parse_army(catalogue("Wilds", entry("Beast", stats("Beast"), *gear), *hidden), "a.cat")
    assert [(each.name, each.carried, each.unapplied) for each in army.models] == [("Beast", (), ())]
    assert [each.name for each in army.spare_weapons] == ["Horn"]


@pytest.mark.parametrize(("parts", "names"), [([alpha()], ["Sting"]), ([], [])])
def test_an_option_may_have_a_profile_for_one_category_alone(parts, names):
    sting = weapon("Sting", '6"|Pistol 1|4|0|1', "-", when("instanceOf", "hidden", "false"), hidden="true")
    assert [each.name for each in beast(entry("Tail", sting), *parts, beside=[ALPHA]).carried] == names


def test_characteristics_with_no_type_are_told_apart_by_name():
    data = catalogue("Faction", entry("Scout", stats("Scout"), weapon("Gun"), type="model"))
    bare = re.sub(rb' typeId="type-[^"]*"', b"", data)
    assert bare != data
    assert parse_army(bare, "a.cat").models == parse_army(data, "a.cat").models
