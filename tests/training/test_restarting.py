import numpy as np
import pytest

from glassnet.data.spec import Data
from glassnet.messages import Problem
from glassnet.training import restarting
from glassnet.training.choices import ModelChoices
from tests.support import finished, layers, started, trained_to

HAND_SET = {"kind": "weight", "layer": 0, "unit": 0, "input": 0, "value": 3}
EDITS = [
    HAND_SET,
    {"kind": "settings", "epoch": 2, "training": {"learning_rate": 0.07}},
    {"kind": "add_point", "epoch": 3, "x": [0.5, 0.5], "y": 1},
    HAND_SET | {"epoch": 4, "value": -9},
]


def test_reset_keeps_everything_that_was_set_and_forgets_what_was_learned():
    state = trained_to(0, restarting.reset(finished(edits=EDITS, epochs=5))).state
    assert np.array_equal(state.parameters, started(edits=[HAND_SET | {"value": -9}]).state.parameters)
    assert (state.setup.training.learning_rate, state.setup.rows) == (0.07, 5)


@pytest.mark.parametrize(
    "edits",
    [
        [
            HAND_SET | {"row": 1, "input": input, "value": value}
            for input, value in [(0, 1), (1, 2), (None, 3)]
        ],
        [{"kind": "parameters", "epoch": 1, "values": [1, 2, 3]}],
    ],
)
def test_weights_set_after_a_step_outlive_reset_and_a_change_of_gate(edits):
    run = finished(model={"kind": "perceptron"}, edits=edits, epochs=2)
    assert trained_to(0, restarting.reset(run)).state.parameters.tolist() == [1, 2, 3]
    assert switched(run, "and").parameters.tolist() == [1, 2, 3]


def test_reset_keeps_one_edit_for_each_thing_that_was_set():
    drag = [HAND_SET | {"epoch": n, "unit": n % 2, "value": n} for n in range(50)]
    assert [edit.value for edit in restarting.reset(finished(edits=drag, epochs=50)).edits] == [48, 49]


def test_an_rbf_keeps_as_many_centres_as_fit():
    run = started("moons", model={"kind": "rbf", "centres": 30})
    assert switched(run, "xor").setup.plan[0].units == 4
    assert trained_to(0, restarting.adjust_data(run, {"samples": 20})).state.setup.plan[0].units == 10


def test_new_weights_keep_settings_and_points():
    state = trained_to(0, restarting.redraw(finished(edits=EDITS, epochs=5), 1, ModelChoices())).state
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


POINT_EDITS = [
    {"kind": "add_point", "x": [0.25, 0.75], "y": 1},
    {"kind": "add_point", "x": [9, 9], "y": 0},
    {"kind": "erase_point", "index": 0},
    {"kind": "change_point", "index": 1, "x": [0.5, 0.125], "y": 0},
]


def all_points(run):
    dataset = run.state.setup.task.dataset
    return [
        (*x, y) for rows in (dataset.train, dataset.validation) for x, y in zip(rows.x, rows.y, strict=True)
    ]


@pytest.mark.parametrize(
    ("name", "changes", "still_erased"),
    [
        ("xor", {"noise": 0.2}, True),
        ("xor", {"seed": 1}, True),
        ("moons", {"noise": 0.2}, True),
        ("moons", {"validation": 0.2}, True),
        ("moons", {"seed": 1}, False),
        ("moons", {"samples": 100}, False),
    ],
)
def test_drawn_points_outlive_a_change_of_noise_split_or_seed(name, changes, still_erased):
    run = started(name, edits=POINT_EDITS)
    for _ in range(2):
        run = trained_to(0, restarting.adjust_data(run, changes))
    relabelled = [{"kind": "change_point", "index": 2, "y": 0}] if name == "xor" else []  # with its copies
    points, fresh = all_points(run), all_points(started({"name": name} | changes, edits=relabelled))
    assert set(points) - set(fresh) == {(0.25, 0.75, 1), (9, 9, 0), (0.5, 0.125, 0)}
    assert set(fresh) - set(points) == ({fresh[0], fresh[2]} if still_erased else set())


def test_a_size_that_would_lose_drawn_points_is_refused():
    with pytest.raises(Problem, match="Points that you drew"):
        restarting.adjust_data(started("moons", edits=POINT_EDITS), {"samples": 5000})
