"""A saved game's round: whose turn it is, what each model may do, Tactics, and abilities' switches."""

from fractions import Fraction

import pytest

import arbitro
from arbitro import ArbitroError
from arbitro.games.killteam.play import PLAY
from arbitro.games.killteam.rules.tactics import TACTICS
from arbitro.games.killteam.state.match import MOST_COUNTERS
from arbitro.saves import Saves

RIFLE = {"name": "Rifle", "type": "Rapid Fire 1", "strength": 4, "range": 24}
PISTOL = {"name": "Pistol", "type": "Pistol 1", "strength": 4, "range": 12}
GRENADE = {"name": "Frag", "type": "Grenade 1", "strength": 3}
BODY = {"skill": 3, "strength": 4, "toughness": 4, "wounds": 1, "leadership": 4, "move": 6}
BODY |= {"weapons": [RIFLE, PISTOL, GRENADE]}
MISS = {"dice": {"hit": [1] * 8}, "rerolls": False}
KILL = {"dice": {"hit": [6] * 4, "wound": [6] * 4, "injury": [6]}, "rerolls": False}


class Game:
    """Ana, Bea and Cris in Red, against Xan, Yago and Zoe in Blue. Each may be given more of a datasheet."""

    def __init__(self, points=0, first="Red", **sheets):
        sides = {"Red": ("Ana", "Bea", "Cris"), "Blue": ("Xan", "Yago", "Zoe")}
        teams = [
            {"name": team, "command_points": points, "models": [BODY | {"name": n} | sheets.get(n, {}) for n in names]}
            for team, names in sides.items()
        ]
        self.saved = Saves().new({"game": "killteam", "teams": teams})
        if first:
            self.do("initiative", order=first)

    def __getitem__(self, name):
        return self.state.model(self.state.seat(name, ""))

    @property
    def state(self):
        return self.saved.position().state

    @property
    def view(self):
        return self.saved.show(lang="en")["view"]

    @property
    def next(self):
        return self.view["next"]["team"], list(self.view["next"]["models"])

    @property
    def points(self):
        return [team.command_points for team in self.state.teams]

    def offers(self, team=0):
        return {each["name"]: each["models"] for each in self.view["teams"][team]["offers"]}

    def send(self, do, **fields):
        return self.saved.do({"do": do, **fields}, lang="en")

    def do(self, do, **fields):
        """It must go through with no notice."""
        answer = self.send(do, **fields)
        assert "result" in answer, answer
        assert "notices" not in answer, answer["notices"]
        return answer

    def notices(self, do, **fields):
        """The rules that an action cites in its notices. It must go through."""
        answer = self.send(do, **fields)
        assert "result" in answer, answer
        return [step["rule"] for step in answer["steps"] if step["text"] in answer.get("notices", ())]

    def refused(self, do, **fields):
        before = self.state
        broken = self.send(do, **fields)["broken"]
        assert self.state == before
        return broken

    def odds(self, do, **fields):
        return self.saved.odds({"do": do, "rerolls": False, **fields}, lang="en")

    def charge(self, model, *targets):
        return self.do("charge", model=model, targets=targets, distance=3, reactions=False, dice={"charge": [3, 3]})

    def shoot(self, attacker, target, **more):
        return self.do("shoot", attacker=attacker, target=target, **MISS | more)

    def go(self, phase):
        self.do("next_phase", to=phase)


def specialist(specialism, level=3):
    return {"specialism": specialism, "level": level}


def having(name, effect, **more):
    return {"abilities": [{"name": name, "effects": [effect], **more}]}


def chance(answer, field="out_of_action"):
    return Fraction(answer["odds"][field].get("true", 0))


def test_initiative_is_rolled_again_on_a_tie_and_lasts_the_round():
    game = Game(first=None)
    assert game.view["next"]["usual"]["action"] == {"do": "initiative"}
    game.do("initiative", dice={"initiative": [3, 4, 5, 2, 1, 2, 6, 6]})
    assert (game.state.phase, game.saved.show()["now"]["who"]) == ("movement", "Blue")
    game.do("next_round")
    assert game.view["next"]["kind"] == "initiative"


def test_one_team_moves_whole_and_then_the_other():
    game = Game()
    game.do("move", models="Ana")
    assert game.next == ("Red", ["Bea", "Cris"])
    assert game.notices("move", models="Xan") == ["KT-20"]
    assert game.notices("move", models="Ana") == ["KT-21"]
    game.do("pass")
    assert game.next == ("Blue", ["Yago", "Zoe"])
    game.do("pass")
    assert game.view["next"]["usual"]["action"] == {"do": "next_phase", "to": "shooting"}


