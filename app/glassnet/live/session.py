"""A lab and its connection: takes commands in turn, and sends a frame when the page can use one."""

from collections import deque
from collections.abc import Callable
from time import perf_counter

from glassnet.live.commands import ACK, Watch, read_command
from glassnet.live.lab import Lab
from glassnet.live.replies import Refusal, Reply
from glassnet.messages import Problem

FRAMES_IN_FLIGHT = 2
FRAME_INTERVAL = 1 / 62  # just above a screen's rate
DRAWING_SHARE = 0.4  # of the time that a playing run gets
INSPECTOR_TURN = 0.004  # seconds
MOST_WAITING = 256  # commands


class Session:
    def __init__(self, send: Callable[[Reply], None]) -> None:
        self.lab = Lab()
        self.debt = 0.0  # seconds that its last turn took
        self.connected = False
        self._send = send
        self._inbox: deque[str | bytes] = deque()
        self._revision = self._in_flight = 0
        self._frame_due = 0.0
        self._shown: object = None

    def connect(self) -> None:
        self.lab.reconnect()
        self._inbox.clear()
        self.connected, self._revision, self._in_flight, self._shown = True, 0, 0, None

    def receive(self, message: str | bytes) -> None:
        if message == ACK:
            self._in_flight = max(0, self._in_flight - 1)
        elif len(self._inbox) < MOST_WAITING:
            self._inbox.append(message)
        else:
            self._revision += 1
            self._refuse(Problem("too_many_commands"))

    @property
    def busy(self) -> bool:
        """It has work to do right now."""
        return bool(self._inbox) or (
            self.connected and (not self.lab.bench.player.settled or self.lab.inspector.busy)
        )

    @property
    def waiting(self) -> bool:
        """It will have work to do soon, with no new message."""
        return self.connected and (self.lab.bench.player.playing or self._wants_frame)

    def take_turn(self, deadline: float, crowd: int) -> None:
        """`crowd` is the number of active sessions that share this process."""
        while self._inbox:
            self._obey(self._inbox.popleft())
            if perf_counter() > deadline:
                break
        if not self.connected:
            return
        self._work(deadline)
        start, inspector = perf_counter(), self.lab.inspector
        due = start >= self._frame_due
        if due and self._wants_frame:
            self.lab.inspect()
        inspector.work(start + INSPECTOR_TURN)
        if due and self._wants_frame:
            self._send_frame(crowd)

    def _send_frame(self, crowd: int) -> None:
        start = perf_counter()
        self._shown, self._in_flight = self._appearance, self._in_flight + 1
        self._send(self.lab.frame(self._revision))
        cost = (perf_counter() - start) * crowd / DRAWING_SHARE if self.lab.bench.player.playing else 0
        self._frame_due = max(self._frame_due + FRAME_INTERVAL, start + FRAME_INTERVAL / 2, start + cost)

    @property
    def _appearance(self) -> object:
        player = self.lab.bench.player
        return self._revision, player.run.position, player.playing, player.playing or player.settled

    @property
    def _wants_frame(self) -> bool:
        news = self._appearance != self._shown or self.lab.inspector.finished is not None
        return news and self._revision > 0 and self._in_flight < FRAMES_IN_FLIGHT

    def _obey(self, message: str | bytes) -> None:
        self._revision += 1
        try:
            command = read_command(message)
            if reply := self.lab.handle(command):
                self._send(reply)
            if not isinstance(command, Watch):
                self._frame_due = 0.0
                self._work(perf_counter() + 0.002)  # so that "step, then edit" edits after the step
        except Problem as problem:
            self._refuse(problem)

    def _work(self, deadline: float) -> None:
        bench = self.lab.bench
        try:
            bench.player.work(self.lab.view.speed, deadline)
        except Problem as problem:  # the weights overflowed as soon as they were measured
            self._refuse(problem)
            bench.abandon()

    def _refuse(self, problem: Problem) -> None:
        self._send(Refusal(type="refusal", problem=problem.notice))
