"""Declares commands and their options. Values are taken as text, so that a form checks them and words the error."""

import re
from collections.abc import Callable, Iterable, Mapping
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, TypeVar, get_args

import typer

from arbitro.cli.common import terminal, usage
from arbitro.core import ArbitroError, Text
from arbitro.inputs import parse_whole, shown

Data = dict[str, Any]
# Options that go together: by a parameter's name, its annotation.
Options = Mapping[str, Any]
Run = TypeVar("Run", bound=Callable[..., None])


class Given(Data):
    """All that was typed for a command, by its parameter's name. One that the command lacks is None."""

    def __missing__(self, name: str) -> None:
        return None

    def among(self, names: Iterable[str], prefix: str = "") -> Data:
        """Those that were given, as fields."""
        given = [name for name in names if self[name] is not None and self[name] is not False]
        return {name.removeprefix(prefix): self[name] for name in given}

    def thrown(self, between: str = ",") -> Data:
        """`--dice` and `--choice`, as fields. The pattern `between` parts the choices."""
        choices = {name: re.split(between, each.strip()) for name, each in pairs(self["choices"], "--choice").items()}
        return _filled(dice=pairs(self["dice"], "--dice"), choices=choices)

    def common(self, between: str = ",") -> Data:
        """The fields that any question may have."""
        fields = _filled(readings=pairs(self["readings"], "--reading"), mode=self["odds"] and "odds")
        return self.thrown(between) | fields | self.among(("seed", "effort"))

    def printed(self, data: Any) -> bool:
        """Prints the data if JSON was asked for, and says whether it did."""
        if self["json"]:
            terminal.show_json(data)
        return bool(self["json"])


class Commands(typer.Typer):
    """Commands whose help is in one catalogue: `DOMAIN.COMMAND`, `DOMAIN.COMMAND.examples`, `DOMAIN.option.FLAG`."""

    def __init__(self, domain: str) -> None:
        super().__init__(cls=usage.Group, add_completion=False, rich_markup_mode=None)
        self.domain = domain

    def argument(self, metavar: str, about: str) -> Any:
        return typer.Argument(metavar=metavar, help=f"{self.domain}.{about}")

    def option(self, flag: str, metavar: str = "N", *aliases: str, about: str = "") -> Any:
        return typer.Option(f"--{flag}", *aliases, metavar=metavar, help=f"{self.domain}.{about or 'option.' + flag}")

    def values(self, *numbers: str, **metavars: str) -> Data:
        """Options that take one value: a number, or what its metavar says."""
        return self._each(str | None, dict.fromkeys(numbers, "N") | metavars)

    def lists(self, **metavars: str) -> Data:
        """Options that may be repeated."""
        return self._each(list[str] | None, metavars)

    def switches(self, *names: str) -> Data:
        return self._each(bool, dict.fromkeys(names, ""))

    def _each(self, kind: Any, metavars: Mapping[str, str]) -> Data:
        return {name: Annotated[kind, self.option(name.replace("_", "-"), each)] for name, each in metavars.items()}

    def add(self, *shared: Options, name: str = "", help: str = "", examples: str = "") -> Callable[[Run], Run]:
        """Adds a command that has the `shared` options as well as its own. Its first parameter is a Given."""

        def register(run: Run) -> Run:
            _, *own = signature(run).parameters.values()
            more = [_parameter(*each) for options in shared for each in options.items()]

            def command(**given: Any) -> None:
                run(Given(given), **{each.name: given[each.name] for each in own})

            vars(command)["__signature__"] = Signature([*own, *more])
            command.__annotations__ = {each.name: each.annotation for each in (*own, *more)}
            called = name or run.__name__
            about = f"{self.domain}.{called}"
            self.command(called, cls=usage.Command, help=help or about, epilog=examples or f"{about}.examples")(command)
            return run

        return register


def _parameter(name: str, kind: Any) -> Parameter:
    """An option that cannot be None must be given."""
    default = {str: Parameter.empty, bool: False}.get(get_args(kind)[0])
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=kind)


def _filled(**fields: object) -> Data:
    return {name: each for name, each in fields.items() if each}


def pairs(values: list[str] | None, option: str) -> dict[str, str]:
    """Repeated `--option name=value`. A name given twice has its values joined with a comma."""
    found: dict[str, str] = {}
    for each in values or ():
        name, equals, value = each.partition("=")
        if not equals:
            raise ArbitroError(option, Text("cli.not_a_pair", value=shown(each)))
        found[name] = f"{found[name]},{value}" if name in found else value
    return found


def whole_option(option: str, value: object, low: int, high: int) -> int:
    try:
        return parse_whole(value, low, high)
    except ArbitroError as error:
        raise error.within(option) from None


_ANY = Commands("cli")
JSON, ODDS = _ANY.switches("json"), _ANY.switches("odds")
SEED, EFFORT, SVG = _ANY.values("seed"), _ANY.values("effort"), _ANY.values(svg="FILE")
DICE = _ANY.lists(dice="ROLL=4,5")
CHOICES: Data = {"choices": Annotated[list[str] | None, _ANY.option("choice", "NAME=yes")]}
READINGS: Data = {"readings": Annotated[list[str] | None, _ANY.option("reading", "NAME=VALUE")]}
