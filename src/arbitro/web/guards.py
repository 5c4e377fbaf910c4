"""Who may use the server, and what the browser may do with its pages."""

import ipaddress
import re
import secrets
from collections.abc import Collection
from html import escape
from urllib.parse import unquote

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arbitro.core import Lang, Text
from arbitro.saves.seats.links import Links
from arbitro.service.calls import Refusal, error_reply
from arbitro.web.exchange import LOOPBACK, call_of, response_to

_HOST = re.compile(r"(\[[0-9a-f:.]+\]|[a-z0-9._-]+)(:\d{1,5})?")
_A_YEAR = 365 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}

# The page that asks for the key can load nothing, so it has its style within it.
_LOCKED_POLICY = "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'"
_STYLE = (
    "body { font: 18px/1.5 system-ui, sans-serif; max-width: 30rem; margin: auto; padding: 1rem } "
    "input, button { font: inherit; box-sizing: border-box; width: 100%; min-height: 48px; margin: .25rem 0 .75rem }"
)


class Guards:
    """Refuses other sites and, if there is a `key`, whoever lacks it. `names` are this machine's."""

    def __init__(self, app: ASGIApp, key: str | None, names: Collection[str]) -> None:
        self._app, self._key, self._names = app, key, {*LOOPBACK, *names}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        added = dict(_HEADERS)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in added.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        try:
            self._require_own_site(request)
            added |= self._admit(request)
            app = self._app
        except Refusal as refusal:
            app = _refuse(request, refusal)
        await app(scope, receive, send_guarded)

    def _require_own_site(self, request: Request) -> None:
        host = request.headers.get("host", "").lower()
        match = _HOST.fullmatch(host)
        # Another site can point its own name at this machine, but not a bare address.
        if not match or not (match[1] in self._names or (self._key and _is_address(match[1]))):
            raise Refusal(403, "Host", Text("web.other_host"))
        own_origin = request.headers.get("origin", f"http://{host}").lower() == f"http://{host}"
        # A link from anywhere may open the page, which does nothing until the player acts.
        own_fetch = request.headers.get("sec-fetch-site", "none") in ("none", "same-origin") or _is_page(request)
        if not (own_origin and own_fetch):
            raise Refusal(403, "Origin", Text("web.other_origin"))

    def _admit(self, request: Request) -> dict[str, str]:
        """Raises Refusal without the key. The QR code's link gets a header with a cookie that holds it.

        A seat's key serves too, and its link is left in the request's scope for the service to go by.
        The key stays in the address, which is all that one browser hands over to another.
        """
        if self._key is None:
            return {}
        # Cookies do not tell one port from another.
        cookie = f"arbitro-{(request.scope.get('server') or ('', 0))[1]}"
        # A player who is asked for the key may paste the whole link.
        in_link = unquote(request.query_params.get("key", "")).rpartition("key=")[2].partition("#")[0].strip()
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        offered = (in_link, bearer, request.cookies.get(cookie, ""))
        for key in offered:
            request.scope["link"] = link = Links(request.app.state.home).find(key)
            if link or secrets.compare_digest(key.encode(errors="replace"), self._key.encode()):
                break
        else:
            raise Refusal(401, "key", Text("web.key_needed"))
        if not (in_link and _is_page(request)):
            return {}
        return {"Set-Cookie": f"{cookie}={key}; Max-Age={_A_YEAR}; Path=/; HttpOnly; SameSite=Lax"}


def _is_page(request: Request) -> bool:
    return request.method in ("GET", "HEAD") and request.scope["path"] == "/"


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return False
    return True


def _refuse(request: Request, refusal: Refusal) -> Response:
    call = call_of(request)
    if _is_page(request):
        lang = call.error_lang
        head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Árbitro</title>'
        body = f"<h1>Árbitro</h1><p>{escape(refusal.text.render(lang))}</p>"
        if refusal.status == 401:
            body += _key_form(lang, tried="key" in request.query_params)
        page = f'<!doctype html><html lang="{lang}">{head}<style>{_STYLE}</style><main>{body}</main></html>'
        response: Response = HTMLResponse(page, refusal.status, {"Content-Security-Policy": _LOCKED_POLICY})
    else:
        response = response_to(request, error_reply(refusal, call))
    if refusal.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _key_form(lang: Lang, *, tried: bool) -> str:
    wrong, label, enter = (escape(Text(f"web.key.{each}").render(lang)) for each in ("wrong", "label", "open"))
    field = '<input name="key" required autocapitalize="none" autocomplete="off" autocorrect="off" spellcheck="false">'
    alert = f'<p role="alert"><b>{wrong}</b></p>' if tried else ""
    return f"<form><label>{label}{field}</label>{alert}<button>{enter}</button></form>"
