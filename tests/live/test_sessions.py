import time
from typing import get_args

import numpy as np
import pytest

from glassnet.lab.view import Tab
from glassnet.live.connection import FRAMES_IN_FLIGHT
from tests.support import experiment, layers
from tools.harness import LiveClient

WEIGHT = {"kind": "weight", "layer": 0, "unit": 0, "input": 0, "value": 2.5}


def play_until(live, epoch):
    live.do("play")
    live.until(lambda frame: frame["epoch"] >= epoch)
    live.send("pause")
    return live.until(lambda frame: not frame["row"] and frame["figures"])


def assert_equals_rest(live, api):
    frame = live.do("stop_at", epoch=live.frame["epoch"])
    reply = api.post("/api/train", json=frame["scene"]["experiment"]).json()
    assert frame["figures"] == {name: values[-1] for name, values in reply["history"].items()}
    curve = frame["curves"]["train"]
    assert curve["values"].tolist() == [
        reply["history"]["train_loss"][int(epoch)] for epoch in curve["epochs"]
    ]
    exact = live.do("watch", view={}, focus={"neuron": {"layer": 0, "unit": 0}})["incoming"]
    assert exact == [*(row[0] for row in reply["weights"][0]["w"]), reply["weights"][0]["b"][0]]


def test_a_streamed_run_equals_the_rest_run_to_the_last_bit(live, api):
    live.do("open", opening={"experiment": experiment("circles", momentum=0.5), "view": {"speed": 300}})
    play_until(live, 20)
    live.do("edit", edit=WEIGHT)
    live.do("step")
    live.do("step_batch")
    live.do("edit", edit={"kind": "settings", "model": {"hidden": layers(5, 2)}})
    live.do("play")
    live.do("edit", edit={"kind": "settings", "training": {"learning_rate": 0.01, "dropout": 0.1}})
    live.do("edit", edit={"kind": "add_point", "x": [0, 3], "y": 1})
    play_until(live, live.frame["epoch"] + 20)
    assert len(live.frame["scene"]["experiment"]["edits"]) == 4
    assert_equals_rest(live, api)


def test_changing_the_view_never_changes_the_run(live, api):
    live.do("open", opening={"experiment": experiment("iris", batch_size=7, dropout=0.2)})
    live.do("play")
    for tab in set(get_args(Tab)) - {"runs"}:
        view = {"tab": tab, "columns": [1, 2], "hard_threshold": True, "speed": 30}
        live.send("watch", view=view, focus={"point": {"split": "train", "index": 4}})
        live.until(lambda frame, tab=tab: tab in frame.get("panel", {}))
    play_until(live, 10)
    assert live.frame["scene"]["experiment"]["edits"] == []
    assert_equals_rest(live, api)


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("{oops", "not valid JSON"),
        (b"\xff\x00", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ('{"type": "explode"}', "explode"),
        ('{"type": "play", "fast": true}', "fast is not a known field"),
        ('{"type": "edit", "edit": {"kind": "weight", "layer": 9, "unit": 0, "value": 1}}', "layer is 9"),
        ('{"type": "edit", "edit": {"kind": "weight", "layer": 0, "unit": 0, "value": NaN}}', "finite"),
        ('{"type": "edit", "edit": {"kind": "settings", "model": {"hidden": [{"units": 65}]}}}', "up to 64"),
        ('{"type": "open", "opening": {"experiment": {"model": {"weights": []}}}}', "model.weights"),
        ('{"type": "open_link", "name": "v1.x"}', "damaged"),
        ('{"type": "drag_centre", "unit": 0, "to": [0, 0]}', "unit"),
        ('{"type": "score_test"}', "test rows"),
    ],
    ids=range(12),
)
def test_a_bad_message_is_refused_and_the_run_goes_on(live, message, words):
    before = dict(live.do("play"))
    live.send_text(message)
    after = live.until(lambda frame: frame["epoch"] > before["epoch"] + 3)
    assert words in live.refusals[0]["message"]
    assert (after["run"], after["playing"]) == (before["run"], True)


