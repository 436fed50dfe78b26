import re

import pytest
from playwright.sync_api import expect

from glassnet.service.presets import presets
from tests.browser.lab import Lab


def test_every_preset_opens_and_trains(lab):
    for name in presets():
        lab.preset(name)
        expect(lab["#preset-note"]).to_be_visible()
        lab["#step"].click()
        lab.wait("state.frame.epoch + state.frame.row > 0")


def test_every_dataset_works_with_every_model(lab):
    for kind in ("Perceptron", "RBF", "MLP"):
        lab.choose("XOR")
        lab.choose(kind)
        for choice in lab['[data-setting="data.name"]'].all():
            choice.click()
            lab["#step"].click()
            lab.wait("state.frame.epoch + state.frame.row > 0")
            expect(choice).to_be_checked()
            expect(lab["#toast"]).to_be_hidden()


def test_real_data_is_a_slice_with_scores_on_request(lab):
    lab.preset("cancer")
    expect(lab["#network-size"]).to_have_text("30-10-1 · 321 parameters")
    expect(lab["#boundary-note"]).to_contain_text("slice along two principal components")
    lab["#column-across"].select_option(label="mean area")
    expect(lab["#boundary-note"]).to_contain_text("other features at their means")
    lab.train(500)
    lab.press("Scores")
    expect(lab["#scores"]).to_contain_text("Validation: 89 of 91")
    expect(lab["#scores"]).not_to_contain_text("Test")
    lab.press("Score test rows")
    expect(lab['[data-split="test"]']).to_contain_text("of 114")
    lab.press("Step one epoch")
    expect(lab['[data-split="test"]']).to_have_count(0)
    lab.unfold()
    lab.page.get_by_role("checkbox", name="Scale inputs").click()
    expect(lab['[data-finding="unscaled_inputs"]']).to_be_visible()


def test_digits_shows_weight_images_and_misread_digits(lab):
    lab.choose("Digits")
    lab.train(5)
    expect(lab["#network-hint"]).to_contain_text("as an image")
    lab.press("Scores")
    expect(lab[".misread canvas"].first).to_be_visible()
    expect(lab[".confusion td"]).to_have_count(100)


def test_rbf_centres_are_dragged_resized_and_solved(lab):
    lab.preset("rbf")
    lab.drag(lab.state("state.frame.centres[0].at"), (-3, 3.5))
    centre = lab.state("state.frame.centres[0]")
    assert centre["at"] == pytest.approx([-3, 3.5], abs=0.06)
    lab.drag((centre["at"][0] + centre["radii"][0], centre["at"][1]), (-1, 3.5))
    assert lab.state("state.frame.centres[0].radii[0]") == pytest.approx(2, abs=0.1)
    lab.press("Solve by least squares")
    assert lab.state("state.frame.figures.val_accuracy") > 0.9


def test_the_perceptron_goes_row_by_row(lab):
    lab.preset("perceptron")
    expect(lab["#perceptron-note"]).to_contain_text("add (0, 0) to the weights and −0.5 to the bias")
    lab.press("Step one row")
    expect(lab["#epoch-detail"]).to_have_text("+ 1/4")
    expect(lab["#perceptron-note"]).to_contain_text("Mistakes so far: 1")
    lab.train(8)
    expect(lab["#perceptron-note"]).to_contain_text("Converged")
    lab.choose("XOR")
    lab.train(8)
    expect(lab["#perceptron-note"]).to_contain_text("in a cycle")


def test_softmax_shows_probability_bars(lab):
    lab.choose("Three blobs")
    lab["#boundary"].press("ArrowRight")
    expect(lab["#legend .share"].last).to_contain_text("%")
    shares = [float(text.rstrip("%")) for text in lab["#legend .share"].all_inner_texts()]
    assert (len(shares), sum(shares)) == (3, pytest.approx(100, abs=1.5))


def test_regression_draws_a_fit(lab):
    for name in ("Wave", "Hills"):
        lab.choose(name)
        before = lab.pixels("#boundary")
        lab.train(30)
        assert lab.pixels("#boundary") != before
        assert lab.state("'fit' in state.frame.picture") == (name == "Wave")
        expect(lab["#accuracy"]).to_be_hidden()


