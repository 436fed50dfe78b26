"""A compute process. It holds live sessions and shares its time fairly among them."""

import gc
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf
from multiprocessing.connection import Connection
from pathlib import Path
from time import perf_counter
from typing import Literal, NamedTuple

from threadpoolctl import threadpool_limits

from glassnet.live.connection import PageConnection
from glassnet.live.host import ServerHost
from glassnet.live.replies import Reply, Welcome
from glassnet.live.wire import pack
from glassnet.service.run_store import RunStore

TURN, ROUND = 0.004, 0.02  # seconds: the most for one session, and the aim for all of them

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
    worker = Worker(pipe, RunStore(folder, background=True))
    with suppress(EOFError, ConnectionError):
        worker.run()
    worker.save_all()


class Worker:
    def __init__(self, pipe: Connection, store: RunStore) -> None:
        self._pipe, self._store = pipe, store
        self._sessions: dict[str, PageConnection] = {}
        self._commanded: set[str] = set()
        self._level = 0.0  # the time that the least served session has had

    def run(self) -> None:
        while True:
            dues = {key: due for key, session in self._sessions.items() if (due := session.due) < inf}
            now, turn = perf_counter(), min(TURN, ROUND / (len(dues) or 1))
            ready = [key for key, due in dues.items() if due <= now]
            for key in self._within_their_share(ready, turn):
                self._give_turn(key, turn, len(dues))
                self._take_orders(wait=0)
                while self._commanded:  # a control does not wait for the round to end
                    self._give_turn(self._commanded.pop(), turn, len(dues))
            self._take_orders(wait=0 if ready else min(dues.values()) - now if dues else None)

    def _within_their_share(self, ready: list[str], turn: float) -> list[str]:
        """One that overran its turns sits out until the others have had as much. Idling earns no credit."""
        if ready:
            self._level = max(self._level, min(self._sessions[key].seconds_used for key in ready))
        return [key for key in ready if self._sessions[key].seconds_used <= self._level + 2 * turn]

    def _give_turn(self, key: str, turn: float, crowd: int) -> None:
        if session := self._sessions.get(key):
            gc.disable()  # or one session would be charged for collecting everyone's garbage, and sit out
            start = perf_counter()
            with self._isolating(key):
                session.take_turn(start + turn, max(crowd, 1))
            session.seconds_used = max(session.seconds_used, self._level) + perf_counter() - start
            gc.enable()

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
                if session.commanded and session.seconds_used <= self._level + 2 * TURN:
                    self._commanded.add(key)
            case "disconnect" if session:
                session.disconnect()
            case "close" if session:
                del self._sessions[key]

    def _connect(self, order: Order) -> None:
        def send(reply: Reply) -> None:
            self._pipe.send(Delivery(order.session, pack(reply)))

        resumed = order.session in self._sessions
        if not resumed:
            host = ServerHost(self._store, order.owner, send)
            resumed = host.restore(str(order.message))
            self._sessions[order.session] = PageConnection(host)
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
