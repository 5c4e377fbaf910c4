"""KT-18: the Morale phase of one team."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from operator import attrgetter
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from arbitro.chance.notation import Amount
from arbitro.chance.odds import means_along
from arbitro.chance.questions import DiceQuestion
from arbitro.chance.settle import settle
from arbitro.chance.table import Aim, Procedure, Sequenced, Stage, Table
from arbitro.chance.throws import Roll, Total
from arbitro.core.answers import Answer, Step
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.engine.registry import Ask
from arbitro.games.killteam.rules.injury import signed
from arbitro.games.killteam.rules.rerolls import FACES, Check
from arbitro.games.killteam.rules.rolls import MORALE_DECISIONS, MORALE_ROLLS, SPANISH
from arbitro.games.killteam.state.profiles import FleshWounds, Modifier, Readings
from arbitro.inputs.fields import Flag, Name, whole
from arbitro.inputs.forms import Form
from arbitro.inputs.names import pick

MOST_MODELS = 200
OWNER = "owner"

_BREAK = Roll("break", OWNER, "KT-18", Text("killteam.roll.break"))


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


class MoraleQuestion(DiceQuestion):
    rolls: ClassVar = MORALE_ROLLS
    decisions: ClassVar = MORALE_DECISIONS
    spanish: ClassVar = SPANISH

    models: Annotated[tuple[Member, ...], Field(min_length=1, max_length=MOST_MODELS)]
    broken: Flag = False
    reroll: Flag = False
    readings: Readings | None = None


class Spirits(NamedTuple):
    broken: bool
    may_reroll: bool
    shaken_count: int = 0
    # Only those that still matter: to the answer, or to a friend who has yet to test.
    shaken: frozenset[int] = frozenset()


class Nerve(NamedTuple):
    success: bool


class MoralePhase:
    """With `fates` it ends knowing which models are shaken. That is too many outcomes for odds."""

    def __init__(self, models: Sequence[Member], *, fates: bool, broken: bool, reroll: bool) -> None:
        self.models, self.fates, self.start = models, fates, Spirits(broken, reroll)
        self.names = [model.name or Text("killteam.model_n", number=at + 1) for at, model in enumerate(models)]
        self.standing = [at for at, model in enumerate(models) if not model.out_of_action]
        self.near = _neighbours(models)
        tests = [Stage(partial(self._nerve_test, at=at)) for at in self.standing]
        self.play = Sequenced(self.start, (Stage(self._break_test), *tests))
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
            total = table.roll(Total(_BREAK, Amount(0, dice=2)))
            said = "killteam.break.failed" if total > best else "killteam.break.passed"
            table.say("KT-18", Text(said, faces=table.faces, total=total, leadership=best))
            spirits = spirits._replace(broken=total > best)
        if table.telling and any(models[at].shaken for at in self.standing):
            table.say("KT-18", Text("killteam.marks_removed"))
        return spirits

    def _nerve_test(self, table: Table, spirits: Spirits, *, at: int) -> Spirits:
        model, name = self.models[at], self.names[at]
        broken, may_reroll, count, shaken = spirits
        if model.fearless and (model.flesh_wounds or broken):
            table.say("KT-19", Text("killteam.fearless", model=name))
        elif model.flesh_wounds or broken:
            lost = count + len(self.models) - len(self.standing)
            modifiers = [
                (lost, "friends_lost"),
                (-len(self.near[at] - shaken), "friends_near"),
                (model.nerve_modifier, "other"),
            ]
            # A natural 1 passes.
            highest = min(6, max(1, model.leadership - sum(value for value, _ in modifiers)))
            if table.telling:
                modified = (
                    Text("killteam.modified", modifiers=signed(modifiers))
                    if signed(modifiers)
                    else Text("killteam.unmodified")
                )
                table.say(
                    "KT-18",
                    Text(
                        "killteam.nerve_test",
                        model=name,
                        leadership=model.leadership,
                        modified=modified,
                        highest=highest,
                    ),
                )
            nerve, may_reroll = table.call(_nerve, name, highest, may_reroll)
            if not nerve.success:
                count, shaken = count + 1, shaken | {at}
        mattering = [each for each in shaken if self.fates or max(self.near[each], default=0) > at]
        return Spirits(broken, may_reroll, count, frozenset(mattering))

    def procedure(self) -> Procedure[Spirits]:
        def result(spirits: Spirits) -> dict[Any, Any]:
            fates = {("models", at, "shaken"): at in spirits.shaken for at in range(len(self.models) * self.fates)}
            return {"team_broken": spirits.broken, "shaken_models": spirits.shaken_count, **fates}

        return Procedure(self.play, result, "KT-18", aim=self.aim)

    def chances_shaken(self, tray: Any) -> list[Fraction]:
        """Each model's, which is what its test adds to the mean number shaken."""
        means = means_along(self.play, attrgetter("shaken_count"), self.aim, tray)
        tested = {at: after - before for at, (before, after) in zip(self.standing, pairwise(means), strict=True)}
        return [tested.get(at, Fraction(0)) for at in range(len(self.models))]


def _nerve(table: Table, name: str | Text, highest: int, may_reroll: bool) -> tuple[Nerve, bool]:
    roll = Roll("nerve", OWNER, "KT-18", Text("killteam.roll.nerve", model=name, highest=highest))
    check = Check(roll, [Nerve(face <= highest) for face in FACES], None)
    nerve, rerolls = check.make(table, frozenset([OWNER] * may_reroll))
    return nerve, OWNER in rerolls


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
    """A phase to be played: it ends with every model's fate, but its options are weighed without them."""
    procedure = MoralePhase(models, fates=True, broken=broken, reroll=reroll).procedure()
    procedure.lighter = MoralePhase(models, fates=False, broken=broken, reroll=reroll).procedure()
    return procedure


def answer_morale(question: MoraleQuestion) -> Answer:
    if question.mode == "resolve":
        return settle(morale_procedure(question.models, broken=question.broken, reroll=question.reroll), question)

    phase = MoralePhase(question.models, fates=False, broken=question.broken, reroll=question.reroll)
    answer = settle(phase.procedure(), question)
    fates = [
        {"shaken": {word: str(chance) for word, chance in (("false", 1 - shaken), ("true", shaken)) if chance}}
        for shaken in phase.chances_shaken(question.tray)
    ]
    answer.odds = {**(answer.odds or {}), "models": fates}
    if question.reroll:
        answer.steps = [*answer.steps, Step("KT-15", Text("killteam.has_reroll", player=Text("killteam.player.owner")))]
    return answer


MORALE = Ask(MoraleQuestion, answer_morale)
