import subprocess
import sys
from pathlib import Path

from tools.harness import Server

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_schemathesis_finds_no_500_and_no_departure_from_the_schema(tmp_path):
    small = {"max_train_work": 10**9, "max_job_work": 10**9}  # so that generated experiments are quick
    with Server(tmp_path, **small) as server:
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{server.url}/openapi.json",
            "--url",
            server.url,
        ]
        options = ["--checks", CHECKS, "--seed", "1", "--max-examples", "25", "--generation-database", "none"]
        header = [
            "--header",
            f"Authorization: Bearer {server.teacher_secret}",
            "--suppress-health-check",
            "all",
        ]
        report = subprocess.run(
            [*command, *options, *header, "--phases", "examples,fuzzing,stateful"],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
    assert report.returncode == 0, report.stdout[-6000:]
    # Schemathesis starts by probing with a NUL in a header, which uvicorn turns away.
    assert server.errors == "WARNING:  Invalid HTTP request received.\n"
