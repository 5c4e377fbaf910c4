"""Export and import give the same game, and import trusts nothing."""

import copy
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arbitro import ArbitroError
from arbitro.saves import exports
from arbitro.saves.changes import change, changes
from tests.saves.mutation import mutated


@pytest.fixture
def export(race):
    race.do({"do": "run", "seed": 2**63 + 1}, key="first")
    race.do({"do": "walk"})
    race.undo()
    race.rename("Saturday")
    race.do({"do": "run"})
    race.cancel()
    race.redo()
    race.do({"do": "run", "dice": {"pace": [3]}})
    return race.export()


def sealed(export):
    return export | {"checksum": exports._checksum(export["entries"])}


def test_an_import_is_the_same_game(race, saves, export):
    twin = saves.import_game(json.loads(json.dumps(export)))
    assert twin.id != race.id
    assert (twin.export(), twin.log(), twin.show() | {"id": race.id}) == (export, race.log(), race.show())
    assert twin.do({"do": "run", "seed": 2**63 + 1}, key="first")["repeated"]
    assert twin.do({"seed": 1})["used"]["dice"]["pace"][0] == 3


def test_an_export_may_be_reformatted_or_renamed(saves, export):
    as_javascript_would = json.loads(json.dumps(export, sort_keys=True), parse_int=lambda text: int(float(text)))
    assert saves.import_game(as_javascript_would | {"name": "Mine"}).position().name == "Mine"


@pytest.mark.parametrize(
    ("path", "value", "field", "cause"),
    [
        (["format"], "other", "format", "not an exported game"),
        (["version"], 2, "version", "newer"),
        (["game"], "chess", "game", "chess"),
        (["entries"], [], "entries", "at least"),
        (["entries", 0, "state", "at"], -1, "entries.0.state.at", "out of range"),
        (["entries", 0, "version"], 2, "entries.0.version", "newer"),
        (["entries", 0, "at"], "2026-13-45T00:00:00Z", "entries.0", "damaged"),
        (["entries", 1, "changes", 0, 0], ["nowhere"], "entries.1", "damaged"),
        (["entries", 1, "answer", "steps", 0, "text"], {"id": 4}, "entries.1", "damaged"),
        (["entries", 1, "action"], {}, "entries.1.action", "damaged"),
        (["entries", 1, "answer", "extra"], {"legal": False}, "entries.1.answer", "damaged"),
        (["entries", 5, "answer", "needs"], {"roll": "pace"}, "entries.5.answer", "damaged"),
        (["entries", 3, "kind"], "redo", "entries.3.redo", "nothing to redo"),
        (["entries", 4, "kind"], "start", "entries.4.kind", "damaged"),
    ],
)
def test_a_faulty_export_names_its_fault_and_stores_nothing(saves, export, path, value, field, cause):
    with pytest.raises(ArbitroError, match=cause) as refusal:
        saves.import_game(sealed(change(export, path, value)))
    assert refusal.value.field == field
    assert len(list(saves.home.rglob("*.*"))) == 1


@pytest.mark.parametrize("content", [b"", b'{"format": "arb', b"<roster/>", b"PK\x03\x04\xff\xfe", b'game = "exo"'])
def test_a_broken_download_or_another_kind_of_file_is_called_so(saves, content):
    with pytest.raises(ArbitroError) as refusal:
        saves.import_file(content, "game.json")
    assert (refusal.value.field, refusal.value.text.id) == ("game.json", "saves.unreadable_export")


def test_an_export_that_was_changed_is_refused(saves, export):
    for changed in (change(copy.deepcopy(export), ["entries", 0, "state", "at"], 1), export | {"checksum": "0"}):
        with pytest.raises(ArbitroError, match="checksum"):
            saves.import_game(changed)


def test_an_export_that_stands_for_too_much_is_refused(saves, export, monkeypatch):
    monkeypatch.setattr(exports, "LARGEST_STATES", 40)
    with pytest.raises(ArbitroError, match="pass the limit") as refusal:
        saves.import_game(export)
    assert refusal.value.field == "entries.2"


def test_a_game_that_shrinks_counts_for_no_more_than_its_states(saves, export, monkeypatch):
    start, first, *rest = export["entries"]
    start["state"]["runner"] = "x" * 200
    first["changes"].append([["runner"], "Ana"])
    monkeypatch.setattr(exports, "LARGEST_STATES", 300)
    assert saves.import_game(sealed(export | {"entries": [start, first, *rest]})).position().state.runner == "Ana"


@pytest.mark.foreign_messages
def test_a_mangled_export_is_refused_or_wholly_usable(saves, export):
    rng, accepted = random.Random(5), 0
    for _ in range(300):
        try:
            game = saves.import_game(sealed(export | {"entries": mutated(export["entries"], rng)}))
        except ArbitroError:
            continue
        accepted += 1
        json.dumps([game.show(), game.log(), game.report(), game.export()], allow_nan=False)
        while game.position().can_undo:
            game.undo()
    assert 0 < accepted < 150


DATA = st.recursive(
    st.none() | st.integers(2, 4) | st.sampled_from(["a", "b"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("xyz"), inner),
    max_leaves=8,
)


@given(DATA, DATA)
def test_changes_turn_one_state_into_another(before, after):
    state = copy.deepcopy(before)
    for path, value in changes(before, after):
        state = change(state, path, value)
    assert state == after
