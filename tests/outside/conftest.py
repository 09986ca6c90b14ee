import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import truth_git


@pytest.fixture
def verdicts(tmp_path, monkeypatch):
    """The verdicts on a text, as "verdict rule", checked in an empty folder unless `repo` is given."""
    monkeypatch.chdir(tmp_path)

    def check(text, repo=".", kinds=None, **options):
        results = truth_git.check(text, repo, record=False, **options).results
        return [f"{each.verdict} {each.rule}" for each in results if not kinds or each.kind in kinds]

    return check


class Server(ThreadingHTTPServer):
    """On loopback. `pages` maps a path to (status, body, headers), or to a function of the request that gives them."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages, self.requests = {}, []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def handle_error(self, request, client_address):
        """Clients hang up early on purpose."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        page = self.server.pages.get(self.path.partition("?")[0], (404, "none"))
        status, body, headers = (*(page(self) if callable(page) else page), {})[:3]
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        for piece in [json.dumps(body)] if isinstance(body, dict) else [body] if isinstance(body, str) else body:
            self.wfile.write(piece.encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def serve():
    servers = []

    def start(pages=(), tls=None):
        servers.append(server := Server())
        server.pages.update(pages)
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
