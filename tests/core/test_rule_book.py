import json

import pytest

import arbitro

COUNTS = {"KT": 32, "DS": 15, "WH": 32, "WP": 26, "EX": 34}


def texts(rule):
    options = [option for reading in rule["readings"] for option in reading["options"]]
    return [rule["text"], *(each["text"] for each in (*rule["notes"], *options))]


def test_every_rule_is_explained_in_both_languages():
    english, spanish = arbitro.rules(lang="en"), arbitro.rules(lang="es")
    assert [rule["id"] for rule in english] == [
        f"{game}-{n + 1}" for game, count in COUNTS.items() for n in range(count)
    ]
    for one, other in zip(english, spanish, strict=True):
        assert one["title"]
        assert other["title"]
        for first, second in zip(texts(one), texts(other), strict=True):
            assert first != second
            assert "-rules." not in first + second


@pytest.mark.parametrize("typed", ["KT-6", "kt6", "Kt 6"])
def test_a_rule_shows_its_label_and_its_readings(cli, typed):
    out = cli("rules", typed).out
    assert all(word in out for word in ("Mortal wounds", "sourced", "one_by_one (default)", "damage_first"))


def test_a_game_and_the_whole_list(cli):
    assert len(json.loads(cli("rules", "Kill Team", "--json").out)) == COUNTS["KT"]
    assert "EX-34" in cli("rules").out


def test_an_unknown_rule_lists_its_games(cli):
    run = cli("rules", "WP-27")
    assert (run.status, "WP-26" in run.err) == (2, True)
