"""One attack with every switch on, and the ranking of its Tactics."""

import arbitro
from benchmarks.measure import peak_megabytes, report, timed


def switch(name, **effect):
    return {"name": name, "chosen": True, "effects": [effect]}


ATTACKING = [
    switch("Scanner", hit_modifier=1),
    switch("Artisan", reroll_one="hit") | {"effects": [{"reroll_one": "hit"}, {"reroll_one": "wound"}]},
    switch("Hot rounds", extra_ap=1, best_ap=-2),
    switch("Deadeye", critical={"unmodified": True, "extra_damage": 1}),
    switch("Icon", mortals={"on": 6}),
    switch("Fury", when={"given": "charged"}, attacks=1, strength=1),
    switch("Sharpshooter", when={"given": "readied"}, reroll_wounds="ones"),
]
DEFENDING = [switch("Shroud", counts_as_obscured=True), switch("Medic", ignore_wounds=6)]
MODEL = {"skill": 3, "strength": 4, "toughness": 4, "wounds": 2, "attacks": 3, "save": 3, "reroll": True}
ATTACKS = {
    "a rifle": ("Rapid Fire 1 S4", ["Careful Aim", "Gritted Teeth"]),
    "a cannon of 6 shots": ("Heavy 6 S5 AP-1 D1D3", ["More Bullets"]),
    "a flamer": ("Assault D6 S4 auto_hit", ["Custom Ammo"]),
    "a fight": ("Melee Sx2 AP-3 D1D3", ["Killing Frenzy"]),
}


def duel(weapon, tactics):
    using = [*tactics, *(each["name"] for each in (*ATTACKING, *DEFENDING))]
    return {
        "attacker": MODEL | {"abilities": ATTACKING},
        "weapons": [weapon],
        "target": MODEL | {"abilities": DEFENDING},
        "situation": {"using": using, "charged": True, "readied": True, "markerlights": 4, "near_cover": True},
    }


def main():
    for title, (weapon, tactics) in ATTACKS.items():
        everything = duel(weapon, tactics)
        seconds, _ = timed(lambda asked=everything: arbitro.ask(asked | {"ask": "killteam.duel", "mode": "odds"}), 3)
        report(f"{title}, with every switch on and both Tactical Re-rolls", seconds * 1000, "ms", at_most=100)
        sniper = {"specialism": "sniper", "level": 3, "reroll": False}
        plain = everything | {"situation": {"charged": True, "readied": True, "obscured": True}}
        plain |= {"attacker": plain["attacker"] | sniper, "target": plain["target"] | sniper}
        seconds, _ = timed(lambda asked=plain: arbitro.ask(asked | {"ask": "killteam.tactics"}), 3)
        report("  ranking its Tactics and those switches", seconds * 1000, "ms", at_most=300)
        seconds, _ = timed(lambda asked=everything: arbitro.ask(asked | {"ask": "killteam.tactics"}), 3)
        report("  the same with all of them on already", seconds * 1000, "ms")
    report("peak memory", peak_megabytes(), "MB")


if __name__ == "__main__":
    main()
