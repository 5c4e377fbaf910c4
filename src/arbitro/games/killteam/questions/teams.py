"""`killteam.team`, which checks a team against KT-32, and `killteam.options`: what a catalogue offers one model."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator

from arbitro.core import Answer, ArbitroError, Step, Text
from arbitro.engine import asks
from arbitro.games.killteam.armies.picking import FromFile, Pick, TeamList, muster, recruit
from arbitro.games.killteam.rules.teams import USUAL_POINTS, specialism_name
from arbitro.games.killteam.state.characteristics import MOST_POINTS
from arbitro.inputs import Question, whole


class TeamQuestion(TeamList, Question):
    points: Annotated[int, whole(1, MOST_POINTS)] = USUAL_POINTS


class OptionsQuestion(FromFile, Question):
    model: Annotated[Pick, BeforeValidator(lambda each: {"model": each} if isinstance(each, str) else each)]


def check_team(question: TeamQuestion, folder: Path | None = None) -> Answer:
    """It may name a file only if it has a `folder` in which to look."""
    source = question.source(folder)
    picked = muster(question, source, question.points)
    extra: dict[str, Any] = {
        "team": {
            "name": picked.name,
            "points": picked.points,
            "sub_faction": picked.sub_faction,
            "models": [model.model_dump(mode="json", exclude_defaults=True) for model in picked.models],
        },
        "places": list(picked.places),
    }
    if source:
        listed = zip(source.army.labels(), source.army.models, strict=True)
        models = [{"model": label, "points": each.points, "specialism": each.specialism} for label, each in listed]
        extra["offered"] = {"catalogue": source.army.catalogue, "models": models, "sub_factions": source.sub_factions}
    steps = [*picked.objections, *picked.notes]
    if unpriced := sum(model.points is None for model in picked.models):
        steps.append(Step("KT-32", Text("killteam-teams.unpriced", count=unpriced)))
    if picked.objections:
        return Answer(steps, broken=["KT-32"], extra=extra)
    legal = Text("killteam-teams.legal", count=len(picked.models), points=picked.points, agreed=question.points)
    return Answer([Step("KT-32", legal), *steps], {"points": picked.points, "models": len(picked.models)}, extra=extra)


def list_options(question: OptionsQuestion, folder: Path | None = None) -> Answer:
    source = question.source(folder)
    if source is None or not source.army.catalogue:
        raise ArbitroError("files" if question.files else "roster", Text("killteam-teams.needs_catalogue"))
    with source.files.reading():
        try:
            found = recruit(question.model, source, question.clan(source))
        except ArbitroError as error:
            raise (error if error.field == "sub_faction" else error.within("model")) from None
        outfit, sheet = found.outfit, found.sheet
        result = {
            "name": sheet.name,
            "points": sheet.points,
            "specialism": sheet.specialism,
            "level": sheet.level,
            "specialisms": [
                {"specialism": each, "text": specialism_name(each)} for each in (outfit.specialisms if outfit else ())
            ],
            "gear": outfit.gear() if outfit else [],
            "groups": list(outfit.groups()) if outfit else [],
        }
        faults = outfit.faults() if outfit else []
    said = faults or [Text("killteam-teams.within_limits", model=sheet.name)]
    return Answer([Step("KT-32", each) for each in said], result | {"complete": not faults})


@asks(TeamQuestion)
def team(question: TeamQuestion) -> Answer:
    return check_team(question)


@asks(OptionsQuestion)
def options(question: OptionsQuestion) -> Answer:
    return list_options(question)
