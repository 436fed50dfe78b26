import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.lab import Lab
from tests.support import AWKWARD, csv_rows
from tools.harness import Server

ADDRESS = "http://teacher-pc:8000"  # only ever shown; nothing connects to it
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}

# The first four lessons: each neuron's weights and bias, then the answers to type.
BY_HAND = [
    ({"1-0": [1, 1, -0.5]}, []),
    ({"1-0": [None, None, -1.5]}, [-2, -1]),
    ({"1-0": [1, 1, -0.5]}, []),
    ({"1-0": [1, 1, -0.5], "1-1": [-1, -1, 1.5], "2-0": [1, 1, -1.5]}, []),
]


def open_class(visit, server, **options):
    teacher = visit(f"{server.url}/teacher#{server.teacher_secret}", **options)
    teacher.locator("#room-name").fill("3B")
    teacher.keyboard.press("Enter")
    expect(teacher.locator("#class-code")).not_to_be_empty()
    return teacher


def join(visit, server, teacher, nickname, **options):
    page = visit(f"{server.url}/join", **options)
    page.locator("#code").fill(teacher.locator("#class-code").inner_text())
    page.locator("#nickname").fill(nickname)
    page.keyboard.press("Enter")
    expect(page.locator("#member-text")).to_contain_text(nickname)
    return page


def test_a_teacher_and_three_students(visit, tmp_path):
    visit.expected_errors += ["WebSocket connection", "ERR_CONNECTION", "ERR_EMPTY_RESPONSE"]
    names = ["<img src=x>", "=1+1", "민지"]
    with Server(tmp_path, public_url=ADDRESS) as server:
        teacher = open_class(visit, server)
        assert server.teacher_secret not in teacher.url + teacher.content()
        expect(teacher.locator("#join-address")).to_have_text(f"{ADDRESS}/join")
        expect(teacher.locator("#qr")).not_to_have_js_property("naturalWidth", 0)
        pages = [join(visit, server, teacher, name) for name in names]
        teacher.get_by_role("button", name="Send everyone").click()
        first, second, _ = labs = [Lab(page) for page in pages]
        first.set_neuron(1, 0, 1, 1, -0.5)
        second.set_neuron(1, 0, 1, 1, -5)
        expect(first["#lesson-passed"]).to_be_visible()
        expect(teacher.locator("#board-rows th")).to_have_text(names)
        expect(teacher.locator('#board [data-stage="passed"]')).to_have_count(1)

        server.stop(kill=True)
        expect(second[".offline"]).to_be_visible()
        server.start()
        second.page.reload()
        Lab(second.page).set_neuron(1, 0, 1, 1, -0.9)
        expect(teacher.locator('#board [data-stage="passed"]')).to_have_count(2)

        teacher.get_by_role("button", name="Pause everyone").click()
        for lab in labs:
            expect(lab["#class-paused"]).to_be_visible()
            expect(lab["#undo"]).to_be_disabled()
            expect(lab["[data-control=play]:not([inert])"]).to_have_count(0)
        projected = Lab(
            visit(f"{server.url}/{teacher.locator('#board a').first.get_attribute('href')}", beside=teacher)
        )
        assert (projected.rows_right(), names[0] in projected.page.inner_text("body")) == (4, False)
        teacher.get_by_label("Hide names").check()
        expect(teacher.locator("#board-rows th").first).to_have_text("Student 1")
        with teacher.expect_download() as download:
            teacher.locator("#csv").click()
        rows = [row[:3] for row in csv_rows(download.value.path().read_bytes())[1:]]
        assert rows == [["<img src=x>", "1", "Passed"], ["'=1+1", "1", "Passed"], ["민지", "0", "Working"]]
        teacher.get_by_role("button", name="Delete class").click()
        teacher.locator("#ask-yes").click()
        expect(teacher.locator("#new-room")).to_be_visible()
        expect(first["#class-paused"]).to_be_hidden()


def tab_to(page, selector):
    for _ in range(80):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"{selector} cannot be reached by keyboard")


