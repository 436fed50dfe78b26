"""Every way of asking a trained network about raw rows gives the Predict tab's answer."""

import warnings
from functools import cache

import numpy as np
import onnxruntime
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glassnet.data.amounts import spell_amount
from glassnet.data.dataset import one_hot
from glassnet.data.tables.choices import Choices
from glassnet.data.tables.new_rows import cells_from_rows
from glassnet.export.formats import export
from glassnet.export.prediction_sheets import new_predictions_csv, preview_predictions
from glassnet.export.predictions import input_schema, predict_cells
from glassnet.export.run_file import read_run_file
from glassnet.export.spreadsheets import write_csv
from glassnet.lab.predicting import typed_prediction
from glassnet.messages import Problem
from glassnet.service.python_api import Learner
from tests.data.reading import workbook
from tests.support import csv_rows, script_of, trained_on

GENES, REGIONS = ["AA", "Aa", "aa"], ["NA", "EU", "AS"]
PEAS = "Pea trial\nid,genes,region,water,height,colour,price\n" + "".join(
    f"{n + 1},{GENES[n % 3]},{REGIONS[n // 3 % 3]},{30 + n * 7 % 60}%,"
    f"{'' if n == 4 else f'{20 + n * 11 % 37}cm'},"
    f'{"white" if n % 3 == 2 or n % 20 == 0 else "purple"},"${9000 * (30 + n * 7 % 60) + 500 * (n % 3):,}"\n'
    for n in range(90)
)
FEATURES = ["genes", "region", "water", "height"]


@cache
def peas(target):
    return trained_on(PEAS, target=target, features=FEATURES)


@cache
def exports(target):
    run = peas(target)
    reopened = read_run_file(export(run, "run.glassnet", "")).run
    return script_of(run), onnxruntime.InferenceSession(export(run, "model.onnx", "")), Learner(reopened)


def spelled(values, *ways):
    """A value as it is typed into the Predict tab, and as someone might write it elsewhere."""
    missing = st.tuples(st.none(), st.sampled_from(["", "?", "#N/A"]))
    present = st.builds(lambda value, way: (value, way(value)), values, st.sampled_from(ways))
    return present | present | missing


rows = st.tuples(
    spelled(st.sampled_from(GENES), str, " {} ".format),
    spelled(st.sampled_from(REGIONS), str, str.lower, "{}.".format),
    spelled(st.integers(30, 89), "{}%".format, "{} ％".format, lambda share: str(share / 100)),
    spelled(st.integers(20, 56).map(lambda n: n + 0.5), str, "{}cm".format, "{} CM".format),
)


@given(rows, st.sampled_from(["colour", "price"]))
@settings(max_examples=200)
def test_every_export_predicts_what_the_page_does(row, target):
    state, (script, onnx, learner) = peas(target).state, exports(target)
    typed, raw = map(list, zip(*row, strict=True))
    page = typed_prediction(state, dict(zip(FEATURES, typed, strict=True)))["targets"][0]
    cells = cells_from_rows([raw], input_schema(state))
    served = predict_cells(state, cells)
    answer = served.predictions[0]
    from_file = csv_rows(new_predictions_csv(state, write_csv([["id", *FEATURES], [1, *raw]]), Choices()))[1][
        5
    ]
    from_onnx = onnx.run(["prediction"], {"x": one_hot(input_schema(state), cells).astype(np.float32)})[0][0]
    np.testing.assert_allclose(script["forward"]([raw])[1], served.outputs, atol=1e-12)
    if target == "colour":
        assert (page["text"], page["probability"]) == (answer, pytest.approx(served.probabilities[0]))
        assert script["predict"]([raw])[0] == learner.predict([raw])[0] == from_file == answer
        assert ["purple", "white"][from_onnx] == answer
    else:
        assert page["text"] == f"${answer:,.0f}"
        others = [script["predict"]([raw])[0], learner.predict([raw])[0], float(from_file), from_onnx]
        assert others == pytest.approx([answer] * 4, rel=1e-5)


def test_the_script_tells_genotypes_apart_and_refuses_what_it_cannot_read():
    predict = exports("colour")[0]["predict"]
    assert predict([[genes, "NA", "85%", None] for genes in GENES]) == ["purple", "purple", "white"]
    with pytest.raises(ValueError, match="genes: 'Bb' is not one of"):
        predict([["Bb", "NA", "85%", None]])


def test_a_value_far_outside_the_training_range_is_flagged_everywhere():
    state, (script, _, learner) = peas("colour").state, exports("colour")
    row = ["AA", "EU", 55, 30]
    [warning] = predict_cells(state, cells_from_rows([row], input_schema(state))).warnings
    assert "“water” is 5500%, far outside the training rows' 30% to 89%" in warning.message
    assert typed_prediction(state, {"water": 55})["warnings"] == []
    assert len(typed_prediction(state, {"water": 550})["warnings"]) == 1
    for predict in (script["predict"], learner.predict):
        with pytest.warns(UserWarning, match="far outside"):
            predict([row])
        with warnings.catch_warnings(action="error"):
            predict([["AA", "EU", "95%", 30]])


