"""Whatever commands came before, everything that is shown follows from the state alone."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from pydantic_core import to_jsonable_python

from glassnet.lab.frames import FrameBuilder
from glassnet.messages import Problem
from glassnet.training.run import Run
from tests.lab.bare_host import BareHost
from tests.support import layers

of = st.sampled_from
small = st.integers(0, 2)
edits = st.one_of(
    st.fixed_dictionaries(
        {"kind": st.just("weight"), "layer": small, "unit": small, "input": st.none() | small, "value": small}
    ),
    of(
        [
            {"kind": "settings", "training": {"learning_rate": 0.1}},
            {"kind": "settings", "training": {"momentum": 0.9, "batch_size": 2}},
            {"kind": "settings", "training": {"patience": 1, "learning_rate": 30}},
            {"kind": "settings", "model": {"hidden": layers(3, 2)}},
            {"kind": "settings", "model": {"hidden": layers(4, activation="relu")}},
            {"kind": "settings", "model": {"output": "step"}},
            {"kind": "settings", "model": {"output": "sigmoid"}},
            {"kind": "add_point", "x": [0.5, 0.5], "y": 1},
            {"kind": "change_point", "index": 0, "y": 1},
            {"kind": "erase_point", "index": 1},
            {"kind": "learn", "index": 0},
            {"kind": "solve"},
        ]
    ),
)
# Not the hidden space, which turns smoothly, nor the tabs that draw whichever checkpoints were kept.
TABS = [None, "step", "matrices", "scores", "predict", "runs"]


def plain(value):
    return to_jsonable_python(value, fallback=lambda array: array.tolist(), inf_nan_mode="null")


def shown(host):
    """The page sets its own view, and drops a closed tab's panel."""
    has_panel = host.session.view.tab not in (None, "runs")
    return plain(
        {
            part: value
            for part, value in host.page.items()
            if part != "view" and (has_panel or part != "panel")
        }
    )


def assert_same(one, other, path="frame"):
    """Names the first place that differs."""
    if isinstance(one, dict) and isinstance(other, dict):
        for name in one | other:
            assert_same(one.get(name), other.get(name), f"{path}.{name}")
    assert one == other, path


class Student(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.host = BareHost()

    def do(self, type, **fields):
        with suppress(Problem):
            self.host.do(type, **fields)

    @rule(type=of(["step", "step_batch", "reset", "reseed", "undo", "redo", "pin"]))
    def press(self, type):
        self.do(type)

    @rule(more=st.integers(1, 6))
    def play(self, more):
        self.do("stop_at", epoch=self.host.page["epoch"] + more)
        self.do("play")

    @rule(epoch=st.integers(0, 6))
    def rewind(self, epoch):
        self.do("seek", epoch=epoch)

    @rule(edit=edits, continues=st.booleans())
    def edit(self, edit, continues):
        self.do("edit", edit=edit, continues=continues)

    @rule(data=of([{"name": "and"}, {"name": "wave", "samples": 20}, {"noise": 0.2}, {"scale": "standard"}]))
    def change_data(self, data):
        self.do("data", data=data)

    @rule(kind=of(["mlp", "rbf", "perceptron"]))
    def change_model(self, kind):
        self.do("redraw", model={"kind": kind})

    @rule(name=of(["pencil", "perceptron", "two_outputs"]))
    def open_preset(self, name):
        self.do("open_link", name=f"preset={name}")

    @rule(type=of(["open_pin", "unpin"]), number=st.integers(1, 3))
    def use_pin(self, type, number):
        self.do(type, number=number)

    @rule(tab=of(TABS), chart=of(["loss", "accuracy"]))
    def look(self, tab, chart):
        self.do("watch", view={"tab": tab, "chart": chart, "speed": None}, focus={})

    @invariant()
    def a_restored_lab_shows_the_same(self):
        restored = self.host.restored()
        assert restored.session.state == self.host.session.state
        assert_same(shown(restored), shown(self.host))

    @invariant()
    def its_experiment_gives_the_same_weights_headless(self):
        experiment, position = self.host.session.moment.place
        run = Run(experiment)
        run.advance(position)
        assert np.array_equal(run.state.parameters, self.host.session.run.state.parameters)

    @invariant()
    def redo_takes_back_an_undo(self):
        copy = self.host.restored()
        if copy.session.past:
            copy.do("undo")
            copy.do("redo")
            assert copy.session.moment == self.host.session.moment
            assert_same(shown(copy), shown(self.host))


def test_random_commands():
    run_state_machine_as_test(Student, settings=settings(max_examples=30, stateful_step_count=15))


@pytest.mark.parametrize("part", ["scene", "plot", "comparison"])
def test_a_stale_part_would_be_noticed(monkeypatch, part):
    is_new = FrameBuilder._is_new
    monkeypatch.setattr(
        FrameBuilder,
        "_is_new",
        lambda self, name, key: is_new(self, name, self._session.origin if name == part else key),
    )
    with pytest.raises(AssertionError):
        run_state_machine_as_test(
            Student, settings=settings(phases=[Phase.generate], report_multiple_bugs=False)
        )
