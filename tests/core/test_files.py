"""`arbitro ask` on files as people save them."""

import json

import pytest

from arbitro.core.errors import ArbitroError
from arbitro.inputs.documents import parse_document, parse_json
from arbitro.inputs.files import LARGEST_FILE, decode, write_text

QUESTION = {
    "ask": "killteam.attack",
    "mode": "odds",
    "attacker": {"name": "Ñandú", "skill": 3, "strength": 4},
    "weapons": [{"type": "Melee", "strength": "+1", "ap": -1}],
    "target": {"name": "a = +1 €", "toughness": 4, "wounds": 1, "save": 3, "reanimation": False},
}
FORMS = {
    "json": json.dumps(QUESTION, indent=2, ensure_ascii=False),
    "toml": """# A comment = +1
ask = "killteam.attack"
mode = "odds"
attacker = { name = "Ñandú", skill = 3, strength = 4 }
target = { name = "a = +1 €", toughness = 4, wounds = +1, save = "3+" }
[[weapons]]
type = "Combate"
strength = +1  # it's the bearer's, plus one
ap = -1
""",
    "yaml": """ask: killteam.attack
Mode: Odds
attacker: {name: Ñandú, skill: 3+, strength: 4}
weapons:
  - type: melee
    strength: +1
    ap: -1
target: {name: a = +1 €, toughness: 4, wounds: 1, save: 3+, reanimation: no}
""",
}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize(("form", "ending"), [(form, ending) for form in FORMS for ending in (form.upper(), "txt")])
def test_every_way_of_saving_gives_the_same_answer(cli, tmp_path, form, ending, encoding, newline):
    file = tmp_path / f"question.{ending}"
    file.write_bytes(FORMS[form].replace("\n", newline).encode(encoding))
    assert cli("ask", file, "--json") == cli("ask", "-", "--json", typed=json.dumps(QUESTION))


@pytest.mark.parametrize("form", FORMS)
def test_text_copied_from_a_page(cli, form):
    copied = f"```{form}\n{FORMS[form]}\n```\n".replace(" ", "\xa0")
    assert cli("ask", "-", "--json", typed=copied) == cli("ask", "-", "--json", typed=FORMS[form])


INJURY = '{"ask": "killteam.injury", "mode": "odds"}'


@pytest.mark.parametrize(
    "text",
    [
        f"{INJURY}\n\n{INJURY}\n",
        f"[{INJURY}, {INJURY}]",
        '[[question]]\nask = "killteam.injury"\nmode = "odds"\n' * 2,
        "- {ask: killteam.injury, mode: odds}\n" * 2,
        "---\nask: killteam.injury\nmode: odds\n" * 2,
    ],
)
def test_many_questions(cli, text):
    assert cli("ask", "-", "--json", typed=text).out == cli("ask", "-", "--json", typed=INJURY).out * 2


@pytest.mark.parametrize(
    "bad", ['{"ask": "killteam.injury", "damage": 0}', "7", '{"ask": "killteam.injury", oops}', '{"a": 1, "a": 2}']
)
def test_a_bad_question_does_not_stop_the_others(cli, bad):
    run = cli("ask", "-", "--json", typed=f"{INJURY}\n{bad}\n{INJURY}\n")
    assert run.status == 2
    assert [list(json.loads(line)) == ["error"] for line in run.out.splitlines()] == [False, True, False]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("q.json", b'{\n"ask": 4+\n}', "Line 2"),
        ("q.toml", b'ask = "x"\nskill = 4+\n', "Line 2"),
        ("q.yaml", b"ask: x\n\tskill: 4\n", "Line 2"),
        ("q.yaml", b"count: !!int many", "not valid YAML"),
        ("q.yaml", b"a: &a [*a]", "too deeply"),
        ("q.yaml", b"a: !!python/object:os.system x", "not valid YAML"),
        ("q.json", b"[" * 100_000, "too deeply"),
        ("q.json", b"9" * 5000, "Line 1"),
        ("q.json", b" \n", "empty"),
        ("q.json", b"PK\x03\x04\x00\x00\x81\x00\x00", "not a text file"),
        ("q.json", b" " * (LARGEST_FILE + 1), "16 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_line_and_status_2(cli, tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content)
    run = cli("ask", tmp_path / name)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert name in run.err
    assert words in run.err


def test_a_missing_file_is_explained_in_spanish(cli, tmp_path):
    assert "No existe" in cli("ask", tmp_path / "nada.json", "--lang=es").err


def test_names_cannot_command_the_terminal(cli):
    question = QUESTION | {"target": QUESTION["target"] | {"name": "\x1b[2J[bold]Orc"}}
    out = cli("ask", "-", typed=json.dumps(question)).out
    assert "\x1b" not in out
    assert "[bold]Orc" in out


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "old.txt").write_text("kept")
    with pytest.raises(ArbitroError):
        write_text(tmp_path / "old.txt", "€", encoding="ascii")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("old.txt", "kept")]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("{target: Gunner #2, do: shoot}", {"target": "Gunner #2", "do": "shoot"}),
        ("target: Ñu (Boy) #12\nby: 'Gunner #1'", {"target": "Ñu (Boy) #12", "by": "Gunner #1"}),
        ("target: Gunner #2 of them\nwounds: 2 #1", {"target": "Gunner", "wounds": 2}),
        ("target: MV1 #2\nby: Drone 7 #1  # the near one", {"target": "MV1 #2", "by": "Drone 7 #1"}),
        ("near: {Ika #1: [Ika #2, Ika #3]}", {"near": {"Ika #1": ["Ika #2", "Ika #3"]}}),
        ("do: next_phase #1\ncover: true #2\nskill: 3+ #3", {"do": "next_phase", "cover": True, "skill": "3+"}),
    ],
)
def test_yaml_keeps_the_number_of_a_namesake(text, meant):
    assert parse_document(text, "a.yaml") == meant


