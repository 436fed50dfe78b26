"""However a run is driven, its experiment gives the same numbers to the last bit."""

import pickle

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from glassnet.training import checkpoints
from glassnet.training.edits import Edit, Position
from glassnet.training.experiment import read_experiment
from glassnet.training.measuring import Metrics
from glassnet.training.run import Run
from tests.support import finish, finished, layers, started

SMALL = {"name": "moons", "samples": 40}
END = 30
parse_edit = TypeAdapter(Edit).validate_python

settings = st.fixed_dictionaries(
    {},
    optional={
        "optimizer": st.sampled_from(["sgd", "adam"]),
        "momentum": st.sampled_from([0, 0.9]),
        "batch_size": st.sampled_from([None, 3, 8]),
        "dropout": st.sampled_from([0, 0.3]),
        "l2": st.sampled_from([0, 0.1]),
        "learning_rate": st.sampled_from([0.01, 0.2]),
        "patience": st.sampled_from([None, 3]),
    },
)
models = st.sampled_from(
    [
        {"hidden": layers(3, 2)},
        {"hidden": []},
        {"output": "softmax"},
        {"features": ["x2", "x1^2"]},
        {"output": "tanh"},
    ]
)
edits = st.one_of(
    settings.map(lambda training: {"kind": "settings", "training": training}),
    models.map(lambda model: {"kind": "settings", "model": model}),
    st.floats(-2, 2).map(lambda value: {"kind": "weight", "layer": 0, "unit": 0, "input": 1, "value": value}),
    st.sampled_from(
        [
            {"kind": "add_point", "x": [1, 2], "y": 0},
            {"kind": "erase_point", "index": 2},
            {"kind": "change_point", "index": 1, "x": [0, 0], "y": 1},
            {"kind": "learn", "index": 3},
        ]
    ),
)
positions = st.builds(Position, st.integers(0, END - 2), st.sampled_from([0, 0, 4, 17]))


def assert_same(one, other):
    assert one.position == other.position
    assert np.array_equal(one.state.parameters, other.state.parameters)
    assert one.metrics == other.metrics
    for name in Metrics._fields:
        assert np.array_equal(*(run.history.series(name)[: run.state.epoch + 1] for run in (one, other)))


def go_to(run, position):
    """In the smallest slices that a run allows."""
    run.rewind(position)
    while not run.advance(position, lambda: 0):
        pass


def uninterrupted(run):
    return finish(read_experiment(run.experiment.model_dump_json()))


@given(settings, st.lists(st.tuples(positions, st.none() | edits), max_size=8))
def test_seeking_and_editing_equals_the_uninterrupted_run(training, moves):
    run = started(SMALL, epochs=END, **training)
    for position, edit in moves:
        go_to(run, position)
        if edit:
            run.edit(parse_edit(edit))
    go_to(run, run.end)
    assert_same(run, uninterrupted(run))


@given(settings, st.lists(st.tuples(positions, edits), min_size=1, max_size=5), positions, st.integers(0, 4))
def test_any_past_moment_comes_back_exactly_and_edits_can_be_taken_back(training, moves, past, kept):
    run = started(SMALL, epochs=END, **training)
    for position, edit in sorted(moves, key=lambda move: move[0]):
        go_to(run, position)
        run.edit(parse_edit(edit))
    go_to(run, run.end)
    go_to(run, past)
    fresh = Run(run.experiment)
    fresh.advance(past)
    assert_same(run, fresh)
    run.revise(run.experiment.model_copy(update={"edits": run.experiment.edits[:kept]}))
    go_to(run, run.end)
    assert_same(run, uninterrupted(run))


@given(st.integers(1, 12), edits)
def test_an_edit_in_the_middle_of_a_large_batch_replays(slices, edit):
    run = started(
        {"name": "moons", "samples": 1990, "validation": 0.1}, batch_size=None, dropout=0.2, epochs=5
    )
    for _ in range(slices):
        run.advance(run.end, lambda: 0)
    run.edit(parse_edit(edit))
    run.advance(run.end)
    assert_same(run, uninterrupted(run))


def test_checkpoints_keep_to_their_budget(monkeypatch):
    monkeypatch.setattr(checkpoints, "BUDGET_BYTES", 20_000)
    run = finished(epochs=500, momentum=0.5)
    assert [state.epoch for state in run.checkpoints.states] == list(range(0, 500, 64))
    go_to(run, Position(333))
    assert_same(run, finished(epochs=333, momentum=0.5))


def test_a_state_trains_on_after_pickling():
    run, moved = (started(SMALL, optimizer="adam", dropout=0.2, epochs=END) for _ in range(2))
    run.advance(Position(10, 10))
    moved.advance(Position(10))
    moved.state = pickle.loads(pickle.dumps(run.state))
    for each in (run, moved):
        each.advance(each.end)
    assert_same(run, moved)
