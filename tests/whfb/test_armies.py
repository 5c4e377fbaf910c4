"""Warhammer army files: each shape that a unit comes in, and what must not be misread."""

import base64
import json
import random

import pytest

import arbitro
from arbitro.core import ArbitroError
from arbitro.games.whfb.armies.files import load_army, parse_army
from arbitro.games.whfb.armies.setups import NamedArmy, muster
from arbitro.games.whfb.play import PLAY
from arbitro.inputs import read
from arbitro.inputs.files import example
from arbitro.service.calls import Call
from arbitro.service.routes import PREFIX, respond
from tests.armies import writing
from tests.armies.writing import as_json, entry, link, node, profile, required, zipped
from tests.whfb.rosters import (
    CENTIMETRES,
    INCHES,
    army,
    character,
    models,
    option,
    perfil,
    points,
    roster,
    special,
    stats,
    unit,
)

WARDENS = example("whfb", "wardens.ros").read_bytes()
HORSE = "8 3 0 3 3 1 3 1 5"
HERO = "4 5 5 4 4 2 5 3 8"


def only(*units, system=INCHES):
    """The one unit, as `arbitro roster --json` gives it, and the ids of its notes."""
    found = army(*units, system=system)
    [data], [listed] = found.to_data()["units"], found.units
    return data, {each.id.rpartition(".")[2] for each in listed.notes}


def infantry(*parts, **more):
    return only(unit("Levy", stats("Soldier", **more), models("Soldier", 10), *parts))


def pick(data, *names):
    return tuple(data.get(name) for name in names)


def test_knights_on_purebred_warhorses_form_the_lance():
    horse = option("Warhorse", stats("Warhorse", HORSE), special("Purebreed Warhorse"))
    data, notes = only(unit("Knights", stats("Knight"), models("Knight", 6), horse))
    assert (pick(data, "lance", "frontage"), "lance" in notes) == ((True, 3), True)


