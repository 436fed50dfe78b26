"""How a run is being looked at. None of this can change the run."""

from typing import Annotated, Literal

from pydantic import Field, StrictStr

from glassnet.documents import Document, Index, Number
from glassnet.insight.curves import Chart
from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.training.edits import Split
from glassnet.training.run import Run
from glassnet.training.setup import Setup

Control = Literal[
    "data",
    "scale",
    "points",
    "model",
    "init",
    "layers",
    "activations",
    "features",
    "weights",
    "biases",
    "solve",
    "rate",
    "momentum",
    "penalties",
    "loss",
    "training",
    "play",
    "reseed",
    "inspect",
]
Tab = Literal["step", "matrices", "surface", "space", "gradients", "scores", "runs", "predict"]


class View(Document):
    """The part that a share link carries."""

    speed: Annotated[float, Field(ge=0.01, le=1e6)] | None = 100
    """Epochs a second. Null is as fast as possible."""
    chart: Chart = "loss"
    log_scale: bool = False
    show_validation: bool = True
    hard_threshold: bool = False
    columns: tuple[Index, Index] | None = None
    """The two columns that wide data is drawn on. Null uses its principal components."""
    output: Index = 0
    """Which of several targets is drawn."""
    tab: Tab | None = None
    point: Index | None = None
    """The training row of the worked step. Null takes the next batch."""
    member: Index | None = None
    """Which row of that batch it follows. Null is the first with the fewest inputs at zero."""
    weight: Index = 0
    """The parameter whose chain rule it shows."""
    surface: tuple[Index, Index] | None = None
    """The two parameters of the error surface. Null uses the path's principal directions."""
    layer: Index | None = None
    """Whose hidden space is shown. Null is the last hidden layer."""
    hidden: list[Control] = []
    locked: list[Control] = []
    embed: bool = False

    @property
    def unlocked(self) -> "View":
        return self.model_copy(update={"locked": [], "hidden": []})


class PointRef(Document):
    split: Split
    index: Index


class NeuronRef(Document):
    layer: Index
    unit: Index


class Focus(Document):
    """The part that follows the pointer and the keyboard, and is not kept."""

    point: PointRef | None = None
    neuron: NeuronRef | None = None
    zoom: tuple[Number, Number] | None = None
    entries: dict[str, StrictStr | Number] = {}
    """What is typed into the Predict tab, by column, in the unit that it shows."""


def check_page_size(setup: Setup) -> None:
    widest = max((layer.units for layer in setup.plan[:-1]), default=0)
    if widest > LIMITS.max_page_units:
        raise Problem("too_wide_for_page", found=widest, limit=LIMITS.max_page_units)
    if setup.plan[-1].units > LIMITS.max_classes:
        raise Problem("too_wide_for_page", found=setup.plan[-1].units, limit=LIMITS.max_classes)


def check_fits_page(run: Run) -> None:
    for _, setup in run.setups():
        check_page_size(setup)
