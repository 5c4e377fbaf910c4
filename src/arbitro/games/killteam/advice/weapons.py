"""Which of a model's weapons to use against a target, and whether one that can hurt its bearer is worth the risk."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Annotated, Any, NamedTuple, Self

from pydantic import model_validator

from arbitro.chance.odds.cases import assembled
from arbitro.core import Answer, ArbitroError, Illegal, Step, Text, percent
from arbitro.engine import asks
from arbitro.games.killteam.advice import loadouts
from arbitro.games.killteam.advice.fighters import AnyFighter, Shooter
from arbitro.games.killteam.advice.loadouts import MOST_COMBINATIONS, Loadout
from arbitro.games.killteam.advice.outlook import Analysis, Outlook, outlook
from arbitro.games.killteam.rules.attacks.engagement import Engagement
from arbitro.games.killteam.rules.explanations import explain_unapplied
from arbitro.games.killteam.state.declarations import Attack
from arbitro.games.killteam.state.profiles import Situation, Weapon, unarmed, weapon_name
from arbitro.inputs import Flag, read, real

_COMBINATIONS_SHOWN = 6


class WeaponsQuestion(Analysis):
    """`melee` keeps to blows or to shots. `worth` is how many attackers the target is worth."""

    attacker: Shooter
    target: AnyFighter
    situation: Situation = Situation.model_construct()
    melee: Flag | None = None
    # In inches. It settles range and long range for each weapon whose range is known.
    distance: Annotated[float, real(0, 1000)] | None = None
    worth: Annotated[float, real(0.01, 100)] = 1

    @model_validator(mode="after")
    def _can_attack(self) -> Self:
        if not any(self.attacker.attacker(melee).skill for melee in (False, True)):
            raise ArbitroError("attacker.skill", Text("killteam.skill_missing"))
        return self


class Option(NamedTuple):
    loadout: Loadout
    outlook: Outlook
    unapplied: Sequence[str]

    @property
    def melee(self) -> bool:
        return self.loadout[0].melee

    @property
    def chance(self) -> Fraction:
        return self.outlook.out_of_action[0]

    @property
    def text(self) -> Text:
        parts = [_part(weapon, copies) for weapon, copies in Counter(self.loadout).items()]
        text = parts[0]
        for part in parts[1:]:
            text = Text("killteam-analysis.plus", first=text, second=part)
        return text

    def to_data(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "melee": self.melee,
            "out_of_action": self.chance,
            "expected_flesh_wounds": self.outlook.scores[1],
            "expected_wounds_lost": self.outlook.scores[2],
            "attacker_out_of_action": self.outlook.risk,
        }


def _part(weapon: Weapon, copies: int) -> Text:
    name = weapon.name or (Text("killteam-analysis.unarmed") if weapon.melee and weapon.strength.times else None)
    text = Text(
        "killteam-analysis.copies" if copies > 1 else "killteam-analysis.one",
        count=copies,
        weapon=name or weapon_name(weapon),
    )
    if weapon.attacks is None:
        return text
    return Text(
        "killteam-analysis.with_attacks" if weapon.attacks else "killteam-analysis.extra_only",
        weapon=text,
        count=weapon.attacks,
    )


class _Comparison:
    def __init__(self, question: WeaponsQuestion) -> None:
        self.question = question
        self.refusals: list[Step] = []
        self.notes: list[Step] = []

    def options(self, melee: bool) -> list[Option]:
        """Each weapon alone, and the best of the combinations."""
        model = self.question.attacker
        # A typed shooter need not give the Strength that it would fight with.
        unfit = melee and model.strength is None and not self.question.melee and model.melee_weapons() == [unarmed()]
        if unfit or not model.attacker(melee).skill:
            return []
        alone: list[Loadout]
        if melee:
            weapons = model.melee_weapons()
            alone, together = [(each,) for each in weapons], loadouts.combined_blows(model, weapons)
        else:
            weapons = [each for each in model.weapons if not each.melee]
            alone, together = loadouts.single_shots(model, weapons), loadouts.combined_shots(model, weapons)
        combinations = list(islice(together, MOST_COMBINATIONS + 1))
        if (
            len(combinations) > MOST_COMBINATIONS
            or len(loadouts.standard_weapons(model, weapons)) > loadouts.MOST_COMBINED
        ):
            said = Text("killteam-analysis.some_combinations")
            self.notes.append(Step("KT-13" if melee else "KT-12", said))
        singles = list(self._weighed(alone, self.refusals))
        # Of the orders in which the same weapons can be used, only the best is shown.
        best_orders: dict[frozenset[Weapon], Option] = {}
        for option in self.ranked(list(self._weighed(combinations[:MOST_COMBINATIONS], []))):
            best_orders.setdefault(frozenset(option.loadout), option)
        combined = list(best_orders.values())
        safest = [option for option in combined if not option.outlook.risk][:1]
        return [*singles, *{option.loadout: option for option in (*combined[:_COMBINATIONS_SHOWN], *safest)}.values()]

    def _weighed(self, choices: Sequence[Loadout], refusals: list[Step]) -> Iterator[Option]:
        question = self.question
        for loadout in assembled(choices):
            try:
                engagement = Engagement(
                    [self._attack(loadout)], [question.target.target(loadout[0].melee)], question.readings
                )
            except Illegal as refusal:
                name = _part(loadout[0], 1)
                refusals += [
                    Step(rule, Text("killteam-analysis.left_out", weapon=name, reason=text))
                    for rule, text in refusal.answer.steps
                ]
            else:
                found = outlook(engagement.play)
                yield Option(loadout, found, engagement.unapplied)

    def _attack(self, loadout: Loadout) -> Attack:
        question, situation = self.question, self.question.situation
        if question.distance is not None:
            situation = situation.model_copy(update={"distance": question.distance})
        attacker = question.attacker.attacker(loadout[0].melee)
        return read(Attack, {"attacker": attacker, "weapons": loadout, "situation": situation})

    def ranked(self, options: Sequence[Option]) -> list[Option]:
        """By the worth of what the attacker stands to gain less what it stands to lose, and then as in any attack."""
        worth = Fraction(str(self.question.worth))
        return sorted(
            options, key=lambda each: (each.chance * worth - each.outlook.risk, each.outlook.scores), reverse=True
        )


def best_option(question: WeaponsQuestion, melee: bool) -> Option | None:
    """Of those with the weapons that the model really has."""
    model = question.attacker
    had = tuple(each for each in model.weapons if not model.carrying(each).optional)
    comparison = _Comparison(question.model_copy(update={"attacker": model.model_copy(update={"weapons": had})}))
    return next(iter(comparison.ranked(comparison.options(melee))), None)


def _verdicts(ranked: Sequence[Option]) -> Iterator[Step]:
    best = ranked[0]
    said = "killteam-analysis.best_blows" if best.melee else "killteam-analysis.best_shots"
    yield Step("KT-13" if best.melee else "KT-12", Text(said, option=best.text, chance=percent(best.chance)))
    risky = next((each for each in ranked if each.outlook.risk), None)
    safe = next((each for each in ranked if not each.outlook.risk), None)
    if risky and safe:
        values = {"risky": risky.text, "safe": safe.text, "risk": percent(risky.outlook.risk)}
        values |= {"chance": percent(risky.chance), "safe_chance": percent(safe.chance)}
        yield Step("KT-19", Text(f"killteam-analysis.{'worth_it' if risky is best else 'not_worth_it'}", **values))
        if risky.chance > safe.chance:
            even = float(risky.outlook.risk / (risky.chance - safe.chance))
            yield Step("KT-19", Text("killteam-analysis.breaks_even", worth=even))


def _usual(question: WeaponsQuestion, ranked: Sequence[Option]) -> int:
    """The place of the option to begin with. Blows spend and risk nothing, so it is the best with standard weapons."""
    model = question.attacker
    gun = loadouts.usual_weapons(model, [question.situation], melee=False)
    for at, option in enumerate(ranked):
        standard = not any(model.carrying(weapon).optional for weapon in option.loadout)
        if standard if option.melee else option.loadout == gun:
            return at
    return 0


@asks(WeaponsQuestion)
def compare_weapons(question: WeaponsQuestion) -> Answer:
    """The options come best first, shots before blows."""
    comparison = _Comparison(question)
    kinds = (False, True) if question.melee is None else (question.melee,)
    groups = [ranked for melee in kinds if (ranked := comparison.ranked(comparison.options(melee)))]
    if not groups:
        raise Illegal(*comparison.refusals or [Step("KT-12", Text("killteam-analysis.no_weapon"))])
    options = [option for ranked in groups for option in ranked]
    unapplied = list(dict.fromkeys(name for option in options for name in option.unapplied))
    steps = [*explain_unapplied(unapplied), *comparison.refusals, *comparison.notes]
    if question.distance is not None and question.situation.long_range:
        steps.append(Step("KT-2", Text("killteam-analysis.distance_decides")))
    steps += [step for ranked in groups for step in _verdicts(ranked)]
    # Ready to be the `weapons` of an attack.
    weapons = [[each.model_dump(mode="json", exclude_defaults=True) for each in option.loadout] for option in options]
    result = {"options": [option.to_data() for option in options]}
    return Answer(
        steps, result=result, extra={"unapplied": unapplied, "weapons": weapons, "usual": _usual(question, groups[0])}
    )
