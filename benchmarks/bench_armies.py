"""Reading armies, and the matrix: `python -m benchmarks.bench_armies [CATALOGUES [ROSTER ROSTER]]`.

Without arguments the armies are made up, with the size and variety of the real ones: 379 models and 618 weapons.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from arbitro.cli.common import terminal
from arbitro.core.language import Text
from arbitro.games.killteam.advice.matrix import MatrixQuestion, work_out
from arbitro.games.killteam.armies.files import load_army
from arbitro.games.killteam.views import heatmap
from benchmarks.measure import peak_megabytes, report, timed
from tests.armies import writing

MODELS, WEAPONS, FACTIONS, TEAM = 379, 618, 26, 20

MELEE_TEXTS = (
    "Subtract 1 from hit rolls for this weapon.",
    "The bearer makes one additional attack with this weapon when it fights.",
    "Re-roll wound rolls of 1 for attacks made with this weapon.",
    "Re-roll failed wound rolls for this weapon. Attacks have an AP of -4 on a wound roll of 6+.",
    "Any hit roll of 6+ for this weapon scores 3 hits.",
    "This weapon wounds on a roll of 2+.",
)
RANGED_TEXTS = (
    "This weapon hits automatically.",
    "On any unmodified hit roll of 1 the bearer is slain.",
    "Any wound roll of 6+ for this weapon causes 1 mortal wound in addition to normal damage.",
    "Attacks made with this weapon have an AP of -3 on a wound roll of 6+.",
    "If the target is within half range, roll two dice for damage and discard the lowest.",
)
MODEL_TEXTS = (
    "The bearer has a 4+ invulnerable save.",
    "The bearer has a 5+ invulnerable save.",
    "Whenever this model loses a wound, roll a D6: on a 5+ the wound is ignored.",
    "When an Injury roll is made for this model, on an unmodified 6 it is restored to 1 wound and no flesh wounds.",
    "Re-roll the Nerve tests that this model fails.",
    "Add 1 to this model's Attacks in a round in which it charged.",
)
TYPES = ("Pistol 1", "Pistol 2", "Rapid Fire 1", "Rapid Fire 2", "Assault 1", "Assault 2", "Assault 3", "Assault D6")
TYPES += ("Heavy 1", "Heavy 3", "Heavy D3", "Heavy D6", "Grenade 1", "Grenade D6")


def made_up_weapon(rng, name):
    ap, damage = rng.choice((0, 0, 0, -1, -1, -2, -3, -4)), rng.choice(("1", "1", "1", "1", "2", "2", "3", "D3", "D6"))
    if melee := rng.random() < 0.42:
        line = f"Melee|Melee|{rng.choice(('User', 'User', '+1', '+2', 'x2'))}|{ap}|{damage}"
    else:
        line = f'24"|{rng.choice(TYPES)}|{rng.choice((3, 3, 4, 4, 4, 5, 5, 6, 7, 8, 9))}|{ap}|{damage}'
    return writing.weapon(
        name, line, rng.choice(MELEE_TEXTS if melee else RANGED_TEXTS) if rng.random() < 0.46 else "-"
    )


def made_up_profiles(rng, name):
    skill, wounds = rng.choice((2, 3, 3, 4, 4)), rng.choice((1, 1, 1, 1, 2, 2, 3, 4, 5, 6))
    body = f"{rng.choice((3, 4, 4, 5))} {rng.choice((3, 3, 4, 4, 5))} {wounds} {min(wounds, 4) + rng.randint(0, 1)}"
    line = f'6" {skill}+ {skill}+ {body} 8 {rng.choice((2, 3, 3, 3, 4, 4, 5, 6))}+'
    texts = [(at, text) for at, text in enumerate(MODEL_TEXTS) if rng.random() < (0.06 if at in (2, 3) else 0.2)]
    return [writing.stats(name, line), *(writing.ability(f"Gift {at}", text) for at, text in texts)]


def write_catalogues(folder, rng):
    (folder / "system.gst").write_bytes(writing.game_system())
    for faction in range(FACTIONS):
        entries = []
        for number in range(faction, MODELS, FACTIONS):
            names = [f"Weapon {each}" for each in range(number, WEAPONS, MODELS)]
            entries += [writing.entry(name, made_up_weapon(rng, name), shared="true") for name in names]
            name = f"Model {number}"
            entries.append(writing.entry(name, *made_up_profiles(rng, name), *map(writing.link, names), type="model"))
        (folder / f"{faction}.cat").write_bytes(writing.catalogue(f"Faction {faction}", *entries))
    return folder


def write_roster(file, rng, size):
    models = []
    for number in range(size):
        gear = [writing.selection(name, made_up_weapon(rng, name)) for name in ("Main", "Side", "Spare")]
        name = f"Model {number}"
        models.append(writing.selection(name, *made_up_profiles(rng, name), *gear, type="model"))
    file.write_bytes(writing.roster(*models))
    return file


def matrix_of(attackers, targets, progress=None):
    question = MatrixQuestion(attackers=load_army(attackers), targets=load_army(targets), effort=100)
    return work_out(question, progress)


def size_of(matrix):
    return f"{len(matrix.rows)} weapons x {len(matrix.columns)} models"


def command_seconds(*arguments):
    """The least processor time of a few runs of the whole command."""
    times = []
    for _ in range(5):
        start = sum(os.times()[2:4])
        subprocess.run([sys.executable, "-m", "arbitro", *map(str, arguments)], check=True, capture_output=True)
        times.append(sum(os.times()[2:4]) - start)
    return min(times)


def main(scratch, catalogues=None, red=None, blue=None):
    rng = random.Random(1)
    catalogues = catalogues or write_catalogues(scratch, rng)
    red = red or write_roster(scratch / "red.ros", rng, TEAM)
    blue = blue or write_roster(scratch / "blue.ros", rng, TEAM)

    seconds, army = timed(lambda: load_army(red))
    report(f"reading a roster of {len(army.models)} models, for the first time", seconds * 1000, "ms")
    shooter, target = army.labels()[0], load_army(blue).labels()[0]
    weapon = army.models[0].weapons[0].name
    odds = ("killteam", "odds", f"{red}:{shooter}", "--weapon", weapon, "--target", f"{blue}:{target}")
    report("`arbitro killteam odds` with two rosters, start to finish", command_seconds(*odds), "s", at_most=0.5)

    seconds, matrix = timed(lambda: matrix_of(red, blue))
    report(f"roster against roster, read and worked out ({size_of(matrix)})", seconds, "s", at_most=1)
    report(
        "`arbitro killteam matrix` for them, start to finish",
        command_seconds("killteam", "matrix", red, blue),
        "s",
        at_most=1,
    )
    large = write_roster(scratch / "large.ros", rng, 10 * TEAM)
    seconds, matrix = timed(lambda: matrix_of(large, blue))
    report(f"a roster ten times as large against the same one ({size_of(matrix)})", seconds, "s")

    with terminal.progress(Text("cli-armies.working")) as advance:
        seconds, matrix = timed(lambda: matrix_of(catalogues, catalogues, advance))
    report(f"all catalogues against all, read and worked out ({size_of(matrix)})", seconds, "s", at_most=60)
    seconds, _ = timed(lambda: (heatmap.to_csv(matrix, "en"), heatmap.to_svg(matrix, "en")))
    report("the same as CSV and SVG", seconds, "s")
    report("peak memory", peak_megabytes(), "MB", at_most=500)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), *sys.argv[1:4])
