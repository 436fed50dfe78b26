import json
from urllib.parse import unquote

import pytest

import glassnet as api_for_python
from tests.support import AWKWARD, csv_rows, ended, experiment, glassnet, layers, wait_for
from tools.harness import LiveClient, Server

LONG = experiment("circles", epochs=500_000)


def submit(api, document, **query):
    reply = api.post("/api/runs", json=document, params=query)
    assert reply.status_code == 202
    return f"/api/runs/{reply.json()['id']}"


def test_every_interface_gives_identical_numbers(api, live, tmp_path):
    edit = {"kind": "settings", "epoch": 9, "training": {"learning_rate": 0.02}}
    document = experiment("moons", seed=3, edits=[edit], optimizer="adam", dropout=0.1, epochs=30)
    reply = api.post("/api/train", json=document).json()
    assert ended(api, submit(api, document))["result"] == reply
    (tmp_path / "run.json").write_text(json.dumps(document), encoding="utf-8-sig")
    assert json.loads(glassnet("train", "run.json", "--json", cwd=tmp_path).stdout) == reply
    assert api_for_python.train(document).result.model_dump(mode="json") == reply
    live.do("open", opening={"experiment": document, "view": {"speed": None}})
    live.do("play")
    frame = live.until(lambda frame: frame["status"] == "finished" and not frame["playing"])
    assert api.get(f"/api/runs/{frame['saved_as']}").json()["result"] == reply


def test_the_id_reads_and_only_the_owner_lists_changes_or_deletes(server, api):
    with server.client() as anonymous:
        created = anonymous.post("/api/runs", json={}).json()
    path = f"/api/runs/{created['id']}"
    assert ended(api, path)["status"] == "finished"
    assert api.get("/api/runs").json()["runs"] == []
    attempts = [api.delete(path), api.patch(path, json={"name": "x"}), api.post(f"{path}/cancel")]
    assert [reply.status_code for reply in attempts] == [403] * 3
    with server.client(created["token"]) as owner:
        assert owner.get("/api/runs").json()["runs"][0]["expires"]
        assert owner.patch(path, json={"name": "kept"}).json()["expires"] is None
        copy = owner.post(f"{path}/copy", json={"name": "again"}).json()
        assert owner.delete(path).status_code == 204
        assert [run["name"] for run in owner.get("/api/runs").json()["runs"]] == ["again"]
    assert (api.get(path).status_code, api.get(f"/api/runs/{copy['id']}").json()["epoch"]) == (404, 1000)


def test_progress_is_polled_with_a_cursor_or_streamed(api):
    path, polled, cursor = submit(api, experiment(epochs=30_000)), [], 0
    with api.stream("GET", f"{path}/events") as stream:
        lines = list(stream.iter_lines())
    events = [json.loads(line[6:]) for line in lines if line.startswith("data: ")]
    assert max(map(len, lines)) < 2**16
    while (news := api.get(f"{path}/progress", params={"cursor": cursor}).json())["cursor"] > cursor:
        polled, cursor = polled + news["history"]["train_loss"], news["cursor"]
    streamed = [loss for event in events for loss in event["history"]["train_loss"]]
    assert polled == streamed == api.get(path).json()["result"]["history"]["train_loss"]
    assert events[-1]["status"] == "finished"


def test_cancelling_keeps_the_epochs_so_far(api):
    path = submit(api, LONG)
    wait_for(lambda: api.get(path).json()["epoch"])
    epoch = api.post(f"{path}/cancel").json()["epoch"]
    result = api.get(path).json()["result"]
    assert (result["status"], result["epochs"], len(result["history"]["train_loss"])) == (
        "cancelled",
        epoch,
        epoch + 1,
    )


def test_the_queue_and_the_work_are_bounded(tmp_path):
    with Server(tmp_path, max_owner_jobs=2) as server, server.client("x" * 16) as api:
        first, _ = submit(api, LONG), submit(api, LONG)
        refused = api.post("/api/runs", json={})
        assert (refused.status_code, refused.headers["retry-after"]) == (429, "10")
        api.delete(first)
        huge = experiment("digits", model={"hidden": layers(1024, 1024)}, epochs=10**6)
        assert "Lower training.epochs" in api.post("/api/runs", json=huge).json()["message"]
        assert ended(api, submit(api, {}))["status"] == "finished"


