"""What release 0.1.0 stored opens with the numbers that it had then."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support import FIXTURES, assert_includes
from tools.harness import LiveClient, Server

RELEASED = FIXTURES / "released" / "0.1.0"
EXPECTED = json.loads((RELEASED / "expected.json").read_text(encoding="utf-8"))
TOKENS = EXPECTED["tokens"]
TABLE, TABLE_RUN = "291151678867b65a1747c6641c3cf2ac", "7a5ab328e3bcce0090f07adfd865dba0"
SWEEP = "7ba005d17f9c81cf0a3ee6d06e404ff0"


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    shutil.copytree(RELEASED / "data", folder / "data")
    with Server(folder) as server:
        yield server
    assert server.errors == ""


@pytest.mark.parametrize("case", EXPECTED["requests"], ids=lambda case: case.get("get") or case["post"])
def test_the_data_folder(upgraded, case):
    with upgraded.client(TOKENS[case["as"]]) as api:
        reply = api.get(case["get"]) if "get" in case else api.post(case["post"], json=case["json"])
    assert_includes(case["expect"], reply.json())


def test_lesson_work_no_longer_expires(upgraded):
    with closing(sqlite3.connect(upgraded.folder / "data" / "glassnet.db")) as db:
        expiries = db.execute("SELECT expires FROM documents WHERE kind = 'run' AND NOT listed").fetchall()
    assert expiries == [(None,)]
    with LiveClient(upgraded.url, TOKENS["student"]) as lab:
        frame = lab.do("open_link", name="lesson=or")
    assert (frame["figures"]["train_accuracy"], frame["classroom"]["passed"]) == (1, True)


@pytest.mark.parametrize("name", EXPECTED["run_files"])
def test_run_files(api, name):
    run = api.post("/api/runs/import", files={"file": (RELEASED / name).read_bytes()}).json()
    assert_includes(EXPECTED["run_files"][name], api.get(f"/api/runs/{run['id']}").json())


@pytest.mark.parametrize("link", EXPECTED["links"], ids=lambda link: link["fragment"][:12])
def test_links(server, live, link):
    frame = live.do("open_link", name=link["fragment"])
    with server.client() as api:
        result = api.get(f"/api/runs/{frame['saved_as']}").json()["result"]
    assert_includes({"epochs": link["epoch"], "weights": link["weights"]}, result)


def test_the_loaded_lesson_and_its_file(upgraded):
    with upgraded.client(TOKENS["teacher"]) as api:
        again = api.post("/api/lessons", files={"file": (RELEASED / "moons.toml").read_bytes()}).json()["id"]
    for id in (EXPECTED["loaded_lesson"], again):
        with LiveClient(upgraded.url) as lab:
            frame = lab.do("open_link", name=f"lesson={id}")
        assert frame["classroom"]["lesson"]["title"] == "Two moons"


def test_a_stored_table_run_replays_and_exports(upgraded):
    with upgraded.client(TOKENS["owner"]) as api:
        stored = api.get(f"/api/runs/{TABLE_RUN}").json()["result"]
        replayed = api.post("/api/train", json=stored["experiment"]).json()
        assert_includes({"weights": stored["weights"]}, replayed)
        assert api.get(f"/api/runs/{TABLE_RUN}/export/predictions.csv").text.count("\n") == 61


def test_a_stored_sweep_keeps_the_defaults_that_it_was_trained_with(tmp_path):
    shutil.copytree(RELEASED / "data", tmp_path / "data")
    on_a_table = json.dumps({"experiment": {"data": {"id": TABLE}}, "seeds": 6}).encode()
    with closing(sqlite3.connect(tmp_path / "data" / "glassnet.db")) as db, db:
        db.execute("UPDATE parts SET body = ? WHERE name = 'sweep'", (on_a_table,))
    with Server(tmp_path) as server, LiveClient(server.url) as lab:
        scene = lab.do("open_link", name=f"sweep={SWEEP}/0")["scene"]
    assert scene["model"]["hidden"] == [{"units": 8, "activation": "tanh"}]
    assert_includes({"optimizer": "sgd", "learning_rate": 0.5, "l2": 0, "epochs": 1000}, scene["training"])
