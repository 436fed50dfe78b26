"""What a lab gives its page."""

from typing import Annotated, Literal, NotRequired

from pydantic import WithJsonSchema
from typing_extensions import TypedDict

from glassnet.data.encoding import FeatureName
from glassnet.engine.activations import ActivationName
from glassnet.insight.arrays import Floats
from glassnet.insight.baseline import Fit
from glassnet.insight.centres import Centre
from glassnet.insight.curves import Curves
from glassnet.insight.diagnosis import Finding
from glassnet.insight.maps import Picture
from glassnet.insight.perceptron import PerceptronView
from glassnet.insight.plane import Plot
from glassnet.insight.probe import Probe, TruthRow
from glassnet.insight.scores import Score
from glassnet.lab.panels import Panel
from glassnet.lab.pins import Comparison
from glassnet.lab.view import View
from glassnet.messages import Notice
from glassnet.training.experiment import Experiment
from glassnet.training.measuring import Figures
from glassnet.training.run import Status
from glassnet.training.settings import Model, Training


class LayerShape(TypedDict):
    kind: str
    inputs: int
    units: int
    activation: ActivationName
    trainable: bool
    offset: int  # of its first parameter, in the flat vector
    size: int


class Scene(TypedDict):
    """What changes only with an edit."""

    experiment: Annotated[Experiment, WithJsonSchema({"tsType": "Required<Experiment>"})]
    model: Annotated[Model, WithJsonSchema({"tsType": "Required<Model>"})]  # as edited so far
    training: Annotated[Training, WithJsonSchema({"tsType": "Required<Training>"})]
    layers: list[LayerShape]
    parameters: int
    columns: list[str]
    title: str
    targets: list[str]
    filled: int
    inputs: list[str]
    classes: list[str]
    offered_features: list[FeatureName]
    rows: tuple[int, int, int]  # training, validation, test
    baselines: tuple[float | None, float | None]  # the accuracy of guessing: training, validation
    takes_cross_entropy: bool
    image_side: int | None
    points_editable: bool


class LabFrame(TypedDict):
    """The run as it is now. A part that is left out has not changed, or does not apply."""

    type: Literal["frame"]
    preset: str | None  # the gallery entry that it still is
    shows_link: bool  # whether it is still just what a share link opened
    epoch: int
    row: int
    last_epoch: int  # the furthest that the run has been
    replaying_to: int | None
    playing: bool
    status: Status
    ending: Notice | None
    can_undo: bool
    can_redo: bool
    figures: Figures | None
    weights: Floats
    picture: Picture
    scene: NotRequired[Scene]
    plot: NotRequired[Plot]
    view: NotRequired[Annotated[View, WithJsonSchema({"tsType": "Required<View>"})]]
    curves: NotRequired[Curves]
    fits: NotRequired[list[Fit]]  # on the validation rows while they are shown
    findings: NotRequired[list[Finding]]
    comparison: NotRequired[Comparison]
    panel: NotRequired[Panel]
    test: Score | None
    probe: Probe | None
    incoming: list[float] | None
    truth: list[TruthRow] | None
    centres: list[Centre]
    perceptron: PerceptronView | None


class Link(TypedDict):
    type: Literal["link"]
    fragment: str
    problem: Notice | None  # why the run has no link
