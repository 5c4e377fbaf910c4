"""Turns the models and weapons named on a command line into a question. Each is `FILE:NAME` or a typed profile."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from arbitro.cli.common import terminal
from arbitro.cli.common.asking import naming
from arbitro.cli.common.options import Data, Given, whole_option
from arbitro.cli.killteam.asking import option_for
from arbitro.cli.killteam.options import attacker_of, situation_of, target_of
from arbitro.core import ArbitroError, Text
from arbitro.games.killteam.advice.loadouts import main_weapons, used_at_once
from arbitro.games.killteam.questions.wounds import MOST_ATTACKERS
from arbitro.games.killteam.state import shorthand
from arbitro.games.killteam.state.abilities import Ability
from arbitro.games.killteam.state.characteristics import parse_type
from arbitro.games.killteam.state.profiles import Weapon
from arbitro.inputs import Form, listed, read, shown
from arbitro.inputs.documents import parse_documents, read_documents
from arbitro.inputs.fields import LONGEST_NAME

if TYPE_CHECKING:
    from arbitro.games.killteam.armies.army import Army
    from arbitro.games.killteam.armies.teams import WrittenModel
    from arbitro.games.killteam.state.datasheets import Model


_IN_FILE = re.compile(r"(.*?\.(?:(?:ros|cat|gst)z?|json|toml|ya?ml))(?::(.*))?", re.IGNORECASE | re.DOTALL)


class Armies(dict[str, "Army"]):
    """The files named so far, each read once. A setup's army is the models of all its teams."""

    def __init__(self) -> None:
        self.sheets: dict[int, WrittenModel] = {}

    def __missing__(self, path: str) -> "Army":
        from arbitro.cli.killteam.teams import TEAM_FILES, army_in
        from arbitro.games.killteam.armies.files import Source, open_army

        if path.lower().endswith(TEAM_FILES):
            self[path], sheets = army_in(path)
        else:
            source = Source(open_army(path))
            self[path] = source.army
            sheets = [source.sheet(model) for model in source.army.models]
        self.sheets |= {id(model): sheet for model, sheet in zip(self[path].models, sheets, strict=True) if sheet}
        return self[path]

    def find(self, text: str, flag: str) -> "tuple[Army, str] | None":
        """The army and the name in `FILE:NAME`, or None if the text names no file."""
        if match := _IN_FILE.fullmatch(text):
            path, name = match[1], match[2]
        else:
            path, _, name = text.rpartition(":")
            if not path or not (path.startswith(("example", "ejemplo")) or _exists(path)):
                return None
        army = self[path]
        if not name:
            raise ArbitroError(flag, Text("cli-killteam.name_missing", known=listed(m.name for m in army.models)))
        return army, name


def _exists(path: str) -> bool:
    try:
        return Path(path).expanduser().exists()
    except (OSError, RuntimeError):
        return False


def _data(form: Form) -> Data:
    return form.model_dump(mode="json", exclude_defaults=True)


def _known_as(model: "Model") -> Data:
    """A player's own name for a model can be as bare as `1 / 2`, so its datasheet goes beside it."""
    renamed = model.datasheet and model.datasheet not in model.name
    return {"name": f"{model.name} ({model.datasheet})"[:LONGEST_NAME] if renamed else model.name}


def target_named(text: str, melee: bool | None, armies: Armies | None = None) -> Data:
    if found := (Armies() if armies is None else armies).find(text, "--target"):
        model = found[0].model(found[1], "--target", as_target=True)
        return _data(model.target(melee)) | _known_as(model)
    with naming(lambda _: "--target"):
        return shorthand.parse_model(text)


