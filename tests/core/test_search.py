"""Finding a rule by a player's words. The right rules are model-labelled."""

import json

import pytest

import arbitro
from arbitro.engine import registry

FIRST = {
    "how many injury dice?": "KT-8",
    "dados de lesiones": "KT-8",
    "what does a turn cost?": "WH-2",
    "girar": "WH-2",
    "reroll": "KT-15",
    "espalda en dungeon saga": "DS-1",
    "Re-rolls": "KT-15",
    "can I re roll a die": "KT-15",
    "mortal wound": "KT-6",
    "what do I need to hit in Kill Team?": "KT-2",
    "invulnerable saves": "KT-4",
    "flesh wounds": "KT-10",
    "nerve test": "KT-18",
    "outnumbered": "DS-3",
    "free strikes": "DS-10",
    "wheeling": "WH-7",
    "can I march near an enemy?": "WH-8",
    "reforming": "WH-6",
    "how far can a unit charge": "WP-9",
    "charging through difficult terrain": "WP-10",
    "jumping over an obstacle": "WP-14",
    "ramming another ship": "EX-14",
    "repairs": "EX-25",
    "who has the initiative?": "EX-8",
    "¿Cuánto cuesta un giro?": "WH-2",
    "repetir una tirada": "KT-15",
    "heridas mortales": "KT-6",
    "salvacion invulnerable": "KT-4",
    "chequeo de moral": "KT-18",
    "reanimacion": "KT-16",
    "superado en número": "DS-3",
    "ataques gratuitos": "DS-10",
    "pivotar": "WH-7",
    "¿puedo marchar cerca del enemigo?": "WH-8",
    "reorganizarse": "WH-6",
    "obstaculos": "WP-14",
    "atacar edificios": "WP-21",
    "reparar la nave": "EX-25",
    "abordar por la esclusa": "EX-17",
    "guerra electronica": "EX-24",
    # Misspelt, and unfinished.
    "inititive": "EX-8",
    "suppres": "WP-12",
    # A game's name or a rule's id among the words.
    "dungeon saga armour": "DS-5",
    "armour in Exo": "EX-31",
    "Warhammer shooting": "WH-19",
    "see kt 9, please": "KT-9",
}


def found(words, lang="en"):
    return [rule["id"] for rule in arbitro.rules(words, lang=lang)]


@pytest.mark.parametrize(("words", "right"), FIRST.items())
def test_the_right_rule_comes_first_whatever_the_language_of_the_answer(words, right):
    assert found(words)[0] == right, found(words)
    assert found(words, "es") == found(words)


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("game", registry.NAMES)
def test_every_rule_is_among_the_first_two_for_its_own_title(game, lang):
    book = arbitro.rules(game, lang=lang)
    assert [rule["title"] for rule in book if rule["id"] not in found(f"{game} {rule['title']}")[:2]] == []


def test_a_games_name_keeps_the_search_to_it():
    assert {id[:2] for id in found("Kill Team damage")} == {"KT"}
    assert {"KT-5", "DS-7", "EX-30"} <= set(found("damage"))


@pytest.mark.parametrize("words", ["xylophone", "¿?", "the of", "(" * 5000, "zq " * 5000])
def test_words_that_find_nothing_say_what_to_try(words):
    with pytest.raises(arbitro.ArbitroError, match="Try other words"):
        found(words)


def test_the_command_takes_words_without_quotes(cli):
    assert json.loads(cli("rules", "how", "many", "injury", "dice?", "--json").out)[0]["id"] == "KT-8"
