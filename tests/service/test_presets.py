"""Each preset shows what its sentence says."""

import json
from base64 import b64decode

import numpy as np
import pytest

from glassnet.insight.perceptron import perceptron_view
from glassnet.insight.plane import make_plane
from glassnet.insight.worked_step import worked_step
from glassnet.service.presets import presets
from glassnet.training.descent import complete
from glassnet.training.edits import Position
from tests.support import finish, preset, trained_to
from tools import gallery


def first_epoch_below(run, loss):
    return int(np.argmax(run.history.series("train_loss") < loss))


def rule_view(run):
    return perceptron_view(run, make_plane(run.state.setup.task, None))


def test_every_preset_is_tested_here():
    assert [name for name in presets() if f"test_{name}" not in globals()] == []


def test_the_gallery_has_each_presets_picture():
    pictures = json.loads(gallery.TARGET.read_text())
    assert list(pictures) == list(presets())
    for name in ("xor_by_hand", "features", "rbf"):  # the long runs differ between machines
        kept, fresh = (list(b64decode(each["shade"])) for each in (pictures[name], gallery.picture(name)))
        assert kept == pytest.approx(fresh, abs=2)


def test_xor_by_hand():
    run = trained_to(0, preset("xor_by_hand"))
    assert run.state.network.forward(run.state.setup.task.train.inputs)[0][2].T.tolist() == [
        [0, 1, 1, 1],
        [1, 1, 1, 0],
    ]
    assert run.metrics.train_accuracy == 1


def test_pencil():
    step = complete(worked_step(trained_to(0, preset("pencil")).state, presets()["pencil"].view.point))
    assert (step.layers[0].inputs, round(step.loss, 5), round(step.loss_after, 5)) == (
        [1, 0],
        0.15872,
        0.12203,
    )


def test_perceptron():
    run = trained_to(0, preset("perceptron"))
    mistakes = 0
    while run.status == "running":
        view, before = rule_view(run), run.state.parameters.copy()
        run.advance(Position(run.state.epoch, run.state.row + 1))
        assert (run.state.parameters - before).tolist() == view["correction"]
        assert any(view["correction"]) == view["mistake"]
        mistakes += view["mistake"]
    assert (rule_view(run)["outcome"], rule_view(run)["mistakes"]) == ("converged", mistakes)


def test_perceptron_xor():
    run = finish(preset("perceptron_xor"))
    assert (rule_view(run)["outcome"], rule_view(run)["period"]) == ("cycling", 1)


def test_spiral():
    assert finish(preset("spiral")).metrics.val_accuracy > 0.98


def test_features():
    run = finish(preset("features"))
    assert (run.state.setup.size, run.metrics.val_accuracy) == (3, 1)


def test_rbf():
    run = finish(preset("rbf"))
    start, end = run.checkpoints.states[0].network.layers[0], run.state.network.layers[0]
    assert np.abs(end.w - start.w).max() > 0.3 < np.abs(end.b - start.b).max()
    assert run.metrics.val_accuracy == 1


def test_cancer():
    run = finish(preset("cancer"))
    assert (run.state.setup.size, first_epoch_below(run, 0.1)) == (321, 440)
    assert run.metrics.train_loss == pytest.approx(0.09356639279939427, rel=1e-7)


def test_all_ones():
    run = finish(preset("all_ones"))
    assert first_epoch_below(run, 0.1) == 6867
    assert np.ptp(run.state.network.layers[0].w, axis=1).max() < 1e-9


def test_digits():
    assert finish(preset("digits")).metrics.val_accuracy > 0.95


def test_high_rate():
    run = finish(preset("high_rate"))
    assert run.status == "diverged"
    assert (np.diff(run.history.series("train_loss")[10:]) > 0).all()


def test_overfitting():
    run = finish(preset("overfitting"))
    assert (run.state.setup.rows, run.metrics.train_loss < 0.01) == (40, True)
    assert run.metrics.val_loss > 2 * run.history.series("val_loss").min()


def test_two_outputs():
    run = trained_to(0, preset("two_outputs"))
    step = complete(worked_step(run.state, None))
    assert (round(step.loss, 5), round(step.loss_after, 5)) == (0.29837, 0.28047)
    run.advance(Position(1))
    for layer, bias in zip(run.state.network.layers, (0.35, 0.6), strict=True):
        layer.b[:] = bias
    assert round(complete(worked_step(run.state, None)).loss, 5) == 0.29103


def test_half_adder():
    state = finish(preset("half_adder")).state
    outputs = state.network.forward(state.setup.task.train.inputs)[-1][2]
    np.testing.assert_allclose(outputs.T, [[0, 1, 1, 0], [0, 0, 0, 1]], atol=0.02)
