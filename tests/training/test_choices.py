"""What was left open is part of an experiment's value."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glassnet.messages import Problem
from glassnet.training.choices import ModelChoices, TrainingChoices
from glassnet.training.experiment import read_experiment
from glassnet.training.settings import Model, Training
from tests.support import experiment, layers, trained_to

models = st.fixed_dictionaries(
    {}, optional={"hidden": st.sampled_from([[], layers(3)]), "init": st.sampled_from(["xavier", "he"])}
)
trainings = st.fixed_dictionaries(
    {},
    optional={
        "optimizer": st.sampled_from(["sgd", "adam"]),
        "learning_rate": st.sampled_from([0.5, "auto"]),
        "batch_size": st.sampled_from([None, 3]),
    },
)


@given(st.sampled_from(["xor", "moons", "wave"]), models, trainings, trainings)
@settings(max_examples=30)
def test_a_copy_made_from_its_dump_gives_the_same_run(data, model, training, later):
    edits = [{"kind": "settings", "epoch": 1, "training": later}]
    original = read_experiment(experiment(data, model=model, edits=edits, **training))
    expected = trained_to(2, original).state.parameters
    for dump in (original.model_dump(), original.model_dump_json()):
        copy = read_experiment(dump)
        assert copy == original
        assert np.array_equal(trained_to(2, copy).state.parameters, expected)


def test_choosing_a_usual_value_is_not_the_same_as_leaving_it_open():
    assert read_experiment({"model": {"hidden": []}}) != read_experiment({})
    assert read_experiment({"model": {"hidden": "auto"}}) == read_experiment({})


def test_every_setting_can_be_chosen():
    assert list(Model.model_fields) == list(ModelChoices.model_fields)
    assert list(Training.model_fields) == list(TrainingChoices.model_fields)


def test_a_faulty_value_is_not_reported_as_a_misspelled_auto():
    with pytest.raises(Problem) as refusal:
        read_experiment({"training": {"momentum": 2}})
    assert refusal.value.notice.values == {"field": "training.momentum", "bound": 1}