@pytest.mark.parametrize("by", ["keyboard", "touch"])
def test_lessons_one_to_four_need_no_mouse(visit, by):
    page = visit("lessons", **(PHONE if by == "touch" else {}))

    def reach(selector):
        expect(page.locator(selector).first).to_be_visible()
        page.locator(selector).first.tap() if by == "touch" else tab_to(page, selector)

    def press(selector):
        reach(selector)
        if by == "keyboard":
            page.keyboard.press("Enter")

    def type_into(selector, value):
        reach(selector)
        page.keyboard.press("Control+a")
        page.keyboard.type(str(value))

    press(".lesson-card")
    lab = Lab(page)
    for number, (neurons, answers) in enumerate(BY_HAND, 1):
        expect(lab["#lesson-number"]).to_have_text(f"Lesson {number}")
        expect(lab["#lesson-passed"]).to_be_hidden()
        for neuron, values in neurons.items():
            press(f"#neuron-{neuron}")
            lab.wait()
            for place, value in enumerate(values, 1):
                if value is not None:
                    type_into(f"#editor label:nth-child({place}) input", value)
            page.keyboard.press("Enter")
        for place, value in enumerate(answers, 1):
            type_into(f"#lesson-goal li:nth-child({place}) input", f"{value}\n")
        press("#lesson-next")
    page.goto(page.url + "lessons")
    expect(page.locator('[data-stage="passed"]')).to_have_count(4)


def test_korean_follows_the_browser_and_can_be_switched(visit):
    lab = Lab(visit("#lesson=slope", locale="ko-KR"))
    expect(lab["#lesson-title"]).to_have_text("학습에는 기울기가 필요하다")
    lab.press("한 에포크 진행")
    expect(lab["#findings"]).to_contain_text("계단 함수는")
    lab["#language"].click()
    expect(lab["#lesson-title"]).to_have_text("Learning needs a slope")
    expect(lab["#epoch"]).to_have_text("1")


def test_projector_mode_enlarges_the_text_and_still_fits(lab):
    before = lab["#play"].bounding_box()["height"]
    lab.press("Projector mode")
    assert lab["#play"].bounding_box()["height"] > 1.15 * before
    for part in ("#accuracy", "#network", "#boundary", "#curves"):
        expect(lab[part]).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, tmp_path, scheme):
    found = []

    def audit(page, ready):
        expect(page.locator(ready).first).to_be_visible()
        expect(page.locator("body.waiting")).to_have_count(0)
        for violation in Axe().run(page).response["violations"]:
            if violation["impact"] in ("serious", "critical"):
                found.append(
                    (ready, violation["id"], [node["html"][:150] for node in violation["nodes"][:2]])
                )

    with Server(tmp_path, public_url=ADDRESS) as server:
        teacher = open_class(visit, server, color_scheme=scheme)
        page = join(visit, server, teacher, "a", color_scheme=scheme)
        page.locator(".lesson-card").nth(1).click()
        audit(page, "#lesson-goal li")
        audit(teacher, "#board .picture")
        lab = Lab(page)
        lab.preset("all_ones")
        lab.unfold()
        lab.press("Pin this run")
        for tab, ready in {
            "step": "math",
            "matrices": "figure",
            "surface": ".main-svg",
            "space": "canvas",
            "gradients": ".main-svg",
            "scores": "td",
            "runs": "th",
            "predict": ".answer",
        }.items():
            lab[f"[data-tab={tab}]"].click()
            audit(page, f"#panel-{tab} {ready}")
        lab.preset("pencil")
        for opener, ready in {
            "[data-opens=gallery]": "#gallery",
            "#share-button": "#share",
            "#export-button": "#export",
            "#luck-button": "#luck-wall button",
            "#neuron-1-0": "#editor",
        }.items():
            lab[opener].click()
            audit(page, ready)
            page.keyboard.press("Escape")
        page.goto(f"{server.url}/sweeps")
        page.locator("#sweep-form .primary").click()
        audit(page, "#standings a")
        for path, ready in {"lessons": ".stage", "docs": ".opblock", "saved": ".item"}.items():
            page.goto(f"{server.url}/{path}")
            audit(page, ready)
        page.locator("#upload-file").set_input_files(
            {"name": "a.csv", "mimeType": "text/csv", "buffer": AWKWARD}
        )
        audit(page, "#upload-columns .column")
        for each in (page, teacher):
            each.close()
    assert found == []


@pytest.mark.parametrize("way_out", ["#lesson-leave", ".top nav a"])
def test_a_lesson_can_be_left_for_the_free_lab(visit, way_out):
    lab = Lab(visit("#lesson=and"))
    expect(lab[".curves"]).to_be_hidden()
    lab["#neuron-1-0"].click()
    expect(lab["#editor input"].last).to_be_focused()  # the bias, since the weights are locked
    lab.page.keyboard.press("Escape")
    lab[way_out].first.click()
    expect(lab["#lesson"]).to_be_hidden()
    lab.train(20)
    assert len(lab.chart("#curves")[0]) == 21
