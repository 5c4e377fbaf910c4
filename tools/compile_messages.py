"""Build hook: a wheel ships compiled message catalogues and the examples."""

import runpy
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileMessages(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        source = root / "src"
        compile_po = runpy.run_path(str(source / "arbitro/core/catalogues.py"))["compile_po"]
        self.scratch = tempfile.TemporaryDirectory()
        for po in source.rglob("*.po"):
            mo = Path(self.scratch.name, po.with_suffix(".mo").name)
            mo.write_bytes(compile_po(po))
            build_data["force_include"][str(mo)] = po.relative_to(source).with_suffix(".mo").as_posix()
        build_data["force_include"][str(root / "examples")] = "arbitro/examples"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version != "editable":
            self.scratch.cleanup()
