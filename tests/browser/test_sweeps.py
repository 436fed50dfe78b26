from playwright.sync_api import expect

from tests.browser.lab import Lab


def test_was_it_luck(lab):
    lab["#units-0"].fill("2")
    lab["#units-0"].press("Enter")
    lab.press("Was it luck?")
    expect(lab["#luck-wall button"]).to_have_count(100)
    failures = lab["#luck-wall .failed"].count()
    assert 5 < failures < 70
    expect(lab["#luck-summary"]).to_contain_text(f"{100 - failures} of 100 seeds")
    assert all(lab.chart("#luck-curves"))
    lab["#luck-wall .failed"].last.click()
    lab.wait("state.frame.epoch === 1000")
    assert lab.rows_right() < 4


def test_the_sweeps_page(visit):
    page = visit("sweeps")
    page.locator("#values-0").fill("0.001, 1")
    page.locator("#values-1").fill("1 4")
    page.get_by_role("button", name="Run the sweep").click()
    expect(page.locator("#status")).to_have_text("40 of 40 runs · finished")
    expect(page.locator("#heat-map .heatmap-label")).to_have_count(4)
    first_row = page.locator("#standings tr").nth(1).locator("td")
    assert first_row.all_inner_texts()[:4] == ["1", "1", "4", "1"]
    page.get_by_role("button", name="Learning rate").click()
    expect(first_row.nth(1)).to_have_text("0.001")
    with page.expect_download() as download:
        page.locator("#csv").click()
    assert download.value.path().read_text().count("\n") == 41
    first_row.get_by_role("link").click()
    expect(Lab(page)["#epoch"]).to_have_text("1,000")


def test_a_sweep_starts_from_a_run_and_can_be_cancelled(lab, visit):
    lab.choose("Spiral")
    page = visit("sweeps", beside=lab.page)
    page.locator("#base").select_option(label="Spiral 2-12-8-1")
    page.get_by_role("button", name="Run the sweep").click()
    page.locator("#cancel").click()
    expect(page.locator("#status")).to_contain_text("cancelled")
    page.locator("#delete").click()
    page.keyboard.press("Enter")  # Cancel has the focus
    expect(page.locator("#ask")).to_be_hidden()
    page.reload()
    page.locator("#delete").click()
    page.locator("#ask-yes").click()
    expect(page.locator("#no-results")).to_be_visible()


def test_luck_with_no_validation_rows_says_that_it_is_training_accuracy(lab):
    lab.choose("Blobs")
    lab.type("data.validation", 0)
    lab.type("stop.epochs", 5)
    lab.press("Was it luck?")
    expect(lab["#luck-summary"]).to_contain_text("reached 90% training accuracy; always guessing gets 50%")


def test_luck_with_a_single_row_compares_losses(lab):
    lab.preset("two_outputs")
    lab.type("stop.epochs", 5)
    lab.press("Was it luck?")
    expect(lab["#luck-summary"]).to_contain_text("The final training loss ranges from")
    expect(lab["#luck-wall .failed"]).to_have_count(0)
