"""Changes made to a run while it trains. They are data, so a run can be replayed with them."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field, field_serializer

from glassnet.data.spec import Row
from glassnet.documents import Document, Index, Number
from glassnet.training.choices import Choices, ModelChoices, TrainingChoices
from glassnet.training.settings import Epoch, Vector, Width

Split = Literal["train", "validation"]


class Position(NamedTuple):
    """A moment in a run: after `epoch` whole epochs and `row` rows of the next."""

    epoch: int
    row: int = 0


class _Edit(Document):
    epoch: Epoch = 0
    row: Index = 0

    @property
    def position(self) -> Position:
        return Position(self.epoch, self.row)


class SetWeight(_Edit):
    kind: Literal["weight"]
    layer: Index
    """Counted from 0; an RBF layer counts too, with its centres as weights and widths as biases."""
    unit: Index
    input: Index | None = None
    """Null means the unit's bias."""
    value: Number


class SetParameters(_Edit):
    kind: Literal["parameters"]
    values: Vector
    """Every parameter, layer by layer: the rows of W, then b."""


class ChangeSettings(_Edit):
    """A field that is `auto` stays as it is. Weights that still have a place are kept."""

    kind: Literal["settings"]
    model: ModelChoices = ModelChoices()
    training: TrainingChoices = TrainingChoices()

    @field_serializer("model", "training")
    def _only_the_changes(self, part: Choices):  # type: ignore[no-untyped-def]
        return part.model_dump(include=set(part.chosen()))  # no annotation: it keeps the field's schema


class SetCentre(_Edit):
    kind: Literal["centre"]
    unit: Index
    x: Row | None = None
    width: Width | None = None


class Solve(_Edit):
    """Make the output linear with squared loss, and fit it by least squares."""

    kind: Literal["solve"]


class LearnPoint(_Edit):
    """One update from one training row."""

    kind: Literal["learn"]
    index: Index


class AddPoint(_Edit):
    kind: Literal["add_point"]
    x: Row
    y: Number
    """A value, or the index of a class."""


class ChangePoint(_Edit):
    kind: Literal["change_point"]
    split: Split = "train"
    index: Index
    x: Row | None = None
    y: Number | None = None


class ErasePoint(_Edit):
    kind: Literal["erase_point"]
    split: Split = "train"
    index: Index


PointEdit = AddPoint | ChangePoint | ErasePoint
Edit = Annotated[
    SetWeight | SetParameters | ChangeSettings | SetCentre | Solve | LearnPoint | PointEdit,
    Field(discriminator="kind"),
]