def test_a_headless_run_opens_as_a_copy_that_can_be_rewound(api, live):
    run = ended(api, submit(api, experiment("circles", epochs=200)))
    assert live.do("open_link", name=run["link"][1:])["epoch"] == 200
    assert live.do("seek", epoch=77)["figures"]["train_loss"] == run["result"]["history"]["train_loss"][77]
    live.do("reseed")
    assert api.get(f"/api/runs/{run['id']}").json() == run


@pytest.fixture
def table_run(api):
    table = api.post("/api/datasets", files={"file": ("own.csv", AWKWARD)}).json()
    path = submit(api, experiment({"id": table["id"]}, epochs=200), name='../a"b\r\n<b>결과')
    ended(api, path)
    return path


def test_a_saved_run_predicts_on_posted_or_uploaded_rows(api, table_run):
    rows = [[0, 3, "@red"], {'a"b': "'BLUE", "=1+1": None, "<b>x</b>": "12", "extra": 1}]
    assert api.post(f"{table_run}/predict", json={"rows": rows}).json()["predictions"] == [
        "=합격",
        "<i>no</i>",
    ]
    shuffled = '"a""b";=1+1;<b>x</b>\n@red;3;0,5\n@red;3;11,5\n'.encode("utf-16")
    predicted = csv_rows(api.post(f"{table_run}/predict-file", files={"file": shuffled}).content)
    assert [[*row[:4], row[-2]] for row in predicted[1:]] == [
        ["'@red", "3", "0,5", "'=합격", "2"],
        ["'@red", "3", "11,5", "<i>no</i>", "3"],
    ]
    assert (
        "never seen “green”"
        in api.post(f"{table_run}/predict", json={"rows": [[0, 3, "green"]]}).json()["message"]
    )


def test_a_run_file_opens_whole_on_another_server(api, table_run, tmp_path):
    api.delete(f"/api/datasets/{api.get('/api/datasets').json()[0]['id']}")
    assert api.get("/api/datasets").json() == []
    file = api.get(f"{table_run}/export/run.glassnet")
    assert (
        unquote(file.headers["content-disposition"])
        == "attachment; filename*=UTF-8''_a_b___b_결과-run.glassnet"
    )
    with Server(tmp_path) as other, other.client("x" * 16) as there:
        copy = there.post("/api/runs/import", files={"file": file.content}).json()
        theirs, ours = (
            there.get(f"/api/runs/{copy['id']}").json()["result"],
            api.get(table_run).json()["result"],
        )
        assert (theirs["history"], theirs["weights"]) == (ours["history"], ours["weights"])
        with LiveClient(other.url) as lab:
            lab.do("open_link", name=copy["link"][1:])
            assert lab.do("step")["epoch"] == 201
            lab.do("share", view={})
            assert "run file" in lab.replies[-1]["problem"]["message"]


def test_a_named_run_is_never_overwritten_by_the_page_that_made_it(server, live):
    first = live.do("step")["saved_as"]
    with server.client(live.token) as api:
        api.patch(f"/api/runs/{first}", json={"name": "one epoch"})
        second = live.do("step")["saved_as"]
        assert [api.get(f"/api/runs/{id}").json()["result"]["epochs"] for id in (first, second)] == [1, 2]


def test_a_full_quota_is_shown_and_the_lab_goes_on(tmp_path):
    with Server(tmp_path, max_owner_bytes=60_000) as server, LiveClient(server.url) as lab:
        frame = lab.do("open", opening={"epoch": 3000})
        assert (frame["epoch"], frame["unsaved"]["code"]) == (3000, "problem.quota")
        assert lab.do("reset")["unsaved"] is None


def test_a_failed_save_is_tried_again_once_there_is_room(tmp_path):
    with Server(tmp_path, max_owner_bytes=100_000) as server, LiveClient(server.url) as lab:
        first = lab.do("open", opening={"epoch": 1500})["saved_as"]
        assert lab.do("open", opening={"epoch": 1400})["unsaved"]
        with server.client(lab.token) as api:
            api.delete(f"/api/runs/{first}").raise_for_status()
            saved = lab.until(lambda frame: not frame["unsaved"])["saved_as"]
            assert api.get(f"/api/runs/{saved}").json()["epoch"] == 1400


def test_an_oversized_body_is_refused_by_name(api):
    reply = api.post("/api/datasets", files={"file": bytes(51 * 2**20)})
    assert (reply.status_code, "50 MB" in reply.json()["message"]) == (413, True)
