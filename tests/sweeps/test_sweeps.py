import json
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

import glassnet as store
from glassnet.data.tables.table import no_tables
from glassnet.messages import Problem
from glassnet.sweeps import spread
from glassnet.sweeps.plan import member_experiment, plan, read_sweep
from tests.support import csv_rows, ended, experiment, finish, glassnet, wait_for

RATES = {"training.learning_rate": [0.01, 0.05], "training.momentum": [0, 0.5], "training.l2": [0, 0.3]}


@pytest.mark.parametrize(
    ("base", "vary", "stacks"),
    [
        (experiment("circles", dropout=0.2, l1=0.1, epochs=6), RATES, 1),
        (experiment("iris", optimizer="adam", batch_size=25, epochs=6), {"model.hidden.0.units": [2, 5]}, 2),
        (experiment("hills", model={"kind": "rbf", "train_centres": True}, epochs=4), {"seed": [0, 50]}, 1),
        (experiment("blobs", model={"kind": "perceptron"}, epochs=2), {"data.noise": [0, 0.5]}, 2),
        (experiment({"name": "moons", "samples": 5000}, batch_size=None, dropout=0.1, epochs=3), {}, 1),
        (
            experiment("moons", patience=2, edits=[{"kind": "learn", "index": 0}], epochs=20),
            {"training.l1": [0, 1]},
            1,
        ),
        (experiment("wave", epochs=60), {"training.learning_rate": [0.01, 99]}, 1),
    ],
)
def test_a_stacked_member_equals_its_solo_run(base, vary, stacks):
    sweep = read_sweep({"experiment": base, "vary": vary, "seeds": 3})
    assert len(plan(sweep, no_tables)) == stacks
    outcomes = store.sweep(sweep).outcomes
    assert len(outcomes) == sweep.runs
    for outcome in outcomes:
        solo = finish(member_experiment(sweep, outcome.number, no_tables))
        assert (outcome.status, outcome.epochs) == (solo.status, solo.state.epoch)
        assert outcome.train_loss == pytest.approx(
            solo.history.series("train_loss")[outcome.curve_epochs], rel=1e-9
        )
        assert outcome.figures["val_loss"] == pytest.approx(solo.metrics.val_loss, rel=1e-9)


def test_local_processes_give_the_same_results(monkeypatch):
    sweep = {"experiment": experiment("circles", epochs=5), "vary": RATES, "seeds": 2}
    alone = store.sweep(sweep)
    monkeypatch.setattr(spread, "SHARING_WORK", 0)
    assert store.sweep(sweep) == alone


@pytest.mark.parametrize(
    ("sweep", "words"),
    [
        ({"vary": {"training.lr": [1]}}, "training.lr is not a known field"),
        ({"vary": {"model.hidden.7.units": [1]}}, "not the path of a field"),
        ({"vary": {"training.momentum": [0, 2]}}, '"training.momentum": 2'),
        ({"vary": {"seed": list(range(101))}, "seeds": 100}, "10,000 runs"),
        ({"experiment": experiment("digits", epochs=10**6), "seeds": 99}, "times the work"),
    ],
)
def test_a_bad_sweep_is_refused_before_it_starts(api, sweep, words):
    reply = api.post("/api/sweeps", json=sweep)
    assert (reply.status_code, words in reply.json()["message"]) == (422, True)


def test_a_sweep_over_rest_ranks_by_validation_and_opens_in_the_lab(api, live, tmp_path):
    sweep = {
        "experiment": experiment("wave", epochs=30),
        "vary": {"training.learning_rate": [99, 0.001, 0.05]},
        "seeds": 2,
    }
    found = ended(api, f"/api/sweeps/{api.post('/api/sweeps', json=sweep).json()['id']}")
    assert [(each["combination"], each["diverged"]) for each in found["standings"]] == [
        (2, 0),
        (1, 0),
        (0, 2),
    ]
    assert len(csv_rows(api.get(f"/api/sweeps/{found['id']}/results.csv").content)) == 7
    frame = live.do("open_link", name=f"sweep={found['id']}/5")
    assert frame["figures"] == pytest.approx(found["outcomes"][5]["figures"])
    flags = ["--data", "wave", "--epochs", 30, "--vary", "training.learning_rate=99,0.001,0.05", "--seeds", 2]
    assert (
        json.loads(glassnet("sweep", *flags, "--json", cwd=tmp_path).stdout)["standings"]
        == found["standings"]
    )


def test_a_cancelled_sweep_keeps_what_had_finished(api):
    sweep = {"experiment": experiment("circles"), "vary": {"training.epochs": [1, *range(3000, 3020)]}}
    path = f"/api/sweeps/{api.post('/api/sweeps', json=sweep).json()['id']}"
    wait_for(lambda: api.get(path).json()["done"])
    api.post(f"{path}/cancel")
    found = api.get(path).json()
    assert found["status"] == "cancelled"
    assert 0 < len(found["outcomes"]) == found["done"] < 21


@contextmanager
def dask(*arguments, cwd):
    """Every port is on loopback."""
    options = [
        "--host",
        "127.0.0.1",
        "--dashboard-address",
        "127.0.0.1:0",
        "--no-dashboard",
        "--scheduler-file",
        "cluster.json",
    ]
    with subprocess.Popen(
        [Path(sys.executable).with_name("dask"), *arguments, *options], cwd=cwd, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_results(tmp_path):
    from distributed import Client

    sweep = read_sweep(
        {
            "experiment": experiment("circles", epochs=150),
            "vary": {"model.hidden.0.units": list(range(2, 12))},
            "seeds": 3,
        }
    )
    file = tmp_path / "cluster.json"
    with ExitStack() as cluster:
        cluster.enter_context(dask("scheduler", "--port", "0", cwd=tmp_path))
        address = wait_for(lambda: file.exists() and re.search(r"tcp://[\d.:]+", file.read_text()))[0]
        workers = [
            cluster.enter_context(dask("worker", "--nthreads", "1", "--no-nanny", cwd=tmp_path))
            for _ in range(2)
        ]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=60)
        arriving = spread.outcomes(sweep, no_tables, scheduler=address)
        found = next(arriving)
        workers[0].kill()
        found += [outcome for batch in arriving for outcome in batch]
    assert sorted(found, key=lambda outcome: outcome.number) == store.sweep(sweep).outcomes


def test_an_unreachable_scheduler_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(spread, "PATIENCE", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # a port of our own on which nothing listens
        with pytest.raises(Problem, match="No Dask scheduler"):
            store.sweep({}, scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
