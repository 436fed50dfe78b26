"""The `model` and `training` parts of an experiment: what its author chose, and `auto` for the rest."""

from typing import Annotated, Any, Final, Literal, Self, TypeVar

from pydantic import BaseModel, Discriminator, Field, SerializeAsAny, Tag

from glassnet.data.encoding import FeatureName
from glassnet.data.spec import Row
from glassnet.documents import Document
from glassnet.engine.activations import OutputName
from glassnet.engine.initialisers import InitName
from glassnet.engine.losses import LossName
from glassnet.engine.optimisers import OptimiserName
from glassnet.limits import LIMITS
from glassnet.training.settings import Epoch, Hidden, ModelKind, Precision, Units, Weights, Width

AUTO: Final = "auto"

T = TypeVar("T")
# Tagged, so that a faulty value gets its own type's message and not one about `auto`.
OrAuto = Annotated[
    Annotated[T, Tag("[chosen]")] | Annotated[Literal["auto"], Tag("[auto]")],
    Discriminator(lambda value: "[auto]" if isinstance(value, str) and value == AUTO else "[chosen]"),
    SerializeAsAny(),  # or a whole number where a float belongs would raise a warning
]

Strength = Annotated[float, Field(ge=0, le=1e6)]
Features = Annotated[list[FeatureName], Field(min_length=1, max_length=7)]
HiddenLayers = Annotated[list[Hidden], Field(max_length=LIMITS.max_layers)]
Centres = Annotated[list[Row], Field(min_length=1, max_length=LIMITS.max_units)]


class Choices(Document):
    def chosen(self) -> dict[str, Any]:
        return {name: value for name, value in self if value != AUTO}

    @classmethod
    def fixing(cls, settings: BaseModel) -> Self:
        """The choices that leave none of these settings open."""
        return cls().model_copy(update=dict(settings))


class ModelChoices(Choices):
    kind: OrAuto[ModelKind] = AUTO
    features: OrAuto[Features | None] = AUTO
    """Inputs derived from data with one or two columns. Null feeds in every column as it is."""
    hidden: OrAuto[HiddenLayers] = AUTO
    output: OrAuto[OutputName] = AUTO
    init: OrAuto[InitName] = AUTO
    weights: OrAuto[list[Weights] | None] = AUTO
    """Starting weights in place of `init`, one entry per dense layer."""
    centres: OrAuto[Units | Centres | None] = AUTO
    """RBF: how many centres k-means places, or the centres themselves, in scaled units."""
    width: OrAuto[Width | list[Width] | None] = AUTO
    """RBF: one width for all centres, or one each. Null derives it from the data."""
    train_centres: OrAuto[bool] = AUTO
    """RBF: whether gradient descent also moves the centres and widths."""


class TrainingChoices(Choices):
    loss: OrAuto[LossName] = AUTO
    optimizer: OrAuto[OptimiserName] = AUTO
    learning_rate: OrAuto[Strength] = AUTO
    momentum: OrAuto[Annotated[float, Field(ge=0, lt=1)]] = AUTO
    """Used by `sgd`; Adam has its own."""
    batch_size: OrAuto[Annotated[int, Field(ge=1, lt=2**31)] | None] = AUTO
    """Null means full batch."""
    shuffle: OrAuto[bool] = AUTO
    l1: OrAuto[Strength] = AUTO
    l2: OrAuto[Strength] = AUTO
    dropout: OrAuto[Annotated[float, Field(ge=0, le=0.95)]] = AUTO
    """The chance that a hidden unit is silenced for a training row."""
    patience: OrAuto[Annotated[int, Field(ge=1, le=LIMITS.max_epochs)] | None] = AUTO
    """Early stopping: end after this many epochs with no new lowest validation loss."""
    restore_at: OrAuto[Epoch | None] = AUTO
    """Early stopping: a run that gets this far also goes back to its best weights here."""
    precision: OrAuto[Precision] = AUTO
    """`float32` is faster on large tables."""
    epochs: OrAuto[Epoch] = AUTO