def test_features_views_dropout_and_early_stopping(lab):
    lab.preset("overfitting")
    lab.unfold()
    lab.press("x₁·x₂")
    expect(lab["#network-size"]).to_contain_text("3-12-12-1")
    for name in ("Hard threshold", "Validation"):
        before = lab.pixels("#boundary")
        lab.page.get_by_role("checkbox", name=name).click()
        lab.wait()
        assert lab.pixels("#boundary") != before
    lab.type("training.dropout", 0.1)
    lab.type("training.patience", 20)
    lab.train(5000)
    expect(lab["#ending"]).to_contain_text("Stopped early")


def points(lab):
    return lab.state(
        "[...state.plot.train.y].map((y, i) => [state.plot.train.u[i], state.plot.train.v[i], y])"
    )


def test_points_are_drawn_moved_relabelled_and_erased_while_it_trains(lab):
    lab.press("Play")
    lab.press("Draw points")
    lab.page.mouse.click(*lab.spot(0.5, 0.5))
    lab.wait()
    assert points(lab)[4] == pytest.approx([0.5, 0.5, 1], abs=0.02)
    lab.press("0")
    lab.page.mouse.click(*lab.spot(0.5, 0.5))
    lab.press("Inspect and move points")
    lab.drag((0.5, 0.5), (1.3, 0.5))
    assert points(lab)[4:] == [pytest.approx([1.3, 0.5, 0], abs=0.02)]
    lab.press("Erase points")
    lab.page.mouse.click(*lab.spot(1.3, 0.5))
    lab.wait()
    assert (len(points(lab)), lab.state("state.frame.playing")) == (4, True)
    lab.press("Undo")
    lab.press("Undo")
    assert points(lab)[4] == pytest.approx([0.5, 0.5, 0], abs=0.02)


def test_points_are_drawn_by_touch(visit):
    lab = Lab(visit(viewport={"width": 390, "height": 844}, has_touch=True))
    lab.page.get_by_role("button", name="Draw points").tap()
    lab.page.touchscreen.tap(*lab.spot(0.5, 1.2))
    lab.wait("state.scene.rows[0] === 5")
    assert points(lab)[4] == pytest.approx([0.5, 1.2, 1], abs=0.02)


def test_a_link_gives_the_same_numbers_in_a_new_browser(lab, visit):
    lab.set_neuron(1, 0, 1, 2, 3)
    lab.train(40)
    lab.drag((1, 1), (1.2, 1.3))
    lab.train(90)
    lab.link()
    lab["#share summary"].click()
    lab['[data-share="layers"]'].select_option("locked")
    lab['[data-share="data"]'].select_option("hidden")
    lab.wait()
    copy = Lab(visit(lab.link()))
    copy.wait()
    numbers = (
        "[state.frame.epoch, state.frame.figures, [...state.frame.weights], [...state.curves.train.values]]"
    )
    assert copy.state(numbers) == lab.state(numbers)
    expect(copy[".datasets"]).to_be_hidden()
    expect(copy["#more-0"]).to_have_count(0)
    expect(copy["#add-layer"].locator("..")).to_have_attribute("inert", "")


def test_the_embed_code_works_in_another_page(lab, browser):
    lab.link()
    lab["#share-embed"].check()
    expect(lab["#share-text"]).to_have_value(re.compile("^<iframe"))
    with browser.new_page() as notes:
        notes.set_content(lab.link())
        embedded = notes.frame_locator("iframe")
        embedded.locator("#step").click()
        expect(embedded.locator("#epoch")).to_have_text("1")
        expect(embedded.locator(".top")).to_be_hidden()


def test_a_damaged_link_says_so_and_opens_the_usual_lab(visit):
    lab = Lab(visit("#v1.eNqrVkrLz1eyUkpKLFKq"))
    expect(lab["#toast"]).to_contain_text("damaged")


def test_the_gallery_shows_where_each_preset_ends_up(lab):
    lab.press("Gallery")
    expect(lab["[data-preset] canvas"]).to_have_count(lab["[data-preset]"].count())


def test_the_inputs_can_be_made_the_targets_and_back(lab):
    lab.choose("Iris")
    lab.unfold()
    for shape in ("4-2-4", "4-6-3"):
        lab.page.get_by_label("Reconstruct the inputs").click()
        expect(lab["#network-size"]).to_contain_text(shape)
        lab.press("Step one epoch")
