"""One update with every intermediate number, so that it can be checked with a pencil."""

import numpy as np
from pydantic import BaseModel, ConfigDict

from glassnet.engine import Array
from glassnet.engine.activations import ActivationName
from glassnet.engine.network import Network, blocks
from glassnet.insight.batch import Batch, next_batch
from glassnet.training.descent import Job
from glassnet.training.rules import expect_index
from glassnet.training.state import State

NUDGE = 1e-6


class Worked(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class WorkedNeuron(Worked):
    """The lists from `weights` on have an entry for each input, then one for the bias."""

    unit: int
    upstream: float | None
    """∂L/∂a. Null where δ = a − t skips it."""
    slope: float | None
    """∂a/∂z. Null for softmax, whose outputs depend on each other."""
    dropout: float
    """What its activation is multiplied by: 0 if dropped."""
    outgoing: list[float]
    weights: list[float]
    sensitivity: list[float]
    """∂z/∂w: the input, or 1 for the bias."""
    row_gradient: list[float]
    gradient: list[float]
    """The mean over the batch."""
    penalty: list[float]
    velocity: list[float]
    """Momentum's v before the update; for Adam, the mean gradient m after it."""
    square: list[float]
    """Adam's mean squared gradient after the update."""
    change: list[float]
    new_weights: list[float]


class WorkedLayer(Worked):
    activation: ActivationName
    trainable: bool
    inputs: list[float]
    sums: list[float]
    activations: list[float]
    deltas: list[float]
    neurons: list[WorkedNeuron]


class Check(Worked):
    """One weight's gradient for this row, measured with no calculus."""

    layer: int
    unit: int
    input: int
    nudge: float
    loss_above: float
    loss_below: float
    finite_difference: float


class WorkedStep(Worked):
    row: int
    """The training row whose numbers these are."""
    member: int
    """Its place in the batch."""
    batch_size: int
    target: list[float]
    layers: list[WorkedLayer]
    loss: float
    loss_after: float
    """This row's loss with the new weights."""
    adam_steps: int
    check: Check


def worked_step(
    state: State, point: int | None, member: int | None = 0, weight: int = 0, most_units: int | None = None
) -> Job[WorkedStep]:
    """Follows row number `member` of the batch, and checks the parameter at flat index `weight`."""
    expect_index("weight", weight, state.setup.size)
    batch = yield from next_batch(state, point)
    if member is None:  # zero inputs would make the gradients that are shown zero
        member = int((batch.trace[0][0] != 0).sum(axis=1).argmax())
    member = min(member, len(batch.targets) - 1)
    row = slice(member, member + 1)

    def loss_with(parameters: Array) -> float:
        masks = [mask[row] for mask in batch.masks]
        _, z, a = Network(state.setup.plan, parameters).forward(batch.trace[0][0][row], masks)[-1]
        return float(state.setup.loss.terms(z, a, batch.targets[row]).sum())

    nudge = NUDGE * np.eye(1, state.setup.size, weight)[0]
    above, below = loss_with(state.parameters + nudge), loss_with(state.parameters - nudge)
    layer = next(index for index, block in enumerate(blocks(state.setup.plan, nudge)) if block.any())
    source, unit = np.argwhere(blocks(state.setup.plan, nudge)[layer])[0].tolist()
    layers = []
    for index, plan in enumerate(state.setup.plan):
        units = {*range(min(plan.units, most_units or plan.units)), *([unit] if index == layer else [])}
        layers.append(_layer(state, batch, row, index, sorted(units)))
    return WorkedStep(
        row=batch.rows[member],
        member=member,
        batch_size=len(batch.rows),
        target=batch.targets[member].tolist(),
        layers=layers,
        loss=loss_with(state.parameters),
        loss_after=loss_with(batch.after.parameters),
        adam_steps=batch.after.memory.steps,
        check=Check(
            layer=layer,
            unit=unit,
            input=source,
            nudge=NUDGE,
            loss_above=above,
            loss_below=below,
            finite_difference=(above - below) / (2 * NUDGE),
        ),
    )


def _layer(state: State, batch: Batch, row: slice, index: int, units: list[int]) -> WorkedLayer:
    setup, layer = state.setup, state.network.layers[index]
    x, z, a = (values[row] for values in batch.trace[index])
    delta, ones = batch.deltas[index][row], np.ones_like(z)
    is_output = index == len(setup.plan) - 1
    mask = ones if is_output or not batch.masks else batch.masks[index][row]
    outgoing = np.empty((z.size, 0)) if is_output else state.network.layers[index + 1].w
    upstream = a - batch.targets[row] if is_output else batch.deltas[index + 1][row] @ outgoing.T * mask
    skips_upstream = is_output and (
        setup.training.loss == "cross_entropy" or setup.model.kind == "perceptron"
    )
    slope = None if setup.plan[index].activation == "softmax" else layer.activation.backward(z, a, ones)
    per_weight = {
        name: blocks(setup.plan, flat)[index] for name, flat in _per_parameter(state, batch).items()
    }
    per_weight["sensitivity"] = np.vstack(layer.gradients(x, z, ones))
    per_weight["row_gradient"] = np.vstack(layer.gradients(x, z, delta))
    neurons = [
        WorkedNeuron(
            unit=unit,
            upstream=None if skips_upstream else upstream[0, unit],
            slope=None if slope is None else slope[0, unit],
            dropout=mask[0, unit],
            outgoing=outgoing[unit].tolist(),
            **{name: block[:, unit].tolist() for name, block in per_weight.items()},
        )
        for unit in units
    ]
    return WorkedLayer(
        activation=setup.plan[index].activation,
        trainable=setup.plan[index].trainable,
        inputs=x[0].tolist(),
        sums=z[0].tolist(),
        activations=a[0].tolist(),
        deltas=delta[0].tolist(),
        neurons=neurons,
    )


def _per_parameter(state: State, batch: Batch) -> dict[str, Array]:
    before, after, penalty = state.parameters, batch.after.parameters, state.setup.penalty
    memory = batch.after.memory if state.setup.training.optimizer == "adam" else state.memory
    zeros = np.zeros_like(before)
    return {
        "weights": before,
        "gradient": batch.gradient,
        "penalty": penalty.gradient(before) if penalty else zeros,
        "velocity": zeros + memory.velocity,
        "square": zeros + memory.square,
        "change": after - before,
        "new_weights": after,
    }
