"""Finds the modules that the site can import, and compiles them. It runs under Pyodide, whose bytecode they must be.

/package is Árbitro, /wheels its dependencies, and /cache what earlier builds compiled. The result goes to /out.
"""

import ast
import hashlib
import importlib.util
import json
import marshal
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

CACHE = Path("/cache")

# What Árbitro imports only where it has a terminal, a server or a checkout.
ELSEWHERE = ("arbitro.cli", "arbitro.__main__", "arbitro.web", "babel", "platformdirs", "shapely")
ENTRY = ["arbitro.web", "arbitro.web.site"]
# The page provides it.
PROVIDED = {"geos_wasm"}
# Whole packages and modules that are imported by name, or by compiled code, where no statement shows it.
UNSEEN = """
    _pyodide pyodide encodings site zipimport _pylong _strptime _sysconfigdata__emscripten_wasm32-emscripten
    decimal fractions uuid zoneinfo numpy._core rustworkx.visit charset_normalizer
"""
# What libraries import only for their own tests, documentation and tools. Árbitro gets any that it names itself.
UNWANTED = """
    _pyrepl bdb cProfile doctest ftplib http.server imaplib mailbox multiprocessing optparse pdb pickletools profile
    pstats pydoc smtplib socketserver tarfile unittest xmlrpc charset_normalizer.cli pydantic.mypy pydantic.v1
    numpy.char numpy.core numpy.ctypeslib numpy.f2py numpy.fft numpy.matlib numpy.polynomial numpy.random numpy.testing
"""


def sources() -> dict[str, tuple[str, Path | zipfile.Path]]:
    """Every module by its name: its path within the library, and its file."""
    found = {}
    archive = zipfile.ZipFile("/lib/python{}{}.zip".format(*sys.version_info))
    files = [(name, zipfile.Path(archive, name)) for name in archive.namelist()]
    files += [(str(file.relative_to("/wheels")), file) for file in Path("/wheels").rglob("*")]
    files += [(f"arbitro/{file.relative_to('/package')}", file) for file in Path("/package").rglob("*.py")]
    # A compiled extension comes last, to win over the same module in Python.
    for path, file in sorted(files, key=lambda each: each[0].endswith(".so")):
        if path.endswith((".py", ".so")) and "tests" not in path:
            found[path.partition(".")[0].removesuffix("/__init__").replace("/", ".")] = path, file
    return found


def imports(tree: ast.AST, package: str) -> Iterator[tuple[str, bool]]:
    """The names that a module may import, wherever it does, and whether each is surely a module."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, True) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield base, True
            yield from ((f"{base}.{alias.name}", False) for alias in node.names)
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in ("np", "numpy"):
            # NumPy imports its parts when they are first touched.
            yield f"numpy.{node.attr}", False


def compiled(path: str, source: bytes) -> tuple[bytes, list[tuple[str, bool]]]:
    """A module's .pyc and its imports. Libraries lose their docstrings; ours are in the schemas."""
    kept = CACHE / hashlib.sha256(path.encode() + source).hexdigest()
    if not kept.exists():
        tree = ast.parse(source, path)
        code = compile(tree, path, "exec", dont_inherit=True, optimize=0 if path.startswith("arbitro/") else 2)
        pyc = importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        scratch = kept.with_suffix(".tmp")
        scratch.write_bytes(marshal.dumps((pyc, list(set(imports(tree, path.rpartition("/")[0].replace("/", ".")))))))
        scratch.replace(kept)
    return marshal.loads(kept.read_bytes())


def within(name: str, packages: list[str] | tuple[str, ...]) -> bool:
    return f"{name}.".startswith(tuple(f"{each}." for each in packages))


def main() -> None:
    known, done = sources(), {}
    ours = [name for name in known if within(name, ["arbitro"]) and not within(name, ELSEWHERE)] + ENTRY
    waiting = ours + [name for name in known if within(name, UNSEEN.split()) and not within(name, UNWANTED.split())]
    while waiting:
        name = waiting.pop()
        if name in done or name not in known:
            continue
        path, file = known[name]
        content, named = (file.read_bytes(), []) if path.endswith(".so") else compiled(path, file.read_bytes())
        done[name] = path.replace(".py", ".pyc") if path.endswith(".py") else path, content
        waiting.append(name.rpartition(".")[0])
        for other, sure in named:
            if name not in ours:
                wanted = not within(other, UNWANTED.split()) or within(name, UNWANTED.split())
                waiting += [other] if wanted else []
            elif not within(other, ELSEWHERE):
                if sure and other not in {*known, *PROVIDED, *sys.builtin_module_names, *sys.modules}:
                    sys.exit(f"{name} imports {other}, which the site lacks. Pin its wheel in tools/site/wheels.txt.")
                waiting.append(other)
    for path, content in done.values():
        target = Path("/out", path)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
    Path("/out/modules.json").write_text(json.dumps(ours))


if __name__ == "__main__":
    main()
