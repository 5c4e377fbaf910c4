"""Tries input, and gathers what went wrong. A longer run: ARBITRO_FUZZ=20 pytest tests/fuzz"""

import json
import os
import signal
import traceback
from contextlib import contextmanager

from arbitro import ArbitroError
from arbitro.core import in_words
from arbitro.inputs import read
from tests.samples import with_more
from tests.saves.mutation import places

LENGTH = int(os.environ.get("ARBITRO_FUZZ", "1"))
# With ARBITRO_FUZZ, the seconds of processor time after which an input is reported as work that no budget counts.
PATIENCE = 2 if "ARBITRO_FUZZ" in os.environ else 0
MOST_HANDFULS = 6


class Endless(Exception):
    pass


class Trials:
    """Keeps the shortest input for each place at which something broke."""

    def __init__(self):
        self.faults, self.answered = {}, 0

    @contextmanager
    def of(self, sent):
        """The block must end well, or with an error that names a field and is worded in both languages."""
        try:
            with _patience():
                try:
                    yield
                    self.answered += 1
                except ArbitroError as error:
                    _check_clear(error)
        except Exception as fault:
            frames = traceback.extract_tb(fault.__traceback__)
            ours = [each for each in frames if "games" in each.filename][-4:]
            where = [f"{each.filename}:{each.lineno} {each.name}" for each in (*ours, *frames[-2:])]
            report = "\n".join([repr(fault)[:300], *where, json.dumps(sent, default=repr)])
            place = type(fault), where[0 if isinstance(fault, Endless) else -1]
            self.faults[place] = min(report, self.faults.get(place, report), key=len)

    def check(self, answers=1):
        """With so many answers at least, or else the input never got past its form."""
        assert not self.faults, "\n\n".join(self.faults.values())
        assert self.answered >= answers


def _check_clear(error):
    assert all(error.to_data(lang)["error"]["message"] for lang in ("es", "en"))
    assert error.field, f"{error.text.id} names no field"


@contextmanager
def _patience():
    def give_up(*_):
        raise Endless

    if not PATIENCE:
        yield
        return
    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def check_opens(play, state):
    stored = json.dumps(state.model_dump(mode="json"), allow_nan=False)
    try:
        opened = read(play.state, json.loads(stored))
        in_words([play.now(opened), play.view(opened), [list(sheet) for sheet in play.sheets(opened)]], "es")
    except ArbitroError as error:
        raise AssertionError(f"the game does not open: {error}") from error
    assert json.dumps(opened.model_dump(mode="json")) == stored


def playing_on(play, state, actions, most, rng):
    """The state after some random play, which is noted in `actions`."""
    while len(actions) < most and (action := play.suggest(state, rng)):
        actions.append(action)
        state, answer = play.act(state, action)
        answer.to_data("es")
    return state


def is_small(data):
    """Whether it has no list filled to its limit, which would slow down all that is tried after it."""
    return all(len(holder) < 30 for holder, _ in places(data) if isinstance(holder, list))


def by_hand(send, sent, rng):
    """The answer once a few handfuls have been rolled and choices made. A seed gives the rest."""
    for _ in range(MOST_HANDFULS):
        if not (needs := (answer := send(sent)).get("needs")):
            return answer
        if "choice" in needs:
            sent |= with_more(sent, "choices", needs["choice"], [rng.choice(needs["options"])["value"]])
        else:
            faces = [rng.choice([1, needs["sides"], rng.randint(1, needs["sides"])]) for _ in range(needs["count"])]
            sent |= with_more(sent, "dice", needs["roll"], faces)
    sent["seed"] = rng.randrange(100)
    return send(sent)
