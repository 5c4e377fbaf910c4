"""The reader as any game sees it: entries as written, costs, categories and each format."""

import pytest

from arbitro.armies.documents import GameSystem
from arbitro.armies.files import open_contents
from arbitro.core import ArbitroError, Text
from arbitro.games.killteam.armies.files import KILL_TEAM, parse_army
from arbitro.inputs.files import example
from tests.armies.writing import (
    as_json,
    catalogue,
    entry,
    game_system,
    gear,
    link,
    model,
    node,
    required,
    roster,
    selection,
    stats,
    weapon,
    zipped,
)

RED = example("killteam", "red.ros").read_bytes()
OTHER = GameSystem("other", {"other"}, lambda _: Text("armies.not_an_army"), {"model": {"spd"}}, "Spd")
OLD = b"""<catalogue id="c" name="Old" gameSystemId="other" battleScribeVersion="1.14b"><entries>
<entry id="u" name="Squad" type="unit" points="75.0" categoryId="k" minSelections="0">
 <entryGroups><entryGroup name="Gun" defaultEntryId="b" minSelections="1" maxSelections="1"><entries>
  <entry id="a" name="Pistol" type="upgrade" minSelections="0"/>
  <entry id="b" name="Cannon" type="upgrade" points="10.0" minSelections="0" maxSelections="1"/>
 </entries></entryGroup></entryGroups>
 <links><link id="l" targetId="p" linkType="profile"><modifiers>
  <modifier type="set" field="s" value="4" repeat="true" incrementChildId="b"/>
  <modifier type="set" field="s" value="9" repeat="true" incrementChildId="a"/>
 </modifiers></link></links>
</entry></entries><sharedProfiles><profile id="p" name="Trooper"><characteristics>
 <characteristic characteristicId="s" name="Spd" value="5"/></characteristics></profile></sharedProfiles></catalogue>"""
OLD_SYSTEM = b"""<gameSystem id="other" battleScribeVersion="1.14b"><forceTypes><forceType><categories>
<category id="k" name="Troops"/></categories></forceType></forceTypes></gameSystem>"""
OLD_ROSTER = b"""<roster gameSystemId="other" battleScribeVersion="1.14b"><forces><force catalogueName="Old">
<categories><category name="Troops"><selections><selection name="Squad" type="unit" number="1" points="75.0"/>
</selections></category></categories></force></forces></roster>"""


def opened(*contents):
    return open_contents([(f"{at}", each) for at, each in enumerate(contents)], KILL_TEAM, OTHER, in_order=True)


def cost(value):
    return node("cost", name=" pts", typeId="points", value=value)


@pytest.mark.parametrize(
    "saved",
    [
        as_json(RED),
        b"\xef\xbb\xbf" + as_json(RED),
        as_json(RED).decode().encode("utf-16"),
        zipped({"red.json": as_json(RED)}),
        zipped({"lists/red.rosz": zipped({"red.ros": RED}), "notes.json": b"{}"}),
    ],
    ids=["JSON", "with a mark", "UTF-16", "zipped JSON", "a zip that holds a .rosz"],
)
def test_every_way_of_saving_gives_the_same_army(saved):
    assert parse_army(saved, "red") == parse_army(RED, "red")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (as_json(RED)[:500], "JSON is broken"),
        (b'{"ask": "whfb.fight"}', "not a BattleScribe"),
        (b'{"roster":' + b'{"a":[' * 5000 + b"]}" * 5000 + b"}", "too deeply"),
        (zipped({f"{n}.rosz": zipped({"a.ros": b" " * 5 * 2**20}) for n in range(3)}), "unpacks to more"),
    ],
    ids=["cut short", "other JSON", "deep", "large in all"],
)
def test_a_bad_export_says_why(content, message):
    with pytest.raises(ArbitroError, match=message):
        parse_army(content, "red")


def test_the_first_file_settles_the_game():
    assert opened(RED).system is KILL_TEAM
    assert opened(OLD).system is OTHER
    with pytest.raises(ArbitroError):
        opened(OLD, RED)


def test_a_roster_has_costs_and_categories():
    knives = gear("Knife", number=4)
    knives.append(node("costs"))
    knives[-1].append(cost(12))
    files = opened(roster(model("Scout", cost(20), node("category", name="Leader"), knives, number=2)))
    [scout] = files.entries()[0].parts
    assert (scout.costs, scout.categories, scout.parts[0].costs) == ((("pts", 20),), ("Leader",), (("pts", 12),))
    own, knife = files.forces()[0].selections[0].gear
    assert (own.costs, own.categories, knife.costs, knife.copies) == ((("pts", 10),), ("Leader",), (("pts", 3),), 2)


def test_a_catalogue_offers_each_unit_at_its_least():
    trooper = entry("Trooper", stats("Trooper"), cost(6), required(10), link("Gun", required()), type="model")
    squad = entry("Squad", trooper, entry("Flag", cost(5)), link("Core", tag="categoryLink"), type="unit")
    gun = entry("Gun", weapon("Gun"), cost(1), shared="true")
    files = opened(catalogue("A", squad, gun), game_system(node("categoryEntry", id="id-Core", name="Core")))
    [offer] = files.entries()[0].parts
    assert offer.categories == ("Core",)
    assert [(each.name, each.number, each.costs) for each in offer.within()] == [
        ("Squad", 1, ()),
        ("Trooper", 10, (("pts", 60),)),
        ("Gun", 10, (("pts", 10),)),
    ]
    assert [each.costs for each in files.forces()[0].selections[0].gear] == [(("pts", 6),), (("pts", 1),)]


def test_format_1_is_read_as_the_later_ones():
    [squad] = opened(OLD, OLD_SYSTEM).entries()[0].parts
    assert (squad.costs, squad.categories, squad.profiles[0].get("spd")) == ((("pts", 75),), ("Troops",), "4")
    assert [(each.name, each.group) for each in squad.parts] == [("Cannon", "Gun")]
    [listed] = opened(OLD_ROSTER).entries()[0].parts
    assert (listed.name, listed.costs, listed.categories) == ("Squad", squad.costs, squad.categories)


def test_a_count_may_be_written_with_a_point():
    assert opened(roster(selection("Squad", number="10.0"))).entries()[0].parts[0].number == 10


def test_an_option_that_was_taken_off_is_left_out():
    assert not opened(roster(selection("Squad", number=0))).entries()[0].parts
