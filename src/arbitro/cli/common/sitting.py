"""What the commands that play a saved game at the keyboard share."""

import random
from collections.abc import Callable

from arbitro.cli.common import answers, prompts, terminal
from arbitro.cli.common.options import Data, whole_option
from arbitro.core import ArbitroError, Text
from arbitro.saves import NoSuchGame, SavedGame, SeatedGame, StorageError


def dice_cup(roll: bool, seed: str | None) -> random.Random | None:
    """What rolls the dice, if the players do not."""
    return random.Random(whole_option("--seed", seed, -(2**64), 2**64)) if seed else random.Random() if roll else None


def keep_playing(step: Callable[[], bool]) -> None:
    """Takes steps until one says to stop, or the input ends. A slip is explained, and play goes on."""
    while True:
        try:
            if not step():
                return
        except (StorageError, NoSuchGame):
            raise
        except ArbitroError as error:
            terminal.show_error(error)
        except EOFError:
            terminal.say()
            return


def settle(game: SavedGame | SeatedGame, answer: Data, cup: random.Random | None) -> bool:
    """Gets the dice and the decisions that an action needs, each saved as it comes. False if the input ends."""

    def ask(needs: Data) -> Data:
        if cup is None or "roll" not in needs:
            return prompts.ask_for(needs, game.game)
        return {"dice": {needs["roll"]: [int(cup.random() * needs["sides"]) + 1 for _ in range(needs["count"])]}}

    try:
        settled = prompts.play_saved(game, answer, ask)
    except prompts.InputEnded:
        # The action waits in the saved game.
        return False
    except KeyboardInterrupt:
        game.cancel(lang=terminal.language())
        terminal.say()
        settled = None
    if settled is None:
        terminal.say(Text("cli.dropped"), style="yellow")
        return True
    if not settled["legal"]:
        answers.show_broken(settled)
    answers.show_headlines(settled)
    answers.show_assumed(settled)
    return True
