"""A real `arbitro serve` on loopback, and the system's Chromium. The benchmark and the screenshots use them too."""

import os
import re
import shutil
import subprocess
import sys

import httpx

SIZES = {
    "phone": {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1366, "height": 850}},
}
# Chromium would load its address bar as two more web pages for each window, which doubles the work of a visit.
# The flag replaces Playwright's own list, so that list's features that call out or delay a page are here too.
_UNWANTED = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup PreloadTopChromeWebUI SpareRendererForSitePerProcess
    AimEnabled DestroyProfileOnBrowserClose HttpsUpgrades LensOverlay MediaRouter NetworkTimeServiceQuerying
    OptimizationHints PaintHolding PreconnectToSearch
"""
QUIET = [
    f"--disable-features={','.join(_UNWANTED.split())}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# A legal question that takes many seconds.
HEAVY = {
    "ask": "killteam.volley",
    "mode": "odds",
    "effort": 100,
    "attacks": [
        {"attacker": {"skill": 3}, "weapons": [{"type": "Heavy 6", "strength": 5, "damage": "D3", "target": at % 4}]}
        for at in range(40)
    ],
    "targets": [{"toughness": 4, "wounds": 6, "save": 4, "ignore_wounds": 5}] * 4,
}


def find_chromium():
    names = [os.environ.get("ARBITRO_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, filter(None, names))), None)


class Server:
    def __init__(self, home, *options):
        # With an address given, the server does not look for the machine's own.
        address = ("--address", "127.0.0.1") if "--lan" in options else ()
        self.home, self.options, self.port = home, (*options, *address), 0

    def start(self, **process):
        """Starts on a free port, or on the one it had before."""
        command = [sys.executable, "-m", "arbitro", "serve", "--no-browser", "--port", str(self.port), *self.options]
        settings = os.environ | {"ARBITRO_HOME": str(self.home), "ARBITRO_LANG": "en"}
        self.process = subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, encoding="utf-8", **process)
        self.said = ""
        for line in self.process.stdout:
            self.said += line
            if "Ctrl-C" in line:
                break
        self.link, port, self.key = re.search(r"(http://127.0.0.1:(\d+)/(?:\?key=(\S+))?)", self.said).groups()
        self.port, self.url = int(port), f"http://127.0.0.1:{port}"
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        self.api = httpx.Client(base_url=f"{self.url}/api/v1", headers=headers, timeout=90, trust_env=False)
        self.api.get("/status").raise_for_status()
        return self

    def stop(self):
        self.api.close()
        self.process.terminate()
        self.process.communicate(timeout=30)

    __enter__ = start

    def __exit__(self, *_):
        self.stop()

    def example(self, game):
        return self.api.get(f"/examples/{game}").raise_for_status().json()

    def new_game(self, game, setup=None, actions=()):
        """The id of a new saved game, by default the example's, after these actions."""
        made = self.api.post("/games", json={"game": game, **(setup or self.example(game)["setup"])})
        assert made.status_code == 201, made.text
        for action in actions:
            self.act(made.json()["id"], action)
        return made.json()["id"]

    def act(self, id, action):
        answer = self.api.post(f"/games/{id}/actions", json=action).json()
        assert answer.get("legal"), answer
        return answer

    def show(self, id):
        return self.api.get(f"/games/{id}").raise_for_status().json()
