"""Each analysis against its slow twin: the same attacks, asked one by one."""

import csv
import io
import json
import random
from fractions import Fraction
from itertools import product
from xml.etree.ElementTree import fromstring

import pytest

import arbitro
from arbitro import ArbitroError
from arbitro.chance.odds.cases import within_budget
from arbitro.chance.work import WORK
from arbitro.cli.common import terminal
from arbitro.core.budget import allowing
from arbitro.core.errors import TooMuchWork
from arbitro.games.killteam.advice.matrix import MatrixQuestion, work_out
from arbitro.games.killteam.armies.files import load_army
from arbitro.inputs.files import example
from arbitro.inputs.forms import read
from tests.armies.writing import gear, model, roster

RED, BLUE = example("killteam", "red.ros"), example("killteam", "blue.ros")
PLASMA = {"name": "Hot", "type": "Rapid Fire 1", "strength": 8, "ap": -3, "damage": 2, "overheats": "out_of_action"}


def data(form):
    return form.model_dump(mode="json")


def ask(name, **fields):
    return arbitro.ask({"ask": f"killteam.{name}", **fields})


def chance(odds):
    return Fraction(odds["out_of_action"].get("true", 0))


def said(answer):
    return " ".join(step["text"] for step in answer["steps"])


@pytest.mark.parametrize("situation", [{}, {"long_range": True, "obscured": True, "near_cover": True}])
def test_each_cell_of_the_matrix_is_that_attacks_odds(situation):
    blue, red = load_army(BLUE), load_army(RED)
    for attackers, targets in ((red, blue), (blue, red)):
        result = ask("matrix", attackers=data(attackers), targets=data(targets), situation=situation)["result"]
        assert len(result["targets"]) == len({each.name for each in targets.models})
        assert len(result["weapons"]) == len({(m.name, w.name) for m in attackers.models for w in m.weapons})
        for row, cells in zip(result["weapons"], result["out_of_action"], strict=True):
            bearer = attackers.model(row["model"])
            weapon = bearer.weapon(row["weapon"])
            assert row["copies"] == (1 if weapon.melee else bearer.carrying(weapon).copies)
            attack = {"attacker": data(bearer.attacker(row["melee"])), "weapons": [data(weapon)] * row["copies"]}
            for column, cell in zip(result["targets"], cells, strict=True):
                target = data(targets.model(column["model"]).target(row["melee"]))
                alone = ask("attack", mode="odds", target=target, situation=situation, **attack)
                assert Fraction(cell) == chance(alone["odds"])


def test_the_matrix_names_what_it_leaves_out():
    answer = ask(
        "matrix",
        attackers=data(load_army(RED)),
        targets=data(load_army(BLUE)),
        situation={"advanced": True},
        melee=False,
    )
    assert [row["weapon"] for row in answer["result"]["weapons"]] == ["Ash thrower"]
    assert "Long rifle" in said(answer)
    assert answer["unapplied"] == ["Reef Hide"]


def test_names_stay_text_in_the_csv_and_the_svg():
    names = ["=1+1", "+x", "-y", "@z", '<script>"&']
    models = [
        {
            "name": n,
            "skill": 4,
            "toughness": 3,
            "wounds": 1,
            "weapons": [{"name": n, "type": "Assault 1", "strength": 3}],
        }
        for n in names
    ]
    answer = ask("matrix", attackers=models, targets=models, picture=True, csv=True)
    header, *rows = csv.reader(io.StringIO(answer["csv"]))
    safe = ["'=1+1", "'+x", "'-y", "'@z", '<script>"&']
    assert header[2:-1] == [row[0] for row in rows] == [row[1] for row in rows] == safe
    assert rows[0][2] == "0.125000"
    picture = fromstring(answer["svg"])
    assert {*names, "13"} <= {each.text for each in picture.iter()}
    assert not [each for each in picture.iter() if "script" in each.tag]


def test_a_matrix_past_its_limit_is_refused():
    models = [
        {"name": f"{n}", "skill": 4, "toughness": 3, "wounds": 1, "weapons": ["Assault 1 S3"]} for n in range(201)
    ]
    with pytest.raises(ArbitroError, match="40401 cells"):
        ask("matrix", attackers=models, targets=models)


