"""Every game's army files, in each format and mangled: each gives an army that can be used, or a clear error."""

import base64
import copy
import json
import random
import re
from xml.etree.ElementTree import fromstring, tostring

import pytest

import arbitro
from arbitro import ArbitroError
from arbitro.inputs.files import example
from arbitro.service.armies import Upload, armies
from arbitro.service.calls import Call, json_reply
from tests.armies import faction
from tests.armies.writing import EDITION, as_json, catalogue, entry, link, node, required, zipped
from tests.fuzz.trials import LENGTH
from tests.saves.mutation import mutated
from tests.warpath import test_armies as warpath
from tests.whfb import rosters as whfb

WORDS = [
    "",
    " ",
    "-",
    "*",
    "0",
    "-1",
    "2.5",
    "999",
    "9" * 30,
    "9" * 5000,
    "1e308",
    "nan",
    "inf",
    "²",
    "٣",
    "D0",
    "99D6",
]
WORDS += ["0+", "9+", "x0", "x99", "1/2", "3(4)", "(", "(0)", "[999]", "true", "model", "unit", "ñ" * 300, "<b>", "a:b"]
NUMBERS = ["0", "1", "7", "11", "101", "999", "10001", "9" * 12, "9" * 5000, "-1", "²", "1.5"]


def _warpath_roster():
    gear = warpath.gun("Lobber", special="Blast (D6)", points=20, tag="selection")
    units = warpath.unit("Picket Team (5)", rules=["Zap! (2)", "Tough (2)"], parts=gear, tag="selection", number=2)
    force = f'<force name="F"><selections>{units}</selections></force>'
    return f'<roster name="Mine" {warpath.SYSTEM}><forces>{force}</forces></roster>'.encode()


def _whfb_catalogue():
    horse = entry("Horse", whfb.stats("Horse", "8 3 0 3 3 1 3 1 5"), required())
    mounts = node("selectionEntryGroup", horse, entry("Mule"), required(1, "max"), name="Mounts")
    soldiers = entry("Soldier", required(10), whfb.points(5), type="model")
    parts = whfb.stats("Soldier"), soldiers, mounts, link("Shield", required()), entry("Musician")
    realm = catalogue("Realm", entry("Levy", *parts, type="unit"), entry("Shield", shared="true"))
    return realm.replace(EDITION.encode(), whfb.INCHES.encode())


# For each game and kind of army: the file to mangle, and any that go with it.
ARMIES = {
    ("killteam", "roster"): [example("killteam", "red.ros").read_bytes()],
    ("killteam", "catalogue"): [faction.CATALOGUE, faction.SYSTEM],
    ("whfb", "roster"): [example("whfb", "wardens.ros").read_bytes()],
    ("whfb", "spanish roster"): [example("whfb", "raiders.ros").read_bytes()],
    ("whfb", "catalogue"): [_whfb_catalogue()],
    ("warpath", "roster"): [_warpath_roster()],
    ("warpath", "catalogue"): [warpath.CATALOGUE.encode()],
}
PACKINGS = {
    "plain": lambda data: data,
    "zip": lambda data: zipped({"a.ros": data}),
    "zip in a zip": lambda data: zipped({"folder/a.rosz": zipped({"a.ros": data}), "notes.txt": b"?"}),
}

every_army = pytest.mark.parametrize(("game", "kind"), ARMIES)


def formats(data, kind):
    return [data, as_json(data)] if kind.endswith("roster") else [data]


def sent(*contents):
    return [{"name": f"{at}.ros", "content": base64.b64encode(each).decode()} for at, each in enumerate(contents)]


def upload(*contents):
    body = json.dumps({"files": sent(*contents), "packed": True}).encode()
    return json.loads(json_reply(armies(Call("POST", "/armies", body=body, spoken="es"))).body)


def use(game, *contents):
    reply = upload(*contents)
    json.dumps(reply, allow_nan=False)
    if game == "killteam":
        for model in reply["army"].get("models", ())[:1]:
            arbitro.ask({"ask": "killteam.team", "files": sent(*contents), "models": [model["name"]]}, lang="es")


def reworded(text, others, rng):
    how = rng.random()
    if how < 0.4 and (numbers := list(re.finditer(r"\d+", text))):
        start, end = rng.choice(numbers).span()
        return text[:start] + rng.choice(NUMBERS) + text[end:]
    return rng.choice(others) if how < 0.6 else f"{text} ({rng.choice(NUMBERS)})" if how < 0.7 else rng.choice(WORDS)


