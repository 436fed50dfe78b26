"""The run on one page, and the edits and restarts made to it, with undo."""

from collections import deque
from typing import NamedTuple

from glassnet.limits import LIMITS
from glassnet.live.pins import Pinboard
from glassnet.live.player import Player
from glassnet.messages import Problem
from glassnet.training.editing import apply_edit
from glassnet.training.edits import ChangeSettings, Edit, Position
from glassnet.training.experiment import Experiment
from glassnet.training.run import Run, quietly
from glassnet.training.setup import Setup

UNDO_DEPTH = 100


class Moment(NamedTuple):
    """Enough to bring a run back exactly, by replaying it."""

    experiment: Experiment
    position: Position


class Workbench:
    def __init__(self, moment: Moment) -> None:
        self.past: deque[Moment] = deque(maxlen=UNDO_DEPTH)
        self.undone: list[Moment] = []
        self.runs_started = 0
        self.pinboard = Pinboard()
        self._start(moment)

    @property
    def run(self) -> Run:
        return self.player.run

    @property
    def moment(self) -> Moment:
        return Moment(self.run.experiment, self.player.replaying_to or self.run.position)

    def restart(self, experiment: Experiment, position: Position | None = None) -> None:
        before = self.moment
        self._start(Moment(experiment, position or Position(0)))
        self._remember(before)

    def edit(self, edit: Edit, continues: bool = False) -> None:
        before = self.moment
        if isinstance(edit, ChangeSettings):
            _check_size(quietly(apply_edit)(edit, self.run.state).setup)
        in_the_past = self.run.position.epoch < len(self.run.history) - 1
        branch = self.pinboard.capture(self.run, branch=True) if in_the_past else None
        self.run.edit(edit)
        if branch:
            self.pinboard.keep_branch(branch)
        self.player.unsettle()
        if not (continues and self.past):
            self._remember(before)

    def undo(self) -> None:
        if self.past:
            self.undone.append(self.moment)
            self._return_to(self.past.pop())

    def redo(self) -> None:
        if self.undone:
            self.past.append(self.moment)
            self._return_to(self.undone.pop())

    def abandon(self) -> None:
        """Take back a change that turned out to be unusable."""
        self._return_to(self.past.pop() if self.past else Moment(Experiment(), Position(0)))

    def _remember(self, moment: Moment) -> None:
        self.past.append(moment)
        self.undone.clear()

    def _start(self, moment: Moment) -> None:
        run = Run(moment.experiment)
        for _, setup in run.setups():
            _check_size(setup)
        self.player = Player(run)
        self.player.seek(moment.position)
        self.pinboard.drop_branches()
        self.runs_started += 1

    def _return_to(self, moment: Moment) -> None:
        if _origin(moment.experiment) != _origin(self.run.experiment):
            self._start(moment)
            return
        self.run.revise(moment.experiment.edits)
        self.player.seek(moment.position)


def _origin(experiment: Experiment) -> tuple[object, ...]:
    """What two experiments must share for one's checkpoints to serve the other."""
    return experiment.data, experiment.model, experiment.seed, dict(experiment.training) | {"epochs": 0}


def _check_size(setup: Setup) -> None:
    widest = max((layer.units for layer in setup.plan[:-1]), default=0)
    if widest > LIMITS.max_page_units:
        raise Problem("too_wide_for_page", found=widest, limit=LIMITS.max_page_units)
