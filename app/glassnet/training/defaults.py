"""Fills in what an experiment leaves out, so that any dataset learns with no settings at all."""

from dataclasses import replace
from typing import NamedTuple

from glassnet.data.dataset import Dataset
from glassnet.data.generated import GATES
from glassnet.data.loading import load
from glassnet.data.spec import Data, DataName
from glassnet.data.tables.table import Tables
from glassnet.engine.activations import HiddenName, OutputName
from glassnet.engine.losses import CROSS_ENTROPY, LossName
from glassnet.engine.optimisers import OptimiserName
from glassnet.training.experiment import Experiment
from glassnet.training.rules import targets_are_probabilities
from glassnet.training.settings import Hidden, Model, ModelKind, Training


class Recipe(NamedTuple):
    units: tuple[int, ...]
    sgd_rate: float
    batch_size: int | None
    epochs: int
    activation: HiddenName = "tanh"
    optimizer: OptimiserName = "sgd"
    l1: float = 0
    patience: int | None = None


RECIPES: dict[DataName, Recipe] = {
    **dict.fromkeys(GATES, Recipe((4,), 0.5, None, 1000)),
    "circles": Recipe((4, 2), 0.03, 10, 1000),
    "moons": Recipe((6,), 0.1, 10, 500),
    "spiral": Recipe((12, 8), 0.05, 10, 1500),
    "blobs": Recipe((4,), 0.03, 10, 200),
    "xor_cloud": Recipe((6,), 0.1, 10, 500),
    "three_blobs": Recipe((4,), 0.03, 10, 200),
    "three_spirals": Recipe((12, 8), 0.05, 10, 1000),
    "wave": Recipe((8,), 0.05, 10, 1000),
    "hills": Recipe((8,), 0.05, 10, 1000),
    "breast_cancer": Recipe((10,), 0.1, None, 300),
    "iris": Recipe((6,), 0.3, None, 500),
    "wine": Recipe((6,), 0.1, None, 300),
    "digits": Recipe((32,), 0.1, 32, 50),
}
RBF_CENTRES = 12
FEW_ROWS = 64
ADAM_RATE = 0.01


def load_data(experiment: Experiment, tables: Tables) -> tuple[Data, Dataset]:
    """Like `load`, with the defaults that depend on more than the data's source."""
    data = experiment.data
    is_new_table = data.id is not None and data.name is None and experiment.version > 1
    if is_new_table and data.validation is None and tables(str(data.id)).is_a_truth_table:
        data = data.model_copy(update={"validation": 0.0})  # it has no row to spare
    filled, dataset = load(data, tables)
    if experiment.version == 1 and dataset.validates_on_copies:
        dataset = replace(dataset, validates_on_copies=False)
    if data.scale is None and _aims_at_targets_as_they_stand(experiment, dataset):
        filled = filled.model_copy(update={"scale": "none"})
    return filled, dataset


def _aims_at_targets_as_they_stand(experiment: Experiment, dataset: Dataset) -> bool:
    """Sigmoid outputs could never reach targets from 0 to 1 once those were standardised."""
    if dataset.classes or experiment.model.output != "sigmoid":
        return False
    asks_for_cross_entropy = experiment.training.loss == "cross_entropy"
    return (asks_for_cross_entropy or len(dataset.targets) > 1) and targets_are_probabilities(dataset, False)


def with_defaults(experiment: Experiment, dataset: Dataset) -> tuple[Model, Training]:
    """Its model and training, with every field that is `auto` set to suit the rest."""
    recipe = _recipe_for(experiment, dataset)
    given = experiment.training.chosen()
    usual_model = _usual_model(experiment.model.chosen().get("kind", "mlp"), recipe, dataset)
    model = usual_model.model_copy(update=experiment.model.chosen())
    if model.kind == "perceptron":
        shuffle = experiment.data.name not in GATES
        base = Training(loss="squared", learning_rate=0.5, shuffle=shuffle, epochs=50)
        return model, base.model_copy(update=given | {"batch_size": given.get("batch_size") or 1})
    optimizer = given.get("optimizer", "sgd" if _chooses_descent(experiment) else recipe.optimizer)
    stops_early = recipe.patience and "epochs" not in given and len(dataset.validation)
    base = Training(
        loss=usual_loss(model.output, dataset),
        optimizer=optimizer,
        learning_rate=ADAM_RATE if optimizer == "adam" else recipe.sgd_rate,
        batch_size=recipe.batch_size,
        l1=recipe.l1,
        patience=recipe.patience if stops_early else None,
        restore_at=recipe.epochs if stops_early else None,
        epochs=recipe.epochs,
    )
    return model, base.model_copy(update=given)


def _chooses_descent(experiment: Experiment) -> bool:
    return bool(experiment.training.chosen().keys() & {"optimizer", "learning_rate", "momentum"})


def usual_loss(output: OutputName, dataset: Dataset) -> LossName:
    return "cross_entropy" if dataset.classes and output in CROSS_ENTROPY else "squared"


def _recipe_for(experiment: Experiment, dataset: Dataset) -> Recipe:
    data = experiment.data
    if data.task == "reconstruction":
        narrower = min(16, max(1, len(dataset.columns) // 2))
        return _plain_recipe(dataset)._replace(units=(narrower,), optimizer="adam")
    if data.name:
        return RECIPES[data.name]
    is_too_small_to_judge = not len(dataset.validation) and len(dataset.train) <= FEW_ROWS
    if data.id and experiment.version > 1 and not (is_too_small_to_judge or _chooses_descent(experiment)):
        return _table_recipe(dataset)
    return _plain_recipe(dataset)


def _plain_recipe(dataset: Dataset) -> Recipe:
    """Fits the rows as closely as it can, with the settings that a textbook starts from."""
    rows, columns = dataset.train.x.shape
    units = (min(32, max(8, columns)),)
    if rows <= FEW_ROWS:
        recipe = Recipe(units, 0.5 if dataset.classes else 0.1, None, 1000)
    else:
        recipe = Recipe(units, 0.1 if dataset.classes else 0.03, 32, min(500, max(20, 300_000 // rows)))
    # The loss is a sum over the outputs, so no one SGD rate suits any number of them.
    return recipe._replace(optimizer="adam") if len(dataset.targets) > 1 else recipe


def _table_recipe(dataset: Dataset) -> Recipe:
    """Aims at rows that it has not seen: small tables overfit, so it has a penalty and stops early."""
    rows, columns = dataset.train.x.shape
    affordable_epochs = min(3_000_000 // rows, 500_000_000 // (rows * columns))
    return _plain_recipe(dataset)._replace(
        units=(64,),
        activation="relu",
        optimizer="adam",
        batch_size=128,
        l1=min(0.5, rows / 100),  # it is divided by the rows, and would flatten a tiny table
        patience=100,
        epochs=min(1000, max(30, affordable_epochs)),
    )


def _usual_model(kind: ModelKind, recipe: Recipe, dataset: Dataset) -> Model:
    if kind == "perceptron":
        return Model(kind=kind, output="step", init="zeros")
    classes = len(dataset.classes)
    output: OutputName = "softmax" if classes > 2 else "sigmoid" if classes else "linear"
    if kind == "rbf":
        centres = min(max(RBF_CENTRES, 3 * classes), len(dataset.train))
        return Model(kind=kind, centres=centres, output=output)
    hidden = [Hidden(units=units, activation=recipe.activation) for units in recipe.units]
    return Model(hidden=hidden, output=output)
