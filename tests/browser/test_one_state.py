"""The address, the caption and the controls say only what is true of the run on screen."""

from playwright.sync_api import expect

from glassnet.lab.links import Opening, write_link
from tests.browser.lab import Lab


def link_to(**opening):
    return write_link(Opening.model_validate(opening))


def test_a_link_leaves_the_address_when_its_run_changes_and_opens_again(visit):
    link = link_to(epoch=20)
    lab = Lab(visit(f"#{link}"))
    address, weights = lab.page.url, lab.state("[...state.frame.weights]")
    assert address.endswith(link)
    lab.set_neuron(1, 0, 1, 2, 3)
    assert "#" not in lab.page.url
    lab.page.goto(address)
    lab.wait("state.frame.shows_link")
    assert (lab.page.url, lab.state("[...state.frame.weights]")) == (address, weights)


def test_a_caption_goes_with_an_edit_and_comes_back_with_undo(lab):
    lab.preset("pencil")
    lab.type("training.learning_rate", 0.01)
    expect(lab["#preset-note"]).to_be_hidden()
    lab.press("Undo")
    expect(lab["#preset-note"]).to_be_visible()


def test_undo_after_a_locked_link_gives_back_the_controls(lab):
    lab.train(5)
    lab.page.evaluate("(link) => { location.hash = link; }", link_to(view={"locked": ["data"]}))
    lab.wait("state.view.locked.length")
    lab.press("Undo")
    assert lab.state("state.frame.epoch") == 5
    lab.choose("OR")


def test_the_lab_link_leads_back_to_the_work_in_progress(lab):
    lab.choose("Moons")
    lab.train(5)
    for page in ("Saved", "Lessons"):
        lab.page.get_by_role("link", name=page, exact=True).click()
        lab.page.get_by_role("link", name="Lab", exact=True).click()
        lab = Lab(lab.page)
        assert lab.state("[state.scene.experiment.data.name, state.frame.epoch]") == ["moons", 5]
    lab.press("Undo")
    assert lab.state("state.scene.experiment.data.name") == "xor"
