"""KT-18: the Morale phase of one team, and the abilities that bear on it."""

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
from arbitro.games.killteam.rules.abilities import Effects, bearing_on_model
from arbitro.games.killteam.rules.conditions import bears, has_keyword
from arbitro.games.killteam.rules.dice import Rerolls
from arbitro.games.killteam.rules.explanations import explain_rerolls, explain_unapplied, modified
from arbitro.games.killteam.rules.phases.rolls import OWNER, Attempt
from arbitro.games.killteam.rules.tactics import TACTICS, spelling, title
from arbitro.games.killteam.rules.victims import Modifiers
from arbitro.games.killteam.state.abilities import Abilities, Ability
from arbitro.games.killteam.state.characteristics import Modifier, Names
from arbitro.games.killteam.state.effects import ELSEWHERE
from arbitro.games.killteam.state.match import Fighter
from arbitro.games.killteam.state.profiles import MOST_MODELS, PLAIN, Body, FleshWounds, Situation
from arbitro.inputs import Flag, Form, Name, pick, whole

NERVE = frozenset(change for change, step in ELSEWHERE.items() if step == "nerve")
NERVE_TACTICS = [each for each in TACTICS.values() if bears(each, NERVE)]
_NEAR = 2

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
    # As on its datasheet, and those of its chosen abilities and Tactics that are on.
    keywords: Names = ()
    abilities: Abilities = ()
    using: Names = ()


class Tested(NamedTuple):
    """A member of the team, as its abilities see it."""

    member: Member
    body: Body
    situation: Situation = PLAIN


class Spirits(NamedTuple):
    broken: bool
    shaken_count: int = 0
    # Only those that still matter: to the answer, or to a friend who has yet to test.
    shaken: frozenset[int] = frozenset()


class _Nerve(NamedTuple):
    """A nerve test: the faces that pass it, and whether an ability re-rolls a failure."""

    name: str | Text
    highest: int
    six_passes: bool
    rerolled: bool
    dice: int