def test_the_readied_shoot_first_and_each_part_begins_with_the_initiative():
    game = Game()
    game.do("ready", models=["Ana", "Bea"])
    game.do("pass")
    game.do("ready", models="Xan")
    game.go("shooting")
    turns = []
    while game.next[1]:
        turns.append(game.next[1][0])
        game.shoot(turns[-1], "Zoe" if game.next[0] == "Red" else "Ana")
    assert turns == ["Ana", "Xan", "Bea", "Cris", "Yago", "Zoe"]


def test_shooting_out_of_turn_or_twice_gets_a_notice_before_any_dice():
    game = Game()
    game.do("ready", models="Ana")
    assert "Ana" in game.odds("shoot", attacker="Bea", target="Xan")["notices"][0]
    game.shoot("Ana", "Xan", weapons="Frag")
    assert game.notices("shoot", attacker="Xan", target="Ana", **MISS) == ["KT-20"]
    assert game.notices("shoot", attacker="Ana", target="Xan", **MISS) == ["KT-26"]
    assert game.notices("shoot", attacker="Bea", target="Xan", weapons="Frag", **MISS) == ["KT-12"]


def test_an_advance_is_rolled_and_may_be_re_rolled():
    game = Game(points=1, Ana=having("Fleet", {"advance_modifier": 1, "move": 2}))
    answer = game.do("advance", models="Ana", dice={"advance": [2], "advance_reroll": [5]}, choices={"reroll": [True]})
    assert (answer["headlines"], game.points, game["Ana"].advanced) == (['Ana moves up to 14"'], [0, 1], True)
    game.go("shooting")
    assert game.next == ("Red", ["Bea", "Cris"])


def test_a_charge_waits_for_reactions():
    game = Game()
    game.do("charge", model="Ana", targets=["Xan", "Yago"], distance=8)
    assert game.view["next"]["models"] == {"Xan": ["overwatch", "retreat"], "Yago": ["overwatch", "retreat"]}
    assert game.state.charge.distance == 8
    assert game.notices("overwatch", attacker="Zoe", target="Ana", **MISS) == ["KT-23"]
    game.do("overwatch", attacker="Xan", target="Ana", **MISS)
    assert game.notices("overwatch", attacker="Xan", target="Ana", **MISS) == ["KT-23"]
    assert chance(game.odds("roll_charge"), "success") == Fraction(7, 12)
    game.do("roll_charge", dice={"charge": [3, 4]})
    assert (game["Ana"].charged, game["Xan"].engaged, game["Yago"].was_charged) == (("Xan", "Yago"), ("Ana",), True)


def test_a_retreat_lengthens_the_charge_and_ends_the_models_round():
    game = Game()
    game.do("correct", model="Xan", readied=True)
    game.do("charge", model="Ana", targets="Xan", distance=11)
    game.do("retreat", model="Xan")
    assert (game.state.charge.route, game["Xan"].readied) == (14, False)
    assert game.refused("overwatch", attacker="Xan", target="Ana") == game.refused("move", models="Xan") == ["KT-23"]
    assert not game.do("roll_charge", dice={"charge": [6, 6]})["result"]["success"]
    assert game.refused("shoot", attacker="Xan", target="Ana") == ["KT-23"]
    assert game.refused("shoot", attacker="Ana", target="Xan") == ["KT-22"]


def test_who_cannot_react():
    game = Game(first="Blue")
    game.do("move", models="Xan")
    game.do("move", models="Yago", advance=True)
    game.do("pass")
    game.do("charge", model="Ana", targets=["Xan", "Yago"], distance=5)
    assert game.view["next"]["models"] == {"Xan": ["overwatch"]}
    assert game.refused("retreat", model="Xan") == game.refused("retreat", model="Zoe") == ["KT-23"]
    assert game.refused("retreat", model="Yago") == ["KT-21"]
    game.do("overwatch", attacker="Xan", target="Ana", **KILL)
    assert game.refused("roll_charge") == ["KT-22"]
    assert game.do("charge", model="Bea", targets="Yago", distance=3, dice={"charge": [1, 1]})["result"]["success"]
    assert game.refused("charge", model="Cris", targets="Xan", distance=12.5) == ["KT-22"]