class TestWeapons:
    def gunner(self, **more):
        weapons = [PLASMA | {"name": "Cool", "strength": 7, "damage": 1, "overheats": None}, PLASMA, "Pistol 1 S4"]
        carried = [{"name": name, "part_of": "Gun", "range": 24} for name in ("Cool", "Hot")]
        return {"skill": 3, "weapons": weapons, "carried": carried, **more}

    def test_each_option_has_the_odds_of_its_attack(self):
        red, target = load_army(RED), load_army(BLUE).model("speaker")
        for bearer in red.models:
            answer = ask(
                "weapons", attacker=data(bearer) | {"flesh_wounds": 2}, target=data(target) | {"wounds_left": 2}
            )
            for option, weapons in zip(answer["result"]["options"], answer["weapons"], strict=True):
                attacker = data(bearer.attacker(option["melee"])) | {"flesh_wounds": 2}
                mark = data(target.target(option["melee"])) | {"wounds_left": 2}
                odds = ask("attack", mode="odds", attacker=attacker, weapons=weapons, target=mark)["odds"]
                assert Fraction(option["out_of_action"]) == chance(odds)
                assert option["attacker_out_of_action"] == odds.get("attacker_out_of_action", {}).get("true", "0")

    @pytest.mark.parametrize(("worth", "best", "verdict"), [(0.5, "Cool", "is not worth"), (5, "Hot", "is worth")])
    def test_supercharging_pays_only_against_a_valuable_target(self, worth, best, verdict):
        answer = ask("weapons", attacker=self.gunner(), target="T4 W1 Sv3+", worth=worth, melee=False)
        assert answer["result"]["options"][0]["text"] == best
        assert f"Hot {verdict} the risk" in said(answer)

    def test_distance_settles_range_and_long_range(self):
        def cool(**fields):
            options = ask("weapons", attacker=self.gunner(), target="T4 W1", melee=False, **fields)["result"]["options"]
            return {each["text"]: each["out_of_action"] for each in options}.get("Cool")

        assert cool(distance=12) == cool() != cool(distance=12.5) == cool(situation={"long_range": True})
        assert cool(distance=25) is None

    def test_guns_fire_together_but_not_two_profiles_of_one(self):
        attacker = self.gunner()
        attacker["weapons"].append({"name": "Pod", "type": "Assault 2", "strength": 5})
        options = ask("weapons", attacker=attacker, target="T4 W2", melee=False)["result"]["options"]
        assert {each["text"] for each in options} == {"Cool", "Hot", "Pistol 1", "Pod", "Cool + Pod", "Pod + Hot"}

    def test_a_limited_weapon_shares_the_attacks(self):
        claw = {"name": "Claw", "type": "Melee", "strength": 8, "ap": -3, "most_attacks": 1}
        attacker = {
            "skill": 3,
            "strength": 3,
            "attacks": 3,
            "weapons": [{"name": "Club", "type": "Melee", "strength": "User"}, claw],
        }
        best = ask("weapons", attacker=attacker, target="T4 W1 Sv3+")["result"]["options"][0]
        assert set(best["text"].split(" + ")) == {"Club (2 attacks)", "Claw (1 attack)"}

    def test_a_typed_shooter_needs_no_strength(self):
        options = ask("weapons", attacker={"skill": 3, "weapons": ["Heavy 1 S4"]}, target="T4 W1")["result"]["options"]
        assert [each["text"] for each in options] == ["Heavy 1"]

    def test_very_many_weapons_are_only_partly_combined(self):
        weapons = [{"name": f"Club {n}", "type": "Melee", "strength": 4} for n in range(500)]
        answer = ask("weapons", attacker={"skill": 3, "attacks": 2, "weapons": weapons}, target="T4 W1")
        assert "only some were compared" in said(answer)

    def test_no_usable_weapon_is_an_illegal_answer(self):
        answer = ask("weapons", attacker=self.gunner(), target="T4 W1", melee=False, situation={"advanced": True})
        assert (answer["legal"], answer["broken"]) == (False, ["KT-2"])


