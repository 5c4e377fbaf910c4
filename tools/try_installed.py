"""Plays all five games on an installed package, in the terminal and on the server. Run it outside the checkout."""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

import arbitro

COMMAND = str(Path(sys.executable).with_name("arbitro"))
RULINGS = {
    "killteam": ["odds", "--skill", "4+", "--weapon", "Fuego Rápido 1 F6 FP-4 D1D3", "--target", "R4 H4 S5+"],
    "dungeonsaga": ["advice", "example", "B"],
    "whfb": ["move", "--unit", "4x2", "--move", "18", "giro derecha, filas -1, avanzar 4,5"],
    "warpath": ["charge", "example", "Rangers"],
    "exo": ["shot", "20", "heavy", "--armour", "4"],
}


def run(*arguments: str) -> str:
    return subprocess.run([COMMAND, *arguments], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def from_the_terminal() -> None:
    assert json.loads(run("roster", "example", "--json"))["models"]
    for game, arguments in RULINGS.items():
        assert run(game, *arguments, "--lang", "es") != run(game, *arguments, "--lang", "en")
        saved = json.loads(run("game", "new", "example", game, "--json"))["id"]
        answers = [json.loads(line) for line in run("game", "do", saved, "example", "--json").splitlines()]
        assert all(answer["legal"] for answer in answers)
        assert not re.search(rf"\b(saves|{game})(-\w+)?\.[a-z_]+", run("game", "log", saved)), "a message is missing"
        assert json.loads(run("game", "undo", saved, "--json"))["actions"] == len(answers) - 1


def from_the_page(address: str) -> None:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def fetch(path: str, body: object = None) -> bytes:
        with opener.open(address + path, body and json.dumps(body).encode(), timeout=60) as reply:
            return reply.read()

    assert b"<script" in fetch("/")
    assert "killteam.attack" in json.loads(fetch("/openapi.json"))["components"]["schemas"]
    for game in RULINGS:
        assert fetch(f"/static/games/{game}/screen.js")
        assert json.loads(fetch(f"/api/v1/messages/{game}?lang=es"))
        example = json.loads(fetch(f"/api/v1/examples/{game}"))
        saved = json.loads(fetch("/api/v1/games", example["setup"]))["id"]
        assert json.loads(fetch(f"/api/v1/games/{saved}/actions", example["actions"][0]))["legal"]


def main() -> None:
    package = Path(arbitro.__file__).parent
    assert package.parent.name == "site-packages", f"{package} is not an installed package"
    assert (package / "py.typed").exists()
    with tempfile.TemporaryDirectory() as home:
        os.environ["ARBITRO_HOME"] = home
        from_the_terminal()
        serve = [COMMAND, "serve", "--no-browser", "--port", "0"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                from_the_page(next(m[0] for line in server.stdout if (m := re.search(r"http://127.0.0.1:\d+", line))))
            finally:
                server.terminate()
    print("The installed package plays all five games.")


if __name__ == "__main__":
    main()
