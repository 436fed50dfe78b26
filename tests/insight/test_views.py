import numpy as np
import pytest
from sklearn.decomposition import PCA

from glassnet.insight.centres import centres, drag_centre
from glassnet.insight.gradients import gradients
from glassnet.insight.hidden_space import Viewpoint
from glassnet.insight.maps import MapRenderer
from glassnet.insight.matrices import matrices
from glassnet.insight.plane import make_plane
from glassnet.insight.scores import score_split
from glassnet.insight.surface import descent_path, surface
from glassnet.insight.worked_step import worked_step
from glassnet.training.descent import complete
from glassnet.training.edits import LearnPoint, Position, SetParameters
from glassnet.web.thumbnails import thumbnails
from tests.support import finished, layers, preset, started, trained_to


def plane_of(run, columns=None):
    return make_plane(run.state.setup.task, columns)


def test_the_map_reads_from_the_top_left():
    run = started("or", model={"hidden": [], "output": "step", "weights": [{"w": [[-1], [1]], "b": [-1]}]})
    picture = MapRenderer(plane_of(run)).paint(run.state, "moving")
    shade = picture["shade"].reshape(picture["side"], -1)
    assert [shade[0, 0], shade[0, -1], shade[-1, 0], shade[-1, -1]] == [255, 0, 0, 0]


def test_thumbnails_are_oriented_like_the_plot():
    plot = plane_of(started("blobs")).plot()["train"]
    assert plot["u"][plot["y"] == 1].mean() > 0 < plot["v"][plot["y"] == 1].mean()
    dots = np.array(
        [dot.removesuffix("h0").split() for dot in thumbnails()["blobs"][1].split("M")[1:]], float
    )
    across, down = dots.mean(axis=0)
    assert across > 20 > down


def test_the_slice_uses_principal_components_and_marks_what_the_full_model_gets_wrong():
    run = finished("breast_cancer", epochs=20)
    plane, task = plane_of(run), run.state.setup.task
    expected = PCA(2).fit_transform(task.train.inputs)
    np.testing.assert_allclose(np.abs(plane.locate(task.dataset.train.x)), np.abs(expected), atol=1e-9)
    wrong = 364 * (1 - run.metrics.train_accuracy) + 91 * (1 - run.metrics.val_accuracy)
    for each in (plane, plane_of(run, (3, 7))):
        assert len(MapRenderer(each).paint(run.state, "moving")["wrong"]) == round(wrong)


@pytest.mark.parametrize(("data", "columns"), [("moons", None), ("iris", None), ("iris", (2, 0))])
def test_a_dragged_centre_lands_under_the_pointer(data, columns):
    run = started(data, model={"kind": "rbf"})
    plane = plane_of(run, columns)
    run.edit(drag_centre(run.state, plane, 1, (1.0, 2.0), rim=False))
    run.edit(drag_centre(run.state, plane, 1, (1.5, 2.0), rim=True))
    shown = centres(run.state, plane)[1]
    assert (*shown["at"], shown["radii"][0]) == pytest.approx((1, 2, 0.5))


def test_the_confusion_matrix_adds_up():
    score = complete(score_split(finished("digits", epochs=3).state, "test"))
    confusion = np.array(score.confusion)
    assert (confusion.sum(), confusion.trace() / 360) == (360, score.accuracy)
    assert score.misread
    assert all(len(each.pixels) == 64 and each.y != each.prediction for each in score.misread)


def test_the_worked_step_by_hand():
    step = complete(worked_step(trained_to(0, preset("pencil")).state, point=2))
    hidden, output = step.layers
    assert hidden.activations == pytest.approx([0.62246] * 2, abs=5e-6)
    found = [
        output.activations[0],
        step.loss,
        output.deltas[0],
        output.neurons[0].gradient[0],
        hidden.deltas[0],
    ]
    assert [*found, step.loss_after] == pytest.approx(
        [0.43657, 0.15872, -0.13859, -0.08627, -0.03257, 0.12203], abs=5e-6
    )


