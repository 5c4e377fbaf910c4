"""Acting, waiting for dice, undoing and the log, with a game too small to get in the way."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from arbitro import ArbitroError
from arbitro.saves import NoSuchGame, Saves, Stale, StorageError, states

WALK = {"do": "walk"}


def at(game):
    return Saves().open(game.id).position().state.at


def test_an_action_is_stored_with_its_revision(race):
    answer = race.do({"Do": "Walk", "Paces": 3})
    assert (answer["result"], answer["revision"]) == ({"paces": 3}, 1)
    shown = Saves().open(race.id).show(lang="es")
    assert (shown["actions"], shown["state"]["at"], shown["can_undo"], shown["can_redo"]) == (1, 3, True, False)
    assert shown["sheets"] == [{"title": "sí", "columns": ["sí", "no"], "rows": [["Ana", "3"]]}]


def test_an_illegal_or_unreadable_action_changes_no_byte(race):
    before = race.path.read_bytes()
    assert race.do({"do": "walk", "paces": -1})["broken"] == ["KT-1"]
    for bad in ({"do": "fly"}, {"do": "walk", "pace": 1}, [], {}, {"dice": {"pace": [1]}}, WALK | {"revision": "x"}):
        with pytest.raises(ArbitroError):
            race.do(bad)
    assert race.path.read_bytes() == before


def test_a_state_that_could_not_be_opened_again_is_not_stored(race):
    race.do({"do": "walk", "paces": 1_000_000})
    with pytest.raises(ArbitroError, match=r"state\.at"):
        race.do(WALK)
    assert at(race) == 1_000_000


def test_a_waiting_action_goes_on_with_just_the_further_dice(race):
    assert race.do({"do": "run"})["needs"]["roll"] == "pace"
    Saves().open(race.id).do({"dice": {"pace": "3"}})
    shown = Saves().open(race.id).show()
    assert (shown["actions"], shown["waiting"]["action"]) == (0, {"do": "run", "dice": {"pace": [3]}})
    assert race.do({"dice": {"pace": [4]}})["needs"]["choice"] == "double"
    assert race.do({"choices": {"double": "yes"}})["result"] == {"paces": 14}
    assert (at(race), race.position().actions, race.position().waiting) == (14, 1, None)
    assert [entry["kind"] for entry in race.log()] == ["start", "action"]


def test_a_waiting_action_can_be_sent_again_whole_or_finished_by_a_seed(race):
    race.do({"do": "run", "dice": {"pace": [1]}})
    assert race.do({"do": "run", "dice": {"pace": [6, 6]}, "choices": {"double": [False]}})["result"] == {"paces": 12}
    race.do({"do": "run", "dice": {"pace": [2]}})
    assert race.do({"seed": 1})["used"]["dice"]["pace"][0] == 2


def test_asking_what_is_needed_stores_nothing(race):
    first = race.do({"do": "run"})
    assert race.do({}) == first


def test_another_action_cannot_push_a_waiting_one_aside(race):
    race.do({"do": "run", "dice": {"pace": [5]}})
    with pytest.raises(ArbitroError, match="cancel it first"):
        race.do(WALK)
    assert race.cancel()["waiting"] is None
    cancelled = race.log()[-1]
    assert (cancelled["kind"], cancelled["undone"], cancelled["action"]["dice"]) == ("cancel", True, {"pace": [5]})
    assert race.do(WALK)["legal"]


def test_undo_takes_back_one_handful_of_a_waiting_action(race):
    race.do({"do": "run", "dice": {"pace": [5]}})
    race.do({"dice": {"pace": [1]}})
    assert race.undo()["waiting"]["action"]["dice"] == {"pace": [5]}
    assert race.undo()["waiting"] is None
    race.redo()
    assert race.redo()["waiting"]["action"]["dice"] == {"pace": [5, 1]}


def test_an_action_begun_by_mistake_and_cancelled_costs_no_redo(race):
    race.do(WALK)
    race.undo()
    race.do({"do": "run"})
    race.do({"dice": {"pace": [1]}})
    race.cancel()
    assert race.redo()["state"]["at"] == 1


@pytest.mark.parametrize("verb", ["undo", "redo", "cancel"])
def test_there_is_nothing_to_take_back_in_a_new_game(race, verb):
    with pytest.raises(ArbitroError) as refusal:
        getattr(race, verb)(lang="es")
    assert refusal.value.message.startswith(("No hay nada", "Ninguna"))
    assert race.revision() == 0


def test_undo_and_redo_agree_with_two_plain_stacks(race, saves):
    rng, done, undone, logged = random.Random(1), [], [], []
    for paces in range(1, 200):
        verb = rng.choice(["do", "do", "undo", "undo", "redo", "rename"])
        if verb == "do":
            race.do({"do": "walk", "paces": paces})
            done, undone, logged = [*done, paces], [], [*logged, paces]
        elif verb == "rename":
            race.rename(f"Game {paces}")
        elif done if verb == "undo" else undone:
            getattr(race, verb)()
            undone.append(done.pop()) if verb == "undo" else done.append(undone.pop())
        position = race.position()
        assert (position.state.at, position.actions) == (sum(done), len(done))
        assert (position.can_undo, position.can_redo) == (bool(done), bool(undone))
    log = race.log(limit=1000)
    told = [(entry["action"]["paces"], entry["undone"]) for entry in log if entry["kind"] == "action"]
    assert told == [(paces, paces not in done) for paces in logged]
    assert saves.import_game(race.export()).log(limit=1000) == log


def test_the_log_comes_in_pages_and_in_either_language(race):
    for _ in range(5):
        race.do(WALK)
    race.undo()
    assert [entry["revision"] for entry in race.log(limit=2)] == [5, 6]
    assert [entry["revision"] for entry in race.log(before=5, limit=2)] == [3, 4]
    assert [entry["revision"] for entry in race.log(after=3)] == [4, 5, 6]
    action, undo = race.log(limit=2, lang="es")
    assert (action["undone"], action["answer"]["steps"]) == (True, [{"rule": "KT-1", "text": "sí"}])
    assert (undo["text"], undo["of"]) == ("Se deshace la acción 5", 5)


def test_a_stale_revision_is_refused_even_when_the_state_is_the_same_again(race):
    race.do(WALK, revision=0)
    race.undo(revision=1)
    for change in (lambda: race.do(WALK, revision=0), lambda: race.do(WALK | {"revision": 1})):
        with pytest.raises(Stale):
            change()
    with pytest.raises(Stale):
        race.redo(revision=1)
    assert race.revision() == 2


def test_what_is_sent_twice_is_applied_once(race):
    first = race.do({"do": "run", "seed": 4}, revision=0, key="a")
    race.do(WALK)
    assert race.do({"seed": 5, "do": "run", "revision": 0, "key": "a"}) == first | {"repeated": True}
    race.undo(key="b")
    race.undo(key="b")
    assert race.position().actions == 1
    for other in (lambda: race.do(WALK, key="a"), lambda: race.do(WALK, key="b"), lambda: race.undo(key="a")):
        with pytest.raises(ArbitroError, match="already used"):
            other()


def test_dice_sent_twice_are_added_once(race):
    race.do({"do": "run"})
    race.do({"dice": {"pace": [2]}}, key="tap")
    race.do({"dice": {"pace": [2]}}, key="tap")
    assert race.show()["waiting"]["action"]["dice"] == {"pace": [2]}


def test_threads_share_one_handle(race):
    def racing(_):
        try:
            return race.do(WALK, revision=20)["legal"]
        except Stale:
            return False

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(lambda _: race.do(WALK)["revision"], range(20))) == list(range(1, 21))
        assert sum(pool.map(racing, range(8))) == 1
    assert at(race) == 21


def test_odds_play_nothing_and_count_the_dice_already_rolled(race):
    ending = {"do": "run", "choices": {"double": [False]}}
    assert race.odds(ending | {"seed": 1})["odds"]["paces"]["7"] == "1/6"
    assert race.odds(WALK)["result"] == {"paces": 1}
    assert not race.odds({"do": "walk", "paces": -1})["legal"]
    assert race.revision() == 0
    race.do(ending | {"dice": {"pace": [6]}})
    assert race.odds({})["odds"]["paces"] == {str(paces): "1/6" for paces in range(7, 13)}


def test_a_later_rule_fix_does_not_rewrite_an_old_game(race, rules, saves, monkeypatch):
    race.do({"do": "walk", "paces": 2})
    race.do({"do": "walk", "paces": 3})
    log, export = race.log(), race.export()
    monkeypatch.setattr(rules, "rule", lambda table, state, action: state)
    for game in (race, saves.import_game(export)):
        assert game.log() == log
        assert [game.undo()["state"]["at"], game.redo()["state"]["at"]] == [2, 5]


def test_an_older_state_is_upgraded_and_a_newer_one_refused(race, rules, monkeypatch):
    monkeypatch.setattr(rules, "version", 2)
    monkeypatch.setattr(rules, "upgrade", lambda stored, version: stored | {"at": stored["at"] + 100 * version})
    states.recent.cache_clear()
    race.do(WALK)
    assert at(race) == 101
    monkeypatch.setattr(rules, "version", 1)
    states.recent.cache_clear()
    with pytest.raises(StorageError, match="newer"):
        race.do(WALK)


def test_games_are_found_by_id_or_name_listed_and_deleted(race, saves):
    race.rename("  Año  nuevo ")
    assert saves.open("ano NUEVO").id == saves.open(race.id.upper()).id == race.id
    twin = saves.import_game(race.export())
    with pytest.raises(ArbitroError, match=twin.id):
        saves.open("Año nuevo")
    kept = saves.delete(twin.id)
    assert [(game["id"], game["name"], game["revision"]) for game in saves.games()] == [(race.id, "Año nuevo", 1)]
    with pytest.raises(NoSuchGame):
        twin.do(WALK)
    kept.rename(twin.path)
    assert twin.do(WALK)["legal"]


def test_a_game_deleted_twice_keeps_both_copies_and_either_is_restored(race, saves):
    first = saves.delete(race.id)
    race.path.write_bytes(first.read_bytes())
    race.rename("Second")
    saves.delete(race.id)
    assert {game["id"]: game["revision"] for game in saves.deleted()} == {race.id: 0, f"{race.id}-2": 1}
    race.path.write_bytes(first.read_bytes())
    race.do(WALK)
    assert saves.restore(race.id).revision() == 0
    assert saves.restore("second").position().name == "Second"
    assert (saves.deleted(), len(saves.games()), race.position().actions) == ([], 3, 1)
    with pytest.raises(NoSuchGame, match="no deleted game"):
        saves.restore(race.id)


@pytest.mark.parametrize("id", ["", "nope", "../deleted/x", "a\x00b", "x" * 5000, "%"])
def test_an_unknown_id_is_an_error(race, saves, id):
    for use in (saves.open, saves.delete, saves.restore):
        with pytest.raises(NoSuchGame):
            use(id)


def test_the_report_keeps_names_as_text_and_marks_what_was_undone(saves, rules):
    game = saves.new({"game": "killteam", "name": "<script>x</script>", "runner": "<b>&"})
    game.do(WALK)
    game.do(WALK)
    game.undo()
    page = game.report(lang="es")
    assert "<script>" not in page
    assert "<b>" not in page
    assert "Acción 2 (deshecha)" in page
    assert "Acción 1 (deshecha)" not in page
    assert [f'id="p{number}-runner"' in page for number in (1, 2, 3, 4)] == [True, True, True, False]