def test_difficult_ground_and_abilities_bear_on_a_charge():
    game = Game(Ana=having("Eager", {"reroll_charge": True, "charge_modifier": 1}))
    odds = game.odds("charge", model="Ana", targets="Xan", distance=6, route=7, difficult=2, reactions=False)
    assert chance(odds, "success") == Fraction(119, 144)


def test_an_unapplied_ability_is_named_only_where_it_could_matter():
    game = Game(Ana={"unapplied": ["Leap"], "abilities": [{"name": "Leap", "may_change": "moving"}]})
    assert game.odds("charge", model="Ana", targets="Xan", distance=6, reactions=False)["unapplied"] == ["Leap"]
    assert game.odds("psychic", psyker="Ana", target="Xan")["unapplied"] == []


def test_a_charged_model_is_held_and_falls_back_in_a_later_round():
    game = Game(Yago={"keywords": ["FLY"]})
    game.charge("Ana", "Xan")
    game.charge("Bea", "Yago")
    game.do("pass")
    assert game.next == ("Blue", ["Zoe"])
    assert game.refused("fall_back", models="Xan") == ["KT-21"]
    game.go("shooting")
    assert game.notices("shoot", attacker="Cris", target="Xan", **MISS) == ["KT-26"]
    assert game.notices("shoot", attacker="Xan", target="Ana", weapons="Pistol", **MISS) == ["KT-26"]
    game.do("next_round")
    game.do("initiative", order="Blue")
    assert game.view["next"]["models"]["Xan"] == ["fall_back"]
    game.do("fall_back", models=["Xan", "Yago"])
    assert game["Ana"].engaged == ()
    assert game.refused("shoot", attacker="Xan", target="Ana") == ["KT-21"]
    game.shoot("Yago", "Ana")


def test_in_combat_a_model_fires_only_its_pistol():
    game = Game()
    game.do("correct", model="Ana", engaged="Xan")
    assert "Pistol" in str(game.shoot("Ana", "Xan")["steps"])
    assert game.notices("shoot", attacker="Xan", target="Ana", weapons="Rifle", **MISS) == ["KT-26"]


def test_chargers_fight_first_and_only_whom_they_charged():
    game = Game(first="Blue")
    game.do("correct", model="Zoe", engaged="Cris")
    game.do("pass")
    game.charge("Ana", "Xan")
    game.go("fight")
    assert game.next == ("Red", ["Ana"])
    assert game.refused("fight", attacker="Ana", target="Zoe") == ["KT-27"]
    game.do("fight", attacker="Ana", target="Xan", **MISS)
    assert game.next == ("Blue", ["Xan", "Zoe"])
    game.do("fight", attacker="Zoe", target="Cris", **KILL)
    assert game.next == ("Blue", ["Xan"])


def test_names_follow_a_model_that_is_renamed_or_removed():
    game = Game(points=1)
    game.charge("Ana", "Xan")
    game.do("charge", model="Bea", targets="Yago", distance=5)
    game.do("correct", model="Xan", name="Xoel")
    game.do("correct", model="Yago", remove=True)
    assert (game["Ana"].charged, game["Ana"].engaged, game.state.charge) == (("Xoel",), ("Xoel",), None)


@pytest.mark.parametrize("change", [{"out_of_action": True}, {"tried_charge": False}])
def test_a_correction_can_call_a_declared_charge_off(change):
    game = Game()
    game.do("charge", model="Ana", targets="Xan", distance=5)
    game.do("correct", model="Ana", **change)
    assert game.view["next"]["kind"] == "movement"


def test_a_psychic_test_is_the_questions_and_a_team_has_one_psyker():
    psyker = {"keywords": ["Psyker"], "wounds": 2}
    game = Game(Ana=psyker, Bea=psyker, Xan=psyker)
    game.go("psychic")
    assert (game.next, game.view["teams"][0]["may_be_denied_by"]) == (("Red", ["Ana", "Bea"]), ["Xan"])
    question = {"ask": "killteam.psychic", "mode": "odds", "psyker": {"wounds": 2}, "target": {"wounds": 1}}
    assert (
        game.odds("psychic", psyker="Ana", target="Zoe", deny="Xan")["odds"]
        == arbitro.ask(question | {"deny": True})["odds"]
    )
    assert game.refused("psychic", psyker="Ana", target="Zoe", situation={"distance": 19}) == ["KT-25"]
    game.do("psychic", psyker="Ana", target="Zoe", dice={"psychic": [2, 3], "injury": [4]})
    assert (game["Zoe"].out_of_action, game.next) == (True, ("Blue", ["Xan"]))
    assert game.notices("psychic", psyker="Bea", target="Xan", dice={"psychic": [1, 2]}) == ["KT-25", "KT-20"]


