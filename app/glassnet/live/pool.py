"""The web process's side of the compute processes: which session lives where, and who is listening."""

import asyncio
import multiprocessing
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from glassnet.limits import LIMITS
from glassnet.live.worker import Delivery, Order, serve
from glassnet.messages import Problem

STOP_SECONDS = 3
GRACE = 120  # seconds that a session waits for its page to come back

Listener = Callable[[bytes | None], None]  # None ends the connection


class Process:
    """One compute process. Threads do the blocking pipe calls, which works on every platform."""

    def __init__(
        self, folder: Path, deliver: Callable[[Delivery], None], ended: Callable[["Process"], None]
    ) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=serve, args=(theirs, folder), daemon=True)
        self._process.start()
        theirs.close()
        self._orders: SimpleQueue[Order] = SimpleQueue()
        Thread(target=self._write, daemon=True).start()
        Thread(target=self._read, args=(asyncio.get_running_loop(), deliver, ended), daemon=True).start()

    def send(self, order: Order) -> None:
        self._orders.put(order)

    def stop(self) -> None:
        """It gets a moment to save its runs."""
        self.send(Order("stop"))
        self._process.join(STOP_SECONDS)
        self._process.kill()
        self._process.join()

    def _write(self) -> None:
        with suppress(OSError):  # the reader reports a dead process
            while (order := self._orders.get()).action != "stop":
                self._pipe.send(order)
            self._pipe.send(order)

    def _read(
        self,
        loop: asyncio.AbstractEventLoop,
        deliver: Callable[[Delivery], None],
        ended: Callable[["Process"], None],
    ) -> None:
        with suppress(RuntimeError):  # the loop has closed
            with suppress(EOFError, OSError):
                while True:
                    loop.call_soon_threadsafe(deliver, self._pipe.recv())
            loop.call_soon_threadsafe(ended, self)


@dataclass(eq=False)
class Seat:
    key: str
    owner: str
    process: Process
    listener: Listener | None = None
    expiry: asyncio.TimerHandle | None = None


class Pool:
    def __init__(self, size: int, folder: Path) -> None:
        self._size, self._folder = size, folder
        self._seats: dict[str, Seat] = {}
        self._processes = [self._start_process()]  # the others start when they are first needed

    def connect(self, owner: str, key: str, run: str, listener: Listener) -> Seat:
        """Take up the session with that key if its page has left, or else a new one."""
        seat = self._seats.get(key)
        if seat is None or seat.listener or seat.owner != owner:
            seat = self._new_seat(owner)
        if seat.expiry:
            seat.expiry.cancel()
        seat.listener = listener
        seat.process.send(Order("connect", seat.key, run, owner))
        return seat

    def disconnect(self, seat: Seat) -> None:
        seat.listener = None
        if seat.key in self._seats:
            seat.process.send(Order("disconnect", seat.key))
            seat.expiry = asyncio.get_running_loop().call_later(GRACE, self._close, seat)

    def refresh(self) -> None:
        """Have every lab look again at its owner's class."""
        for process in self._processes:
            process.send(Order("refresh"))

    async def stop(self) -> None:
        processes, self._processes = self._processes, []
        await asyncio.gather(*(asyncio.to_thread(process.stop) for process in processes))

    def _new_seat(self, owner: str) -> Seat:
        if len(self._seats) >= LIMITS.max_sessions:
            abandoned = next((seat for seat in self._seats.values() if not seat.listener), None)
            if abandoned is None:
                raise Problem("server_full", limit=LIMITS.max_sessions)
            self._close(abandoned)
        in_use = [seat.process for seat in self._seats.values() if seat.listener]
        if len(self._processes) < self._size and all(process in in_use for process in self._processes):
            self._processes.append(self._start_process())
        seat = Seat(secrets.token_urlsafe(16), owner, min(self._processes, key=in_use.count))
        self._seats[seat.key] = seat
        return seat

    def _close(self, seat: Seat) -> None:
        del self._seats[seat.key]
        seat.process.send(Order("close", seat.key))
        if seat.expiry:
            seat.expiry.cancel()
        if seat.listener:
            seat.listener(None)

    def _start_process(self) -> Process:
        return Process(self._folder, self._deliver, self._bury)

    def _deliver(self, delivery: Delivery) -> None:
        seat = self._seats.get(delivery.session)
        if seat and delivery.payload is None:
            self._close(seat)
        elif seat and seat.listener:
            seat.listener(delivery.payload)

    def _bury(self, process: Process) -> None:
        """Its pages reconnect, and go on from their autosaves in another process."""
        if process in self._processes:
            self._processes.remove(process)
            for seat in [seat for seat in self._seats.values() if seat.process is process]:
                self._close(seat)
            process.stop()
