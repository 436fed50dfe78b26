"""The model and training settings in force. `choices` describes each field, and checks what is given."""

from typing import Annotated, Any, Literal

from pydantic import Field

from glassnet.data.encoding import FeatureName
from glassnet.data.spec import Data
from glassnet.documents import Document
from glassnet.engine.activations import HiddenName, OutputName
from glassnet.engine.initialisers import InitName
from glassnet.engine.losses import LossName
from glassnet.engine.optimisers import OptimiserName
from glassnet.limits import LIMITS

ModelKind = Literal["mlp", "perceptron", "rbf"]
Precision = Literal["float64", "float32"]
Units = Annotated[int, Field(ge=1, le=LIMITS.max_units)]
Epoch = Annotated[int, Field(ge=0, le=LIMITS.max_epochs)]
Width = Annotated[float, Field(ge=1e-9, le=1e100)]
Vector = Annotated[list[float], Field(fail_fast=True)]


class Hidden(Document):
    units: Units = 4
    activation: HiddenName = "tanh"


class Weights(Document):
    w: Annotated[list[Vector], Field(fail_fast=True)]
    """Shaped (inputs, outputs)."""
    b: Vector


class Model(Document):
    kind: ModelKind = "mlp"
    features: list[FeatureName] | None = None
    hidden: list[Hidden] = []
    output: OutputName = "sigmoid"
    init: InitName = "xavier"
    weights: list[Weights] | None = None
    centres: int | list[list[float]] | None = None
    width: float | list[float] | None = None
    train_centres: bool = False


class Training(Document):
    loss: LossName = "cross_entropy"
    optimizer: OptimiserName = "sgd"
    learning_rate: float = 0.5
    momentum: float = 0
    batch_size: int | None = None
    shuffle: bool = True
    l1: float = 0
    l2: float = 0
    dropout: float = 0
    patience: int | None = None
    restore_at: int | None = None
    precision: Precision = "float64"
    epochs: int = 1000


def flat_settings(data: Data, model: Model, training: Training) -> dict[str, Any]:
    """Every setting by its short name, without the rows and weights."""
    flat = data.model_dump(include={"name", "scale", "samples", "noise", "validation"}) | {
        "data_seed": data.seed
    }
    return (
        flat | model.model_dump(exclude={"weights"}) | training.model_dump(exclude={"epochs", "restore_at"})
    )
