"""A reverse proxy in front of the tests' server, which puts it under a sub-path and can cut the connection."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

PREFIX = "/course/regkern"


def _pump(source, sink, rewrite):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(rewrite(data))
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        if self.server.is_cut:
            return
        with socket.create_connection(self.server.behind) as upstream:
            self.server.open_sockets.append(self.request)
            threading.Thread(target=_pump, args=(upstream, self.request, bytes), daemon=True).start()
            _pump(self.request, upstream, self.without_prefix)

    def without_prefix(self, data):
        if data.startswith(b"GET /") and not data.startswith(f"GET {PREFIX}/".encode()):
            self.server.strays.append(data.split()[1].decode())
        return data.replace(f" {PREFIX}/".encode(), b" /", 1)


class Proxy(socketserver.ThreadingTCPServer):
    """`strays` lists the paths that were asked for outside the prefix, which a real proxy would not pass on."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server_url):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.behind = urlsplit(server_url).hostname, urlsplit(server_url).port
        self.url = f"http://127.0.0.1:{self.server_address[1]}{PREFIX}"
        self.is_cut = False
        self.open_sockets = []
        self.strays = []

    @contextmanager
    def cut(self):
        self.is_cut = True
        while self.open_sockets:
            with suppress(OSError):
                self.open_sockets.pop().shutdown(socket.SHUT_RDWR)
        yield
        self.is_cut = False


@contextmanager
def proxy_for(server_url):
    with Proxy(server_url) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
