"""A sweep, and the stacks of runs that it consists of."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from copy import deepcopy
from itertools import product
from math import prod
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, JsonValue, TypeAdapter

from glassnet.data.tables.table import Tables
from glassnet.documents import Document, assign, read
from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.training.choices import AUTO
from glassnet.training.experiment import Experiment, read_experiment
from glassnet.training.run import Run
from glassnet.training.setup import Rates, Setup

MOST_MEMBERS = 256  # in a stack
STACK_WORK = 160_000_000  # for one pass of a stack over a chunk of rows, which bounds its memory

Settings = dict[str, JsonValue]


class Sweep(Document):
    version: Literal[1] = 1
    experiment: Experiment = Field(default_factory=Experiment)
    vary: dict[str, Annotated[list[JsonValue], Field(min_length=1)]] = {}
    """Values for any fields, by path: `training.learning_rate`, `model.hidden.0.units`."""
    seeds: Annotated[int, Field(ge=1)] = 1
    """Each combination is trained from this many seeds, counting up from the experiment's."""
    success: Annotated[float, Field(ge=0, le=1)] = 0.9
    """The validation accuracy, or in regression the R², at which a run has succeeded."""

    @property
    def runs(self) -> int:
        return prod(map(len, self.vary.values())) * self.seeds

    def combinations(self) -> list[Settings]:
        return [dict(zip(self.vary, values, strict=True)) for values in product(*self.vary.values())]


_SWEEP = TypeAdapter(Sweep)


def read_sweep(source: object) -> Sweep:
    sweep = read(_SWEEP, source)
    if sweep.runs > LIMITS.max_sweep_runs:
        raise Problem("sweep_too_large", limit=LIMITS.max_sweep_runs)
    return sweep


class Member(NamedTuple):
    number: int  # combination × seeds + the seed's place
    seed: int
    rates: dict[str, float]


class Stack(NamedTuple):
    """Runs that differ only in their seed and their `Rates`."""

    experiment: Experiment
    members: list[Member]
    work: int

    def experiment_of(self, member: Member) -> Experiment:
        training = self.experiment.training.model_copy(update=member.rates)
        return self.experiment.model_copy(update={"seed": member.seed, "training": training})


def variant(sweep: Sweep, settings: Settings, tables: Tables) -> Experiment:
    """The experiment with these settings. What it leaves open still follows them."""
    document = sweep.experiment.model_dump()
    for path, value in settings.items():
        if path.startswith("model.hidden.") and document["model"].get("hidden", AUTO) == AUTO:
            usual = Run(read_experiment(document), tables).state.setup.model
            document["model"] |= usual.model_dump(include={"hidden"})
        assign(document, path, deepcopy(value))
    return read_experiment(document)


def member_experiment(sweep: Sweep, number: int, tables: Tables) -> Experiment:
    combination, place = divmod(number, sweep.seeds)
    experiment = variant(sweep, sweep.combinations()[combination], tables)
    return experiment.model_copy(update={"seed": (experiment.seed + place) % 2**32})


def plan(sweep: Sweep, tables: Tables, shares: int = 1, done: Collection[int] = ()) -> list[Stack]:
    """Checks every combination. A shape's runs are cut into at least `shares` stacks."""
    shapes: dict[str, tuple[Experiment, int, int]] = {}
    members: defaultdict[str, list[Member]] = defaultdict(list)
    for combination, settings in enumerate(sweep.combinations()):
        try:
            experiment = variant(sweep, settings, tables)
            shape = _shape(experiment, settings)
            if shape not in shapes:
                run = Run(experiment, tables)
                shapes[shape] = run.experiment, run.total_work(), _room(run.state.setup)
        except Problem as problem:
            raise (
                problem.at(json.dumps(settings, ensure_ascii=False)[:200]) if settings else problem
            ) from None
        rates = {name: getattr(experiment.training, name) for name in _varied_rates(experiment, settings)}
        numbers = range(combination * sweep.seeds, (combination + 1) * sweep.seeds)
        seeds = ((experiment.seed + place) % 2**32 for place in range(sweep.seeds))
        members[shape] += [
            Member(n, seed, rates) for n, seed in zip(numbers, seeds, strict=True) if n not in done
        ]
    return [
        Stack(experiment, part, work * len(part))
        for shape, (experiment, work, room) in shapes.items()
        for part in _evenly(members[shape], room, -(-shares // len(shapes)))
    ]


def _varied_rates(experiment: Experiment, settings: Settings) -> list[str]:
    free = ["learning_rate"] if experiment.model.kind == "perceptron" else Rates._fields
    return [name for name in free if settings.get(f"training.{name}", AUTO) != AUTO]


def _shape(experiment: Experiment, settings: Settings) -> str:
    stackable = {"seed", *(f"training.{name}" for name in _varied_rates(experiment, settings))}
    return json.dumps({path: value for path, value in settings.items() if path not in stackable})


def _room(setup: Setup) -> int:
    largest_pass = setup.batch_work(min(setup.rows, 1024))
    return max(1, min(MOST_MEMBERS, STACK_WORK // largest_pass))


def _evenly(members: list[Member], room: int, least_parts: int) -> Iterator[list[Member]]:
    parts = min(len(members), -(-len(members) // (room * least_parts)) * least_parts)
    return (
        members[len(members) * part // parts : len(members) * (part + 1) // parts] for part in range(parts)
    )