def test_a_psyker_lost_to_perils_strikes_those_near_it():
    game = Game()
    game.do("psychic", psyker="Ana", target="Zoe", dice={"psychic": [6, 6], "perils": [1], "injury": [6]})
    assert game.view["next"]["kind"] == "blast"
    game.do("blast", models=["Bea", "Xan"], dice={"perils": [1, 6], "injury": [1, 5]})
    assert (game["Bea"].flesh_wounds, game["Xan"].out_of_action, game.state.blast) == (1, True, None)


def test_a_power_on_the_datasheet_lasts_on_its_target():
    game = Game(Ana=having("Ward", {"invulnerable": 4}, warp_charge=7, chosen=True, lasts="round"))
    assert game.do("psychic", psyker="Ana", power="ward", target="Bea", dice={"psychic": [3, 4]})["result"][
        "manifested"
    ]
    assert "Ward" in game.view["teams"][0]["models"][1]["marks"]
    game.do("next_round")
    assert game["Bea"].under == ()


@pytest.mark.parametrize(("more", "dice"), [({}, 2), ({"jump": True}, 1), ({"height": 2.9}, 0), ({"height": 9}, 3)])
def test_a_fall_rolls_a_die_for_each_full_three_inches(more, dice):
    game = Game(Ana={"wounds": 9})
    game.do("fall", **{"model": "Ana", "height": 8} | more, dice={"fall": [5, 6, 5, 6]})
    assert game["Ana"].wounds_left == 9 - dice


def test_edges_landings_and_dangerous_ground():
    game = Game(Cris=having("Jump pack", {"never_falls": True}))
    assert chance(game.odds("fall", model="Ana", height=3, edge=True)) == Fraction(1, 6 * 3 * 2)
    game.do("fall", model="Ana", height=3, edge=True, onto="Xan", dice={"edge": [2]})
    game.do("fall", model="Ana", height=3, edge=True, onto="Xan", dice={"edge": [1], "fall": [4, 5], "injury": [1]})
    game.do("fall", model="Cris", height=30)
    game.do("dangerous", models=["Ana", "Bea"], dice={"dangerous": [2, 1], "injury": [4]})
    assert (game["Ana"].flesh_wounds, game["Xan"].flesh_wounds, game["Bea"].out_of_action) == (0, 1, True)


def test_command_points_come_from_the_round_the_leader_and_being_cheaper():
    sheets = {name: {"points": 10} for name in ("Bea", "Cris", "Xan", "Yago")}
    game = Game(points=None, Ana={"points": 11} | specialist("leader", 1), Zoe={"points": 40}, **sheets)
    assert game.points == [4, 1]
    game.do("next_round")
    assert game.points == [6, 2]
    game.do("correct", model="Ana", out_of_action=True)
    game.do("next_round")
    assert game.points == [7, 3]


def test_victory_points_decide_a_game_that_the_players_end():
    game = Game()
    game.do("score", team="Blue", points=3)
    game.do("score", team="Blue", points=-1)
    assert game.do("finish")["headlines"] == ["Blue ends ahead, with 2 victory points"]
    assert game.saved.show()["now"]["over"]


def test_a_tactic_needs_its_specialist_its_phase_and_its_points():
    game = Game(points=3, Ana=specialist("sniper", 1), Bea=specialist("heavy"))
    game.go("shooting")
    assert set(game.offers()) == {"Decisive Shot", "Careful Aim", "More Bullets", "Overwhelming Firepower"}
    assert game.refused("use", name="Headshot", team="Red") == ["KT-29"]
    assert game.refused("use", name="Careful Aim", model="Bea") == ["KT-29"]
    assert game.refused("use", name="Decisive Move", model="Bea") == ["KT-29"]
    game.do("use", name="Más balas", team="Red")
    assert game.refused("use", name="Overwhelming Firepower", team="Red") == ["KT-29"]
    assert game.notices("use", name="More Bullets", model="Bea") == ["KT-29"]
    assert game.refused("use", name="Decisive Shot", model="Ana") == ["KT-15"]
    game.do("correct", model="Ana", shaken=True)
    assert game.refused("use", name="Careful Aim", team="Red") == ["KT-29"]
    game.do("correct", team="Red", drop="More Bullets")
    assert game.state.teams[0].using == game.state.teams[0].spent == ()