def test_weights_that_overflow_are_taken_back(live):
    live.do("data", data={"name": "wave"})
    figures = live.frame["figures"]
    live.do("edit", edit={"kind": "parameters", "values": [1e300] * 25})
    assert "too large" in live.refusals[0]["message"]
    assert live.frame["figures"] == figures


def test_play_stops_at_the_stop_epoch_and_can_go_on(live):
    live.do("stop_at", epoch=7)
    live.do("play")
    assert live.until(lambda frame: not frame["playing"])["epoch"] == 7
    assert play_until(live, 12)["scene"]["experiment"]["training"]["epochs"] == 100


def test_undo_and_redo_return_to_exact_moments(live):
    before = play_until(live, 5)["figures"]
    live.do("edit", edit=WEIGHT)
    live.do("edit", edit=WEIGHT | {"value": 3}, continues=True)
    after = play_until(live, live.frame["epoch"] + 5)["figures"]
    live.do("reseed")
    assert [live.do(command)["figures"] for command in ("undo", "undo", "redo")] == [after, before, after]


def test_an_edit_in_the_past_makes_a_branch_and_keeps_the_old_curve(live):
    old = play_until(live, 30)["curves"]["train"]["values"]
    assert live.do("seek", epoch=10)["last_epoch"] >= 30
    frame = live.do("edit", edit={"kind": "settings", "training": {"learning_rate": 0.1}})
    assert (frame["last_epoch"], frame["comparison"]["differences"]) == (10, {"learning_rate": [0.1, 0.5]})
    assert np.array_equal(frame["comparison"]["pins"][0]["loss"]["train"]["values"], old)


def test_six_runs_can_be_pinned(live):
    for _ in range(7):
        live.do("pin")
        live.do("reseed")
    assert live.frame["comparison"]["differences"] == {"seed": [7, 0, 1, 2, 3, 4, 5]}
    assert "Up to 6" in live.refusals[0]["message"]


def test_a_page_that_does_not_acknowledge_gets_no_more_pictures(live):
    live.send("play")
    received = 0
    with pytest.raises(TimeoutError):  # noqa: PT012
        while received < 5:
            live.socket.recv(timeout=0.5)
            received += 1
    assert received == FRAMES_IN_FLIGHT


def test_a_session_waits_for_its_page(server):
    with LiveClient(server.url) as first:
        figures = first.do("edit", edit=WEIGHT)["figures"]
    time.sleep(0.1)
    with LiveClient(server.url, first.token, session=first.welcome["session"]) as second:
        assert second.welcome["resumed"]
        assert second.do("show")["figures"] == figures


LONG_REPLAY = {"experiment": experiment("circles", epochs=500), "epoch": 500}


def test_an_edit_waits_for_a_short_replay(live):
    live.send("open", opening=LONG_REPLAY | {"epoch": 60})
    frame = live.do("edit", edit=WEIGHT)
    assert (frame["scene"]["experiment"]["edits"][0]["epoch"], live.refusals) == (60, [])


def test_an_edit_during_a_long_replay_is_refused(live):
    live.send("open", opening=LONG_REPLAY | {"epoch": 1_000_000})
    live.send("edit", edit=WEIGHT)
    assert live.do("pause")["scene"]["experiment"]["edits"] == []
    assert [problem["code"] for problem in live.refusals] == ["problem.catching_up"]


def stored(server, live, id):
    with server.client(live.token) as api:
        return api.get(f"/api/runs/{id}").json()


def test_the_end_of_a_replay_is_saved(server, live):
    frame = live.do("open", opening=LONG_REPLAY)
    assert stored(server, live, frame["saved_as"])["figures"] == frame["figures"]


def test_opening_something_else_leaves_the_earlier_work_whole(server, live):
    first = dict(live.do("open", opening=LONG_REPLAY))
    second = dict(live.do("open", opening={"experiment": experiment("xor"), "epoch": 700}))
    live.do("open_link", name="preset=xor")
    copy = live.do("open_link", name=f"run={second['saved_as']}")
    assert stored(server, live, first["saved_as"])["figures"] == first["figures"]
    with server.client(live.token) as api:
        original, copied = (api.get(f"/api/runs/{f['saved_as']}/export/history.csv") for f in (second, copy))
    assert (copied.text, copy["saved_as"] != second["saved_as"]) == (original.text, True)
