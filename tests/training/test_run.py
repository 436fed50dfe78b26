import numpy as np
import pytest

from glassnet.messages import Problem
from glassnet.service.result import result_of
from glassnet.training.history import thin
from tests.support import finished, layers, started


def reshaped(model, **start):
    before = finished("circles", model=start, epochs=3, momentum=0.5).state
    edit = {"kind": "settings", "epoch": 3, "model": model}
    return before, finished("circles", model=start, epochs=3, momentum=0.5, edits=[edit]).state


def test_changing_an_activation_keeps_the_weights_and_the_momentum():
    before, after = reshaped({"hidden": layers(4, 2, activation="relu")})
    assert np.array_equal(before.parameters, after.parameters)
    assert np.array_equal(before.memory.velocity, after.memory.velocity)


def test_adding_a_neuron_keeps_the_other_weights_and_resets_the_momentum():
    before, after = reshaped({"hidden": layers(5, 2)})
    for old, new in zip(before.network.layers, after.network.layers, strict=True):
        inputs, units = old.w.shape
        assert np.array_equal(new.w[:inputs, :units], old.w)
        assert np.array_equal(new.b[:, :units], old.b)
    assert after.network.layers[0].w[:, 4].all()
    assert after.memory.velocity == 0


def test_adding_a_layer_keeps_the_output_layer():
    before, after = reshaped({"hidden": layers(4, 2, 2)})
    assert np.array_equal(before.parameters[-3:], after.parameters[-3:])


def test_weights_follow_their_feature():
    before, after = reshaped({"features": ["x2", "x1^2"]})
    assert np.array_equal(after.network.layers[0].w[0], before.network.layers[0].w[1])


def test_adding_a_centre_keeps_the_others():
    before, after = reshaped({"centres": 4}, kind="rbf", centres=3, train_centres=True)
    assert np.array_equal(after.network.layers[0].w[:, :3], before.network.layers[0].w)


def test_a_diverging_run_ends_at_its_last_finite_epoch():
    run = finished("wave", learning_rate=50)
    assert run.status == "diverged"
    assert np.isfinite(run.history.series("train_loss")).all()
    assert len(run.history) == run.state.epoch + 1
    assert np.array_equal(
        run.state.parameters, finished("wave", learning_rate=50, epochs=run.state.epoch).state.parameters
    )
    assert "learning rate of 50" in result_of(run).message


def test_early_stopping_returns_the_best_weights():
    data = {"name": "moons", "samples": 60, "noise": 0.5}
    result = result_of(finished(data, patience=15, epochs=5000))
    assert (result.status, result.epochs) == ("stopped", result.best_epoch + 15)
    assert result.best_epoch == np.argmin(result.history.val_loss)
    assert result.weights == result_of(finished(data, epochs=result.best_epoch)).weights


def test_dropout_changes_training_but_not_measuring():
    plain, dropped = (
        finished("circles", dropout=rate, epochs=1).history.series("train_loss") for rate in (0, 0.5)
    )
    assert plain[0] == dropped[0]
    assert plain[1] != dropped[1]


def test_dropout_masks_keep_the_mean():
    run = started("circles", dropout=0.3)
    for mask in run.randomness.masks(run.state, 20_000):
        assert (mask == 0).mean() == pytest.approx(0.3, abs=0.01)
        assert mask.mean() == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("length", [1, 300, 301, 12_345])
def test_thinning_keeps_the_ends_and_every_spike(length):
    for spike in {0, length // 3, length - 2, length - 1} - {-1}:
        values = np.linspace(1, 0, length)
        values[spike] = 9
        kept = thin(values, 150)
        assert {0, spike, length - 1} <= set(kept)
        assert len(kept) <= 304


def test_early_stopping_can_return_the_starting_weights():
    opposed = {"x": [[0], [1]], "y": [0, 1], "x_val": [[0], [1]], "y_val": [1, 0]}
    model = {"hidden": [], "init": "zeros"}
    result = result_of(finished(opposed, model=model, patience=5))
    assert (result.best_epoch, result.epochs, result.weights[0].w) == (0, 5, [[0]])


def test_centres_cannot_be_replaced_by_a_change_of_settings():
    with pytest.raises(Problem, match=r"model\.centres is fixed"):
        reshaped({"centres": [[0, 0], [1, 1]]}, kind="rbf", centres=2)