def test_decisive_tactics_go_first_with_a_roll_off():
    game = Game(points=2)
    game.do("ready", models="Bea")
    game.do("use", name="Decisive Shot", model="Ana")
    game.do("use", name="Decisive Shot", model="Xan", dice={"roll_off": [3, 3, 2, 5]})
    assert (game.state.phase, game.next) == ("shooting", ("Blue", ["Xan"]))
    game.shoot("Xan", "Ana")
    game.shoot("Ana", "Xan")
    assert game.next == ("Red", ["Bea"])


def test_the_leader_and_a_friend_take_one_turn():
    game = Game(points=1, Ana=specialist("leader"))
    game.do("use", name="Fire on My Target", model="Cris")
    game.shoot("Ana", "Xan")
    game.shoot("Cris", "Xan")
    assert game.next == ("Blue", ["Xan", "Yago", "Zoe"])


def test_up_and_at_em_fights_right_after_a_friend():
    game = Game(points=1, Bea=specialist("combat"))
    game.do("correct", model="Xan", engaged=["Ana", "Bea"])
    game.do("fight", attacker="Ana", target="Xan", **MISS)
    game.do("use", name="Up and At 'Em", team="Red")
    game.do("fight", attacker="Bea", target="Xan", **MISS)
    assert game.next == ("Blue", ["Xan"])


@pytest.mark.parametrize("after_the_first", [False, True])
def test_overwhelming_firepower_shoots_twice(after_the_first):
    game = Game(points=2, Ana=specialist("heavy"))
    turns = [lambda: game.do("use", name="Overwhelming Firepower", team="Red"), lambda: game.shoot("Ana", "Xan")]
    for turn in reversed(turns) if after_the_first else turns:
        turn()
    if after_the_first:
        game.shoot("Ana", "Xan")
    shots = [entry["answer"]["used"]["dice"]["hit"] for entry in game.saved.log() if "shoots" in entry["text"]]
    assert (sum(map(len, shots)), game.next[0], game["Ana"].acted) == (4, "Blue", True)


def test_tactics_that_change_marks():
    game = Game(points=9, Ana=specialist("scout"), Bea=specialist("comms"), Cris=specialist("veteran"), first=None)
    game.do("use", name="Adaptive Tactics", team="Red")
    game.do("use", name="Quick March", team="Red")
    assert game.view["teams"][0]["models"][0]["reach"] == 8
    game.do("use", name="Move Unseen", team="Red")
    game.do("use", name="New Intelligence", model="Ana")
    game.do("move", models="Cris")
    game.do("use", name="Well Drilled", team="Red")
    assert (game["Ana"].advanced, game["Ana"].readied, game["Cris"].moved, game["Cris"].readied) == (
        True,
        True,
        False,
        True,
    )
    assert game.points == [2, 9]


def test_a_stimm_shot_lasts_the_round():
    game = Game(points=1, Ana=specialist("medic"))
    game.do("use", name="Stimm-shot", model="Bea")
    assert chance(game.odds("charge", model="Bea", targets="Xan", distance=9, reactions=False), "success") == Fraction(
        7, 12
    )
    game.go("fight")
    assert "Stimm-shot" in game.view["teams"][0]["models"][1]["marks"]
    game.do("next_round")
    assert game.state.teams[0].using == ()


def test_a_deadly_charge_and_an_ability_like_it():
    game = Game(points=1, Ana=specialist("combat"), Bea=having("Horns", {"strike": {"at": "charge", "on": 6}}))
    assert "Deadly Charge" not in game.offers()
    game.charge("Ana", "Xan")
    assert game.offers()["Deadly Charge"] == ["Ana"]
    game.do("use", name="Deadly Charge", dice={"strike": [5], "injury": [4]})
    game.do(
        "charge",
        model="Bea",
        targets="Zoe",
        distance=2,
        reactions=False,
        dice={"charge": [1, 1], "strike": [6], "injury": [1]},
    )
    assert (game["Xan"].out_of_action, game["Zoe"].flesh_wounds) == (True, 1)


