"""Firefox and WebKit. Playwright drives only its own builds of them, so tour.js does the driving, from within."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from tests.site.hosting import Host
from tests.site.phones import PATIENCE
from tests.test_cases import CASES, compare
from tests.web.table import HEAVY
from tools.site import build


def firefox(profile):
    # Left to itself, it would try to reach its maker's servers.
    (profile / "user.js").write_text('user_pref("network.proxy.type", 0); user_pref("network.dns.disabled", true);')
    found = shutil.which("firefox-esr") or shutil.which("firefox")
    return found and [found, "--headless", "--no-remote", "--profile", profile]


def webkit(_):
    found = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
    return found and shutil.which("xvfb-run") and ["xvfb-run", "--auto-servernum", found]


@pytest.mark.parametrize("command_of", [firefox, webkit])
def test_every_game_is_played_offline_and_every_case_is_answered(command_of, parts, tmp_path):
    if not (command := command_of(tmp_path)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{command_of.__name__} is not installed")
    cases = [case for (case,) in (each.values for each in CASES)]
    (packs, files), folder = parts, tmp_path / "site"
    questions = json.dumps([case["question"] for case in cases])
    tour = {
        "index.html": files["index.html"].replace(b"</body>", b'<script type="module" src="/static/tour.js"></script>'),
        "tour.js": Path(__file__).with_name("tour.js").read_bytes(),
        "tour-questions.js": f"export const questions = {questions}, heavy = {json.dumps(HEAVY)};".encode(),
    }
    build.write(build.lay_out(packs, files | tour), folder)
    settings = os.environ | {"HOME": str(tmp_path), "LANGUAGE": "en"}
    with Host(folder) as host, (tmp_path / "log").open("w") as log:
        browser = subprocess.Popen([*command, host.url], env=settings, stdout=log, stderr=log, start_new_session=True)
        try:
            assert host.told.get(timeout=2 * PATIENCE / 1000) == "ready"
            told = host.told.get(timeout=3 * PATIENCE / 1000)
        finally:
            os.killpg(browser.pid, signal.SIGTERM)
            browser.wait()
    assert told["errors"] == []
    assert len(told["games"]) == 5
    for game in told["games"]:
        assert game["played"] == game["kept"] > 0, game
    for case, answer in zip(cases, told["answers"], strict=True):
        compare(case["expect"], answer, case.get("tolerance", 1e-5))
    assert told["stopped"].startswith("You stopped")
