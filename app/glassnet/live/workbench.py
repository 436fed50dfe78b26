"""The run on one page, and the edits and restarts made to it, with undo."""

from collections import deque
from itertools import count
from typing import NamedTuple

from glassnet.live.pins import Pinboard
from glassnet.live.player import Player
from glassnet.service.view import check_fits_page, check_page_size
from glassnet.training.editing import apply_edit
from glassnet.training.edits import ChangeSettings, Edit, Position
from glassnet.training.experiment import Experiment
from glassnet.training.run import Run, quietly

UNDO_DEPTH = 100

_run_numbers = count()


class Moment(NamedTuple):
    """Enough to bring a run back exactly, by replaying it."""

    experiment: Experiment
    position: Position


class Workbench:
    def __init__(self, run: Run, position: Position) -> None:
        self.past: deque[Moment] = deque(maxlen=UNDO_DEPTH)
        self.undone: list[Moment] = []
        self.pinboard = Pinboard()
        self._start(run, position)

    @property
    def run(self) -> Run:
        return self.player.run

    @property
    def moment(self) -> Moment:
        return Moment(self.run.experiment, self.player.replaying_to or self.run.position)

    def restart(self, run: Experiment | Run, position: Position | None = None) -> None:
        before = self.moment
        self._start(run if isinstance(run, Run) else Run(run, self.run.tables), position or Position(0))
        self._remember(before)

    def edit(self, edit: Edit, continues: bool = False) -> None:
        before = self.moment
        if isinstance(edit, ChangeSettings):
            check_page_size(quietly(apply_edit)(edit, self.run.state).setup)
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

    def _remember(self, moment: Moment) -> None:
        self.past.append(moment)
        self.undone.clear()

    def _start(self, run: Run, position: Position) -> None:
        check_fits_page(run)
        self.player = Player(run)
        self.player.seek(position)
        self.pinboard.drop_branches()
        self.run_number = next(_run_numbers)

    def _return_to(self, moment: Moment) -> None:
        if _origin(moment.experiment) != _origin(self.run.experiment):
            self._start(Run(moment.experiment, self.run.tables), moment.position)
            return
        self.run.revise(moment.experiment.edits)
        self.player.seek(moment.position)


def _origin(experiment: Experiment) -> tuple[object, ...]:
    """What two experiments must share for one's checkpoints to serve the other."""
    return experiment.data, experiment.model, experiment.seed, dict(experiment.training) | {"epochs": 0}
