"""A run as it is stored: its experiment, its present state and a few checkpoints. History goes beside it."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Base64UrlBytes, Field, TypeAdapter

from glassnet.data.tables.table import Tables
from glassnet.documents import Document, Index, read
from glassnet.engine import Array, Scalar
from glassnet.engine.optimisers import OptimiserState
from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.training.edits import Position
from glassnet.training.experiment import Experiment
from glassnet.training.history import WIDTH
from glassnet.training.run import Run
from glassnet.training.settings import Epoch
from glassnet.training.setup import Setup
from glassnet.training.state import Best, State

MOST_CHECKPOINTS, CHECKPOINT_BYTES = 32, 2**17
FLOATS = np.dtype("<f8")

ArrayName = Literal["parameters", "velocity", "square", "best"]


class SavedState(Document):
    epoch: Epoch
    row: Index
    edits_applied: Index
    mistakes: Annotated[int, Field(ge=0)]
    steps: Annotated[int, Field(ge=0, lt=2**53)]
    stopped_early: bool
    best: tuple[float, Epoch] | None
    arrays: dict[ArrayName, Base64UrlBytes]
    """Little-endian float64."""


class Snapshot(Document):
    version: Literal[1]
    experiment: Experiment
    checkpoints: Annotated[list[SavedState], Field(max_length=MOST_CHECKPOINTS)]
    state: SavedState
    last_finite: Epoch | None


_SNAPSHOT = TypeAdapter(Snapshot)


def freeze(run: Run) -> bytes:
    past = run.checkpoints.states[1:]
    room = min(MOST_CHECKPOINTS, CHECKPOINT_BYTES // (2 * run.state.parameters.nbytes))
    kept = past[:: -(-len(past) // room)] if room and past else []
    snapshot = Snapshot(
        version=1,
        experiment=run.experiment,
        checkpoints=[_saved(state) for state in kept],
        state=_saved(run.state),
        last_finite=run.last_finite.epoch if run.last_finite else None,
    )
    return snapshot.model_dump_json().encode()


def history_bytes(run: Run, first: int = 0, last: int | None = None) -> bytes:
    return run.history.rows(first, last).astype(FLOATS).tobytes()


def history_rows(stored: bytes) -> Array:
    return _floats(stored, WIDTH).reshape(-1, WIDTH)


def read_snapshot(text: bytes) -> Snapshot:
    return read(_SNAPSHOT, text)


def thaw(snapshot: Snapshot, history: bytes, tables: Tables) -> Run:
    """The run exactly as it was frozen, measured and ready to go on."""
    run, rows = Run(snapshot.experiment, tables), history_rows(history)
    setups = [setup for _, setup in run.setups()]
    *past, state = (_state(saved, setups) for saved in (*snapshot.checkpoints, snapshot.state))
    recorded = max(each.epoch for each in (*past, state)) < max(len(rows), 1) <= LIMITS.max_epochs + 1
    if not recorded or not np.isfinite(rows[:, [0, -1]]).all():
        raise Problem("damaged_run")
    run.history.record(0, rows)
    for checkpoint in past:
        run.checkpoints.offer(checkpoint)
    run.state = state
    run.last_finite = None if snapshot.last_finite is None else Position(snapshot.last_finite)
    run.advance(run.position)
    return run


def _saved(state: State) -> SavedState:
    arrays: dict[ArrayName, Scalar] = {
        "parameters": state.parameters,
        "velocity": state.memory.velocity,
        "square": state.memory.square,
    }
    arrays |= {"best": state.best.parameters} if state.best else {}
    return SavedState.model_construct(
        epoch=state.epoch,
        row=state.row,
        edits_applied=state.edits_applied,
        mistakes=state.mistakes,
        steps=state.memory.steps,
        stopped_early=state.stopped_early,
        best=state.best[:2] if state.best else None,
        arrays={
            name: each.astype(FLOATS).tobytes()
            for name, each in arrays.items()
            if isinstance(each, np.ndarray)
        },
    )


def _state(saved: SavedState, setups: list[Setup]) -> State:
    setup = setups[min(saved.edits_applied, len(setups) - 1)]
    arrays = {name: _floats(raw).astype(setup.training.precision) for name, raw in saved.arrays.items()}
    complete = "parameters" in arrays and ("best" in arrays) == bool(saved.best)
    if (
        not complete
        or saved.edits_applied >= len(setups)
        or {len(a) for a in arrays.values()} != {setup.size}
    ):
        raise Problem("damaged_run")
    return State(
        setup,
        arrays["parameters"],
        OptimiserState(arrays.get("velocity", 0.0), arrays.get("square", 0.0), saved.steps),
        saved.epoch,
        saved.row,
        saved.edits_applied,
        saved.mistakes,
        Best(*saved.best, arrays["best"]) if saved.best else None,
        saved.stopped_early,
    )


def _floats(raw: bytes, multiple: int = 1) -> Array:
    if len(raw) % (FLOATS.itemsize * multiple):
        raise Problem("damaged_run")
    return np.frombuffer(raw, FLOATS)
