import pytest
from starlette.responses import PlainTextResponse
from starlette.testclient import TestClient
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from glassnet.web.config import Config
from glassnet.web.guard import Guard

LOCAL, CLASS = Config(), Config(host="0.0.0.0", public_url="https://lab.school.example/glassnet")


def ask(config, method, **headers):
    """In process: no request leaves the test."""
    return TestClient(Guard(PlainTextResponse("ok"), config)).request(method, "/", headers=headers)


@pytest.mark.parametrize(
    ("host", "locally", "in_class"),
    [
        ("localhost:8000", True, True),
        ("127.0.0.1", True, True),
        ("[::1]:8000", True, True),
        ("192.0.2.7:8000", False, True),
        ("teacher-pc:8000", False, True),
        ("teacher.local", False, True),
        ("lab.school.example", False, True),
        ("other.example", False, False),
        ("localhost.other.example", False, False),
        ("[", False, False),
    ],
)
def test_hosts(host, locally, in_class):
    for config, welcome in ((LOCAL, locally), (CLASS, in_class)):
        reply = ask(config, "GET", host=host)
        assert (reply.status_code == 200) == welcome
        assert welcome or "GLASSNET_PUBLIC_URL" in reply.text


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://localhost:8000", 200),
        ("https://lab.school.example", 200),
        ("http://localhost:9", 403),
        ("null", 403),
    ],
)
def test_changes_from_another_origin_are_refused(origin, status):
    assert ask(CLASS, "POST", host="localhost:8000", origin=origin).status_code == status


def test_a_websocket_from_another_origin_is_refused(server):
    with (
        pytest.raises(InvalidStatus, match="403"),
        connect(f"ws://127.0.0.1:{server.port}/live", origin="http://other.example", proxy=None),
    ):
        pass


def test_pages_carry_a_content_security_policy(api):
    assert api.get("/").headers["content-security-policy"].startswith("default-src 'self'")
    assert api.get("/static/js/lab.js").headers["cache-control"] == "no-cache"
