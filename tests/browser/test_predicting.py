"""From a messy table to a prediction."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_own_data import downloaded, give_role, pick
from tests.data.reading import workbook
from tests.export.test_predicting import FEATURES, NEW, PEAS
from tests.support import csv_rows


def train_on_peas(lab, target, left_out):
    lab.press("Your own data…")
    pick(lab.page, PEAS.encode())
    give_role(lab, target, "Target")
    give_role(lab, left_out, "Left out")
    expect(lab["#upload-preview th"]).to_have_text([*FEATURES, target])
    lab["#upload-use"].click()
    lab.wait("state.scene.title")
    lab.press("Predict")
    expect(lab["#predict-answer"]).to_contain_text("not been trained")
    lab["#speed"].press("End")
    lab.press("Play")
    lab.wait("!state.frame.playing")


def entry(lab, column):
    return lab["#predict-entries"].get_by_label(column)


def test_a_class_comes_with_its_probability_and_its_baseline(lab):
    train_on_peas(lab, "colour", left_out="price")
    expect(lab["#accuracy-baseline"]).to_have_text("guessing 61.1%")
    for genes, colour in (("aa", "white"), ("Aa", "purple")):
        entry(lab, "genes").select_option(genes)
        expect(lab[".answer"]).to_have_text(re.compile(rf"colour{colour}>?[89]\d.*% probability"))


def test_a_price_is_a_price_and_a_percentage_is_typed_as_one(lab):
    train_on_peas(lab, "price", left_out="colour")
    expect(lab["#r2"]).to_have_text(re.compile(r"0\.9[89]|1\.0"))
    expect(lab["#error-baseline"]).to_have_text(re.compile(r"guessing \$1\d\d,\d\d\d"))
    for typed, price in (("55", r"\$(4[89]|50)\d,\d\d\d"), ("80 %", r"\$7[0-3]\d,\d\d\d")):
        entry(lab, "water").fill(typed)
        expect(lab[".answer b"]).to_have_text(re.compile(price))
        expect(lab["#predict-answer .warning"]).to_have_count(0)
    entry(lab, "water").fill("550")
    expect(lab["#predict-answer .warning"]).to_contain_text("“water” is 550%, far outside")
    lab.press("Scores")
    expect(lab["#scores td"].last).to_contain_text("$")


@pytest.mark.parametrize("place", ["lab", "saved"])
def test_a_whole_file_is_previewed_and_comes_back_with_its_own_columns(lab, visit, place):
    train_on_peas(lab, "colour", left_out="price")
    page = lab.page if place == "lab" else visit("saved", beside=lab.page)
    page.get_by_role("button", name="Predict a whole file…" if place == "lab" else "Predict").first.click()
    expect(page.locator("#predict")).to_be_visible()
    sheets = {"one": [FEATURES, ["aa", "NA", 0.5, 30]], "all": [line.split(",") for line in NEW.splitlines()]}
    book = {"name": "new.xlsx", "mimeType": "application/zip", "buffer": workbook(**sheets)}
    page.locator("#predict-file").set_input_files(book)
    expect(page.locator("#predict-summary")).to_contain_text("1 of 1 rows")
    page.locator("#predict-sheet").select_option("all")
    expect(page.locator("#predict-notes")).to_contain_text("“Mars”, which the network has never seen")
    expect(page.locator("#predict-rows tr:not(.noted) td:first-child")).to_have_text(["", "3"])
    rows = csv_rows(downloaded(page, "Download the predictions")[1])
    assert (rows[2][0], rows[2][6], len(rows)) == ("007", "white", 9)
