"""Plays an encounter in a test."""

from arbitro.exo import PLAY, read_scene
from arbitro.games.exo.rules import order as turns
from arbitro.games.exo.rules.draft import Draft
from arbitro.inputs.forms import read

HIT, MISS, CRITICAL, FUMBLE = [1, 1, 2], [10, 10, 9], [1, 1, 1], [10, 10, 10]


def scene(name="customs", **changes):
    return read_scene(name) | {"approach": False} | changes


class Bridge:
    def __init__(self, name="customs", **changes):
        self.state = PLAY.start(scene(name, **changes), None)

    def send(self, do, who=None, **fields):
        dice = {roll: fields.pop(roll) for roll in ("check", "against", "point", "injury", "victim") if roll in fields}
        choices = {choice: fields.pop(choice) for choice in ("shift", "impact", "press") if choice in fields}
        action = {"do": do, "who": who, "dice": dice, "choices": choices} | fields
        self.state, answer = PLAY.act(
            self.state, {field: value for field, value in action.items() if value is not None}
        )
        assert read(PLAY.state, self.state.model_dump(mode="json")) == self.state
        assert "exo." not in str(answer.to_data("es"))
        return answer.to_data("en")

    def do(self, do, who=None, **fields):
        """A legal action that uses all its dice and needs no more."""
        answer = self.send(do, who, **fields)
        assert answer["legal"], answer["steps"]
        assert "needs" not in answer, answer["needs"]
        assert "not needed" not in told(answer)
        return answer

    def refused(self, rule, do, who=None, **fields):
        before = self.state
        answer = self.send(do, who, **fields)
        assert answer["broken"] == [rule], answer["steps"]
        assert self.state == before
        return told(answer)

    def declare(self, **plans):
        """Everyone declares in turn: what `plans` has for them, or nothing."""
        while self.state.phase == "declare":
            plan = plans.pop(self.next, [])
            self.do("declare", **(plan if isinstance(plan, dict) else {"actions": plan}))
        assert not plans

    def next_turn(self, **plans):
        if self.next:
            self.do("pass", everyone=True)
        self.do("end_turn")
        self.declare(**plans)

    def limit(self, do, who=None, **fields):
        """The highest sum of the dice with which an action's next check would succeed."""
        return int(self.send(do, who, **fields)["needs"]["text"].split("; ")[1].split()[0])

    def set(self, name, **changes):
        kind = "ship" if any(ship.name == name for ship in self.state.ships) else "who"
        return self.do("correct", **{kind: name}, set=changes)

    def __getitem__(self, name):
        return next(each for each in (*self.state.ships, *self.state.crew) if each.name == name)

    @property
    def next(self):
        person = turns.whose_turn(Draft(self.state))
        return person and person.name

    @property
    def order(self):
        return [(each["who"], each["moment"], each["deed"]) for each in PLAY.view(self.state)["order"]]

    @property
    def pair(self):
        return self.state.pairs[0]


def acting(name="customs", **changes):
    """An encounter in which nobody has declared anything, so anyone may act."""
    bridge = Bridge(name, **changes)
    bridge.do("pass", everyone=True)
    return bridge


def told(answer):
    return " ".join(step["text"] for step in answer["steps"])