class TestSplit:
    targets = ("T3 W1 Sv5+", "T4 W2 Sv3+", "T3 W1 Sv4+ drones=1 flesh_wounds=1")

    @pytest.mark.parametrize(
        ("attacker", "weapon"),
        [
            ({"skill": 3}, {"type": "Rapid Fire 2", "strength": 5, "ap": -1}),
            ({"skill": 3}, PLASMA | {"hit_rolls": "D3", "strength": "D6"}),
            ({"skill": 3, "attacks": 2}, {"type": "Melee", "strength": 5, "extra_attacks": 1, "damage": "D3"}),
            ({"skill": 3, "attacks": 2, "reroll": True}, {"type": "Melee", "strength": 5, "extra_attacks": 1}),
        ],
    )
    def test_the_best_is_the_best_of_every_legal_volley(self, attacker, weapon):
        attack = {"attacker": attacker, "situations": [{"obscured": True}, {}, {"long_range": True}]}
        means = {}
        for split in filter(any, product(range(5), repeat=3)):
            volley = ask(
                "volley", mode="odds", attacks=[attack | {"weapons": [weapon | {"split": split}]}], targets=self.targets
            )
            if volley["legal"]:
                means[split] = sum(int(out) * Fraction(each) for out, each in volley["odds"]["targets_out"].items())
        answer = ask("split", weapons=[weapon], targets=self.targets, **attack)
        options = answer["result"]["options"]
        assert Fraction(options[0]["expected_out"]) == max(means.values())
        # A model may hold back some of its blows, but that is never advised.
        assert f"{sum(not weapon.get('extra_attacks') or sum(split) == 3 for split in means)} ways" in said(answer)
        assert all(means[tuple(each["split"][0])] == Fraction(each["expected_out"]) for each in options)

    def test_random_shots_have_a_split_for_each_roll(self):
        fields = {"attacker": {"skill": 3}, "targets": self.targets[:2]}
        options = ask("split", weapons=["Assault D3 S4"], **fields)["result"]["options"]
        fixed = [ask("split", weapons=[f"Assault {n} S4"], **fields)["result"]["options"][0] for n in (1, 2, 3)]
        assert options == [each | {"rolled": n} for n, each in enumerate(fixed, 1)]
        with pytest.raises(ArbitroError, match="Roll them"):
            ask("split", weapons=["Assault D3 S4"] * 2, **fields)

    def test_too_many_splits_are_refused(self):
        with pytest.raises(ArbitroError, match="too many ways"):
            ask("split", attacker={"skill": 3}, weapons=["Assault 100 S4"], targets=["T3 W1"] * 100)


class TestRounds:
    def rounds(self, **fields):
        return ask("rounds", **fields)["result"]["rounds"]

    def test_rounds_are_like_as_many_attackers_in_turn(self):
        attack, target = (
            {"attacker": {"skill": 4}, "weapons": ["Assault D3 S5 D1D3"]},
            "T4 W3 Sv4+ reanimation drones=1",
        )
        for number, each in enumerate(self.rounds(target=target, rounds=3, **attack), 1):
            volley = ask("volley", mode="odds", attacks=[attack] * number, targets=[target])
            assert Fraction(each["out_of_action"]) == chance(volley["odds"]["targets"][0])

    def test_a_bearer_that_falls_attacks_no_more(self):
        weapon = {"type": "Pistol 1", "strength": 1, "overheats": "out_of_action"}
        rounds = self.rounds(attacker={"skill": 4}, weapons=[weapon], target="T4 W9", rounds=3)
        assert [Fraction(each["attacker_out_of_action"]) for each in rounds] == [
            1 - Fraction(5, 6) ** n for n in (1, 2, 3)
        ]

    def test_the_tactical_reroll_comes_back_each_round(self):
        weapon = {"type": "Pistol 1", "strength": 4, "auto_hit": True}
        rounds = self.rounds(
            attacker={"skill": 4, "reroll": True}, weapons=[weapon], target="T4 W1 flesh_wounds=3", rounds=2
        )
        assert [each["out_of_action"] for each in rounds] == ["3/4", "15/16"]


