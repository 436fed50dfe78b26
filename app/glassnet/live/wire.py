"""A reply as bytes: a 4-byte little-endian length, that much JSON, and then its arrays.

In the JSON, an array is {"$array": [dtype, offset, length]}. Offsets count from the end of the JSON,
and everything is aligned to 8 bytes so that the browser can read the arrays in place.
"""

import numpy as np
from pydantic_core import to_json

from glassnet.live.replies import Reply

ALIGNMENT = 8


def pack(reply: Reply) -> bytes:
    arrays = bytearray()

    def append(array: np.ndarray) -> dict[str, object]:
        reference: dict[str, object] = {"$array": [array.dtype.type.__name__, len(arrays), array.size]}
        arrays.extend(array.tobytes() + bytes(-array.nbytes % ALIGNMENT))
        return reference

    header = to_json(reply, fallback=append, inf_nan_mode="null")
    header += b" " * (-(4 + len(header)) % ALIGNMENT)
    return len(header).to_bytes(4, "little") + header + arrays
