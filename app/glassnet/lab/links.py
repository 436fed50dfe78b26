"""Share links: a whole experiment in a URL fragment, as `v1.` and then base64url of zlib of JSON."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from pydantic import Field, TypeAdapter

from glassnet.documents import Document, Index, read
from glassnet.lab.view import View
from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.training.experiment import Experiment
from glassnet.training.settings import Epoch

VERSION = "v1"
LONGEST_LINK = 1_000_000  # characters; browsers cut addresses not far beyond this


class Opening(Document):
    """An experiment, the moment of it to show, and how to show it."""

    experiment: Experiment = Field(default_factory=Experiment)
    epoch: Epoch = 0
    row: Index = 0
    view: View = Field(default_factory=View)


_OPENING = TypeAdapter(Opening)


def write_link(opening: Opening) -> str:
    """Every default is spelled out, so a later release with other defaults gives the same run."""
    if opening.experiment.data.id:
        raise Problem("table_in_link")
    packed = urlsafe_b64encode(zlib.compress(opening.model_dump_json().encode(), 9))
    if len(packed) > LONGEST_LINK:
        raise Problem("link_too_long")
    return f"{VERSION}.{packed.decode().rstrip('=')}"


def read_link(fragment: str) -> Opening:
    version, _, packed = fragment.partition(".")
    if version != VERSION:
        raise Problem("link_version")
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(urlsafe_b64decode(packed + "=="), LIMITS.max_message_bytes)
    except (ValueError, zlib.error):
        raise Problem("link_damaged") from None
    if not inflater.eof:
        raise Problem("link_too_long" if inflater.unconsumed_tail else "link_damaged")
    return read(_OPENING, text)
