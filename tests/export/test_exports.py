import io
import zipfile
from contextlib import suppress
from xml.etree import ElementTree

import numpy as np
import onnxruntime
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glassnet.data.tables.choices import Choices
from glassnet.data.tables.new_rows import cells_from_rows
from glassnet.data.tables.reader import read_table
from glassnet.export.formats import export
from glassnet.export.predictions import input_schema, predict_cells, predict_rows
from glassnet.export.run_file import read_run_file, write_run_file
from glassnet.messages import Problem
from glassnet.service.result import result_of
from glassnet.training.edits import Position
from glassnet.training.experiment import read_experiment
from glassnet.training.run import Run
from tests.support import AWKWARD, FIXTURES, csv_rows, experiment, finished, layers, script_of

FEATURES = ["x1", "x2", "x1^2", "x2^2", "x1*x2", "sin(x1)", "sin(x2)"]
MODELS = [
    ("xor", {}),
    ("blobs", {"kind": "perceptron"}),
    ("iris", {"kind": "perceptron"}),
    ("iris", {"kind": "rbf", "train_centres": True}),
    ({"name": "wave", "scale": "standard"}, {"features": ["x1", "sin(x1)"]}),
    ("hills", {"kind": "rbf"}),
    ({"name": "spiral", "scale": "standard"}, {"features": FEATURES, "output": "tanh"}),
    (
        "moons",
        {"hidden": layers(3, activation="relu") + layers(3, activation="leaky_relu"), "output": "softmax"},
    ),
    (
        "wine",
        {"hidden": layers(4, activation="sigmoid") + layers(3, activation="linear"), "output": "sigmoid"},
    ),
    ("breast_cancer", {}),
    ({"name": "iris", "task": "reconstruction"}, {}),
    (
        {
            "x": [[n, n % 3] for n in range(20)],
            "y": [[n / 2, n % 4, -n] for n in range(20)],
            "validation": 0.3,
        },
        {},
    ),
]


def table_run(epochs=20, version=2, **training):
    table, _ = read_table(AWKWARD, "own.csv", Choices())
    document = experiment({"id": "own"}, epochs=40, **training) | {"version": version}
    run = Run(read_experiment(document), lambda _: table)
    run.advance(Position(epochs))
    return run


@pytest.mark.filterwarnings("ignore:.*far outside the training range")
@pytest.mark.parametrize(("data", "model"), MODELS)
def test_the_script_and_onnx_agree_with_the_engine(data, model):
    run = finished(data, model=model, epochs=15)
    x = run.state.setup.task.dataset.validation.x
    ours, script = predict_rows(run.state, x), script_of(run)
    np.testing.assert_allclose(script["forward"](x.tolist())[1], ours.outputs, atol=1e-9, rtol=0)
    session = onnxruntime.InferenceSession(export(run, "model.onnx", ""))
    prediction, outputs = session.run(None, {"x": x.astype(np.float32)})
    np.testing.assert_allclose(outputs, ours.outputs, atol=1e-5, rtol=0)
    if classes := run.state.setup.task.dataset.classes:
        assert script["predict"](x.tolist()) == [classes[index] for index in prediction] == ours.predictions
    else:
        assert script["predict"](x.tolist()) == pytest.approx(np.array(ours.predictions), abs=1e-9)
        assert prediction == pytest.approx(np.array(ours.predictions), abs=1e-5)


def test_exports_of_a_table_take_raw_rows():
    run, rows = table_run(), [[None, 3, "@red"], [12, 1, " </SVG>"], [1.5, None, None]]
    ours = predict_cells(run.state, cells_from_rows(rows, input_schema(run.state)))
    np.testing.assert_allclose(script_of(run)["forward"](rows)[1], ours.outputs, atol=1e-9, rtol=0)
    session = onnxruntime.InferenceSession(export(run, "model.onnx", ""))
    assert session.run(["outputs"], {"x": np.array([[np.nan, 3, 0, 0, 1]], np.float32)})[0] == pytest.approx(
        np.array(ours.outputs[:1]), abs=1e-5
    )


def test_names_stay_text():
    run = table_run()
    assert [column[0] for column in script_of(run)["COLUMNS"]] == ["<b>x</b>", "=1+1", 'a"b']
    body = export(run, "predictions.csv", "")
    header, *rows = csv_rows(body)
    assert body.startswith(b"\xef\xbb\xbf")
    assert header[2:4] + header[5:7] == ["<b>x</b>", "'=1+1", "결과", "prediction"]
    assert {row[6] for row in rows} == {"'=합격", "<i>no</i>"}
    for name, word in (("network", "<b>x</b>"), ("boundary", "=합격"), ("curves", "validation")):
        assert word in ElementTree.fromstring(export(run, f"{name}.svg", "")).itertext()


@pytest.mark.parametrize("data", ["digits", "wave", "hills", {"name": "iris", "task": "reconstruction"}])
def test_pictures_of_other_shapes(data):
    run = finished(data, epochs=1)
    for name in ("network", "boundary"):
        assert ElementTree.fromstring(export(run, f"{name}.svg", "")).tag.endswith("svg")


def test_history_csv_is_exact():
    run = finished("wave", epochs=5)
    header, *rows = csv_rows(export(run, "history.csv", ""))
    assert [float(row[1]) for row in rows] == run.history.series(header[1]).tolist()
    assert rows[0][3] == ""


@pytest.mark.parametrize(
    "training",
    [
        {"optimizer": "adam", "dropout": 0.2, "batch_size": 7},
        {"patience": 30, "momentum": 0.5},
        {"precision": "float32"},
    ],
)
def test_a_run_file_goes_on_to_the_same_result(training):
    name, run, _ = read_run_file(write_run_file(table_run(**training), "내 실행"))
    run.advance(run.end)
    assert (name, result_of(run)) == ("내 실행", result_of(table_run(40, **training)))


def test_a_version_1_run_file_still_opens():
    run = read_run_file((FIXTURES / "version-1.glassnet").read_bytes()).run
    assert (run.state.epoch, run.state.setup.task.dataset.targets[0].name) == (20, "결과")
    assert run.metrics.train_loss == pytest.approx(table_run(version=1).metrics.train_loss)


@given(
    st.sampled_from(["manifest.json", "run.json", "history.f64", "table.f64", "zip"]),
    st.integers(0, 10**6),
    st.sampled_from([b"", b"9", b"0", b"\xff", b"-", b"null", b"A"]),
    st.integers(0, 3),
)
@settings(max_examples=600)
def test_a_damaged_run_file_opens_or_is_refused(member, place, insert, cut):
    def damaged(body):
        at = place % len(body)
        return body[:at] + insert + body[at + cut :]

    raw = (FIXTURES / "version-1.glassnet").read_bytes()
    source, buffer = zipfile.ZipFile(io.BytesIO(raw)), io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, damaged(source.read(name)) if name == member else source.read(name))
    with suppress(Problem):
        run = read_run_file(damaged(raw) if member == "zip" else buffer.getvalue()).run
        run.advance(Position(run.state.epoch + 1))
        assert len(result_of(run).history.train_loss) == run.state.epoch + 1
