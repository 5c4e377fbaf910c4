"""The server goes on listening until it is told to stop, and then stops quietly."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.web.table import HEAVY, Server

# A listener whose first client resets, on a system whose usual event loop must not be used.
RESETTING = """
import asyncio, socket
from fastapi import FastAPI
from arbitro.web.server import Server

class Listener(socket.socket):
    reset = False

    def accept(self):
        if not self.reset:
            self.reset = True
            raise ConnectionResetError
        return super().accept()

asyncio.events.new_event_loop = None
listener = Listener(fileno=socket.create_server(("127.0.0.1", 0)).detach())
print(listener.getsockname()[1], flush=True)
Server(FastAPI()).run_on(listener)
"""


def test_a_reset_while_accepting_leaves_it_listening():
    command = [sys.executable, "-c", RESETTING]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            address = f"http://127.0.0.1:{int(server.stdout.readline())}/openapi.json"
            assert httpx.get(address, trust_env=False, timeout=60).status_code == 200
        finally:
            server.terminate()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a group of processes")
@pytest.mark.parametrize("seconds", [0, 4], ids=["while its workers load", "during a heavy job"])
def test_ctrl_c_prints_nothing_even_pressed_twice(tmp_path, seconds):
    table = Server(tmp_path).start(stderr=subprocess.PIPE, start_new_session=True)
    with ThreadPoolExecutor() as clients, contextlib.closing(table.api):
        clients.submit(table.api.post, "/ask", json=HEAVY)
        for pause in (seconds + 0.1, 0.3):
            time.sleep(pause)
            # A terminal sends it to the workers too.
            with contextlib.suppress(ProcessLookupError):
                os.killpg(table.process.pid, signal.SIGINT)
        assert table.process.communicate(timeout=60) == ("", "")
    assert table.process.returncode == 0
