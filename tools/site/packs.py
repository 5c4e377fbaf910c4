"""Python's files in packs: the libraries as `core`, Árbitro as `rules`, and apart what only some calls need."""

import gzip
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from arbitro.core.catalogues import PACKAGE, compile_po
from tools.site.downloads import CACHE, HERE, ROOT, node_modules, program, wheels

# The packs that are loaded only when one of their modules is imported.
LATER = {
    "geometry": ("numpy", "rustworkx", "geos_wasm"),
    "extras": ("ruamel", "segno", "snowballstemmer", "tomlkit"),
}

Files = dict[str, bytes]


def digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in contents)).hexdigest()[:12]


def files_in(folder: Path) -> Files:
    found = sorted(file for file in folder.rglob("*") if file.is_file() and "__pycache__" not in file.parts)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in found}


def gzipped(content: bytes) -> bytes:
    kept = CACHE / "gzipped" / digest(content)
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.with_suffix(".tmp").write_bytes(gzip.compress(content, 7, mtime=0))
        kept.with_suffix(".tmp").replace(kept)
    return kept.read_bytes()


def packs() -> dict[str, bytes]:
    """Each one gzipped, by its name."""
    ours, files = _bytecode()
    files |= {f"arbitro/{path}": content for path, content in _data().items()}
    geos = {"geos.js": (node_modules() / "geos-wasm/build/package/geos.esm.js").read_bytes()}
    pack_of = {"arbitro": "rules"} | {module: name for name, modules in LATER.items() for module in modules}
    sorted_out: dict[str, Files] = {"core": {}, "rules": {}, "extras": {}, "geometry": geos}
    for path, content in files.items():
        sorted_out[pack_of.get(path.partition("/")[0], "core")][path] = content
    packed = {name: gzipped(_pack(each)) for name, each in sorted_out.items()}
    _check(packed, ours)
    return packed


def _node(script: str, *arguments: object) -> None:
    if subprocess.run([program("node"), HERE / script, *map(str, arguments)], check=False).returncode:
        sys.exit("The site was not built.")


def _bytecode() -> tuple[list[str], Files]:
    """Árbitro's modules, and all the compiled files."""
    made_by = [HERE / "bytecode.py", node_modules() / "installed.json"]
    cache = CACHE / f"bytecode-{digest(*map(Path.read_bytes, made_by))}"
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as out:
        _node("bytecode.js", PACKAGE, wheels(), cache, out)
        files = files_in(Path(out))
    return json.loads(files.pop("modules.json")), files


def _data() -> Files:
    """The package's messages, tables and examples."""
    data = {f"examples/{path}": content for path, content in files_in(ROOT / "examples").items()}
    for path, content in files_in(PACKAGE).items():
        if path.endswith(".py") or path.startswith(("cli/", "web/static/")):
            continue
        if path.endswith(".po"):
            data[f"{path.removesuffix('.po')}.mo"] = _undated(compile_po(PACKAGE / path))
        else:
            data[path] = content
    return data


def _undated(catalogue: bytes) -> bytes:
    """With the time of the build in it, phones would download the same rules again."""
    return re.sub(rb"(?<=POT-Creation-Date: ).{16}", b"2000-01-01 00:00", catalogue, count=1)


def _pack(files: Files) -> bytes:
    """site/packs.js reads it."""
    return (
        json.dumps({path: len(content) for path, content in files.items()}).encode() + b"\n" + b"".join(files.values())
    )


def _check(packed: dict[str, bytes], modules: list[str]) -> None:
    """Fails unless all of Árbitro's modules can be imported from these packs."""
    passed = CACHE / "checked" / digest(*packed.values())
    if passed.exists():
        return
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(PACKAGE / "web/static/site", scratch, dirs_exist_ok=True)
        for name, content in (packed | {"package.json": b'{"type": "module"}'}).items():
            Path(scratch, name).write_bytes(content)
        _node("check.js", scratch, *modules)
    passed.parent.mkdir(exist_ok=True)
    passed.touch()
