"""What each command does to a lab."""

import numpy as np

from glassnet.export.run_file import write_run_file
from glassnet.insight.centres import drag_centre
from glassnet.insight.diagnosis import diagnose
from glassnet.insight.remedies import REMEDIES
from glassnet.live import commands
from glassnet.live.lab import Lab
from glassnet.live.opening import from_opening
from glassnet.live.replies import Link, RunFileReply
from glassnet.messages import Problem
from glassnet.service.links import Opening, write_link
from glassnet.training import restarting
from glassnet.training.choices import ModelChoices
from glassnet.training.edits import Position, SetParameters
from glassnet.training.experiment import Experiment
from glassnet.training.run import quietly


@quietly
def obey(lab: Lab, command: commands.Command) -> Link | RunFileReply | None:
    bench, run = lab.bench, lab.bench.run
    lab.desk.permit(command, run)
    if bench.player.catching_up and commands.needs_the_present(command):
        raise Problem("catching_up", epoch=bench.moment.position.epoch)
    match command:
        case commands.Press(type="run_file"):
            return RunFileReply(type="run_file", content=np.frombuffer(write_run_file(run, "run"), np.uint8))
        case commands.Press():
            _press(lab, command)
        case commands.Open():
            lab.open(from_opening(lab.library, command.opening))
        case commands.Named(type="open_link"):
            lab.open_link(command.name)
        case commands.Named():
            _remedy(lab, command.name)
        case commands.MakeEdit():
            bench.edit(command.edit, command.continues)
        case commands.DragCentre():
            edit = drag_centre(run.state, lab.painter.plane, command.unit, command.to, command.rim)
            bench.edit(edit, command.continues)
        case commands.MoveOnSurface():
            if surface := lab.inspector.surface_slice:
                values = surface.weights_at(np.array(command.to)).tolist()
                bench.edit(SetParameters.model_construct(kind="parameters", values=values))
        case commands.UsePin(type="unpin"):
            bench.pinboard.remove(command.number)
        case commands.UsePin():
            for pin in (pin for pin in bench.pinboard.pins if pin.view["number"] == command.number):
                lab.restart(pin.experiment, pin.position)
        case commands.SetData() if command.changes.keys() & {"name", "id", "x"}:
            lab.restart(restarting.switch_data(run, command.data))
        case commands.SetData():
            lab.restart(restarting.adjust_data(run, command.changes))
        case commands.Redraw():
            lab.restart(restarting.redraw(run, run.experiment.seed, command.model))
        case commands.GoTo(type="stop_at"):
            run.stop_at(command.epoch)
        case commands.GoTo():
            bench.player.pause()
            bench.player.seek(Position(min(command.epoch, max(len(run.history) - 1, 0))))
        case commands.Answer():
            lab.desk.answer(command.question, command.value)
            lab.autosave.request()
        case commands.Watch():
            lab.view, lab.focus = command.view, command.focus
        case commands.Share():
            experiment, (epoch, row) = bench.moment
            opening = Opening(experiment=experiment, epoch=epoch, row=row, view=command.view)
            try:
                return Link(type="link", fragment=write_link(opening), problem=None)
            except Problem as problem:
                return Link(type="link", fragment="", problem=problem.notice)
    return None


def _press(lab: Lab, press: commands.Press) -> None:
    bench, run = lab.bench, lab.bench.run
    match press.type:
        case "play":
            bench.player.play()
        case "pause":
            bench.player.pause()
        case "step" | "step_batch":
            bench.player.step(whole_epoch=press.type == "step")
        case "reset":
            lab.restart(restarting.reset(run))
        case "reseed":
            init = run.state.setup.model.init
            random = ModelChoices(init="xavier" if init in ("zeros", "ones") else init)
            lab.restart(restarting.redraw(run, (run.experiment.seed + 1) % 2**32, random))
        case "undo":
            with lab.keeping_the_run():
                bench.undo()
        case "redo":
            with lab.keeping_the_run():
                bench.redo()
        case "pin":
            bench.pinboard.pin(run)
        case "score_test":
            lab.score_test()
        case "save":
            lab.autosave.request()
        case "restart_lesson" if lab.desk.lesson_id:
            lab.restart_lesson(lab.desk.lesson_id)


def _remedy(lab: Lab, name: str) -> None:
    bench = lab.bench
    if name not in (finding.remedy for finding in diagnose(bench.run)):
        raise Problem("remedy_outdated")
    remedy = REMEDIES[name](bench.run)
    if isinstance(remedy, Experiment):
        lab.restart(remedy)
    else:
        bench.edit(remedy)
    bench.player.play()
