"""What a Pilot contest gives: levels of position, a crash or a stop (EX-4, EX-5, EX-11, EX-12, EX-14, EX-15)."""

from collections.abc import Sequence
from typing import NamedTuple

from arbitro.chance import Table
from arbitro.core import Step, Text, refuse
from arbitro.games.exo.rules.checks import Contest, Grade, Modifier
from arbitro.games.exo.state.conditions import Condition
from arbitro.games.exo.state.tables import Tables
from arbitro.games.exo.state.words import BEST_ADVANTAGE, DISTANCES

DIVE = Modifier("EX-7", Text("exo.why.dive"), -1)


class Stance(NamedTuple):
    defensive: bool = False
    offensive: int = 0

    @property
    def taken(self) -> bool:
        return self.defensive or self.offensive > 0

    @property
    def text(self) -> Text:
        if self.offensive:
            return Text("exo.stance.offensive", gd=self.offensive)
        return Text("exo.stance.defensive" if self.defensive else "exo.stance.none")


NO_STANCE = Stance()


def take_stance(defensive: bool, offensive: int) -> Stance:
    if defensive and offensive:
        refuse("EX-12", Text("exo.no.two_stances"))
    return Stance(defensive, offensive)


def _shifted(distance: str, levels: int) -> str:
    return DISTANCES[max(0, min(len(DISTANCES) - 1, DISTANCES.index(distance) + levels))]


def require_contact(distance: str) -> None:
    if distance == "very_long":
        refuse("EX-4", Text("exo.no.contact"))


def position_modifiers(manoeuvre: int, rival_manoeuvre: int, stance: Stance) -> list[Modifier]:
    return [
        Modifier("EX-11", Text("exo.why.nimbler"), -max(0, manoeuvre - rival_manoeuvre)),
        Modifier("EX-12", Text("exo.why.defensive"), int(stance.defensive)),
        Modifier("EX-12", Text("exo.why.offensive"), stance.offensive),
    ]


def levels_won(contest: Contest, a: Stance, b: Stance) -> int:
    return contest.grades << (a if contest.winner == "a" else b).offensive


def levels_headline(who: str | Text, levels: int) -> Text:
    return Text("exo.news.levels", who=who, count=levels) if levels else Text("exo.news.no_level")


def levels_step(who: str | Text, contest: Contest, levels: int) -> Step:
    if levels > contest.grades:
        return Step("EX-12", Text("exo.position.doubled", who=who, grades=contest.grades, count=levels))
    if levels:
        return Step("EX-11", Text("exo.position.levels", who=who, count=levels))
    return Step("EX-11", Text("exo.position.unchanged"))


class Footing(NamedTuple):
    """How a ship stands against its rival, and how many levels it has `to_go` for each of its ways out."""

    distance: str
    advantage: int
    to_go: tuple[int, ...]


def shifts(footing: Footing, ways: Sequence[Condition]) -> dict[str, Footing]:
    """Each way to spend a level, and where it leaves the ship. To `stay` is to give up the levels that are left."""
    distance, advantage, to_go = footing
    options = {"farther": Footing(_shifted(distance, 1), advantage, to_go)}
    if distance != "zero":
        options["closer"] = Footing(_shifted(distance, -1), advantage, to_go)
    if advantage < BEST_ADVANTAGE:
        options["improve"] = Footing(distance, advantage + 1, to_go)
    for at, way in enumerate(ways):
        if to_go[at]:
            options[f"leave {way.name}"] = Footing(distance, advantage, (*to_go[:at], to_go[at] - 1, *to_go[at + 1 :]))
    return options | {"stay": footing}


def after_failed_dive(distance: str) -> str:
    return _shifted(distance, -1)


def combined_actions(table: Table, tables: Tables, coordination: int, actions: int) -> Modifier:
    points = (actions - 1) * max(1, tables.look_up(table, "check", "gd_points") - coordination)
    return Modifier("EX-9", Text("exo.why.combined", actions=actions), points=points)


def rams(contest: Contest, head_on: bool) -> bool:
    """Whether the ships crash. If they do, the winner is the attacker."""
    return contest.winner == "a" or (head_on and contest.winner == "b")


def stops(contest: Contest) -> bool:
    return contest.a >= Grade.SUCCESS and contest.winner == "a"


def slips_away(contest: Contest) -> bool:
    return contest.a < Grade.SUCCESS <= contest.b
