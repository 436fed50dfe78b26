"""The `data` part of an experiment."""

from typing import Annotated, Literal

from pydantic import Field, StrictStr

from glassnet.documents import Document, Number, Seed
from glassnet.limits import LIMITS

GateName = Literal["and", "or", "nand", "xor"]
ToyName = Literal[
    "circles", "moons", "spiral", "blobs", "xor_cloud", "three_blobs", "three_spirals", "wave", "hills"
]
RealName = Literal["breast_cancer", "iris", "wine", "digits"]
DataName = Literal[GateName, ToyName, RealName]

# `fail_fast` keeps a table full of mistakes from costing one error per cell.
Row = Annotated[list[Number], Field(min_length=1, max_length=LIMITS.max_columns, fail_fast=True)]
Matrix = Annotated[list[Row], Field(min_length=1, max_length=LIMITS.max_rows, fail_fast=True)]
Targets = (
    Annotated[list[StrictStr], Field(max_length=LIMITS.max_rows, fail_fast=True)]
    | Annotated[list[Number], Field(max_length=LIMITS.max_rows, fail_fast=True)]
)


class Data(Document):
    """The `name` of a built-in set, the `id` of an uploaded table, or rows given as `x` and `y`."""

    name: DataName | None = None
    id: Annotated[str, Field(max_length=64)] | None = None
    x: Matrix | None = None
    y: Targets | None = None
    x_val: Matrix | None = None
    y_val: Targets | None = None
    task: Literal["classification", "regression"] | None = None
    scale: Literal["standard", "none"] | None = None
    """`standard` centres and scales the inputs, and a regression target, by the training rows."""
    samples: Annotated[int, Field(ge=10, le=LIMITS.max_rows)] | None = None
    """Rows to generate, before the split. For a gate, the number of validation rows."""
    noise: Annotated[float, Field(ge=0, le=1)] | None = None
    validation: Annotated[float, Field(ge=0, le=0.9)] | None = None
    """The share of rows held out for validation."""
    test: Annotated[float, Field(ge=0, le=0.5)] | None = None
    """The share of your own rows that is kept for a final test."""
    seed: Seed = 42
