"""`python -m tools.site [FOLDER]` writes the site, by default to `site/`."""

import sys
from pathlib import Path

from tools.site.build import build
from tools.site.downloads import ROOT

folder = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "site"
build(folder)
size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
print(f"{folder} holds the site: {size / 1e6:.1f} MB. To try it: python3 -m http.server --directory {folder}")