class Sides:
    """Who attacks with what. Each attacker uses those of the weapons named that it carries."""

    def __init__(self, given: Given, attackers: Sequence[str]) -> None:
        self.given, self.armies, self.melee, weapons = given, Armies(), given["melee"], given["weapon"] or []
        self.notes: list[Text] = []
        lent = [self._lent(text, armed=bool(attackers)) for text in weapons]
        names = [text for text, weapon in zip(weapons, lent, strict=True) if weapon is None]
        models = [self._attacker(text, names if len(attackers) == 1 else []) for text in attackers]
        carried = {name: self._carriers(name, models) for name in names}
        self.attacks: list[tuple[Model | None, list[Data]]] = []
        for at, model in enumerate(models):
            own = [
                self._wielded(weapon, model, text) if weapon else carried[text].get(at)
                for text, weapon in zip(weapons, lent, strict=True)
            ]
            self.attacks.append((model, [dict(each) for each in own if each] or self._usual(model)))
        for name in names:
            self._note_copies(name, names.count(name), models, carried[name])
        if not attackers:
            if not weapons and not self.melee:
                raise ArbitroError("--weapon", Text("cli-killteam.weapon_missing"))
            self.attacks = [(None, [each for each in lent if each] or [{"type": "Melee", "strength": "User"}])]

    def _lent(self, text: str, *, armed: bool) -> Data | None:
        """A weapon that is typed or comes from a file, or None for the name of one of the attacker's own."""
        if found := self.armies.find(text, "--weapon"):
            return _data(found[0].weapon(found[1], "--weapon"))
        if armed and not shorthand.looks_like_weapon(shorthand.addition(text)[0]):
            return None
        if face := shorthand.damage_looks_random(text):
            self.notes.append(Text("cli-killteam.fixed_damage", face=face))
        with naming(lambda _: "--weapon"):
            return shorthand.parse_weapon(text)

    def _attacker(self, text: str, weapons: Sequence[str]) -> "Model":
        found = self.armies.find(text, "FILE:MODEL")
        if found is None:
            raise ArbitroError("FILE:MODEL", Text("cli-killteam.not_in_file", value=shown(text)))
        return found[0].model(found[1], "FILE:MODEL", weapons=[shorthand.addition(each)[0] for each in weapons])

    def _wielded(self, weapon: Data, model: "Model", text: str) -> Data:
        """A typed weapon has its bearer's abilities. One from a file has come with another's."""
        from arbitro.games.killteam.armies.arming import wielded
        from arbitro.games.killteam.armies.teams import together

        if (sheet := self.armies.sheets.get(id(model))) is None or self.armies.find(text, "--weapon"):
            return weapon
        with naming(lambda field: option_for(f"weapon.{field}")):
            return _data(wielded(read(Weapon, weapon), *together([sheet], as_team=False)))

    def _carriers(self, name: str, models: Sequence["Model"]) -> dict[int, Data]:
        from arbitro.games.killteam.armies.arming import added_to

        found, faults, (name, more) = {}, [], shorthand.addition(name)
        for at, model in enumerate(models):
            try:
                weapon = model.weapon(name, "--weapon")
            except ArbitroError as error:
                faults.append(error)
                continue
            with naming(lambda field: option_for(f"weapon.{field}")):
                found[at] = _data(added_to(weapon, shorthand.parse_weapon(more)))
        ambiguous = [fault for fault in faults if fault.text.id == "rulings.ambiguous"]
        if ambiguous or not found:
            raise (ambiguous or faults)[0]
        return found

    def _note_copies(self, name: str, named: int, models: Sequence["Model"], carriers: dict[int, Data]) -> None:
        for at in carriers:
            weapon = models[at].weapon(shorthand.addition(name)[0])
            if named < (copies := len(used_at_once(models[at], weapon))):
                said = Text("cli-killteam.carries_more", model=models[at].name, copies=copies, weapon=weapon.name)
                self.notes.append(said)

    def _usual(self, model: "Model") -> list[Data]:
        """With no weapon named: its one main weapon."""
        candidates = main_weapons(model, melee=self.melee)
        if len(candidates) > 1:
            known = listed(weapon.name or str(weapon.type) for weapon in (candidates if self.melee else model.weapons))
            raise ArbitroError("--weapon", Text("cli-killteam.which_weapon", model=model.name, known=known))
        return [_data(weapon) for weapon in used_at_once(model, candidates[0])]

    def _able(self, model: Data, option: str) -> Data:
        """With the player's own abilities, all in use."""
        own = [each for text in self.given[option] or () for each in _abilities(text, f"--{option.replace('_', '-')}")]
        if not own:
            return model
        chosen = [each.name for each in own if each.chosen]
        return model | {"abilities": [*model.get("abilities", ()), *map(_data, own)], "using": chosen}

    def question(self, targets: Sequence[str], splits: Sequence[str] = ()) -> Data:
        """An attack, or a volley if there are several attackers or targets. People are shown the notes on it."""
        attacker, target, situation = attacker_of(self.given), target_of(self.given), situation_of(self.given)
        attacks, melee = [], False
        for model, weapons in self.attacks:
            melee = _is_melee(weapons[0])
            if len(splits) > len(weapons):
                raise ArbitroError("--split", Text("cli-killteam.one_split_each"))
            if 0 < len(splits) < len(weapons):
                self.notes.append(Text("cli-killteam.splits_missing", count=len(weapons) - len(splits)))
            for weapon, split in zip(weapons, splits, strict=False):
                weapon["split"] = split.replace(",", " ").split()
                if len(weapon["split"]) > len(targets):
                    raise ArbitroError("--split", Text("cli-killteam.split_too_long", count=len(targets)))
            profile = _data(model.attacker(melee)) | _known_as(model) if model else {}
            attacks.append(
                {"attacker": self._able(profile | attacker, "ability"), "weapons": weapons, "situation": situation}
            )
        attacks *= whole_option("--models", self.given["models"] or 1, 1, MOST_ATTACKERS)
        named = [self._able(target_named(text, melee, self.armies) | target, "target_ability") for text in targets]
        for note in [] if self.given["json"] else dict.fromkeys(map(terminal.words, self.notes)):
            terminal.say(note, style="yellow")
        if len(attacks) == len(named) == 1:
            return {"ask": "killteam.attack", **attacks[0], "target": named[0]}
        return {"ask": "killteam.volley", "attacks": attacks, "targets": named}


def _abilities(text: str, option: str) -> list[Ability]:
    """In braces, or in a file."""
    with naming(lambda field: f"{option} ({field})" if field and field != ".yaml" else option):
        documents = parse_documents(text, ".yaml") if text.lstrip().startswith("{") else read_documents(text)
        return [read(Ability, each) for each in documents]


def _is_melee(weapon: Data) -> bool:
    try:
        return parse_type(weapon.get("type")).kind == "melee"
    except ArbitroError:
        # The question's own check reports it, with its field.
        return False
