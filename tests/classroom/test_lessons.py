"""For every lesson: the start fails, a worked solution passes, and a tempting shortcut does not."""

import pytest

from glassnet.classroom.course import built_in
from glassnet.classroom.goals import check_lesson, requirements
from glassnet.classroom.lesson import parse_lesson
from glassnet.messages import Problem
from glassnet.training.edits import LearnPoint
from tests.support import finish, layers
from tools.harness import LiveClient

TRAIN = [{"type": "play"}]


def edit(**fields):
    return [{"type": "edit", "edit": fields}]


def neuron(layer, unit, *values):
    inputs = [*range(len(values) - 1), None]
    return [
        edit(kind="weight", layer=layer, unit=unit, input=i, value=v)[0]
        for i, v in zip(inputs, values, strict=True)
    ]


def model(**changes):
    return edit(kind="settings", model=changes)


def training(**changes):
    return edit(kind="settings", training=changes)


def answers(*values):
    return [{"type": "answer", "question": index, "value": value} for index, value in enumerate(values)]


BIAS = edit(kind="weight", layer=0, unit=0, value=-1.5)
SCALE = [{"type": "data", "data": {"scale": "standard"}}]
SOLVE = edit(kind="solve")

LOCKED = "problem.locked_in_lesson"
LEFT = "left the lesson"

# For each lesson, its solution and then its shortcuts, each with the refusals and unmet goals that stop it.
ATTEMPTS = {
    "or": [
        neuron(0, 0, 1, 1, -0.5),
        (edit(kind="change_point", index=0, y=1), {LOCKED, "train_accuracy"}),
        (model(output="sigmoid") + TRAIN, {LOCKED, "train_accuracy"}),
    ],
    "and": [
        BIAS + answers(-2, -1),
        (BIAS + answers(-1.9, -1.1), {"question 0", "question 1"}),
        (neuron(0, 0, 0.3, 0.3, -0.5) + answers(-2, -1), {LOCKED, "train_accuracy"}),
    ],
    "one-line": [
        neuron(0, 0, 1, 1, -0.5),
        (edit(kind="erase_point", index=0) + edit(kind="erase_point", index=2), {LOCKED, "train_accuracy"}),
        ([{"type": "data", "data": {"name": "or"}}], {LOCKED, "train_accuracy"}),
    ],
    "xor": [
        neuron(0, 0, 1, 1, -0.5) + neuron(0, 1, -1, -1, 1.5) + neuron(1, 0, 1, 1, -1.5),
        ([{"type": "open_link", "name": "preset=xor_by_hand"}], {LEFT}),
        ([{"type": "undo"}] * 3, {"train_accuracy"}),
    ],
    "slope": [
        model(hidden=layers(4), output="sigmoid") + TRAIN,
        (model(output="sigmoid") + TRAIN, {"train_accuracy", "train_loss"}),
    ],
    "backpropagation": [
        neuron(1, 0, 1.086, 1.086, -1.361) + answers(0.437, -0.139),
        (edit(kind="learn", index=2) + answers(0.437, -0.139), {LOCKED, "weight 6", "weight 7", "weight 8"}),
    ],
    "momentum": [
        training(momentum=0.9) + TRAIN,
        (training(learning_rate=10) + TRAIN, {LOCKED, "train_loss"}),
        ([{"type": "stop_at", "epoch": 20_000}, *TRAIN], {"train_loss"}),
        ([edit(kind="learn", index=n % 4)[0] for n in range(800)] + TRAIN, {"train_loss"}),
    ],
    "matrices": [
        model(hidden=layers(10)) + SCALE + answers(290, 3640) + TRAIN,
        (SCALE + answers(290, 3640) + TRAIN, {"parameters"}),
        (model(hidden=layers(10)) + answers(290, 3640) + TRAIN, {"scale", "val_accuracy"}),
    ],
    "symmetry": [
        [{"type": "redraw", "model": {"init": "normal"}}, *TRAIN],
        ([{"type": "redraw", "model": {"init": "zeros"}}, *TRAIN], {"distinct_neurons"}),
        (TRAIN, {"distinct_neurons", "train_loss"}),
    ],
    "overfitting": [
        training(l2=1) + TRAIN,
        ([{"type": "stop_at", "epoch": 60}, *TRAIN], {"epoch"}),
        (training(l2=100) + TRAIN, {"val_loss"}),
        (training(patience=9) + TRAIN, {LOCKED, "val_loss"}),
    ],
    "softmax": [
        model(output="softmax") + training(loss="cross_entropy") + answers(0.09, 0.803) + TRAIN,
        (model(output="softmax") + answers(0.09, 0.803) + TRAIN, {"loss"}),
    ],
    "rbf": [
        [
            {"type": "drag_centre", "unit": 0, "to": [0, 0]},
            {"type": "drag_centre", "unit": 0, "to": [2, 0], "rim": True},
            *SOLVE,
        ],
        (model(centres=20) + SOLVE, {"hidden_units"}),
        ([{"type": "redraw", "model": {"centres": 1}}, *SOLVE], {LOCKED, "val_accuracy"}),
        (SOLVE, {"val_accuracy"}),
    ],
}


