"""A unit as the dice meet it: its rank and file, its champion and its heroes, each with wounds of its own."""

from collections.abc import Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from arbitro.core import ArbitroError, Step, Text
from arbitro.games.whfb.state.troops import Fighter, Hero, Modifiers, Profile, Troop
from arbitro.inputs import Form, fold, pick

T = TypeVar("T", bound=Troop, covariant=True)

# The wounds that each group has left.
Left = tuple[int, ...]

UNMODIFIED = Modifiers()
_SPANISH = {"tropa": "troops", "campeon": "champion", "paladin": "champion"}


def required(form: Form, name: str, unit: Text | str, field: str) -> Any:
    """A characteristic that a rule cannot do without."""
    value = getattr(form, name)
    if value is None:
        missing = Text("whfb-dice.missing", unit=unit, characteristic=Text(f"whfb.troop.{name}"))
        raise ArbitroError(name, missing).within(field)
    return value


def strength_each(model: Fighter) -> int:
    """WH-26: one model's unit strength."""
    if model.unit_strength:
        return model.unit_strength
    if isinstance(model, Profile) and model.chariot:
        return 4
    if model.size == "monster":
        return model.wounds
    return 3 if model.size != "man" else 2 if model.mount else 1


class Group:
    """Models whose wounds are pooled (WH-22). `field` is where their profile was given."""

    def __init__(self, role: str, profile: Fighter, models: int, name: Text | str, side: str, field: str) -> None:
        self.role, self.profile, self.models = role, profile, models
        self.name, self.side, self.field = name, side, field
        self.wounds, self.strength = profile.wounds, strength_each(profile)
        self.modifiers = profile.modifiers or UNMODIFIED
        self.left = max(models * profile.wounds - profile.wounds_lost, 0)

    def value(self, characteristic: str) -> int:
        value: int = required(self.profile, characteristic, self.name, self.field)
        return value

    def standing(self, left: int) -> int:
        """The models that so many wounds keep on the table."""
        return -(-left // self.wounds)

    @property
    def man_sized(self) -> bool:
        return self.profile.size == "man" and self.strength <= 2


class Muster(NamedTuple):
    """What is left of a unit."""

    models: int
    strength: int
    standard: bool
    musician: bool


class Party(Generic[T]):
    """A troop with its `side`, which rolls its dice. Its first group is the rank and file, even if there are none."""

    def __init__(self, troop: T, side: str, name: Text | str, field: str = "") -> None:
        self.troop, self.side, self.name, self.field = troop, side, troop.name or name, field
        self.groups = tuple(self._groups())
        self.left: Left = tuple([group.left for group in self.groups])

    def _groups(self) -> Iterator[Group]:
        troop, side, field = self.troop, self.side, self.field
        yield Group("troops", troop, troop.models - len(troop.heroes) - bool(troop.champion), self.name, side, field)
        if champion := troop.champion:
            if champion.wounds_lost >= troop.wounds:
                too_many = Text("whfb-dice.too_many_wounds", most=troop.wounds - 1)
                raise ArbitroError("champion.wounds_lost", too_many).within(field)
            profile = troop.model_copy(update={"attacks": troop.attacks + 1} | champion.model_dump(exclude_none=True))
            yield Group(
                "champion", profile, 1, champion.name or Text("whfb-dice.champion", unit=self.name), side, field
            )
        for at, hero in enumerate(troop.heroes):
            name = hero.name or Text("whfb-dice.hero", number=at + 1, unit=self.name)
            yield Group("hero", hero, 1, name, side, f"{field}.heroes.{at}".lstrip("."))

    def find(self, who: str, field: str) -> int:
        """The group that players mean by `troops`, `champion`, or a hero's name or number."""
        first_hero = 1 + bool(self.troop.champion)
        known = {group.role: at for at, group in enumerate(self.groups[:first_hero]) if group.models}
        known |= {str(number): at for number, at in enumerate(range(first_hero, len(self.groups)), 1)}
        named = {group.name: at for at, group in enumerate(self.groups) if group.models and isinstance(group.name, str)}
        return pick(_SPANISH.get(fold(who), who), named | known, field)

    def muster(self, left: Left) -> Muster:
        models = strength = 0
        for group, wounds in zip(self.groups, left, strict=True):
            standing = group.standing(wounds)
            models, strength = models + standing, strength + standing * group.strength
        # Others take up the standard and the instrument of one who falls.
        standard = (self.troop.standard and left[0] > 0) or self.has(left, "battle_standard")
        return Muster(models, strength, standard, self.troop.musician and left[0] > 0)

    def has(self, left: Left, office: str) -> bool:
        """Whether its `general`, or the bearer of its `battle_standard`, is among these models."""
        alone = self.troop.general if office == "general" else self.troop.bears_battle_standard
        heroes = zip(self.troop.heroes, left[1 + bool(self.troop.champion) :], strict=True)
        return (alone and left[0] > 0) or any(wounds and getattr(hero, office) for hero, wounds in heroes)

    def survivors(self, left: Left) -> dict[str, Any]:
        """The troop's fields that say who is left, and how hurt."""
        troop, hurt = self.troop, [-wounds % group.wounds for group, wounds in zip(self.groups, left, strict=True)]
        first_hero = 1 + bool(troop.champion)
        heroes: Sequence[tuple[Hero, int, int]] = list(
            zip(troop.heroes, left[first_hero:], hurt[first_hero:], strict=True)
        )
        return {
            "models": self.muster(left).models,
            "wounds_lost": hurt[0],
            "champion": troop.champion.model_copy(update={"wounds_lost": hurt[1]})
            if troop.champion and left[1]
            else None,
            "heroes": tuple(hero.model_copy(update={"wounds_lost": lost}) for hero, alive, lost in heroes if alive),
        }

    def unapplied(self, *topics: str) -> list[str]:
        """Its items and rules that are not modelled, and could change one of these."""
        models: Sequence[Fighter] = (self.troop, *self.troop.heroes)
        names = [
            name
            for model in models
            for name in model.unapplied
            if any(topic in model.bears_on.get(name, topics) for topic in topics)
        ]
        return list(dict.fromkeys(names))


def caveats(rule: str, *concerned: tuple[Party[Troop], Sequence[str]]) -> tuple[list[Step], dict[str, Any]]:
    """The steps, and the answer's `unapplied`, that name what a ruling leaves out. Each unit comes with its topics."""
    found = [(party.name, names) for party, topics in concerned if (names := party.unapplied(*topics))]
    steps = [Step(rule, Text("whfb-dice.unapplied", unit=unit, names=names)) for unit, names in found]
    return steps, {"unapplied": [{"unit": unit, "names": names} for unit, names in found]}