class TestWhoIsWho:
    @pytest.mark.parametrize(
        "written",
        [
            unit("Levy", stats("Soldier"), models("Soldier", 12), option("Nets", number=14)),
            unit("Levy", models("Soldier", 12, stats("Soldier"))),
            unit("Levy", stats("Soldier"), models("Soldier", 12, stats("Soldier"))),
            unit("Levy", stats("Soldier"), option("Soldiers", option("Shield", number=12), number=12)),
            unit("Levy", option("Soldiers", stats("Soldier"), number=9), option("Extra", stats("Soldier"), number=3)),
        ],
        ids=["on the unit", "on the models", "on both", "counted by an upgrade", "bought in two lots"],
    )
    def test_the_count_is_found_wherever_the_profile_is(self, written):
        assert pick(only(written)[0], "models", "move", "weapon_skill", "leadership") == (12, 4, 3, 7)

    @pytest.mark.parametrize(
        "parts",
        [
            [stats("Horse", HORSE), stats("Lancer"), models("Lancer", 5)],
            [stats("Horse", HORSE), models("Lancer", 5, stats("Lancer"))],
            [stats("Lancer"), models("Lancer", 5), option("Horse", stats("Horse", HORSE))],
            [models("Lancer", 5, stats("Horse", HORSE), stats("Lancer"))],
        ],
    )
    def test_a_mount_gives_its_movement_and_its_attacks(self, parts):
        found, _ = only(unit("Lancers", *parts, "Lance"))
        assert pick(found, "models", "move", "leadership", "save", "unit_strength") == (5, 8, 7, 6, 2)
        assert (found["mount"]["name"], found["weapon"], found["base"]) == ("Horse", "lance", [25, 50])

    def test_beasts_with_no_rider_are_the_unit(self):
        found, _ = only(unit("Hounds", stats("Hound", HORSE), models("Hound", 6)))
        assert pick(found, "models", "mount", "unit_strength") == (6, None, 1)

    def test_the_command_group_is_among_the_models(self):
        found, _ = infantry(
            option("Chief", stats("Chief", "4 4 3 3 3 1 3 2 7"), "Pistol"), "Musician", "Standard Bearer"
        )
        assert pick(found, "models", "standard", "musician", "missile") == (10, True, True, None)
        assert pick(found["champion"], "name", "weapon_skill", "attacks") == ("Chief", 4, 2)
        assert found["unapplied"] == ["Pistol (Chief)"]

    def test_a_champion_who_was_not_taken_is_not_there(self):
        assert "champion" not in infantry(stats("Chief", "4 3 3 3 3 1 3 2 7"))[0]

    def test_a_named_leader_is_a_character_with_equipment_of_its_own(self):
        found, _ = only(
            unit(
                "Compañía",
                option("Piqueros base (incluidos portaestandarte y músico)", perfil("Piquero"), "Escudo", number=9),
                option("Ana (líder)", perfil("Ana", "10 5 5 4 4 2 5 3 8"), "Armadura pesada", "Alabarda"),
            ),
            system=CENTIMETRES,
        )
        assert pick(found, "models", "standard", "musician", "save", "weapon") == (10, True, True, 6, "hand")
        assert pick(found["heroes"][0], "name", "wounds", "armour", "weapon") == ("Ana", 2, "heavy", "halberd")

    def test_those_who_hide_in_a_unit_are_named_and_not_counted(self):
        found, notes = infantry(option("Whirlers", stats("Whirler", "2D6 - - 5 3 1 3 D6 10"), number=3))
        assert pick(found, "models", "mount", "champion", "unapplied") == (10, None, None, ["Whirlers"])
        assert "others" in notes

    def test_a_detachment_is_a_unit_apart(self):
        bows = unit("Archer Detachment", stats("Soldier"), models("Archer", 5), "Bow", points(40))
        levy, archers = army(unit("Levy", stats("Soldier"), models("Soldier", 10, points(60)), bows)).units
        assert (levy.troop.models, levy.troop.missile, levy.points) == (10, None, 60)
        assert (archers.troop.models, archers.troop.missile, archers.points) == (5, "bow", 40)

    def test_a_chariot_is_one_model_with_its_crew_and_team(self):
        body = perfil("Carro", "_ _ _ 5 4 4 _ _ _", TSA="5+", Tipo="Carro")
        crew = option("Tripulantes", perfil("Auriga", "_ 4 4 3 _ _ 5 1 8"), "Lanza", number=4)
        team = option("Caballos", perfil("Caballo", "20 3 _ 3 _ _ 3 1 5"), number=4)
        found, _ = only(
            unit("Carro", body, special("Impactos por carga 1D6+1"), crew, team, number=2), system=CENTIMETRES
        )
        assert pick(found, "models", "chariot", "scythes", "impact_strength", "move") == (2, True, True, 5, 20)
        assert pick(found, "toughness", "wounds", "strength", "attacks", "save", "unit_strength") == (4, 4, 3, 2, 5, 4)
        assert found["mount"]["attacks"] == 2

    def test_a_war_machine_is_its_crew(self):
        found, notes = only(unit("Gun", stats("Gun", "- - - - 7 3 - - -"), stats("Gunner"), "3 Crew"))
        assert pick(found, "models", "toughness", "chariot", "unapplied") == (3, 3, False, ["Gun"])
        assert "machine" in notes

    def test_a_ridden_monster_keeps_its_own_hide(self):
        drake = option("Drake", stats("Drake", "4 5 0 6 5 5 3 4 7"), special("Terror"), special("Scaly Skin 3+"))
        found, _ = only(character("Lord", stats("Lord", HERO), drake))
        assert pick(found, "wounds", "terror", "save", "unit_strength") == (2, True, 6, 6)
        assert found["unapplied"] == ["Scaly Skin 3+ (Drake)", "Drake"]

    def test_a_monster_with_a_crew_is_the_unit(self):
        crew = option("Riders", stats("Rider"), number=4)
        found, _ = only(unit("Behemoth", stats("Behemoth", "7 3 0 5 6 6 2 4 5"), crew))
        assert pick(found, "models", "size", "wounds", "unit_strength") == (1, "monster", 6, 10)

    def test_a_character_is_one_model_whatever_it_carries(self):
        written = character("Seer", stats("Seer", HERO), option("Dispel Scroll", number=3), "General", customName="Ida")
        found, _ = only(written)
        assert pick(found, "name", "models", "character", "general") == ("Ida", 1, True, True)
        assert found["bears_on"] == {"Dispel Scroll": []}


