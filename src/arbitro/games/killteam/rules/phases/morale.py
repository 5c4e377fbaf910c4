"""KT-18: the Morale phase of one team."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import pairwise
from operator import attrgetter
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from arbitro.chance import Aim, Amount, Procedure, Roll, Sequenced, Stage, Table
from arbitro.chance.odds.forecasts import yes_or_no
from arbitro.chance.odds.sums import means_along
from arbitro.chance.rulings import EXACT
from arbitro.chance.throws import Total
from arbitro.chance.tray import Tray
from arbitro.core import ArbitroError, Step, Text
from arbitro.games.killteam.rules.dice import FACES, DieTest, Rerolls
from arbitro.games.killteam.rules.explanations import explain_rerolls, modified
from arbitro.games.killteam.rules.phases.rolls import OWNER
from arbitro.games.killteam.rules.victims import Modifiers
from arbitro.games.killteam.state.characteristics import Modifier
from arbitro.games.killteam.state.profiles import MOST_MODELS, FleshWounds
from arbitro.inputs import Flag, Form, Name, pick, whole

_BREAK = Roll("break", OWNER, "KT-18", Text("killteam.roll.break"))
_NOBODY_SHAKEN = Text("killteam.headline.nobody_shaken")


class Member(Form):
    """`near` lists the friends within 2", by name or by place in the list. Naming one of a pair is enough."""

    name: Name | None = None
    leadership: Annotated[int, whole(1, 100)]
    flesh_wounds: FleshWounds = 0
    shaken: Flag = False
    out_of_action: Flag = False
    near: Annotated[tuple[Name, ...], Field(max_length=MOST_MODELS)] = ()
    nerve_modifier: Modifier = 0
    # Passes every nerve test.
    fearless: Flag = False


class Spirits(NamedTuple):
    broken: bool
    shaken_count: int = 0
    # Only those that still matter: to the answer, or to a friend who has yet to test.
    shaken: frozenset[int] = frozenset()


class Nerve(NamedTuple):
    success: bool


