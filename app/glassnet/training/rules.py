"""Combinations of settings that cannot work, each refused by name."""

from glassnet.data.dataset import Dataset
from glassnet.data.encoding import features_for
from glassnet.engine.losses import CROSS_ENTROPY
from glassnet.messages import Problem
from glassnet.training.settings import Model, Training

_NOT_RBF = {"centres": None, "width": None, "train_centres": False}
_FIXED_MODEL: dict[str, dict[str, object]] = {
    "mlp": {**_NOT_RBF},
    "rbf": {"hidden": []},
    "perceptron": {**_NOT_RBF, "hidden": [], "output": "step"},
}
_FIXED_TRAINING: dict[str, dict[str, object]] = {
    "perceptron": {"optimizer": "sgd", "momentum": 0, "batch_size": 1, "l1": 0, "l2": 0, "dropout": 0}
}


def check_settings(model: Model, training: Training, dataset: Dataset, scaled: bool) -> None:
    for name, part, fixed in (("model", model, _FIXED_MODEL), ("training", training, _FIXED_TRAINING)):
        for field, value in fixed.get(model.kind, {}).items():
            if getattr(part, field) != value:
                raise Problem("does_not_apply", field=f"{name}.{field}", subject=model.kind)
    if model.kind == "rbf" and model.centres is None:
        raise Problem("no_centres")
    if training.loss == "cross_entropy" and model.output not in CROSS_ENTROPY:
        raise Problem("loss_needs_probabilities", output=model.output)
    if not dataset.classes and (model.output == "softmax" or model.kind == "perceptron"):
        raise Problem("needs_classes", field="model.output" if model.kind != "perceptron" else "model.kind")
    if training.loss == "cross_entropy" and not targets_are_probabilities(dataset, scaled):
        raise Problem("targets_not_probabilities")
    if training.patience and not len(dataset.validation):
        raise Problem("needs_validation")
    features = model.features or []
    for feature in features:
        if feature not in features_for(len(dataset.columns)) or features.count(feature) > 1:
            raise Problem("bad_feature", feature=feature)


def targets_are_probabilities(dataset: Dataset, scaled: bool) -> bool:
    """Whether its targets reach the network as numbers from 0 to 1, which cross-entropy needs."""
    if dataset.classes:
        return True
    targets = (rows.y for rows in (dataset.train, dataset.validation, dataset.test))
    return not scaled and all(((y >= 0) & (y <= 1)).all() for y in targets)


def expect_index(field: str, index: int, count: int) -> None:
    if index >= count:
        raise Problem("out_of_range", field=field, found=index, last=count - 1)


def expect_count(field: str, found: int, expected: int) -> None:
    if found != expected:
        raise Problem("wrong_count", field=field, found=found, expected=expected)
