"""Things going wrong, on a server of the test's own. Nobody else stalls, and nothing acknowledged is lost."""

import threading
from contextlib import ExitStack, suppress

import httpx2
import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.browser.proxy import proxy
from tests.support import ended, experiment, finished, wait_for
from tools.harness import LiveClient, Server

WEIGHT = {"kind": "weight", "layer": 0, "unit": 0, "input": 0}


@pytest.fixture
def own(tmp_path):
    with Server(tmp_path, workers=1, max_sessions=20) as server:
        yield server
    assert server.errors == ""


@pytest.fixture
def bystander(own):
    """Plays throughout, in the same compute process as the troublemaker."""
    with LiveClient(own.url) as lab:
        lab.do("stop_at", epoch=10**6)
        run = lab.do("play")["run"]
        yield lab
        epoch = lab.do("show")["epoch"]
        assert lab.until(lambda frame: frame["epoch"] > epoch + 20)["run"] == run


def processes(server):
    return [parent := psutil.Process(server.process.pid), *parent.children(recursive=True)]


def child(server, marker):
    return next(each for each in processes(server) if marker in " ".join(each.cmdline()))


def usage(server):
    found = processes(server)
    return [
        sum(count(each) for each in found)
        for count in (psutil.Process.num_fds, psutil.Process.num_threads, lambda p: p.memory_info().rss)
    ]


def test_a_client_that_stops_reading(own, bystander):
    with LiveClient(own.url) as deaf:
        deaf.send("play")
        before = usage(own)
        for _ in range(300):
            deaf.socket.send("ack")
            deaf.send("share", view={})
        bystander.until(lambda frame: frame["epoch"] > 300)
        assert usage(own)[2] < before[2] + 30 * 2**20
        deaf.socket.socket.close()


def test_a_thousand_connects_and_drops(own, bystander):
    def churn(times):
        for number in range(times):
            with LiveClient(own.url) as lab:
                lab.send("play" if number % 2 else "show")

    churn(50)
    handles, threads, memory = usage(own)
    churn(1000)
    wait_for(lambda: usage(own)[0] <= handles + 2, seconds=10)
    assert usage(own)[1] <= threads + 2
    assert usage(own)[2] < memory + 30 * 2**20


def test_a_flood_of_messages(own, bystander):
    with LiveClient(own.url) as flooder:
        for _ in range(1500):
            flooder.send("edit", edit={"kind": "learn", "index": 0})
        before = bystander.do("show")["epoch"]
        assert bystander.until(lambda frame: frame["epoch"] > before + 20)
        frame = flooder.until()
        assert len(frame["scene"]["experiment"]["edits"]) + len(flooder.refusals) == 1500


def test_oversized_and_deeply_nested_messages(own, bystander):
    with LiveClient(own.url) as lab:
        saved = lab.do("edit", edit=WEIGHT | {"value": 5})["saved_as"]
        lab.send_text('{"type":' * 200_000)
        lab.until()
        assert lab.refusals[0]["code"] == "problem.not_json"
        with pytest.raises(ConnectionClosed):  # noqa: PT012
            lab.send_text("x" * 5 * 2**20)
            lab.until()
    with LiveClient(own.url, lab.token, run=saved) as again:
        assert again.do("show")["weights"][0] == 5


def test_a_slow_link_loses_no_command(own, bystander):
    with proxy(own.port, delay=0.1) as url, LiveClient(url) as far:
        far.send("play")
        for value in range(20):
            far.send("edit", edit=WEIGHT | {"unit": value % 2, "value": value})
        assert len(far.until(lambda frame: frame["epoch"] > 100)["scene"]["experiment"]["edits"]) == 20


def test_past_capacity_a_newcomer_is_told_and_those_inside_go_on(own, bystander):
    with ExitStack() as room:
        for _ in range(19):
            room.enter_context(LiveClient(own.url))
        assert "server is full" in room.enter_context(LiveClient(own.url)).refusals[0]["message"]


def test_a_killed_live_worker(own):
    with LiveClient(own.url) as lab:
        lab.do("step")
        before = dict(lab.do("edit", edit=WEIGHT | {"value": 5}))
        child(own, "spawn_main").kill()
        with pytest.raises(ConnectionClosed):
            lab.receive()
    with LiveClient(own.url, lab.token, session=lab.welcome["session"], run=before["saved_as"]) as again:
        assert again.do("show")["figures"] == before["figures"]


@pytest.mark.parametrize("victim", ["worker", "server"])
def test_a_background_run_goes_on_to_the_same_result(own, victim):
    with own.client() as api:
        posted = api.post("/api/runs", json=experiment("circles", momentum=0.5, epochs=4000))
        path = f"/api/runs/{posted.json()['id']}"
        assert wait_for(lambda: api.get(path).json()["epoch"]) < 4000
        child(own, "to_process").kill()
        if victim == "server":
            own.stop(kill=True)
            own.start()
    with own.client() as api:
        losses = ended(api, path)["result"]["history"]["train_loss"]
    assert losses == finished("circles", momentum=0.5, epochs=4000).history.series("train_loss").tolist()


def test_killing_the_server_during_saves_loses_nothing_acknowledged(own):
    copies, edits = [], []
    with LiveClient(own.url) as lab, own.client(lab.token) as api:
        lab.do("stop_at", epoch=10**6)
        saved = lab.do("play")["saved_as"]

        def keep_saving():
            with suppress(httpx2.TransportError):
                while len(copies) < 5000:
                    copies.append(api.post(f"/api/runs/{saved}/copy", json={"name": "copy"}).json()["id"])

        saver = threading.Thread(target=keep_saving)
        saver.start()
        while len(copies) < 30 or len(edits) < 30:
            edits = lab.do("edit", edit=WEIGHT | {"value": len(edits) / 50})["scene"]["experiment"]["edits"]
        for each in processes(own):
            each.kill()
        saver.join()
    own.stop()
    own.start()
    with LiveClient(own.url, lab.token, run=saved) as again, own.client(lab.token) as api:
        frame = again.do("show")
        assert (frame["scene"]["experiment"]["edits"], frame["last_epoch"] >= edits[-1]["epoch"]) == (
            edits,
            True,
        )
        assert set(copies) <= {run["id"] for run in api.get("/api/runs").json()["runs"]}
        assert api.get(f"/api/runs/{copies[-1]}").json()["result"]["history"]["train_loss"]


def test_training_is_saved_every_few_seconds_and_on_sigterm(own):
    with LiveClient(own.url) as lab, own.client() as api:
        lab.do("stop_at", epoch=10**6)
        path = f"/api/runs/{lab.do('play')['saved_as']}?result=false"
        seen = lab.until(lambda frame: frame["epoch"] > 600)["epoch"]  # six seconds' worth
        assert api.get(path).json()["epoch"] > seen - 500
        own.stop()
    assert own.process.returncode == 0
    own.start()
    with own.client() as api:
        assert api.get(path).json()["epoch"] >= seen
