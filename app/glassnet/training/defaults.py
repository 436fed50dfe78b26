"""Fills in what an experiment leaves out, so that any dataset learns with no settings at all."""

from typing import Any, NamedTuple, TypeVar

from glassnet.data.dataset import Dataset
from glassnet.data.generated import GATES
from glassnet.data.spec import Data, DataName
from glassnet.engine.activations import HiddenName, OutputName
from glassnet.engine.losses import CROSS_ENTROPY, LossName
from glassnet.training.settings import Hidden, Model, Training

Part = TypeVar("Part", Model, Training)


class Recipe(NamedTuple):
    units: tuple[int, ...]
    learning_rate: float
    batch_size: int | None
    epochs: int
    activation: HiddenName = "tanh"


RECIPES: dict[DataName | None, Recipe] = {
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
ADAM_RATE = 0.01


def suited(data: Data, dataset: Dataset, model: Model, training: Training) -> tuple[Model, Training]:
    """`model` and `training`, with every field that was not given chosen to suit the rest."""
    recipe = RECIPES.get(data.name) or _recipe_for(dataset)
    model = _spelled_out(_suited_models(recipe, dataset)[model.kind], model.given())
    if model.kind == "perceptron":
        base = Training(loss="squared", learning_rate=0.5, shuffle=data.name not in GATES, epochs=50)
        row_by_row = {"batch_size": training.batch_size or 1}
        return model, _spelled_out(base, training.given() | row_by_row)
    base = Training(
        loss=usual_loss(model.output, dataset),
        learning_rate=ADAM_RATE if training.optimizer == "adam" else recipe.learning_rate,
        batch_size=recipe.batch_size,
        epochs=recipe.epochs,
    )
    return model, _spelled_out(base, training.given())


def usual_loss(output: OutputName, dataset: Dataset) -> LossName:
    return "cross_entropy" if dataset.classes and output in CROSS_ENTROPY else "squared"


def _spelled_out(defaults: Part, given: dict[str, Any]) -> Part:
    """Every field counts as given from here on, so that filling in again changes nothing."""
    return defaults.model_copy(update=dict(defaults) | given)


def _recipe_for(dataset: Dataset) -> Recipe:
    rows, columns = dataset.train.x.shape
    units = (min(32, max(8, columns)),)
    if rows <= 64:
        return Recipe(units, 0.5 if dataset.classes else 0.1, None, 1000)
    return Recipe(units, 0.1 if dataset.classes else 0.03, 32, min(500, max(20, 300_000 // rows)))


def _suited_models(recipe: Recipe, dataset: Dataset) -> dict[str, Model]:
    classes = len(dataset.classes)
    output: OutputName = "softmax" if classes > 2 else "sigmoid" if classes else "linear"
    hidden = [Hidden(units=units, activation=recipe.activation) for units in recipe.units]
    centres = min(max(RBF_CENTRES, 3 * classes), len(dataset.train))
    return {
        "mlp": Model(hidden=hidden, output=output),
        "perceptron": Model(output="step", init="zeros"),
        "rbf": Model(centres=centres, output=output),
    }