class TestCommands:
    def test_roster_json_has_every_model_and_weapon(self, cli):
        listed = json.loads(cli("roster", BLUE, "--json").out)
        assert (listed["name"], len(listed["models"])) == ("Blue Tide", 7)
        stalker = listed["models"][1]
        assert [stalker[each] for each in ("toughness", "wounds", "save", "unapplied")] == [4, 4, 5, ["Reef Hide"]]
        assert stalker["conditional"] == ["Ambush", "Deep Calm"]
        assert [each["name"] for each in stalker["weapons"]] == ["Hooked claws"]

    def test_roster_speaks_spanish_and_fails_cleanly(self, cli, tmp_path):
        assert "No se aplica Reef Hide" in " ".join(cli("roster", BLUE, "stalker", "--lang", "es").out.split())
        run = cli("roster", tmp_path / "none.ros", "--json")
        assert (run.status, list(json.loads(run.out))) == (2, ["error"])

    def test_one_of_several_namesakes_keeps_its_number(self, cli, tmp_path):
        (tmp_path / "a.ros").write_bytes(roster(model("Gunner", gear("Rifle")), model("Gunner", gear("Flamer"))))
        assert "Gunner #2" in cli("roster", tmp_path / "a.ros", "gunner 2").out
        assert (
            json.loads(cli("roster", tmp_path / "a.ros", "Gunner #1", "--json").out)["models"][0]["label"]
            == "Gunner #1"
        )

    def test_each_weapon_keeps_to_one_line_of_80_columns(self, cli, monkeypatch):
        monkeypatch.setattr(terminal.console(), "_width", 80)
        lines = cli("killteam", "weapons", f"{RED}:gunner", "--target", f"{BLUE}:speaker", "--lang", "es").out.split(
            "\n"
        )
        assert "Sun lance - Supercharge █▋ 13,7 % 1,37 30,6 %" in [" ".join(line.split()) for line in lines]

    def test_matrix_draws_and_saves(self, cli, tmp_path):
        run = cli("killteam", "matrix", RED, BLUE, "--svg", tmp_path / "m.svg", "--csv", tmp_path / "m.csv")
        assert "Cinder pistol 0 0 11 6 15 8" in " ".join(run.out.split())
        assert fromstring((tmp_path / "m.svg").read_text(encoding="utf-8")).tag.endswith("svg")
        assert (tmp_path / "m.csv").read_text(encoding="utf-8-sig") == cli(
            "killteam", "matrix", RED, BLUE, "--csv", "-"
        ).out
        assert json.loads(cli("killteam", "matrix", RED, BLUE, "--json").out)["result"]["out_of_action"][0][2] == "1/9"

    def test_a_huge_matrix_is_summed_up(self, cli, tmp_path):
        (tmp_path / "a.ros").write_bytes(roster(*(model(f"M{n}", gear("Gun")) for n in range(110))))
        assert "too large to draw" in cli("killteam", "matrix", tmp_path / "a.ros", tmp_path / "a.ros").out

    def test_advice(self, cli):
        speaker = ("--target", f"{BLUE}:speaker")
        assert "no compensa el riesgo" in cli("killteam", "weapons", f"{RED}:gunner", *speaker, "--lang", "es").out
        assert "round 3" in cli("killteam", "rounds", f"{RED}:marksman", *speaker, "--rounds", "3").out
        typed = ("--skill", "3", "--weapon", "Assault 2 S4", "--target", "T3 W1", "--target", "T3 W1")
        assert "2 on target 1." in cli("killteam", "split", *typed, "--for", "2=obscured long_range save=2").out
        assert cli("killteam", "split", *typed, "--for", "3=obscured").status == 2
        assert "--rounds" in cli("killteam", "rounds", f"{RED}:marksman", *speaker, "--rounds", "0").err


def test_odd_questions_give_an_answer_or_our_error():
    rng = random.Random(3)
    captain, diver = data(load_army(RED).models[0]), data(load_army(BLUE).models[4])
    questions = [
        {"ask": "killteam.matrix", "attackers": [captain], "targets": [diver], "picture": True, "csv": True},
        {"ask": "killteam.weapons", "attacker": captain, "target": diver, "distance": 5, "worth": 2},
        {
            "ask": "killteam.split",
            "attacker": {"skill": 3, "attacks": 2},
            "weapons": [PLASMA],
            "targets": ["T3 W1", "T4 W2"],
        },
        {"ask": "killteam.rounds", "attacker": {"skill": 3}, "weapons": [PLASMA], "target": "T3 W2", "rounds": 2},
    ]
    values = [None, 0, 1, 3, -1, "D3", "Melee", "", True, [], {}, [0], "x2", 10**9, "T3 W1"]
    answered = 0
    for _ in range(400):
        question = json.loads(json.dumps(rng.choice(questions)))
        holder, key = question, rng.choice(list(question))
        while isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.85:
            holder = holder[key]
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = rng.choice(values)
        try:
            answered += bool(json.dumps(arbitro.ask(question)))
        except ArbitroError:
            continue
    assert answered > 50