def mangled(data, rng, changes):
    """Still well formed, with elements lost, repeated or moved, and odd values. It notes its `changes`."""
    root = fromstring(re.sub(rb' xmlns="[^"]*"', b"", data))
    for _ in range(rng.randint(1, 8)):
        parent, element = rng.choice([(each, child) for each in root.iter() for child in each] or [(root, root)])
        if (how := rng.random()) < 0.1 and element is not root:
            parent.remove(element)
            changes.append(["lost", element.tag, element.get("name")])
        elif how < 0.25:
            holder = rng.choice(list(root.iter(parent.tag)))
            holder.extend(
                [copy.deepcopy(element)] * rng.choice([1, 1, 1, 45] if len(tostring(element)) < 2000 else [1])
            )
            changes.append(["repeated", element.tag, element.get("name")])
        elif (element.text or "").strip():
            element.text = reworded(element.text, [each.text or "" for each in root.iter(element.tag)], rng)
            changes.append([element.get("name"), element.text[:50]])
        elif element.keys():
            key = rng.choice(element.keys())
            element.set(
                key, reworded(element.get(key), [each.get(key) for each in root.iter() if key in each.attrib], rng)
            )
            changes.append([element.tag, element.get("name", "")[:50], key, element.get(key)[:50]])
    return tostring(root)


def figures(root):
    """Each place with a number in it: its sort, its element, and its attribute unless it is the text."""
    for element in root.iter():
        name = element.get("name") if element.tag == "characteristic" else None
        for key, text in [*element.items(), (None, element.text or "")]:
            if re.search(r"\d", text) and not re.search("(?i)id$|version|revision", key or ""):
                yield (element.tag, name, key), element, key


def test_every_game_that_takes_files_has_samples():
    [games, _] = Upload.model_json_schema()["properties"]["game"]["anyOf"]
    assert {(game, kind) for game in games["enum"] for kind in ("roster", "catalogue")} <= set(ARMIES)


@every_army
def test_each_format_and_packing_gives_the_same_army(game, kind):
    data, *others = ARMIES[game, kind]
    found = [upload(pack(each), *others)["army"] for each in formats(data, kind) for pack in PACKINGS.values()]
    assert found[0].get("models") or found[0]["units"]
    assert all(each == found[0] for each in found)


@every_army
def test_well_formed_but_odd(trials, game, kind):
    rng, (data, *others) = random.Random(game + kind), ARMIES[game, kind]
    for _ in range(15 * LENGTH):
        odd = mangled(data, rng, changes := [])
        with trials.of(changes):
            use(game, odd, *others)
    trials.check()


@every_army
def test_an_odd_figure_wherever_there_is_one_of_a_kind(trials, game, kind):
    """Such as every model's Wounds, every number in a name, or every cost."""
    rng, (data, *others) = random.Random(game + kind), ARMIES[game, kind]
    sound = fromstring(re.sub(rb' xmlns="[^"]*"', b"", data))
    tries = [(sort, odd) for sort in dict.fromkeys(sort for sort, _, _ in figures(sound)) for odd in (*NUMBERS, *WORDS)]
    for wanted, odd in rng.sample(tries, min(len(tries), 25 * LENGTH)):
        root = copy.deepcopy(sound)
        for element, key in [(element, key) for sort, element, key in figures(root) if sort == wanted]:
            if key:
                element.set(key, re.sub(r"[\d.]+", odd, element.get(key)))
            else:
                element.text = re.sub(r"\d+", odd, element.text)
        with trials.of([wanted, odd[:50]]):
            use(game, tostring(root), *others)
    trials.check()


@pytest.mark.parametrize(("game", "kind"), [each for each in ARMIES if each[1].endswith("roster")])
def test_json_of_the_wrong_shape(trials, game, kind):
    rng, sound = random.Random(game + kind), json.loads(as_json(ARMIES[game, kind][0]))
    for at in range(10 * LENGTH):
        odd = json.dumps(mutated(mutated(mutated(sound, rng), rng), rng)).encode()
        with trials.of(at):
            use(game, odd)
    trials.check()


@every_army
def test_damaged_bytes(trials, game, kind):
    rng, (data, *others) = random.Random(game + kind), ARMIES[game, kind]
    for packed in [pack(each) for each in formats(data, kind) for pack in PACKINGS.values()] * 3 * LENGTH:
        # A zip's index is at its end.
        cut = rng.choice([rng.randrange(len(packed)), len(packed) - rng.randrange(1, 150)])
        noise, lost = rng.randbytes(rng.randrange(4)), rng.choice([0, 1, 2, 3, 200, len(packed)])
        with trials.of([len(packed), cut, noise, lost]):
            use(game, packed[:cut] + noise + packed[cut + lost :], *others)
    trials.check(answers=0)


@every_army
def test_zips_too_deep_or_too_large_are_refused_by_name(game, kind):
    data, pack = ARMIES[game, kind][0], PACKINGS["zip in a zip"]
    for packed, why in (zipped({"b.rosz": pack(data)}), "zip_in_zip"), (pack(data + b" " * 13_000_000), "bomb"):
        with pytest.raises(ArbitroError) as refused:
            upload(packed)
        assert (refused.value.field, refused.value.text.id) == ("0.ros", f"armies.{why}")