class MoralePhase:
    """With `fates` it ends knowing which models are shaken. That is too many outcomes for odds.

    With `only`, it is no Morale phase: just those models test, and the others stay as they are.
    """

    def __init__(
        self, team: Sequence[Tested], *, fates: bool, broken: bool, reroll: bool, only: Sequence[int] = ()
    ) -> None:
        self.models = models = [each.member for each in team]
        self.fates, self.only, self.rerolls = fates, only, frozenset([OWNER] if reroll else [])
        self.names = [model.name or Text("killteam.model_n", number=at + 1) for at, model in enumerate(models)]
        self.standing = [at for at, model in enumerate(models) if not model.out_of_action]
        self.near = _neighbours(models)
        self.bodies = [
            _beside(each.body, [team[at].body for at in near]) for each, near in zip(team, self.near, strict=True)
        ]
        self.effects = [bearing_on_model(body, each.situation) for body, each in zip(self.bodies, team, strict=True)]
        self.outsiders = frozenset(at for at, effects in enumerate(self.effects) if "outsider" in effects)
        self.unmourned = self.outsiders.union(at for at, effects in enumerate(self.effects) if "unmourned" in effects)
        self.members = [model for at, model in enumerate(models) if at not in self.outsiders]
        self.reassuring = frozenset(at for at, effects in enumerate(self.effects) if "reassuring" in effects)
        self.uncounted = self.unmourned | self.reassuring
        self.lost = sum(model.out_of_action and at not in self.unmourned for at, model in enumerate(models))
        shaken = frozenset(at for at in self.standing if only and models[at].shaken)
        self.testing = [at for at in only or self.standing if at not in shaken]
        tests = [Stage(partial(self._nerve_test, at=at)) for at in self.testing]
        self.play = Sequenced(Spirits(broken, len(shaken), shaken), (*[Stage(self._break_test)] * (not only), *tests))
        self.aim: Aim[Spirits] = Aim(OWNER, lambda spirits: (len(models) - spirits.shaken_count,))

    def _felt(self, at: int, modifiers: Modifiers, *, worse: int) -> Modifiers:
        """KT-31: some models ignore penalties, which are the modifiers with the sign of `worse`."""
        steady = "unmodified_nerve" in self.effects[at]
        return tuple(each for each in modifiers if not (steady and each[0] * worse > 0))

    def _leadership(self, at: int) -> int:
        changes = self._felt(at, tuple(self.effects[at].get("leadership", ())), worse=-1)
        own = max([self.models[at].leadership, *self.effects[at].each("borrowed_leadership")])
        return own + sum(value for value, _ in changes)

    def _break_test(self, table: Table, spirits: Spirits) -> Spirits:
        models = self.members
        troubled = _troubled(models)
        if spirits.broken:
            table.say("KT-18", Text("killteam.break.already"))
        elif troubled == len(models):
            table.say("KT-18", Text("killteam.break.all"))
            spirits = spirits._replace(broken=True)
        elif not may_break(models):
            table.say("KT-18", Text("killteam.break.no_test", troubled=troubled, models=len(models)))
        else:
            steady = [at for at in self.standing if not (self.models[at].shaken or at in self.outsiders)]
            best = max(map(self._leadership, steady))
            table.say("KT-18", Text("killteam.break.test", troubled=troubled, models=len(models), leadership=best))
            broken = _breaks(table, _BREAK, best)
            if broken and any("reroll_break" in self.effects[at] for at in steady):
                table.say("KT-31", Text("killteam-round.free_reroll", roll=_BREAK.about))
                broken = _breaks(table, _BREAK.again(), best)
            spirits = spirits._replace(broken=broken)
        if any(self.models[at].shaken for at in self.standing):
            table.say("KT-18", Text("killteam.marks_removed"))
        return spirits

    def _nerve_test(self, table: Table, spirits: Spirits, *, at: int) -> Spirits:
        count, shaken = spirits.shaken_count, spirits.shaken
        if (self.only or self.models[at].flesh_wounds or spirits.broken) and not self._holds(table, spirits, at):
            count, shaken = count + 1, shaken | {at}
        kept = self.fates or self.only
        mattering = [each for each in shaken if kept or each in self.uncounted or max(self.near[each], default=0) > at]
        return Spirits(spirits.broken, count, frozenset(mattering))

    def _holds(self, table: Table, spirits: Spirits, at: int) -> bool:
        model, name, effects = self.models[at], self.names[at], self.effects[at]
        if model.fearless:
            table.say("KT-19", Text("killteam.fearless", model=name))
        elif "fearless" in effects:
            table.say(
                "KT-31",
                Text("killteam-round.nerve.fearless", model=name, ability=title(effects.by_ability("fearless")[0][1])),
            )
        if model.fearless or "fearless" in effects:
            return True
        modifiers = (
            (self.lost + spirits.shaken_count - len(spirits.shaken & self.uncounted), "friends_lost"),
            (-len(self.near[at] - self.outsiders - (spirits.shaken - self.reassuring)), "friends_near"),
            (model.nerve_modifier, "other"),
            *effects.get("nerve_modifier", ()),
        )
        felt, leadership = self._felt(at, modifiers, worse=1), self._leadership(at)
        # A natural 1 passes. A D3 is a D6 halved.
        highest = min(6, max(1, leadership - sum(value for value, _ in felt)) * (2 if "nerve_on_d3" in effects else 1))
        table.tell(_explain_nerve(name, leadership, felt, highest, effects))
        nerve = _Nerve(
            name,
            highest,
            "nerve_passes_on_6" in effects,
            "reroll_nerve" in effects,
            1 + ("worse_of_two_nerve" in effects),
        )
        return table.call(_holds_its_nerve, nerve, self.rerolls)

    def procedure(self) -> Procedure[Spirits]:
        named = {("models", at, "name"): model.name for at, model in enumerate(self.models) if model.name}

        def result(spirits: Spirits) -> dict[Any, Any]:
            fates = {("models", at, "shaken"): at in spirits.shaken for at in range(len(self.models))}
            whole = {"team_broken": spirits.broken, "shaken_models": spirits.shaken_count}
            return {**whole, **fates, **named} if self.fates else whole

        unapplied, off = self._left_out()
        steps = explain_unapplied(unapplied)
        steps += [Step("KT-31", Text("killteam-round.nerve.off", abilities=off, count=len(off)))] if off else []
        extra = {name: listed for name, listed in (("unapplied", unapplied), ("conditional", off)) if listed}
        return Procedure(self.play, result, "KT-18", steps=steps, extra=extra, headlines=self._headlines, aim=self.aim)

    def _left_out(self) -> tuple[list[str], list[str]]:
        """Among the models that may have to test: the abilities that are not applied, and those that are off."""
        everyone = self.only or self.play.start.broken or may_break(self.members)
        at_risk = [at for at in self.testing if everyone or self.models[at].flesh_wounds]
        bodies = [self.bodies[at] for at in at_risk if not (self.models[at].fearless or "fearless" in self.effects[at])]
        off = [
            each.name
            for body in bodies
            for each in switches(body)
            if spelling(each.name) not in map(spelling, body.using)
        ]
        return list(dict.fromkeys(name for body in bodies for name in body.unapplied)), list(dict.fromkeys(off))

    def _headlines(self, spirits: Spirits) -> Iterator[Text]:
        if spirits.broken and not self.play.start.broken:
            yield Text("killteam.headline.broken")
        shaken = [self.names[at] for at in sorted(spirits.shaken - self.play.start.shaken)]
        yield Text("killteam.headline.shaken", models=shaken, count=len(shaken)) if shaken else _NOBODY_SHAKEN

    def odds_of_each(self, tray: Tray) -> dict[str, Any]:
        """Each model's chance of being shaken is what its test adds to the mean number shaken."""
        start = self.play.start
        means = [
            *[Fraction(start.shaken_count)] * bool(self.only),
            *means_along(self.play, attrgetter("shaken_count"), self.aim, tray),
        ]
        chances = {at: after - before for at, (before, after) in zip(self.testing, pairwise(means), strict=True)}
        each = [
            {"shaken": yes_or_no(chances.get(at, Fraction(at in start.shaken)))}
            | ({"name": {model.name: "1"}} if model.name else {})
            for at, model in enumerate(self.models)
        ]
        return {"models": each}


