"""Lays the site out. Whatever the page loads is in a folder named after its content."""

import base64
import hashlib
import json
import re
import shutil
import sys
from pathlib import Path
from typing import Any

from arbitro.core.catalogues import PACKAGE
from arbitro.core.language import LANGUAGES, Lang
from arbitro.engine import registry
from arbitro.service.calls import Call
from arbitro.service.questions import wording
from arbitro.service.routes import PREFIX, respond
from tools.site.downloads import HERE, ROOT, node_modules, wheels
from tools.site.packs import LATER, Files, digest, files_in, gzipped, packs

# The battle report inherits this policy, and has its styles within it.
POLICY = (
    "default-src 'none'; script-src 'self'; worker-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'"
)
WORKER = "service-worker.js"


def build(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()) and not (folder / WORKER).exists():
        sys.exit(f"{folder} holds something other than the site. Name an empty folder.")
    files = lay_out(packs(), page_files())
    shutil.rmtree(folder, ignore_errors=True)
    write(files, folder)


def write(files: Files, folder: Path) -> None:
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def page_files() -> Files:
    """The page as the server has it, but for its transport, and the replies that never change."""
    files = files_in(PACKAGE / "web/static")
    files["shell/calls/transport.js"] = b'export * from "../../site/transport.js";\n'
    for lang in LANGUAGES:
        files |= {f"replies/{lang}/{name}.json": _json(reply) for name, reply in _replies(lang).items()}
    return files


def lay_out(packed: dict[str, bytes], page: Files) -> Files:
    """Every file of the site, by its path."""
    files: Files = {}

    def place(name: str, group: Files) -> str:
        folder = f"{name}-{digest(*map(str.encode, group), *group.values())}/"
        files.update({folder + path: content for path, content in group.items()})
        return folder

    pyodide = node_modules() / "pyodide"
    runtime = {"wasm": "pyodide.asm.wasm", "glue": "pyodide.asm.mjs", "loader": "pyodide.mjs"}
    packed = packed | {name: gzipped((pyodide / file).read_bytes()) for name, file in runtime.items()}
    site: dict[str, Any] = {
        "page": place("page", {path: content for path, content in page.items() if path != "index.html"}),
        # Some hosts would unzip a .gz on its way.
        "packs": {
            name: {
                "path": place(name, {"pack.bin": content}) + "pack.bin",
                "size": len(content),
                "modules": LATER.get(name, ()),
            }
            for name, content in packed.items()
        },
        "replies": [found[1] for path in page if (found := re.fullmatch(r"replies/en/(.*)\.json", path))],
        "status": _get("status", "en"),
    }
    icons = place("icons", files_in(HERE / "icons"))
    index = _index(page, site, icons)
    hashes = {
        path: "sha256-" + base64.b64encode(hashlib.sha256(each).digest()).decode() for path, each in files.items()
    }
    version = f"const PAGE = {json.dumps(index)};\nconst FILES = {json.dumps(hashes, indent=0)};\n"
    return files | {
        "index.html": index.encode(),
        WORKER: version.encode() + (HERE / WORKER).read_bytes(),
        "manifest.json": _json(_manifest(icons)),
        "licences.txt": _licences(),
    }


def _json(data: Any) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def _get(path: str, lang: Lang, **query: str) -> Any:
    reply = respond(Call("GET", f"{PREFIX}/{path}", query, spoken=lang))
    if reply.status != 200:
        sys.exit(f"{path}: {reply.body.decode()}")
    return json.loads(reply.body)


def _replies(lang: Lang) -> dict[str, Any]:
    own = {re.sub(r"^web-site\.(?=web\.)", "", id): text for id, text in wording("web-site", lang).items()}
    replies = {"messages/web": _get("messages/web", lang) | own}
    for game in registry.NAMES:
        replies |= {path: _get(path, lang) for path in (f"messages/{game}", f"examples/{game}")}
        replies[f"rules/{game}"] = _get("rules", lang, topic=game)
    return replies


def _index(page: Files, site: dict[str, Any], icons: str) -> str:
    # Named at once, the shell's modules come in one round trip, and not in one for each level of imports.
    early = [path for path in page if re.fullmatch(r"(shell|vendor)/.*\.js|site/(transport|device|workers)\.js", path)]
    head = [
        '<link rel="manifest" href="manifest.json">',
        f'<link rel="apple-touch-icon" href="{icons}180.png">',
        '<link rel="license" href="licences.txt">',
        *(f'<link rel="modulepreload" href="{site["page"]}{path}">' for path in early),
        f'<script type="application/json" id="site">{_json(site).decode()}</script>',
    ]
    return (
        page["index.html"]
        .decode()
        .replace('"/static/', f'"{site["page"]}')
        .replace("<title>", f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n    <title>')
        .replace("  </head>", "".join(f"    {line}\n" for line in head) + "  </head>")
    )


def _manifest(icons: str) -> dict[str, Any]:
    return {
        "name": "Árbitro",
        "short_name": "Árbitro",
        "start_url": ".",
        "scope": ".",
        "display": "standalone",
        "background_color": "#17332c",
        "theme_color": "#17332c",
        "icons": [
            {"src": f"{icons}{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for size in (192, 512)
            for purpose in ("any", "maskable")
        ],
    }


def _licences() -> bytes:
    texts = {"Árbitro": ROOT / "LICENSE", "geos-wasm and GEOS": node_modules() / "geos-wasm/LICENSE.md"}
    texts |= {file.stem: file for file in sorted((HERE / "licences").iterdir())}
    texts |= {file.stem: file for file in sorted((PACKAGE / "web/static/vendor").glob("*.LICENSE"))}
    of_wheels = sorted(file for file in wheels().glob("*.dist-info/licenses/**/*") if file.is_file())
    texts |= {file.relative_to(wheels()).as_posix(): file for file in of_wheels}
    parts = [f"{'=' * 80}\n{name}\n{'=' * 80}\n\n{file.read_text(encoding='utf-8')}\n" for name, file in texts.items()]
    # The mark tells a browser that it is UTF-8, which a host may not.
    return "".join([(HERE / "notice.txt").read_text(encoding="utf-8"), "\n", *parts]).encode("utf-8-sig")
