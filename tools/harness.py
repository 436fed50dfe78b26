"""A real server on loopback, a websocket client and a browser, for the tests and the benchmarks."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import httpx2
import numpy as np
from playwright.sync_api import Browser, Page, Playwright, sync_playwright
from websockets.sync.client import connect

Json = dict[str, Any]


class Server:
    """`glassnet serve` on a free port. It keeps that port when restarted."""

    def __init__(
        self, folder: Path, command: Sequence[str] = (sys.executable, "-m", "glassnet"), **settings: object
    ):
        self._command, self.folder, self.port = command, folder, 0
        self._settings = {"data_dir": folder / "data", "workers": 2} | settings
        self.start()

    def start(self) -> None:
        variables = {f"GLASSNET_{name.upper()}": str(value) for name, value in self._settings.items()}
        with (self.folder / "errors.log").open("a") as errors:
            self.process = subprocess.Popen(
                [*self._command, "serve", "--no-browser", "--port", str(self.port)],
                cwd=self.folder,
                env=os.environ | variables,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        assert self.process.stdout
        self.output = self.process.stdout
        words = self.output.readline().split()
        assert words, self.errors
        self.port = int(next(word for word in words if word.startswith("http")).rpartition(":")[2])
        self.teacher_secret = self.output.readline().rpartition("#")[2].strip()
        self.url = f"http://127.0.0.1:{self.port}"
        httpx2.get(f"{self.url}/api/health", timeout=30, verify=False).raise_for_status()

    @property
    def errors(self) -> str:
        return (self.folder / "errors.log").read_text()

    def client(self, token: str = "") -> httpx2.Client:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx2.Client(base_url=self.url, headers=headers, timeout=120, verify=False)

    def stop(self, kill: bool = False) -> None:
        self.process.kill() if kill else self.process.terminate()
        self.process.wait(20)
        self.output.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.stop()


def unpack(payload: bytes) -> Json:
    length = int.from_bytes(payload[:4], "little")

    def arrays(value: Json) -> Any:
        if "$array" not in value:
            return value
        dtype, offset, size = value["$array"]
        return np.frombuffer(payload, dtype, size, 4 + length + offset)

    reply: Json = json.loads(payload[4 : 4 + length], object_hook=arrays)
    return reply


class LiveClient:
    """Speaks to the lab as the page does. `frame` gathers the latest of every part."""

    def __init__(self, url: str, token: str = "", **hello: str) -> None:
        self._exit, self.token = ExitStack(), token or secrets.token_hex(16)
        address = f"{url.replace('http', 'ws', 1)}/live"
        self.socket = self._exit.enter_context(connect(address, max_size=None, proxy=None))
        self.frame: Json = {}
        self.replies: list[Json] = []  # everything but frames
        self.sent = 0
        self.socket.send(json.dumps({"token": self.token, **hello}))
        self.welcome = self.receive()

    def send(self, type: str, **fields: Any) -> None:
        self.send_text(json.dumps({"type": type, **fields}))

    def send_text(self, text: str | bytes) -> None:
        self.socket.send(text)
        self.sent += 1

    def receive(self, timeout: float = 60) -> Json:
        reply = unpack(bytes(self.socket.recv(timeout, decode=False)))
        if reply["type"] == "frame":
            self.frame |= reply
            self.socket.send("ack")
        else:
            self.replies.append(reply)
        return reply

    def until(self, wanted: Callable[[Json], object] = lambda frame: True, timeout: float = 60) -> Json:
        """The first frame that reflects every command sent and is as wanted."""
        deadline = time.monotonic() + timeout
        while self.frame.get("revision") != self.sent or not wanted(self.frame):
            self.receive(max(0.001, deadline - time.monotonic()))
            if time.monotonic() > deadline:
                raise TimeoutError
        return self.frame

    def do(self, type: str, **fields: Any) -> Json:
        """Send a command and wait until the run has caught up with it."""
        self.send(type, **fields)
        return self.until(
            lambda frame: frame["playing"] or (frame["replaying_to"] is None and frame["figures"])
        )

    @property
    def refusals(self) -> list[Json]:
        return [reply["problem"] for reply in self.replies if reply["type"] == "refusal"]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self._exit.close()


def launch_chromium(playwright: Playwright) -> Browser:
    """The system's Chromium if there is one, or else Playwright's own."""
    installed = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    return playwright.chromium.launch(executable_path=installed, args=["--enable-unsafe-swiftshader"])


@contextmanager
def lab_on_a_laptop() -> Iterator[Page]:
    """The lab in a browser, on a server of its own."""
    with TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
        page.goto(server.url)
        yield page
