"""The machine around the command: its language, its Python and its standard output."""

import errno
import gettext
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from arbitro.core import Text, language, locale_language

ROOT = Path(__file__).parent.parent.parent
# Short output fails only when it is flushed, and long output while it is written.
COMMANDS = [["--version"], ["rules", "KT-4"], ["rules", "--json"], ["rules", "nothing", "--json"]]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and POSIX pipes")


@pytest.mark.parametrize(
    ("settings", "lang"),
    [
        ({"LANGUAGE": "ca:es"}, "es"),
        ({"LANGUAGE": "gl_ES:es_ES:en", "LANG": "en_GB.UTF-8"}, "es"),
        ({"LANGUAGE": "ca:en:es", "LANG": "es_ES.UTF-8"}, "en"),
        ({"LANGUAGE": "eu", "LANG": "es_ES.UTF-8"}, "es"),
        ({"LANGUAGE": "ca:es", "ARBITRO_LANG": "en"}, "en"),
        ({"LC_ALL": "C", "LANG": "es_ES.UTF-8"}, "en"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
    ],
)
def test_the_language_is_the_first_of_ours_that_the_locale_names(monkeypatch, settings, lang):
    for variable in ("ARBITRO_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(variable, settings.get(variable, ""))
    assert locale_language() == lang


def test_plurals_are_found_by_the_gettext_of_early_python_3_11(monkeypatch):
    monkeypatch.setattr(gettext.GNUTranslations, "gettext", lambda self, id: self._catalog.get(id, id))
    language._templates.cache_clear()
    assert [Text("killteam.dice", count=count).render("en") for count in (1, 2)] == ["1 die", "2 dice"]


def arbitro(arguments, output, first=""):
    command = [sys.executable, "-c", f"from arbitro.cli import main\n{first}\nmain.main()", *arguments]
    done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, encoding="utf-8", check=False)
    return done.returncode, done.stderr


@linux_only
@pytest.mark.parametrize("arguments", COMMANDS, ids=" ".join)
def test_a_full_disk_on_standard_output_is_one_clear_line(arguments):
    with Path("/dev/full").open("wb") as full:
        status, said = arbitro(arguments, full)
    assert (status, said.count("\n")) == (2, 1)
    assert "The disk is full" in said


@linux_only
@pytest.mark.parametrize("arguments", COMMANDS, ids=" ".join)
def test_a_closed_pipe_is_quiet(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        assert arbitro(arguments, pipe) == (1, "")


@pytest.mark.parametrize(("platform", "quiet"), [("win32", True), ("linux", False)])
def test_on_windows_a_closed_pipe_is_einval(platform, quiet):
    failing = f"def run(_):\n main.sys.platform = {platform!r}\n raise OSError({errno.EINVAL}, '')\nmain.run = run"
    assert (arbitro([], subprocess.DEVNULL, failing) == (1, "")) == quiet


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_names_a_python_that_is_too_old_and_builds_nothing(tmp_path):
    for name in ("Makefile", "pyproject.toml", "requirements.lock"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 18)", encoding="utf-8")
    settings = os.environ | {"PYTHONPATH": str(tmp_path), "PIP_NO_INDEX": "1"}
    command = ["make", "run", f"PYTHON={sys.executable}"]
    done = subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode
    assert f"needs Python 3.11 or later, and {sys.executable} is 3.9" in done.stderr
    assert not (tmp_path / ".venv").exists()
