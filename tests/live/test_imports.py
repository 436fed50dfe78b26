"""A slow import would stall every session of a worker."""

import subprocess
import sys

SESSION = """
import json
import sys
from pathlib import Path
from time import perf_counter

from glassnet.live.worker import RunStore, PageConnection, ServerHost

replies = []
session = PageConnection(ServerHost(RunStore(Path(sys.argv[1])), "owner", replies.append))
session.connect()


def show(experiment):
    command = {"type": "open", "opening": {"experiment": experiment, "epoch": 50}}
    session.receive(json.dumps(command))
    while session.due < float("inf"):
        session.take_turn(perf_counter() + 0.1, crowd=1)
        session.receive("ack")
    assert [reply for reply in replies if reply["type"] == "refusal"] == []
    assert session.host.session.run.state.epoch == 50


show({"data": {"name": "iris"}, "model": {"kind": "rbf"}})
show({"data": {"name": "xor"}, "model": {"hidden": []}})
assert [finding.code for finding in replies[-1]["findings"]] == ["not_separable"]
print(*{name.partition(".")[0] for name in sys.modules})
"""


def test_a_real_table_an_rbf_and_a_diagnosis_import_neither_scikit_learn_nor_scipy(tmp_path):
    command = [sys.executable, "-c", SESSION, tmp_path]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
    assert done.returncode == 0, done.stderr
    assert {"numpy", "sklearn", "scipy"} & set(done.stdout.split()) == {"numpy"}
