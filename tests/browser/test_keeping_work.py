"""Saving, and working in two tabs."""

from playwright.sync_api import expect

from tests.browser.lab import Lab
from tests.browser.test_own_data import downloaded
from tools.harness import Server


def save(lab, typed=""):
    """Returns the name that was offered."""
    lab.press("Save")
    expect(lab["#ask-name"]).to_be_focused()
    offered = lab["#ask-name"].input_value()
    lab.page.keyboard.type(f"{typed}\n")
    return offered


def saved_as(lab, name):
    expect(lab["#toast:visible"]).to_have_text(f"Saved as “{name}”.")
    lab["#toast"].click()


def test_a_named_run_is_replaced_only_after_asking(lab, visit):
    saved = visit("saved", beside=lab.page)
    lab.page.bring_to_front()
    save(lab, "Pea homework")
    saved_as(lab, "Pea homework")
    lab.choose("Iris")
    assert save(lab) == "Iris"
    saved_as(lab, "Iris")

    lab.press("Step one epoch")
    assert save(lab) == "Iris"
    expect(lab["#ask-title"]).to_contain_text("You already have a run called “Iris”")
    lab.page.keyboard.press("Enter")  # a stray Enter goes back to the name
    expect(lab["#ask-name"]).to_be_focused()
    lab.page.keyboard.press("Enter")
    lab.press("Replace")
    saved_as(lab, "Iris")
    expect(saved.locator("#named h3")).to_have_text(["Iris", "Pea homework"])
    expect(saved.locator("#named .item").first).to_contain_text("epoch 1")

    saved.locator("#named").get_by_role("button", name="Rename").first.click()
    saved.keyboard.type("Handed in\n")
    expect(saved.locator("#named h3").first).to_have_text("Handed in")
    save(lab, "Iris")
    saved_as(lab, "Iris")
    expect(saved.locator("#named h3")).to_have_text(["Iris", "Handed in", "Pea homework"])


def test_a_tab_catches_up_with_a_lesson_when_it_is_looked_at_again(visit):
    first = Lab(visit("#lesson=or"))
    second = Lab(visit("#lesson=or", beside=first.page))
    second.set_neuron(1, 0, 1, 1, -0.5)
    first.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(first["#toast"]).to_contain_text("in another tab")
    expect(first["#lesson-passed"]).to_be_visible()
    assert first.rows_right() == 4


def test_a_run_that_cannot_be_saved_is_offered_as_a_file(visit, tmp_path):
    with Server(tmp_path, max_owner_bytes=60_000) as server:
        lab = Lab(visit(server.url))
        lab.train(3000)
        expect(lab["#unsaved"]).to_contain_text("not being saved")
        name, content = downloaded(lab.page, "Download the run file")
        assert (name, content[:2]) == ("run.glassnet", b"PK")
        lab.page.close()
