"""What can be done in a saved game. The rulings are those of the questions, with one order a turn for each unit."""

from collections.abc import Callable
from typing import Annotated, Self

from pydantic import model_validator

from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.engine.actions import Action
from arbitro.games.warpath.actions import buildings, charges, moves, orders
from arbitro.games.warpath.actions import shooting as losses
from arbitro.games.warpath.advice import formations as plans
from arbitro.games.warpath.rules import sight as seeing
from arbitro.games.warpath.rules.faults import Outcome
from arbitro.games.warpath.rules.layout import Scene
from arbitro.games.warpath.state.battle import LAST_TURN, Activation, Battle, Given
from arbitro.games.warpath.state.terrain import Piece
from arbitro.games.warpath.state.units import MOST_MARKERS, MOST_MODELS
from arbitro.geometry.shapes import PointField
from arbitro.inputs.fields import Flag, whole

Done = tuple[Battle, Outcome]


def _activate(
    battle: Battle, name: str, order: Given, rule: Callable[[Scene], Outcome], target: str | None = None
) -> Done:
    unit = battle.table.unit(name)
    if done := battle.activated.get(unit.name):
        text = Text("warpath-game.already", unit=unit.name, order=Text(f"warpath-game.did.{done.order}"))
        return battle, Outcome().refuse("WP-1", text)
    outcome = rule(Scene(battle.table))
    activated = {**battle.activated, unit.name: Activation(order=order, target=target)}
    return battle.changed(table=outcome.after or battle.table, activated=activated), outcome


class Halt(orders.OfUnit, Action):
    def play(self, battle: Battle) -> Done:
        return _activate(
            battle, self.unit, "halt", lambda scene: moves.move(scene, orders.Move(unit=self.unit, order="halt"))
        )


class Move(orders.Move, Action):
    """To a point, or along the `paths` that the players took."""

    order: orders.Pace = "move"
    to: PointField | None = None
    closest: Flag = False

    @model_validator(mode="after")
    def _goes_one_way(self) -> Self:
        if self.to and self.paths:
            raise ArbitroError("to", Text("warpath-game.to_or_paths"))
        return self

    def play(self, battle: Battle) -> Done:
        if self.to is None:
            return _activate(battle, self.unit, self.order, lambda scene: moves.move(scene, self))
        plan = orders.Plan(**{field: getattr(self, field) for field in orders.Plan.model_fields})
        return _activate(battle, self.unit, self.order, lambda scene: plans.plan(scene, plan))


class Charge(orders.Charge, Action):
    def play(self, battle: Battle) -> Done:
        target = Scene(battle.table).target(self.target).name
        return _activate(
            battle, self.unit, "charge", lambda scene: charges.charge(scene, self, battle.readings), target
        )


class Enter(orders.Enter, Action):
    def play(self, battle: Battle) -> Done:
        return _activate(battle, self.unit, "enter", lambda scene: buildings.enter(scene, self))


class Leave(orders.Leave, Action):
    def play(self, battle: Battle) -> Done:
        return _activate(battle, self.unit, "leave", lambda scene: buildings.leave(scene, self))


class Shoot(orders.Aim, Action):
    """A unit with no order yet halts. The players give what their dice did to the target."""

    casualties: Annotated[int, whole(0, MOST_MODELS)] = 0
    suppression: Annotated[int, whole(0, MOST_MARKERS)] = 0

    def play(self, battle: Battle) -> Done:
        scene = Scene(battle.table)
        unit, target = battle.table.unit(self.unit), scene.target(self.target)
        if isinstance(target.thing, Piece) and (self.casualties or self.suppression):
            raise ArbitroError("casualties", Text("warpath-game.use_collapse", building=target.name))
        if reason := battle.cannot_shoot(unit):
            return battle, Outcome().refuse(*reason)
        outcome = seeing.sight(scene, self)
        if not outcome.faults and not outcome.result["visible"]:
            outcome.refuse(*outcome.steps.pop())
        order = battle.activated[unit.name].order if unit.name in battle.activated else "halt"
        outcome.say("WP-1" if order == "halt" else "WP-2", Text(f"warpath-game.shoots.{order}", unit=unit.name))
        if not outcome.faults and not isinstance(target.thing, Piece) and (self.casualties or self.suppression):
            count = min(self.casualties, target.thing.size)
            hurt = losses.casualties(
                scene, orders.Casualties(unit=target.name, count=count, suppression=self.suppression)
            )
            outcome.steps += hurt.steps
            battle = battle.changed(table=hurt.after)
        return battle.changed(activated={**battle.activated, unit.name: Activation(order=order, shot=True)}), outcome


class Casualties(orders.Casualties, Action):
    def play(self, battle: Battle) -> Done:
        charger = self.charged_by or battle.charger_of(battle.table.unit(self.unit))
        outcome = losses.casualties(Scene(battle.table), self.model_copy(update={"charged_by": charger}))
        return battle.changed(table=outcome.after), outcome


class Collapse(orders.Collapse, Action):
    def play(self, battle: Battle) -> Done:
        outcome = buildings.collapse(Scene(battle.table), self)
        return battle.changed(table=outcome.after or battle.table), outcome


class EndTurn(Action):
    def play(self, battle: Battle) -> Done:
        turn = min(battle.turn + 1, LAST_TURN)
        outcome = Outcome(result={"turn": turn})
        outcome.say("WP-1", Text("warpath-game.new_turn", turn=turn))
        return battle.changed(turn=turn, activated={}), outcome
