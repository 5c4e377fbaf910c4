"""Finds and loads the gettext catalogues.

The domain `whfb-rules` is `whfb-rules.es.po` and `.en.po`, in the `locale` folder beside the code that uses it.
A wheel ships them compiled; a checkout compiles them on first use.
"""

import contextlib
import gettext
import io
import os
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent.parent


def compile_po(po: Path) -> bytes:
    """The `.mo` form of a `.po` file."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    # Spanish and English share gettext's default plural rule, so the files need no header.
    catalogue = read_po(io.StringIO(po.read_text(encoding="utf-8")), abort_invalid=True)
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    return compiled.getvalue()


@cache
def files() -> dict[str, Path]:
    """Every catalogue, by its domain and language: `whfb-rules.es`."""
    return {file.stem: file for within in ("*", "*/*") for file in PACKAGE.glob(f"{within}/locale/*.[pm]o")}


@cache
def catalogue(domain: str, lang: str) -> gettext.NullTranslations:
    """The messages of one domain in one language; empty if there is no such domain."""
    file = files().get(f"{domain}.{lang}")
    if file is None:
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(_compiled(file) if file.suffix == ".po" else file.read_bytes()))


def _compiled(po: Path) -> bytes:
    kept = po.parent / "__pycache__" / po.with_suffix(".mo").name
    with contextlib.suppress(OSError):
        if kept.stat().st_mtime_ns > po.stat().st_mtime_ns:
            return kept.read_bytes()
    compiled = compile_po(po)
    with contextlib.suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
        scratch = kept.with_suffix(f".{os.getpid()}")
        scratch.write_bytes(compiled)
        scratch.replace(kept)
    return compiled
