"""The defaults on an uploaded table, and scores beside their baselines."""

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.metrics import r2_score, root_mean_squared_error

from glassnet.data.dataset import Column, numbered_columns
from glassnet.data.spec import Data
from glassnet.data.tables.table import Description, Table
from glassnet.export.predictions import predict_rows
from glassnet.limits import LIMITS
from glassnet.service.result import result_of
from glassnet.training.edits import Position
from glassnet.training.experiment import Experiment
from glassnet.training.restarting import adjust_data
from glassnet.training.run import Run
from tests.support import trained_on


def noisy_table(target, rows=200):
    random = np.random.RandomState(0)
    lines = (
        ",".join(f"{value:.4f}" for value in x) + f",{target(x, random)}\n" for x in random.randn(rows, 6)
    )
    return "a,b,c,d,e,f,y\n" + "".join(lines)


CLASSES = noisy_table(lambda x, random: "yes" if x[0] * x[1] + x[2] + 0.5 * random.randn() > 0.5 else "no")
PRICES = noisy_table(lambda x, random: f"${5000 + 900 * x[0] + 400 * abs(x[1]) + 300 * random.randn():.0f}")
NOISE = noisy_table(lambda x, random: "rare" if random.rand() < 0.2 else "usual")


@pytest.mark.parametrize("content", [CLASSES, PRICES], ids=["classes", "prices"])
def test_with_no_settings_it_ends_on_its_best_weights(content):
    result = result_of(trained_on(content))
    assert result.best_epoch == np.argmin(result.history.val_loss)
    assert result.score.loss == pytest.approx(min(result.history.val_loss), rel=1e-12)
    assert result.findings == []


def test_a_run_that_reaches_its_last_epoch_also_goes_back_to_its_best():
    run = trained_on(NOISE, {"training": {"patience": 500, "restore_at": 300, "epochs": 300, "l1": 0}})
    result = result_of(run)
    assert (result.status, result.epochs) == ("finished", 300)
    assert result.score.loss == pytest.approx(min(result.history.val_loss)) != result.history.val_loss[-1]
    assert f"restored the weights of epoch {result.best_epoch}" in result.message
    run.advance(Position(310))
    run.rewind(Position(305))
    run.advance(Position(305))
    again = Run(run.experiment, run.tables)
    again.advance(Position(305))
    assert np.array_equal(run.state.parameters, again.state.parameters)


def test_settings_that_are_given_keep_their_meaning():
    def training(version=2, **given):
        return trained_on(CLASSES, {"version": version, "training": given}).experiment.training

    assert (training(epochs=3).patience, training(epochs=3).optimizer) == (None, "adam")
    for given in ({"learning_rate": 0.2}, {"momentum": 0.5}, {"optimizer": "adam"}):
        assert training(epochs=3, **given) == training(version=1, epochs=3, **given)


def test_early_stopping_goes_and_comes_back_with_the_validation_rows():
    run = trained_on(CLASSES)
    for share, patience in ((0, None), (0.3, 100)):
        run = Run(adjust_data(run, {"validation": share}), run.tables)
        assert run.experiment.training.patience == patience


def test_a_wide_table_fits_one_request():
    features = list(numbered_columns(900))
    description = Description(name="", features=features, targets=[Column(name="y")])
    table = Table(description, np.random.RandomState(0).rand(5000, 901), np.arange(1, 5001))
    assert Run(Experiment(data=Data(id="wide")), lambda _: table).total_work() < LIMITS.max_train_work


def test_truth_tables_are_learned_whole():
    parity = "a,b,c,d,odd\n" + "".join(f"{','.join(f'{n:04b}')},{n.bit_count() % 2}\n" for n in range(16))
    assert trained_on(parity).state.setup.rows == 16
    adder = "a,b,sum,carry\n0,0,0,0\n0,1,1,0\n1,0,1,0\n1,1,0,1\n"
    assert trained_on(adder, target="sum", left_out=["carry"]).metrics.train_accuracy == 1
    run = trained_on(adder, target=["sum", "carry"])
    found = predict_rows(run.state, np.array([[0, 0], [0, 1], [1, 0], [1, 1]])).predictions
    np.testing.assert_allclose(found, [[0, 0], [1, 0], [1, 0], [0, 1]], atol=0.02)


def test_scores_and_baselines_agree_with_scikit_learn():
    run = trained_on(CLASSES)
    data = run.state.setup.task.dataset
    guess = DummyClassifier().fit(data.train.x, data.train.y)
    assert result_of(run).score.baseline_accuracy == guess.score(data.validation.x, data.validation.y)

    run = trained_on(PRICES)
    data, [fit] = run.state.setup.task.dataset, result_of(run).score.fits
    x, y = data.validation.x, data.validation.y
    ours = predict_rows(run.state, x).predictions
    guessed = DummyRegressor().fit(data.train.x, data.train.y).predict(x)
    expected = [r2_score(y, ours), root_mean_squared_error(y, ours), root_mean_squared_error(y, guessed)]
    assert [fit.r2, fit.error, fit.baseline_error] == pytest.approx(expected)
    assert fit.error_text == f"${fit.error:.2f}"


def test_a_run_that_is_no_better_than_guessing_says_so():
    assert "no_better_than_guessing" in [finding.code for finding in result_of(trained_on(NOISE)).findings]
