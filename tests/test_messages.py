"""Every message exists in both languages, with the same blanks, and the code uses the ones that exist."""

import ast
import re
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

import arbitro

PACKAGE = Path(arbitro.__file__).parent
DOMAINS = {po.name.removesuffix(".en.po"): po.parent for po in sorted(PACKAGE.rglob("*.en.po"))}
ID = re.compile(r"([a-z]+(?:-[a-z]+)*)\.[\w.-]*")


@cache
def messages(domain, lang):
    with (DOMAINS[domain] / f"{domain}.{lang}.po").open(encoding="utf-8") as file:
        entries = [entry for entry in read_po(file) if entry.id]
    return {e.id[0] if e.pluralizable else e.id: e.string if e.pluralizable else (e.string,) for e in entries}


def blanks(forms):
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name and name.isidentifier()}


@cache
def calls():
    """Each `Text("literal", ...)` in the source, with the names of its values unless they come from `**`."""
    found = []
    for file in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Text" and node.args:
                first, names = node.args[0], {keyword.arg for keyword in node.keywords}
                for each in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
                    if isinstance(each, ast.Constant):
                        found.append((each.value, None if None in names else names))
    return found


@pytest.mark.parametrize("domain", DOMAINS)
def test_both_languages_say_the_same_things(domain):
    english, spanish = messages(domain, "en"), messages(domain, "es")
    assert english.keys() == spanish.keys()
    for id, forms in english.items():
        assert id.startswith(f"{domain}.")
        assert all(forms), id
        assert all(spanish[id]), id
        assert blanks(forms) == blanks(spanish[id]), id


@pytest.mark.parametrize("domain", DOMAINS)
def test_the_code_fills_every_blank_of_messages_that_exist(domain):
    english = messages(domain, "en")
    for id, names in calls():
        if id.startswith(f"{domain}."):
            assert id in english
            assert names is None or blanks(english[id]) <= names, id
            assert names is None or len(english[id]) == 1 or "count" in names, id


def test_every_message_has_a_catalogue():
    assert {ID.fullmatch(id)[1] for id, _ in calls()} <= DOMAINS.keys()


def test_what_the_games_share_uses_no_catalogue_of_a_game():
    of_games = "|".join(domain for domain, folder in DOMAINS.items() if PACKAGE / "games" in folder.parents)
    for part in ("core", "inputs", "chance", "geometry", "armies", "engine", "saves"):
        for file in (PACKAGE / part).rglob("*.py"):
            code = re.sub(r"`.*?`", "", file.read_text(encoding="utf-8"))
            assert not re.findall(rf'Text\(\s*f?"(?:{of_games})\.', code), file
