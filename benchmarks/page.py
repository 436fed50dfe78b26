"""The page in headless Chromium at 1366 × 768, with the server on the same machine."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any, get_args

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.figures import Figure
from benchmarks.tables import random_csv
from glassnet.lab.view import Tab
from tools.harness import Server, launch_chromium

# Gives the page `until(condition)`, which resolves once a drawn picture meets it, and counts pictures.
HOOKS = """async () => {
    const [{ state, subscribe }, { send, openLink }, { changeView }] = await Promise.all(
        ["store", "socket", "actions"].map((name) => import(`./static/js/${name}.js`)));
    const waiting = new Set();
    Object.assign(window, { state, send, openLink, changeView, pictures: 0 });
    subscribe(["frame"], () => {
        pictures += 1;
        for (const check of waiting) check();
    });
    window.until = (condition = () => true) => new Promise((resolve) => {
        const start = performance.now();
        const check = () => {
            if (!state.current || state.frame.replaying_to !== null || !condition()) return;
            waiting.delete(check);
            resolve(performance.now() - start);
        };
        waiting.add(check);
    });
}"""
EDIT = "{type: 'edit', edit: {kind: 'weight', layer: 0, unit: 0, value: Math.random()}}"


def visit(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(url)
    page.wait_for_selector("#curves .main-svg")
    page.evaluate(HOOKS)
    return page


def timed(page: Page, action: str, condition: str = "true") -> float:
    """Milliseconds from the action to the picture that shows it."""
    return float(page.evaluate(f"() => {{ {action}; return until(() => {condition}); }}"))


def open_run(page: Page, data: dict[str, str], hidden: list[int], epochs: int = 10**6) -> None:
    model = {"hidden": [{"units": units} for units in hidden]}
    opening = {
        "experiment": {"data": data, "model": model, "training": {"epochs": epochs}},
        "view": {"speed": None},
    }
    page.evaluate("(opening) => { send({type: 'open', opening}); return until(); }", opening)


def pace(page: Page, seconds: float = 5) -> tuple[float, float]:
    """Epochs and pictures a second."""
    reading = "[state.frame.epoch, pictures, performance.now() / 1000]"
    timed(page, "send({type: 'play'})")
    page.wait_for_timeout(500)
    before = page.evaluate(reading)
    page.wait_for_timeout(1000 * seconds)
    epochs, pictures, elapsed = (now - then for now, then in zip(page.evaluate(reading), before, strict=True))
    timed(page, "send({type: 'pause'})")
    return epochs / elapsed, pictures / elapsed


def loading(browser: Browser, url: str) -> Iterator[Figure]:
    drawn: list[Any] = []
    for _ in range(5):
        with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
            page.add_init_script("""new MutationObserver(() => {
                if (window.drawn || !document.querySelector(".neuron")) return;
                const files = ["navigation", "resource"].flatMap((t) => performance.getEntriesByType(t));
                window.drawn = [performance.now(), files.reduce((sum, file) => sum + file.transferSize, 0)];
            }).observe(document, { childList: true, subtree: true })""")
            page.goto(url)
            drawn.append(page.wait_for_function("() => window.drawn").json_value())
    yield Figure(
        "From opening the page to the drawn network", median(time for time, _ in drawn), "ms", at_most=1000
    )
    yield Figure("Transferred before that", drawn[-1][1] / 1000, "KB", at_most=150)
    for name, ready in (
        ("lessons", ".lesson-card"),
        ("sweeps", "#no-results"),
        ("saved", "#quota:not(:empty)"),
        ("teacher", "#locked-out"),
    ):
        with browser.new_page() as page:
            page.goto(f"{url}/{name}")
            shown = page.wait_for_function(
                f"() => document.querySelector('{ready}:not([hidden])') && performance.now()"
            )
            yield Figure(f"The {name} page", shown.json_value(), "ms")


def playing(page: Page) -> Iterator[Figure]:
    for name, hidden, least in (
        ("circles, 2-4-2-1", [4, 2], (900, 50)),
        ("deep, 2-8×6-1", [8] * 6, (300, 30)),
    ):
        open_run(page, {"name": "circles"}, hidden)
        epochs, pictures = pace(page)
        yield Figure(name, epochs, "epochs/s", least[0])
        yield Figure(f"{name}, at the same time", pictures, "pictures/s", least[1])
        yield Figure(
            f"{name}, a hand edit", median(timed(page, f"send({EDIT})") for _ in range(15)), "ms", at_most=50
        )
    timed(page, "openLink('preset=all_ones')")
    finish = timed(page, "send({type: 'play'})", "state.frame.epoch === 20000")
    yield Figure("The 20,000-epoch all-ones run", finish / 1000, "s", at_most=6)
    for tab in (tab for tab in get_args(Tab) if tab != "runs"):
        shown = timed(page, f"changeView({{tab: '{tab}'}})", f"state.panel?.{tab}")
        page.wait_for_timeout(1500)
        yield Figure(f"Its {tab} tab", shown, "ms", detail=f"{pace(page, 2)[1]:.0f} pictures/s while open")


def long_runs(page: Page, server: Server) -> Iterator[Figure]:
    def memory() -> tuple[float, float]:
        browser = page.context.new_cdp_session(page)
        browser.send("HeapProfiler.collectGarbage")
        workers = psutil.Process(server.process.pid).children()
        return browser.send("Runtime.getHeapUsage")["usedSize"] / 2**20, sum(
            w.memory_info().rss for w in workers
        ) / 2**20

    open_run(page, {"name": "xor"}, [4], epochs=10**6)
    first, before = pace(page, 3), memory()
    timed(page, "send({type: 'play'})", f"state.frame.epoch > {10**6 - 4.2 * first[0]}")
    last, after = pace(page, 3), memory()
    yield Figure(
        "A million-epoch run: pictures/s at its end against its start", 100 * last[1] / first[1], "%", 90
    )
    yield Figure("Its epochs/s likewise", 100 * last[0] / first[0], "%", 85)
    yield Figure("Growth of the page's heap", max(0, after[0] - before[0]), "MB", at_most=10)
    yield Figure(
        "Growth of the server, with the history file's pages", after[1] - before[1], "MB", at_most=100
    )

    open_run(page, {"name": "circles"}, [4, 2], epochs=100_000)
    before = memory()
    timed(page, "send({type: 'play'})", "state.frame.epoch === 100_000")
    seeks = [timed(page, f"send({{type: 'seek', epoch: {epoch}}})") for epoch in range(1023, 100_000, 7424)]
    yield Figure("The slowest seek in a 100,000-epoch circles run", max(seeks), "ms", at_most=200)
    with server.client() as api:
        stored = len(
            api.get(f"/api/runs/{page.evaluate('state.frame.saved_as')}/export/run.glassnet").content
        )
        yield Figure("That run as a file", stored / 2**20, "MB", at_most=20)
        table = api.post("/api/datasets", files={"file": random_csv(100_000, 30)}).json()["id"]
    open_run(page, {"id": table}, [30])
    yield Figure("Training on a 100,000 × 30 table", pace(page)[1], "pictures/s", 20)


def measure(folder: Path) -> Iterator[Figure]:
    with Server(folder) as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        yield from loading(browser, server.url)
        page = visit(browser, server.url)
        yield from playing(page)
        yield from long_runs(page, server)
