"""Kill Team's dice: their lists and Spanish names, random amounts, and a die to pass with its re-rolls."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cached_property, partial
from typing import Generic, NamedTuple, Protocol, TypeVar

from arbitro.chance import Amount, Choice, Roll, Table, shared
from arbitro.chance.throws import Throw, Total, die
from arbitro.core import Step, Text
from arbitro.inputs import parse_flag

ATTACKER, DEFENDER = "attacker", "defender"
FACES = range(1, 7)

# The players who begin with a Tactical Re-roll. Each is the token that its use takes from the table.
Rerolls = frozenset[str]

_REROLLED = {
    "impactar": "hit",
    "herir": "wound",
    "salvación": "save",
    "lesiones": "injury",
    "lesiones_dron": "drone_injury",
    "lesiones_atacante": "attacker_injury",
    "ignorar": "ignore",
    "disparos": "shots",
    "daño": "damage",
}
_ROLLED_ONCE = {
    "ataques": "attacks",
    "fuerza": "strength",
    "fp": "ap",
    "mortales": "mortals",
    "ignorar_atacante": "attacker_ignore",
    "ignorar_dron": "drone_ignore",
    "interceptar": "intercept",
    "revivir": "revive",
    "habilidad": "ability",
}
_ATTACK = _REROLLED | _ROLLED_ONCE | {f"repetir_{spanish}": f"{name}_reroll" for spanish, name in _REROLLED.items()}

ATTACK_ROLLS = dict.fromkeys(_ATTACK.values(), 6)
ATTACK_DECISIONS = dict.fromkeys(("reroll", "ability_reroll", "shield"), parse_flag)
SPANISH = _ATTACK | {"repetir": "reroll", "repetir_habilidad": "ability_reroll", "proteger": "shield"}

_KEEP_OR_REROLL = {False: Text("killteam.keep"), True: Text("killteam.reroll")}


@shared
def _total(roll: Roll, amount: Amount) -> Total:
    return Total(roll, amount).worded(str)


def measure(table: Table, roll: Roll, amount: Amount, *, again: bool = False) -> int:
    """An amount: rolled if it is random. KT-31: with `again`, a roll below the average is made once more."""
    if not amount.dice:
        return amount.plus

    def telling(faces: tuple[int, ...], total: int) -> Iterator[Step]:
        yield Step(roll.rule, Text("killteam.measured", roll=roll.about, amount=str(amount), faces=faces, total=total))

    total = table.roll(_total(roll, amount), telling)
    if again and 2 * total < amount.least + amount.most:
        table.say("KT-31", Text("killteam.below_average"))
        return table.roll(_total(roll.again(), amount), telling)
    return total


def works(table: Table, roll: Roll, need: int) -> bool:
    """KT-31: an ability's die."""

    def telling(faces: tuple[int, ...], passed: bool) -> Iterator[Step]:
        yield Step("KT-31", Text("killteam-round.rolled_for", about=roll.about, faces=faces, means=_worked(passed)))

    return table.roll(_ability_die(roll, need), telling)


@shared
def _ability_die(roll: Roll, need: int) -> Throw[bool]:
    return die(roll, [face >= need for face in FACES], need).worded(_worked)


def _worked(passed: bool) -> Text:
    return Text("killteam-round.works" if passed else "killteam-round.does_nothing")


def tactical_reroll(table: Table, roll: Roll, rerolls: Rerolls) -> bool:
    """KT-15: offered to the player who made a roll that went against them, once."""
    if roll.by not in rerolls or table.has_used(roll.by):
        return False
    about = Text("killteam.offer_reroll", roll=roll.about)
    offer = Choice("reroll", roll.by, "KT-15", about, _KEEP_OR_REROLL, concerns=roll)
    taken, player = table.choose(offer), Text(f"killteam.player.{roll.by}")
    table.say("KT-15", Text("killteam.reroll_taken" if taken else "killteam.reroll_declined", player=player))
    if taken:
        table.use(roll.by)
    return taken


class Spare(NamedTuple):
    """KT-31: a single re-roll that an ability gives. Its use takes `token` from the table."""

    token: str
    by: str
    ability: str | Text


def spare_reroll(table: Table, roll: Roll, spares: Sequence[Spare]) -> bool:
    """Offered, like a Tactical Re-roll, after a roll that went against its owner."""
    for spare in spares:
        if not table.has_used(spare.token):
            break
    else:
        return False
    about = Text("killteam.offer_spare", roll=roll.about, ability=spare.ability)
    taken = table.choose(Choice("ability_reroll", spare.by, "KT-31", about, _KEEP_OR_REROLL, concerns=roll))
    if taken:
        table.say("KT-31", Text("killteam.spare_taken", ability=spare.ability))
        table.use(spare.token)
    return taken


class Passing(Hashable, Protocol):
    @property
    def success(self) -> bool: ...


V = TypeVar("V", bound=Passing)


class DieTest(Generic[V]):
    """One die to pass. `meanings` says what each face means, and the faces in `again` are always re-rolled (KT-19)."""

    def __init__(
        self,
        roll: Roll,
        meanings: Sequence[V],
        need: int | None,
        rerolls: Rerolls,
        again: Collection[int] = (),
        spares: Sequence[Spare] = (),
    ) -> None:
        self.roll, self.meanings, self.need, self.rerolls, self.spares = roll, meanings, need, rerolls, spares
        standing = [None if face in again else meaning for face, meaning in enumerate(meanings, 1)]
        self.first = die(roll, standing, need).worded(self._words)

    def take(self, table: Table) -> V:
        """No die is re-rolled twice."""
        telling = partial(self._telling, table)
        meaning = table.roll(self.first, telling)
        if meaning is None or (not meaning.success and self._is_rerolled(table)):
            return table.roll(self._second, telling)
        return meaning

    def _is_rerolled(self, table: Table) -> bool:
        return spare_reroll(table, self.roll, self.spares) or tactical_reroll(table, self.roll, self.rerolls)

    @cached_property
    def _second(self) -> Throw[V]:
        return die(self.roll.again(), self.meanings, self.need).worded(self._words)

    def _words(self, meaning: V | None) -> Text:
        if meaning is None:
            return Text("killteam.outcome.rerolled")
        return Text(f"killteam.outcome.{self.roll.name}.{'passed' if meaning.success else 'failed'}")

    def _telling(self, table: Table, faces: tuple[int, ...], meaning: V | None) -> Iterator[Step]:
        if meaning is None:
            yield Step("KT-19", Text("killteam.weapon_reroll", face=faces[0], roll=self.roll.about))
        else:
            said, (lap, laps) = f"killteam.{self.roll.name}.{'passed' if meaning.success else 'failed'}", table.lap
            yield Step(self.roll.rule, Text(said, face=faces[0], need=self.need, number=lap, of=laps))
