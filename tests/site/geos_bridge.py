"""The site's GEOS for this Python, through Node. With `-p tests.site.geos_bridge`, any test runs on it."""

import importlib
import json
import math
import subprocess
import sys
from pathlib import Path

import numpy as np

from arbitro.core.catalogues import PACKAGE
from tools.site.downloads import node_modules, program


def _plain(value):
    if isinstance(value, np.ndarray):
        return list(map(_plain, value.tolist()))
    return {"float": json.dumps(value)} if isinstance(value, float) and not math.isfinite(value) else value


class Bridge:
    """Stands for the module `geos_wasm`."""

    __spec__ = None

    def __init__(self):
        scripts = node_modules() / "geos-wasm/build/package/geos.esm.js", PACKAGE / "web/static/site/geos.js"
        command = [program("node"), Path(__file__).with_suffix(".mjs"), *scripts]
        self._node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        self._unused = []

    def free(self, pointers):
        # The collector may call this in the middle of another call, so it goes with the next one.
        self._unused += pointers.tolist()

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)

        def call(*given):
            unused, self._unused = self._unused, []
            print(json.dumps([unused, name, list(map(_plain, given))]), file=self._node.stdin, flush=True)
            reply = json.loads(
                self._node.stdout.readline(), object_hook=lambda it: float(it["float"]) if "float" in it else it
            )
            if "error" in reply:
                raise RuntimeError(reply["error"])
            return reply["result"]

        return call


def twin():
    """`geometry.geos`, with its GEOS running."""
    if "geos_wasm" not in sys.modules:
        sys.modules["geos_wasm"] = Bridge()
    return importlib.import_module("arbitro.geometry.geos")


def pytest_configure():
    importlib.import_module("arbitro.geometry.regions").shapely = twin()
