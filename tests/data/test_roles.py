"""What each column is taken for, and correcting that."""

import pytest

from glassnet.data.tables.choices import Choices
from glassnet.data.tables.preview import preview
from glassnet.messages import Problem
from tests.data.reading import codes, read

ROWS = 60
SIZE = [3.5 + n * 7 % 29 / 4 for n in range(ROWS)]
RESULT = ["pass" if size > 7 else "fail" for size in SIZE]


def table(**columns):
    """Each column is a list that repeats, or a function of the row's place."""
    cells = [
        [make(n) if callable(make) else make[n % len(make)] for n in range(ROWS)] for make in columns.values()
    ]
    rows = [list(columns), *zip(*cells, strict=True)]
    return "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in rows)


def beside(title, cells):
    return table(**{title: cells}, size=SIZE, result=RESULT)


def first_column(content, **choices):
    return read(content, **choices)[0].description.features[0]


@pytest.mark.parametrize(
    ("cells", "categories"),
    [
        (["NA", "EU", "AS"], ["AS", "EU", "NA"]),
        (["NA", "EMEA", "APAC", ""], ["APAC", "EMEA", "NA"]),
        (["Na", "K", "Ca"], ["Ca", "K", "Na"]),
        (["NA", "male", "female"], ["female", "male"]),
        (["NA", "YES", "NO"], ["NO", "YES"]),
        (["NA", "S", "C", "Q"], ["C", "Q", "S"]),
        (["0", "1", "2", "3+"], ["0", "1", "2", "3+"]),
        (["2", "4", "more"], ["2", "4", "more"]),
        (lambda n: "5 or more" if n == 9 else n % 5, ["0", "1", "2", "3", "4", "5 or more"]),
        (["1st", "2nd", "3rd"], ["1st", "2nd", "3rd"]),
        (["3A", "3A", "3B"], ["3A", "3B"]),
        (["Jan", "Feb", "Mar"], ["Feb", "Jan", "Mar"]),
        (["Market 1", "Junior 2"], ["Junior 2", "Market 1"]),
        (["x", "x", ""], ["", "x"]),
        (["✓", "", "", ""], ["", "✓"]),
    ],
)
def test_categories(cells, categories):
    assert first_column(beside("kind of", cells)).categories == categories


def test_what_na_means_can_be_chosen():
    assert first_column(beside("a", ["NA", "EU", "AS"]), na="missing").categories == ["AS", "EU"]
    assert first_column(beside("a", ["NA", "red", "blue"]), na="category").categories == ["NA", "blue", "red"]


@pytest.mark.parametrize(
    ("cells", "unit", "first"),
    [
        (lambda n: f"{150 + n * 7 % 34}cm", "cm", 150),
        (lambda n: f"{150 + n * 7 % 34}{' cm' * (n % 5 > 0)}", "cm", 150),
        (lambda n: f"{n * 7 % 34},5 kg", "kg", 0.5),
        (lambda n: f"{1 + n % 9} year{'s' * (n % 9 > 0)}", "years", 1),
        (lambda n: f"{n * 7 % 34 - 5}°C", "°C", -5),
        (lambda n: f"{40 + n * 7 % 34} m²", "m²", 40),
        (lambda n: f"{55 - n * 7 % 34}%", "%", 0.55),
        (lambda n: f"${1200 + n * 70 % 340:,}", "$", 1200),
        (lambda n: "90+" if n == 0 else 20 + n * 7 % 59, "", 90),
        (lambda n: "<0.01" if n % 9 == 0 else n * 7 % 59 / 10, "", 0.01),
    ],
)
def test_numbers_with_units_and_bounds(cells, unit, first):
    found, _ = read(beside("amount", cells))
    assert (found.description.features[0].unit, found.cells[0, 0]) == (unit, first)


@pytest.mark.parametrize(
    ("usual", "odd", "words"),
    [
        ("{}cm", "1.8m", "Row 9, column “a”: “1.8m” is not in cm"),
        ("{}%", "55", "“55” is not in %"),
        ("{}k", "860", "“860” is not in k"),
        ("{}", "55%", "“55%” is not a number like the rest"),
        ("${}", "€55", r"“€55” is not in \$"),
        ("{}cm", "17o cm", "“17o cm” is not a number"),
        ("{}", "15o", "“15o” is not a number"),
    ],
)
def test_a_cell_that_does_not_fit_is_named_and_can_count_as_missing(usual, odd, words):
    content = beside("a", lambda n: odd if n == 7 else usual.format(20 + n * 7 % 59))
    with pytest.raises(Problem, match=words):
        read(content)
    assert preview(content.encode(), "", Choices()).roles[0].role == "number"
    summary = read(content, numbers=["a"])[1]
    assert (summary.preview[7][0], "not_numbers" in codes(summary)) == (None, True)


