"""What a trained network says about raw rows."""

import numpy as np
from pydantic import BaseModel, ConfigDict

from glassnet.data.dataset import Column, one_hot
from glassnet.engine import Array
from glassnet.messages import Problem
from glassnet.training.measuring import outputs
from glassnet.training.run import quietly
from glassnet.training.state import State


class Predictions(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    predictions: list[str] | list[float]
    """A class or a value for each row."""
    outputs: list[list[float]]
    """The output layer's activations. A lone output stands for the second class."""


def input_schema(state: State) -> list[Column]:
    """The raw columns, each with a stand-in for missing cells."""
    task = state.setup.task
    if task.dataset.schema[0].fill is not None:
        return list(task.dataset.schema)
    means = task.first_rows.x.mean(axis=0).tolist()
    return [
        Column(name=column.name, fill=mean) for column, mean in zip(task.dataset.schema, means, strict=True)
    ]


def predict_cells(state: State, cells: Array) -> Predictions:
    return predict_rows(state, one_hot(input_schema(state), cells))


@quietly
def predict_rows(state: State, x: Array) -> Predictions:
    task = state.setup.task
    z, a = outputs(state, task.encoder.inputs(x))
    answers = task.encoder.predictions(z, a)
    if not (np.isfinite(a).all() and np.isfinite(answers).all()):
        raise Problem("overflow")
    named = [task.dataset.classes[index] for index in answers.astype(int)] if task.dataset.classes else None
    return Predictions.model_construct(predictions=named or answers.tolist(), outputs=a.tolist())
