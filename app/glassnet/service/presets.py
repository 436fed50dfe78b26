"""The gallery. Each preset's title and sentence are in the message catalogue."""

import json
from functools import cache

from glassnet.assets import STATIC
from glassnet.lab.links import Opening


@cache
def presets() -> dict[str, Opening]:
    listed = json.loads((STATIC / "presets.json").read_text(encoding="utf-8"))
    return {name: Opening.model_validate(opening) for name, opening in listed.items()}