def test_a_medic_brings_back_one_who_has_just_fallen():
    game = Game(points=2, Xan=specialist("medic"))
    assert game.refused("use", name="Emergency Resuscitation", model="Zoe") == ["KT-29"]
    game.shoot("Ana", "Zoe", **KILL)
    assert game.offers(1)["Emergency Resuscitation"] == ["Zoe"]
    game.do("use", name="Emergency Resuscitation")
    assert (game["Zoe"].wounds_left, game["Zoe"].flesh_wounds, game.points) == (1, 1, [2, 0])


def test_a_martyr_makes_one_attack_in_any_phase():
    game = Game(points=2, Xan=specialist("zealot") | {"attacks": 3})
    game.shoot("Ana", "Xan", **KILL)
    game.do("use", name="Martyr", team="Blue")
    assert game.send("fight", attacker="Xan", target="Ana")["needs"]["handful"] == 1
    game.saved.do({"dice": {"hit": [6], "wound": [6], "injury": [6]}})
    assert (game["Ana"].out_of_action, game["Xan"].out_of_action, game.state.phase) == (True, True, "shooting")
    assert game.refused("shoot", attacker="Xan", target="Bea") == ["KT-8"]


def test_a_terrifying_rampage_shakes_enemies_in_the_fight_phase():
    game = Game(points=2, Ana=specialist("zealot"))
    game.charge("Ana", "Xan")
    game.do("fight", attacker="Ana", target="Xan", **KILL)
    rampage = {"name": "Terrifying Rampage", "targets": ["Yago", "Zoe"], "rerolls": False}
    assert game.odds("use", **rampage)["odds"]["models"][1]["shaken"]["true"] == "1/2"
    game.do("use", **rampage, dice={"nerve": [4, 2]})
    assert (game["Yago"].shaken, game["Zoe"].shaken, game.state.teams[1].morale_tested) == (True, False, False)


def shaken_odds(game, **more):
    return [each["shaken"].get("true", "0") for each in game.odds("morale", team="Red", **more)["odds"]["models"]]


def test_tactics_in_the_morale_phase():
    game = Game(points=3, Ana=specialist("heavy"), Cris=specialist("comms"))
    game.do("correct", model="Ana", flesh_wounds=1)
    assert shaken_odds(game) == ["1/3", "0", "0"]
    assert shaken_odds(game, using="Rousing Transmission") == ["1/6", "0", "0"]
    with pytest.raises(ArbitroError) as error:
        game.send("morale", team="Red", using="Insane Bravery")
    assert error.value.field == "using"
    game.do("morale", team="Red", using_for={"Ana": "Insane Bravery"})
    assert game.points == [2, 3]
    game.saved.undo()
    game.do("use", name="Unkillable", team="Red")
    assert game["Ana"].flesh_wounds == 0


def test_an_aura_needs_its_giver_and_a_friend_nearby_switches_it_on():
    synapse = having("Synapse", {"fearless": True}, chosen=True, given_by="Cris", within=12)
    dread = having("Dread", {"leadership": -1}, chosen=True, reaches="enemies", within=3)
    game = Game(Ana=synapse, Xan=dread, Yago=dread)
    game.do("correct", model="Ana", flesh_wounds=1)
    assert game.odds("morale", team="Red")["conditional"] == ["Synapse", "Dread"]
    for told in ({"using": "Synapse"}, {"near": {"Ana": "Cris"}}):
        assert game.odds("morale", team="Red", **told)["result"]["models"][0] == {"name": "Ana", "shaken": False}
    assert shaken_odds(game, using_for={"Ana": "Dread"})[0] == "1/2"
    game.do("correct", model="Cris", remove=True)
    with pytest.raises(ArbitroError):
        game.send("morale", team="Red", using="Synapse")


def test_a_choice_lasts_its_round_and_one_option_replaces_another():
    canticle = {"chosen": True, "choice": "Canticle", "lasts": "round", "whole_team": True, "once_a": "battle"}
    options = [{"name": name, "effects": [{"move": move}], **canticle} for name, move in (("Haste", 1), ("Fury", 2))]
    game = Game(Ana={"abilities": options}, Bea={"abilities": options})
    game.do("use", name="Haste")
    assert [each["reach"] for each in game.view["teams"][0]["models"]] == [7, 7, 6]
    assert game.notices("use", name="Fury") == ["KT-31"]
    assert game.view["teams"][0]["models"][0]["reach"] == 8
    game.do("next_round")
    assert game.view["teams"][0]["models"][0]["reach"] == 6
    assert game.notices("use", name="Haste") == ["KT-31"]


