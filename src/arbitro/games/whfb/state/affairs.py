"""What is under way between a saved game's units: declared charges, engagements, and tests that are due."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Self

from pydantic import Field

from arbitro.core import ArbitroError, Text
from arbitro.games.whfb.rules.world import World
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.state.regiments import Regiment
from arbitro.geometry.shapes import FARTHEST
from arbitro.inputs import Flag, Form, Name, pick, real, word

MOST_AFFAIRS = 10_000

# WH-12, with the Movement phase in its parts.
PHASES = ("start", "charges", "responses", "rally", "compulsory", "chargers", "moves", "magic", "shooting", "combat")
_IN_SPANISH = "inicio cargas reacciones reagrupar obligatorios cargadores movimientos magia disparo combate"

# Why a unit tests, and the test that it takes. A test `called` for is one that the players ask for themselves.
CAUSES = {
    "fleeing_friends": "panic",
    "broken_friend": "panic",
    "flanked": "panic",
    "caught_friend": "panic",
    "losses": "panic",
    "fallen_friend": "panic",
    "called_panic": "panic",
    "feared_target": "fear",
    "feared_charger": "fear",
    "terrible_target": "terror",
    "terrible_charger": "terror",
    "terrible_neighbour": "terror",
    "called_terror": "terror",
    "stupidity": "stupidity",
}
RULE_OF_TEST = {"panic": "WH-28", "fear": "WH-29", "terror": "WH-29", "stupidity": "WH-12"}
# For the causes that reach only so far: in inches, and in the Spanish edition's centimetres.
_NEAR, _FURTHER = {"in": 4, "cm": 10}, {"in": 6, "cm": 15}
RANGES = dict.fromkeys(("fleeing_friends", "caught_friend", "fallen_friend"), _NEAR) | dict.fromkeys(
    ("broken_friend", "terrible_neighbour"), _FURTHER
)

# WH-27: how far the general and the battle standard reach.
COMMAND_RANGE = {"in": 12, "cm": 30}

_ZONES = {"frente": "front", "flanco": "flank", "retaguardia": "rear"}
ZONE = word(*_ZONES.values(), **_ZONES)
RESPONSE = word("hold", "shoot", "flee", aguantar="hold", disparar="shoot", huir="flee", stand_and_shoot="shoot")
# A charge needs no more than Movement, no more than twice that, or more than it has.
REACH = word("reaches", "close", "short", llega="reaches", cerca="close", corta="short")
PhaseField = Annotated[str, word(*PHASES, **dict(zip(_IN_SPANISH.split(), PHASES, strict=True)))]
Distance = Annotated[float, real(0, FARTHEST)]
Names = Annotated[tuple[Name, ...], Field(max_length=forms.MOST_UNITS)]


def phase_name(phase: str) -> Text:
    return Text(f"whfb.phase.{phase}")


class Affair(Form):
    """It concerns a `unit`, and perhaps an enemy, which the field `against` names."""

    against: ClassVar[str | None] = None

    unit: Name

    def among(self, units: Mapping[str, Regiment]) -> Self:
        """With its units named as they are in the game."""
        named = {field: pick(getattr(self, field), units, field) for field in ("unit", self.against) if field}
        if self.against and not named["unit"].is_enemy_of(named[self.against]):
            raise ArbitroError(self.against, Text("whfb-battle.no.friend", unit=named[self.against].name))
        return self.model_copy(update={field: unit.name for field, unit in named.items()})

    def carried_over(self, units: Mapping[str, Regiment]) -> Self | None:
        """`units` has each corrected unit by its old name. None if one has gone, or is no longer an enemy."""
        named = {field: units.get(getattr(self, field)) for field in ("unit", self.against) if field}
        unit, *enemies = named.values()
        if not (unit and all(enemy and enemy.is_enemy_of(unit) for enemy in enemies)):
            return None
        return self.model_copy(update={field: each.name for field, each in named.items() if each})


class Declared(Affair):
    """A charge that has yet to move. `engaged` says that its target already was.

    `reach` and `distance` are what the players have measured. If the target has run, `flight` says how far, and on
    a map `uncovered` whom that left open to the charge.
    """

    against: ClassVar[str] = "target"

    target: Name
    side: Annotated[str, word("front", "flank", "left", "right", "rear")] | None = None
    engaged: Flag = False
    response: Annotated[str, RESPONSE] | None = None
    reach: Annotated[str, REACH] | None = None
    distance: Distance | None = None
    flight: Distance | None = None
    uncovered: Names = ()
    redirected: Flag = False

    @property
    def name(self) -> Text:
        return Text("whfb-turn.affair.charge", unit=self.unit, target=self.target)

    @property
    def zone(self) -> str | None:
        return "flank" if self.side in ("left", "right") else self.side


class Engagement(Affair):
    """`unit` has its front against that `side` of its `enemy`.

    The models of each that touch the other come from the map or the frontages, unless they are given.
    """

    against: ClassVar[str] = "enemy"

    enemy: Name
    side: Annotated[str, ZONE] = "front"
    fighting: forms.Count | None = None
    enemy_fighting: forms.Count | None = None

    @property
    def name(self) -> Text:
        side = Text(f"whfb-turn.side.{self.side}")
        return Text("whfb-turn.affair.engagement", unit=self.unit, enemy=self.enemy, side=side)

    @property
    def pair(self) -> tuple[str, str]:
        return self.unit, self.enemy

    @property
    def sides(self) -> tuple[tuple[str, str], ...]:
        """Each unit, with its side that is in contact."""
        return (self.unit, "front"), (self.enemy, self.side)


class DueTest(Affair):
    """A test that fell due in that `phase`, because `of` those units. It is `unsure` until somebody measures."""

    cause: Annotated[str, word(*CAUSES)]
    of: Names = ()
    phase: PhaseField = PHASES[0]
    unsure: Flag = False

    @property
    def name(self) -> Text:
        return Text(f"whfb-turn.duty.{self.kind}", units=[self.unit])

    @property
    def kind(self) -> str:
        return CAUSES[self.cause]

    @property
    def rule(self) -> str:
        return RULE_OF_TEST[self.kind]

    def is_settled_by(self, other: "DueTest") -> bool:
        """Whether one test serves for both. Each feared charger takes its own."""
        same = (self.unit, self.kind, self.phase) == (other.unit, other.kind, other.phase)
        return same and (self.kind != "fear" or self.of == other.of)

    def reason(self, units: str) -> Text:
        within = World(units).length(RANGES.get(self.cause, _NEAR)[units])
        return Text(f"whfb-turn.cause.{self.cause}", of=self.of, within=within)

    def carried_over(self, units: Mapping[str, Regiment]) -> Self | None:
        of = tuple(units[name].name if name in units else name for name in self.of)
        return (test := super().carried_over(units)) and test.model_copy(update={"of": of})
