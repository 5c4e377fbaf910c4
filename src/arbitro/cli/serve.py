"""`arbitro serve`: the page and the HTTP API."""

import ipaddress
import os
import sys
import threading
import webbrowser

from arbitro.cli.common import terminal
from arbitro.cli.common.options import Commands, Given, whole_option
from arbitro.core import ArbitroError, Text
from arbitro.inputs import shown

app = Commands("cli-serve")


@app.add(app.values("port", memory="MB", address="IP"), app.switches("lan", "new_key", "no_browser"))
def serve(given: Given) -> None:
    from arbitro.saves import Saves
    from arbitro.web import network
    from arbitro.web.app import create_app
    from arbitro.web.server import Server
    from arbitro.web.workers import HEAVY

    lan, new_key = given["lan"], given["new_key"]
    number = whole_option("--port", 8000 if given["port"] is None else given["port"], 0, 65535)
    megabytes = whole_option("--memory", given["memory"] or HEAVY.megabytes, 100, 100_000)
    if new_key and not lan:
        raise ArbitroError("--new-key", Text("cli-serve.key_without_lan"))
    chosen = [] if given["address"] is None else [_read_address(given["address"], lan)]
    with network.listen(number, lan=lan) as listener:
        home = Saves().home
        key = network.lan_key(home, renew=new_key) if lan else None
        port, addresses = listener.getsockname()[1], (chosen or network.lan_addresses()) if lan else []
        rest = f":{port}/" + (f"?key={key}" if key else "")
        names, address = network.own_names() if lan else (), f"http://{addresses[0]}:{port}" if addresses else None
        server = Server(create_app(home, key=key, names=names, address=address, megabytes=megabytes))
        terminal.say_lines(Text("cli-serve.here", link=f"http://127.0.0.1{rest}"))
        if lan:
            invite([f"http://{each}{rest}" for each in addresses])
        terminal.say(Text("cli-serve.stop" if lan else "cli-serve.stop_or_lan"), style="dim")
        sys.stdout.flush()
        if not given["no_browser"] and _has_screen():
            threading.Thread(target=webbrowser.open, args=[f"http://127.0.0.1{rest}"], daemon=True).start()
        server.run_on(listener)


def _read_address(typed: str, lan: bool) -> str:
    if not lan:
        raise ArbitroError("--address", Text("cli-serve.address_without_lan"))
    try:
        return str(ipaddress.IPv4Address(typed.strip()))
    except ValueError:
        raise ArbitroError("--address", Text("cli-serve.not_an_address", word=shown(typed))) from None


def _has_screen() -> bool:
    # With no screen, `webbrowser` would start a text browser on top of the server's own terminal.
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def invite(links: list[str]) -> None:
    import segno

    if not links:
        terminal.say(Text("cli-serve.no_network"), style="yellow")
        return
    terminal.say(Text("cli-serve.scan"))
    # Black on white whatever the terminal's own colours, two rows of the code to a line.
    rows = [[bool(dark) for dark in row] for row in segno.make_qr(links[0], error="L").matrix_iter(border=2)]
    for upper, lower in zip(rows[::2], [*rows[1::2], [False] * len(rows)], strict=True):
        line = "".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        terminal.console().print(terminal.styled(line, "#000000 on #ffffff"), soft_wrap=True)
    for link in links:
        terminal.say_lines(link)
    if len(links) > 1:
        terminal.say(Text("cli-serve.other_address"))
    terminal.say(Text("cli-serve.key_warning"))