@pytest.mark.parametrize(
    ("name", "text", "meant"),
    [
        ("a.toml", "strength =\t+1\nap = 1", {"strength": "+1", "ap": 1}),
        ("a.toml", "w = [{s = +2, on = true}]\nn = 'a = +1'", {"w": [{"s": "+2", "on": True}], "n": "a = +1"}),
        ("a.toml", "[a.b]\ns = 1\n[c]\n[a.d]\nw.s = +1", {"a": {"b": {"s": 1}, "d": {"w": {"s": "+1"}}}, "c": {}}),
        ("a.yaml", "name: 2026-12-25\nagent: 007\nap: 0", {"name": "2026-12-25", "agent": "007", "ap": 0}),
    ],
)
def test_a_value_keeps_its_spelling(name, text, meant):
    assert parse_document(text, name) == meant


@pytest.mark.parametrize(
    "text",
    [
        "{ask: killteam.injury, mode: odds}",
        "[\n  {ask: killteam.injury, mode: odds}\n]",
        f"// A comment\n{INJURY}\n",
        f"{INJURY} // A comment\n// Another",
    ],
)
def test_one_question_on_standard_input_gets_one_answer(cli, text):
    assert cli("ask", "-", "--json", typed=text) == cli("ask", "-", "--json", typed=INJURY)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-32-be", "cp1252"])
@pytest.mark.parametrize("name", ["Ñu", "Íñigo «el Rápido»", "¡¿Él…?! ½ ×2 °°°", "Águila—3"])
def test_a_short_file_keeps_its_accents(name, encoding):
    text = f'{{"do": "shoot", "target": "{name}"}}\n'
    assert decode(text.encode(encoding), "a.json") == text


@pytest.mark.parametrize(
    ("text", "encoding"), [('{"do": "shoot", "target": "−1"}\n', "utf-8"), ("name: Ó\n", "cp1252")]
)
def test_a_few_bytes_are_not_taken_for_another_encoding(text, encoding):
    assert decode(text.encode(encoding), "a") == text


def test_what_a_program_wrote_is_not_repaired():
    assert parse_json('{"name": "a\xa0b"}'.encode("utf-16"), "a") == {"name": "a\xa0b"}
    for data in (b"```\n{}\n```", b"name: a", b'{"name": "\xf1"}', b"[{}]", b'{"a": 1, "a": 2}', b"[" * 100_000):
        with pytest.raises(ArbitroError):
            parse_json(data, "a")


def test_yaml_with_no_space_after_a_colon_gets_its_cure():
    with pytest.raises(ArbitroError) as error:
        parse_document("{do:shoot, target: Ika}", "a.yaml")
    assert error.value.text.render("en") == 'Put a space after the colon in "do:shoot".'


@pytest.mark.parametrize(
    "command",
    ["warpath show example", "whfb reach --unit 5x4 --move 10", "dungeonsaga advice example A", "game show friday"],
)
def test_a_picture_goes_alone_to_standard_output(cli, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("game", "new", "example", "warpath", "--name", "Friday")
    piped = cli(*command.split(), "--svg", "-")
    cli(*command.split(), "--svg", "picture.svg")
    assert piped.out == (tmp_path / "picture.svg").read_text(encoding="utf-8")
    assert piped.err
    assert not (tmp_path / "-").exists()
