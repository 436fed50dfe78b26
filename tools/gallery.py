"""Writes the gallery's pictures, which are where each preset ends up: `python -m tools.gallery`."""

import json
from typing import Any

from glassnet.assets import STATIC
from glassnet.service.presets import presets
from glassnet.service.run_store import summarise_run
from glassnet.training.edits import Position
from glassnet.training.run import Run

TARGET = STATIC / "gallery.json"


def picture(name: str) -> Any:
    preset = presets()[name]
    run = Run(preset.experiment)
    is_set_by_hand = preset.experiment.model.output == "step"
    run.advance(Position(0) if is_set_by_hand else run.end)
    return summarise_run(run, "paused")["thumbnail"]


if __name__ == "__main__":
    TARGET.write_text(json.dumps({name: picture(name) for name in presets()}, indent=2) + "\n")