def test_an_option_that_strikes_is_chosen_first_and_strikes_in_its_phase():
    blow = {"strike": {"at": "fight", "each": True}}
    game = Game(Ana=having("Sparks", blow, chosen=True, choice="Canticle", lasts="round", whole_team=True))
    game.do("use", name="Sparks")
    game.charge("Ana", "Xan")
    assert "Sparks" not in game.offers()
    game.go("fight")
    assert "Sparks" in game.offers()
    game.do("use", name="Sparks", targets=["Xan", "Zoe"], dice={"strike": [5, 6], "injury": [6]})
    assert (game["Zoe"].out_of_action, "Sparks" in game.offers()) == (True, False)


def test_an_aura_comes_only_from_the_namesake_that_has_it_and_once_a_phase():
    scanner = having("Scanner", {"hit_modifier": 1}, chosen=True, given_by="Twin", lasts="phase", once_a="phase")
    game = Game(Ana=scanner, Bea={"name": "Twin", "applied": ["Scanner"]}, Cris={"name": "Twin"} | scanner)
    assert game.view["teams"][0]["models"][0]["in_attack"]["model"]["abilities"][0]["given_by"] == ["Twin #1"]
    game.shoot("Ana", "Xan", situation={"using": "Scanner"})
    game.shoot("Xan", "Ana")
    assert game.notices("shoot", attacker="Twin #2", target="Xan", situation={"using": "Scanner"}, **MISS) == ["KT-31"]
    game.do("correct", model="Twin #1", out_of_action=True)
    assert needs_to_hit(game)[0] == 3


def needs_to_hit(game, attacker="Ana", target="Xan", do="shoot", **more):
    needs = game.send(do, attacker=attacker, target=target, **more)["needs"]
    game.saved.cancel()
    return needs["need"], needs["handful"]


def test_one_distance_gives_range_and_rapid_fire():
    game = Game(Xan={"weapons": [RIFLE | {"range": 12}]})
    assert [needs_to_hit(game, situation={"distance": inches}) for inches in (12, 12.5)] == [(3, 2), (4, 1)]
    assert game.refused("shoot", attacker="Ana", target="Xan", weapons="Rifle", situation={"distance": 25})
    game.do("charge", model="Ana", targets="Xan", distance=8)
    assert needs_to_hit(game, "Xan", "Ana", "overwatch") == (6, 1)


def test_the_game_sets_each_switch_by_itself():
    fury, steady = {"when": {"given": "charged"}, "attacks": 1}, {"when": {"given": "readied"}, "hit_modifier": 1}
    game = Game(Ana=having("Fury", fury), Bea=having("Steady", steady))
    game.charge("Ana", "Xan")
    game.do("ready", models="Bea")
    assert needs_to_hit(game, "Bea", "Zoe") == (2, 2)
    assert needs_to_hit(game, do="fight") == (3, 2)
    game.do("next_round")
    assert needs_to_hit(game, do="fight") == (3, 1)


def test_markerlights_add_up_until_the_phase_ends():
    game = Game(Bea={"weapons": [{"name": "Markerlight", "type": "Heavy 4", "markerlight": True}]})
    game.do("shoot", attacker="Bea", target="Xan", dice={"hit": [6] * 4})
    assert (game["Xan"].markerlights, needs_to_hit(game)[0], needs_to_hit(game, target="Zoe")[0]) == (4, 2, 3)
    game.go("fight")
    assert game["Xan"].markerlights == 0


def test_each_side_pays_once_for_what_an_attack_uses():
    game = Game(points=2, Ana=specialist("sniper"), Xan=specialist("veteran") | {"wounds": 2})
    game.shoot("Ana", "Xan", situation={"using": ["Careful Aim", "Roll with the Hits"]})
    assert game.points == [1, 2]
    game.send("shoot", attacker="Ana", target="Xan", situation={"using": ["Careful Aim", "Roll with the Hits"]}, **KILL)
    assert game.points == [1, 1]
    assert game.refused("shoot", attacker="Bea", target="Zoe", situation={"using": "Headshot"}) == ["KT-29"]


