"""The `data` part of an experiment."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StrictStr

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
_ALL_ROWS = Field(max_length=LIMITS.max_rows, fail_fast=True)


def _as_rows(x: object) -> object:
    """A flat list is one input."""
    return [[value] for value in x] if isinstance(x, list) and x and not isinstance(x[0], list | tuple) else x


def _flattened(y: object) -> object:
    """A column of shape (n, 1) is a flat list."""
    if isinstance(y, list) and all(isinstance(row, list) and len(row) == 1 for row in y):
        return [row[0] for row in y]
    return y


Values = Annotated[list[Number], _ALL_ROWS]
Labels = Annotated[list[StrictStr], _ALL_ROWS]
Inputs = Annotated[Matrix, BeforeValidator(_as_rows, json_schema_input_type=Matrix | Values)]
Targets = Annotated[Labels | Values | Matrix, BeforeValidator(_flattened)]


class Data(Document):
    """The `name` of a built-in set, the `id` of an uploaded table, or rows given as `x` and `y`."""

    name: DataName | None = None
    id: Annotated[str, Field(max_length=64)] | None = None
    x: Inputs | None = None
    y: Targets | None = None
    """A label or a value for each row, or a row of values: one for each output, or one-hot for classes."""
    x_val: Inputs | None = None
    y_val: Targets | None = None
    target_names: list[Annotated[str, Field(max_length=200)]] | None = None
    """What to call the columns of `y`."""
    task: Literal["classification", "regression", "reconstruction"] | None = None
    """In `reconstruction` the targets are the inputs."""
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
