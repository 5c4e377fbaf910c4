"""What is a command point worth? Each Tactic and ability that can be used now, by what it adds to one attack."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from arbitro.chance import Explorer
from arbitro.core import Answer, Illegal, Step, Text, percent
from arbitro.engine import asks
from arbitro.games.killteam.advice.fighters import AnyFighter, Armed, Fighter
from arbitro.games.killteam.advice.outlook import Analysis, Outlook, outlook
from arbitro.games.killteam.rules.attacks.engagement import Engagement
from arbitro.games.killteam.rules.attacks.procedures import SECONDS
from arbitro.games.killteam.rules.choosing import clash, is_qualified, serves_friends
from arbitro.games.killteam.rules.conditions import Standpoint, is_its_tactic
from arbitro.games.killteam.rules.dice import ATTACKER, DEFENDER
from arbitro.games.killteam.rules.tactics import TACTICS, find_tactic, spelling, title
from arbitro.games.killteam.state.abilities import Ability
from arbitro.games.killteam.state.characteristics import Names
from arbitro.games.killteam.state.declarations import Attack
from arbitro.games.killteam.state.profiles import Body, Situation, Target
from arbitro.games.killteam.views.abilities import describe
from arbitro.inputs import read, whole

_REROLL = TACTICS["Tactical Re-roll"]
# The parts of a situation that only abilities heed, each with a value to try.
_SWITCHES: dict[str, Any] = {
    **dict.fromkeys(("charged", "was_charged", "readied", "moved"), True),
    **dict.fromkeys(("target_charged", "target_readied", "target_moved", "target_advanced"), True),
    "markerlights": 4,
    "round": 5,
}

CommandPoints = Annotated[int, whole(0, 1000)]


class TacticsQuestion(Armed, Analysis):
    """Each player's `available` Tactics are by default those that its own model can use, or all for a typed model.

    Its command points must also pay for the Tactics that it is `using` and has not yet `spent`.
    """

    target: AnyFighter
    command_points: CommandPoints | None = None
    target_command_points: CommandPoints | None = None
    available: Names | None = None
    target_available: Names | None = None


class _Sides(NamedTuple):
    attack: Attack
    target: Target

    def model(self, by: str) -> Body:
        return self.attack.attacker if by == ATTACKER else self.target

    def with_model(self, by: str, **fields: Any) -> "_Sides":
        if by == DEFENDER:
            return self._replace(target=self.target.model_copy(update=fields))
        attacker = self.attack.attacker.model_copy(update=fields)
        return self._replace(attack=self.attack.model_copy(update={"attacker": attacker}))

    def with_situation(self, **fields: Any) -> "_Sides":
        situation = self.attack.situation.model_copy(update=fields)
        return self._replace(attack=self.attack.model_copy(update={"situation": situation}))

    def abilities(self, by: str) -> list[Ability]:
        weapons = self.attack.weapons if by == ATTACKER else ()
        return [*self.model(by).abilities, *(each for weapon in weapons for each in weapon.abilities)]

    def in_use(self, by: str) -> list[Ability]:
        named = set(map(spelling, self.model(by).using))
        own = [each for each in self.abilities(by) if spelling(each.name) in named]
        return [*own, *filter(None, map(find_tactic, self.model(by).using))]

    def is_on(self, by: str, ability: Ability) -> bool:
        if ability is _REROLL:
            return self.model(by).reroll
        return any(each.name == ability.name for each in self.in_use(by))

    def paying(self, by: str, points: int | None) -> "_Sides":
        """KT-15: the Tactical Re-roll takes a command point that no other Tactic has."""
        brief = [each for each in self.in_use(by) if each.lasts in ("attack", "phase")]
        owed = sum(each.cost or 0 for each in brief if each.name not in self.model(by).spent)
        return self.with_model(by, reroll=False) if points is not None and owed >= points else self

    def switched(self, by: str, ability: Ability, on: bool) -> "_Sides":
        """Switching one on switches off those that cannot go with it."""
        if ability is _REROLL:
            return self.with_model(by, reroll=on)
        others = [each for each in self.in_use(by) if each.name != ability.name and not (on and clash([each, ability]))]
        return self.with_model(by, using=(*dict.fromkeys(each.name for each in others), *[ability.name] * on))


def _apart(sides: _Sides) -> _Sides:
    """With each name in the situation's `using` given to the model that uses it."""
    situation = sides.attack.situation
    for by, enemy in (ATTACKER, DEFENDER), (DEFENDER, ATTACKER):
        it = Standpoint(sides.model(by), by == ATTACKER, situation, enemy=sides.model(enemy))
        own = {spelling(each.name) for each in sides.abilities(by)}
        tactics = {name for name in situation.using if (tactic := find_tactic(name)) and is_its_tactic(tactic, it)}
        named = [name for name in situation.using if name in tactics or spelling(name) in own]
        sides = sides.with_model(by, using=(*it.model.using, *named))
    return sides.with_situation(using=())


