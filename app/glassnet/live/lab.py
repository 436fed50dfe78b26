"""One page's lab: what each command does to its run and its view."""

import numpy as np

from glassnet.insight.centres import drag_centre
from glassnet.insight.diagnosis import diagnose
from glassnet.insight.plane import Plane
from glassnet.insight.remedies import REMEDIES
from glassnet.insight.scores import Score, score_split
from glassnet.live import commands
from glassnet.live.camera import Camera
from glassnet.live.links import Opening, read_link, write_link
from glassnet.live.panels import Inspector
from glassnet.live.presets import presets
from glassnet.live.replies import Frame, Link, Reply
from glassnet.live.view import Focus, View
from glassnet.live.workbench import Moment, Workbench
from glassnet.messages import Problem
from glassnet.training import restarting
from glassnet.training.descent import complete
from glassnet.training.edits import Position, SetParameters
from glassnet.training.experiment import Experiment
from glassnet.training.run import quietly
from glassnet.training.settings import Model


class Lab:
    def __init__(self) -> None:
        self.bench = Workbench(Moment(Experiment(), Position(0)))
        self.view, self.focus = View(), Focus()
        self._test: tuple[bytes, Score] | None = None  # with the parameters that it scored
        self._ever_shown = False  # until then, there is nothing to undo back to
        self.reconnect()

    def reconnect(self) -> None:
        """A new page has none of the earlier frames."""
        self._camera, self.inspector, self._view_to_send = Camera(), Inspector(), True

    @quietly
    def handle(self, command: commands.Command) -> Reply | None:
        bench, run = self.bench, self.bench.run
        match command:
            case commands.Press():
                self._press(command)
            case commands.Open():
                self._open(command.opening)
            case commands.Named(type="remedy"):
                self._remedy(command.name)
            case commands.Named():
                self._open(read_link(command.name) if command.type == "open_link" else _preset(command.name))
            case commands.MakeEdit():
                bench.edit(command.edit, command.continues)
            case commands.DragCentre():
                bench.edit(
                    drag_centre(run.state, self._plane, command.unit, command.to, command.rim),
                    command.continues,
                )
            case commands.MoveOnSurface():
                if plane_of_weights := self.inspector.surface_slice:
                    values = plane_of_weights.weights_at(np.array(command.to)).tolist()
                    bench.edit(SetParameters(kind="parameters", values=values))
            case commands.UsePin(type="unpin"):
                bench.pinboard.remove(command.number)
            case commands.UsePin():
                for pin in bench.pinboard.pins:
                    if pin.view["number"] == command.number:
                        bench.restart(pin.experiment, pin.position)
            case commands.SetData():
                new_source = command.data.model_fields_set & {"name", "x"}
                bench.restart(
                    (restarting.switch_data if new_source else restarting.adjust_data)(run, command.data)
                )
            case commands.Redraw():
                bench.restart(restarting.redraw(run, run.experiment.seed, command.model))
            case commands.GoTo(type="stop_at"):
                run.stop_at(command.epoch)
            case commands.GoTo():
                bench.player.pause()
                bench.player.seek(Position(min(command.epoch, max(len(run.history) - 1, 0))))
            case commands.Watch():
                self.view, self.focus = command.view, command.focus
            case commands.Share():
                experiment, (epoch, row) = bench.moment
                opening = Opening(experiment=experiment, epoch=epoch, row=row, view=command.view)
                return Link(type="link", fragment=write_link(opening))
        return None

    @quietly
    def inspect(self) -> None:
        self.inspector.look(self.bench.run, self._plane, self.view, self.bench.player.moving)

    @property
    def _plane(self) -> Plane:
        return self._camera.painter(self.bench.run, self.view).plane

    def frame(self, revision: int) -> Frame:
        if self._test and self._test[0] != self.bench.run.state.parameters.tobytes():
            self._test = None
        frame = self._camera.frame(self.bench, self.view, self.focus, revision, self._test and self._test[1])
        if self.inspector.finished:
            frame["panel"], self.inspector.finished = self.inspector.finished, None
        self._ever_shown = True
        if self._view_to_send:
            frame["view"], self._view_to_send = self.view, False
        return frame

    def _press(self, press: commands.Press) -> None:
        bench, run = self.bench, self.bench.run
        match press.type:
            case "play":
                bench.player.play()
            case "pause":
                bench.player.pause()
            case "step" | "step_batch":
                bench.player.step(whole_epoch=press.type == "step")
            case "reset":
                bench.restart(restarting.reset(run))
            case "reseed":
                init = run.state.setup.model.init
                random = Model(init="xavier" if init in ("zeros", "ones") else init)
                bench.restart(restarting.redraw(run, (run.experiment.seed + 1) % 2**32, random))
            case "undo":
                bench.undo()
            case "redo":
                bench.redo()
            case "pin":
                bench.pinboard.pin(run)
            case "score_test":
                if not len(run.state.setup.task.dataset.test):
                    raise Problem("no_test_rows")
                bench.player.pause()
                bench.player.work(None, deadline=float("inf"))
                self._test = run.state.parameters.tobytes(), complete(score_split(run.state, "test"))

    def _remedy(self, name: str) -> None:
        if name not in (finding.remedy for finding in diagnose(self.bench.run)):
            raise Problem("remedy_outdated")
        remedy = REMEDIES[name](self.bench.run)
        if isinstance(remedy, Experiment):
            self.bench.restart(remedy)
        else:
            self.bench.edit(remedy)
        self.bench.player.play()

    def _open(self, opening: Opening) -> None:
        self.bench.restart(opening.experiment, Position(opening.epoch, opening.row))
        if not self._ever_shown:
            self.bench.past.clear()
        self.view, self.focus, self._view_to_send = opening.view, Focus(), True


def _preset(name: str) -> Opening:
    if name not in presets():
        raise Problem("unknown_preset")
    return presets()[name]
