"""The options that several Kill Team commands share, in groups, and the fields that they stand for."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Annotated, Any

import typer

from arbitro.cli.common import usage

Command = Callable[..., None]
# By a parameter's name, its annotation.
Group = Mapping[str, Any]


def value(flag: str, metavar: str = "N", domain: str = "cli-killteam") -> Any:
    return typer.Option(f"--{flag}", metavar=metavar, help=f"{domain}.option.{flag}")


def switch(flag: str, domain: str = "cli-killteam") -> Any:
    return typer.Option(f"--{flag}", help=f"{domain}.option.{flag}")


def _values(*flags: str) -> dict[str, Any]:
    return {flag.replace("-", "_"): Annotated[str | None, value(flag)] for flag in flags}


def _switches(*flags: str) -> dict[str, Any]:
    return {flag.replace("-", "_"): Annotated[bool, switch(flag)] for flag in flags}


Weapons = Annotated[list[str] | None, value("weapon", "WEAPON")]
Melee = Annotated[bool, switch("melee")]
Broken = Annotated[bool, switch("broken")]
Reroll = Annotated[bool, switch("reroll")]
Cover = Annotated[bool, switch("cover")]

PROFILE = {"skill": Annotated[str | None, value("skill", "4+")], **_values("strength", "attacks")}
ATTACKER = _values("flesh-wounds") | _switches("broken", "reroll")
VICTIM = _values("wounds-left", "target-flesh-wounds") | _switches("target-reroll")
TARGET = VICTIM | _values("drones")
SITUATION = _switches("long-range", "obscured", "near-cover", "cover", "moved", "advanced", "overwatch")
SITUATION |= _switches("intervening-terrain") | _values("hit-modifier")
DICE = {"dice": usage.Dice, "choices": usage.Choices, "seed": usage.Seed}
READINGS = {"readings": usage.Readings}
EFFORT = {"effort": usage.Effort}


def taking(*groups: Group) -> Callable[[Command], Command]:
    """Gives a command these options, before its last one. It finds their values in its context."""
    shared = {name: kind for group in groups for name, kind in group.items()}
    added = [
        inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=kind)
        for name, kind in shared.items()
    ]

    def extend(command: Command) -> Command:
        @wraps(command)
        def extended(**given: Any) -> None:
            command(**{name: each for name, each in given.items() if name not in shared})

        *own, last = inspect.signature(command).parameters.values()
        vars(extended)["__signature__"] = inspect.Signature([*own, *added, last])
        extended.__annotations__ = command.__annotations__ | shared
        return extended

    return extend


def given(**fields: object) -> dict[str, Any]:
    return {name: each for name, each in fields.items() if each is not None and each is not False}


def _among(context: typer.Context, group: Group) -> dict[str, Any]:
    return given(**{name.removeprefix("target_"): context.params.get(name) for name in group})


def attacker_of(context: typer.Context) -> dict[str, Any]:
    return _among(context, PROFILE | ATTACKER)


def target_of(context: typer.Context) -> dict[str, Any]:
    return _among(context, TARGET)


def situation_of(context: typer.Context) -> dict[str, Any]:
    return with_cover(_among(context, SITUATION))


def with_cover(situation: dict[str, Any]) -> dict[str, Any]:
    """`cover` stands for both of its halves."""
    cover = situation.pop("cover", None)
    return situation if cover is None else situation | {"obscured": cover, "near_cover": cover}


def common_fields(context: typer.Context) -> dict[str, Any]:
    """The dice, choices, seed, readings and effort, of those that the command takes."""
    options = context.params
    readings = usage.pairs(options.get("readings"), "--reading") or None
    rest = given(readings=readings, seed=options.get("seed"), effort=options.get("effort"))
    return usage.thrown(options.get("dice"), options.get("choices"), between="[, ]+") | rest
