"""Keeps other websites away from this server: checks Host, Origin and size, and sets security headers."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.web.config import Config
from glassnet.web.errors import problem_response

# Plotly needs inline styles. Framing is allowed, so that course notes can embed the lab.
SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "object-src 'none'; base-uri 'self'; form-action 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
FORM_OVERHEAD = 2**16  # bytes around an uploaded file


class Guard:
    def __init__(self, app: ASGIApp, config: Config) -> None:
        self._app, self._config = app, config
        self._public = urlsplit(config.public_url or "")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(SECURITY_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and (problem := self._objection(scope)):
            app = problem_response(problem) if scope["type"] == "http" else WebSocketClose(1008)
        await app(scope, receive, send_with_headers)

    def _objection(self, scope: Scope) -> Problem | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            return Problem("foreign_host", host=host[:100])
        reads_only = scope["type"] == "http" and scope["method"] in ("GET", "HEAD", "OPTIONS")
        if origin and not reads_only and origin.lower().partition("://")[2] not in self._origins(host):
            return Problem("foreign_origin", origin=origin[:100])
        limit = LIMITS.max_run_file_bytes if scope["path"].endswith("/import") else LIMITS.max_table_bytes
        if int(headers.get("content-length", 0)) > limit + FORM_OVERHEAD:
            return Problem("file_too_large", megabytes=limit // 2**20)
        return None

    def _origins(self, host: str) -> set[str]:
        return {host, self._public.netloc.lower() or host}

    def _is_ours(self, host: str) -> bool:
        try:
            return self._config.answers_to(urlsplit(f"//{host}").hostname or "")
        except ValueError:
            return False
