import re

import pytest
from playwright.sync_api import expect

NUMBER = re.compile(r"\(?−?(\d[\d,]*(\.\d+)?(e[+−-]?\d+)?|½)\)?")


def results_shown(lab):
    """Every number must be one: the page prints a NaN or a missing value as a dash."""
    numbers = lab["#step-work mn, #step-chain mn"].all_text_contents()
    assert [text for text in numbers if not NUMBER.fullmatch(text)] == []
    expect(lab["#step-work"]).not_to_contain_text(re.compile("NaN|undefined|–"))
    return lab["#step-work .result"].all_text_contents()


def walk(lab):
    """The results shown in each phase of the worked step."""
    expect(lab["#step-title"]).to_contain_text("1/")
    phases = [results_shown(lab)]
    while lab["#step-next"].is_enabled():
        lab.press("Next phase")
        phases.append(results_shown(lab))
    return phases


def test_the_worked_step_shows_the_check_values(lab):
    lab.preset("pencil")
    _, hidden, _, output, loss, delta, hidden_deltas, gradients, _, _ = walk(lab)
    assert (hidden, output, loss, delta) == (["0.62246"] * 2, ["0.43657"], ["0.15872"], ["−0.13859"])
    assert (hidden_deltas, gradients[0]) == (["−0.03257"] * 2, "−0.08627")
    expect(lab["#step-work"]).to_contain_text("from 0.15872 to 0.12203")
    lab.press("h₁ → output")
    expect(lab["#step-chain .result"]).to_have_text(["−0.08627"] * 2)
    lit = lab.pixels("#network")
    lab.press("Previous phase")
    assert lab.pixels("#network") != lit
    lab.press("Apply")
    assert walk(lab)[4] == ["0.12203"]


@pytest.mark.parametrize(
    ("name", "phases"),
    [
        ("perceptron", 4),
        ("rbf", 10),
        ("digits", 10),
        ("overfitting", 13),
        ("half_adder", 10),
    ],
)
def test_the_worked_step_covers_every_model(lab, name, phases):
    lab.preset(name)
    lab.press("Worked step")
    results = walk(lab)
    assert len(results) == phases
    assert all(results)
    before = lab.state("[...state.frame.weights]")
    lab.press("Apply")
    assert lab.state("[...state.frame.weights]") != before


def test_matrices_are_numbers_when_small_and_heat_maps_when_large(lab):
    lab.press("Matrices")
    expect(lab["#matrices figcaption"].nth(1)).to_have_text("W₁ 2×4")
    expect(lab["#matrices canvas"]).to_have_count(0)
    curve = lab.pixels("#activation-curve")
    lab["#matrices-unit"].select_option("2")
    assert lab.pixels("#activation-curve") != curve
    lab.preset("cancer")
    lab.press("Matrices")
    expect(lab["#matrices figure:has(canvas)"].first).to_have_text("X 364×30")


def test_rewinding_branching_and_pinning(lab):
    lab.train(60)
    at_60 = lab.pixels("#boundary")
    lab.train(200)
    lab["#timeline"].fill("60")
    lab.wait("state.frame.epoch === 60")
    assert lab.pixels("#boundary") == at_60
    lab.type("training.learning_rate", 2)
    lab.train(100)
    lab.press("Pin this run")
    lab.press("New random weights")
    lab.press("Compare")
    expect(lab["#runs tr"].nth(1)).to_have_text("Learning rate20.52")  # this run, the branch and the pin
    expect(lab["#runs tr"].nth(2)).to_have_text("Weight seed100")
    assert len(lab.chart("#curves")) == 6
    lab.press("Run 2")
    expect(lab["#epoch"]).to_have_text("100")


def test_the_error_surface_draws_and_moves_the_weights(lab):
    lab.train(100)
    lab.press("Error surface")
    assert lab.chart("#surface-map", "chart.data[0].z.length") == 60
    assert lab.chart("#surface-relief", "chart.data.map((trace) => trace.type)") == ["surface", "scatter3d"]
    lab["#surface-across"].select_option("3")
    lab.wait("state.panel?.surface.weights")
    expect(lab["#surface-map .xtitle"]).to_have_text("x₁ → h₄")
    before = lab.state("[...state.frame.weights]")
    box = lab["#surface-map .nsewdrag"].bounding_box()
    lab.page.mouse.click(box["x"] + 20, box["y"] + 20)
    lab.wait("state.scene.experiment.edits.length")
    assert [i for i, weight in enumerate(lab.state("[...state.frame.weights]")) if weight != before[i]] == [
        0,
        3,
    ]


def test_hidden_space_moves_as_it_trains(lab):
    lab.press("Hidden space")
    expect(lab["#space-note"]).to_contain_text("straight line")
    before = lab.pixels("#space")
    lab.train(100)
    assert lab.pixels("#space") != before
    lab.press("Remove a hidden layer")
    expect(lab["#space-note"]).to_contain_text("no hidden layer")


def test_gradients_replace_the_weights_on_the_graph(lab):
    lab.train(100)
    lab.press("Gradients")
    assert [len(curve) for curve in lab.chart("#gradients")] == [101, 101]
    expect(lab["#network-hint"]).to_contain_text("gradients in place of weights")
    lab.press("Gradients")
    lab.press("Step one epoch")
    assert lab.state("'panel' in state.frame") is False


def test_a_finding_is_remedied_in_one_click(lab):
    lab.unfold()
    lab['[data-setting="start.init"]'].select_option("ones")
    expect(lab['[data-finding="identical_neurons"]']).to_contain_text("4 neurons in layer 1")
    lab.press("Use small random weights")
    expect(lab['#truth-rows [data-right="true"]']).to_have_count(4)
    expect(lab["[data-finding]"]).to_have_count(0)


def test_the_two_output_example_shows_its_well_known_numbers(lab):
    lab.preset("two_outputs")
    _, hidden, _, outputs, loss, deltas, *_ = walk(lab)
    assert (hidden, outputs, loss) == (["0.59327", "0.59688"], ["0.75137", "0.77293"], ["0.29837"])
    assert deltas == ["0.1385", "−0.0381"]
