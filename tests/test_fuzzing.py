"""Generated commands, links and lesson files. Each is obeyed or refused with a Problem; none may crash."""

import json
from contextlib import closing, suppress
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from glassnet import classroom
from glassnet.classroom.goals import check_lesson
from glassnet.classroom.lesson import parse_lesson
from glassnet.documents import assign
from glassnet.insight.remedies import REMEDIES
from glassnet.lab import commands
from glassnet.lab.links import Opening, read_link, write_link
from glassnet.lab.view import Tab
from glassnet.live.connection import PageConnection
from glassnet.live.host import ServerHost
from glassnet.live.wire import pack
from glassnet.messages import Problem
from glassnet.service.presets import presets
from glassnet.service.run_store import RunStore
from tests.support import layers

of = st.sampled_from
numbers = of([0, 1, 2, 3, -1, 0.5, 40, 1e6, 1e100, -1e100, 1e-300])
small = st.integers(0, 4)
anything = numbers | of([None, True, "", "step", "softmax", "rbf", [], [0], [[0, 0]], {}, "\ud7ff"])


def record(**fields):
    return st.fixed_dictionaries(
        {name: st.just(each) if isinstance(each, str) else each for name, each in fields.items()}
    )


def some(**fields):
    return st.fixed_dictionaries({}, optional=fields)


activations = of(["step", "sigmoid", "tanh", "relu", "linear"])
models = some(
    hidden=st.builds(
        lambda units, kind: layers(*units, activation=kind), st.lists(of([1, 2, 20]), max_size=3), activations
    ),
    output=activations | st.just("softmax"),
    features=of([["x1"], ["x1*x2", "x2"], None]),
    centres=of([1, 3, [[0, 0]]]),
    train_centres=st.booleans(),
)
trainings = some(
    learning_rate=numbers,
    batch_size=of([None, 1, 3]),
    optimizer=of(["adam", "sgd"]),
    dropout=of([0, 0.9]),
    patience=of([None, 1]),
    l2=numbers,
    loss=of(["squared", "cross_entropy"]),
    restore_at=small,
)
places = st.lists(numbers, min_size=2, max_size=2)
edits = st.one_of(
    record(kind="settings", model=models),
    record(kind="settings", training=trainings),
    record(kind="weight", layer=small, unit=small, input=small | st.none(), value=numbers),
    record(kind=of(["erase_point", "learn"]), index=small),
    record(kind="add_point", x=places, y=small),
    record(kind="solve"),
)
views = some(
    tab=of(get_args(Tab)),
    columns=st.tuples(small, small),
    surface=st.tuples(small, small),
    point=small,
    weight=small,
    layer=small,
    member=small,
    output=small,
    chart=of(["loss", "accuracy"]),
)
focuses = some(
    point=record(split=of(["train", "validation"]), index=small),
    neuron=record(layer=small, unit=small),
    zoom=places,
    entries=some(x1=numbers | st.just("a")),
)
sources = of(
    [
        {"name": "xor"},
        {"name": "wave", "samples": 10},
        {"name": "iris"},
        {"x": [[1], [1]], "y": [3, 3], "task": "regression"},
        {"x": [[0, 0, 0], [0, 0, 0]], "y": ["a", "b"]},
        {"x": [1, 2, 3], "y": [[0, 1], [1, 1], [0.5, 0]]},
        {"task": "reconstruction"},
        {"task": None},
        {"seed": 3},
        {"validation": 0},
        {"scale": "standard"},
    ]
)
messages = st.one_of(
    record(type=of(get_args(commands.Press.model_fields["type"].annotation))),
    record(type=of(["step", "step_batch"])),
    record(type="edit", edit=edits),
    record(type="watch", view=views, focus=focuses),
    record(type="data", data=sources),
    record(
        type="redraw",
        model=some(kind=of(["mlp", "rbf", "perceptron"]), init=of(["zeros", "ones"]), width=numbers),
    ),
    record(type=of(["seek", "stop_at"]), epoch=small),
    record(type="remedy", name=of(list(REMEDIES))),
    record(
        type="open_link",
        name=of(["preset=rbf", "preset=high_rate", "lesson=or", "lesson=", "run=", "sweep=/", "table=x"]),
    ),
    record(type="drag_centre", unit=small, to=places, rim=st.booleans()),
    record(type="move_on_surface", to=places),
    record(type=of(["unpin", "open_pin"]), number=small),
    record(type="answer", question=small, value=numbers),
    record(type="share", view=views),
    record(type=anything, edit=anything),
)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with closing(RunStore(tmp_path_factory.mktemp("fuzz"))) as opened:
        yield opened


@given(st.lists(messages, min_size=8, max_size=25))
@example([{"type": "watch", "view": {}, "focus": {"zoom": [1e100, 0]}}])
@settings(max_examples=250)
def test_any_sequence_of_commands(store, sequence):
    replies = []
    session = PageConnection(
        ServerHost(store, "owner", lambda reply: replies.append((reply["type"], pack(reply))))
    )
    session.connect()
    for message in [*sequence, {"type": "pause"}]:
        session.receive(json.dumps(message))
        for _ in range(4):
            session.receive("ack")
            session.take_turn(0, crowd=1)
    assert "frame" in dict(replies)
    if saved := session.host.autosave.id:
        session.disconnect()
        assert ServerHost(store, "owner", replies.append).restore(saved)


def paths(value, path=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else []
    )
    return [".".join(map(str, path))] * bool(path) + [
        found for key, each in children for found in paths(each, (*path, key))
    ]


@given(of(["pencil", "perceptron", "rbf"]), st.data())
@settings(max_examples=400)
def test_a_link_with_any_field_replaced(store, name, data):
    opening = presets()[name].model_dump(mode="json")
    assign(opening, data.draw(of(paths(opening))), data.draw(anything))
    replies = []
    session = PageConnection(ServerHost(store, "owner", replies.append))
    session.connect()
    session.receive(json.dumps({"type": "open", "opening": opening}))
    session.take_turn(0, crowd=1)
    assert replies[-1]["type"] == "frame"


@given(st.integers(0, 500), st.text(max_size=3), small)
@settings(max_examples=300)
def test_a_link_with_damaged_characters(place, insert, cut):
    link = write_link(Opening())
    with suppress(Problem):
        assert read_link(link[:place] + insert + link[place + cut :]) == read_link(link)


LESSONS = [
    file.read_text(encoding="utf-8").splitlines()
    for file in sorted(Path(classroom.__file__).with_name("lessons").glob("*.toml"))
]


@given(
    of(LESSONS),
    st.integers(1, 22),
    of(["1", "-1", "nan", "[]", "{}", '"x"', "true", "2020-01-01", "[[0]]", '"', "1e400", "9" * 30]),
)
@settings(max_examples=400)
def test_a_lesson_file_with_any_value_replaced(lines, from_end, value):
    lines = list(lines)
    lines[-from_end] = f"{lines[-from_end].partition('=')[0]}= {value}"
    with suppress(Problem):
        lesson = parse_lesson("\n".join(lines).encode())
        check_lesson(lesson)
        assert json.dumps(lesson.model_dump(mode="json"), allow_nan=False)
