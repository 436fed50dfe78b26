"""Changes made to a run while it trains. They are data, so a run can be replayed with them."""

from collections.abc import Hashable
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, field_serializer

from glassnet.data.spec import Row
from glassnet.documents import Document, Index, Number
from glassnet.training.choices import Choices, ModelChoices, TrainingChoices
from glassnet.training.settings import Epoch, Vector, Width

Split = Literal["train", "validation"]

_PLAIN_NUMBERS = {"learning_rate", "momentum", "l1", "l2", "dropout"}  # settings that affect no other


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

    @property
    def subject(self) -> Hashable | None:
        """What it overwrites, if that is all it does. A later edit of the same subject makes it needless."""
        return None


class SetWeight(_Edit):
    kind: Literal["weight"]
    layer: Index
    """Counted from 0; an RBF layer counts too, with its centres as weights and widths as biases."""
    unit: Index
    input: Index | None = None
    """Null means the unit's bias."""
    value: Number

    @property
    def subject(self) -> Hashable:
        return self.kind, self.layer, self.unit, self.input


class SetParameters(_Edit):
    kind: Literal["parameters"]
    values: Vector
    """Every parameter, layer by layer: the rows of W, then b."""

    @property
    def subject(self) -> Hashable:
        return self.kind


class ChangeSettings(_Edit):
    """A field that is `auto` stays as it is. Weights that still have a place are kept."""

    kind: Literal["settings"]
    model: ModelChoices = ModelChoices()
    training: TrainingChoices = TrainingChoices()

    @property
    def subject(self) -> Hashable | None:
        names = frozenset(self.training.chosen())
        return names if names <= _PLAIN_NUMBERS and not self.model.chosen() else None

    @field_serializer("model", "training")
    def _only_the_changes(self, part: Choices):  # type: ignore[no-untyped-def]
        return part.model_dump(include=set(part.chosen()))  # no annotation: it keeps the field's schema


class SetCentre(_Edit):
    kind: Literal["centre"]
    unit: Index
    x: Row | None = None
    width: Width | None = None

    @property
    def subject(self) -> Hashable:
        return self.kind, self.unit, self.x is None, self.width is None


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

    @property
    def subject(self) -> Hashable:
        return self.kind, self.split, self.index, self.x is None, self.y is None


class ErasePoint(_Edit):
    kind: Literal["erase_point"]
    split: Split = "train"
    index: Index


PointEdit = AddPoint | ChangePoint | ErasePoint
Edit = Annotated[
    SetWeight | SetParameters | ChangeSettings | SetCentre | Solve | LearnPoint | PointEdit,
    Field(discriminator="kind"),
]


def without_overwritten(edits: list[Edit]) -> list[Edit]:
    """Edits made at one moment, less those that a later one overwrites before anything reads them."""
    kept: list[Edit] = []
    overwritten: set[Hashable] = set()
    for edit in reversed(edits):
        if edit.subject in overwritten:
            continue
        kept.append(edit)
        if edit.subject is None:
            overwritten.clear()
        else:
            overwritten.add(edit.subject)
    return kept[::-1]
