import json
import re

import pytest

from arbitro.cli.main import names
from arbitro.core.language import is_message
from tools.reference import commands


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("path", sorted({"", *names(), *(path for path, _ in commands())}))
def test_every_command_has_help_in_both_languages(cli, path, lang):
    run = cli(*path.split(), "--help", "--lang", lang)
    assert (run.status, {"en": "Usage: arbitro", "es": "Uso: arbitro"}[lang] in run.out) == (0, True)
    assert not re.search(r"\bcli[-.][a-z]|<str>|\{games", run.out)
    assert lang == "en" or not re.search(r"Options|OPTIONS|Arguments|Commands|COMMAND|required|default|Show", run.out)


def test_a_negative_number_is_not_an_option(cli):
    move = ["whfb", "move", "--unit", "4x2", "--move", "18"]
    assert cli(*move, "ranks", "-1") == cli(*move, "ranks -1")
    assert cli(*move, "ranks", "-1").status == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["kilteam"], "¿Querías decir «killteam»?"),
        (["killteam", "od"], "¿Querías decir «odds»?"),
        (["--"], "killteam, dungeonsaga"),
        (["ask"], "Falta este dato"),
        (["ask", "a", "b"], "Sobran palabras"),
        (["ask", "-", "--jsn"], "¿Querías decir --json?"),
        (["killteam", "injury", "--damage"], "Falta su valor"),
    ],
)
def test_usage_errors_are_in_the_players_language(cli, arguments, words):
    run = cli("--lang", "es", *arguments)
    assert (run.status, words in run.err) == (2, True)


# Letters and abbreviations that are the same in both languages.
_UNTRANSLATED = {"ID", "MB", "GD"}


def test_no_placeholder_is_left_in_english():
    metavars = " ".join(each.metavar or "" for _, command in commands() for each in command.params)
    words = set(re.findall(r"[A-Z]{2,}", metavars)) - _UNTRANSLATED
    assert {word for word in words if not is_message(f"cli.placeholder.{word}")} == set()


def test_an_error_names_its_argument_as_the_help_does(cli):
    assert "ARCHIVO:MINIATURA" in cli("killteam", "weapons", "--help", "--lang", "es").out
    assert "Error: ARCHIVO:MINIATURA: " in cli("killteam", "odds", "nadie", "--target", "R3 H1", "--lang", "es").err
    assert (
        "Error: MINIATURA 2 (heridas superficiales): " in cli("killteam", "morale", "L7", "L7 HS9", "--lang", "es").err
    )


@pytest.mark.parametrize("command", ["killteam injury --damage 0", "dungeonsaga fight 0 0", "game show x", "ask x"])
def test_with_json_an_error_is_one_line_of_json(cli, command):
    run = cli(*command.split(), "--json")
    assert (run.status, list(json.loads(run.out))) == (2, ["error"])
