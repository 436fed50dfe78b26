"""An action changes what it names and no more, and what it replaces can be reached again."""

from typing import get_args

import pytest

from glassnet.lab import commands
from glassnet.lab.handlers import COMMANDS
from glassnet.lab.host import Rules
from glassnet.lab.saving import saved_steps
from glassnet.messages import Problem
from tests.lab.bare_host import BareHost
from tests.support import experiment, finished, layers


@pytest.fixture
def lab():
    return BareHost()


def nudge(lab, value=1):
    return lab.do("edit", edit={"kind": "weight", "layer": 0, "unit": 0, "input": 0, "value": value})


def change(lab, **parts):
    return lab.do("edit", edit={"kind": "settings", **parts})


def branches(lab):
    return [pin.epoch for pin in lab.page["comparison"]["pins"] if pin.branch]


def test_every_command_is_in_the_table():
    shapes = get_args(get_args(commands.Command)[0])
    assert {type for shape in shapes for type in get_args(shape.model_fields["type"].annotation)} == set(
        COMMANDS
    )


@pytest.mark.parametrize("command", [{"type": "reset"}, {"type": "open_pin", "number": 1}])
def test_branches_stay_with_the_run_just_left(lab, command):
    for epochs in (30, 40):
        lab.train_to(epochs)
        lab.do("seek", epoch=10)
        nudge(lab, epochs)
    lab.train_to(50)
    lab.do(**command)
    assert branches(lab) == [30, 40, 50]
    lab.do("data", data={"name": "and"})
    assert branches(lab) == []
    lab.do("undo")
    assert branches(lab) == [30, 40, 50]


def test_a_test_score_goes_with_the_network_that_it_scored(lab):
    lab.do("open", opening={"experiment": experiment("breast_cancer"), "epoch": 5})
    assert lab.do("score_test")["test"]
    assert change(lab, model={"hidden": layers(10, activation="relu")})["test"] is None
    assert lab.do("score_test")["test"]
    assert lab.do("undo")["test"] is None


@pytest.mark.parametrize("loss", ["cross_entropy", "squared"])
def test_an_output_changed_and_changed_back_gives_the_first_run(lab, loss):
    lab.do("open", opening={"experiment": experiment(loss=loss)})
    for output in ("step", "tanh", "sigmoid"):
        change(lab, model={"output": output})
    assert lab.train_to(20)["figures"]["train_loss"] == finished(loss=loss, epochs=20).metrics.train_loss


@pytest.mark.parametrize("restart", [{"type": "data", "data": {"name": "moons"}}, {"type": "reseed"}])
def test_a_forced_loss_does_not_outlast_a_restart(lab, restart):
    change(lab, model={"output": "step"})
    assert lab.do(**restart)["scene"]["training"].loss == "squared"
    assert change(lab, model={"output": "sigmoid"})["scene"]["training"].loss == "cross_entropy"


def test_a_gallery_entrys_caption_and_view_belong_to_its_run(lab):
    speed = lab.do("open_link", name="preset=rbf")["view"].speed
    assert lab.do("open_link", name="preset=perceptron")["view"].speed != speed
    assert [nudge(lab)["preset"], lab.do("undo")["preset"]] == [None, "perceptron"]
    assert (lab.do("undo")["preset"], lab.page["view"].speed) == ("rbf", speed)


def test_undo_after_a_locked_link_gives_back_the_controls(lab):
    nudge(lab)
    assert lab.do("open", opening={"view": {"locked": ["weights"]}})["view"].locked == ["weights"]
    assert (lab.do("undo")["view"].locked, lab.page["weights"][0]) == ([], 1)


@pytest.mark.parametrize("act", [nudge, lambda lab: lab.do("step"), lambda lab: lab.do("reseed")])
def test_a_frame_says_when_it_is_no_longer_what_its_link_opened(lab, act):
    lab.train_to(7)
    lab.do("share", view={})
    assert lab.do("open_link", name=lab.links[0])["shows_link"]
    act(lab)
    assert not lab.page["shows_link"]


@pytest.mark.parametrize("act", [nudge, lambda lab: lab.do("reset")])
def test_undo_brings_back_the_whole_timeline(lab, act):
    lab.train_to(1000)
    lab.do("seek", epoch=288)
    act(lab)
    assert (lab.do("undo")["epoch"], lab.page["last_epoch"]) == (288, 1000)


def test_a_pin_has_the_losses_of_the_weights_that_early_stopping_restored(lab):
    lab.do("open", opening={"experiment": experiment("iris", patience=3, learning_rate=5)})
    figures = lab.train_to(500)["figures"]
    lab.do("seek", epoch=1)
    [pin] = lab.do("pin")["comparison"]["pins"]
    assert pin.figures == pytest.approx(figures)
    assert pin.loss["validation"]["values"][-1] > figures["val_loss"]


@pytest.mark.parametrize(
    "command",
    [
        {"type": "undo"},
        {"type": "answer", "question": 0, "value": 1},
        {"type": "open_link", "name": "preset=rbf"},
        {"type": "open", "opening": {"epoch": 100}},
        {"type": "open_pin", "number": 1},
    ],
)
def test_nothing_changes_in_a_paused_class(lab, command):
    lab.do("pin")
    nudge(lab)
    before, lab.rules = lab.session.state, Rules(paused=True)
    with pytest.raises(Problem, match="paused"):
        lab.do(**command)
    assert (lab.session.state, lab.page["can_undo"]) == (before, False)


def test_a_lesson_can_lock_the_inspector(lab):
    lab.rules = Rules(allowed=frozenset({"play"}))
    lab.do("watch", view={"log_scale": True}, focus={})
    with pytest.raises(Problem):
        lab.do("watch", view={"tab": "step"}, focus={})
    assert "panel" not in lab.page


def interrupt_an_undo(lab, type, **fields):
    lab.train_to(300)
    lab.do("reset")
    lab.session.undo()
    lab.session.work(deadline=0)
    assert lab.session.player.catching_up
    return lab.do(type, **fields)


@pytest.mark.parametrize("command", [{"type": "pause"}, {"type": "step"}, {"type": "seek", "epoch": 200}])
def test_interrupting_a_replay_loses_none_of_the_timeline(lab, command):
    assert interrupt_an_undo(lab, **command)["last_epoch"] == lab.restored().page["last_epoch"] == 300
    assert lab.do("seek", epoch=300)["figures"]["train_loss"] == finished(epochs=300).metrics.train_loss


@pytest.mark.parametrize(
    "command", [{"type": "reset"}, {"type": "reseed"}, {"type": "open_pin", "number": 1}]
)
def test_a_restart_does_not_act_on_an_epoch_that_a_replay_is_passing_through(lab, command):
    with pytest.raises(Problem, match="still replaying"):
        interrupt_an_undo(lab, **command)


def test_a_new_scene_comes_with_the_open_panel(lab):
    lab.do("watch", view={"tab": "step"}, focus={})
    del lab.page["panel"]
    assert "panel" in lab.do("stop_at", epoch=7)


def test_stored_undo_steps_hold_the_rows_only_once(lab):
    rows = {"x": [[0.123456789], [1]], "y": ["a", "b"]}
    lab.do("open", opening={"experiment": experiment(rows)})
    for _ in range(5):
        lab.do("reseed")
    assert saved_steps(lab.session.state).model_dump_json().count("0.123456789") == 1
