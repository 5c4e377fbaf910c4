"""What the build writes."""

import re

import pytest

from tools.site import build, downloads, packs


def test_each_wheel_is_the_version_that_the_tests_run_on():
    pins = dict(
        re.findall(r"^(\S+)==(\S+) --hash=sha256:\w{64}$", (downloads.HERE / "wheels.txt").read_text("utf-8"), re.M)
    )
    locked = set(re.findall(r"^(\S+)==(\S+)", (downloads.ROOT / "requirements.lock").read_text("utf-8"), re.M))
    # No release of NumPy has a wheel for Pyodide yet.
    assert [name for name, version in pins.items() if (name, version) not in locked] == ["numpy"]


def test_all_that_is_downloaded_comes_with_its_licence(site):
    headings = re.findall(r"^=+\n(.*)\n={80}$", (site / "licences.txt").read_text("utf-8-sig"), re.M)
    wheels = [folder.name for folder in downloads.wheels().glob("*.dist-info")]
    for name in ("pyodide", "python", "geos-wasm", "preact", "htm", *wheels):
        assert any(heading.startswith(name) for heading in headings), name


def test_the_same_sources_give_the_same_packs(parts, one_at_a_time):
    with one_at_a_time():
        assert packs.packs() == parts[0]


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(SystemExit, match="empty folder"):
        build.build(tmp_path)
    assert (tmp_path / "notes.txt").exists()
