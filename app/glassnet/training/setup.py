"""Everything about a run that only an edit can change: its settings, its rows and its shape."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from glassnet.data.dataset import Dataset, Rows
from glassnet.data.encoding import Encoder, fit_encoder
from glassnet.engine import Array, Scalar
from glassnet.engine.layers.dense import Dense
from glassnet.engine.layers.radial import Radial
from glassnet.engine.losses import Loss, choose_loss
from glassnet.engine.network import LayerPlan, Plan
from glassnet.engine.optimisers import OPTIMISERS, Optimiser
from glassnet.engine.penalty import Penalty, penalty_shares
from glassnet.engine.perceptron import PERCEPTRON_RULE
from glassnet.training.settings import Model, Precision, Training

LAYER_WORK = 35_000  # calling NumPy for one layer of one batch takes as long as this much arithmetic
UNIT_WORK = 30  # and an activation as long as this many weights


class Rates(NamedTuple):
    """The settings that may differ within a stack of networks, where each is a column of values."""

    learning_rate: Scalar
    momentum: Scalar | None
    l1: Scalar
    l2: Scalar


class Encoded(NamedTuple):
    """Rows as the network sees them."""

    inputs: Array
    targets: Array
    y: Array


@dataclass(frozen=True, eq=False)
class Task:
    """A dataset encoded for one choice of input features and output."""

    dataset: Dataset
    first_rows: Rows  # the training rows before any edit: drawing a point moves no scale or axis
    scaled: bool
    encoder: Encoder
    precision: Precision

    def encode(self, rows: Rows) -> Encoded:
        inputs, targets = self.encoder.inputs(rows.x), self.encoder.targets(rows.y)
        return Encoded(inputs.astype(self.precision, copy=False), targets.astype(self.precision), rows.y)

    @cached_property
    def train(self) -> Encoded:
        return self.encode(self.dataset.train)

    @cached_property
    def validation(self) -> Encoded:
        return self.encode(self.dataset.validation)

    @cached_property
    def test(self) -> Encoded:
        return self.encode(self.dataset.test)

    @property
    def input_names(self) -> list[str]:
        return list(self.encoder.features or self.dataset.columns)


def make_task(dataset: Dataset, first_rows: Rows, scaled: bool, model: Model, precision: Precision) -> Task:
    encoder = fit_encoder(first_rows, len(dataset.classes), model.features, model.output, scaled)
    return Task(dataset, first_rows, scaled, encoder, precision)


@dataclass(frozen=True, eq=False)
class Setup:
    seed: int
    model: Model
    training: Training
    task: Task

    @cached_property
    def plan(self) -> Plan:
        model = self.model
        width = len(self.task.input_names)
        plan = []
        if model.centres is not None:
            count = model.centres if isinstance(model.centres, int) else len(model.centres)
            plan.append(LayerPlan(width, count, "gaussian", Radial, trainable=model.train_centres))
            width = count
        for hidden in model.hidden:
            plan.append(LayerPlan(width, hidden.units, hidden.activation, Dense))
            width = hidden.units
        return (*plan, LayerPlan(width, self.task.encoder.outputs, model.output, Dense))

    @cached_property
    def loss(self) -> Loss:
        if self.model.kind == "perceptron":
            return PERCEPTRON_RULE
        return choose_loss(self.training.loss, self.model.output)

    @cached_property
    def optimiser(self) -> Optimiser:
        return OPTIMISERS[self.training.optimizer]

    @cached_property
    def rates(self) -> Rates:
        training = self.training
        return Rates(training.learning_rate, training.momentum or None, training.l1, training.l2)

    @cached_property
    def penalty(self) -> Penalty | None:
        _, _, l1, l2 = self.rates
        if not (np.any(l1) or np.any(l2)):
            return None
        return Penalty(l1, l2, penalty_shares(self.plan, self.rows).astype(self.training.precision))

    @cached_property
    def rows(self) -> int:
        return len(self.task.dataset.train)

    @cached_property
    def batch_size(self) -> int:
        return min(self.training.batch_size or self.rows, self.rows)

    @cached_property
    def size(self) -> int:
        return sum(layer.size for layer in self.plan)

    @property
    def trainable_size(self) -> int:
        return sum(layer.size for layer in self.plan if layer.trainable)

    def batch_work(self, rows: int) -> int:
        """The computing in one update, counted in rows × parameters."""
        units = sum(layer.units for layer in self.plan)
        return (rows + 16) * (self.size + UNIT_WORK * units) + LAYER_WORK * (len(self.plan) + 1)

    @cached_property
    def epoch_activations(self) -> int:
        return self.rows * sum(layer.units for layer in self.plan)

    @cached_property
    def epoch_work(self) -> int:
        measuring = self.batch_work(self.rows + len(self.task.dataset.validation)) // 2
        return -(-self.rows // self.batch_size) * self.batch_work(self.batch_size) + measuring
