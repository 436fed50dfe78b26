"""A compute process. It holds live sessions and shares its time fairly among them."""

import logging
import signal
from multiprocessing.connection import Connection
from time import perf_counter
from typing import Literal, NamedTuple

from threadpoolctl import threadpool_limits

from glassnet.live.session import Session
from glassnet.live.wire import pack

TURN = 0.004  # seconds

log = logging.getLogger(__name__)


class Order(NamedTuple):
    """From the web process."""

    action: Literal["connect", "message", "disconnect", "close"]
    session: str
    message: str | bytes = ""


class Delivery(NamedTuple):
    """To the web process. No payload means that the session has failed."""

    session: str
    payload: bytes | None


def serve(pipe: Connection) -> None:
    """Runs until the web process goes away."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the web process's to handle
    threadpool_limits(1)
    try:
        Worker(pipe).run()
    except (EOFError, ConnectionError):
        return


class Worker:
    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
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
        try:
            session.take_turn(start + TURN, crowd)
        except (EOFError, ConnectionError):
            raise
        except Exception:  # one session's bug must not end the others
            log.exception("A live session failed")
            del self._sessions[key]
            self._pipe.send(Delivery(key, None))
        session.debt = perf_counter() - start

    def _take_orders(self, wait: float | None) -> None:
        deadline = perf_counter() + TURN + (wait or 0)
        while self._pipe.poll(wait):
            self._carry_out(self._pipe.recv())
            if perf_counter() > deadline:
                return
            wait = 0

    def _carry_out(self, order: Order) -> None:
        key = order.session
        if order.action == "connect" and key not in self._sessions:
            self._sessions[key] = Session(lambda reply: self._pipe.send(Delivery(key, pack(reply))))
        if session := self._sessions.get(key):
            match order.action:
                case "connect":
                    session.connect()
                case "message":
                    session.receive(order.message)
                case "disconnect":
                    session.connected = False
                case "close":
                    del self._sessions[key]
