"""What the site takes from npm and PyPI. Each client checks the pinned hashes, and what it fetches is kept."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
CACHE = ROOT / "build/site"

_PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14", "--only-binary", ":all:"]


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"Building the site needs Node 18 or later, and `{name}` is not on PATH.")


def node_modules() -> Path:
    folder, lock = HERE / "node_modules", (HERE / "package-lock.json").read_bytes()
    installed = folder / "installed.json"
    if not installed.exists() or installed.read_bytes() != lock:
        subprocess.run([program("npm"), "ci", "--ignore-scripts", "--loglevel=error"], cwd=HERE, check=True)
        installed.write_bytes(lock)
    return folder


def wheels() -> Path:
    """A folder with every wheel unpacked in it."""
    pins = HERE / "wheels.txt"
    folder = CACHE / f"wheels-{hashlib.sha256(pins.read_bytes()).hexdigest()[:12]}"
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
            subprocess.run([*pip, *_PLATFORM, "--require-hashes", "-r", pins, "--dest", scratch], check=True)
            for wheel in list(Path(scratch).glob("*.whl")):
                with zipfile.ZipFile(wheel) as archive:
                    archive.extractall(Path(scratch, "unpacked"))
            Path(scratch, "unpacked").rename(folder)
    return folder
