"""A lab's connection to its page: takes commands in turn, and sends a frame when the page can use one."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf
from time import perf_counter

from glassnet.lab.commands import ACK, Watch, read_command
from glassnet.lab.handlers import COMMANDS, handle
from glassnet.live.host import ServerHost
from glassnet.live.replies import Refusal
from glassnet.messages import Problem

FRAMES_IN_FLIGHT = 3
MOST_FRAMES, LEAST_FRAMES = 62, 13  # a second, for one page
ALL_FRAMES = 300  # a second, for all the pages of one process; in a class, this spares the network
DRAWING_SHARE = 0.7  # of the time that a playing run gets
INSPECTOR_TURN = 0.004  # seconds
MOST_WAITING = 256  # commands
LONGEST_HOLD = 2.0  # seconds of a replay for which a command waits, before it is refused


def _frame_interval(crowd: int) -> float:
    return 1 / min(MOST_FRAMES, max(LEAST_FRAMES, ALL_FRAMES / crowd))


class PageConnection:
    def __init__(self, host: ServerHost) -> None:
        self.host = host
        self._session = host.session
        self.seconds_used = 0.0  # the worker serves whoever has had least
        self.connected = False
        self._inbox: deque[str | bytes] = deque()
        self._revision = self._in_flight = 0
        self._frame_due = self._pace_due = self._keep_due = 0.0
        self._shown: object = None
        self._teacher_spoke = False

    def connect(self) -> None:
        self.host.reconnect()
        self._inbox.clear()
        self.connected = True
        self._revision = self._in_flight = 0
        self._shown = None
        self._teacher_spoke = True

    def disconnect(self) -> None:
        self.connected = False
        self.host.keep(leaving=True)

    def refresh(self) -> None:
        """Something about the owner's class has changed."""
        self.host.refresh()
        self._teacher_spoke = True
        self._shown = None

    def receive(self, message: str | bytes) -> None:
        if message == ACK:
            self._in_flight = max(0, self._in_flight - 1)
        elif len(self._inbox) < MOST_WAITING:
            self._inbox.append(message)
        else:
            self._revision += 1
            self.host.send(Refusal(type="refusal", problem=Problem("too_many_commands").notice))

    @property
    def commanded(self) -> bool:
        return bool(self._inbox) and not self._holding

    @property
    def due(self) -> float:
        """When it next has work to do, by `perf_counter`. A paced run trains just before each frame."""
        player = self._session.player
        if self._inbox or (
            self.connected
            and (not player.settled or self._session.frames.inspector.busy or self._must_follow)
        ):
            return 0.0
        drawing = self._pace_due if player.playing else self._frame_due if self._wants_frame else inf
        return min(drawing if self.connected else inf, self.host.autosave.retry_at)

    def take_turn(self, deadline: float, crowd: int) -> None:
        """`crowd` is the number of active sessions that share this process."""
        commanded = self.commanded
        while self.commanded:
            self._handle(self._inbox.popleft())
            if perf_counter() > deadline:
                break
        if self.connected:
            if perf_counter() >= self._keep_due:
                with self._refusing():
                    self.host.follow_other_tabs()
            if self._must_follow:
                self._teacher_spoke = False
                with self._refusing():
                    self.host.follow_teacher()
            self._work(deadline)
        now = perf_counter()
        self._pace_due = now + _frame_interval(crowd)
        draws = self.connected and now >= self._frame_due and self._wants_frame
        if commanded or draws or now >= self._keep_due or not self._session.player.moving:
            self.host.keep()  # before the frame, so that whatever the page has seen of an edit is stored
            self._keep_due = now + 0.25
        if draws:
            self._session.frames.inspect()
        self._session.frames.inspector.work(perf_counter() + INSPECTOR_TURN)
        if draws:
            self._send_frame(crowd)
            self._pace_due = min(self._frame_due, now + 1 / LEAST_FRAMES)

    @property
    def _holding(self) -> bool:
        player = self._session.player
        if self.connected and player.catching_up and perf_counter() < player.sought_at + LONGEST_HOLD:
            with suppress(Problem):
                return COMMANDS[read_command(self._inbox[0]).type].needs_the_present
        return False

    @property
    def _must_follow(self) -> bool:
        """Only after the page's first command, which may open something else."""
        return self._teacher_spoke and self._revision > 0

    @property
    def _appearance(self) -> object:
        player = self._session.player
        motion = player.playing, player.playing or player.settled
        return self._revision, player, player.run.position, motion, self.host.autosave.failure

    @property
    def _wants_frame(self) -> bool:
        news = self._appearance != self._shown or self._session.frames.inspector.finished is not None
        return news and self._revision > 0 and self._in_flight < FRAMES_IN_FLIGHT

    def _send_frame(self, crowd: int) -> None:
        start = perf_counter()
        self._shown = self._appearance
        self._in_flight += 1
        self.host.send(self.host.frame(self._revision, crowded=crowd * MOST_FRAMES > ALL_FRAMES))
        cost = (perf_counter() - start) * crowd / DRAWING_SHARE if self._session.player.moving else 0
        interval = _frame_interval(crowd)
        self._frame_due = max(max(self._frame_due, start - interval / 2) + interval, start + cost)

    def _handle(self, message: str | bytes) -> None:
        self._revision += 1
        with self._refusing():
            command = read_command(message)
            self.host.follow_other_tabs()
            handle(self._session, command)
            if not isinstance(command, Watch):
                self._frame_due = 0.0
                self._work(perf_counter() + 0.002)  # so that "step, then edit" edits after the step

    def _work(self, deadline: float) -> None:
        with self._refusing():
            self._session.work(deadline)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            self.host.send(Refusal(type="refusal", problem=problem.notice))
