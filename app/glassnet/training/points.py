"""Drawing, moving, relabelling and erasing points."""

from dataclasses import replace

import numpy as np

from glassnet.data.dataset import DRAWN, Dataset, Rows
from glassnet.data.generated import CORNERS
from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.training.edits import AddPoint, ChangePoint, ErasePoint, PointEdit
from glassnet.training.rules import expect_count, expect_index


def can_edit_points(dataset: Dataset) -> bool:
    rows = len(dataset.train) + len(dataset.validation)
    return len(dataset.columns) <= 2 and len(dataset.targets) == 1 and rows <= LIMITS.max_editable_rows


def edit_points(edit: PointEdit, dataset: Dataset) -> Dataset:
    if len(dataset.targets) > 1:
        raise Problem("points_not_editable", limit=LIMITS.max_editable_rows)
    if not isinstance(edit, ErasePoint):
        if edit.x is not None:
            expect_count("x", len(edit.x), len(dataset.columns))
        if edit.y is not None and dataset.classes and edit.y not in range(len(dataset.classes)):
            raise Problem("out_of_range", field="y", found=edit.y, last=len(dataset.classes) - 1)
    if isinstance(edit, AddPoint) or edit.split == "train":
        edited = replace(dataset, train=_edit_rows(edit, dataset.train))
    else:
        edited = replace(dataset, validation=_edit_rows(edit, dataset.validation))
    if isinstance(edit, ChangePoint) and edit.split == "train" and edit.y is not None:
        edited = with_copies_relabelled(edited, dataset.train.row_numbers[edit.index], edit.y)
    if not can_edit_points(edited):
        raise Problem("points_not_editable", limit=LIMITS.max_editable_rows)
    return edited


def with_copies_relabelled(dataset: Dataset, corner: int, label: float) -> Dataset:
    if not dataset.validates_on_copies:
        return dataset
    copies = dataset.validation
    corners = (copies.row_numbers - 1) % len(CORNERS) + 1
    return replace(dataset, validation=replace(copies, y=np.where(corners == corner, label, copies.y)))


def _edit_rows(edit: PointEdit, rows: Rows) -> Rows:
    if isinstance(edit, AddPoint):
        return Rows(
            np.vstack([rows.x, edit.x]), np.append(rows.y, edit.y), np.append(rows.row_numbers, DRAWN)
        )
    expect_index("index", edit.index, len(rows))
    if isinstance(edit, ErasePoint):
        if len(rows) == 1:
            raise Problem("last_point")
        return rows.take(np.arange(len(rows)) != edit.index)
    changed = Rows(rows.x.copy(), rows.y.copy(), rows.row_numbers)
    if edit.x is not None:
        changed.x[edit.index] = edit.x
    if edit.y is not None:
        changed.y[edit.index] = edit.y
    return changed
