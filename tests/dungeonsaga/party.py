"""Whole seeded games of a quest: heroes that follow the advice, against the automatic Overlord or a random one."""

import random
from collections.abc import Iterator
from functools import partial
from typing import Any

from arbitro.games.dungeonsaga.actions.ideas import commands
from arbitro.games.dungeonsaga.advice.attacks import Tactician
from arbitro.games.dungeonsaga.advice.overlord import steps_to
from arbitro.games.dungeonsaga.play import PLAY
from arbitro.games.dungeonsaga.rules.board import Model
from arbitro.games.dungeonsaga.rules.doors import is_able
from arbitro.games.dungeonsaga.rules.grid import Base
from arbitro.games.dungeonsaga.state.quest import Quest
from arbitro.inputs.documents import read_document
from arbitro.inputs.files import example

Action = dict[str, Any]


def our_quest(**changes: Any) -> Quest:
    setup = read_document(example("dungeonsaga", "quest.toml")) | changes
    return PLAY.start({name: value for name, value in setup.items() if name not in ("game", "name")}, None)


def hero_action(quest: Quest, hero: Model) -> Action | None:
    """The best attack on the quest's quarry, or else a door, or else the best attack, or else a walk onwards."""
    board, moved, who = quest.now, hero.mark == quest.active, {"model": hero.mark}
    tactician = Tactician(board, hero, moved=moved, may=partial(quest.may, hero))
    options = [option for _, option in tactician.ranked(thorough=False)]
    quarry = [each for each in options if quest.goal and each.attack.enemy.mark in quest.goal.defeat]
    if not quarry and not moved and (opening := next(tactician.openings(), None)):
        return {"do": "open", "at": str(opening.door.at), "side": opening.door.side, "to": str(opening.at)} | who
    if best := next(iter(quarry or options), None):
        walk = {} if moved else {"to": str(best.at), "facing": best.turn.facing}
        return {"do": best.attack.deed, "target": best.attack.enemy.mark, "spell": best.attack.spell} | walk | who
    ground = board.ground
    doorways = [(door, at) for door in ground.doors() for at in ground.opened(*door).around(Base(door.at))]
    aims = [hero._replace(base=Base(at)) for _, at in doorways]
    steps = steps_to(board, aims or [each for each in board.standing if each.side != hero.side])
    if moved or hero.base.at not in steps:
        return None
    # It leaves the way free for whoever can open the door.
    barred = {at for door, at in doorways if not is_able(hero, board.locks.get(door))}
    return {"do": "move", "to": str(min(tactician.routes, key=lambda at: (at in barred, steps[at][0])))} | who


def heroes_action(quest: Quest) -> Action | None:
    for hero in sorted(filter(quest.can_act, quest.heroes), key=lambda each: each.mark != quest.active):
        if action := hero_action(quest, hero):
            return action
    return None


def random_action(quest: Quest, rng: random.Random) -> Action:
    """It spends every command, and a card each turn. Most of its moves engage a hero, if one is within reach."""
    if quest.is_out_of_commands and quest.has_card:
        return {"do": "card"}
    return next(commands(quest, rng), {"do": "end_turn"})


def play(quest: Quest, seed: int) -> Iterator[tuple[Action, Quest]]:
    """Each action and the state after it. The Overlord is random unless the quest makes it automatic."""
    rng = random.Random(seed)
    while not quest.winner:
        if quest.turn == "overlord":
            action = random_action(quest, rng)
        else:
            action = (not quest.interrupting and heroes_action(quest)) or {
                "do": "auto" if quest.automatic else "end_turn"
            }
        action = {name: value for name, value in action.items() if value} | {"seed": rng.getrandbits(32)}
        quest, answer = PLAY.act(quest, action)
        assert answer.legal, (action, answer.to_data("en"))
        yield action, quest
