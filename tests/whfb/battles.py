"""Small saved games, played in memory."""

from arbitro.core import in_words
from arbitro.games.whfb.play import PLAY

MEN = {"weapon_skill": 3, "ballistic_skill": 3, "strength": 3, "toughness": 3, "initiative": 3, "leadership": 7}
PASS, FAIL = [1, 1], [6, 6]


def unit(name, side, **fields):
    """Twenty men, five wide."""
    return {"name": name, "side": side, "models": 20, "frontage": 5, "move": 4, **MEN, **fields}


def alone(name, side, **fields):
    return unit(name, side, **{"models": 1, "frontage": 1, "character": True, "wounds": 2} | fields)


class Game:
    def __init__(self, setup):
        self.state = PLAY.start(setup, None)

    def do(self, name, **fields):
        state, answer = PLAY.act(self.state, {"do": name, **fields})
        self.state = PLAY.state.model_validate(state.model_dump(mode="json"))
        return answer.to_data("en")

    def play(self, name, **fields):
        """An action that must be legal, and need nothing more."""
        answer = self.do(name, **fields)
        assert answer["legal"], answer["steps"]
        assert "needs" not in answer, answer["needs"]
        return answer

    def __getitem__(self, name):
        return self.state.unit(name)

    @property
    def guide(self):
        return in_words(PLAY.view(self.state)["guide"], "en")

    @property
    def offered(self):
        return [(offer["action"]["do"], offer["action"].get("unit")) for offer in self.guide["offers"]]

    @property
    def due(self):
        return [(test.unit, test.cause) for test in self.state.due]

    @property
    def engaged(self):
        return [(each.unit, each.enemy, each.side) for each in self.state.engagements]


def battle(*units, terrain=(), **setup):
    """In inches."""
    return Game({"units": "in", "table": {"units": list(units), "terrain": list(terrain)}, **setup})


def in_combat(*units, side="front", **setup):
    """The first two are engaged, and it is time to fight."""
    engagement = {"unit": units[0]["name"], "enemy": units[1]["name"], "side": side}
    return battle(*units, **{"phase": "combat", "engagements": [engagement]} | setup)


def wounds(**suffered):
    """The stances of a round that is settled from its wounds."""
    return [{"unit": name, "suffered": count} for name, count in suffered.items()]