NEW = """New peas,,,,,
Pot,height,water,region,genes,prediction
007,30cm,55%,NA,aa,-3%
008,31,60%,Mars,AA,=1+1
009,tall,60%,EU,AA,
010,,,EU,,

011,30,55,EU,AA,
Total,121,,,,
"""


def test_a_file_comes_back_whole_with_a_note_for_each_doubtful_row():
    header, *lines = csv_rows(new_predictions_csv(peas("colour").state, NEW.encode(), Choices()))
    assert header[6:] == ["prediction (2)", "probability", "output white", "row", "note"]
    given_rows = [(line or ",,,,,").replace("=", "'=").split(",") for line in NEW.splitlines()]
    assert [header[:6], *(line[:6] for line in lines)] == [given_rows[1], given_rows[0], *given_rows[2:]]
    assert [(line[-2], bool(line[6])) for line in lines] == [
        *[("1", False), ("3", True), ("4", False), ("5", False)],
        *[("6", True), ("7", False), ("8", True), ("9", False)],
    ]
    notes = [
        "a title",
        "",
        "“Mars”, which the network has never seen",
        "“tall”",
        "Missing: “genes”, “water”, “height”",
        "empty",
        "5500%",
        "a total",
    ]
    assert [words in line[-1] for words, line in zip(notes, lines, strict=True)] == [True] * 8
    assert (lines[1][6], lines[1][-1]) == ("white", "")


def test_the_preview_marks_the_rows_that_have_a_note():
    content = b"id,genes,region,water,height\n1,AA,EU,50%,30\n2,,,,\n\n3,AA,EU,50,30\n"
    rows = preview_predictions(peas("colour").state, content, Choices(), "en").first_rows
    assert [(row.number, row.has_note) for row in rows] == [(2, False), (3, True), (4, True), (5, True)]


def test_columns_beside_the_table_come_back_too():
    content = "genes,region,water,height,,comment\n" + "AA,EU,50%,30,,\n" * 5 + "aa,EU,50%,30,,look\n"
    rows = csv_rows(new_predictions_csv(peas("colour").state, content.encode(), Choices()))
    assert (rows[0][4:6], rows[-1][4:6]) == (["comment", "prediction"], ["look", "white"])


def test_a_new_cell_is_read_with_its_columns_decimal_mark_and_unit():
    content = "size;cost;y\n" + "".join(f"{n},25;${n % 7};{'ab'[n % 2]}\n" for n in range(20))
    run = trained_on(content, {"training": {"epochs": 1}})
    schema = input_schema(run.state)
    assert (
        cells_from_rows([["1,250", "$2"]], schema).tolist()
        == [script_of(run)["encode"](["1,250", 2])]
        == [[1.25, 2]]
    )
    with pytest.raises(Problem, match="€2"):
        cells_from_rows([[1, "€2"]], schema)


def test_a_workbook_with_one_row_is_found_among_its_sheets():
    state = peas("price").state
    one = [FEATURES, ["AA", "EU", 0.5, 30]]
    book = workbook(readme=[["a", "b"]] * 5, one=one, two=[*one, one[1]])
    found = preview_predictions(state, book, Choices(), "en")
    assert (found.sheets, found.sheet, found.predicted) == (["readme", "one", "two"], "one", 1)
    assert found.first_rows[0].cells[0].startswith("$4")
    assert preview_predictions(state, book, Choices(sheet="two"), "en").predicted == 2
    refused = preview_predictions(state, book, Choices(sheet="readme"), "en")
    assert (refused.sheets, refused.problem is None) == (found.sheets, False)


def test_the_predictions_export_keeps_row_numbers_and_labels():
    header, *lines = csv_rows(export(exports("colour")[2]._run, "predictions.csv", ""))
    assert header[:8] == ["row", "split", *FEATURES, "colour", "prediction"]
    assert [int(line[0]) for line in lines] == list(range(3, 93))
    assert [line[2:4] + line[6:7] for line in lines] == [
        [cells[1], cells[2], cells[5]] for cells in csv_rows(PEAS.encode())[2:]
    ]
    assert (lines[4][5], {line[1] for line in lines}) == ("", {"train", "validation"})


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        (1234567.8, "$", "$1,234,568"),
        (0.004, "$", "$0.004"),
        (-4.5, "€", "−€4.50"),
        (3000.4, "원", "3,000원"),
        (0.5512, "%", "55.12%"),
        (172.349, "cm", "172.3 cm"),
        (2453120.7, "", "2,453,121"),
        (2024.2, "", "2024"),
        (100, "", "100"),
        (0, "", "0"),
        (1.5e-7, "", "1.5e-07"),
    ],
)
def test_amounts_are_written_as_people_write_them(value, unit, text):
    assert spell_amount(value, unit) == text
