"""Play, pause, step and seek: decides how far a run should be by now, and takes it there."""

from collections.abc import Callable
from math import inf

from glassnet.limits import LIMITS
from glassnet.training.edits import Position
from glassnet.training.run import Run

MOST_BACKLOG = 0.25  # seconds of training that a busy server makes up for later


class Player:
    def __init__(self, run: Run, clock: Callable[[], float]) -> None:
        self.run = run
        self._clock = clock
        self.playing = False
        self.settled = False  # at its goal, with the weights measured
        self.replaying_to: Position | None = None
        self.sought_at = 0.0  # when that replay began
        self._goal = run.position
        self._due = 0.0  # in epochs, with their fraction
        self._paced_at = clock()
        self._once_reached = 0  # an epoch that a replay may not have got back to yet
        self._is_restoring_timeline = False  # replaying to the last epoch, before going back to the goal

    @property
    def moving(self) -> bool:
        return self.playing or not self.settled

    @property
    def catching_up(self) -> bool:
        is_behind = self.replaying_to is not None and self.run.position < self.replaying_to
        return is_behind or self._is_restoring_timeline

    @property
    def last_epoch(self) -> int:
        """The furthest that the run has been."""
        return max(len(self.run.history) - 1, self._once_reached)

    def play(self) -> None:
        run, start = self.run, self.replaying_to or self._goal
        if start >= run.end:  # Play always plays: past the stop epoch, it sets a later one
            run.stop_at(min(max(2 * start.epoch, 100), LIMITS.max_epochs))
        self.playing = True
        self._paced_at = self._clock()
        self._due = start.epoch + start.row / run.state.setup.rows

    def pause(self) -> None:
        """Finish the epoch under way. A perceptron stops at its row."""
        self.playing = False
        if self._is_restoring_timeline and self.replaying_to and self.run.position > self.replaying_to:
            self.seek(self.replaying_to)
            return
        epoch, row = here = self.run.position
        self.replaying_to = None
        self._is_restoring_timeline = False
        self._aim(Position(epoch + 1) if row and not self._by_row else here)

    def step(self, whole_epoch: bool) -> None:
        """Steps add up, even if the last one is still being computed."""
        if self.playing or self.replaying_to:
            self.pause()
        setup, (epoch, row) = self.run.state.setup, self._goal
        ends_epoch = whole_epoch or row + setup.batch_size >= setup.rows
        goal = Position(epoch + 1) if ends_epoch else Position(epoch, row + setup.batch_size)
        self._aim(min(goal, Position(LIMITS.max_epochs)))

    def seek(self, goal: Position) -> None:
        self.run.rewind(goal)
        self._aim(goal)
        self.replaying_to = goal
        self.sought_at = self._clock()
        self._due = float(goal.epoch)
        self._is_restoring_timeline = False

    def restore(self, goal: Position, last_epoch: int) -> None:
        """Go to `goal` by way of `last_epoch`, which brings back the history up to there."""
        self.seek(max(goal, Position(last_epoch)))
        self.replaying_to = goal
        self._once_reached = last_epoch
        self._is_restoring_timeline = last_epoch > goal.epoch

    def unsettle(self) -> None:
        """After an edit, the weights need measuring again, and the old future is gone."""
        self.settled = False
        self._once_reached = 0
        if self.replaying_to:
            self.pause()

    def work(self, speed: float | None, deadline: float) -> None:
        run = self.run
        if self.playing and not self.replaying_to:
            self._keep_pace(speed or inf)
        if self.settled:
            return
        self.settled = run.advance(self._goal, lambda: deadline - self._clock())
        if self.settled and self._is_restoring_timeline and self.replaying_to:
            self.seek(self.replaying_to)
        elif self.settled:
            self.replaying_to, self._goal = None, run.position
            if run.position.epoch > run.end.epoch:
                run.stop_at(run.position.epoch)
            if run.status in ("diverged", "stopped"):
                self._once_reached = 0
            self.playing &= run.status == "running"

    @property
    def _by_row(self) -> bool:
        return self.run.state.setup.model.kind == "perceptron"

    def _aim(self, goal: Position) -> None:
        self._goal, self.settled = goal, False

    def _keep_pace(self, speed: float) -> None:
        run, now = self.run, self._clock()
        furthest = min(run.position.epoch + 2 + speed * MOST_BACKLOG, run.end.epoch)
        self._due = min(self._due + speed * max(now - self._paced_at, 1e-9), furthest)
        self._paced_at = now
        row = int(self._due % 1 * run.state.setup.rows) if self._by_row else 0
        goal = Position(int(self._due), row)
        if goal > run.position or run.position >= run.end:
            self._aim(goal)
