"""What the server sends to the page."""

from typing import Annotated, Literal, NotRequired

from pydantic import WithJsonSchema
from typing_extensions import TypedDict

from glassnet.data.encoding import FeatureName
from glassnet.engine.activations import ActivationName
from glassnet.insight.arrays import Bytes, Floats
from glassnet.insight.baseline import Fit
from glassnet.insight.centres import Centre
from glassnet.insight.curves import Curves
from glassnet.insight.diagnosis import Finding
from glassnet.insight.maps import Picture
from glassnet.insight.perceptron import PerceptronView
from glassnet.insight.plane import Plot
from glassnet.insight.probe import Probe, TruthRow
from glassnet.insight.scores import Score
from glassnet.live.desk import School
from glassnet.live.panels import Panel
from glassnet.live.pins import Comparison
from glassnet.messages import Notice
from glassnet.service.view import View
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


class Frame(TypedDict):
    """The run as it is now. A part that is left out has not changed, or does not apply."""

    type: Literal["frame"]
    run: int  # changes whenever another run is started
    revision: int  # the commands of this connection that it reflects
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
    school: NotRequired[School]
    saved_as: NotRequired[str | None]  # the id of its autosave
    unsaved: NotRequired[Notice | None]  # why the last autosave failed
    news: NotRequired[Notice]  # something that happened to the run, and that this page did not ask for
    test: NotRequired[Score | None]
    probe: Probe | None
    incoming: list[float] | None
    truth: list[TruthRow] | None
    centres: list[Centre]
    perceptron: PerceptronView | None


class Welcome(TypedDict):
    type: Literal["welcome"]
    session: str
    resumed: bool


class Refusal(TypedDict):
    type: Literal["refusal"]
    problem: Notice


class Link(TypedDict):
    type: Literal["link"]
    fragment: str
    problem: Notice | None  # why the run has no link


class RunFileReply(TypedDict):
    type: Literal["run_file"]
    content: Bytes


Reply = Frame | Welcome | Refusal | Link | RunFileReply
