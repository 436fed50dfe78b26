"""What to do about each finding: an edit to make now, or an experiment to start again with."""

from collections.abc import Callable

from glassnet.engine.activations import HiddenName
from glassnet.limits import LIMITS
from glassnet.training import restarting
from glassnet.training.choices import ModelChoices, TrainingChoices
from glassnet.training.defaults import usual_loss, with_defaults
from glassnet.training.edits import ChangeSettings
from glassnet.training.experiment import Experiment
from glassnet.training.run import Run
from glassnet.training.settings import Hidden

Remedy = ChangeSettings | Experiment


def _settings(training: TrainingChoices) -> ChangeSettings:
    return ChangeSettings(kind="settings", training=training)


def _reset_with(run: Run, training: TrainingChoices) -> Experiment:
    experiment = restarting.reset(run)
    return experiment.model_copy(update={"edits": [*experiment.edits, _settings(training)]})


def _swapped(run: Run, swaps: dict[HiddenName, HiddenName]) -> list[Hidden]:
    hidden = run.state.setup.model.hidden
    return [Hidden(units=old.units, activation=swaps.get(old.activation, old.activation)) for old in hidden]


def _calm_rate(run: Run) -> float:
    """The rate that this data gets by default."""
    setup = run.state.setup
    left_open = {"model": ModelChoices(), "training": TrainingChoices(optimizer=setup.training.optimizer)}
    return with_defaults(run.experiment.model_copy(update=left_open), setup.task.dataset)[1].learning_rate


def _lower_rate(run: Run) -> Remedy:
    rate = min(run.state.setup.training.learning_rate / 10, _calm_rate(run))
    return _reset_with(run, TrainingChoices(learning_rate=float(f"{rate:.2g}")))


def _leaky(run: Run) -> Remedy:
    experiment = restarting.reseed(run, ModelChoices(init="he", hidden=_swapped(run, {"relu": "leaky_relu"})))
    rate = min(run.state.setup.training.learning_rate, _calm_rate(run))
    return experiment.model_copy(
        update={"edits": [*experiment.edits, _settings(TrainingChoices(learning_rate=rate))]}
    )


def _smooth(run: Run) -> Remedy:
    setup = run.state.setup
    model, training = ModelChoices(hidden=_swapped(run, {"step": "sigmoid"})), TrainingChoices()
    if setup.model.output == "step":
        model = ModelChoices(hidden=model.hidden, output="sigmoid")
        training = TrainingChoices(loss=usual_loss("sigmoid", setup.task.dataset))
    return ChangeSettings(kind="settings", model=model, training=training)


def _hidden_layer(run: Run) -> Remedy:
    setup = run.state.setup
    if setup.model.kind == "perceptron":  # whose rule, and so whose settings, cannot train a hidden layer
        return restarting.redraw(run, setup.seed, ModelChoices(kind="mlp"))
    usual, _ = with_defaults(run.experiment.model_copy(update={"model": ModelChoices()}), setup.task.dataset)
    hidden = [*setup.model.hidden[: LIMITS.max_layers - 1], usual.hidden[0]]
    init = restarting.random_init(setup.model.init)
    return restarting.redraw(run, setup.seed, ModelChoices(hidden=hidden, init=init))


def _more_neurons(run: Run) -> Remedy:
    model = run.state.setup.model
    if model.kind == "rbf":
        return restarting.reseed(
            run, ModelChoices(centres=min(2 * run.state.setup.plan[0].units, run.state.setup.rows, 64))
        )
    wider = [
        Hidden(units=max(old.units, min(2 * old.units, 64)), activation=old.activation)
        for old in model.hidden
    ]
    return restarting.reseed(run, ModelChoices(init="xavier", hidden=wider or [Hidden(units=8)]))


def _stop_early(run: Run) -> Remedy:
    best = int(run.history.series("val_loss")[: run.state.epoch + 1].argmin())
    return _reset_with(run, TrainingChoices(patience=max(20, min(best, (run.state.epoch - best) // 2))))


REMEDIES: dict[str, Callable[[Run], Remedy]] = {
    "lower_rate": _lower_rate,
    "scale": lambda run: restarting.adjust_data(run, {"scale": "standard"}),
    "random_weights": lambda run: restarting.reseed(run, ModelChoices(init="xavier")),
    "leaky": _leaky,
    "tanh": lambda run: restarting.reseed(
        run, ModelChoices(init="xavier", hidden=_swapped(run, {"sigmoid": "tanh"}))
    ),
    "smooth": _smooth,
    "hidden_layer": _hidden_layer,
    "momentum": lambda run: _settings(TrainingChoices(momentum=0.9)),
    "more_neurons": _more_neurons,
    "stop_early": _stop_early,
}
