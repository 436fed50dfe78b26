import numpy as np

from glassnet.data.spec import Data
from glassnet.training import restarting
from glassnet.training.settings import Model
from tests.support import finished, layers, started, trained_to

HAND_SET = {"kind": "weight", "layer": 0, "unit": 0, "input": 0, "value": 3}
EDITS = [
    HAND_SET,
    {"kind": "settings", "epoch": 2, "training": {"learning_rate": 0.07}},
    {"kind": "add_point", "epoch": 3, "x": [0.5, 0.5], "y": 1},
    HAND_SET | {"epoch": 4, "value": -9},
]


def test_reset_keeps_settings_points_and_the_hand_set_start():
    state = trained_to(0, restarting.reset(finished(edits=EDITS, epochs=5))).state
    assert np.array_equal(state.parameters, started(edits=[HAND_SET]).state.parameters)
    assert (state.setup.training.learning_rate, state.setup.rows) == (0.07, 5)


def test_new_weights_keep_settings_and_points():
    state = trained_to(0, restarting.redraw(finished(edits=EDITS, epochs=5), 1, Model())).state
    assert np.array_equal(state.parameters, started(seed=1).state.parameters)
    assert (state.setup.training.learning_rate, state.setup.rows) == (0.07, 5)


def switched(run, name):
    return trained_to(0, restarting.switch_data(run, Data(name=name))).state


def test_untouched_settings_follow_the_data():
    assert switched(started(), "spiral").setup.plan == started("spiral").state.setup.plan


def test_chosen_settings_survive_a_change_of_data():
    setup = switched(started(model={"hidden": layers(7)}, l2=0.3), "spiral").setup
    assert (setup.plan[0].units, setup.training.l2, setup.training.batch_size) == (7, 0.3, 10)


def test_hand_set_weights_survive_a_change_of_gate():
    run = started(edits=[HAND_SET])
    assert np.array_equal(switched(run, "and").parameters, run.state.parameters)


def test_any_model_can_move_to_any_data():
    for kind in ("mlp", "perceptron", "rbf"):
        run = started("moons", model={"kind": kind}, edits=[HAND_SET])
        for name in ("xor", "wave", "iris", "three_blobs", "circles"):
            expected = "mlp" if (kind, name) == ("perceptron", "wave") else kind
            assert switched(run, name).setup.model.kind == expected