def _troubled(team: Sequence[Member | Fighter]) -> int:
    return sum(bool(model.flesh_wounds or model.shaken or model.out_of_action) for model in team)


def may_break(team: Sequence[Member | Fighter]) -> bool:
    return 2 * _troubled(team) > len(team)


def switches(body: Body) -> list[Ability]:
    """The abilities that could bear on its nerve, if its player says that they are on."""
    return [each for each in body.abilities if each.chosen and each.reaches == "itself" and bears(each, NERVE)]


def _beside(body: Body, friends: Sequence[Body]) -> Body:
    """With whatever needs a friend nearby switched on, if one of those within 2" will do."""

    def will_do(ability: Ability, friend: Body) -> bool:
        if ability.given_by:
            return friend.name in ability.given_by
        return ability.provided == "near_friend" and (not ability.keywords or has_keyword(friend, ability.keywords))

    free = [each for each in switches(body) if (each.within or 0) >= _NEAR and each.cost is None and not each.once_a]
    on = [each.name for each in free if any(will_do(each, friend) for friend in friends)]
    return body.model_copy(update={"using": (*body.using, *on)}) if on else body


def _breaks(table: Table, roll: Roll, leadership: int) -> bool:
    def telling(faces: tuple[int, ...], total: int) -> Iterator[Step]:
        said = "killteam.break.failed" if total > leadership else "killteam.break.passed"
        yield Step("KT-18", Text(said, faces=faces, total=total, leadership=leadership))

    return table.roll(Total(roll, Amount(0, dice=2)), telling) > leadership


def _holds_its_nerve(table: Table, nerve: _Nerve, rerolls: Rerolls) -> bool:
    return Attempt(
        Roll("nerve", OWNER, "KT-18", Text("killteam.roll.nerve", model=nerve.name, highest=nerve.highest)),
        nerve.dice,
        lambda faces: max(faces) <= nerve.highest or (nerve.six_passes and max(faces) == 6),
        lambda passed: Text("killteam.outcome.nerve.passed" if passed else "killteam.outcome.nerve.failed"),
        lambda passed: not passed,
        rerolls,
        nerve.rerolled,
    ).make(table)


def _explain_nerve(
    name: str | Text, leadership: int, modifiers: Modifiers, highest: int, effects: Effects
) -> Iterator[Step]:
    for change in (
        "leadership",
        "unmodified_nerve",
        "nerve_on_d3",
        "nerve_passes_on_6",
        "worse_of_two_nerve",
        "reroll_nerve",
    ):
        for value, ability in effects.by_ability(change):
            yield Step(
                "KT-31", Text(f"killteam-round.nerve.{change}", model=name, ability=title(ability), value=f"{value:+}")
            )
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


def morale_procedure(
    team: Sequence[Tested], *, broken: bool, reroll: bool, only: Sequence[int] = ()
) -> Procedure[Spirits]:
    """A phase that is played ends with every model's fate, but its odds are worked out without them."""
    played, weighed = (
        MoralePhase(team, fates=fates, broken=broken, reroll=reroll, only=only) for fates in (True, False)
    )
    closing = [Step("KT-18", EXACT), *explain_rerolls(played.rerolls)]
    return replace(played.procedure(), lighter=weighed.procedure(), more_odds=weighed.odds_of_each, closing=closing)
