"""What was shown as saved can be reached again."""

import io
import sqlite3
import zipfile
from contextlib import closing

import pytest

from tools.harness import LiveClient, Server


def set_weight(lab, input, value):
    return lab.do("edit", edit={"kind": "weight", "layer": 0, "unit": 0, "input": input, "value": value})


def autosaves(server, lab):
    with server.client(lab.token) as api:
        return sorted((run["data"], run["epoch"]) for run in api.get("/api/runs").json()["runs"])


def test_two_tabs_in_one_lesson_keep_each_others_edits(server):
    with LiveClient(server.url) as a, LiveClient(server.url, a.token) as b:
        a.do("open_link", name="lesson=or")
        b.do("open_link", name="lesson=or")
        for input, value in ((0, 2), (1, 3), (None, -7)):
            set_weight(b, input, value)
        frame = set_weight(a, 0, 5)
        assert (frame["weights"].tolist(), frame["news"]["code"]) == ([5, 3, -7], "lesson.caught_up")
        assert set_weight(b, 1, 4)["weights"].tolist() == [5, 4, -7]
    with LiveClient(server.url, a.token) as later:
        assert later.do("open_link", name="lesson=or")["weights"].tolist() == [5, 4, -7]


def test_opening_a_lesson_in_a_second_tab_does_not_disturb_the_first(server):
    with LiveClient(server.url) as a, LiveClient(server.url, a.token) as b:
        start = a.do("open_link", name="lesson=or")["weights"].tolist()
        set_weight(a, 0, 5)
        b.do("open_link", name="lesson=or")
        b.do("watch", view={"log_scale": True}, focus={})
        assert (a.do("undo")["weights"].tolist(), "news" in a.frame) == (start, False)


def test_lesson_work_does_not_expire(server, live):
    saved = live.do("open_link", name="lesson=or")["saved_as"]
    set_weight(live, 0, 5)
    with closing(sqlite3.connect(server.folder / "data" / "glassnet.db")) as db:
        assert db.execute("SELECT expires FROM documents WHERE id = ?", (saved,)).fetchall() == [(None,)]


@pytest.mark.parametrize("command", ["restart_lesson", "reset"])
def test_lesson_work_that_is_started_again_stays_as_an_autosave(server, live, command):
    live.do("open_link", name="lesson=momentum")
    live.do("step")
    assert live.do(command)["epoch"] == 0
    assert autosaves(server, live) == [("xor", 1)]


@pytest.mark.parametrize(
    ("command", "data"),
    [
        ({"type": "reset"}, "xor"),
        ({"type": "reseed"}, "xor"),
        ({"type": "data", "data": {"name": "moons"}}, "moons"),
        ({"type": "data", "data": {"noise": 0.2}}, "xor"),
        ({"type": "redraw", "model": {"kind": "rbf"}}, "xor"),
    ],
)
def test_a_run_that_is_replaced_keeps_its_autosave(server, live, command, data):
    for _ in range(3):
        live.do("step")
    for _ in range(2):  # the second replaces a run that was not worked on
        live.do(**command)
    assert autosaves(server, live) == [(data, 0), ("xor", 3)]


def test_undo_and_redo_go_back_to_the_same_autosaves(server, live):
    live.do("step")
    live.do("data", data={"name": "moons"})
    live.do("step")
    for command in ["undo", "redo"] * 3:
        live.do(command)
    assert autosaves(server, live) == [("moons", 1), ("xor", 1)]


def test_a_run_that_cannot_be_saved_can_still_be_downloaded(tmp_path):
    with Server(tmp_path, max_owner_bytes=60_000) as server, LiveClient(server.url) as lab:
        assert lab.do("open", opening={"epoch": 3000})["unsaved"]
        lab.do("run_file")
        with zipfile.ZipFile(io.BytesIO(lab.replies[-1]["content"])) as archive:
            assert archive.getinfo("history.f64").file_size == 3001 * 5 * 8


def test_pins_and_undo_steps_come_back_with_the_run(tmp_path):
    with Server(tmp_path) as server, LiveClient(server.url) as lab:
        start = lab.do("step")["weights"].tolist()
        lab.do("pin")
        set_weight(lab, 0, 5)
        saved = lab.do("data", data={"name": "moons"})["saved_as"]
    with Server(tmp_path) as server, LiveClient(server.url, lab.token, run=saved) as later:
        assert [pin["epoch"] for pin in later.do("show")["comparison"]["pins"]] == [1]
        assert later.do("undo")["weights"][0] == 5
        assert later.do("undo")["weights"].tolist() == start


def test_two_tabs_in_one_lesson_keep_each_others_pins(server):
    with LiveClient(server.url) as a, LiveClient(server.url, a.token) as b:
        for tab in (a, b):
            tab.do("open_link", name="lesson=momentum")
        a.do("pin")
        assert len(b.do("step")["comparison"]["pins"]) == 1