@pytest.mark.parametrize("point", [None, 3])
@pytest.mark.parametrize(
    ("data", "model", "training"),
    [
        ("circles", {}, {"momentum": 0.9, "l1": 0.1, "l2": 0.2, "dropout": 0.3}),
        ("three_blobs", {}, {"optimizer": "adam"}),
        ("three_blobs", {}, {"loss": "squared"}),
        ("moons", {"kind": "rbf", "centres": 3, "train_centres": True}, {}),
        ("xor", {"kind": "perceptron"}, {}),
        ({"name": "hills", "samples": 5000}, {}, {"batch_size": None, "dropout": 0.2}),
    ],
)
def test_apply_makes_exactly_the_worked_update(data, model, training, point):
    run = finished(data, model=model, epochs=2, **training)
    step = complete(worked_step(run.state, point, member=1, weight=1))
    neuron = step.layers[0].neurons[step.check.unit]
    if model.get("kind") != "perceptron":
        assert neuron.row_gradient[step.check.input] == pytest.approx(step.check.finite_difference, abs=1e-8)
        assert neuron.upstream * neuron.slope == pytest.approx(step.layers[0].deltas[neuron.unit])
    run.advance(Position(2, 1)) if point is None else run.edit(LearnPoint(kind="learn", index=point))
    promised = [np.transpose([each.new_weights for each in layer.neurons]) for layer in step.layers]
    assert np.array_equal(np.concatenate(promised, axis=None), run.state.parameters)


def test_the_matrices_multiply_out():
    def array(matrix):
        return matrix["values"].reshape(-1, matrix["columns"])

    shown = complete(matrices(finished("three_blobs", epochs=1).state))["layers"]
    hidden, output = (
        {name: array(part) for name, part in layer.items() if name != "curve"} for layer in shown
    )
    np.testing.assert_allclose(hidden["x"] @ hidden["w"] + hidden["b"], hidden["z"], atol=1e-5)
    np.testing.assert_allclose(output["delta"] @ output["w"].T * hidden["slope"], hidden["delta"], atol=1e-6)
    np.testing.assert_allclose(hidden["x"].T @ hidden["delta"] / 10, hidden["w_gradient"], atol=1e-6)
    np.testing.assert_allclose(1 / (1 + np.exp(-array(shown[1]["curve"]["places"]))), output["a"], atol=1e-6)


@pytest.mark.parametrize("weights", [None, (4, 1)])
def test_the_surface_is_the_real_loss(weights):
    run = finished(epochs=50, l2=0.1)
    shown, plane = complete(surface(run.state, descent_path(run.checkpoints.states, run.state), weights))
    assert shown["path_loss"][-1] == pytest.approx(run.metrics.train_loss + run.metrics.penalty)
    place = np.array([shown["u"][7], shown["v"][40]])
    run.edit(SetParameters(kind="parameters", values=plane.weights_at(place).tolist()))
    run.advance(run.end)
    assert shown["loss"].reshape(60, 60)[40, 7] == pytest.approx(run.metrics.train_loss + run.metrics.penalty)


@pytest.mark.parametrize("units", [3, 4, 9])
def test_xor_becomes_separable_in_hidden_space(units):
    run = finished(model={"hidden": layers(units)})
    space = Viewpoint().hidden_space(run.state, plane_of(run), None)
    a, b, c = space["line"]
    assert (space["points"] @ [a, b] + c > 0).tolist() == [False, True, True, False]


def test_gradients_are_what_descent_follows():
    run = finished(epochs=300)
    shown, before = complete(gradients(run.state, run.checkpoints.states)), run.state.parameters.copy()
    run.advance(Position(301))
    assert shown["now"] == pytest.approx((before - run.state.parameters) / 0.5, rel=1e-5)
    assert (shown["epochs"][0], shown["epochs"][-1]) == (0, 300)
    assert shown["sizes"][-1][1] == pytest.approx(np.sqrt(np.mean(shown["now"][-5:] ** 2)))
