"""A team as a player gives it: picked from a roster or a catalogue, typed in, or both."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from arbitro.armies.tree import Selection, weigh
from arbitro.core import ArbitroError, Step, Text
from arbitro.games.killteam.armies.arming import armed
from arbitro.games.killteam.armies.files import EXAMPLES, Source, open_army, sent_source
from arbitro.games.killteam.armies.models import read_model
from arbitro.games.killteam.armies.options import Outfit, beyond_the_teams_limits
from arbitro.games.killteam.armies.teams import WrittenModel, shared_sub_faction, together
from arbitro.games.killteam.rules import teams
from arbitro.games.killteam.state.abilities import Abilities
from arbitro.games.killteam.state.characteristics import MOST_POINTS, SpecialismField
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.profiles import MOST_MODELS
from arbitro.inputs import Form, Name, field_name, fold, listed, parse_whole, pick, read, unknown, whole
from arbitro.inputs.fields import line
from arbitro.inputs.uploads import UploadedFiles

Count = Annotated[int, whole(1, MOST_MODELS)]
_MOST_CHANGES = 60


class _Typed(Model):
    count: Count = 1


class Pick(Form):
    """A `model` of the file. `weapons` add to its own, or are new ones; `datasheet` has other fields to replace."""

    model: Name
    name: Name | None = None
    count: Count = 1
    specialism: SpecialismField | None = None
    level: Annotated[int, whole(1, 40)] | None = None
    loadout: Annotated[tuple[Annotated[str, line(1000)], ...], Field(max_length=_MOST_CHANGES)] = ()
    weapons: Annotated[tuple[Any, ...], Field(max_length=_MOST_CHANGES)] = ()
    abilities: Abilities = ()
    datasheet: dict[str, Any] = Field(default_factory=dict)


class FromFile(Form):
    """The army is the `roster` that is named, or the first of the `files` that are sent. Either may be a catalogue."""

    roster: Annotated[str, line(4000)] | None = None
    files: UploadedFiles = ()
    sub_faction: Name | None = None

    def source(self, folder: Path | None) -> Source | None:
        if self.files and self.roster:
            raise ArbitroError("files", Text("killteam-teams.roster_or_files"))
        name = self.roster
        if name and name not in EXAMPLES and folder is None:
            raise ArbitroError("roster", Text("killteam-match.no_files"))
        try:
            if not name:
                return sent_source(self.files) if self.files else None
            return Source(open_army(name if name in EXAMPLES or not folder or name.startswith("~") else folder / name))
        except ArbitroError as error:
            why = Text("killteam-match.in_file", file=error.field, fault=error.text)
            raise ArbitroError("roster" if name else "files", why) from None

    def clan(self, source: Source | None) -> str | None:
        if self.sub_faction is None:
            return None
        if not source or not source.sub_factions:
            raise ArbitroError("sub_faction", Text("killteam-teams.no_sub_factions"))
        return pick(self.sub_faction, {each: each for each in source.sub_factions}, "sub_faction", partial=True)


class TeamList(FromFile):
    """Each of `models` is a datasheet, a Pick, or the name of a model in the file. Without them, a whole roster plays.

    All its models have its `abilities`, such as a faction's Tactics.
    """

    name: Name | None = None
    models: Annotated[tuple[Any, ...], Field(max_length=MOST_MODELS)] = ()
    abilities: Abilities = ()


class PickedTeam(NamedTuple):
    """`places` says which of the list's `models` each model comes from. Its `notes` break no rule."""

    name: str
    models: Sequence[Model]
    places: Sequence[int]
    # As the file writes each model. A typed one has none.
    sheets: Sequence[WrittenModel | None]
    sub_faction: str | None
    objections: Sequence[Step]
    notes: Sequence[Step]

    @property
    def points(self) -> int:
        return teams.points_of(self.models)


class Recruit(NamedTuple):
    """A pick, as the file writes it. A catalogue's has an `outfit`."""

    pick: Pick
    listed: Model
    sheet: WrittenModel
    outfit: Outfit | None = None


def pick_team(
    roster: str | Path, models: Sequence[Any] = (), *, points: int = teams.USUAL_POINTS, **more: Any
) -> PickedTeam:
    """From a roster or a catalogue. `models` and any other fields are those of a team in a setup."""
    given = read(TeamList, {"roster": str(roster), "models": models, **more})
    with _within("points"):
        points = parse_whole(points, 1, MOST_POINTS)
    return muster(given, given.source(Path()), points)


