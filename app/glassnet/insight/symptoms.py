"""The measurements that diagnoses rest on."""

from functools import cached_property
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np

from glassnet.engine import Array
from glassnet.engine.network import Trace
from glassnet.insight.gradients import sample
from glassnet.insight.separability import proved_inseparable
from glassnet.training.run import Run
from glassnet.training.setup import Task

MOST_PROOF_ROWS = 200  # of each class

_inseparable: WeakKeyDictionary[Task, bool] = WeakKeyDictionary()


class Symptoms:
    def __init__(self, run: Run) -> None:
        self.run, self.state, self.setup = run, run.state, run.state.setup
        self.x, self.targets, self.y = (values[sample(run.state)] for values in self.setup.task.train)
        applied = run.experiment.edits[: run.state.edits_applied]
        self.since = applied[-1].epoch if applied else 0  # curves from before an edit describe another run

    def curve(self, name: str) -> Array:
        return self.run.history.series(name)[self.since : self.state.epoch + 1]

    @cached_property
    def trace(self) -> Trace:
        return self.state.network.forward(self.x)

    @cached_property
    def deltas(self) -> list[Array]:
        _, z, a = self.trace[-1]
        return self.state.network.backward(self.trace, self.setup.loss.delta(z, a, self.targets))

    @cached_property
    def guessing_loss(self) -> float:
        """The loss of ignoring the inputs and always answering the mean target."""
        if self.setup.training.loss == "squared":
            return float(self.targets.var(axis=0).sum() / 2)
        shares = self.targets.mean(axis=0)
        if self.setup.model.output == "sigmoid":
            shares = np.concatenate([shares, 1 - shares])
        return float(-(shares * np.log(np.maximum(shares, 1e-300))).sum())

    @cached_property
    def struggling(self) -> bool:
        """It has had a start, and has not got far."""
        loss, accuracy = self.curve("train_loss"), self.curve("train_accuracy")
        return len(loss) > 10 and loss[-10:].min() > 0.45 * self.guessing_loss and not accuracy[-1] >= 0.9

    @property
    def unscaled_size(self) -> float:
        """The typical size of the largest input, if nothing scales them."""
        return 0.0 if self.setup.task.scaled else float(np.sqrt((self.x**2).mean(axis=0)).max())

    @property
    def inseparable(self) -> bool:
        """Proved: for some class, no hyperplane parts it from the next one."""
        task = self.setup.task
        if task not in _inseparable:
            classes = (self.x[self.y == c][:MOST_PROOF_ROWS] for c in range(min(task.encoder.classes, 4)))
            _inseparable[task] = any(proved_inseparable(one, other) for one, other in pairwise(classes))
        return _inseparable[task]