@pytest.mark.parametrize(
    ("title", "cells", "reason"),
    [
        ("StudentNumber", lambda n: 9000 + n * 37 % 61, "id"),
        ("StudentNumber", lambda n: f"9.{n * 37 % 61:03}", "id"),
        ("student", lambda n: 20240000 + n * 37 % 61, "id"),
        ("학번", lambda n: 20240000 + n * 37 % 61, "id"),
        ("id", lambda n: "" if n == 5 else n, "id"),
        ("Kunde", lambda n: n + (n > 20), "id"),
        ("Ticket", lambda n: f"PC {n}" if n % 4 == 0 else 113000 + n * 37 % 61, "varied"),
        ("ref", lambda n: f"A/{n}" if n % 8 == 0 else 113000 + n * 37 % 61, "varied"),
        ("when", lambda n: f"{n % 9 + 1}-Mar-24", "date"),
        ("when", lambda n: f"March {n % 9 + 1}, 2024", "date"),
        ("when", lambda n: f"Mon, {n % 9 + 1} Apr 2024", "date"),
        ("when", lambda n: f"2024-0{n % 9 + 1}", "date"),
        ("Start date", lambda n: 20240301 + n % 9, "date"),
        ("when", lambda n: 20240301 + n % 9, "date"),
        ("lap", lambda n: f"1:{n % 40 + 10}", "date"),
        ("Matric", lambda n: 38240000 + n * 37 % 61, "id"),
        ("ZIP", lambda n: f"0{2134 + n * 37 % 61}", "varied"),
        ("Comment", lambda n: f"see note {n}" if n % 9 == 0 else "", "sparse"),
        ("Comment", lambda n: "late" if n % 9 == 0 else "", "sparse"),
        ("checked", ["yes"], "constant"),
        ("alive", ["yes" if result == "pass" else "no" for result in RESULT], "renames_target"),
        ("passed", [int(result == "pass") for result in RESULT], "renames_target"),
    ],
)
def test_columns_that_are_left_out_with_a_note_and_can_be_brought_back(title, cells, reason):
    content = beside(title, cells)
    summary = read(content)[1]
    assert (summary.features, codes(summary)) == (["size"], [f"left_out.{reason}"])
    assert read(content, text=[title])[1].features == [title, "size"]


@pytest.mark.parametrize(
    ("title", "cells"),
    [
        ("x", lambda n: n),
        ("day", lambda n: n + 1),
        ("Year", lambda n: 1960 + n),
        ("number of rooms", lambda n: n * 7 % 59),
        ("paid", lambda n: 100 + n * 7 % 61),
        ("band", [f"{result} {n % 2}" for n, result in enumerate(RESULT)]),
        ("mostly", ["no" if n == 3 else {"pass": "yes", "fail": "no"}[RESULT[n]] for n in range(ROWS)]),
    ],
)
def test_columns_that_stay(title, cells):
    assert read(beside(title, cells))[1].features == [title, "size"]


def test_a_counter_that_the_target_follows_is_an_input():
    assert read(table(Spannung=lambda n: n, size=SIZE, y=lambda n: n**2 / 7))[1].features == [
        "Spannung",
        "size",
    ]


def test_a_copy_of_an_amount_is_left_out_but_a_formula_for_it_stays():
    content = table(copy=SIZE, celsius=[(size - 32) / 1.8 for size in SIZE], fahrenheit=SIZE)
    assert read(content)[1].features == ["celsius"]


def test_the_target_in_thousands_is_left_out():
    content = table(rooms=[2, 3, 5], price_k=SIZE, price=[1000 * size for size in SIZE])
    assert read(content)[1].features == ["rooms"]


