"""The flat piece of the data's space that the boundary plot shows, and the points drawn on it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from typing_extensions import TypedDict

from glassnet.data.amounts import spell_amount
from glassnet.data.dataset import Rows
from glassnet.engine import Array
from glassnet.insight.arrays import Doubles, Floats, floats
from glassnet.insight.projection import principal_components
from glassnet.messages import say
from glassnet.training.rules import targets_are_probabilities
from glassnet.training.setup import Task

PlaneKind = Literal["line", "whole", "columns", "components"]
Range = tuple[float, float]
Line = tuple[float, float, float]  # a·u + b·v + c = 0, with (a, b) pointing to class 1

MOST_POINTS = 2000


class Points(TypedDict):
    u: Floats
    v: Floats
    y: Doubles
    stride: int  # point i is row i × stride of its split


class Plot(TypedDict):
    kind: PlaneKind
    columns: tuple[int, int]
    explained: float
    output: int
    u_range: Range
    v_range: Range
    y_range: Range
    y_range_texts: list[str]
    train: Points
    validation: Points


@dataclass(frozen=True, eq=False)
class Plane:
    """The row at (u, v) is origin + (u, v) @ axes, in the data's own units."""

    task: Task
    kind: PlaneKind
    origin: Array
    axes: Array  # (2, columns)
    readers: Array  # (columns, 2): from a row's offset back to (u, v)
    columns: tuple[int, int] = (0, 1)
    explained: float = 1.0
    output: int = 0  # which of several targets is shown

    def locate(self, x: Array) -> Array:
        return (x - self.origin) @ self.readers

    def targets(self, rows: Rows) -> Array:
        return rows.y_columns[:, self.output]

    def rows_at(self, places: Array) -> Array:
        return self.origin + places @ self.axes

    @cached_property
    def shown(self) -> list[tuple[Rows, int]]:
        """An even sample of the training rows and of the validation rows, each with its stride."""
        splits = (self.task.dataset.train, self.task.dataset.validation)
        stride = -(-sum(map(len, splits)) // MOST_POINTS)
        return [(rows.take(slice(None, None, stride)), stride) for rows in splits]

    @cached_property
    def shown_inputs(self) -> Array:
        return self.task.encoder.inputs(np.vstack([rows.x for rows, _ in self.shown]))

    @cached_property
    def y_range(self) -> Range:
        return self.y_ranges[self.output]

    @cached_property
    def y_ranges(self) -> list[Range]:
        """The two ends of each target's colour scale."""
        if self.task.encoder.output == "sigmoid" and targets_are_probabilities(
            self.task.dataset, self.task.scaled
        ):
            return [(0.0, 1.0)] * self.task.encoder.target_count
        return [span(values, margin=0) for values in self.task.first_rows.y_columns.T]

    @cached_property
    def ranges(self) -> tuple[Range, Range]:
        first, extent = self.task.first_rows, self.task.dataset.extent
        u, v = self.locate(first.x).T
        if self.kind == "line":
            return extent or span(u), span(self.targets(first), margin=0.25)
        return extent or span(u), extent or span(v)

    def titles(self) -> tuple[str, str]:
        if self.kind == "components":
            return say("boundary.component", n=1), say("boundary.component", n=2)
        names = [*self.task.dataset.columns, self.task.dataset.targets[self.output].name]
        return names[self.columns[0]], names[self.columns[1]]

    def grid(self, side: int) -> Array:
        """The rows at the centres of side × side cells, in reading order from the top left."""
        (left, right), (bottom, top) = self.ranges
        steps = (np.arange(side) + 0.5) / side
        u, v = np.meshgrid(left + (right - left) * steps, top - (top - bottom) * steps)
        return self.rows_at(np.column_stack([u.ravel(), v.ravel()]))

    def plot(self) -> Plot:
        train, validation = (self._points(rows, stride) for rows, stride in self.shown)
        target = self.task.dataset.targets[self.output]
        return Plot(
            kind=self.kind,
            columns=self.columns,
            explained=self.explained,
            output=self.output,
            u_range=self.ranges[0],
            v_range=self.ranges[1],
            y_range=self.y_range,
            y_range_texts=[spell_amount(end, target.unit, 3) for end in self.y_range],
            train=train,
            validation=validation,
        )

    def _points(self, rows: Rows, stride: int) -> Points:
        u, v = self.locate(rows.x).T
        y = self.targets(rows)
        return Points(u=floats(u), v=floats(y if self.kind == "line" else v), y=y, stride=stride)


def make_plane(task: Task, columns: tuple[int, int] | None, output: int = 0) -> Plane:
    """Wide data is cut along the two `columns`, or along its principal components if None."""
    return replace(_cut(task, columns), output=output if output < task.encoder.target_count else 0)


def _cut(task: Task, columns: tuple[int, int] | None) -> Plane:
    first = task.first_rows
    count = first.x.shape[1]
    if count <= 2:
        axes = np.eye(2, count)
        return Plane(task, "whole" if count == 2 else "line", np.zeros(count), axes, axes.T)
    if columns and max(columns) < count and columns[0] != columns[1]:
        axes = np.eye(count)[list(columns)]
        others_at_their_means = first.x.mean(axis=0) * (1 - axes.sum(axis=0))
        return Plane(task, "columns", others_at_their_means, axes, axes.T, columns)
    scaler = task.encoder.x_scaler
    mean, directions, explained = principal_components(
        scaler.apply(first.x[:: -(-len(first) // MOST_POINTS)])
    )
    axes, readers = directions * scaler.spread, (directions / scaler.spread).T
    return Plane(task, "components", scaler.undo(mean), axes, readers, explained=explained)


def span(values: Array, margin: float = 0.1) -> Range:
    low, high = float(values.min()), float(values.max())
    padding = (high - low) * margin if high > low else max(1.0, abs(low) / 10)
    return low - padding, high + padding
