from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from crawler.report.files import write_report
from tests.support.needs import program

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]

expect.set_options(timeout=30_000)  # as for Playwright's other waits: a busy machine can take more than 5 seconds


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=OFFLINE)


@pytest.fixture
def view(browser):
    """Opens a report. Any request, script error or breach of its policy fails the test."""
    page = browser.new_page(offline=True, permissions=["clipboard-read", "clipboard-write"])
    path = Path("report.html").resolve()
    faults = []
    page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))

    def open_report(reports, address=""):
        write_report(path, reports)
        page.goto("about:blank")
        page.goto(path.as_uri() + address)
        return page

    yield open_report
    page.close()
    assert not faults
