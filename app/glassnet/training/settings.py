"""The `model` and `training` parts of an experiment. Fields left out are filled to suit the data."""

from typing import Annotated, Any, Literal

from pydantic import Field

from glassnet.data.encoding import FeatureName
from glassnet.data.spec import Data, Row
from glassnet.documents import Document
from glassnet.engine.activations import HiddenName, OutputName
from glassnet.engine.initialisers import InitName
from glassnet.engine.losses import LossName
from glassnet.engine.optimisers import OptimiserName
from glassnet.limits import LIMITS

Precision = Literal["float64", "float32"]
Units = Annotated[int, Field(ge=1, le=LIMITS.max_units)]
Epoch = Annotated[int, Field(ge=0, le=LIMITS.max_epochs)]
Width = Annotated[float, Field(ge=1e-9, le=1e100)]
Strength = Annotated[float, Field(ge=0, le=1e6)]
Vector = Annotated[list[float], Field(fail_fast=True)]


class Hidden(Document):
    units: Units = 4
    activation: HiddenName = "tanh"


class Weights(Document):
    w: Annotated[list[Vector], Field(fail_fast=True)]
    """Shaped (inputs, outputs)."""
    b: Vector


class Model(Document):
    kind: Literal["mlp", "perceptron", "rbf"] = "mlp"
    features: Annotated[list[FeatureName], Field(min_length=1, max_length=7)] | None = None
    """Inputs derived from data with one or two columns. Null feeds in every column as it is."""
    hidden: Annotated[list[Hidden], Field(max_length=LIMITS.max_layers)] = []
    output: OutputName = "sigmoid"
    init: InitName = "xavier"
    weights: list[Weights] | None = None
    """Starting weights in place of `init`, one entry per dense layer."""
    centres: Units | Annotated[list[Row], Field(min_length=1, max_length=LIMITS.max_units)] | None = None
    """RBF: how many centres k-means places, or the centres themselves, in scaled units."""
    width: Width | list[Width] | None = None
    """RBF: one width for all centres, or one each. Null derives it from the data."""
    train_centres: bool = False
    """RBF: whether gradient descent also moves the centres and widths."""


class Training(Document):
    loss: LossName = "cross_entropy"
    optimizer: OptimiserName = "sgd"
    learning_rate: Strength = 0.5
    momentum: Annotated[float, Field(ge=0, lt=1)] = 0
    """Used by `sgd`; Adam has its own."""
    batch_size: Annotated[int, Field(ge=1, lt=2**31)] | None = None
    """Null means full batch."""
    shuffle: bool = True
    l1: Strength = 0
    l2: Strength = 0
    dropout: Annotated[float, Field(ge=0, le=0.95)] = 0
    """The chance that a hidden unit is silenced for a training row."""
    patience: Annotated[int, Field(ge=1, le=LIMITS.max_epochs)] | None = None
    """Early stopping: end after this many epochs with no new lowest validation loss."""
    restore_at: Epoch | None = None
    """Early stopping: a run that gets this far also goes back to its best weights here."""
    precision: Precision = "float64"
    """`float32` is faster on large tables."""
    epochs: Epoch = 1000


def flat_settings(data: Data, model: Model, training: Training) -> dict[str, Any]:
    """Every setting by its short name, without the rows and weights."""
    flat = data.model_dump(include={"name", "scale", "samples", "noise", "validation"}) | {
        "data_seed": data.seed
    }
    return (
        flat | model.model_dump(exclude={"weights"}) | training.model_dump(exclude={"epochs", "restore_at"})
    )
