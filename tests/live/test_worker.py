"""The worker's scheduler, with scripted sessions and a clock that only they and waiting move."""

import gc
from collections import deque
from math import inf
from types import SimpleNamespace

import pytest

from glassnet.live import worker
from glassnet.live.worker import ROUND, TURN, Delivery, Order, Worker


class ScriptedPipe:
    """Hands over each order at its time, and keeps the clock."""

    def __init__(self, orders):
        self.now = 0.0
        self.polls = 0
        self.sent = []
        self._orders = deque(sorted(orders, key=lambda timed: timed[0]))

    def poll(self, wait):
        self.polls += 1
        assert self.polls < 50_000, "the worker is spinning"
        arrival, _ = self._orders[0]
        latest = inf if wait is None else self.now + wait
        self.now = max(self.now, min(arrival, latest))
        return arrival <= self.now

    def recv(self):
        return self._orders.popleft()[1]

    def send(self, delivery):
        self.sent.append(delivery)


class ScriptedSession:
    """Has work from `due` on. Each turn lasts until its deadline, and then `overrun` seconds more."""

    def __init__(self, due=0.0, overrun=0.0):
        self.due = due
        self.overrun = overrun
        self.seconds_used = 0.0
        self.commanded = False
        self.turns = []

    def connect(self):
        pass

    def receive(self, message):
        self.commanded = True

    def take_turn(self, deadline, crowd):
        start = self.pipe.now
        self.pipe.now = deadline + self.overrun
        self.turns.append(SimpleNamespace(start=start, seconds=self.pipe.now - start, obeyed=self.commanded))
        self.commanded = False

    def seconds_since(self, time):
        return sum(turn.seconds for turn in self.turns if turn.start >= time)


class BrokenSession(ScriptedSession):
    def take_turn(self, deadline, crowd):
        raise ZeroDivisionError


@pytest.fixture
def serve(monkeypatch):
    """Runs a worker on sessions named "0", "1" and so on, and returns its pipe."""

    def run(sessions, seconds, orders=()):
        connections = [(0, Order("connect", str(index))) for index in range(len(sessions))]
        pipe = ScriptedPipe([*connections, *orders, (seconds, Order("stop"))])
        for session in sessions:
            session.pipe = pipe
        unconnected = iter(sessions)
        monkeypatch.setattr(worker, "perf_counter", lambda: pipe.now)
        monkeypatch.setattr(worker, "ServerHost", lambda *_: SimpleNamespace(restore=lambda _: False))
        monkeypatch.setattr(worker, "PageConnection", lambda *_: next(unconnected))
        with pytest.raises(EOFError):
            Worker(pipe, store=None).run()
        return pipe

    return run


def test_a_session_that_overruns_gets_no_more_time_than_the_others(serve):
    sessions = [ScriptedSession(overrun=0.1), ScriptedSession(), ScriptedSession()]
    serve(sessions, seconds=6)
    assert [session.seconds_since(0) for session in sessions] == pytest.approx([2, 2, 2], abs=0.15)


def test_idling_earns_no_credit(serve):
    early, late = ScriptedSession(), ScriptedSession(due=5)
    serve([early, late], seconds=7)
    assert [early.seconds_since(5), late.seconds_since(5)] == pytest.approx([1, 1], abs=0.05)


@pytest.mark.parametrize(("count", "turn"), [(1, TURN), (40, ROUND / 40)])
def test_turns_shrink_so_that_a_crowd_fits_in_a_round(serve, count, turn):
    sessions = [ScriptedSession() for _ in range(count)]
    serve(sessions, seconds=0.2)
    for session in sessions:
        assert max(each.seconds for each in session.turns) == pytest.approx(turn)


def test_a_command_does_not_wait_for_the_round_to_end(serve):
    sessions = [ScriptedSession() for _ in range(20)]
    sent_at = 1.1 * ROUND
    serve(sessions, seconds=0.1, orders=[(sent_at, Order("message", "19"))])
    (answer,) = (turn for turn in sessions[19].turns if turn.obeyed)
    assert answer.start - sent_at < 2 * ROUND / 20


def test_a_stream_of_commands_buys_no_extra_time(serve):
    greedy, quiet = ScriptedSession(overrun=0.05), ScriptedSession()
    serve([greedy, quiet], seconds=4, orders=[(tick / 100, Order("message", "0")) for tick in range(400)])
    assert quiet.seconds_since(0) == pytest.approx(2, abs=0.1)


def test_it_sleeps_until_a_session_is_due(serve):
    idle, paced = ScriptedSession(due=inf), ScriptedSession(due=3)
    pipe = serve([idle, paced], seconds=3.001)
    assert idle.turns == []
    assert [turn.start for turn in paced.turns] == [3]
    assert pipe.polls < 10


def test_a_broken_session_is_reported_once_and_the_others_go_on(serve):
    sound = ScriptedSession()
    pipe = serve([BrokenSession(), sound], seconds=1)
    assert [delivery for delivery in pipe.sent if delivery.payload is None] == [Delivery("0", None)]
    assert sound.seconds_since(0) == pytest.approx(1, abs=0.01)
    assert gc.isenabled()
