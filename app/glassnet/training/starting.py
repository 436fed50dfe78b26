"""The parameters that a run starts from."""

import numpy as np

from glassnet.engine import Array
from glassnet.engine.initialisers import initial_parameters
from glassnet.engine.network import blocks
from glassnet.messages import Problem
from glassnet.training.k_means import k_means
from glassnet.training.rules import expect_count
from glassnet.training.settings import Model, Weights
from glassnet.training.setup import Setup


def starting_parameters(setup: Setup) -> Array:
    parameters = initial_parameters(setup.plan, setup.model.init, setup.seed)
    dense = blocks(setup.plan, parameters)
    if setup.model.kind == "rbf":
        radial = dense.pop(0)
        centres = _centres(setup)
        radial[:-1], radial[-1] = centres.T, _widths(setup, centres)
    if setup.model.weights is not None:
        _copy_weights(setup.model.weights, dense)
    return parameters.astype(setup.training.precision, copy=False)


def model_starting_from(setup: Setup, parameters: Array) -> Model:
    """The setup's model, with these parameters spelled out as its start."""
    dense = blocks(setup.plan, parameters)
    given: dict[str, object] = {}
    if setup.model.kind == "rbf":
        radial = dense.pop(0)
        given = {"centres": radial[:-1].T.tolist(), "width": np.abs(radial[-1]).tolist()}
    given["weights"] = [Weights(w=block[:-1].tolist(), b=block[-1].tolist()) for block in dense]
    return setup.model.model_copy(update=given)


def _copy_weights(weights: list[Weights], dense: list[Array]) -> None:
    expect_count("model.weights", len(weights), len(dense))
    for index, (given, block) in enumerate(zip(weights, dense, strict=True)):
        inputs, units = block[:-1].shape
        rows = [*given.w, given.b]
        if len(given.w) != inputs or any(len(row) != units for row in rows):
            raise Problem("wrong_shape", field=f"model.weights.{index}", inputs=inputs, units=units)
        block[:] = rows


def _centres(setup: Setup) -> Array:
    wanted, (inputs, count, *_) = setup.model.centres, setup.plan[0]
    if not isinstance(wanted, list):
        return _found_centres(setup.task.train.inputs, count, setup.seed)
    for index, centre in enumerate(wanted):
        expect_count(f"model.centres.{index}", len(centre), inputs)
    return np.array(wanted)


def _found_centres(rows: Array, count: int, seed: int) -> Array:
    distinct = len(np.unique(rows, axis=0))
    if count > distinct:
        raise Problem("too_many_centres", found=count, limit=distinct)
    return k_means(rows, count, seed)


def _widths(setup: Setup, centres: Array) -> Array:
    width = setup.model.width
    if isinstance(width, list):
        expect_count("model.width", len(width), len(centres))
    return np.array(width or _spacing(centres, setup.task.train.inputs))


def _spacing(centres: Array, rows: Array) -> float:
    """A width at which neighbouring bumps overlap: 0.6 of the mean distance to the nearest centre."""
    if len(centres) == 1:
        return float(np.sqrt(rows.var(axis=0).sum() / 2)) or 1.0
    nearest = [np.partition(np.linalg.norm(centres - centre, axis=1), 1)[1] for centre in centres]
    return 0.6 * float(np.mean(nearest)) or 1.0
