import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab


def test_play_learns_xor(lab):
    before = lab.pixels("#boundary"), lab.pixels("#network")
    assert lab.rows_right() < 4
    lab.press("Play")
    lab.wait("state.frame.epoch > 250")
    lab.press("Pause")
    assert lab.rows_right() == 4
    assert before[0] != lab.pixels("#boundary")
    assert before[1] != lab.pixels("#network")
    for curve in lab.chart("#curves"):
        assert curve[-1] < curve[0] / 4


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_everything_fits_a_laptop_and_a_phone(visit, scheme):
    laptop = Lab(visit(color_scheme=scheme))
    for part in ("#play", "#network", "#boundary", "#curves"):
        expect(laptop[part]).to_be_in_viewport(ratio=1)
    expect(laptop["html"]).to_have_attribute("data-theme", scheme)
    phone = Lab(visit(color_scheme=scheme, viewport={"width": 390, "height": 844}, has_touch=True))
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 390


def test_the_theme_button_repaints_and_is_remembered(lab):
    light = lab.pixels("#network")
    lab.press("Light or dark")
    assert lab.pixels("#network") != light
    lab.page.reload()
    expect(lab["html"]).to_have_attribute("data-theme", "dark")


def test_keyboard_shortcuts(lab):
    def after(key):
        lab.page.keyboard.press(key)
        lab.wait()
        return lab.state("[state.frame.epoch, state.frame.playing, [...state.frame.weights]]")

    start = after("x")
    assert after("s")[0] == 1
    assert after("Space")[1]
    assert not after("Space")[1]
    assert after("r") == start
    assert after("n") != start
    assert after("Control+z") == start
    assert after("Control+Shift+z") != start


def test_speed_and_stop_epoch(lab):
    lab["#speed"].press("Home")
    expect(lab["#speed-text"]).to_have_text("0.25 epochs/s")
    lab.train(5000)
    expect(lab["#epoch"]).to_have_text("5,000")


def test_gates_can_be_built_by_hand(lab):
    lab["#activation-0"].select_option("step")
    lab["#activation-1"].select_option("step")
    lab["#fewer-0"].click()
    lab["#fewer-0"].click()
    lab.wait()
    lab.set_neuron(1, 0, 1, 1, -0.5)
    lab.set_neuron(1, 1, -1, -1, 1.5)
    lab.set_neuron(2, 0, 1, 1, -1.5)
    assert lab.rows_right() == 4
    expect(lab["#train-loss"]).to_have_text("0.000")
    lab.press("Remove a hidden layer")
    for gate, bias in (("OR", -0.5), ("AND", -1.5)):
        lab.choose(gate)
        lab.set_neuron(1, 0, 1, 1, bias)
        assert lab.rows_right() == 4


def test_clicking_an_edge_or_a_bias_edits_it(lab):
    lab.press("Remove a hidden layer")
    source, output = (lab[f"#neuron-{place}"].bounding_box() for place in ("0-1", "1-0"))
    middle = [(source[axis] + output[axis] + source["width"]) / 2 for axis in "xy"]
    for spot, value in ((middle, 7), ((output["x"] + 30, output["y"] + output["height"] + 10), -3)):
        lab.page.mouse.click(*spot)
        expect(lab["#editor input:focus"]).to_be_visible()
        lab.page.keyboard.type(f"{value}\n")
        lab.wait()
    assert lab.state("[...state.frame.weights]")[1:] == [7, -3]


def test_layers_and_neurons_come_and_go(lab):
    lab.press("Add a hidden layer")
    lab.press("Add a neuron to layer 2")
    lab.press("Remove a neuron from layer 1")
    expect(lab["#network-size"]).to_have_text("2-3-5-1 · 35 parameters")
    lab["#units-0"].fill("64")
    lab["#units-0"].press("Enter")
    expect(lab[".neuron"]).to_have_count(2 + 64 + 5 + 1)


def test_changes_made_while_training_are_marked_on_the_curve(lab):
    lab.press("Play")
    for setting, value in (("learning_rate", 0.2), ("momentum", 0.5), ("l2", 0.01)):
        lab.wait(f"state.frame.epoch > {lab.state('state.frame.epoch') + 5}")
        lab.type(f"training.{setting}", value)
    expect(lab["#curves .annotation-text"]).to_have_text(
        ["Learning rate 0.2", "Momentum 0.5", "L2 penalty 0.01"]
    )
    assert lab.state("state.frame.playing")


def test_curves_have_hover_log_scale_accuracy_and_detail_on_zoom(lab):
    lab.train(5000)
    lab.page.get_by_label("Log", exact=True).check()
    lab.wait()
    assert lab.chart("#curves", "chart.layout.yaxis.type") == "log"
    lab["#curves"].hover()
    expect(lab["#curves .hoverlayer"]).to_contain_text("validation")
    box = lab["#curves .nsewdrag"].bounding_box()
    lab.page.mouse.move(box["x"] + 100, box["y"] + 30)
    lab.page.mouse.down()
    lab.page.mouse.move(box["x"] + 118, box["y"] + 30, steps=3)
    lab.page.mouse.up()
    lab.wait("state.curves.train.epochs[0] > 0")
    assert lab.state("state.curves.train.epochs[1] - state.curves.train.epochs[0]") == 1
    lab.choose("Accuracy")
    assert lab.chart("#curves")[0][-1] == 1


def test_a_point_flows_through_the_graph_by_pointer_or_keyboard(lab):
    still = lab.pixels("#network")
    lab.page.mouse.move(*lab.spot(1, 0))
    expect(lab["#reading"]).to_have_text("Target 1, predicted 1")
    assert lab.pixels("#network") != still
    assert lab.state("state.frame.probe.activations[0]") == [1, 0]
    lab.page.mouse.move(0, 0)
    lab["#boundary"].press("ArrowRight")
    expect(lab["#reading"]).to_contain_text("Target 0")


def test_a_neuron_enlarges_and_a_control_explains_itself(lab):
    still = lab.pixels("#network")
    lab["#neuron-1-0"].hover()
    lab.wait()
    assert lab.pixels("#network") != still
    lab["#speed"].hover()
    expect(lab["#tooltip"]).to_contain_text("epochs to train each second")


def test_a_diverging_run_says_why_and_offers_a_remedy(lab):
    lab.preset("high_rate")
    lab.train(5000)
    expect(lab["#ending"]).to_contain_text("learning rate of 1 is too high")
    lab.press("Retry with a lower rate")
    expect(lab["#ending"]).to_be_hidden()
    lab.wait("state.frame.figures?.train_loss < 0.3")


def test_a_refusal_is_shown_and_the_control_goes_back(lab):
    lab.choose("RBF")
    lab["#more-0"].click()
    expect(lab["#toast"]).to_contain_text("only 4 different training rows")
    expect(lab["#units-0"]).to_have_value("4")


def test_the_api_page_works_offline(visit):
    expect(visit("docs").get_by_text("/api/train", exact=True).first).to_be_visible()
