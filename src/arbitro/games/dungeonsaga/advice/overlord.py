"""The automatic Overlord's mind: the best command for each model, what it is worth, and why.

One crippled hero wins the quest, so an attack is worth more the nearer its target is to that. A model with no attack
closes in, and a pile of bones is worth raising for the attacks that it will make.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from arbitro.chance import Explorer
from arbitro.core import Text, percent
from arbitro.games.dungeonsaga.advice.attacks import Option, Tactician
from arbitro.games.dungeonsaga.rules.activation import facings_to_shoot
from arbitro.games.dungeonsaga.rules.board import Board, Model
from arbitro.games.dungeonsaga.rules.grid import Base, Square
from arbitro.games.dungeonsaga.rules.orders import Order
from arbitro.games.dungeonsaga.state.quest import Quest

# A sure wound on an unhurt hero is worth 1.
_CRIPPLING = 10
_OWN_LOSS = Fraction(1, 2)
_RAISING = Fraction(1, 5)
_CLOSING_IN = Fraction(1, 20)
# The least for which it gives up its last card out of turn. In its own turn that card buys more than one command.
_INTERRUPTING = Fraction(1, 2)


class Command(NamedTuple):
    """An `order` for a model, or with none, the raising of this pile as it faces."""

    worth: Fraction
    model: Model
    order: Order | None
    reason: Text

    @property
    def is_attack(self) -> bool:
        return bool(self.order and self.order.target)


class Overlord:
    """It thinks for one turn, and sees only what is in play."""

    def __init__(self) -> None:
        self.explorer = Explorer()
        # What each model's command was last found to be worth.
        self._worth: dict[str, Fraction] = {}
        self._distances: dict[Square, tuple[int, Model]] | None = None

    def best(self, quest: Quest) -> Command | None:
        """The next command. One changes the others little, so each is weighed again only when it comes to the top."""
        models = {
            mark: model
            for mark, model in quest.now.models.items()
            if model.side == "overlord" and mark not in quest.done and model.status in ("standing", "bones")
        }
        fresh: dict[str, Command | None] = {}

        def weigh(mark: str) -> None:
            fresh[mark] = command = self._command(quest, models[mark])
            self._worth[mark] = command.worth if command else Fraction(0)

        for mark in [mark for mark in models if mark not in self._worth]:
            weigh(mark)
        while models:
            top = max(models, key=self._worth.__getitem__)
            if top not in fresh:
                weigh(top)
            elif fresh[top]:
                return fresh[top]
            else:
                del models[top]
        return None

    def interruption(self, quest: Quest) -> Command | None:
        """The attack for which it would play a card now. With cards to spare, any will do."""
        attacks = (self.attack(quest, each) for each in quest.now.standing if quest.can_interrupt(each))
        best = max(filter(None, attacks), key=lambda each: each.worth, default=None)
        return best if best and (quest.hand > 1 or best.worth >= _INTERRUPTING) else None

    def attack(self, quest: Quest, model: Model) -> Command | None:
        return self._attack(self._tactician(quest, model))

    def _tactician(self, quest: Quest, model: Model) -> Tactician:
        moved, may = model.mark == quest.active, partial(quest.may, model)
        return Tactician(quest.now, model, moved=moved, may=may, explorer=self.explorer)

    def _command(self, quest: Quest, model: Model) -> Command | None:
        if not model.is_standing:
            return None if quest.now.in_the_way(model) else self._raising(quest, model)
        tactician = self._tactician(quest, model)
        return self._attack(tactician) or self._closing_in(quest, tactician)

    def _attack(self, tactician: Tactician) -> Command | None:
        options = [option for _, option in tactician.ranked(thorough=False)]
        best = max(options, key=_worth, default=None)
        if not best or _worth(best) <= 0:
            return None
        model, attack = tactician.model, best.attack
        move = {} if tactician.moved else {"to": best.at, "facing": best.turn.facing}
        order = Order(model=model.mark, target=attack.enemy.mark, action=attack.deed, spell=attack.spell, **move)
        reason = Text(
            "dungeonsaga.why.attack",
            count=len(options),
            more=[Text("dungeonsaga.why.harm", harm=percent(best.chances.harm)), *_advantages(best)],
        )
        return Command(_worth(best), model, order, reason)

    def _raising(self, quest: Quest, pile: Model) -> Command | None:
        if not (near := self._to_the_heroes(quest).get(pile.base.at)):
            return None
        steps, hero = near
        facing = facings_to_shoot(quest.now, pile, hero)[0]
        worth = _RAISING if steps <= pile.move + 1 else _CLOSING_IN / steps
        reason = Text("dungeonsaga.why.raise", target=hero.label, count=steps)
        return Command(worth, pile._replace(facing=facing), None, reason)

    def _closing_in(self, quest: Quest, tactician: Tactician) -> Command | None:
        """To the square nearest a hero that draws no free strike. A model that shoots keeps out of their front arcs."""
        model, walker, distances = tactician.model, tactician.walker, self._to_the_heroes(quest)
        near = {
            at: min((distances[each] for each in squares), key=lambda each: each[0])
            for at, path in tactician.routes.items()
            if (squares := distances.keys() & Base(at, model.base.size).squares())
            and not walker.strikers(path)
            and not (path and model.shoot and walker.stopped_by(at))
        }
        if walker.start not in near:
            return None
        at = min(near, key=lambda each: near[each][0])
        steps, hero = near[at]
        facings = facings_to_shoot(quest.now, model.placed(at, model.facing), hero)
        if at == walker.start and model.facing in facings:
            return None
        reason = Text("dungeonsaga.why.close_in", target=hero.label, count=steps)
        return Command(
            _CLOSING_IN * model.dice / (steps + 1), model, Order(model=model.mark, to=at, facing=facings[0]), reason
        )

    def _to_the_heroes(self, quest: Quest) -> dict[Square, tuple[int, Model]]:
        if self._distances is None:
            self._distances = steps_to(quest.now, quest.heroes)
        return self._distances


def steps_to(board: Board, models: list[Model]) -> dict[Square, tuple[int, Model]]:
    """For each square, how far the nearest of these models is around walls and furniture, and which it is."""
    ground = board.ground
    found = {at: (0, model) for model in models for at in model.base.squares()}
    reached = list(found)
    for here in reached:
        steps, model = found[here]
        for there in sorted(ground.around(Base(here))):
            if there not in found and not ground.terrain(there):
                found[there] = steps + 1, model
                reached.append(there)
    return found


def _worth(option: Option) -> Fraction:
    chances, target = option.chances, option.attack.enemy
    hurt = 1 + Fraction(4 * target.wounds, target.limit)
    return max(chances.wounds, chances.harm) * hurt + _CRIPPLING * chances.out - _OWN_LOSS * chances.own_out


def _advantages(option: Option) -> Iterator[Text]:
    attack, target = option.attack, option.attack.enemy
    if option.chances.out:
        yield Text("dungeonsaga.why.out", out=percent(option.chances.out))
    elif target.wounds:
        yield Text("dungeonsaga.why.wounded", count=target.wounds)
    if attack.defender_outnumbered:
        yield Text("dungeonsaga.note.target_outnumbered")
    if attack.from_rear:
        yield Text("dungeonsaga.note.from_rear")