def test_times_are_minutes_if_they_cannot_be_clock_times_or_if_they_are_chosen():
    content = table(size=SIZE, lap=["1:30", "1:15.6"], finish=["36:45", "59:00", "1:02:30"])
    found, summary = read(content, numbers=["lap"])
    assert (summary.target, summary.task) == ("finish", "regression")
    assert found.cells[:3, 1:].tolist() == [[1.5, 36.75], [1.26, 59], [1.5, 62.5]]
    assert read(content, target="lap")[0].description.targets[0].unit == "min"


def test_a_word_among_many_marks_is_named_and_not_made_a_category():
    with pytest.raises(Problem, match="“absent” is not a number"):
        read(beside("mark", lambda n: "absent" if n % 7 == 0 else n % 16))


def test_a_number_that_stands_for_missing_is_pointed_out():
    assert codes(read(beside("age", lambda n: -999 if n % 9 == 0 else 20 + n * 7 % 59))[1]) == ["placeholder"]
    assert codes(read(beside("price", lambda n: 999 - n * 70 % 590))[1]) == []


@pytest.mark.parametrize(
    ("cells", "classes"), [(["1A", "2A"], ["1A", "2A"]), (["x", "x", ""], ["(blank)", "x"])]
)
def test_classes_are_named_as_the_file_has_them(cells, classes):
    assert read(table(size=SIZE, y=cells))[1].classes == classes


def test_a_target_whose_classes_hardly_repeat_is_pointed_out():
    summary = read(table(size=SIZE, said=lambda n: f"word {n % 40}"), target="said")[1]
    assert codes(summary) == ["many_classes"]


def test_the_only_input_is_never_left_out_as_a_renaming():
    assert read(table(gene=["AA", "aa"], colour=["purple", "white"]))[1].features == ["gene"]


def test_leaving_one_column_out_changes_no_other():
    content = table(id=lambda n: n, name=lambda n: f"P{n}x", age=[20, 31], size=SIZE, result=RESULT)
    assert read(content, left_out=["age"])[1].features == ["size"]


@pytest.mark.parametrize(
    ("title", "cells", "task"),
    [
        ("rings", lambda n: n * 7 % 17, "regression"),
        ("visits", lambda n: n % 5, "regression"),
        ("rating", lambda n: n % 5, "classification"),
        ("label", lambda n: n % 26, "classification"),
        ("children", lambda n: n % 2, "classification"),
    ],
)
def test_whole_numbers_as_a_target(title, cells, task):
    assert read(table(size=SIZE, **{title: cells}))[1].task == task


@pytest.mark.parametrize(
    ("last", "reason"),
    [
        ({"source": ["survey"]}, "constant"),
        ({"source": [1]}, "constant"),
        ({"said": lambda n: f"pupil {n} did well"}, "varied"),
        ({"spare": [""]}, "empty"),
        ({"flag": lambda n: "late" if n % 9 == 0 else ""}, "sparse"),
        ({"Remarks": ["ok", "late", "ok"]}, "remarks"),
        ({"when": lambda n: f"2024-03-{n % 9 + 10}"}, "date"),
        ({"ID": lambda n: n * 37 % 61}, "id"),
        ({f"pixel{k}": lambda n, k=k: (n * 31 + k * 17) % 255 for k in range(9)}, "series"),
    ],
)
def test_another_column_is_the_target_when_the_last_cannot_be(last, reason):
    summary = read(table(size=SIZE, result=RESULT, **last))[1]
    assert (summary.target, codes(summary)[0]) == ("result", f"target.{reason}")


def test_an_index_can_be_the_target():
    assert read(table(a=SIZE, b=RESULT, **{"air quality index": lambda n: n * 37 % 61}))[1].features == [
        "a",
        "b",
    ]


def test_a_short_series_may_end_in_the_target():
    marks = {f"G{k}": lambda n, k=k: (n * 31 + k * 17) % 19 for k in (1, 2, 3)}
    assert read(table(sex=["f", "m"], **marks))[1].target == "G3"


def test_several_targets():
    adder = "a,b,sum,carry\n0,0,0,0\n0,1,1,0\n1,0,1,0\n1,1,0,1\n"
    summary = read(adder, target=["sum", "carry"])[1]
    assert (summary.features, summary.targets, summary.task) == (["a", "b"], ["sum", "carry"], "regression")
    with pytest.raises(Problem, match="must all be numbers"):
        read(beside("a", [1, 2, 3]), target=["size", "result"])