class MoralePhase:
    """With `fates` it ends knowing which models are shaken. That is too many outcomes for odds."""

    def __init__(self, models: Sequence[Member], *, fates: bool, broken: bool, reroll: bool) -> None:
        self.models, self.fates, self.rerolls = models, fates, frozenset([OWNER] if reroll else [])
        self.names = [model.name or Text("killteam.model_n", number=at + 1) for at, model in enumerate(models)]
        self.standing = [at for at, model in enumerate(models) if not model.out_of_action]
        self.near = _neighbours(models)
        tests = [Stage(partial(self._nerve_test, at=at)) for at in self.standing]
        self.play = Sequenced(Spirits(broken), (Stage(self._break_test), *tests))
        self.aim: Aim[Spirits] = Aim(OWNER, lambda spirits: (len(models) - spirits.shaken_count,))

    def _break_test(self, table: Table, spirits: Spirits) -> Spirits:
        models = self.models
        troubled = sum(bool(model.flesh_wounds or model.shaken or model.out_of_action) for model in models)
        if spirits.broken:
            table.say("KT-18", Text("killteam.break.already"))
        elif troubled == len(models):
            table.say("KT-18", Text("killteam.break.all"))
            spirits = spirits._replace(broken=True)
        elif 2 * troubled <= len(models):
            table.say("KT-18", Text("killteam.break.no_test", troubled=troubled, models=len(models)))
        else:
            best = max(model.leadership for model in models if not (model.shaken or model.out_of_action))
            table.say("KT-18", Text("killteam.break.test", troubled=troubled, models=len(models), leadership=best))

            def telling(faces: tuple[int, ...], total: int) -> Iterator[Step]:
                said = "killteam.break.failed" if total > best else "killteam.break.passed"
                yield Step("KT-18", Text(said, faces=faces, total=total, leadership=best))

            spirits = spirits._replace(broken=table.roll(Total(_BREAK, Amount(0, dice=2)), telling) > best)
        if any(models[at].shaken for at in self.standing):
            table.say("KT-18", Text("killteam.marks_removed"))
        return spirits

    def _nerve_test(self, table: Table, spirits: Spirits, *, at: int) -> Spirits:
        model, name, count, shaken = self.models[at], self.names[at], spirits.shaken_count, spirits.shaken
        if model.fearless and (model.flesh_wounds or spirits.broken):
            table.say("KT-19", Text("killteam.fearless", model=name))
        elif model.flesh_wounds or spirits.broken:
            modifiers = (
                (count + len(self.models) - len(self.standing), "friends_lost"),
                (-len(self.near[at] - shaken), "friends_near"),
                (model.nerve_modifier, "other"),
            )
            # A natural 1 passes.
            highest = min(6, max(1, model.leadership - sum(value for value, _ in modifiers)))
            table.tell(_explain_nerve(name, model.leadership, modifiers, highest))
            if not table.call(_holds_its_nerve, name, highest, self.rerolls):
                count, shaken = count + 1, shaken | {at}
        mattering = [each for each in shaken if self.fates or max(self.near[each], default=0) > at]
        return Spirits(spirits.broken, count, frozenset(mattering))

    def procedure(self) -> Procedure[Spirits]:
        def result(spirits: Spirits) -> dict[Any, Any]:
            fates = {("models", at, "shaken"): at in spirits.shaken for at in range(len(self.models) * self.fates)}
            return {"team_broken": spirits.broken, "shaken_models": spirits.shaken_count, **fates}

        return Procedure(self.play, result, "KT-18", headlines=self._headlines, aim=self.aim)

    def _headlines(self, spirits: Spirits) -> Iterator[Text]:
        if spirits.broken and not self.play.start.broken:
            yield Text("killteam.headline.broken")
        shaken = [self.names[at] for at in sorted(spirits.shaken)]
        yield Text("killteam.headline.shaken", models=shaken, count=len(shaken)) if shaken else _NOBODY_SHAKEN

    def odds_of_each(self, tray: Tray) -> dict[str, Any]:
        """Each model's chance of being shaken is what its test adds to the mean number shaken."""
        means = means_along(self.play, attrgetter("shaken_count"), self.aim, tray)
        tested = {at: after - before for at, (before, after) in zip(self.standing, pairwise(means), strict=True)}
        return {"models": [{"shaken": yes_or_no(tested.get(at, Fraction(0)))} for at in range(len(self.models))]}


def _holds_its_nerve(table: Table, name: str | Text, highest: int, rerolls: Rerolls) -> bool:
    roll = Roll("nerve", OWNER, "KT-18", Text("killteam.roll.nerve", model=name, highest=highest))
    return DieTest(roll, [Nerve(face <= highest) for face in FACES], None, rerolls).take(table).success


def _explain_nerve(name: str | Text, leadership: int, modifiers: Modifiers, highest: int) -> Iterator[Step]:
    said = Text("killteam.nerve_test", model=name, leadership=leadership, modified=modified(modifiers), highest=highest)
    yield Step("KT-18", said)


def _neighbours(models: Sequence[Member]) -> list[set[int]]:
    names = [model.name for model in models]
    known = {str(at): at for at in range(len(models))} | {name: at for at, name in enumerate(names) if name}
    near: list[set[int]] = [set() for _ in models]
    for at, model in enumerate(models):
        for name in model.near:
            friend = pick(name, known, f"models.{at}.near")
            if friend == at or (name != str(friend) and names.count(names[friend]) > 1):
                raise ArbitroError(f"models.{at}.near", Text("killteam.near_unclear", name=name))
            if not (model.out_of_action or models[friend].out_of_action):
                near[at].add(friend)
                near[friend].add(at)
    return near


def morale_procedure(models: Sequence[Member], *, broken: bool, reroll: bool) -> Procedure[Spirits]:
    """A phase that is played ends with every model's fate, but its odds are worked out without them."""
    played, weighed = (MoralePhase(models, fates=fates, broken=broken, reroll=reroll) for fates in (True, False))
    closing = [Step("KT-18", EXACT), *explain_rerolls(played.rerolls)]
    return replace(played.procedure(), lighter=weighed.procedure(), more_odds=weighed.odds_of_each, closing=closing)