def muster(given: TeamList, source: Source | None, agreed: int) -> PickedTeam:
    """The team, with all that KT-32 and its files have against it."""
    with source.files.reading() if source else nullcontext():
        members = list(islice(_members(given, source), MOST_MODELS + 1))
        if len(members) > MOST_MODELS:
            raise ArbitroError("models", Text("rulings.too_long", most=MOST_MODELS))
        recruits = [member for _, member in members if isinstance(member, Recruit)]
        weigh([Selection(each.sheet.name, each.sheet.stats, each.sheet.gear) for each in recruits], ())
        mustered, models = iter(together([each.sheet for each in recruits], as_team=True)), []
        sheets = [next(mustered) if isinstance(member, Recruit) else None for _, member in members]
        for (at, member), sheet in zip(members, sheets, strict=True):
            with _within("models", at):
                model = member if isinstance(member, Model) else _changed(sheet or member.sheet, member.pick)
                models.append(
                    _with(model, abilities=(*model.abilities, *given.abilities)) if given.abilities else model
                )
    names = {model.name for model in models}
    for at, ability in enumerate(given.abilities):
        if absent := [giver for giver in ability.given_by if giver not in names]:
            raise ArbitroError(f"abilities.{at}.given_by", unknown(absent[0], sorted(names)))
    models = [model.among(names) for model in models]
    shared = shared_sub_faction([each.sheet for each in recruits])
    objections = [*teams.objections(models, agreed), *_about_the_file(recruits, source)]
    notes = [Step("KT-32", each.text) for each in (source.army.notes if source else ()) if each.lost_a_model]
    if lost := [each.sheet.name for each in recruits if each.sheet.traits and each.sheet.sub_faction != shared]:
        notes.append(Step("KT-31", Text("killteam-teams.mixed", models=listed(lost))))
    elif len(drawn := listed(model.sub_faction for model in models if model.sub_faction)) > 1 and None in sheets:
        notes.append(Step("KT-31", Text("killteam-teams.mixed_typed", sub_factions=drawn)))
    name = given.name or (source.army.name if source else models[0].name if models else "?")
    objected = [Step("KT-32", each) for each in dict.fromkeys(objections)]
    return PickedTeam(name, models, [at for at, _ in members], sheets, shared, objected, notes)


@contextmanager
def _within(*place: str | int) -> Iterator[None]:
    try:
        yield
    except ArbitroError as error:
        raise error.within(*place) from None


def _members(given: TeamList, source: Source | None) -> Iterator[tuple[int, Recruit | Model]]:
    clan = given.clan(source)
    # Whoever sends files and an empty list is about to pick from them.
    picking = given.models or (given.files and "models" in given.model_fields_set)
    if source and not source.army.catalogue and not picking:
        for at, model in enumerate(source.army.models):
            yield at, Recruit(Pick.model_construct(model=model.name), model, source.sheet(model))
    for at, entry in enumerate(given.models):
        with _within("models", at):
            member, count = _member(entry, source, clan)
        yield from [(at, member)] * count


def _member(entry: object, source: Source | None, clan: str | None) -> tuple[Recruit | Model, int]:
    if source and isinstance(entry, str):
        named = recruit(Pick.model_construct(model=entry), source, clan, field="")
        # With no word on its loadout, any weapon that it may take can be used.
        has = {each.name for each in named.sheet.gear}
        spare = [each._replace(taken=False) for each in source.sheet(named.listed).gear if each.name not in has]
        return named._replace(sheet=replace(named.sheet, gear=[*named.sheet.gear, *spare])), 1
    if isinstance(entry, Mapping) and "model" in map(field_name, entry):
        if source is None:
            raise ArbitroError("model", Text("killteam-teams.no_file"))
        return recruit(picked := read(Pick, entry), source, clan), picked.count
    typed = read(_Typed, dict(entry) if isinstance(entry, Model) else entry)
    return Model.model_construct(**{name: value for name, value in typed if name != "count"}), typed.count


def recruit(picked: Pick, source: Source, clan: str | None, field: str = "model") -> Recruit:
    model = source.army.model(picked.model, field)
    sheet, outfit = source.sheet(model), None
    if source.army.catalogue:
        outfit = source.factions[sheet.faction].outfit(sheet.kind, picked.specialism, picked.loadout, clan)
        sheet = outfit.sheet or sheet
    elif picked.loadout or picked.specialism not in (None, sheet.specialism):
        raise ArbitroError("loadout" if picked.loadout else "specialism", Text("killteam-teams.roster_is_fixed"))
    if picked.level not in (None, sheet.level):
        groups = outfit.groups() if outfit else ()
        abilities = [
            one["name"]
            for each in groups
            if f"level {sheet.level + 1}" in fold(str(each["name"]))
            for one in each["options"]
        ]
        why = "killteam-teams.level_by_ability" if abilities and picked.level > sheet.level else "killteam-teams.level"
        raise ArbitroError("level", Text(why, level=sheet.level, abilities=abilities))
    return Recruit(picked, model, replace(sheet, name=picked.name or sheet.name), outfit)


def _about_the_file(recruits: Sequence[Recruit], source: Source | None) -> Iterator[Text]:
    if source and not source.army.catalogue:
        if len(source.army.models) > teams.MOST:
            yield Text("killteam-teams.roster_size", count=len(source.army.models), most=teams.MOST)
        for model in Counter(each.listed for each in recruits) - Counter(source.army.models):
            yield Text("killteam-teams.not_in_roster", model=model.name)
    for each in recruits:
        faults = each.outfit.faults() if each.outfit else ()
        yield from (Text("killteam-teams.of", name=each.sheet.name, fault=fault) for fault in faults)
    yield from beyond_the_teams_limits([each.outfit for each in recruits if each.outfit])


def _changed(sheet: WrittenModel, picked: Pick) -> Model:
    model = read_model(sheet)
    with _within("datasheet"):
        # Its friends' auras go by the name that it has been picked with.
        if "name" in map(field_name, picked.datasheet):
            raise ArbitroError("name", Text("killteam-teams.name_beside"))
        model = read(Model, dict(model) | {field_name(key): value for key, value in picked.datasheet.items()})
    for at, given in enumerate(picked.weapons):
        with _within("weapons", at):
            model = armed(model, sheet, given)
    return _with(model, abilities=(*model.abilities, *picked.abilities))


def _with(model: Model, **fields: Any) -> Model:
    return read(Model, dict(model) | fields)
