"""The logic gates and the generated toy sets."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from glassnet.data.dataset import Dataset, Rows, numbered_columns, numbered_rows
from glassnet.data.spec import GateName, ToyName
from glassnet.engine import Array

CORNERS = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
GATES: dict[GateName, list[int]] = {
    "and": [0, 0, 0, 1],
    "or": [0, 1, 1, 1],
    "nand": [1, 1, 1, 0],
    "xor": [0, 1, 1, 0],
}
REACH = 4.0  # clean toy points lie within this distance of the origin on each axis


def gate(name: GateName, samples: int, noise: float, seed: int) -> Dataset:
    """The truth table trains; noisy copies of its four corners validate."""
    table = numbered_rows(CORNERS, np.array(GATES[name], dtype=float))
    copies = table.take(np.arange(samples) % 4)
    numbers = len(table) + np.arange(1, samples + 1)
    noisy = Rows(copies.x + noise * RandomState(seed).randn(samples, 2), copies.y, numbers)
    return Dataset(
        table, noisy, numbered_columns(2), ("0", "1"), extent=(-0.5, 1.5), validates_on_copies=True
    )


# Each shape takes the class of every row and returns the rows' clean positions.


def _polar(radius: Array | float, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _circles(y: Array, random: RandomState) -> Array:
    spread = random.rand(len(y))
    radius = np.where(y == 1, 1.8 * np.sqrt(spread), 3 + spread)
    return _polar(radius, random.uniform(0, 2 * np.pi, len(y)))


def _moons(y: Array, random: RandomState) -> Array:
    upper_moon = _polar(2.4, random.uniform(0, np.pi, len(y))) - (1.2, 0.6)
    return np.where(y[:, None] == 1, upper_moon, -upper_moon)


def _spiral(y: Array, random: RandomState) -> Array:
    arms = y.max() + 1
    along = np.sqrt(random.uniform(0.01, 1, len(y)))
    return _polar(REACH * along, 2 * np.pi * (3 / arms * along + y / arms))


def _blobs(y: Array, random: RandomState) -> Array:
    centres = _polar(2.4, 2 * np.pi * y / (y.max() + 1) - 0.75 * np.pi)
    return centres + 0.6 * random.randn(len(y), 2)


def _xor_cloud(y: Array, random: RandomState) -> Array:
    first_sign = random.choice([-1.0, 1.0], len(y))
    signs = np.column_stack([first_sign, np.where(y == 1, -first_sign, first_sign)])
    places: Array = signs * random.uniform(0.3, REACH, (len(y), 2))
    return places


class Shape(NamedTuple):
    classes: int
    place: Callable[[Array, RandomState], Array]

    def draw(self, samples: int, noise: float, random: RandomState) -> Rows:
        y = (np.arange(samples) % self.classes).astype(float)
        return numbered_rows(self.place(y, random) + 2 * noise * random.randn(samples, 2), y)


class Function(NamedTuple):
    inputs: int
    height: Callable[[Array], Array]
    classes: int = 0

    def draw(self, samples: int, noise: float, random: RandomState) -> Rows:
        x = random.uniform(-REACH, REACH, (samples, self.inputs))
        return numbered_rows(x, self.height(x) + noise * random.randn(samples))


def _hills(x: Array) -> Array:
    hill, hollow = (np.exp(-((x - centre) ** 2).sum(axis=1) / 5) for centre in (1.6, -1.6))
    height: Array = hill - hollow
    return height


TOYS: dict[ToyName, Shape | Function] = {
    "circles": Shape(2, _circles),
    "moons": Shape(2, _moons),
    "spiral": Shape(2, _spiral),
    "blobs": Shape(2, _blobs),
    "xor_cloud": Shape(2, _xor_cloud),
    "three_blobs": Shape(3, _blobs),
    "three_spirals": Shape(3, _spiral),
    "wave": Function(1, lambda x: np.sin(1.5 * x[:, 0])),
    "hills": Function(2, _hills),
}


def toy(name: ToyName, samples: int, noise: float, validation: float, seed: int) -> Dataset:
    source = TOYS[name]
    rows = source.draw(samples, noise, RandomState(seed))
    # Classes alternate from row to row, so cutting anywhere keeps both parts balanced.
    cut = max(source.classes, 1, samples - round(validation * samples))
    edge = max(REACH + 1, float(np.ceil(np.abs(rows.x[:cut]).max())))
    return Dataset(
        train=rows.take(slice(cut)),
        validation=rows.take(slice(cut, None)),
        schema=numbered_columns(rows.x.shape[1]),
        classes=tuple(str(label) for label in range(source.classes)),
        extent=(-edge, edge),
    )