def obstacles(lab):
    school = lab.frame["classroom"]
    found = {refusal["code"] for refusal in lab.refusals}
    for each in school["requirements"]:
        if not each["met"]:
            found.add(f"{each['kind']} {each['name']}" if each["name"].isdigit() else each["name"])
    return found if school["lesson"] else found | {LEFT}


def attempt(server, lesson, commands):
    """Whether it passed, and what stood in its way."""
    with LiveClient(server.url) as lab, server.client(lab.token) as api:
        lab.do("open_link", name="preset=xor_by_hand")
        assert not lab.do("open_link", name=f"lesson={lesson}")["classroom"]["passed"]
        lab.do("watch", view={"speed": None}, focus={})  # also drops the view's locks, which must not matter
        for command in commands:
            lab.do(**command)
            lab.until(lambda frame: not frame["playing"])
        stages = {each["id"]: each["stage"] for each in api.get("/api/me").json()["lessons"]}
        return stages[lesson] == "passed", obstacles(lab)


@pytest.mark.parametrize("lesson", built_in())
def test_a_solution_passes_and_each_shortcut_fails_for_its_own_reason(server, lesson):
    solution, *shortcuts = ATTEMPTS[lesson]
    assert attempt(server, lesson, solution) == (True, set())
    for commands, reasons in shortcuts:
        assert attempt(server, lesson, commands) == (False, reasons)


def test_the_other_hinted_penalty_works_too(server):
    assert attempt(server, "overfitting", training(l1=0.3) + TRAIN) == (True, set())


def test_updates_on_single_rows_use_up_a_lessons_epochs():
    lesson = built_in()["momentum"]
    by_hand = [LearnPoint(kind="learn", index=n % 4) for n in range(2000)]
    run = finish(lesson.experiment.model_copy(update={"edits": by_hand}))
    assert run.metrics.train_loss <= lesson.goal.at_most["train_loss"]
    assert [each["met"] for each in requirements(lesson.goal, run, {})] == [False]


def test_there_are_twelve_sound_lessons_in_both_languages():
    assert len(built_in()) == 12
    for lesson in built_in().values():
        check_lesson(lesson)
        prompts = [each.prompt for each in (*lesson.goal.questions, *lesson.goal.weights)]
        for text in (lesson.title, lesson.explanation, lesson.task, *lesson.hints, *prompts):
            assert set(text) == {"en", "ko"}


def test_a_lesson_is_taken_up_where_it_was_left_and_keeps_its_answers_secret(server):
    with LiveClient(server.url) as first:
        first.do("open_link", name="lesson=backpropagation")
        weights = first.do(**neuron(1, 0, 7, 7)[0])["weights"].tolist()
        assert "0.43657" not in str(first.frame["classroom"])
    with LiveClient(server.url, first.token) as second:
        assert second.do("open_link", name="lesson=backpropagation")["weights"].tolist() == weights
        assert second.do("restart_lesson")["weights"].tolist() != weights


def test_a_forgotten_tab_does_not_overwrite_newer_work(server):
    with LiveClient(server.url) as old, LiveClient(server.url, old.token) as new:
        old.do("open_link", name="lesson=and")
        new.do("open_link", name="lesson=and")
        weights = new.do(**BIAS[0])["weights"].tolist()
        new.do("answer", question=0, value=-2)
        old.do("watch", view={"log_scale": True}, focus={})
        with LiveClient(server.url, old.token) as third:
            frame = third.do("open_link", name="lesson=and")
    assert frame["weights"].tolist() == weights
    assert [each["value"] for each in frame["classroom"]["requirements"] if each["kind"] == "question"] == [
        -2,
        None,
    ]


def test_a_copy_of_lesson_work_has_every_control(live, server):
    saved = live.do("open_link", name="lesson=or")["saved_as"]
    assert live.frame["view"]["hidden"]
    with server.client(live.token) as api:
        copy = api.post(f"/api/runs/{saved}/copy", json={"name": "mine"}).json()["id"]
    assert live.do("open_link", name=f"run={copy}")["view"]["hidden"] == []


LESSON = """version = 1
title = "T"
explanation = "E"
task = "Do"
allow = ["play"]
[goal]
at_least.train_accuracy = 1
"""


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (LESSON.replace('"T"', '"T'), "line 2"),
        (LESSON.replace("task", "tsak"), "tsak is not a known field"),
        (LESSON.replace('"play"', '"fly"'), "allow.0 must be"),
        (LESSON.replace("train_accuracy = 1", "epoch = 0"), "met before"),
        (LESSON + "settings.colour = 1", "goal.settings.colour"),
        (LESSON + "[experiment]\nmodel.weights = []", "experiment: model.weights"),
        ("a = " + "[" * 9000, "not valid TOML"),
    ],
    ids=range(7),
)
def test_a_wrong_lesson_file_says_why(text, words):
    with pytest.raises(Problem, match=words):
        check_lesson(parse_lesson(text.encode()))