class TestEquipmentAndRules:
    @pytest.mark.parametrize(
        ("parts", "save"),
        [
            ([], 7),
            (["Hand Weapons and Shields"], 6),
            (["Light Armour, Shield and spear"], 5),
            (["Light Armour", "Heavy Armor"], 5),
            (["Full Plate Armour", "Shield"], 3),
            ([option("Scaly Skin (5+)", special("Scaly Skin 5+")), "Shield"], 4),
            (["Piel escamosa (cuenta como armadura ligera)"], 6),
            (["Heavy Armour", "Shield", option("Horse", stats("Horse", HORSE), "Barding")], 2),
            ([option("Boar", stats("Boar", HORSE), special("Thick-skinned"))], 5),
            ([option("Heavy Armour", profile("Light Armour", "Armour", {"Save": "6+"}))], 5),
            (["Enchanted Shield"], 7),
        ],
    )
    def test_the_save_comes_from_the_equipment(self, parts, save):
        assert infantry(*parts)[0]["save"] == save

    @pytest.mark.parametrize(
        ("name", "field", "value"),
        [
            ("Halberds", "weapon", "halberd"),
            ("Lanza", "weapon", "spear"),
            ("MAYAL ", "weapon", "flail"),
            ("Mangual", "weapon", "morning_star"),
            ("Old Maul (Great Weapon)", "weapon", "great"),
            ("Arma de mano adicional", "weapon", "two_hands"),
            ("Longbows", "missile", "long_bow"),
            ("Ballesta", "missile", "crossbow"),
            ("Tozudez", "stubborn", True),
            ("Inmune a desmoralización", "unbreakable", True),
            ("Immune to Psycology", "immune_to_psychology", True),
            ("Cold-blooded", "cold_blooded", True),
            ("Golpe letal", "killing_blow", True),
            ("Tirada de salvación especial 5+", "ward", 5),
        ],
    )
    def test_a_known_name_is_applied(self, name, field, value):
        assert pick(infantry(name)[0], field, "unapplied") == (value, [])

    @pytest.mark.parametrize(
        "name",
        ["Fear Elves", "Hate Dwarfs", "Odio a enanos", "Immune to Panic", "Regeneración (5+)", "Repeater crossbow"],
    )
    def test_a_name_that_only_looks_known_is_not(self, name):
        found, plain = infantry(special(name))[0], infantry()[0]
        assert found["unapplied"] == [name]
        assert found | {"unapplied": [], "bears_on": {}} == plain

    def test_a_magic_item_is_named_once_and_applied_in_no_part(self):
        blade = option("Moon Blade", special("MOON BLADE", "Once a battle, in close combat."), special("Killing Blow"))
        found, _ = infantry(blade)
        assert pick(found, "killing_blow", "unapplied", "bears_on") == (
            False,
            ["Moon Blade"],
            {"Moon Blade": ["combat"]},
        )

    def test_what_nothing_is_known_of_could_change_anything(self):
        assert pick(infantry("Odd Stone")[0], "unapplied", "bears_on") == (["Odd Stone"], {})

    def test_poison_stays_with_those_that_have_it(self):
        darts, _ = infantry(special("Poisoned Attacks", "Their darts are poisoned."))
        assert pick(darts, "poison", "bears_on") == (False, {"Poisoned Attacks": ["shooting"]})
        riders, _ = infantry(stats("Spider", HORSE), special("Poisoned Attacks"))
        assert (riders["poison"], riders["mount"]["poison"]) == (False, True)

    def test_an_option_can_take_a_rule_away(self):
        horse = [stats("Horse", HORSE), special("Fast Cavalry")]
        assert infantry(*horse)[0]["fast_cavalry"]
        assert not infantry(*horse, "Barda (pero pierden caballería rápida)")[0]["fast_cavalry"]

    def test_bowmen_skirmish_only_if_they_gave_up_their_stakes(self):
        both = [special("Defensive Stakes"), special("Skirmishers")]
        assert pick(infantry(*both)[0], "skirmishers", "unapplied") == (False, ["Defensive Stakes"])
        assert pick(infantry(*both, "Skirmish instead")[0], "skirmishers", "unapplied") == (True, [])


