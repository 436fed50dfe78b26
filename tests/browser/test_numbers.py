"""Typing numbers."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab

READINGS = [
    ("0,25", {}, 0.25),
    ("-1,5", {}, -1.5),
    ("−1.5", {}, -1.5),
    ("– 2", {}, -2),
    ("１．５", {}, 1.5),
    (",5", {}, 0.5),
    ("0,250", {}, 0.25),
    ("1.250", {}, 1.25),
    ("1e-3", {}, 0.001),
    ("1,234.5", {}, 1234.5),
    ("1.234,5", {}, 1234.5),
    ("20 000", {"whole": True}, 20000),
    ("20,000", {"whole": True}, 20000),
    ("$1,200.50", {"unit": "$"}, 1200.5),
    ("5m5", {"unit": "m"}, "number.not_a_number"),
    ("", {"optional": True}, None),
    ("", {}, "number.required"),
    ("1,250", {}, "number.unclear"),
    ("1.000", {"whole": True}, "number.unclear"),
    ("1,2,3", {}, "number.not_a_number"),
    ("1 2", {}, "number.not_a_number"),
    ("0x10", {}, "number.not_a_number"),
    ("1e999", {}, "number.not_a_number"),
    ("2,5", {"whole": True}, "number.not_whole"),
    ("-1", {"min": 0}, "number.too_small"),
    ("2", {"max": 1}, "number.too_large"),
]
LISTS = [
    ("0.1, 0.3,", [0.1, 0.3]),
    ("0,1 0,3", [0.1, 0.3]),
    ("0,1; 0,3", [0.1, 0.3]),
    ("0.1,0.3", [0.1, 0.3]),
    ("1,2,4", [1, 2, 4]),
    ("sgd,adam", ["sgd", "adam"]),
    ("0,25", "sweeps.unclear_list"),
    ("8,16, 32", "sweeps.unclear_list"),
    ("1,5; 2,5", [1.5, 2.5]),
]


def call(page, function, cases):
    script = f"""async (cases) => {{
        const {{ {function} }} = await import("./static/js/numbers.js");
        return cases.map((given) => {function}(...given)).map((read) => read?.key ?? read);
    }}"""
    return page.evaluate(script, [list(case[:-1]) for case in cases])


def test_what_is_read_from_each_spelling(lab):
    assert call(lab.page, "readNumber", READINGS) == [case[-1] for case in READINGS]
    assert call(lab.page, "readList", LISTS) == [case[-1] for case in LISTS]


@pytest.mark.parametrize("path", ["", "#lesson=and", "sweeps"])
def test_no_page_uses_the_browsers_own_number_box(visit, path):
    page = visit(path)
    expect(page.locator("input.number:visible").first).to_be_visible()
    expect(page.locator("input[type=number]")).to_have_count(0)


def test_a_setting_takes_a_comma_and_goes_back_after_a_refusal(lab):
    box = lab['input.number[data-setting="training.momentum"]']
    lab.type("training.momentum", "0,25")
    for typed, words in (("lots", "“lots” is not a number"), ("3", "at most 0.999"), ("", "needs a number")):
        lab.type("training.momentum", typed)
        expect(lab["#toast"]).to_contain_text(words)
        expect(box).to_have_value("0.25")
    box.press("ArrowUp")
    lab.wait()
    assert lab.state("state.scene.training.momentum") == 0.26


def test_a_weight_takes_a_true_minus_and_goes_back_after_a_refusal(lab):
    lab.set_neuron(1, 0, "-1,5", "−2", "0,25")
    assert lab.state("[0, 4, 8].map((index) => state.frame.weights[index])") == [-1.5, -2, 0.25]
    lab["#neuron-1-0"].click()
    box = lab["#editor input:focus"]
    expect(box).to_have_attribute("inputmode", "text")  # the keyboard that has a minus on every phone
    lab.page.keyboard.type("1,250\n")
    expect(lab["#toast"]).to_contain_text("could mean 1.25 or 1250")
    expect(box).to_have_value("-1.5")
    lab.wait("state.frame.weights[0] === -1.5")


def test_a_box_goes_back_when_the_server_refuses(lab):
    lab.choose("RBF")
    lab["#units-0"].fill("9")
    lab["#units-0"].press("Enter")
    expect(lab["#toast"]).to_contain_text("only 4 different training rows")
    expect(lab["#units-0"]).to_have_value("4")


def test_an_answer_takes_a_comma(visit):
    lab = Lab(visit("#lesson=backpropagation"))
    lab["#lesson-goal input"].first.fill("0,437")
    lab.page.keyboard.press("Enter")
    expect(lab["#lesson-goal li"].first).to_have_attribute("data-verdict", "met")
