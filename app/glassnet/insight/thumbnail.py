"""A tiny picture of a boundary, small enough to store beside a run and to list by the hundred."""

from base64 import b64encode

from pydantic import BaseModel

from glassnet.insight.maps import MapRenderer
from glassnet.training.state import State

SIDE = 24


class Thumbnail(BaseModel):
    """Bytes in base64, in reading order. `shade` runs from 0 to 255; `winner` is a class."""

    side: int
    shade: str
    winner: str | None


def thumbnail(renderer: MapRenderer, state: State) -> Thumbnail:
    shade, winner = renderer.regions(state, *renderer.evaluate(state, SIDE)[1][-1])
    return Thumbnail(
        side=SIDE,
        shade=b64encode(shade.tobytes()).decode(),
        winner=None if winner is None else b64encode(winner.tobytes()).decode(),
    )