class TestDoubts:
    def test_a_file_that_agrees_gets_no_note(self):
        assert infantry("Shield", Sv="6+", US="1", Base="20x20")[1] == set()

    def test_our_sums_are_used_and_the_file_is_quoted(self):
        found = army(
            unit("Brutes", stats("Brute", "6 3 0 5 4 3 1 3 7", Sv="4+", US="30"), models("Brute", 3), "Shield")
        )
        assert pick(found.to_data()["units"][0], "save", "unit_strength", "base") == (6, 3, [40, 40])
        base, save, strength = (each.render("en") for each in found.units[0].notes)
        assert "40 × 40 mm is a guess" in base
        assert "save of 4+, and the equipment gives 6+" in save
        assert "strength of 30 a model, and the rules give 3" in strength

    def test_a_choice_of_bases_is_a_guess(self):
        found, notes = infantry(Base="25x25 o 20x20")
        assert (found["base"], notes) == ([25, 25], {"base"})

    @pytest.mark.parametrize(("written", "attacks"), [("4(5)", 4), ("D6+1", 4), ("Special", 1)])
    def test_a_value_that_is_no_plain_number_is_named(self, written, attacks):
        found, _ = infantry(line=f"4 3 3 3 3 1 3 {written} 7")
        assert pick(found, "attacks", "bears_on") == (attacks, {f"Soldier ({written})": ["combat"]})

    def test_a_unit_that_cannot_be_read_is_named_and_the_rest_load(self):
        found = army(
            unit("Ghosts", models("Ghost", 5)),
            option("House rules"),
            unit("Host", stats("A"), models("A", 10**6)),
            unit("Levy", stats("A")),
        )
        assert [each.name for each in found.units] == ["Levy"]
        ghosts, host = (each.render("en") for each in found.notes)
        assert ghosts.startswith("Ghosts was left out. The file gives it no profile")
        assert host.startswith("Host was left out. models:")

    @pytest.mark.parametrize(
        ("content", "message"),
        [
            (example("killteam", "red.ros").read_bytes(), "6th edition of Warhammer"),
            (roster(), "no unit with a profile"),
            (roster(*(unit("A", stats("A")) for _ in range(401))), "limit of 400 units"),
            (roster(character("A", stats("A"), number=401)), "limit of 400 units"),
            (roster(unit("A", stats("A"), *map(str, range(400)))), "too many"),
        ],
        ids=["another game", "empty", "many units", "many copies", "many options"],
    )
    def test_a_bad_file_gets_one_clear_message(self, content, message):
        with pytest.raises(ArbitroError, match=message):
            parse_army(content, "bad.ros")

    def test_damaged_files_give_an_army_or_our_error(self):
        rng, whole = random.Random(1), 0
        spots = [at for at in range(len(WARDENS)) if WARDENS[at - 2 : at] in (b'">', b'="')]
        for _ in range(60):
            data = bytearray(WARDENS)
            for at in sorted(rng.sample(spots, 25), reverse=True):
                data[at : at + 1 * (data[at] not in b'"<')] = rng.choice([b"", b"*", b"-", b"0", b"99", b"D6", b"("])
            try:
                whole += bool(parse_army(bytes(data), "fuzz.ros").to_data())
            except ArbitroError:
                continue
        assert whole > 20