@pytest.mark.parametrize(
    ("do", "fields", "field"),
    [
        ("shoot", {"attacker": "Ana", "target": "Xan", "situation": {"using": "Decisive Shot"}}, "situation.using"),
        ("charge", {"model": "Ana", "targets": "Xan", "distance": 5, "using": "Tactical Re-roll"}, "using.0"),
        ("use", {"name": "Decisive Move"}, "model"),
        ("use", {"name": "Decisive Mood"}, "name"),
        ("use", {"name": "Decisive Move", "model": "Ana", "targets": "Xan"}, "targets"),
        ("use", {"name": "Roll with the Hits", "model": "Ana"}, "name"),
        ("psychic", {"psyker": "Ana"}, "target"),
        ("psychic", {"psyker": "Ana", "power": "Doom"}, "warp_charge"),
        ("fall", {"model": "Ana", "height": 3, "onto": "Ana"}, "onto"),
        ("correct", {"model": "Ana", "engaged": "Bea"}, "engaged"),
    ],
)
def test_a_slip_names_its_field_and_costs_nothing(do, fields, field):
    game = Game(points=2)
    with pytest.raises(ArbitroError) as error:
        game.send(do, **fields)
    assert (error.value.field, game.points) == (field, [2, 2])


def test_marked_positions_are_on_against_one_enemy():
    game = Game(points=1, Ana=specialist("scout"))
    game.do("use", name="Marked Positions", targets="Xan", team="Red")
    chances = [chance(game.odds("shoot", attacker="Bea", target=name)) for name in ("Xan", "Zoe")]
    assert chances[0] > chances[1]


def test_a_single_re_roll_is_gone_until_the_next_phase():
    game = Game(Ana=having("Keen", {"reroll_one": "hit"}, once_a="phase"))
    miss = {"attacker": "Ana", "target": "Xan", "dice": {"hit": [1, 1], "hit_reroll": [1]}}
    game.do("shoot", **miss, choices={"ability_reroll": [True]})
    assert "result" in game.send("shoot", **miss)
    assert game.send("fight", **miss)["needs"]["choice"] == "ability_reroll"


def test_a_drone_with_two_wounds_shields_by_its_name():
    game = Game(Zoe={"drone": True, "wounds": 2})
    assert (
        "Zoe"
        in game.send("shoot", attacker="Ana", target="Xan", drones="Zoe", dice={"hit": [6, 1], "wound": [6]})["needs"][
            "text"
        ]
    )
    game.saved.do({"choices": {"shield": [True]}})
    assert (game["Zoe"].wounds_left, game["Xan"].wounds_left) == (1, 1)


def test_a_model_recovers_wounds_as_a_round_begins():
    game = Game(Ana={"wounds": 3} | having("Living Metal", {"recovers": 1}))
    game.do("correct", model="Ana", wounds_left=1)
    assert "Ana recovers 1 wound (Living Metal)" in game.do("next_round")["headlines"]


@pytest.mark.parametrize("tactic", TACTICS.values(), ids=TACTICS)
def test_every_tactic_can_be_bought(tactic):
    game = Game(points=2, first=None, Ana=specialist(tactic.specialism or "leader"))
    game.do("correct", model="Bea", flesh_wounds=1)
    game.do("correct", model="Ana", flesh_wounds=1, charged="Xan")
    game.do("correct", phase=tactic.phases[0] if tactic.phases else "fight")
    friend = tactic.name in ("Lead by Example", "Fire on My Target", "Emergency Resuscitation")
    if tactic.name in ("Martyr", "Emergency Resuscitation"):
        game.send("fight", attacker="Xan", target="Bea" if friend else "Ana", **KILL)
    if tactic.name == "Terrifying Rampage":
        game.send("fight", attacker="Ana", target="Xan", **KILL)
    aims = tactic.name in ("Marked Positions", "Terrifying Rampage", "Deadly Charge")
    use = {"name": tactic.name, "model": "Bea" if friend else "Ana", "targets": ["Zoe"] * aims}
    if tactic.lasts == "attack":
        answer = game.send("shoot", attacker="Xan", target="Ana", situation={"using": tactic.name}, **KILL)
    else:
        answer = game.send("use", **use, rerolls=False, seed=1)
    assert ("result" in answer, game.points) == (True, [2 - tactic.cost, 2])


def test_a_model_can_go_on_acting_out_of_turn_however_often():
    state = Game().state
    seat = state.seat("Ana", "")
    state = state.with_fields(phase="shooting").with_model(seat, tries=MOST_COUNTERS)
    after, answer = PLAY.act(state, {"do": "shoot", "attacker": "Ana", "target": "Xan"} | MISS)
    assert answer.legal
    assert after.model(seat).tries == MOST_COUNTERS
