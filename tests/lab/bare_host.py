"""A lab with no server: no store, no classroom, and a clock that only ticks when it is read."""

import json
from contextlib import nullcontext
from itertools import count
from math import inf

from glassnet.data.tables.table import no_tables
from glassnet.lab.commands import read_command
from glassnet.lab.handlers import handle
from glassnet.lab.host import Rules
from glassnet.lab.links import Opening, read_link
from glassnet.lab.saving import SavedPins, SavedSteps, restored_state, saved_steps
from glassnet.lab.session import Session
from glassnet.lab.state import Origin, Start
from glassnet.service.presets import presets
from glassnet.training.edits import Position
from glassnet.training.run import Run


def start_of(opening, **origin):
    position = Position(opening.epoch, opening.row)
    return Start(Run(opening.experiment), position, opening.view, origin=Origin(**origin))


class BareHost:
    """`page` gathers the latest of every part, as a page does."""

    table = staticmethod(no_tables)
    replacing_the_run = nullcontext

    def __init__(self):
        self.rules = Rules()
        self.page = {}
        self.links = []
        self._ticks = count()
        self.session = Session(self, start_of(Opening()))
        self.settle()

    def now(self):
        return next(self._ticks) / 1000

    def open(self, opening):
        self.session.open(start_of(opening))

    def open_link(self, fragment):
        if fragment.startswith("preset="):
            name = fragment.removeprefix("preset=")
            self.session.open(start_of(presets()[name], preset=name))
        else:
            opening = read_link(fragment)
            self.session.open(start_of(opening, link_position=Position(opening.epoch, opening.row)))

    def send_link(self, link):
        self.links.append(link["fragment"])

    def do(self, type, **fields):
        try:
            handle(self.session, read_command(json.dumps({"type": type, **fields})))
        finally:
            self.settle()
        return self.page

    def train_to(self, epochs):
        self.do("stop_at", epoch=epochs)
        return self.do("play")

    def settle(self):
        session = self.session
        while session.player.moving:
            session.work(deadline=inf)
        session.frames.inspect()
        session.frames.inspector.work(deadline=inf)
        self.page |= session.frames.next()

    def restored(self):
        """Another lab, from what would be stored of this one. Its run is replayed from the start."""
        state, other = self.session.state, BareHost()
        steps = SavedSteps.model_validate_json(saved_steps(state).model_dump_json())
        pins = SavedPins.model_validate_json(SavedPins(pins=state.pins).model_dump_json())
        now = state.now
        start = Start(Run(now.experiment), now.position, now.view, now.last_epoch)
        other.session.restore(restored_state(start, steps, pins), start.run)
        other.settle()
        return other
