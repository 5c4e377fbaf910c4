from xml.etree import ElementTree

import pytest

import arbitro
from tests.dungeonsaga.rooms import PROFILES, ask, dungeon, models, told


@pytest.mark.parametrize(
    ("arrow", "rear"),
    [("^", "A3 B3 C3"), (">", "A1 A2 A3"), ("v", "A1 B1 C1"), ("<", "C1 C2 C3"), ("→", "A1 A2 A3")],
)
def test_the_rear_arc_is_the_row_behind(arrow, rear):
    model = models(f".../.A{arrow}./...")["A"]
    assert model["rear"] == rear.split()
    assert len(model["front"]) == 5


def test_a_large_base_has_four_squares_behind_it():
    model = models("..../.T T./.Tv T./....")["T"]
    assert (model["at"], model["size"], model["rear"], len(model["front"])) == ("B2", 2, ["A1", "B1", "C1", "D1"], 8)


@pytest.mark.parametrize(
    ("room", "adjacent"),
    [
        ("A> s<", True),
        ("A>| s<", False),
        ("A> ! s<", False),
        ("Av= / s^", False),
        ("A> # / . s<", True),
        ("A> # / + s<", False),
        ("A> * / * s<", True),
        ("A> # / # s<", True),
        ("A>_| # / # s<", False),
        ("A>| . / .| s<", False),
        ("A>| . / . s<", True),
        ("A>_| . / . s<", False),
    ],
)
def test_walls_and_doors_part_squares(room, adjacent):
    found = models(room)
    assert (found["A"]["targets"], found["s"]["targets"]) == ((["s"], ["A"]) if adjacent else ([], []))


def test_both_sides_can_be_outnumbered_and_bones_count_for_nothing():
    found = models("A> s1< / B> s2< / s3% .")
    assert [mark for mark, model in found.items() if model["outnumbered"]] == ["A", "B", "s1", "s2"]
    assert not models("A> s1< / s2% s3>")["A"]["outnumbered"]


@pytest.mark.parametrize(("reading", "outnumbered"), [(False, []), (True, ["A"])])
def test_a_larger_base_outnumbers_by_itself_only_by_that_reading(reading, outnumbered):
    found = models(dungeon("A> T< T / . T T") | {"readings": {"large_outnumbers": reading}})
    assert [mark for mark, model in found.items() if model["outnumbered"]] == outnumbered


def test_a_large_attacker_is_behind_only_if_it_touches_no_front_square():
    assert models("T> T A> / T T .")["T"]["from_rear"] == ["A"]
    assert models(". A> / T^ T / T T")["T"]["from_rear"] == []


def test_the_steps_say_who_may_fight_and_why():
    answer = ask("map", dungeon("s1> A> s2< s3%", A={"wounds": 3}))
    for words in "s1 is wholly in the rear arc of Hero A", "Hero A is outnumbered", "is Injured", "can be raised":
        assert words in told(answer)
    assert answer["assumed"] == ["DS-8"]
    assert ask("map", dungeon("A>", A={"wounds": 1, "injured_at": 1, "crippled_at": 2}))["assumed"] == []


def test_a_model_starts_from_its_creature_then_its_letter_then_its_own_entry():
    entries = {
        "o": {"creature": "orco", "move": 5},
        "o2": {"dice": 6},
        "x": {**PROFILES["A"], "at": "c1", "facing": "O"},
    }
    creatures = {"Orco": {"dice": 3, "armour": 2, "move": 4, "kind": "bruto"}}
    answer = ask("map", {"map": "o1> o2< .", "models": entries}, creatures=creatures, kinds={"bruto": [1]})
    written = answer["board"]["dungeon"]["models"]
    assert [(each["name"], each["dice"], each["move"]) for each in (written["o1"], written["o2"])] == [
        ("Orco", 3, 5),
        ("Orco", 6, 5),
    ]
    assert (written["x"]["at"], written["x"]["facing"], written["x"]["side"]) == ("C1", "west", "heroes")


def test_a_board_written_out_reads_back_the_same():
    board = ask("map", "A>_| .! + * / s1% .= T< T / . . T T")["board"]
    assert board["dungeon"]["map"].split()[:4] == ["._|", ".!", "+", "*"]
    assert ask("map", board["dungeon"])["board"] == board


@pytest.mark.parametrize(
    ("room", "field", "words"),
    [
        (dungeon(". . / . $ "), "map", '"$" at B2'),
        (dungeon(". . / . . ."), "map", "Row 2 has 3 squares and the first row has 2"),
        (dungeon(" "), "map", "from 1 to 100 rows"),
        (dungeon("." * 101), "map", "up to 100 squares"),
        (dungeon("./" * 101), "map", "from 1 to 100 rows"),
        (dungeon(".|! ."), "map", "A1 has both"),
        (dungeon(". A"), "map", "A, at B1, has no facing"),
        (dungeon("s< . s<"), "map", "number them: s1, s2"),
        (dungeon("T< T / T T>"), "map", "more than one way"),
        (dungeon("T<| T / T T"), "models.T.at", "a wall is in the way"),
        (dungeon(". q>"), "models.q", "q at B1"),
        (dungeon("A>", B={}), "models.B", "not on the map"),
        (dungeon("A>", B={"at": "A1", "facing": "n"}), "models.A.at", "Hero B is in the way"),
        (dungeon("A>", B={"at": "Z9", "facing": "n"}), "models.B.at", "a wall"),
        (dungeon("A>", A={"size": 2}), "models.A.size", "something else"),
        (dungeon("A>", A={"move": None}), "models.A.move", "missing"),
        (dungeon("A>", A={"creature": "elf"}), "models.A.creature", "elf"),
        (dungeon("A>", A={"at": "4C"}), "models.A.at", "not a square"),
        (dungeon("A>", Orlaf={}), "models.Orlaf", "one letter"),
    ],
)
def test_a_bad_map_names_the_place(room, field, words):
    with pytest.raises(arbitro.ArbitroError) as raised:
        ask("map", room)
    assert raised.value.field == field
    assert words in raised.value.message


@pytest.mark.parametrize(
    ("question", "fields"), [("map", {}), ("advice", {"model": "A"}), ("turn", {"model": "A", "to": "A2"})]
)
def test_a_name_stays_text_in_a_picture(question, fields):
    room = dungeon("A> s1< + / .! s2% *", A={"name": "<script>&", "wounds": 1})
    picture = ElementTree.fromstring(ask(question, room, picture=True, seed=1, **fields)["svg"])
    assert "<script>& (A)" in "".join(picture.itertext())
    assert not [each for each in picture.iter() if each.tag.endswith("script")]
