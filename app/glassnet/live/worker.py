"""A compute process. It holds live sessions and shares its time fairly among them."""

import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from time import perf_counter
from typing import Literal, NamedTuple

from threadpoolctl import threadpool_limits

from glassnet.live.lab import Lab
from glassnet.live.replies import Reply, Welcome
from glassnet.live.session import Session
from glassnet.live.wire import pack
from glassnet.service.library import Library

TURN = 0.004  # seconds

log = logging.getLogger(__name__)


class Order(NamedTuple):
    """From the web process."""

    action: Literal["connect", "message", "disconnect", "close", "refresh", "stop"]
    session: str = ""
    message: str | bytes = ""  # when connecting, the id of an autosave
    owner: str = ""


class Delivery(NamedTuple):
    """To the web process. No payload means that the session has failed."""

    session: str
    payload: bytes | None


def serve(pipe: Connection, folder: Path) -> None:
    """Runs until the web process goes away."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the web process's to handle
    threadpool_limits(1)
    worker = Worker(pipe, Library(folder, background=True))
    with suppress(EOFError, ConnectionError):
        worker.run()
    worker.save_all()


class Worker:
    def __init__(self, pipe: Connection, library: Library) -> None:
        self._pipe, self._library = pipe, library
        self._sessions: dict[str, Session] = {}

    def run(self) -> None:
        while True:
            active = {key: s for key, s in self._sessions.items() if s.busy or s.waiting}
            for key, session in active.items():
                self._give_turn(key, session, len(active))
                self._take_orders(wait=0)
            if not any(session.busy for session in self._sessions.values()):
                self._take_orders(wait=TURN if active else None)

    def _give_turn(self, key: str, session: Session, crowd: int) -> None:
        """A session that overran its turn sits out until it has paid the time back."""
        session.debt = max(0.0, session.debt - TURN) if crowd > 1 else 0.0
        if session.debt or key not in self._sessions:
            return
        start = perf_counter()
        with self._isolating(key):
            session.take_turn(start + TURN, crowd)
        session.debt = perf_counter() - start

    def _take_orders(self, wait: float | None) -> None:
        deadline = perf_counter() + TURN + (wait or 0)
        while self._pipe.poll(wait):
            order: Order = self._pipe.recv()
            if order.action == "stop":
                raise EOFError
            with self._isolating(order.session):
                self._carry_out(order)
            if perf_counter() > deadline:
                return
            wait = 0

    def _carry_out(self, order: Order) -> None:
        key, session = order.session, self._sessions.get(order.session)
        match order.action:
            case "connect":
                self._connect(order)
            case "refresh":
                for each in self._sessions.values():
                    each.refresh()
            case "message" if session:
                session.receive(order.message)
            case "disconnect" if session:
                session.disconnect()
            case "close" if session:
                del self._sessions[key]

    def _connect(self, order: Order) -> None:
        def send(reply: Reply) -> None:
            self._pipe.send(Delivery(order.session, pack(reply)))

        resumed = order.session in self._sessions
        if not resumed:
            lab = Lab(self._library, order.owner)
            resumed = lab.restore(str(order.message))
            self._sessions[order.session] = Session(lab, send)
        self._sessions[order.session].connect()
        send(Welcome(type="welcome", session=order.session, resumed=resumed))

    @contextmanager
    def _isolating(self, key: str) -> Iterator[None]:
        """One session's bug must not end the others."""
        try:
            yield
        except (EOFError, ConnectionError):
            raise
        except Exception:
            log.exception("A live session failed")
            self._sessions.pop(key, None)
            self._pipe.send(Delivery(key, None))

    def save_all(self) -> None:
        for session in self._sessions.values():
            session.disconnect()
