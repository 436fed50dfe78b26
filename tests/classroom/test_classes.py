import secrets
import sqlite3
from contextlib import closing

import pytest

from glassnet.messages import Problem
from glassnet.web import throttle
from tests.classroom.test_lessons import LESSON, answers, neuron
from tools.harness import LiveClient, Server

ADDRESS = "http://teacher-pc:8000"  # only ever shown; nothing connects to it


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("school"), public_url=ADDRESS) as server:
        yield server
    assert server.errors == ""


@pytest.fixture
def teacher(school):
    with school.client(school.teacher_secret) as client:
        yield client


@pytest.fixture
def room(teacher):
    return teacher.post("/api/classes", json={"name": "3B"}).json()


def join(school, code, nickname="", token=None):
    with school.client(token or secrets.token_hex(16)) as student:
        return student.post("/api/membership", json={"code": code, "nickname": nickname})


def board(teacher, room):
    return teacher.get(f"/api/classes/{room['id']}").json()["seats"]


def test_every_teacher_route_needs_the_secret(school, teacher, room):
    paths = teacher.get("/openapi.json").json()["paths"]
    routes = [
        (method, path)
        for path in paths
        if path.startswith(("/api/classes", "/api/lessons"))
        for method in paths[path]
    ]
    assert len(routes) == 9
    for token in ("", join(school, room["code"], "a").json()["token"]):
        with school.client(token) as student:
            assert {
                student.request(method, path.format(id=room["id"])).status_code for method, path in routes
            } == {401}


@pytest.mark.parametrize(
    "address",
    [
        "localhost:8000",
        "http://127.0.0.1",
        "http://0.0.0.0:8000",
        "javascript://teacher-pc",
        "http://teacher-pc:x",
    ],
)
def test_the_join_address_is_never_one_that_students_cannot_reach(teacher, address):
    assert (
        "cannot reach"
        in teacher.post("/api/classes", json={"name": "x", "address": address}).json()["message"]
    )


def test_a_rejoin_code_moves_a_student_and_their_work(school, teacher, room):
    first = join(school, room["code"].lower(), " Ada ").json()
    with LiveClient(school.url, first["token"]) as lab:
        lab.do("open_link", name="lesson=or")
        for command in neuron(0, 0, 1, 1, -0.5):
            lab.do(**command)
    assert "already called" in join(school, room["code"], "ADA").json()["message"]
    second = join(school, first["membership"]["rejoin_code"]).json()
    assert (second["membership"]["nickname"], second["lessons"][0]["stage"]) == ("Ada", "passed")
    with LiveClient(school.url, second["token"]) as lab, school.client(first["token"]) as old:
        assert lab.do("open_link", name="lesson=or")["weights"].tolist() == [1, 1, -0.5]
        assert old.get("/api/me").json()["membership"] is None
    assert len(board(teacher, room)) == 1


def test_a_student_cannot_take_up_anothers_session_or_autosave(school):
    with LiveClient(school.url) as first:
        saved = first.do("step")["saved_as"]
    with LiveClient(school.url, session=first.welcome["session"], run=saved) as second:
        assert (second.welcome["resumed"], second.do("show")["epoch"]) == (False, 0)


def test_the_teacher_sends_pauses_and_deletes(school, teacher, room):
    path, token = f"/api/classes/{room['id']}", join(school, room["code"], "a").json()["token"]
    with LiveClient(school.url, token) as lab, LiveClient(school.url) as own:
        lab.do("play")
        teacher.patch(path, json={"paused": True})
        lab.until(lambda frame: frame["classroom"]["paused"] and not frame["playing"])
        assert (lab.do("play")["playing"], lab.refusals[0]["code"]) == (False, "problem.class_paused")
        teacher.patch(path, json={"paused": False, "lesson": "and"})
        lab.until(lambda frame: frame["classroom"]["lesson"])
        for command in answers(5) * 3:
            lab.do(**command)
        assert board(teacher, room)[0]["stages"] == {"and": "stuck"}
        teacher.patch(path, json={"run": own.do("data", data={"name": "spiral"})["saved_as"]})
        lab.until(lambda frame: frame["scene"]["experiment"]["data"]["name"] == "spiral")
        with LiveClient(school.url, join(school, room["code"], "late").json()["token"]) as late:
            assert late.do("show")["scene"]["experiment"]["data"]["name"] == "spiral"
        ids = [room["id"], *(seat[key] for seat in board(teacher, room) for key in ("id", "run"))]
        teacher.delete(path)
        assert lab.do("step")["unsaved"] is None
    with closing(sqlite3.connect(school.folder / "data" / "glassnet.db")) as db:
        left = db.execute(
            "SELECT id, parent FROM documents UNION SELECT document, NULL FROM parts"
        ).fetchall()
    assert not set(ids) & {id for row in left for id in row}
    assert join(school, room["code"], "b").status_code == 404


def test_a_teachers_own_lesson_joins_the_course(school, teacher):
    id = teacher.post("/api/lessons", files={"file": LESSON.encode()}).json()["id"]
    with LiveClient(school.url) as lab:
        assert lab.do("open_link", name=f"lesson={id}")["classroom"]["lesson"]["number"] == 13
        lab.do("play")
        assert lab.until(lambda frame: frame["classroom"]["passed"])
    assert teacher.delete(f"/api/lessons/{id}").status_code == 204


def test_one_guesser_is_slowed_and_their_classmates_are_not(school, room):
    assert [join(school, "WRONG", token="g" * 16).status_code for _ in range(40)] == [404] * 8 + [429] * 32
    assert join(school, room["code"], "neighbour").status_code == 200


def test_an_address_is_slowed_however_many_tokens_it_uses(monkeypatch):
    monkeypatch.setattr(throttle, "monotonic", lambda: 1000.0)
    guesses = throttle.Guesses()
    for number in range(300):
        guesses.note_wrong(f"token {number}", "school")
    with pytest.raises(Problem, match="Too many"):
        guesses.check("new token", "school")
    guesses.check("new token", "elsewhere")
