"""What is wrong with a run, in plain words, with the evidence and a remedy."""

from collections.abc import Callable, Iterable
from itertools import pairwise

import numpy as np
from pydantic import ConfigDict

from glassnet.engine.activations import ACTIVATIONS
from glassnet.insight.baseline import baseline_accuracy
from glassnet.insight.matrices import slope
from glassnet.insight.scores import fit_split
from glassnet.insight.symptoms import Symptoms
from glassnet.messages import Notice, Value, say
from glassnet.training.run import Run, ignoring_overflow

LARGE_INPUT = 25


class Finding(Notice):
    model_config = ConfigDict(use_attribute_docstrings=True)

    remedy: str | None
    """Null if no setting is likely to help."""
    advice: str
    """The remedy in words."""
    neurons: list[tuple[int, int]]
    """The evidence in the graph, as (column, unit). Column 0 holds the inputs."""
    epochs: tuple[int, int] | None
    """The evidence on the loss curve."""


def _finding(
    code: str,
    remedy: str | None,
    neurons: Iterable[tuple[int, int]] = (),
    epochs: tuple[int, int] | None = None,
    **values: Value,
) -> Finding:
    message, advice = (
        say(f"finding.{code}", **values),
        say(f"remedy.{remedy}" if remedy else f"advice.{code}"),
    )
    return Finding(
        code=code,
        message=message,
        values=values,
        remedy=remedy,
        advice=advice,
        neurons=list(neurons),
        epochs=epochs,
    )


def _column(index: int, chosen: np.ndarray) -> list[tuple[int, int]]:
    return [(index, unit) for unit in np.flatnonzero(chosen).tolist()]


def _layers(seen: Symptoms, indices: Iterable[int]) -> list[tuple[int, int]]:
    return [(index + 1, unit) for index in indices for unit in range(seen.setup.plan[index].units)]


def unscaled_inputs(seen: Symptoms) -> Finding | None:
    if seen.unscaled_size <= LARGE_INPUT:
        return None
    large = _column(0, np.sqrt((seen.x**2).mean(axis=0)) > LARGE_INPUT)
    return _finding("unscaled_inputs", "scale", large, size=float(f"{seen.unscaled_size:.2g}"))


def divergence(seen: Symptoms) -> Finding | None:
    """The numbers overflowed, or the loss keeps leaping above that of a blind guess."""
    recent, rate = seen.curve("train_loss")[-20:], seen.setup.training.learning_rate
    high = recent > 1.3 * seen.guessing_loss
    leaps = np.count_nonzero((np.diff(recent) > 0.02 * recent[:-1]) & high[1:])
    if seen.run.status != "diverged" and (leaps < 4 or seen.setup.model.kind == "perceptron"):
        return None
    return _finding(
        "divergence",
        "lower_rate",
        epochs=(max(seen.since, seen.state.epoch - 20), seen.state.epoch),
        rate=rate,
    )


def step_units(seen: Symptoms) -> Finding | None:
    steps = [index for index, layer in enumerate(seen.setup.plan) if layer.activation == "step"]
    if not steps or seen.setup.model.kind == "perceptron" or seen.state.epoch == seen.since:
        return None
    return _finding("step_units", "smooth", _layers(seen, steps))


def identical_neurons(seen: Symptoms) -> Finding | None:
    layers, hidden = seen.state.network.layers, seen.setup.model.hidden
    if any(layer.activation == "step" for layer in hidden):  # these are set by hand, not trained
        return None
    for index, (layer, above) in enumerate(pairwise(layers[: len(hidden) + 1])):
        wiring = np.vstack([layer.w, layer.b, above.w.T]).round(9)
        order = np.argsort(wiring.sum(axis=0))
        repeats = (wiring[:, order[1:]] == wiring[:, order[:-1]]).all(axis=0)
        copies = np.isin(np.arange(len(order)), [order[1:][repeats], order[:-1][repeats]])
        if copies.sum() > len(copies) / 2:
            return _finding(
                "identical_neurons",
                "random_weights",
                _column(index + 1, copies),
                count=int(copies.sum()),
                layer=index + 1,
            )
    return None


def dead_relus(seen: Symptoms) -> Finding | None:
    if seen.setup.training.l1:  # which switches off the units that it has no use for
        return None
    for index, layer in enumerate(seen.setup.plan[:-1]):
        if layer.activation == "relu" and seen.struggling:
            dead = seen.trace[index][1].max(axis=0) <= 0
            if dead.mean() >= 0.5:
                return _finding(
                    "dead_relus", "leaky", _column(index + 1, dead), count=int(dead.sum()), layer=index + 1
                )
    return None


