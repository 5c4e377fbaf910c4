"""The commands that a game gets when it has none of its own, tried on Kill Team's questions."""

import json
from dataclasses import replace

import pytest

import arbitro
from arbitro.engine import registry

ATTACK = {
    "ask": "killteam.attack",
    "attacker": {"skill": 3, "strength": 4},
    "weapons": [{"type": "Melee", "strength": "+1"}],
    "target": {"toughness": 4, "wounds": 1, "save": 3},
}


@pytest.fixture(autouse=True)
def _no_commands_of_its_own(monkeypatch):
    monkeypatch.setattr("arbitro.cli.main.find_spec", lambda _: None)


def test_fields_are_typed_as_words(cli):
    words = ["attacker.skill=3+", "attacker.strength=4", "weapons=[{type: Melee, strength: +1}]"]
    run = cli("killteam", "attack", *words, "target={toughness: 4, wounds: 1, save: 3}", "--odds", "--json")
    assert json.loads(run.out) == arbitro.ask(ATTACK | {"mode": "odds"})


def test_words_go_over_a_file(cli):
    run = cli("killteam", "attack", "-", "target.save=6", "--seed", "7", "--json", typed=json.dumps(ATTACK))
    assert json.loads(run.out) == arbitro.ask(ATTACK | {"target": ATTACK["target"] | {"save": 6}, "seed": 7})


def test_missing_dice_are_asked_for(cli):
    asked, given = cli("killteam", "injury", typed="5\n"), cli("killteam", "injury", "--dice", "injury=5")
    assert "Faces" in asked.out
    assert asked.out.partition("Result")[2] == given.out.partition("Result")[2] != ""


def test_the_help_lists_questions_and_fields(cli):
    assert "killteam.mortals" in cli("killteam").out
    assert "flesh_wounds" in cli("killteam", "injury", "--help", "--lang", "es").out


def test_a_new_game_with_one_question_is_listed_by_its_title(cli, monkeypatch):
    game = registry.game("killteam")
    lone = replace(game, questions={"injury": game.questions["injury"]})
    monkeypatch.setattr(registry, "game", lambda _: lone)
    monkeypatch.setattr("arbitro.cli.main.is_message", lambda id: id != "cli.command.killteam")
    assert f"killteam {game.title.render('en')} dungeonsaga" in " ".join(cli().out.split())
    assert "odds" in json.loads(cli("killteam", "injury", "--odds", "--json").out)


@pytest.mark.parametrize(
    ("words", "cure"),
    [(["damge=3"], '"damage"'), (["damage=3", "cover"], "NAME=VALUE"), (["damage=[3"], "not valid YAML")],
)
def test_a_slip_gets_its_cure(cli, words, cure):
    run = cli("killteam", "injury", *words)
    assert (run.status, cure in run.err) == (2, True)
