import csv
import io
import json
import tracemalloc
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glassnet.data.dataset import Column
from glassnet.data.tables.cells import parse
from glassnet.data.tables.choices import Choices
from glassnet.data.tables.new_rows import cells_from_rows, read_new_table
from glassnet.data.tables.sheets import read_sheet
from glassnet.data.tables.table import dataset_from
from glassnet.messages import Problem
from tests.data.reading import CLEAN, codes, read, workbook
from tests.support import AWKWARD, FIXTURES, assert_includes

EXPECTED = json.loads((FIXTURES / "tables" / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_example_files(api, name):
    reply = api.post("/api/datasets", files={"file": (name, (FIXTURES / "tables" / name).read_bytes())})
    if "refused" in EXPECTED[name]:
        assert (reply.status_code, EXPECTED[name]["refused"] in reply.json()["message"]) == (422, True)
    else:
        assert reply.status_code == 201
        assert_includes(EXPECTED[name], reply.json())


@given(
    st.lists(st.tuples(st.integers(-(10**9), 10**9), st.integers(0, 99)), min_size=6, max_size=30),
    st.sampled_from(
        [(",", "."), (";", ","), ("\t", ","), ("\t", "."), ("|", "."), (",", ","), ("xlsx", ".")]
    ),
    st.sampled_from(
        [
            ("utf-8", "키 합격"),
            ("utf-8-sig", "키 합격"),
            ("utf-16", "키 합격"),
            ("cp949", "몸무게 불합격"),
            ("cp1252", "Größe schön"),
        ]
    ),
    st.sets(st.sampled_from(["title", "blank", "spaces", "case", "grouped", "headless", "total", "quoted"])),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
@settings(max_examples=400)
def test_any_saved_form_reads_the_same(values, marks, language, quirks, newline):
    (separator, decimal), (encoding, words) = marks, language
    name, label = words.split()
    truth = [[cents / 100, count + 0.5, ("no", label)[n % 2]] for n, (cents, count) in enumerate(values)]

    def spell(number):
        text = f"{number:{',' if 'grouped' in quirks else ''}.2f}"
        return (
            number
            if separator == "xlsx"
            else text.translate(str.maketrans(".,", ",."))
            if decimal == ","
            else text
        )

    rows = [[spell(a), spell(b), kind] for a, b, kind in truth]
    if "case" in quirks:
        rows[2][2] = "NO"
    if "spaces" in quirks:
        rows = [
            [f" {cell}\u00a0" if isinstance(cell, str) and encoding != "cp949" else cell for cell in row]
            for row in rows
        ]
    rows = ([] if "headless" in quirks else [[name, "b", "kind"]]) + rows
    rows = ([["Class 3", "", ""], ["", "", ""]] if "title" in quirks else []) + rows
    rows += [["Total", spell(1.5), ""]] if "total" in quirks else []
    if "blank" in quirks:
        rows.insert(-2, [])
    if separator == "xlsx":
        raw = workbook(data=rows)
    else:
        text, quoting = io.StringIO(), csv.QUOTE_ALL if "quoted" in quirks else csv.QUOTE_MINIMAL
        csv.writer(text, delimiter=separator, lineterminator=newline, quoting=quoting).writerows(rows)
        raw = text.getvalue().encode(encoding)
    table, summary = read(raw)
    if encoding == "cp949" and "headless" in quirks and separator != "xlsx":
        assert "encoding" in codes(summary)  # one word is too little to go by, so the user is told
        table, summary = read(raw, encoding=encoding)
    assert [[a, b, summary.classes[int(y)]] for a, b, y in table.cells.tolist()] == truth
    assert summary.features == (["column 1", "column 2"] if "headless" in quirks else [name, "b"])


@pytest.mark.parametrize(
    ("content", "notes"),
    [
        ("sep=;\n" + CLEAN.replace(",", ";"), ["skipped_rows"]),
        (CLEAN.replace(",", "   "), []),
        (CLEAN.replace("\n", ",\n"), []),
        ("".join(f",{line}\n" for line in CLEAN.split()), []),
        ("Exported,today,\n" + CLEAN, ["skipped_rows"]),
        (CLEAN + "Source: the school nurse\n", ["skipped_rows"]),
        (CLEAN.replace("kind\n", "kind\n(cm),(kg),\n"), ["skipped_rows"]),
        (CLEAN.replace("3.5", "a,b,kind\n3.5"), ["skipped_rows"]),
        (CLEAN.replace("1.5", "１．５").replace("40,x", "40,ｘ."), ["respelled"]),
        ("".join(f"{n - 1 if n else ''},{line}\n" for n, line in enumerate(CLEAN.split())), ["left_out.id"]),
        (
            "".join(f"{f'{n * 7}.0' if n else 'StudentID'},{line}\n" for n, line in enumerate(CLEAN.split())),
            ["left_out.id"],
        ),
        (
            "".join(f"{f'2024-01-0{n}' if n else 'when'},{line}\n" for n, line in enumerate(CLEAN.split())),
            ["left_out.date"],
        ),
        (
            "".join(f"{f'pupil {n}' if n else 'who'},{line}\n" for n, line in enumerate(CLEAN.split())),
            ["left_out.varied"],
        ),
        (CLEAN + "7.5,70,\n", ["no_target"]),
        ("Samples,12\n" + CLEAN, ["skipped_rows"]),
        ("Class 3, spring, measured at school, by the nurse\n" + CLEAN, ["skipped_rows"]),
        ("Class three, spring, at school\n\n" + CLEAN, ["skipped_rows"]),
        (CLEAN + "Mean,35,\nStd dev,18.7,\nMax,60,\n", ["skipped_rows"]),
        (CLEAN + "24,Total,6\n", ["skipped_rows"]),
    ],
    ids=range(19),
)
def test_what_surrounds_a_table_is_left_out_visibly(content, notes):
    table, summary = read(content)
    assert (table.cells.tolist(), summary.features, codes(summary)) == (
        read(CLEAN)[0].cells.tolist(),
        ["a", "b"],
        notes,
    )


@pytest.mark.parametrize(
    ("cell", "decimal", "value"),
    [
        ("1 234,5", ",", 1234.5),
        ("1'234.5", ".", 1234.5),
        ("12,34,567", ".", 1234567),
        ("$1,200", ".", 1200),
        ("3,000원", ".", 3000),
        ("(12.5)", ".", -12.5),
        ("−1,5E3", ",", -1500),
        ("12.5%", ".", 0.125),
        ("1,5", ".", None),
        ("1 2", ".", None),
        ("1_000", ".", None),
        ("5'11", ".", None),
    ],
)
def test_numbers_as_people_write_them(cell, decimal, value):
    assert parse(cell, decimal) == value


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("a;kind\n1.234;x\n2.500;y\n", "Row 2, column “a”: “1.234” could be"),
        (CLEAN.replace("4.5", '"4,5"'), "Row 5, column “a”: “4,5”"),
        (CLEAN.replace("1.5", "l.5"), "Row 2, column “a”: “l.5”"),
        (CLEAN.replace("20", "inf"), "Row 2, column “b”"),
        (CLEAN.replace("3.5,40", "3,5,40"), "Row 4 has 4 cells"),
        (CLEAN.replace("3.5,40", "3.5"), "Row 4 has 2 cells"),
        (CLEAN.replace("3.5", '"3.5'), "Row 4: a quotation mark"),
        ("a,b\n", "no rows"),
        ("kind\nx\ny\nx\n", "No column is left"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a table"),
        (b"PK\x03\x04broken", "not a table"),
    ],
    ids=range(11),
)
def test_a_wrong_or_ambiguous_file_names_the_cause(content, words):
    with pytest.raises(Problem, match=words):
        read(content)


@pytest.mark.parametrize(
    ("content", "features", "rows"),
    [
        ("country,2019,2020\nA,1,2.5\nB,4,3.5\nC,2,1.5\n", ["country", "2019"], 3),
        ("0,1,2\n0.5,1.5,0\n2.5,3.5,1\n1.5,0.5,1\n", ["0", "1"], 3),
        ("0,1,2\n5,1,0\n2,3,1\n1,0,1\n", ["column 1", "column 2"], 4),
        (",colour,kind\n" + "a,red,x\nb,blue,y\n" * 3, ["column 1", "colour"], 6),
        ("Samples,12\nwho,b,kind\n" + "p,1,x\nq,2,y\n" * 3, ["who", "b"], 6),
        ("a,tags,kind\n" + "1,p|q,x\n2,q|r,y\n" * 3, ["a", "tags"], 6),
        ("a,tags,kind\n" + "1,p;q,x\n2,q;r,y\n" * 3, ["a", "tags"], 6),
        ("Class 3, spring\nBy Kim, Lee\na;kind\n" + "1,5;x\n2,5;y\n" * 9, ["a"], 18),
        ("level,b,kind\n" + "good,1,x\naverage,2,y\n" * 3, ["level", "b"], 6),
        ("who,b,kind\n" + "Ann,1,x\nBo,2,y\n" * 3 + "Max,3,x\n", ["who", "b"], 7),
    ],
    ids=range(10),
)
def test_headers_and_rows_that_look_like_each_other(content, features, rows):
    summary = read(content)[1]
    assert (summary.features, summary.rows) == (features, rows)


def test_a_true_number_is_never_read_as_thousands():
    book = workbook(data=[["a", "b", "kind"], [1.234, "2,5", "x"], [2.345, "3,5", "y"], [3.456, "4,5", "y"]])
    assert read(book)[1].preview[0] == read(book, decimal=",")[1].preview[0] == [1.234, 2.5, "x"]
    assert cells_from_rows([[1.234, "2,5"]], [Column(name="a"), Column(name="b")]).tolist() == [[1.234, 2.5]]
    with pytest.raises(Problem, match="Choose the decimal mark"):
        read('a,b,kind\n1.234,"2,5",x\n2.345,"3,5",y\n')


@pytest.mark.parametrize("label", ["Raë Lébî-Moçmämä", "β", "µg", "顿节", "키"])
def test_utf_8_is_never_taken_for_another_encoding(label):
    assert label in read(CLEAN.replace("x", label))[1].classes


def test_genotypes_keep_their_case():
    assert read("a,genes\n1,AA\n2,Aa\n3,aa\n")[1].classes == ["AA", "Aa", "aa"]


@pytest.mark.parametrize(
    ("content", "row_numbers"),
    [
        ("level,b\ngood,1\naverage,2\n", [2, 3]),
        ("level,b\ngood,1\ngood,2\naverage,\n", [2, 3, 4]),
        ("New pupils\nlevel,b\ngood,\naverage,2\nTotal,2\n", [3, 4]),
        ("good,1\n", [1]),
        ("good,\naverage,2\ngood,3\n", [1, 2, 3]),
    ],
)
def test_no_row_to_predict_is_mistaken_for_a_title_or_a_total(content, row_numbers):
    schema = [Column(name="level", categories=["average", "good"]), Column(name="b")]
    assert read_new_table(read_sheet(content.encode()), schema, Choices()).layout.row_numbers == row_numbers


def test_choices_settle_what_the_file_cannot():
    assert read("a;kind\n1.234;x\n2.500;y\n", decimal=",")[1].preview[0] == [1234, "x"]
    assert read("a;b;kind\n1.234;0,5;x\n2.500;1;y\n")[1].preview[0] == [1234, 0.5, "x"]
    summary = read(CLEAN, target="B", features=["kind"], task="regression")[1]
    assert (summary.preview[0], codes(summary)) == (["x", 20], ["one_hot"])
    assert read("0,1,target\n" + CLEAN.partition("\n")[2])[1].features == ["0", "1"]
    book = workbook(
        notes=[["Read me"]], one=[["a", "k"], [1, "x"], [2, "y"]], two=[["b", "k"], [1, "x"], [2, "y"]]
    )
    assert (read(book)[1].features, read(book, sheet="two")[1].features) == (["a"], ["b"])


def test_missing_cells_are_filled_from_training_rows_alone():
    table, summary = read(AWKWARD)
    assert (summary.rows, codes(summary)) == (59, ["left_out.id", "no_target", "filled.mean", "one_hot"])
    data = dataset_from(table, validation=0.5, test=0.2, seed=3)
    assert (data.filled, len(data.columns)) == (1, 5)
    assert data.schema[0].fill == pytest.approx(data.train.x[:, 0].mean())
    assert data.schema[0].fill != pytest.approx(np.nanmean(table.cells[:, 0]))


def far_off_cell():
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = 1, 2
    book.save(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"1,2\n" * (13 * 2**20 + 1), "50 MB"),
        (lambda: b"1,2\n" * 3_000_000, "200,000 rows"),
        (lambda: b"1,2\r" * 3_000_000, "200,000 rows"),
        (lambda: b"1," * 6_000_000, "1,000"),
        (lambda: (b"1," * 200 + b"1\n") * 110_000, "20,000,000 cells"),
        (lambda: b"".join(b"%d,c%d\n" % (n, n % 101) for n in range(999)), "101 classes"),
        (far_off_cell, "200,000 rows"),
    ],
    ids=range(7),
)
def test_files_past_the_limits_are_refused_in_bounded_memory(make, words):
    raw = make()
    read(CLEAN)  # loads the encoding models
    tracemalloc.start()
    with pytest.raises(Problem, match=words):
        read(raw)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * len(raw) + 20 * 2**20


@given(
    st.lists(
        st.sampled_from([*',;\t"\n\n\n .-1123e%x', "NA", "total", "합", "\r", "nan", "1e999"]), max_size=60
    )
)
@settings(max_examples=1500)
def test_fuzzed_text_is_read_or_refused(pieces):
    with suppress(Problem):
        table, summary = read("".join(pieces))
        assert np.isfinite(dataset_from(table, 0.2, 0, 0).train.x).all()
        assert summary.rows == len(table.cells) > 0


@given(
    st.integers(0, 10**6), st.sampled_from([b"", b"9", b"<", b'"', b"Z", b"99999999999"]), st.integers(0, 2)
)
@settings(max_examples=500)
def test_a_damaged_workbook_is_read_or_refused(place, insert, cut):
    source, buffer = zipfile.ZipFile(FIXTURES / "tables" / "workbook.xlsx"), io.BytesIO()
    with source, zipfile.ZipFile(buffer, "w") as archive:
        for name in source.namelist():
            body, at = source.read(name), place % source.getinfo(name).file_size
            archive.writestr(name, body[:at] + insert + body[at + cut :] if "sheet" in name else body)
    with suppress(Problem):
        assert read(buffer.getvalue())[1].rows > 0
