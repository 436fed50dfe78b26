"""The examples in the docs work as written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import glassnet
from glassnet.classroom.goals import check_lesson
from glassnet.classroom.lesson import parse_lesson
from glassnet.sweeps.plan import read_sweep
from glassnet.training.experiment import read_experiment
from tests.support import ROOT


def examples(page, language):
    found = re.findall(
        rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL
    )
    assert found
    return found


@pytest.mark.parametrize("script", examples("headless.md", "sh"), ids=lambda script: script[:14])
def test_shell_examples(server, tmp_path, script):
    variables = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    command = ["bash", "-ec", script.replace("http://127.0.0.1:8000", server.url)]
    done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
    assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr


def test_the_python_example(tmp_path):
    [script] = examples("headless.md", "python")
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).startswith(
        "[1. 0.]"
    )


def test_the_documents():
    assert (
        glassnet.train(read_experiment(examples("experiment.md", "json")[0])).result.history.train_accuracy[
            -1
        ]
        == 1
    )
    assert read_sweep(examples("headless.md", "json")[0]).runs == 20
    check_lesson(parse_lesson(examples("classroom.md", "toml")[0].encode()))


def test_links_between_pages():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
