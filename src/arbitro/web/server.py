"""Runs the application on Uvicorn."""

import asyncio
import gc
import logging
import os
import signal
import socket
from types import FrameType

import uvicorn
from fastapi import FastAPI


class Server(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        # No access log: the first request of each phone has the key in it.
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_keep_alive=30,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._app = app

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Browsers waiting for a game to change would otherwise keep the server from stopping.
        self._app.state.closing = True
        super().handle_exit(sig, frame)
        # A second Ctrl-C would skip stopping the workers, to save two seconds at most.
        self.force_exit = False

    def run_on(self, listener: socket.socket) -> None:
        # Otherwise the collector now and then walks all that is loaded, while every request waits.
        gc.freeze()
        # A worker would otherwise import a stray `signal.py` from the folder that the server was started in.
        os.environ["PYTHONSAFEPATH"] = "1"
        # Uvicorn takes Ctrl-C while it serves, and raises it again once it has stopped.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        # It would also log as a fault each request that stopping cuts short.
        logging.getLogger("uvicorn.error").addFilter(lambda _: not self.should_exit)
        # Windows' usual loop closes the listener for good if one client resets while accepted (CPython issue 93821).
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve([listener]))
