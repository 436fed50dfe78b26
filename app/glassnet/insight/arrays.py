"""Arrays that travel to the page as raw bytes, annotated with the type that they arrive as."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import GetPydanticSchema, WithJsonSchema
from pydantic_core import core_schema

_ANY = GetPydanticSchema(lambda source, handler: core_schema.any_schema())

Bytes = Annotated[NDArray[np.uint8], _ANY, WithJsonSchema({"tsType": "Uint8Array"})]
Floats = Annotated[NDArray[np.float32], _ANY, WithJsonSchema({"tsType": "Float32Array"})]
Doubles = Annotated[NDArray[np.float64], _ANY, WithJsonSchema({"tsType": "Float64Array"})]


def floats(values: Any) -> Floats:
    return np.asarray(values, dtype=np.float32)


def shades(signed: NDArray[Any]) -> Bytes:
    """−1 to +1 as 0 to 255. Values below zero are below 128; the rest are not."""
    levels: Bytes = np.fmin(np.fmax(signed * 128 + 128, 0), 255).astype(np.uint8)  # fmax drops NaN
    return levels
