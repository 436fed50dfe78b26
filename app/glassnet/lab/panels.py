"""The inspector tabs. Only the open one is computed, a little at a time, on a copy of the state."""

from collections.abc import Callable

from typing_extensions import TypedDict

from glassnet.insight.gradients import Gradients, gradients
from glassnet.insight.hidden_space import HiddenSpace, Viewpoint
from glassnet.insight.matrices import Matrices, matrices
from glassnet.insight.plane import Plane
from glassnet.insight.scores import Score, score_split
from glassnet.insight.surface import Slice, Surface, descent_path, surface
from glassnet.insight.worked_step import WorkedStep, worked_step
from glassnet.lab.predicting import TypedPrediction, typed_prediction
from glassnet.lab.view import Focus, Tab, View
from glassnet.training.descent import Job
from glassnet.training.run import Run, ignoring_overflow

WORKED_UNITS = 6  # per layer

# Seconds between updates while the run plays, and at least twice what the last update cost.
INTERVALS: dict[Tab | None, float] = {"space": 0.0, "step": 0.2, "matrices": 0.2, "surface": 0.6}
USUAL_INTERVAL = 0.3


class Panel(TypedDict, total=False):
    scores: Score
    step: WorkedStep
    matrices: Matrices
    surface: Surface
    space: HiddenSpace | None
    gradients: Gradients
    predict: TypedPrediction


class Inspector:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.finished: Panel | None = None  # waiting for the next frame
        self.surface_slice: Slice | None = None  # of the surface on screen
        self._viewpoint = Viewpoint()
        self._job: Job[Panel] | None = None
        self._subject: tuple[object, ...] = ()
        self._position: object = None
        self._cost = self._due = 0.0

    @property
    def busy(self) -> bool:
        return self._job is not None

    def look(self, run: Run, plane: Plane, view: View, focus: Focus, moving: bool) -> None:
        """Start on the open tab, if what it shows is out of date."""
        subject = (run.setup_key, run.end, view, focus.entries)
        moved = run.position != self._position
        may_refresh = not moving or (self._job is None and self._clock() >= self._due)
        if subject != self._subject or (moved and may_refresh):
            self._subject = subject
            self._position = run.position
            self._cost = 0.0
            self.finished = None
            self._job = self._compute(run, plane, view, focus) if view.tab not in (None, "runs") else None
            self._due = self._clock() + INTERVALS.get(view.tab, USUAL_INTERVAL)

    @ignoring_overflow
    def work(self, deadline: float) -> None:
        start = self._clock()
        try:
            while self._job:
                next(self._job)
                if self._clock() >= deadline:
                    break
        except StopIteration as end:
            self.finished, self._job = end.value, None
        self._cost += self._clock() - start
        self._due = max(self._due, start + 2 * self._cost) if self.finished else self._due

    def _compute(self, run: Run, plane: Plane, view: View, focus: Focus) -> Job[Panel]:
        state = run.state.copy()
        past = run.past_states() if view.tab in ("surface", "gradients") else []
        if state.row >= state.setup.rows:  # caught while its epoch was being measured
            state.epoch, state.row = state.epoch + 1, 0
        match view.tab:
            case "step":
                point = None if view.point is None else min(view.point, state.setup.rows - 1)
                weight = view.weight if view.weight < state.setup.size else 0
                return Panel(step=(yield from worked_step(state, point, view.member, weight, WORKED_UNITS)))
            case "matrices":
                return Panel(matrices=(yield from matrices(state)))
            case "surface":
                shown, self.surface_slice = yield from surface(state, descent_path(past, state), view.surface)
                return Panel(surface=shown)
            case "space":
                return Panel(space=self._viewpoint.hidden_space(state, plane, view.layer))
            case "gradients":
                return Panel(gradients=(yield from gradients(state, past)))
            case "predict":
                return Panel(predict=typed_prediction(state, focus.entries))
        return Panel(scores=(yield from score_split(state, state.setup.task.dataset.scored_split)))
