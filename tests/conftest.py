import os
import secrets

import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

from tools.harness import LiveClient, Server

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")
threadpool_limits(1)
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert running.errors == ""


@pytest.fixture
def api(server):
    with server.client(secrets.token_hex(16)) as client:
        yield client


@pytest.fixture
def live(server):
    with LiveClient(server.url) as client:
        client.do("show")
        yield client
