"""The page's errors speak of nothing that only a program or a terminal has."""

import json
import re

import pytest

from arbitro.core import ArbitroError, Text, TooMuchWork
from arbitro.service.calls import Call, error_reply
from arbitro.service.wording import for_players
from tests.test_messages import DOMAINS, blanks, messages

OF_THE_API = re.compile(r'"effort"|the effort|\s--[a-z]|arbitro [a-z]|revision|command line|terminal|ARBITRO_|"do"')
# These answer only a terminal: the page opens no port and writes no orders as text. The site names `serve`.
NEVER_ON_THE_PAGE = re.compile(r"cli[.-]|web\.port_|whfb\.read\.|web-site\.one_phone")


def test_every_message_that_names_such_a_thing_has_other_words():
    english = {id: forms for domain in DOMAINS for id, forms in messages(domain, "en").items()}
    naming = [id for id, forms in english.items() if OF_THE_API.search(forms[0]) and not NEVER_ON_THE_PAGE.match(id)]
    assert len(naming) > 10
    # An error that speaks of the effort is about that field.
    errors = [ArbitroError("effort" if "effort" in english[id][0] else "", Text(id)) for id in naming]
    assert [error.text.id for error in errors if OF_THE_API.search(for_players(error).render("en"))] == []
    for id, forms in messages("players", "en").items():
        assert blanks(forms) <= blanks(english[id.removeprefix("players.")])


@pytest.mark.parametrize("lang", ["en", "es"])
def test_only_a_caller_that_asks_gets_the_other_words(lang):
    error = TooMuchWork("effort", Text("exo.escape.too_much"))
    usual, plain = (
        json.loads(error_reply(error, Call("POST", "/ask", query, spoken=lang)).body)
        for query in ({}, {"errors": "players"})
    )
    assert usual == error.to_data(lang)
    assert plain["error"] == {"field": "effort", "message": Text("players.chance.too_much_work").render(lang)}


def test_a_message_inside_another_is_reworded_too():
    error = ArbitroError("state", Text("games.past_a_limit", why=Text("rulings.missing")))
    assert "Fill this in." in for_players(error).render("en")
