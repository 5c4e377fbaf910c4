"""`arbitro killteam team` and `options`: picks a team or fits out a model, and says what is wrong with it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from arbitro.cli.common import answers, terminal
from arbitro.cli.common.asking import naming
from arbitro.cli.common.options import Data, Given
from arbitro.cli.common.terminal import say, show_grid, styled
from arbitro.core import ArbitroError, Text
from arbitro.games.killteam.armies.army import Army
from arbitro.games.killteam.armies.picking import TeamList, muster
from arbitro.games.killteam.armies.teams import WrittenModel
from arbitro.games.killteam.questions.teams import OptionsQuestion, TeamQuestion, check_team, list_options
from arbitro.games.killteam.rules.teams import specialism_name
from arbitro.games.killteam.state.characteristics import SpecialismField
from arbitro.inputs import Form, field_name, read
from arbitro.inputs.documents import parse_document, read_document

TEAM_FILES = (".toml", ".yaml", ".yml")
_PICK = re.compile(r"(?:(\d+) ?[x×] +)?([^:]*)(?::(.*))?", re.DOTALL)


class _Specialist(Form):
    specialism: SpecialismField


def teams_in(file: str) -> Iterator[TeamQuestion]:
    """Each team of a setup, or the one team that is the whole file."""
    document = {field_name(key): value for key, value in read_document(file).items()}
    teams = document.get("teams")
    for at, team in enumerate(teams if isinstance(teams, list) else [document]):
        if isinstance(teams, list) and isinstance(team, dict):
            own = {key: value for key, value in team.items() if field_name(key) in TeamList.model_fields}
            team = own | {"points": document.get("points")}
        try:
            yield read(TeamQuestion, team)
        except ArbitroError as error:
            raise (error.within("teams", at) if isinstance(teams, list) else error).in_file(file) from None


def army_in(file: str) -> tuple[Army, list[WrittenModel | None]]:
    """The models of all its teams, and each as its own file writes it."""
    questions = list(teams_in(file))
    with naming(lambda field: f"{file}: {field}"):
        teams = [muster(each, each.source(Path(file).parent), each.points) for each in questions]
        army = read(Army, {"name": "?", "models": [model for team in teams for model in team.models]})
    return army, [sheet for team in teams for sheet in team.sheets]


def _pick(text: str) -> Data:
    """`2x Gunner: sniper, Long rifle`, or all of a pick's fields in braces."""
    if text.lstrip().startswith("{"):
        with naming(lambda _: "MODEL"):
            return parse_document(text, ".yaml")
    count, model, gear = next(iter(_PICK.findall(text)))
    loadout = [each.strip() for each in gear.split(",") if each.strip()]
    pick: Data = {"model": model, "count": count or 1}
    with suppress(ArbitroError):
        pick["specialism"] = read(_Specialist, {"specialism": next(iter(loadout), "")}).specialism
        del loadout[0]
    return pick | {"loadout": loadout}


def _as_typed(field: str) -> str:
    if which := re.match(r"models\.(\d+)", field):
        return f"{terminal.placeholders('MODEL')} {int(which[1]) + 1}"
    return {"roster": "FILE", "model": "MODEL"}.get(field.partition(".")[0], f"--{field.replace('_', '-')}")


def show_team(given: Given, file: str, models: Sequence[str]) -> None:
    chosen = given.among(("points", "sub_faction"))
    if file.lower().endswith(TEAM_FILES) and not models:
        with naming(_as_typed):
            changes = read(TeamQuestion, chosen).model_dump(include=set(chosen))
        questions = [each.model_copy(update=changes) for each in teams_in(file)]
        with naming(lambda field: f"{file}: {field}"):
            found = [check_team(each, Path(file).parent) for each in questions]
    else:
        picks = list(map(_pick, models))
        with naming(_as_typed):
            found = [check_team(read(TeamQuestion, {"roster": file, "models": picks, **chosen}), Path())]
    for answer in (each.to_data(terminal.language()) for each in found):
        if not given.printed(answer):
            _show_team(answer)


def _show_team(answer: Data) -> None:
    team, offered = answer["team"], answer.get("offered", {})
    say(team["name"], *([f"({team['sub_faction']})"] if team["sub_faction"] else []), style="bold underline")
    if team["models"]:
        show_grid([*map(_row, team["models"]), (styled(team["points"], "bold"), "", "", "")], right=(0,))
    else:
        show_grid([(each["points"] or "", each["model"]) for each in offered.get("models", ())], right=(0,))
    if offered.get("sub_factions") and not team["sub_faction"]:
        say(Text("cli-teams.sub_factions", names=offered["sub_factions"]), style="dim")
    say()
    if team["models"]:
        answers.show_steps(answer["steps"])
    else:
        say(Text("cli-teams.name_models"))


def _row(model: Data) -> Sequence[object]:
    role: object = ""
    if specialism := model.get("specialism"):
        role = Text("cli-teams.specialist", specialism=specialism_name(specialism), level=model.get("level", 1))
    gear = dict.fromkeys(each.get("part_of", each["name"]) for each in model.get("carried", ()))
    return model.get("points", ""), styled(model["name"], "cyan"), role, ", ".join(gear)


def show_options(given: Given, file: str, model: str) -> None:
    pick = _pick(model)
    with naming(_as_typed):
        question = read(OptionsQuestion, {"roster": file, "model": pick, **given.among(["sub_faction"])})
        answer = list_options(question, Path()).to_data(terminal.language())
    if given.printed(answer):
        return
    result = answer["result"]
    say(Text("cli-teams.costs", name=result["name"], points=result["points"] or 0), style="bold underline")
    if result["specialisms"]:
        say(Text("cli-teams.specialisms", names=[each["text"] for each in result["specialisms"]]))
    for group in result["groups"]:
        say()
        limit = "any" if group["most"] is None else "exactly" if group["least"] == group["most"] else "between"
        say(styled(group["name"], "bold"), Text(f"cli-teams.limit.{limit}", least=group["least"], most=group["most"]))
        rows = [
            (
                f"{each['taken']} ×" if each["taken"] else "",
                each["name"],
                f"{each['points']:+}" if each["points"] else "",
            )
            for each in group["options"]
        ]
        show_grid(rows, right=(0, 2))
    say()
    answers.show_steps(answer["steps"])
