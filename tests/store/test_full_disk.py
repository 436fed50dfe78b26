"""A server on a real, small file system, which is mounted in a namespace of the test's own."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.support import ended, experiment
from tools.harness import LiveClient, Server

TOKEN = "x" * 16
NAMESPACE = ["unshare", "--user", "--map-root-user", "--mount"]
TABLE = b"a,b,y\n" + b"".join(b"%d.5,%d.5,%d\n" % (n % 97, n % 13, n % 2) for n in range(60_000))


@pytest.fixture
def small(tmp_path):
    """A server with a 16 MB disk, and that disk's folder as this process reaches it."""
    can_mount = shutil.which("unshare") and subprocess.run([*NAMESPACE, "true"]).returncode == 0
    if not can_mount and "CI" not in os.environ:
        pytest.skip("this system does not let a user mount a file system")
    disk = tmp_path / "disk"
    disk.mkdir()
    script = f"mount -t tmpfs -o size=16m tmpfs '{disk}' && echo mounted && cat"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*NAMESPACE, "sh", "-c", script], **pipes) as holder:
        assert holder.stdout.readline() == b"mounted\n"
        inside = ["nsenter", f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials"]
        with Server(tmp_path, [*inside, sys.executable, "-m", "glassnet"], data_dir=disk / "data") as server:
            yield server, Path(f"/proc/{holder.pid}/root{disk}")
    assert server.errors == ""


def fill(disk):
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        filler.writelines(bytes(4096) for _ in range(5000))
    assert shutil.disk_usage(disk).free == 0


def upload(api):
    return api.post("/api/datasets", files={"file": TABLE})


def kill(server):
    for child in psutil.Process(server.process.pid).children(recursive=True):
        child.kill()
    server.stop(kill=True)


@pytest.mark.parametrize("stop", [None, kill, Server.stop])
def test_a_full_disk_still_opens_exports_and_deletes(small, stop):
    server, disk = small
    with server.client(TOKEN) as api:
        tables = [upload(api).json()["id"] for _ in range(4)]
        path = f"/api/runs/{api.post('/api/runs?name=kept', json=experiment(epochs=50)).json()['id']}"
        result = ended(api, path)["result"]
        fill(disk)
        assert upload(api).status_code == 507
    if stop:
        stop(server)
        fill(disk)
        server.start()
    with server.client(TOKEN) as api, LiveClient(server.url, TOKEN) as lab:
        assert api.get(path).json()["result"] == result
        assert lab.do("open_link", name=f"run={path.rpartition('/')[2]}")["epoch"] == 50
        assert api.get(f"{path}/export/run.glassnet").status_code == 200
        for id in tables:
            fill(disk)
            assert api.delete(f"/api/datasets/{id}").status_code == 204
        assert api.post(f"{path}/copy", json={"name": "room again"}).status_code == 201


def test_a_disk_that_the_server_filled_itself_is_freed_by_deleting(small):
    server, _ = small
    with server.client(TOKEN) as api:
        replies = [upload(api) for _ in range(12)]
        assert (replies[0].status_code, replies[-1].status_code) == (201, 507)
        for table in api.get("/api/datasets").json():
            assert api.delete(f"/api/datasets/{table['id']}").status_code == 204
        assert upload(api).status_code == 201
