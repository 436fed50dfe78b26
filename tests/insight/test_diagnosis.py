import numpy as np
import pytest

from glassnet.insight.diagnosis import diagnose
from glassnet.insight.remedies import REMEDIES
from glassnet.training.edits import Position
from glassnet.training.experiment import Experiment, read_experiment
from glassnet.training.run import Run
from tests.support import GATE_WEIGHTS, experiment, finish, layers, preset, trained_on

DEAD = [
    {"w": [[0.3, -0.2, 0.1, 0.2] * 2, [0.1, 0.2, -0.3, 0.4] * 2], "b": list(range(-12, -4))},
    {"w": [[1]] * 8, "b": [0]},
]
SATURATED = [
    {"w": [[30, -20, 25, 40], [20, -30, 35, 9]], "b": [15, -9, 20, 11]},
    {"w": [[1], [0.5], [-1], [2]], "b": [0]},
]

TROUBLES = [
    ("divergence", preset("high_rate")),
    ("divergence", experiment("moons", learning_rate=50, epochs=100)),
    ("identical_neurons", experiment(model={"init": "ones"})),
    ("identical_neurons", experiment(model={"init": "zeros"})),
    (
        "dead_relus",
        experiment("circles", model={"hidden": layers(8, activation="relu"), "weights": DEAD}, epochs=60),
    ),
    ("saturation", experiment(model={"weights": SATURATED})),
    (
        "vanishing_gradients",
        experiment("circles", model={"hidden": layers(*[5] * 6, activation="sigmoid")}, epochs=80),
    ),
    (
        "plateau",
        experiment(model={"hidden": layers(3, activation="sigmoid")}, loss="squared", epochs=400, seed=1),
    ),
    ("plateau", experiment("circles", model={"hidden": layers(1)}, momentum=0.5, epochs=400)),
    ("overfitting", preset("overfitting")),
    ("not_separable", experiment(model={"hidden": []})),
    ("not_separable", preset("perceptron_xor")),
    ("unscaled_inputs", experiment({"name": "wine", "scale": "none"})),
    (
        "step_units",
        experiment(
            "or", model={"hidden": layers(2, activation="step"), "output": "step", "weights": GATE_WEIGHTS}
        ),
    ),
]


@pytest.mark.parametrize(("code", "document"), TROUBLES, ids=[code for code, _ in TROUBLES])
def test_each_trouble_is_named_and_its_remedy_helps(code, document):
    run = finish(document if isinstance(document, Experiment) else read_experiment(document))
    finding = diagnose(run)[0]
    assert finding.code == code
    assert finding.neurons or finding.epochs
    before, remedy = run.metrics, REMEDIES[finding.remedy](run)
    if isinstance(remedy, Experiment):
        run = finish(remedy)
    else:
        run.edit(remedy)
        run.advance(Position(3 * run.end.epoch))
    if code == "step_units" or document == preset("perceptron_xor"):  # the kind of loss has changed
        assert before.train_accuracy < run.metrics.train_accuracy == 1
    else:
        assert run.metrics.val_loss < 0.7 * before.val_loss
    assert code not in [finding.code for finding in diagnose(run)]


@pytest.mark.parametrize("name", ["xor", "perceptron", "spiral", "features", "rbf", "cancer", "digits"])
def test_nothing_fires_at_any_stage_of_a_healthy_preset(name):
    for seed in range(20):
        run = Run(Experiment(seed=seed) if name == "xor" else preset(name, seed=seed))
        for epoch in range(0, run.end.epoch + 1, max(1, run.end.epoch // 20)):
            run.advance(Position(epoch))
            assert diagnose(run) == [], (seed, epoch)


def test_hand_built_step_units_are_left_alone_until_trained():
    run = Run(preset("xor_by_hand"))
    run.advance(Position(0))
    assert diagnose(run) == []


def test_a_table_of_noise_is_not_blamed_on_the_units_that_its_penalty_switched_off():
    rows = np.random.default_rng(0).integers(0, 50, (40, 3))
    run = trained_on(
        "a,b,y\n" + "".join(f"{a},{b},{'pq'[y % 2]}\n" for a, b, y in rows), {"training": {"epochs": 300}}
    )
    assert "dead_relus" not in str(diagnose(run))