class TestFiles:
    @pytest.mark.parametrize(
        "saved", [as_json(WARDENS), zipped({"a.rosz": zipped({"a.ros": WARDENS})})], ids=["json", "zip"]
    )
    def test_every_way_of_saving_gives_the_same_army(self, saved):
        assert parse_army(saved, "a") == load_army("example-wardens")

    def test_namesakes_are_numbered(self):
        found = army(*(unit(name, stats("A")) for name in ("Levy", "Levy", "Levy 2", "0-1 Guard")))
        assert [each.troop.name for each in found.units] == ["Levy", "Levy 3", "Levy 2", "Guard"]

    def test_a_catalogue_has_each_unit_at_its_least(self, tmp_path):
        horse = entry("Horse", stats("Horse", HORSE), required())
        mounts = node("selectionEntryGroup", horse, entry("Mule"), required(1, "max"), name="Mounts")
        levy = entry(
            "Levy",
            stats("Soldier"),
            entry("Soldier", required(10), points(5), type="model"),
            mounts,
            link("Shield", required()),
            entry("Musician"),
            type="unit",
        )
        kill_team = writing.EDITION.encode()
        (tmp_path / "a.cat").write_bytes(writing.catalogue("Realm", levy).replace(kill_team, INCHES.encode()))
        assert ".gst" in load_army(tmp_path / "a.cat").notes[0].render("en")
        system = writing.game_system(entry("Shield", shared="true"))
        (tmp_path / "b.gst").write_bytes(system.replace(kill_team, INCHES.encode()))
        found = load_army(tmp_path / "a.cat")
        assert (found.catalogue, found.notes, found.units[0].points) == (True, (), 50)
        assert pick(found.to_data()["units"][0], "models", "shield", "mount", "musician") == (10, True, None, False)

    def test_a_character_joins_a_unit_in_either_edition(self):
        troop = load_army("example-wardens").unit("halberdiers", joined_by=["Marshal", "colour"], lengths="cm")
        assert (troop.models, troop.move) == (22, 10)
        assert [(each.general, each.battle_standard, each.unapplied) for each in troop.heroes] == [
            (True, False, ("Heron Blade",)),
            (False, True, ()),
        ]

    def test_what_a_character_cannot_bring_to_a_unit_is_named(self):
        [wraith] = army(character("Wraith", stats("Wraith", HERO), special("Terror"), special("Stubborn"))).units
        assert (wraith.troop.unapplied, wraith.hero.unapplied, wraith.hero.terror) == ((), ("Stubborn",), True)


class TestSetups:
    def mustered(self, *armies, folder=None):
        return muster([read(NamedArmy, each) for each in armies], "cm", folder)[0]

    def test_armies_alone_are_measured_as_their_first_file_is(self, tmp_path):
        (tmp_path / "mine.json").write_bytes(as_json(roster(unit("Levy", stats("Soldier"), models("Soldier", 10)))))
        armies = [{"roster": "mine.json"}, {"roster": "example-wardens"}]
        for given, expected in (({}, ("in", 4)), ({"units": "cm"}, ("cm", 10))):
            game = PLAY.start({"armies": armies, **given}, tmp_path)
            assert (game.units, game.unit("Levy").move) == expected

    def test_a_setup_names_files_beside_it(self, tmp_path):
        (tmp_path / "mine.ros").write_bytes(WARDENS)
        mine = {"roster": "mine.ros", "side": "North", "units": ["knights", "guard"], "join": {"Marshal": "guard"}}
        units = self.mustered(mine, {"roster": "example-wardens", "units": ["knights"]}, folder=tmp_path)
        assert [pick(each, "name", "side", "models", "move") for each in units] == [
            ("River Knights", "North", 6, 18),
            ("Bridge Guard", "North", 16, 10),
            ("River Knights (2)", "River Wardens", 6, 18),
        ]

    @pytest.mark.parametrize(
        ("named", "field", "message"),
        [
            ({"roster": "mine.ros"}, "roster", "cannot name files"),
            ({"units": ["Knaves"]}, "units", "Choose from"),
            ({"join": {"knights": "guard"}}, "join", "not a character"),
            ({"join": {"Marshal": "guard"}, "units": ["knights"]}, "join", "does not take the field"),
        ],
    )
    def test_a_fault_names_its_field(self, named, field, message):
        with pytest.raises(ArbitroError, match=message) as caught:
            self.mustered({"roster": "example-wardens", **named})
        assert caught.value.field == f"armies.0.{field}"


