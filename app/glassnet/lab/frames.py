"""Derives each frame from the session, leaving out the parts that the page already has."""

from math import inf
from typing import TYPE_CHECKING

from glassnet.data.dataset import Dataset
from glassnet.data.encoding import features_for
from glassnet.data.generated import GATES
from glassnet.engine.losses import CROSS_ENTROPY
from glassnet.engine.network import LayerPlan, offsets
from glassnet.insight.arrays import floats
from glassnet.insight.baseline import baseline_accuracy
from glassnet.insight.centres import centres
from glassnet.insight.curves import curves
from glassnet.insight.diagnosis import diagnose
from glassnet.insight.ending import why_it_ended
from glassnet.insight.maps import MapRenderer
from glassnet.insight.perceptron import perceptron_view
from glassnet.insight.plane import make_plane
from glassnet.insight.probe import incoming, is_a_truth_table, probe, truth_table
from glassnet.insight.scores import SplitName, fit_split
from glassnet.lab.panels import Inspector
from glassnet.lab.pins import compare
from glassnet.lab.replies import LabFrame, LayerShape, Scene
from glassnet.lab.view import View
from glassnet.training.measuring import figures_of
from glassnet.training.points import can_edit_points
from glassnet.training.rules import targets_are_probabilities
from glassnet.training.run import Run, ignoring_overflow

if TYPE_CHECKING:
    from glassnet.lab.session import Session

# Seconds between updates, while the run plays.
CURVE_INTERVAL = 0.25
FINDINGS_INTERVAL = 1.0


class FrameBuilder:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self._renderer: tuple[object, MapRenderer] | None = None  # with what it was made for
        self.forget_what_was_sent()

    def forget_what_was_sent(self) -> None:
        self.inspector = Inspector(self._session.host.now)
        self._sent: dict[str, object] = {}  # for each part, the key of what it was derived from
        self._due: dict[str, float] = {}

    @property
    def renderer(self) -> MapRenderer:
        view = self._session.view
        key = (self._session.run.state.setup.task, view.columns, view.output)
        if self._renderer is None or self._renderer[0] != key:
            self._renderer = key, MapRenderer(make_plane(*key))
        return self._renderer[1]

    @ignoring_overflow
    def inspect(self) -> None:
        """Start on the open tab, which a later frame will carry."""
        session = self._session
        self.inspector.look(
            session.run, self.renderer.plane, session.view, session.focus, session.player.moving
        )

    @ignoring_overflow
    def next(self, crowded: bool = False) -> LabFrame:
        session, frame = self._session, self._always_sent(crowded)
        run, view = session.run, session.view
        dataset = run.state.setup.task.dataset
        if self._is_new("view", session.views_opened):
            frame["view"] = view
        if self._is_new("plot", self.renderer):
            frame["plot"] = self.renderer.plane.plot()
        if self._is_new("scene", (run.setup_key, run.end)):
            frame["scene"] = describe(run)
            self._due.clear()
        if self._is_new("comparison", (run.setup_key, session.pins)):
            frame["comparison"] = compare(run, session.pins)
        if self._is_due("curves", CURVE_INTERVAL * (4 if crowded else 1)):
            frame["curves"] = curves(run.history, view.chart, session.focus.zoom)
            frame["fits"] = [] if dataset.classes else fit_split(run.state, _shown_split(dataset, view))
        if self._is_due("findings", FINDINGS_INTERVAL):
            frame["findings"] = diagnose(run)
        if self.inspector.finished:
            frame["panel"] = self.inspector.finished
            self.inspector.finished = None
        return frame

    def _is_new(self, part: str, key: object) -> bool:
        is_new = self._sent.get(part) != key
        self._sent[part] = key
        return is_new

    def _is_due(self, part: str, interval: float) -> bool:
        """Always, unless the run is moving and the part was sent a moment ago."""
        now = self._session.host.now()
        if self._session.player.moving and now < self._due.get(part, -inf):
            return False
        self._due[part] = now + interval
        return True

    def _always_sent(self, crowded: bool) -> LabFrame:
        session, renderer = self._session, self.renderer
        player, run, state = session.player, session.run, session.run.state
        dataset, output = state.setup.task.dataset, renderer.plane.output
        point, neuron = session.focus.point, session.focus.neuron
        is_gate = run.experiment.data.name in GATES or is_a_truth_table(dataset.train)
        is_perceptron = state.setup.model.kind == "perceptron"
        may_edit = not session.host.rules.paused
        return LabFrame(
            type="frame",
            preset=session.origin.preset,
            shows_link=session.origin.link_position == session.moment.position and not player.playing,
            epoch=state.epoch,
            row=state.row,
            last_epoch=player.last_epoch,
            replaying_to=player.replaying_to.epoch if player.replaying_to else None,
            playing=player.playing,
            status=run.status,
            ending=why_it_ended(run),
            can_undo=may_edit and bool(session.past),
            can_redo=may_edit and bool(session.undone),
            figures=figures_of(run.metrics) if run.metrics else None,
            test=session.test_score,
            weights=floats(state.parameters),
            picture=renderer.paint(
                state, "still" if not player.moving else "crowded" if crowded else "moving"
            ),
            probe=probe(state, getattr(dataset, point.split), point.index, output) if point else None,
            incoming=incoming(state, neuron.layer, neuron.unit) if neuron else None,
            truth=truth_table(state, dataset.train.take(slice(4)), output) if is_gate else None,
            centres=centres(state, renderer.plane),
            perceptron=perceptron_view(run, renderer.plane) if is_perceptron else None,
        )


def _shown_split(dataset: Dataset, view: View) -> SplitName:
    return dataset.scored_split if view.show_validation else "train"


def describe(run: Run) -> Scene:
    setup, dataset = run.state.setup, run.state.setup.task.dataset
    return Scene(
        experiment=run.experiment,
        model=setup.model.model_copy(update={"weights": None}),
        training=setup.training.model_copy(update={"epochs": run.end.epoch}),
        layers=list(map(_layer_shape, setup.plan, offsets(setup.plan))),
        parameters=setup.trainable_size,
        columns=dataset.columns,
        title=dataset.title,
        targets=[target.name for target in dataset.targets],
        filled=dataset.filled,
        inputs=setup.task.input_names,
        classes=list(dataset.classes),
        offered_features=features_for(len(dataset.columns)),
        rows=(len(dataset.train), len(dataset.validation), len(dataset.test)),
        baselines=(baseline_accuracy(dataset, dataset.train), baseline_accuracy(dataset, dataset.validation)),
        takes_cross_entropy=setup.model.output in CROSS_ENTROPY
        and targets_are_probabilities(dataset, setup.task.scaled),
        image_side=dataset.image_side,
        points_editable=can_edit_points(dataset),
    )


def _layer_shape(layer: LayerPlan, offset: int) -> LayerShape:
    return LayerShape(
        kind=layer.kind.kind,
        inputs=layer.inputs,
        units=layer.units,
        activation=layer.activation,
        trainable=layer.trainable,
        offset=offset,
        size=layer.size,
    )
