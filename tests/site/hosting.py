"""The plainest of static hosts, on loopback and under a sub-path. The benchmark uses it too."""

import json
import queue
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PLACE = "/club/arbitro"


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server.host
        if host.down or any(each in self.path for each in host.broken):
            self.connection.close()
        elif not self.path.startswith(f"{PLACE}/"):
            self.send_error(404)
        else:
            self.path = self.path.removeprefix(PLACE)
            host.asked.append(self.path)
            # Files of two builds may be dated within the same second.
            del self.headers["If-Modified-Since"]
            self.directory = str(host.folder)
            super().do_GET()

    def do_POST(self):
        """A browser that no test can drive reports this way, and the host is `down` from then on."""
        self.server.host.down = True
        self.server.host.told.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 100

    def handle_error(self, *_):
        """A tab that is closed drops its connections."""


class Host:
    """Serves `folder`, and lists what was `asked`. It drops requests for `broken` paths, and all while `down`."""

    def __init__(self, folder):
        self.folder, self.asked, self.down, self.broken = folder, [], False, []
        self.told = queue.Queue()
        self._server = _Server(("127.0.0.1", 0), _Files)
        self._server.host = self
        self.url = f"http://127.0.0.1:{self._server.server_port}{PLACE}/"

    def __enter__(self):
        threading.Thread(target=partial(self._server.serve_forever, 0.05), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