class TestInQuestions:
    @pytest.mark.parametrize(
        "gear", [["Shield"], ["Full Plate Armour", "Shield", "Great Weapon"], ["Scaly Skin (5+)"], ["Odd Stone"]]
    )
    def test_a_unit_fights_alike_with_its_sums_done_or_not(self, gear):
        found = army(unit("Levy", stats("Soldier"), models("Soldier", 5), *gear)).to_data()
        enemy = load_army("example-raiders").to_data()["units"][-1]
        done, undone = (
            arbitro.ask({"ask": "whfb.fight", "mode": "odds", "a": each, "b": enemy, "units": "in"})
            for each in (found["units"][0], found["details"][0]["troop"])
        )
        assert done["odds"] == undone["odds"]
        assert ("Odd Stone" in json.dumps(done["steps"])) == ("Odd Stone" in gear)

    def test_a_crew_shoots_one_bolt_a_machine(self):
        machine = models("Bolt Thrower", 2, stats("Bolt Thrower", "- - - - 7 3 - - -"))
        crew, _ = only(unit("Battery", machine, models("Crew", 6, stats("Gunner"))))
        shots = {"ask": "whfb.shoot", "shooter": crew, "target": infantry()[0], "dice": {"hit": [1] * 2}}
        assert (crew["models"], arbitro.ask(shots)["result"]["wounds"]) == (6, 0)
        assert arbitro.ask(shots | {"dice": {"hit": [1]}})["needs"]["roll"] == "hit"


class TestDoors:
    def test_the_command_goes_by_the_game_system(self, cli):
        found = json.loads(cli("roster", "example-raiders", "--json").out)
        assert (found["name"], found["game"], found["lengths"]) == ("Hill Raiders", "whfb", "in")
        assert [each["models"] for each in found["units"]] == [1, 20, 15, 10, 5, 3]
        assert "models" in json.loads(cli("roster", "example", "--json").out)

    def test_one_unit_in_spanish(self, cli):
        shown = " ".join(cli("roster", "ejemplo-guardianes", "knights", "--lang", "es").out.split())
        assert "River Knights (6 miniaturas, 163 puntos)" in shown
        assert "Lanza de caballería, Arma de mano, Armadura pesada, Escudo, Barda Salvación por armadura 2+" in shown

    def test_another_edition_is_refused_by_its_own_game(self, cli, tmp_path):
        file = tmp_path / "a.ros"
        file.write_bytes(writing.roster(gameSystemId="8", gameSystemName="Fantasy Battles 8th"))
        assert "6th edition of Warhammer" in cli("roster", file).err

    def test_an_upload(self, tmp_path):
        def send(**upload):
            body = {"files": [{"name": "a.json", "content": base64.b64encode(as_json(WARDENS)).decode()}], **upload}
            status, _, reply = respond(Call("POST", PREFIX + "/armies", {}, json.dumps(body).encode(), "en", tmp_path))
            return status, json.loads(reply)

        status, reply = send()
        assert (status, reply["army"]["details"][5]["move"]) == (200, {"cm": 18, "in": 7})
        assert send(game="whfb") == (status, reply)
        assert "Kill Team" in send(game="killteam")[1]["error"]["message"]
