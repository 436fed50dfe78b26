"""The page's light theme, read from its stylesheet, for pictures that are drawn with no browser."""

import re
from functools import cache

import numpy as np

from glassnet.assets import STATIC
from glassnet.insight.maps import Picture

WASH = 0.5


@cache
def colours() -> dict[str, str]:
    found = re.findall(r"--([\w-]+): (#\w{6});", (STATIC / "css" / "tokens.css").read_text(encoding="utf-8"))
    return dict(reversed(found))  # the light theme comes first


def class_colours() -> list[str]:
    return [colours()[name] for name in ("negative", "positive", *(f"class-{n}" for n in range(2, 10)))]


def region_pixels(picture: Picture) -> np.ndarray:
    """The boundary's background as (side, side, 3) bytes."""
    neutral, *classes = (list(bytes.fromhex(each[1:])) for each in (colours()["neutral"], *class_colours()))
    strength = (picture["shade"][:, None] - 127.5) / 127.5
    winners = picture["winner"] % len(classes) if "winner" in picture else (strength[:, 0] > 0).astype(int)
    pixels: np.ndarray = neutral + WASH * np.abs(strength) * (np.array(classes)[winners] - neutral)
    return pixels.round().astype(np.uint8).reshape(picture["side"], -1, 3)
