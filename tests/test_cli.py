import json
import os
import pty
import signal
import subprocess
import sys

import pytest

from tests.support import AWKWARD, csv_rows, glassnet


def test_a_table_is_trained_exported_continued_and_used(tmp_path):
    (tmp_path / "my.csv").write_bytes(AWKWARD)
    exports = ["my.glassnet", "my.py", "my.onnx", "history.csv", "my-boundary.svg"]
    done = glassnet(
        "train",
        "--data",
        "my.csv",
        "--hidden",
        "10",
        "--epochs",
        50,
        *(f"--export={name}" for name in exports),
        cwd=tmp_path,
    )
    assert (done.returncode, "71 parameters for 50 epochs" in done.stdout) == (0, True)
    assert "looks like a row number" in done.stderr
    assert all((tmp_path / name).stat().st_size for name in exports)
    assert (
        json.loads(glassnet("train", "my.glassnet", "--epochs", 70, "--json", cwd=tmp_path).stdout)["epochs"]
        == 70
    )
    assert len(csv_rows(glassnet("predict", "my.glassnet", "my.csv", cwd=tmp_path).stdout.encode())) == 61
    script = subprocess.run(
        [sys.executable, "my.py", "12", "3", "@red"], cwd=tmp_path, capture_output=True, text=True
    )
    assert script.stdout == "<i>no</i>\n"
    assert json.loads(glassnet("table", "my.csv", "--read", "features==1+1", cwd=tmp_path).stdout)[
        "features"
    ] == ["=1+1"]


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("train --data wave --rate 99", 1, "too high"),
        ("train --set sede=1", 2, "sede is not a known field"),
        ("train --data nope.csv", 2, "neither a file nor"),
        ("train --export x.pdf", 2, "Cannot tell what to write"),
        ("train --export gone/x.onnx", 2, "does not exist"),
        ("train --set data.id=x", 2, "names no table"),
        ("sweep --data wave --vary training.learning_rate=99", 1, "0/1 succeeded"),
        ("sweep --vary model.init=ones,xavier --seeds 3", 0, '3/3 succeeded  model.init="xavier"'),
    ],
)
def test_exit_codes_are_honest(tmp_path, arguments, code, words):
    done = glassnet(*arguments.split(), cwd=tmp_path)
    assert (done.returncode, words in done.stdout + done.stderr) == (code, True)


@pytest.mark.parametrize(
    ("arguments", "progress", "kept"),
    [
        ("train --data circles --epochs 900000", b"/900000", "*.glassnet"),
        ("sweep --data circles --vary training.epochs=1,900000 --workers 1", b"1/2", "*.csv"),
    ],
)
def test_a_terminal_shows_progress_and_ctrl_c_keeps_the_work(tmp_path, arguments, progress, kept):
    screen, terminal = pty.openpty()
    command, variables = (
        [sys.executable, "-m", "glassnet", *arguments.split(), "--json"],
        os.environ | {"TERM": "xterm"},
    )
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        env=variables,
        stdout=subprocess.PIPE,
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # the suite may be ignoring it
    ) as process:
        try:
            os.close(terminal)
            shown = b""
            while progress not in shown:
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            assert json.loads(process.communicate(timeout=30)[0])["status"] == "cancelled"
        finally:
            process.kill()
    os.close(screen)
    assert (process.returncode, len(list(tmp_path.glob(kept)))) == (130, 1)
