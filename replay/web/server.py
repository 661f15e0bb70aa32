"""Serving the site on this machine alone."""

import gzip
from functools import cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from notation.diagnostics import UpcardError
from replay.web.site import Site

_LOOPBACK = "127.0.0.1"
_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".zip": "application/zip",
}
_NAMED_BY_CONTENT = ("assets/", "engine/")


@cache
def compressed(data: bytes) -> bytes:
    return gzip.compress(data, 6, mtime=0)


class _Handler(BaseHTTPRequestHandler):
    server: "SiteServer"

    def do_HEAD(self) -> None:
        self._headers()

    def do_GET(self) -> None:
        self.wfile.write(self._headers())

    def _headers(self) -> bytes:
        """Sends them, and gives the body."""
        name = urlsplit(self.path).path.removeprefix("/")
        name += "index.html" if not name or name.endswith("/") else ""
        if (body := self.server.site.get(name)) is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        suffix, is_for_ever = PurePosixPath(name).suffix, any(each in name for each in _NAMED_BY_CONTENT)
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", _TYPES.get(suffix, "application/octet-stream"))
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "max-age=31536000, immutable" if is_for_ever else "no-cache")
        if "gzip" in self.headers.get("Accept-Encoding", "") and suffix not in (".png", ".zip"):
            body = compressed(body)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def log_message(self, format: str, *arguments: object) -> None:
        """A request is no news."""


class SiteServer(ThreadingHTTPServer):
    def __init__(self, site: Site, port: int) -> None:
        """Port 0 is any that is free. Raises `UpcardError`."""
        self.site = site
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise UpcardError(
                f"port {port} cannot be used: {cause}; stop what uses it, or name another with --port"
            ) from None

    @property
    def address(self) -> str:
        return f"http://{_LOOPBACK}:{self.server_port}/"

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser may hang up at any time."""
