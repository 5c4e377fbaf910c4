"""Every example in a command's help runs as it is written, unless it needs something of the player's own."""

import re
import shlex

import pytest

from tests.test_messages import DOMAINS, messages

# A file, a saved game, a kept ship, or a server that would not return.
_THEIR_OWN = re.compile(r"\.(rosz?|cat|toml|jsonl?)\b|\b(cat[aá]log\w+|ID|Friday|Viernes|Lechuza|serve)\b")


def examples(lang):
    helps = (forms[0] for domain in DOMAINS for id, forms in messages(domain, lang).items() if id.endswith(".examples"))
    lines = (line.strip() for each in helps for line in each.splitlines())
    return [(lang, line) for line in lines if line.startswith("arbitro ") and not _THEIR_OWN.search(line)]


@pytest.mark.parametrize(("lang", "line"), [*examples("en"), *examples("es")])
def test_an_example_runs(cli, monkeypatch, tmp_path, lang, line):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ARBITRO_LANG", lang)
    ran = cli(*shlex.split(line)[1:])
    if "--seed" in ran.err:
        # It asked for dice, and nobody is at the keyboard.
        ran = cli(*shlex.split(line)[1:], "--seed", 1)
    assert (ran.status, ran.err) == (0, "")
    assert ran.out
