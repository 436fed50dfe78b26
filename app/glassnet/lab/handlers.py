"""What each command does, and when it is permitted. One that is not in `COMMANDS` is refused."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, NamedTuple

import numpy as np

from glassnet.insight.centres import drag_centre
from glassnet.insight.diagnosis import diagnose
from glassnet.insight.remedies import REMEDIES
from glassnet.lab import commands
from glassnet.lab.links import Opening, write_link
from glassnet.lab.permissions import ControlsUsed, for_data, for_edit, for_redraw, for_watch, uses
from glassnet.lab.pins import with_pin, without_pin
from glassnet.lab.replies import Link
from glassnet.lab.session import Session
from glassnet.messages import Problem
from glassnet.training import restarting
from glassnet.training.choices import ModelChoices
from glassnet.training.edits import ChangeSettings, Position, SetParameters
from glassnet.training.experiment import Experiment
from glassnet.training.output_loss import with_earlier_loss
from glassnet.training.run import ignoring_overflow


class Handling(NamedTuple):
    handler: Callable[[Session, Any], None]
    controls: ControlsUsed  # that a lesson must allow
    while_paused: bool = False  # whether it works in a class that the teacher has paused
    needs_the_present: bool = False  # it would go wrong at an epoch that a replay is passing through
    replaces_the_run: bool = False


@ignoring_overflow
def handle(session: Session, command: commands.Command) -> None:
    handling, rules = COMMANDS.get(command.type), session.host.rules
    if handling is None:
        raise Problem("not_found")
    if rules.paused and not handling.while_paused:
        raise Problem("class_paused")
    if not handling.controls(command, session) <= rules.allowed:
        raise Problem("locked_in_lesson")
    if handling.needs_the_present and session.player.catching_up:
        raise Problem("catching_up", epoch=session.moment.position.epoch)
    with session.host.replacing_the_run() if handling.replaces_the_run else nullcontext():
        handling.handler(session, command)


def _watch(session: Session, command: commands.Watch) -> None:
    session.view = command.view
    session.focus = command.focus


def _share(session: Session, command: commands.Share) -> None:
    experiment, (epoch, row) = session.moment.place
    opening = Opening(experiment=experiment, epoch=epoch, row=row, view=command.view)
    try:
        link = Link(type="link", fragment=write_link(opening), problem=None)
    except Problem as problem:
        link = Link(type="link", fragment="", problem=problem.notice)
    session.host.send_link(link)


def _seek(session: Session, command: commands.GoTo) -> None:
    session.player.pause()
    session.player.seek(Position(min(command.epoch, session.player.last_epoch)))


def _stop_at(session: Session, command: commands.GoTo) -> None:
    session.run.stop_at(command.epoch)
    session.origin = session.origin._replace(link_position=None)


def _edit(session: Session, command: commands.MakeEdit) -> None:
    edit = command.edit
    if isinstance(edit, ChangeSettings):
        edit = with_earlier_loss(edit, session.run)
    session.edit(edit, command.continues)


def _drag_centre(session: Session, command: commands.DragCentre) -> None:
    plane = session.frames.renderer.plane
    edit = drag_centre(session.run.state, plane, command.unit, command.to, command.rim)
    session.edit(edit, command.continues)


def _move_on_surface(session: Session, command: commands.MoveOnSurface) -> None:
    if surface := session.frames.inspector.surface_slice:
        values = surface.weights_at(np.array(command.to)).tolist()
        session.edit(SetParameters.model_construct(kind="parameters", values=values))


def _reseed(session: Session, _: commands.Press) -> None:
    init = restarting.random_init(session.run.state.setup.model.init)
    session.restart(restarting.reseed(session.run, ModelChoices(init=init)))


def _redraw(session: Session, command: commands.Redraw) -> None:
    session.restart(restarting.redraw(session.run, session.run.experiment.seed, command.model))


def _set_data(session: Session, command: commands.SetData) -> None:
    if command.changes.keys() & {"name", "id", "x"}:
        session.restart(restarting.switch_data(session.run, command.data))
    else:
        session.restart(restarting.adjust_data(session.run, command.changes))


def _remedy(session: Session, command: commands.Named) -> None:
    if command.name not in (finding.remedy for finding in diagnose(session.run)):
        raise Problem("remedy_outdated")
    remedy = REMEDIES[command.name](session.run)
    if isinstance(remedy, Experiment):
        session.restart(remedy)
    else:
        session.edit(remedy)
    session.player.play()


def _pin(session: Session, _: commands.Press) -> None:
    session.pins = with_pin(session.pins, session.run)


def _unpin(session: Session, command: commands.UsePin) -> None:
    session.pins = without_pin(session.pins, command.number)


def _open_pin(session: Session, command: commands.UsePin) -> None:
    if pin := next((pin for pin in session.pins if pin.number == command.number), None):
        session.restart(pin.experiment, pin.epoch, leaves_a_branch=True)


def _restarting(handler: Callable[[Session, Any], None], controls: ControlsUsed) -> Handling:
    """A restart carries over what has been set so far, so it too waits for a replay."""
    return Handling(handler, controls, needs_the_present=True, replaces_the_run=True)


COMMANDS: dict[str, Handling] = {
    # Looking and keeping
    "show": Handling(lambda session, _: None, uses(), while_paused=True),
    "watch": Handling(_watch, for_watch, while_paused=True),
    "share": Handling(_share, uses(), while_paused=True),
    "save": Handling(lambda session, _: session.host.save(), uses(), while_paused=True),
    "run_file": Handling(
        lambda session, _: session.host.send_run_file(), uses(), while_paused=True, needs_the_present=True
    ),
    "pin": Handling(_pin, uses(), needs_the_present=True),
    "unpin": Handling(_unpin, uses()),
    "score_test": Handling(lambda session, _: session.score_test(), uses("inspect"), needs_the_present=True),
    # Training
    "play": Handling(lambda session, _: session.player.play(), uses("play")),
    "pause": Handling(lambda session, _: session.player.pause(), uses(), while_paused=True),
    "step": Handling(lambda session, _: session.player.step(whole_epoch=True), uses("play")),
    "step_batch": Handling(lambda session, _: session.player.step(whole_epoch=False), uses("play")),
    "seek": Handling(_seek, uses("play")),
    "stop_at": Handling(_stop_at, uses("play")),
    # Editing
    "edit": Handling(_edit, for_edit, needs_the_present=True),
    "drag_centre": Handling(_drag_centre, uses("weights"), needs_the_present=True),
    "move_on_surface": Handling(_move_on_surface, uses("weights", "biases"), needs_the_present=True),
    # Going to another run
    "remedy": _restarting(_remedy, uses("model", "layers", "training")),
    "reset": _restarting(lambda session, _: session.restart(restarting.reset(session.run)), uses("play")),
    "reseed": _restarting(_reseed, uses("reseed")),
    "redraw": _restarting(_redraw, for_redraw),
    "data": _restarting(_set_data, for_data),
    "open_pin": _restarting(_open_pin, uses()),
    "undo": Handling(lambda session, _: session.undo(), uses(), replaces_the_run=True),
    "redo": Handling(lambda session, _: session.redo(), uses(), replaces_the_run=True),
    # The host knows the links and lessons
    "open": Handling(lambda session, command: session.host.open(command.opening), uses()),
    "open_link": Handling(lambda session, command: session.host.open_link(command.name), uses()),
    "restart_lesson": Handling(
        lambda session, _: session.host.restart_lesson(), uses(), replaces_the_run=True
    ),
    "answer": Handling(lambda session, command: session.host.answer(command.question, command.value), uses()),
}