def test_a_matrix_far_past_its_budget_is_refused_after_a_sample_of_its_cells():
    def fighter(n):
        gun = {"name": f"Gun {n}", "type": f"Assault {n % 30 + 61}", "strength": n % 13 + 1, "damage": f"D6+{n % 19}"}
        return {"name": n, "skill": 3, "toughness": n % 11 + 1, "wounds": n + 1, "weapons": [gun]}

    army, done = [fighter(n) for n in range(190)], [0]
    with pytest.raises(TooMuchWork):
        work_out(read(MatrixQuestion, {"attackers": army, "targets": army}), lambda cells, _: done.append(cells))
    assert done[-1] < 190 * 190 / 20


@pytest.mark.parametrize("heavy", range(0, 100, 10))
def test_one_heavy_case_in_the_sample_does_not_refuse_what_fits(heavy):
    with allowing(5):
        for done, _ in enumerate(within_budget(range(2000))):
            WORK.spend(1_000_000 if done == heavy else 100)
    assert done == 1999


def test_weapons_that_cannot_be_used_do_not_count_towards_a_matrixs_size(monkeypatch):
    monkeypatch.setattr("arbitro.games.killteam.advice.matrix.MOST_CELLS", 1)
    guns = [{"name": kind, "type": f"{kind} 1", "strength": 4} for kind in ("Heavy", "Assault", "Rapid Fire")]
    army = [BODY | {"name": "Ana", "weapons": guns}]
    assert len(work_out(read(MatrixQuestion, {"attackers": army, "targets": army, "situation": ADVANCED})).rows) == 1
    with pytest.raises(TooMuchWork):
        ask("matrix", attackers=army, targets=army)


ADVANCED = {"advanced": True}
BODY = {"skill": 3, "strength": 4, "toughness": 4, "wounds": 1, "leadership": 5, "save": 4}
RIFLE = {"name": "Rifle", "type": "Rapid Fire 1", "strength": 4}


def test_a_duel_is_the_attack_between_its_datasheets():
    target = BODY | {"weapon_skill": 2, "when_shot": {"invulnerable": 2}, "flesh_wounds": 1}
    attacker = BODY | {"ballistic_skill": 5, "attacks": 2, "weapons": [RIFLE]}
    duel = {"ask": "killteam.duel", "mode": "odds", "attacker": attacker, "target": target}
    attack = duel | {"ask": "killteam.attack", "target": {"toughness": 4, "wounds": 1, "save": 4, "flesh_wounds": 1}}
    shot = attack | {"attacker": {"skill": 5}, "weapons": [RIFLE], "target": attack["target"] | {"invulnerable": 2}}
    blow = attack | {"attacker": {"skill": 3, "attacks": 2}, "weapons": [{"type": "Melee", "strength": 4}]}
    assert arbitro.ask(duel)["odds"] == arbitro.ask(shot)["odds"]
    assert arbitro.ask(duel | {"melee": True})["odds"] == arbitro.ask(blow)["odds"]


def test_advice_between_datasheets_is_that_on_their_profiles():
    sheet, plain = BODY | {"when_shot": {"invulnerable": 2}}, "T4 W1 Sv4+ 2++"
    duel = {"attacker": BODY | {"ballistic_skill": 5, "weapons": [RIFLE]}, "situation": {"obscured": True}}
    shot = duel | {"attacker": {"skill": 5}, "weapons": [RIFLE]}
    rounds = arbitro.ask(duel | {"ask": "killteam.duel_rounds", "target": sheet, "rounds": 3})
    assert rounds["result"] == arbitro.ask(shot | {"ask": "killteam.rounds", "target": plain, "rounds": 3})["result"]
    split = arbitro.ask(duel | {"ask": "killteam.duel_split", "targets": [sheet, "T3 W1"]})
    assert split["result"] == arbitro.ask(shot | {"ask": "killteam.split", "targets": [plain, "T3 W1"]})["result"]
