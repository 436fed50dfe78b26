"""What an edit changes besides the thing that it names."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from glassnet.insight.gradients import gradients
from glassnet.insight.remedies import REMEDIES
from glassnet.insight.surface import descent_path
from glassnet.training.descent import complete
from glassnet.training.edits import Edit, Position
from glassnet.training.experiment import read_experiment
from glassnet.training.restarting import reset
from tests.support import experiment, finished, layers, started, trained_to

read_edit = TypeAdapter(Edit).validate_python
small = st.integers(0, 1)
edits = st.one_of(
    st.fixed_dictionaries(
        {"kind": st.just("weight"), "layer": small, "unit": st.just(0), "input": st.none(), "value": small}
    ),
    st.fixed_dictionaries(
        {"kind": st.just("change_point"), "index": small, "split": st.sampled_from(["train", "validation"])},
        optional={"x": st.tuples(small, small), "y": small},
    ),
    st.sampled_from(
        [
            {"kind": "erase_point", "index": 0},
            {"kind": "settings", "training": {"learning_rate": 0.1}},
            {"kind": "settings", "training": {"learning_rate": 0.2, "l2": 1}},
            {"kind": "settings", "model": {"hidden": layers(1)}},
            {"kind": "settings", "model": {"hidden": layers(2, 3)}},
        ]
    ),
)


@given(st.lists(edits, max_size=8))
@settings(max_examples=150)
def test_dropping_overwritten_edits_changes_no_number(made):
    data = {"name": "moons", "samples": 30}
    whole, by_hand = finished(data, edits=made, epochs=1), started(data)
    for edit in made:
        by_hand.edit(read_edit(edit))
    for shortened in (by_hand.experiment, reset(whole)):
        assert trained_to(1, shortened).metrics == whole.metrics


def test_a_drag_is_one_edit():
    run = started()
    for value in range(50):
        run.edit(read_edit({"kind": "weight", "layer": 0, "unit": 1, "input": 0, "value": value}))
    assert [edit.value for edit in run.experiment.edits] == [49]
    assert run.state.edits_applied == 1


@pytest.mark.parametrize(("version", "wrong"), [(1, 10), (2, 0)])
def test_a_gates_validation_copies_follow_a_new_label(version, wrong):
    relabel = {"kind": "change_point", "index": 3, "y": 1}
    run = trained_to(0, read_experiment(experiment(edits=[relabel]) | {"version": version}))
    labels, of_or = (each.state.setup.task.dataset.validation.y for each in (run, started("or")))
    assert (labels != of_or).sum() == wrong


@pytest.mark.parametrize(
    "edit",
    [
        {"kind": "settings", "model": {"hidden": layers(3, 3, activation="sigmoid")}},
        {"kind": "weight", "layer": 1, "unit": 0, "input": None, "value": 9},
    ],
)
def test_gradients_and_the_path_start_from_what_was_trained(edit):
    run, start = started(edits=[edit]), started(edits=[edit]).state
    run.advance(Position(20))
    past = run.past_states()
    assert np.array_equal(descent_path(past, run.state)[0], start.parameters)
    assert complete(gradients(run.state, past))["sizes"][0] == complete(gradients(start, []))["sizes"][0]


def test_adding_a_hidden_layer_changes_nothing_else():
    run = finished(model={"hidden": []}, optimizer="adam", learning_rate=0.07, l2=0.01, epochs=77)
    setup = trained_to(0, REMEDIES["hidden_layer"](run)).state.setup
    assert (len(setup.model.hidden), setup.training) == (1, run.state.setup.training)
