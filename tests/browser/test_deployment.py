import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab
from tests.browser.proxy import proxy
from tests.support import ROOT
from tools.harness import Server


def test_the_page_works_behind_a_path_prefix(server, visit):
    with proxy(server.port, "/user/class-3") as url:
        lab = Lab(visit(f"{url}/"))
        lab.train(300)
        assert (lab.rows_right(), len(lab.chart("#curves"))) == (4, 2)
        assert lab.link().startswith(f"{url}/#v1.")
        expect(visit(f"{url}/docs").get_by_text("/api/train", exact=True).first).to_be_visible()


def test_a_lost_connection_is_shown_and_the_run_comes_back(visit, tmp_path):
    visit.expected_errors += ["WebSocket connection", "ERR_CONNECTION_REFUSED"]
    with Server(tmp_path) as server:
        lab = Lab(visit(server.url))
        lab.set_neuron(1, 0, 1, 2, 3)
        lab.train(50)
        figures = lab.state("state.frame.figures")
        server.stop(kill=True)
        expect(lab[".offline"]).to_be_visible()
        server.start()
        expect(lab[".offline"]).to_be_hidden()
        lab.wait()
        assert lab.state("state.frame.figures") == figures
        lab.press("Step one epoch")
        lab.page.reload()
        expect(lab["#epoch"]).to_have_text("51")


def run(*command, cwd):
    subprocess.run([str(part) for part in command], cwd=cwd, check=True, capture_output=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_the_page_from_elsewhere(visit, tmp_path, source):
    uv, clone = Path(sys.executable).with_name("uv"), tmp_path / "clone"
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*", "node_modules", "__pycache__"))
    if source == "wheel":
        run(uv, "build", "--wheel", "--out-dir", tmp_path, cwd=clone)
        package = next(tmp_path.glob("*.whl"))
    else:
        for command in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
            run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *command, cwd=clone)
        package = f"git+{clone.as_uri()}"
    run(uv, "venv", "--python", sys.executable, "env", cwd=tmp_path)
    run(uv, "pip", "install", "--python", "env", package, cwd=tmp_path)
    shutil.rmtree(clone)
    with Server(tmp_path, [str(tmp_path / "env" / "bin" / "glassnet")]) as server:
        lab = Lab(visit(server.url))
        lab.train(300)
        assert (lab.rows_right(), len(lab.chart("#curves"))) == (4, 2)
        lab.page.close()


def test_share_links_use_the_public_address(visit, tmp_path):
    with Server(tmp_path, public_url="http://school.example/lab") as server:
        lab = Lab(visit(server.url))
        assert lab.link().startswith("http://school.example/lab/#v1.")
        lab.page.close()
