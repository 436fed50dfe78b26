"""Makes the frames for one connection, leaving out the parts that its page already has."""

from time import perf_counter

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
from glassnet.insight.maps import Painter
from glassnet.insight.perceptron import perceptron_view
from glassnet.insight.plane import Plane, make_plane
from glassnet.insight.probe import incoming, is_a_truth_table, probe, truth_table
from glassnet.insight.scores import SplitName, fit_split
from glassnet.live.replies import Frame, LayerShape, Scene
from glassnet.live.workbench import Workbench
from glassnet.service.view import Focus, View
from glassnet.training.measuring import figures_of
from glassnet.training.points import can_edit_points
from glassnet.training.rules import targets_are_probabilities
from glassnet.training.run import Run, quietly
from glassnet.training.setup import Task

CURVE_INTERVAL, FINDINGS_INTERVAL = 0.25, 1.0  # seconds, while the run plays


class Camera:
    def __init__(self) -> None:
        self._painter: Painter | None = None
        self._painted_for: tuple[Task, tuple[int, int] | None, int] | None = None
        self._plane_sent: Plane | None = None
        self._scene_sent: tuple[object, object] = (None, None)
        self._pins_sent: object = None
        self._curves_due = self._findings_due = 0.0

    def painter(self, run: Run, view: View) -> Painter:
        wanted = (run.state.setup.task, view.columns, view.output)
        if self._painter is None or self._painted_for != wanted:
            self._painter, self._painted_for = Painter(make_plane(*wanted)), wanted
        return self._painter

    @quietly
    def frame(self, bench: Workbench, view: View, focus: Focus, revision: int, crowded: bool) -> Frame:
        player, run, state = bench.player, bench.run, bench.run.state
        painter, dataset = self.painter(run, view), state.setup.task.dataset
        moving = player.moving
        point, neuron = focus.point, focus.neuron
        output = painter.plane.output
        is_gate = run.experiment.data.name in GATES or is_a_truth_table(dataset.train)
        frame = Frame(
            type="frame",
            run=bench.run_number,
            revision=revision,
            epoch=state.epoch,
            row=state.row,
            last_epoch=max(len(run.history) - 1, 0),
            replaying_to=player.replaying_to.epoch if player.replaying_to else None,
            playing=player.playing,
            status=run.status,
            ending=why_it_ended(run),
            can_undo=bool(bench.past),
            can_redo=bool(bench.undone),
            figures=figures_of(run.metrics) if run.metrics else None,
            weights=floats(state.parameters),
            picture=painter.paint(
                state, "crowded" if moving and crowded else "moving" if moving else "still"
            ),
            probe=probe(state, getattr(dataset, point.split), point.index, output) if point else None,
            incoming=incoming(state, neuron.layer, neuron.unit) if neuron else None,
            truth=truth_table(state, dataset.train.take(slice(4)), output) if is_gate else None,
            centres=centres(state, painter.plane),
            perceptron=perceptron_view(run, painter.plane)
            if state.setup.model.kind == "perceptron"
            else None,
        )
        if self._plane_sent is not painter.plane:
            frame["plot"], self._plane_sent = painter.plane.plot(), painter.plane
        if self._scene_sent[0] is not run.experiment or self._scene_sent[1] is not state.setup:
            frame["scene"], self._scene_sent = describe(run), (run.experiment, state.setup)
        if not moving or "scene" in frame or perf_counter() >= self._curves_due:
            self._curves_due = perf_counter() + CURVE_INTERVAL * (4 if crowded else 1)
            frame["curves"] = curves(run.history, view.chart, focus.zoom)
            frame["fits"] = [] if dataset.classes else fit_split(state, _shown_split(dataset, view))
        if not moving or "scene" in frame or perf_counter() >= self._findings_due:
            frame["findings"], self._findings_due = diagnose(run), perf_counter() + FINDINGS_INTERVAL
        if "scene" in frame or self._pins_sent is not bench.pinboard.pins:
            frame["comparison"], self._pins_sent = bench.pinboard.compare(run), bench.pinboard.pins
        return frame


def _shown_split(dataset: Dataset, view: View) -> SplitName:
    return dataset.scored_split if view.show_validation else "train"


def describe(run: Run) -> Scene:
    setup, dataset = run.state.setup, run.state.setup.task.dataset
    return Scene(
        experiment=run.experiment,
        model=setup.model.model_copy(update={"weights": None}),
        training=setup.training,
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
