import json

import pytest

from glassnet import __version__
from tests.support import FIXTURES, assert_includes, experiment, layers, preset, strict_json

# Expected values come from PyTorch's autograd.
REFERENCE = json.loads((FIXTURES / "reference-runs.json").read_text())


@pytest.mark.parametrize("case", REFERENCE, ids=[case["name"] for case in REFERENCE])
def test_reference_runs(api, case):
    assert_includes(case["expect"], api.post("/api/train", json=case["experiment"]).json())


def test_health(api):
    assert api.get("/api/health").json()["version"] == __version__


@pytest.mark.parametrize(
    "document",
    [
        {},
        experiment("iris", model={"kind": "rbf"}),
        experiment("or", model={"kind": "perceptron"}),
        {"data": {"x": [[1], [2]], "y": [1.5, 2]}},
    ],
)
def test_the_filled_in_experiment_gives_the_same_reply(api, document):
    reply = strict_json(api.post("/api/train", json=document).text)
    assert {len(values) for values in reply["history"].values()} == {reply["epochs"] + 1}
    assert api.post("/api/train", json=reply["experiment"]).json() == reply


def test_test_rows_are_scored_only_on_request(api):
    assert api.post("/api/train", json=experiment("iris")).json()["test"] is None
    assert api.post("/api/train", json=experiment("iris") | {"score_test": True}).json()["test"]["rows"] == 30


def test_a_diverged_run_is_a_finite_200_with_a_finding(api):
    reply = api.post("/api/train", json=experiment("wave", learning_rate=99))
    result = strict_json(reply.text)
    assert (reply.status_code, result["status"], result["findings"][0]["code"]) == (
        200,
        "diverged",
        "divergence",
    )
    assert None not in result["history"]["train_loss"]


def test_the_worked_step(api):
    document = preset("pencil").model_dump(exclude_unset=True) | {
        "training": {"loss": "squared", "learning_rate": 1, "epochs": 0}
    }
    step = api.post("/api/step", json={"experiment": document, "point": 2}).json()
    assert [step["loss"], step["loss_after"]] == pytest.approx([0.15872, 0.12203], abs=5e-6)


ROWS = {"x": [[0], [1]], "y": [0, 1]}


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("", "not valid JSON"),
        ("[]", "JSON"),
        ('{"a":' * 5000, "not valid JSON"),
        ('{"training": {"learning_rate": NaN}}', "training.learning_rate"),
        ({"training": {"lr": 1}}, "training.lr is not a known field"),
        ({"seed": -1}, "seed"),
        (experiment("nope"), "'spiral'"),
        (experiment(epochs=10**7), "training.epochs"),
        (experiment("digits", epochs=10**6), "Lower training.epochs"),
        (experiment(model={"hidden": layers(*[2] * 9)}), "model.hidden"),
        (experiment(model={"hidden": layers(1025)}), "model.hidden.0.units"),
        (experiment(model={"hidden": [], "weights": [{"w": [[1, 1]], "b": [0]}]}), "2 rows of 1"),
        (experiment(model={"output": "linear"}, loss="cross_entropy"), "sigmoid or softmax"),
        (experiment(model={"kind": "perceptron"}, momentum=0.5), "training.momentum"),
        (experiment(model={"kind": "rbf", "centres": 5}), "only 4"),
        (experiment(model={"kind": "rbf", "centres": [[1]]}), "model.centres.0"),
        (experiment("iris", model={"features": ["x1"]}), "model.features"),
        (experiment("wave", model={"output": "softmax"}), "regression"),
        (experiment({"name": "iris", "noise": 0.1}), "data.noise"),
        (experiment({"name": "xor"} | ROWS), "data.x"),
        (experiment({"x": [[1]]}), "data.y"),
        (experiment(ROWS | {"y": [0]}), "2 rows"),
        (experiment(ROWS | {"y": [1, 1]}), "only one class"),
        (experiment(ROWS | {"x": [[0], [1, 2]]}), "Row 1"),
        (experiment(ROWS | {"x": [[0], ["a"]]}), "data.x.1.0"),
        (experiment(ROWS | {"x_val": [[0]], "y_val": ["a"]}), "y_val"),
        (experiment(ROWS, patience=3), "validation rows"),
        (experiment(edits=[{"kind": "learn", "index": 4, "epoch": 900}]), "edits.0"),
        (experiment(edits=[{"kind": "solve", "epoch": 2}, {"kind": "solve"}]), "in order"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(api, body, words):
    reply = api.post("/api/train", content=body if isinstance(body, str) else json.dumps(body))
    assert reply.status_code == 422
    assert words in reply.json()["message"]
