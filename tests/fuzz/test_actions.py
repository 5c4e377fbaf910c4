"""Every action and setup, from the playthroughs: each is played or refused, and leaves a game that opens again."""

import random
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

import pytest

from arbitro import ArbitroError
from arbitro.engine import Play, registry
from arbitro.saves import Saves
from tests.fuzz.inventing import Inventor
from tests.fuzz.limits import at_and_past, check_refused
from tests.fuzz.trials import LENGTH, by_hand, check_opens, is_small, playing_on
from tests.playthroughs.record import ROLLED, script
from tests.saves.mutation import mutated, places


class Played(NamedTuple):
    """A game's setups, and by name each action that was legal, with the state that it was played on."""

    play: Play
    setups: list
    actions: dict


@pytest.fixture(scope="module", params=registry.NAMES)
def played(request, tmp_path_factory):
    found, saves = Played(registry.game(request.param).play, [], defaultdict(list)), Saves(tmp_path_factory.mktemp("s"))
    for line in script(request.param):
        if isinstance(line, str):
            continue
        if "game" in line:
            game = saves.new(line)
            found.setups.append({field: value for field, value in line.items() if field not in ("game", "name")})
            continue
        with suppress(ArbitroError):
            state = game.position().state
            if "call" in line:
                getattr(game, line["call"])()
            elif game.do(line)["legal"] and "do" in line:
                found.actions[line["do"]].append((state, {key: line[key] for key in line if key not in ROLLED}))
    return found


def act(play, state, action, rng):
    """The state after an action, whose dice are rolled by hand or from a seed."""
    after = state

    def send(sent):
        nonlocal after
        after, answer = play.act(state, sent)
        return answer.to_data("es")

    if rng.random() < 0.2:
        play.odds(state, action).to_data("es")
    elif rng.random() < 0.5:
        by_hand(send, action, rng)
    else:
        action.setdefault("seed", rng.randrange(100))
        send(action)
    if after is not state:
        check_opens(play, after)
    return after


def names_in(state):
    return [holder[key] for holder, key in places(state.model_dump(mode="json")) if key == "name"]


def test_every_action_is_in_the_playthrough(played):
    assert set(played.play.actions) - set(played.actions) == set()


def test_mangled_odd_and_out_of_turn(played, trials, small_budget):
    play, states = played.play, [state for each in played.actions.values() for state, _ in each]
    for name, samples in played.actions.items():
        rng = random.Random(name)
        inventor = Inventor.of(play.actions[name], rng)
        for state, action in rng.choices(samples, k=2 * LENGTH):
            odd = [inventor.varied("form", action, names_in(state)) for _ in range(3)]
            tries = [(state, each) for each in (mutated(action, rng), *odd)] + [(rng.choice(states), dict(action))]
            for before, sent in tries:
                with trials.of({"action": sent, "on state": states.index(before)}):
                    act(play, before, sent, rng)
    trials.check()


def test_each_limit_of_each_action(played, trials, small_budget):
    play, rng, seen = played.play, random.Random(1), set()
    for name, samples in played.actions.items():
        inventor = Inventor.of(play.actions[name], rng)
        for state, action in samples:
            for title, path, schema in inventor.limits(action):
                if (title, path[-1]) in seen:
                    continue
                within, past = at_and_past(action, path, schema)
                if past:
                    seen.add((title, path[-1]))
                    with trials.of([name, path]):
                        check_refused(play.actions[name], past, path)
                for sent in within:
                    with trials.of([path, sent]):
                        act(play, state, sent, rng)
    trials.check()


def test_random_play_from_odd_setups(played, trials, small_budget):
    play, rng = played.play, random.Random(1)
    inventor = Inventor.of(play.setup or play.state, rng)
    for setup in rng.choices(played.setups, k=2 * LENGTH):
        state = play.start(setup, None)
        for _ in range(25):
            with trials.of(odder := inventor.varied("form", setup)):
                begun = play.start(odder, None)
                state, setup = (begun, odder) if is_small(odder) else (state, setup)
        with trials.of({"setup": setup, "actions": (actions := [])}):
            check_opens(play, state)
            check_opens(play, playing_on(play, state, actions, 12, rng))
    trials.check()
