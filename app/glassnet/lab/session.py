"""A lab's state, the run that it stands for, and the ways in which they change together."""

from math import inf

from glassnet.insight.scores import Score, score_split
from glassnet.lab.frames import FrameBuilder
from glassnet.lab.host import Host
from glassnet.lab.pins import Pin, branches_of, with_branch
from glassnet.lab.player import Player
from glassnet.lab.state import UNDO_DEPTH, LabState, Moment, Origin, Start
from glassnet.lab.view import Focus, View, check_fits_page, check_page_size
from glassnet.messages import Problem
from glassnet.training.descent import complete
from glassnet.training.editing import apply_edit
from glassnet.training.edits import ChangeSettings, Edit, Position
from glassnet.training.experiment import Experiment
from glassnet.training.run import Run, ignoring_overflow


class Session:
    player: Player
    view: View

    def __init__(self, host: Host, start: Start) -> None:
        self.host = host
        self.focus = Focus()
        self.origin = Origin()
        self.past: tuple[Moment, ...] = ()
        self.undone: tuple[Moment, ...] = ()
        self.pins: tuple[Pin, ...] = ()
        self.views_opened = 0  # counts the views that the page did not choose itself
        self._test: tuple[object, Score] | None = None  # with the key of the weights that it scored
        self.frames = FrameBuilder(self)
        self.begin(start)

    @property
    def run(self) -> Run:
        return self.player.run

    @property
    def moment(self) -> Moment:
        player = self.player
        position = player.replaying_to or self.run.position
        last_epoch = max(player.last_epoch, position.epoch)
        return Moment(self.run.experiment, position, last_epoch, self.view, self.origin)

    @property
    def state(self) -> LabState:
        return LabState(self.moment, self.past, self.undone, self.pins)

    @property
    def test_score(self) -> Score | None:
        return self._test[1] if self._test and self._test[0] == self.run.weights_key else None

    def begin(self, start: Start) -> None:
        """With nothing to undo, so that nothing from outside can be brought into a lesson."""
        self._play(start.run, start.position, start.last_epoch)
        self._show(start.view)
        self.origin = start.origin
        self.past = self.undone = self.pins = ()

    def restore(self, state: LabState, run: Run) -> None:
        """`run` is of the state's experiment. The further it has been trained, the less is replayed."""
        now = state.now
        self.begin(Start(run, now.position, now.view, now.last_epoch, now.origin))
        _, self.past, self.undone, self.pins = state

    def take_over(self, start: Start) -> None:
        """Go on from another tab's work, in this tab's view."""
        self._play(start.run, start.position, start.last_epoch)
        self.past = self.undone = ()

    def open(self, start: Start) -> None:
        before = self.moment
        self._play(start.run, start.position, start.last_epoch)
        self._show(start.view)
        self.origin = start.origin._replace(opening=self.origin.opening + 1, run=self.origin.run + 1)
        self._remember(before)

    def restart(self, experiment: Experiment, epoch: int = 0, leaves_a_branch: bool = False) -> None:
        before, left = self.moment, self.run
        self._play(Run(experiment, self.host.table), Position(epoch))
        if leaves_a_branch or branches_of(left, self.pins):
            self.pins = with_branch(self.pins, left)
        origin = self.origin if self.run.experiment == before.experiment else self.origin.edited()
        self.origin = origin._replace(run=origin.run + 1)
        self._remember(before)

    def edit(self, edit: Edit, continues: bool = False) -> None:
        """If it `continues` a drag, one Undo takes back the whole drag."""
        before, run = self.moment, self.run
        if isinstance(edit, ChangeSettings):
            check_page_size(ignoring_overflow(apply_edit)(edit, run.state).setup)
        in_the_past = run.position.epoch < before.last_epoch
        pins = with_branch(self.pins, run) if in_the_past else self.pins
        run.edit(edit)
        self.pins = pins
        self.origin = self.origin.edited()
        self.player.unsettle()
        if continues and self.past:
            self.undone = ()
        else:
            self._remember(before)

    def undo(self) -> None:
        if self.past:
            before, earlier = self.moment, self.past[-1]
            self.past = self.past[:-1]  # even if it cannot come back, or it would block the steps before it
            self._return_to(earlier)
            self.undone += (before,)

    def redo(self) -> None:
        if self.undone:
            before, later = self.moment, self.undone[-1]
            self.undone = self.undone[:-1]
            self._return_to(later)
            self.past += (before,)

    def unlock(self) -> None:
        self._show(self.view.unlocked)

    def score_test(self) -> None:
        if not len(self.run.state.setup.task.dataset.test):
            raise Problem("no_test_rows")
        self.player.pause()
        self.work(deadline=inf)
        self._test = self.run.weights_key, complete(score_split(self.run.state, "test"))

    def work(self, deadline: float) -> None:
        """Train as far as is due. A change after which the weights overflow at once is taken back."""
        try:
            self.player.work(self.view.speed, deadline)
        except Problem:
            if self.past:
                self.undo()
                self.undone = ()
            else:
                self.host.open_default()
            raise

    def _remember(self, moment: Moment) -> None:
        self.past = (*self.past, moment)[-UNDO_DEPTH:]
        self.undone = ()

    def _play(self, run: Run, position: Position, last_epoch: int = 0) -> None:
        check_fits_page(run)
        self.player = Player(run, self.host.now)
        is_recorded = last_epoch < len(run.history)
        self.player.restore(position, 0 if is_recorded else last_epoch)

    def _show(self, view: View) -> None:
        self.view = view
        self.focus = Focus()
        self.views_opened += 1

    def _return_to(self, moment: Moment) -> None:
        if moment.origin.run == self.origin.run:
            self.run.revise(moment.experiment)
            self.player.restore(moment.position, moment.last_epoch)
        else:
            self._play(Run(moment.experiment, self.host.table), moment.position, moment.last_epoch)
        if moment.origin.opening != self.origin.opening:
            self._show(moment.view)
        self.origin = moment.origin
