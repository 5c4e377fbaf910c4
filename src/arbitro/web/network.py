"""This machine on its network: its addresses, its port, and the key that lets phones in."""

import contextlib
import errno
import ipaddress
import os
import re
import secrets
import socket
import struct
import sys
from pathlib import Path

from arbitro.core import ArbitroError, Text

_KEY = re.compile(rb"[\w-]{22,}")


def listen(port: int, *, lan: bool) -> socket.socket:
    """A listening socket: on every interface with `lan`, and otherwise on loopback alone."""
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=512)
    except OSError as failure:
        busy = failure.errno == errno.EADDRINUSE
        text = Text("web.port_busy" if busy else "web.port_refused", port=port, other=port + 1 if busy else 8000)
        raise ArbitroError("--port", text) from None
    # Connections inherit this. Without it a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def own_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, that of its default route first. Nothing is sent to find them."""
    found = _of_interfaces()
    if not found:
        with contextlib.suppress(OSError):
            found = set(socket.gethostbyname_ex(socket.gethostname())[2])
    # Containers favour 172.16/12, and VirtualBox 192.168.56/24.
    likeliest = sorted(found, key=lambda at: (at.startswith(("172.", "192.168.56.")), at[:8] != "192.168.", at))
    addresses = map(ipaddress.IPv4Address, dict.fromkeys([*_of_default_route(), *likeliest]))
    return [str(each) for each in addresses if not (each.is_loopback or each.is_link_local or each.is_unspecified)]


def _of_default_route() -> list[str]:
    # Connecting a datagram socket only looks up its route. The address is one that is set aside for examples.
    with contextlib.suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        handle.connect(("192.0.2.1", 9))
        return [handle.getsockname()[0]]
    return []


def _of_interfaces() -> set[str]:
    found: set[str] = set()
    if sys.platform != "win32":
        import fcntl

        get_address = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
        with contextlib.suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with contextlib.suppress(OSError):
                    reply = fcntl.ioctl(handle, get_address, struct.pack("256s", name.encode()))
                    found.add(socket.inet_ntoa(reply[20:24]))
    return found


def lan_key(home: Path, *, renew: bool = False) -> str:
    """A random key, kept in `home` so that phones carry on after a restart. If it cannot be kept, it lasts one run."""
    file = home / "lan-key"
    with contextlib.suppress(OSError):
        if not renew and _KEY.fullmatch(kept := file.read_bytes().strip()):
            return kept.decode()
    key = secrets.token_urlsafe(16)
    with contextlib.suppress(OSError):
        home.mkdir(parents=True, exist_ok=True)
        file.unlink(missing_ok=True)
        with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w", encoding="ascii") as secret:
            secret.write(key)
    return key