def saturation(seen: Symptoms) -> Finding | None:
    cancels_output_slope = seen.setup.training.loss == "cross_entropy"
    for index, layer in enumerate(seen.setup.plan[: -1 if cancels_output_slope else None]):
        steepest = ACTIVATIONS[layer.activation].steepest
        if steepest and seen.struggling:
            flat = slope(layer.activation, *seen.trace[index][1:]) < 0.02 * steepest
            if flat.mean() > 0.9:
                stuck = _column(index + 1, flat.mean(axis=0) > 0.9)
                return _finding(
                    "saturation", "random_weights", stuck, percent=int(100 * flat.mean()), layer=index + 1
                )
    return None


def vanishing_gradients(seen: Symptoms) -> Finding | None:
    if len(seen.setup.model.hidden) < 3 or not seen.struggling:
        return None
    first, last = (float(np.abs(delta).mean()) for delta in (seen.deltas[0], seen.deltas[-1]))
    if not 0 < first < last / 200:
        return None
    return _finding("vanishing_gradients", "tanh", _layers(seen, [0]), times=float(f"{last / first:.2g}"))


def not_separable(seen: Symptoms) -> Finding | None:
    straight = all(layer.activation == "linear" for layer in seen.setup.plan[:-1])
    if not (straight and seen.setup.task.encoder.classes and seen.struggling and seen.inseparable):
        return None
    return _finding("not_separable", "hidden_layer", _layers(seen, [len(seen.setup.plan) - 1]))


def overfitting(seen: Symptoms) -> Finding | None:
    train, validation = seen.curve("train_loss"), seen.curve("val_loss")
    if len(train) < 40 or np.isnan(validation[0]) or seen.setup.training.patience:
        return None
    best, late = int(validation.argmin()), slice(-20, None)
    rise = validation[late].min() - validation[best]
    if rise < max(0.3 * validation[best], 0.15 * seen.guessing_loss) or train[late].max() >= train[best]:
        return None
    best += seen.since
    return _finding("overfitting", "stop_early", epochs=(best, seen.state.epoch), epoch=best)


def plateau(seen: Symptoms) -> Finding | None:
    loss, training = seen.curve("train_loss"), seen.setup.training
    window = max(150, len(loss) // 3)
    if len(loss) < window + 50 or not seen.struggling or seen.setup.model.kind == "perceptron":
        return None
    if loss[-window:].min() < 0.99 * loss[:-window].min():
        return None
    remedy = "momentum" if training.optimizer == "sgd" and training.momentum < 0.5 else "more_neurons"
    return _finding("plateau", remedy, epochs=(seen.state.epoch - window, seen.state.epoch), span=window)


def no_better_than_guessing(seen: Symptoms) -> Finding | None:
    """A run on the user's own rows has ended, and ignoring the inputs does as well on the held-out ones."""
    run, dataset = seen.run, seen.setup.task.dataset
    has_ended = run.status in ("finished", "stopped") and seen.state.epoch > 0
    if run.experiment.data.name or not has_ended or not run.metrics or not len(dataset.validation):
        return None
    if (baseline := baseline_accuracy(dataset, dataset.validation)) is not None:
        is_better = run.metrics.val_accuracy > baseline
    else:
        found = fit_split(seen.state, "validation")
        is_better = any((fit.error or 0) < (fit.baseline_error or 0) for fit in found)
    return None if is_better else _finding("no_better_than_guessing", None)


Check = Callable[[Symptoms], Finding | None]

# A cause in an earlier group explains away the symptoms in the later ones.
GROUPS: tuple[tuple[Check, ...], ...] = (
    (unscaled_inputs, divergence, step_units, identical_neurons, dead_relus),
    (not_separable, saturation, overfitting),
    (vanishing_gradients,),
    (plateau,),
)


@ignoring_overflow
def diagnose(run: Run) -> list[Finding]:
    seen = Symptoms(run)
    causes = next(filter(None, (_found(checks, seen) for checks in GROUPS)), [])
    return causes + _found([no_better_than_guessing], seen)


def _found(checks: Iterable[Check], seen: Symptoms) -> list[Finding]:
    return [finding for check in checks if (finding := check(seen))]
