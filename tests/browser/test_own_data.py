import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab
from tests.support import AWKWARD, FIXTURES, ended, experiment, layers


def pick(page, content, name="own.csv"):
    page.locator("#upload-file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def give_role(lab, column, role):
    lab.page.get_by_role("radiogroup", name=column, exact=True).get_by_label(role).click()


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).first.click()
    return download.value.suggested_filename, download.value.path().read_bytes()


@pytest.fixture
def own(lab):
    lab.press("Your own data…")
    pick(lab.page, AWKWARD, "<b>own.csv")
    lab["#upload-use"].click()
    lab.wait("state.scene.title")
    return lab


def test_the_preview_shows_what_was_read_and_takes_choices(lab):
    lab.press("Your own data…")
    pick(lab.page, AWKWARD)
    expect(lab["#upload-preview th"]).to_have_text(["<b>x</b>", "=1+1", 'a"b', "결과"])
    expect(lab['[data-role="left_out"]']).to_contain_text("“id” is left out")
    give_role(lab, "=1+1", "Target")
    lab["#upload-task"].select_option("classification")
    expect(lab["#upload-summary"]).to_contain_text("one of 11 classes")
    give_role(lab, 'a"b', "Left out")
    expect(lab["#upload-preview th"]).to_have_text(["<b>x</b>", "결과", "=1+1"])
    give_role(lab, "id", "Number")
    expect(lab["#upload-preview th"]).to_have_text(["id", "<b>x</b>", "결과", "=1+1"])
    give_role(lab, "=1+1", "Category")
    expect(lab["#upload-preview th"]).to_have_text(["id", "<b>x</b>", "=1+1", "결과"])
    pick(lab.page, (FIXTURES / "tables" / "typo-in-number.csv").read_bytes())
    expect(lab["#upload-problem"]).to_contain_text("Row 4, column “height”")
    expect(lab["#upload-use"]).to_be_disabled()
    lab.press("Treat such cells as missing")
    expect(lab["#upload-preview tr"].nth(3)).to_contain_text("(missing)")
    expect(lab["#upload-use"]).to_be_enabled()


def test_a_half_adder_is_entered_as_a_table_with_two_targets(lab):
    lab.press("Your own data…")
    pick(lab.page, b"a,b,sum,carry\n0,0,0,0\n0,1,1,0\n1,0,1,0\n1,1,0,1\n")
    lab.page.get_by_label("Several targets").check()
    give_role(lab, "sum", "Target")
    expect(lab["#upload-summary"]).to_contain_text("“sum, carry”")
    lab["#upload-use"].click()
    lab.wait("state.scene.title")
    lab.train(500)
    for output, column in (("sum", "0110"), ("carry", "0001")):
        lab["#boundary-output"].select_option(label=output)
        expect(lab["#truth-rows td:nth-child(3)"]).to_have_text(list(column))
        assert lab.rows_right() == 4
    for tab in lab["[data-tab]"].all():
        tab.click()
        lab.wait("state.panel || state.view.tab === 'runs'")
    expect(lab[".answer .caption:first-child"]).to_have_text(["sum", "carry"])


@pytest.mark.parametrize("event", ["paste", "drop"])
def test_cells_can_be_pasted_and_files_dropped(lab, event):
    lab.page.evaluate(
        """(type) => {
            const [data, text] = [new DataTransfer(), "키\\t결과\\n1,5\\ta\\n2,5\\tb\\n3,5\\ta\\n"];
            if (type === "paste") data.setData("text/plain", text);
            else data.items.add(new File([text], "dropped.tsv"));
            const Event = type === "paste" ? ClipboardEvent : DragEvent;
            const carrying = { clipboardData: data, dataTransfer: data, bubbles: true };
            document.body.dispatchEvent(new Event(type, carrying));
        }""",
        event,
    )
    expect(lab["#upload-preview td"].first).to_have_text("1.5")


def test_names_stay_text_on_the_page_and_in_charts(own):
    expect(own["#filled-note"]).to_contain_text(": 1")
    expect(own["#data-name"]).to_contain_text("<b>own.csv")
    expect(own["#legend .name"]).to_have_text(["<i>no</i>", "=합격"])
    own.press("Error surface")
    expect(own["#surface-map .xtitle"]).to_have_text("<b>x</b> → h₁")


def test_every_export_downloads(own):
    own.train(200)
    own.press("Export")
    for button, ending in (
        ("NumPy script", "model.py"),
        ("ONNX", "model.onnx"),
        ("History", "history.csv"),
        ("Predictions", "predictions.csv"),
    ):
        assert downloaded(own.page, button)[0] == f"_b_own-{ending}"
    for button in ("Network", "Decision boundary", "Learning curves"):
        with own.page.expect_download() as download:
            own["#export"].get_by_role("button", name=button, exact=True).click()
        assert int.from_bytes(download.value.path().read_bytes()[16:20]) == 2400  # a PNG's width


def test_a_run_file_opens_in_another_browser(own, visit):
    own.train(30)
    own.press("Export")
    name, content = downloaded(own.page, "Run file")
    other = visit("saved")
    pick(other, content, name)
    other.wait_for_url(lambda url: "saved" not in url)
    assert Lab(other).state("state.frame.figures") == own.state("state.frame.figures")


def test_runs_are_named_listed_reopened_duplicated_and_deleted(lab, visit):
    lab.train(25)
    lab.press("Save")
    lab.page.keyboard.type("<b>mine\n")
    expect(lab["#toast"]).to_contain_text("Saved as")
    page = visit("saved", beside=lab.page)
    titles = page.locator("#named h3")
    for action, name in (("Duplicate", "second"), ("Rename", "third")):
        page.locator("#named").get_by_role("button", name=action).first.click()
        page.keyboard.type(f"{name}\n")
        expect(titles).to_have_text([name, "<b>mine"])
    page.locator("#named").get_by_role("button", name="Delete").first.click()
    page.locator("#ask-yes").click()
    expect(titles).to_have_text(["<b>mine"])
    expect(page.locator("#unnamed .picture")).to_have_count(1)
    expect(visit("saved").locator("#quota")).to_have_text("0 of 500 MB used")
    titles.locator("a").click()
    reopened = Lab(page)
    reopened.press("Step one epoch")
    assert len(reopened.chart("#curves")[0]) == 27


def test_a_network_too_wide_to_draw_shows_its_curves_and_results(api, visit):
    run = api.post("/api/runs", json=experiment(model={"hidden": layers(200)}, epochs=9)).json()
    ended(api, f"/api/runs/{run['id']}")
    page = visit(run["link"])
    expect(page.locator("#export-figures")).to_contain_text("XOR 2-200-1 · epoch 9")
    expect(page.locator("#export-curves")).not_to_have_js_property("naturalWidth", 0)


def test_sharing_an_uploaded_table_says_what_to_do_instead(own):
    own["#share-button"].click()
    expect(own["#share-problem"]).to_contain_text("Export a run file")
    expect(own["#share-copy"]).to_be_disabled()
