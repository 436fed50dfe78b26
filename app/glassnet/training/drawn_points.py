"""Carrying what was drawn, moved and erased over to the same source's rows under other settings."""

from typing import NamedTuple

from glassnet.data.dataset import DRAWN, Dataset
from glassnet.training.edits import AddPoint, ChangePoint, ErasePoint, PointEdit, Split
from glassnet.training.points import with_copies_relabelled

SPLITS: tuple[Split, ...] = ("train", "validation")


class Point(NamedTuple):
    x: list[float]
    y: float


class Place(NamedTuple):
    split: Split
    position: int
    point: Point


def carried_edits(original: Dataset, edited: Dataset, new: Dataset, same_draw: bool) -> list[PointEdit]:
    """The edits that do to `new` what turned `original` into `edited`.

    With `same_draw`, rows with one number are one row, even if noise has moved it. A row that was moved or
    relabelled and no longer exists stays as a drawn point.
    """
    for corner, label in zip(edited.train.row_numbers.tolist(), edited.train.y.tolist(), strict=True):
        original = with_copies_relabelled(original, corner, label)  # they will follow it there too
    now, there = _places(edited), _places(new)
    changes: list[PointEdit] = []
    erased: list[Place] = []
    drawn = edited.train.take(edited.train.row_numbers == DRAWN)
    added = list(map(Point, drawn.x.tolist(), drawn.y.tolist()))
    for number, before in _places(original).items():
        after, twin = now.get(number), there.get(number)
        if after and after.point == before.point:
            continue
        if twin is None or not (same_draw or twin.point == before.point):
            added += [after.point] if after else []
        elif after is None:
            erased.append(twin)
        else:
            moved_to = after.point.x if after.point.x != before.point.x else None
            changes.append(
                ChangePoint(
                    kind="change_point", split=twin.split, index=twin.position, x=moved_to, y=after.point.y
                )
            )
    additions = [AddPoint(kind="add_point", x=x, y=y) for x, y in added]
    last_first = sorted(erased, reverse=True)  # erasing renumbers the rows after it
    erasures = [ErasePoint(kind="erase_point", split=each.split, index=each.position) for each in last_first]
    return [*changes, *additions, *erasures]


def _places(dataset: Dataset) -> dict[int, Place]:
    """Where each of the source's rows is, by its number."""
    places = {}
    for split in SPLITS:
        rows = getattr(dataset, split)
        points = map(Point, rows.x.tolist(), rows.y.tolist())
        for position, (number, point) in enumerate(zip(rows.row_numbers.tolist(), points, strict=True)):
            if number != DRAWN:
                places[number] = Place(split, position, point)
    return places
