"""Encodings, workbooks as LibreOffice saves them, and files that are not tables."""

import io

import openpyxl
import pytest

from glassnet.messages import Problem
from tests.data.reading import CLEAN, codes, read, workbook
from tests.support import FIXTURES

WORDS = [
    ("cp949", "키 몸무게 결과 합격 불합격"),
    ("cp949", "국어 수학 성별 남 여"),
    ("cp932", "身長 体重 判定 低い 高い"),
    ("cp932", "年齢 収入 購入 はい いいえ"),
    ("gb18030", "身高 体重 结果 合格 不合格"),
    ("gb18030", "年龄 收入 购买 是 否"),
    ("big5", "身高 體重 結果 合格 不合格"),
    ("cp1251", "рост вес пол да нет"),
    ("cp1250", "výška váha výsledek prospěl neprospěl"),
    ("cp1250", "wzrost waga płeć mężczyzna kobieta"),
    ("cp1250", "magasság tömeg eredmény nő férfi"),
    ("cp1252", "año peso señal sí no"),
    ("cp1252", "età peso città sì no"),
    ("cp1252", "taille poids résultat réussi échoué"),
]


@pytest.mark.parametrize("rows", [6, 60, 3000])
@pytest.mark.parametrize(("encoding", "words"), WORDS)
def test_legacy_encodings(encoding, words, rows):
    first, second, target, *labels = words.split()
    lines = [f"{150 + n * 3.25},{45 + n * 7 % 30}.1,{labels[n % 2]}\n" for n in range(rows)]
    summary = read(f"{first},{second},{target}\n{''.join(lines)}".encode(encoding))[1]
    assert (summary.features, summary.target, summary.classes) == ([first, second], target, sorted(labels))
    assert codes(summary) == ["encoding"]


@pytest.mark.parametrize(
    ("name", "notes"),
    [
        ("merged.xlsx", ["skipped_rows"]),
        ("hidden-first.xlsx", ["sheet"]),
        ("side-note.xlsx", ["side_note"]),
        ("side-note.csv", ["side_note"]),
        ("two-row-header.xlsx", ["skipped_rows"]),
    ],
)
def test_what_libreoffice_saved(name, notes):
    summary = read((FIXTURES / "libreoffice" / name).read_bytes())[1]
    assert (summary.features, summary.target, codes(summary)) == (["height", "weight"], "team", notes)
    assert summary.preview == [[150.5 + n, 40 + n * 7 % 9, "red" if n < 5 else "blue"] for n in range(8)]


def test_a_workbook_keeps_the_percent_and_currency_signs_that_it_shows():
    found = read((FIXTURES / "libreoffice" / "formats.xlsx").read_bytes())[0]
    assert [column.unit for column in found.description.columns] == ["%", "", "$"]
    assert found.cells.tolist() == [[0.41, 6, 41387], [0.075, 2, 9000], [0.99, 3, -1250], [0.12, 5, 800]]


@pytest.mark.parametrize(
    ("number_format", "unit"),
    [
        ("0%", "%"),
        ("0.0%", "%"),
        ('0"%"', ""),
        ("#,##0.00 [$€-407]", "€"),
        ('#,##0"원"', "원"),
        ("[$-409]0.00", ""),
    ],
)
def test_number_formats(number_format, unit):
    rows = [["kind", 2024, "y"], *(["ab"[n % 2], 0.125 * n, "ccd"[n % 3]] for n in range(8))]
    book = openpyxl.load_workbook(io.BytesIO(workbook(cover=[["notes"]], data=rows)))
    for cell in book["data"]["B"][1:]:
        cell.number_format = number_format
    book.save(saved := io.BytesIO())
    found = read(saved.getvalue())[0]
    assert (found.description.features[1].name, found.description.features[1].unit) == ("2024", unit)
    assert found.cells[:, 1].tolist() == [0.125 * n for n in range(8)]


@pytest.mark.parametrize(("encoding", "title"), [("cp1254", "ağırlık"), ("mac_roman", "año")])
def test_an_encoding_that_is_never_guessed_can_be_chosen(encoding, title):
    content = CLEAN.replace("a,", f"{title},").encode(encoding)
    assert read(content, encoding=encoding)[1].features == [title, "b"]


@pytest.mark.parametrize("footer", [",24,210", "\nAll,24,210", ",,210", "Class average,4,35\nStd dev,1.9,19"])
def test_a_summary_row_is_known_by_its_sums_or_its_label(footer):
    content = "kind,a,b\nx,1.5,20\ny,2.5,10\nx,3.5,40\ny,4.5,30\nx,5.5,60\ny,6.5,50\n"
    summary = read(content + footer)[1]
    assert (summary.rows, codes(summary)[0]) == (6, "skipped_rows")


def test_a_hidden_sheet_can_still_be_chosen():
    content = (FIXTURES / "libreoffice" / "hidden-first.xlsx").read_bytes()
    assert read(content, sheet="old")[1].features == ["code"]


@pytest.mark.parametrize("gap", [[], [None]], ids=["adjoining", "apart"])
@pytest.mark.parametrize("place", [0, 1, 4])
def test_a_side_note_in_any_row(gap, place):
    rows = [line.split(",") for line in CLEAN.split()]
    rows[place] += [*gap, "ask the nurse"]
    found, summary = read(workbook(data=rows))
    assert (found.cells.tolist(), summary.target) == (read(CLEAN)[0].cells.tolist(), "kind")
    assert "ask the nurse" in summary.notes[0].message


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ('[{"a": 1, "b": "x"}, {"a": 2, "b": "y"}]', "JSON"),
        ('{\n  "a": [1, 2],\n  "b": ["x", "y"]\n}', "JSON"),
        ('{"a": 1, "b": "x"}\n{"a": 2, "b": "y"}\n', "JSON"),
        ("[[1, 2], [3, 4]]", "JSON"),
        ("<!DOCTYPE html>\n<html><table><tr><td>1</td></tr></table></html>", "HTML"),
        ("<table>\n<tr><td>1</td></tr>\n</table>", "HTML"),
        ("% Iris\n%\n@RELATION iris\n@ATTRIBUTE a NUMERIC\n@DATA\n1,x\n", "ARFF"),
        ('<?xml version="1.0"?><Workbook/>', "XML"),
        ("%PDF-1.7\n", "PDF"),
    ],
)
def test_other_formats_are_named(content, kind):
    with pytest.raises(Problem, match=f"This is {kind}, not a table"):
        read(content)


def test_an_empty_target_is_named():
    with pytest.raises(Problem, match="“spare” is empty"):
        read(
            CLEAN.replace("kind", "kind,spare").replace("x\n", "x,\n").replace("y\n", "y,\n"), target="spare"
        )
