"""The one training loop. An experiment gives the same numbers however its Run is driven."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, pairwise
from math import inf
from typing import Literal

import numpy as np

from glassnet.data.tables.table import Tables, no_tables
from glassnet.engine import Array
from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.training.checkpoints import Checkpoints
from glassnet.training.choices import ModelChoices, TrainingChoices
from glassnet.training.defaults import load_data, with_defaults
from glassnet.training.descent import Job, complete, train_batches
from glassnet.training.editing import apply_edit
from glassnet.training.edits import Edit, Position, without_overwritten
from glassnet.training.experiment import Experiment
from glassnet.training.history import History
from glassnet.training.measuring import Metrics, measure
from glassnet.training.randomness import Randomness
from glassnet.training.rules import check_settings
from glassnet.training.setup import Setup, make_task
from glassnet.training.starting import starting_parameters
from glassnet.training.state import Best, State

Status = Literal["running", "finished", "diverged", "stopped"]

LONGEST_TURN = 0.004  # seconds between two chances to pause
WORK_PER_SECOND = 8e9  # roughly; it only sizes the turns
STACKED_VALUES = 50_000  # activations measured at once; more would outgrow the processor's cache
ignoring_overflow = np.errstate(all="ignore")  # overflow is an outcome that a run reports, not a warning


_revisions = count()


def prepare(experiment: Experiment, tables: Tables) -> tuple[Experiment, Setup]:
    """The experiment with its defaults filled in, and its first setup."""
    data, dataset = load_data(experiment, tables)
    model, training = with_defaults(experiment.model_copy(update={"data": data}), dataset)
    check_settings(model, training, dataset, data.scale == "standard")
    if experiment.score_test and not len(dataset.test):
        raise Problem("no_test_rows")
    task = make_task(dataset, dataset.train, data.scale == "standard", model, training.precision)
    setup = Setup(experiment.seed, model, training, task)
    filled = {"data": data, "model": ModelChoices.fixing(model), "training": TrainingChoices.fixing(training)}
    return experiment.model_copy(update=filled), setup


class Run:
    @ignoring_overflow
    def __init__(self, experiment: Experiment, tables: Tables = no_tables) -> None:
        self.tables = tables
        self.experiment, setup = prepare(experiment, tables)
        self.end = Position(setup.training.epochs)
        self.state = State(setup, starting_parameters(setup))
        self.metrics: Metrics | None = None  # of the present weights, once measured
        self.history = History()
        self.checkpoints = Checkpoints(self.state)
        self.randomness = Randomness()
        self.last_finite: Position | None = None  # set once the run is known to diverge
        self.revision = next(_revisions)  # changes with the edits, and is never another run's
        self._goal = self.position
        self._turn_work = 0
        self._job: Job[None] | None = None

    @property
    def position(self) -> Position:
        return self.state.position

    @property
    def setup_key(self) -> tuple[int, int]:
        """Whatever is derived from the settings and the rows holds for as long as this stays the same."""
        return self.revision, self.state.edits_applied

    @property
    def weights_key(self) -> tuple[int, int, Position]:
        """The same, for whatever is derived from the weights too."""
        return *self.setup_key, self.position

    @property
    def status(self) -> Status:
        if self.last_finite is not None and self.position >= self.last_finite:
            return "diverged"
        if self.state.stopped_early:
            return "stopped"
        return "finished" if self.position >= self.end else "running"

    def setups(self) -> Iterator[tuple[int, Setup]]:
        """Each setup that the run will go through, with its first epoch. Refuses a faulty edit."""
        state, previous = self.checkpoints.states[0], Position(0)
        yield 0, state.setup
        for index, edit in enumerate(self.experiment.edits):
            try:
                if edit.position < previous:
                    raise Problem("edits_out_of_order")
                state, previous = ignoring_overflow(apply_edit)(edit, state), edit.position
            except Problem as problem:
                raise problem.at(f"edits.{index}") from None
            yield edit.epoch, state.setup

    @ignoring_overflow
    def past_states(self) -> list[State]:
        """The checkpoints so far, each as it went on to be trained: with the edits made at that moment."""
        edits = self.experiment.edits[: self.state.edits_applied]
        states = []
        for state in self.checkpoints.until(self.position):
            while state.edits_applied < len(edits) and edits[state.edits_applied].position <= state.position:
                state = apply_edit(edits[state.edits_applied], state)
            states.append(state)
        return states

    def total_work(self) -> int:
        """The work of the whole run, following its edits."""
        end, stages = self.end.epoch, list(self.setups())
        spans = pairwise([*(min(epoch, end) for epoch, _ in stages), end])
        return sum(
            (last - first) * setup.epoch_work for (first, last), (_, setup) in zip(spans, stages, strict=True)
        )

    @ignoring_overflow
    def advance(self, goal: Position, seconds_left: Callable[[], float] = lambda: inf) -> bool:
        """Train towards `goal`. Returns False if the time ran out first."""
        self._goal = goal
        self._turn_work = int(WORK_PER_SECOND * min(max(seconds_left(), 0), LONGEST_TURN))
        job, self._job = self._job or self._work(), None
        for _ in job:
            if seconds_left() <= 0:
                self._job = job
                return False
        return True

    def rewind(self, goal: Position) -> None:
        """Jump to the checkpoint from which `advance(goal)` has least to replay."""
        nearest = self.checkpoints.until(goal)[-1]
        if goal < self.position or nearest.position > self.position:
            self._restore(nearest)

    @ignoring_overflow
    def edit(self, edit: Edit) -> None:
        """Make an edit now. Whatever the run knew of its future no longer holds."""
        edit = edit.model_copy(update=self.position._asdict())
        edits = self.experiment.edits[: self.state.edits_applied]
        if edits and edits[-1].position == edit.position:  # so that a drag is one edit
            edits[-1:] = without_overwritten([edits[-1], edit])
        else:
            edits.append(edit)
        if len(edits) > LIMITS.max_edits:
            raise Problem("too_many_edits", limit=LIMITS.max_edits)
        self.state = replace(apply_edit(edit, self.state), edits_applied=len(edits))
        self.metrics = self._job = None
        self._replace_future(edits, self.position)

    def revise(self, experiment: Experiment) -> None:
        """Adopt its last epoch and its edits, going back to before the first one that differs."""
        self.stop_at(experiment.training.chosen()["epochs"])
        old, edits = self.experiment.edits, experiment.edits
        shared = next((i for i, (a, b) in enumerate(zip(old, edits, strict=False)) if a != b), None)
        shared = min(len(old), len(edits)) if shared is None else shared
        differing = [edit.position for edit in old[shared : shared + 1] + edits[shared : shared + 1]]
        if differing:
            self._replace_future(edits, min(differing))
            self._restore(self.checkpoints.states[-1])

    def stop_at(self, epochs: int) -> None:
        training = self.experiment.training.model_copy(update={"epochs": epochs})
        self.experiment = self.experiment.model_copy(update={"training": training})
        self.end = Position(epochs)

    def _replace_future(self, edits: list[Edit], fork: Position) -> None:
        self.experiment = self.experiment.model_copy(update={"edits": edits})
        self.checkpoints.forget_after(fork)
        self.history.truncate(fork.epoch + 1)
        self.last_finite = None
        self.revision = next(_revisions)

    def _restore(self, checkpoint: State) -> None:
        self.state, self.metrics, self._job = checkpoint.copy(), None, None

    def _work(self) -> Job[None]:
        while True:
            next_edit = self._apply_due_edits()
            state = self.state
            if state.row >= state.setup.rows:
                yield from self._end_epoch()
                continue
            goal = min(self._goal, self.last_finite or self._goal)
            arrived = state.stopped_early or (state.epoch, state.row) >= goal
            if self.metrics is None and (arrived or state.row == 0):
                yield from self._measure_now()
            elif arrived:
                return
            else:
                yield  # an epoch's start is the natural place to pause
                yield from self._train_towards(min(goal, next_edit or goal))

    def _apply_due_edits(self) -> Position | None:
        """Returns the position of the next edit that is still to come."""
        edits = self.experiment.edits
        while self.state.edits_applied < len(edits):
            edit = edits[self.state.edits_applied]
            if edit.position > self.position:
                return edit.position
            self.state, self.metrics = apply_edit(edit, self.state), None
        return None

    def _train_towards(self, stop: Position) -> Job[None]:
        state, size = self.state, self.state.setup.batch_size
        if self._goal <= state.position:  # the goal moved while this job was paused
            return
        stop = min(stop, self._goal)
        in_cache = STACKED_VALUES // state.setup.epoch_activations
        epochs = min(stop.epoch - state.epoch, self._turn_work // state.setup.epoch_work, in_cache)
        if epochs > 1 and state.row == 0 and not state.setup.training.patience:
            self._train_small_epochs(epochs)
            return
        batches = max(1, self._turn_work // state.setup.batch_work(size))
        if stop.epoch == state.epoch:
            batches = min(batches, -(-(stop.row - state.row) // size))
        yield from train_batches(state, batches, self.randomness)
        self.metrics = None

    def _train_small_epochs(self, epochs: int) -> None:
        """Measuring a small network costs more than training it, so many epochs are measured as one stack."""
        state, first = self.state, self.state.epoch + 1
        stack = np.empty((epochs, state.setup.size), state.parameters.dtype)
        for index in range(epochs):
            for _ in train_batches(state, state.setup.rows, self.randomness):
                pass
            stack[index], state.epoch, state.row = state.parameters, state.epoch + 1, 0
            self.checkpoints.offer(state)
        self._record(first, complete(measure(state.setup, stack)))

    def _end_epoch(self) -> Job[None]:
        state = self.state
        table = yield from measure(state.setup, state.parameters[None])
        state.epoch, state.row = state.epoch + 1, 0
        self._record(state.epoch, table)
        if self.metrics and state.setup.training.patience:
            self._watch_validation(self.metrics.val_loss, state.setup.training.patience)
        if self.metrics:
            self.checkpoints.offer(state)

    def _measure_now(self) -> Job[None]:
        state = self.state
        table = yield from measure(state.setup, state.parameters[None])
        if np.isnan(table[0, 0]):
            if state.row == 0:
                raise Problem("overflow")
            self._diverge(last_finite=state.epoch)
        elif state.row == 0 and not state.holds_best:
            self._record(state.epoch, table)
            if self.metrics and state.setup.training.patience and state.best is None:
                self._watch_validation(self.metrics.val_loss, state.setup.training.patience)
        else:
            self.metrics = Metrics(*table[0].tolist())

    def _record(self, first: int, table: Array) -> None:
        overflowed = np.isnan(table[:, 0])
        finite = int(overflowed.argmax()) if overflowed.any() else len(table)
        self.history.record(first, table[:finite])
        self.metrics = Metrics(*table[-1].tolist())
        if finite < len(table):
            self._diverge(last_finite=first + finite - 1)

    def _diverge(self, last_finite: int) -> None:
        """Go back, and replay up to the start of the epoch that overflowed."""
        self.last_finite = Position(last_finite)
        self.checkpoints.forget_after(self.last_finite)
        self.state, self.metrics = self.checkpoints.states[-1].copy(), None

    def _watch_validation(self, loss: float, patience: int) -> None:
        state = self.state
        if state.best is None or loss < state.best.loss:
            state.best = Best(loss, state.epoch, state.parameters.copy())
            return
        state.stopped_early = state.epoch - state.best.epoch >= patience
        if state.holds_best:
            state.parameters[:] = state.best.parameters
            self.metrics = None
