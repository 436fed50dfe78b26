import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import Lab
from tools.harness import launch_chromium

LAPTOP = {"viewport": {"width": 1366, "height": 768}}

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def visit(browser, server):
    """Opens a page in a browser profile of its own, or in a tab `beside` another.

    Any console error or outside request fails the test.
    """
    contexts, faults = [], []

    def note_console(message):
        if message.type == "error" and not any(words in message.text for words in open_page.expected_errors):
            faults.append(message.text)

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            faults.append(request.url)

    def open_page(url="", beside=None, **options):
        contexts.append(beside.context if beside else browser.new_context(**LAPTOP | options))
        page = contexts[-1].new_page()
        page.on("console", note_console)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", note_request)
        page.goto(url if url.startswith("http") else f"{server.url}/{url}")
        return page

    open_page.expected_errors = []
    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def lab(visit):
    return Lab(visit())