def _tactics_of(model: Fighter, body: Body, available: tuple[str, ...] | None) -> list[Ability]:
    if available is not None:
        return list(filter(None, map(find_tactic, available)))
    typed = not (model.keywords or model.specialism)
    return [each for each in TACTICS.values() if is_qualified(body, each) or (typed and not serves_friends(each))]


class _Weigher:
    def __init__(self, question: TacticsQuestion) -> None:
        self.question, self.explorer, self.known = question, Explorer(), dict[Hashable, Outlook]()
        melee = question.fighting
        attack = {"attacker": question.attacker.attacker(melee), "weapons": question.used}
        sides = _Sides(read(Attack, attack | {"situation": question.situation}), question.target.target(melee))
        # As the players gave them, so that a name that nobody has is an error.
        Engagement([sides.attack], [sides.target], question.readings)
        self.sides = _apart(sides)
        self.engagement = self.engage(self.sides)
        self.now = self.weigh(self.engagement)

    def engage(self, sides: _Sides) -> Engagement:
        question = self.question
        sides = sides.paying(ATTACKER, question.command_points).paying(DEFENDER, question.target_command_points)
        return Engagement([sides.attack], [sides.target], question.readings)

    def weigh(self, engagement: Engagement) -> Outlook:
        if (essence := engagement.essence()) not in self.known:
            self.known[essence] = outlook(engagement.play, self.explorer)
        return self.known[essence]

    def options(self, by: str) -> Iterator[dict[str, Any]]:
        question, sides = self.question, self.sides
        model, available, points = (
            (question.attacker, question.available, question.command_points)
            if by == ATTACKER
            else (question.target, question.target_available, question.target_command_points)
        )
        own = [each for each in sides.abilities(by) if each.effects]
        switches = [each for each in own if each.chosen or each.name in self.engagement.unsure]
        listed = [*_tactics_of(model, sides.model(by), available), *reversed(switches), *sides.in_use(by)]
        for ability in {each.name: each for each in reversed(listed)}.values():
            on = sides.is_on(by, ability)
            if on or points is None or (ability.cost or 0) <= points:
                yield from self._option(by, ability, on)

    def _option(self, by: str, ability: Ability, on: bool) -> Iterator[dict[str, Any]]:
        switched = self.sides.switched(by, ability, not on)
        try:
            other = self.weigh(self.engage(switched))
        except Illegal:
            # Without one that is on, the attack may not be allowed at all.
            other = Outlook((Fraction(),), (Fraction(),), Fraction()) if on else self.now
        if on or other != self.now:
            using, without = (self.now, other) if on else (other, self.now)
            adds = using.out_of_action[0] - without.out_of_action[0]
            yield {
                "name": ability.name,
                "label": title(ability),
                "does": describe(ability),
                "by": by,
                "cost": ability.cost,
                "given_by": ability.given_by,
                "on": on,
                "out_of_action": using.out_of_action[0],
                "adds": adds,
                "per_point": adds / ability.cost if ability.cost else None,
                "then": {"using": switched.model(by).using, "reroll": switched.model(by).reroll},
            }

    def switches(self) -> Iterator[str]:
        """The parts of the situation that some ability of these two models heeds."""
        situation, before = self.sides.attack.situation, self.engagement
        for field, value in _SWITCHES.items():
            usual = Situation.model_fields[field].default
            try:
                after = self.engage(self.sides.with_situation(**{field: value}))
            except Illegal:
                continue
            changed = [each.effects for each in after.matchups] != [each.effects for each in before.matchups]
            if changed or getattr(situation, field) != usual:
                yield field
        if before.unsure or situation.distance is not None:
            yield "distance"


def _verdict(options: list[dict[str, Any]], by: str) -> Iterator[Step]:
    sign = 1 if by == ATTACKER else -1
    paid = [
        each for each in options if each["by"] == by and each["cost"] and not each["on"] and sign * each["adds"] > 0
    ]
    if best := max(paid, key=lambda each: sign * each["per_point"], default=None):
        values = {"tactic": best["label"], "chance": percent(best["out_of_action"]), "count": best["cost"]}
        yield Step("KT-29", Text(f"killteam-analysis.best_tactic.{by}", **values))


@asks(TacticsQuestion, SECONDS)
def rank_tactics(question: TacticsQuestion) -> Answer:
    """The attacker's come first and then the defender's, each from the one that helps that player most."""
    weigher = _Weigher(question)
    options = sorted(weigher.options(ATTACKER), key=lambda each: -each["adds"])
    options += sorted(weigher.options(DEFENDER), key=lambda each: each["adds"])
    now = weigher.now.out_of_action[0]
    steps = [*weigher.engagement.steps, Step("KT-8", Text("killteam-analysis.as_it_stands", chance=percent(now)))]
    steps += [*_verdict(options, ATTACKER), *_verdict(options, DEFENDER)]
    result = {"out_of_action": now, "options": options, "switches": list(weigher.switches())}
    return Answer(steps, result=result, extra={"unapplied": weigher.engagement.unapplied})
