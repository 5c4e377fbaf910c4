"""An army from its open documents: a roster's models, or those of some catalogues."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.games.killteam.armies.army import MOST_IN_ARMY, Army, Note
from arbitro.games.killteam.armies.datasheets import Datasheet
from arbitro.games.killteam.armies.documents import Allowance, Document, tidy_name
from arbitro.games.killteam.armies.models import muster
from arbitro.games.killteam.armies.rosters import read_roster
from arbitro.games.killteam.state.datasheets import Model
from arbitro.inputs.forms import read

_MOST_NOTES = 200
# Steps of work. Each is over ten times what the largest real roster, catalogue or set of catalogues takes.
_FOR_A_ROSTER, _FOR_A_CATALOGUE, _FOR_ANY_ARMY = 160_000, 500_000, 2_500_000


def build_army(name: str, documents: Sequence[Document], linked: Sequence[Document]) -> Army:
    rosters = [each for each in documents if each.root.tag == "roster"]
    if len(rosters) > 1:
        raise ArbitroError(name, Text("killteam-armies.several_rosters"))
    notes: list[Note] = []
    if rosters:
        allowance = Allowance(name, _FOR_A_ROSTER)
        sheets = read_roster(rosters[0], allowance)
        allowance.spend(sum(sheet.work for sheet in sheets))
        models = list(_mustered(sheets, rosters[0], notes))
        army: dict[str, object] = {"name": rosters[0].name, "models": models}
    else:
        army = _from_catalogues(name, documents, linked, notes)
    if not army["models"]:
        raise ArbitroError(name, notes[0].text if notes else Text("killteam-armies.no_models"))
    try:
        return read(Army, {**army, "notes": list(dict.fromkeys(notes))[:_MOST_NOTES]})
    except ArbitroError as error:
        raise ArbitroError(name, error.text) from None


def _mustered(sheets: Sequence[Datasheet], document: Document, notes: list[Note]) -> Iterator[Model]:
    for sheet in sheets:
        try:
            yield muster(sheet)
        except ArbitroError:
            notes.append(Note(problem="unreadable_model", file=_file(document), name=sheet.name or "?"))


def _file(document: Document) -> str:
    return tidy_name(Path(document.file).name) or "?"


def _from_catalogues(
    name: str, documents: Sequence[Document], linked: Sequence[Document], notes: list[Note]
) -> dict[str, object]:
    # A roster, the usual case, does without these modules.
    from arbitro.games.killteam.armies.catalogues import CatalogueReader, dangling, spare_weapons
    from arbitro.games.killteam.armies.links import Links

    found: dict[Document, list[Datasheet]] = {}
    # Libraries and the game system come last, and add only the models that no faction offers.
    offered: set[str] = set()
    allowance = Allowance(name, min(_FOR_ANY_ARMY, _FOR_A_CATALOGUE * len(documents)))
    for document in sorted(documents, key=lambda each: each.shared):
        links = Links(document, [*linked, *documents], allowance)
        if links.systems:
            lost = dangling(links, document)
            notes += [Note(problem="dangling_link", file=_file(document), name=n, place=p) for n, p in lost]
        else:
            notes.append(Note(problem="no_game_system", file=_file(document)))
        sheets = CatalogueReader(links).datasheets()
        found[document] = [each for each in sheets if not document.shared or each.name not in offered]
        offered.update(each.name for each in sheets)
        allowance.spend(sum(sheet.work for sheet in found[document]))
        if sum(map(len, found.values())) > MOST_IN_ARMY:
            raise ArbitroError(name, Text("killteam-armies.too_many_models", most=MOST_IN_ARMY))
    # Making sense of the datasheets is the long part, so it waits until they are all within the limits.
    models = [model for each, sheets in found.items() for model in dict.fromkeys(_mustered(sheets, each, notes))]
    factions = Counter(each for each, _ in {(model.name, model.faction) for model in models})
    models = [
        model.model_copy(update={"name": f"{model.name} ({model.faction})"[:200], "datasheet": model.name})
        if factions[model.name] > 1
        else model
        for model in models
    ]
    own = [each for each in documents if not each.shared] or documents
    title = own[0].name if len(own) == 1 else tidy_name(Path(name).name) or own[0].name
    return {"name": title, "catalogue": True, "models": models, "spare_weapons": spare_weapons(documents, models)}
