"""The HTML report of 100,000 URLs and 30,000 findings, in Chromium: seconds until it is drawn, the median of three."""

import os
import shutil
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from crawler.findings import Finding
from crawler.report.files import write_report
from crawler.result import Report, Summary, UrlRow

URLS = 100_000
SITE = "https://www.harbour-coffee.example/"
FRAME = "() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def url(n):
    return f"{SITE}{['shop', 'journal', 'guides', 'th%C3%A9'][n % 4]}/c{n % 211}/washed-kenya-peaberry-{n}"


def rows():
    for n in range(URLS):
        row = UrlRow(url(n), True, None, 200, n % 8, url(n // 9), lastmod="2026-03-04T05:06:07Z", links_in=n % 50)
        row.standing = "wrong" if n % 10 == 0 else "missing" if n % 5 == 1 else "right"
        row.title, row.sitemap_lastmod = f"Washed Kenya peaberry {n} | Harbour Coffee", "2026-01-01"
        row.in_sitemap = row.standing != "missing"
        yield row


def steps(path):
    """Each is an event sent from inside the page, so that Playwright's own waits are not counted."""

    def click(selector):
        return lambda page: page.evaluate("selector => document.querySelector(selector).click()", selector)

    def search(text):
        script = "(box, text) => { box.value = text; box.dispatchEvent(new Event('input', {bubbles: true})) }"
        return lambda page: page.eval_on_selector("[type=search]", script, text)

    return {
        "open": lambda page: page.goto(path.as_uri()),
        "click in a chart": click("[name=standing][value=missing]"),
        "click in the tree": click("[value='/shop/']"),
        "clear": click("[name=clear]"),
        "sort by URL": click("[value=url]"),
        "first search": search("kenya"),
        "paste a URL": search(url(4321) + "?utm_source=mail"),
    }


def main():
    faulty = (row for row in rows() if row.standing != "right")
    findings = [Finding("missing-page", "warning", row.url, "No sitemap lists it.", "Add it.") for row in faulty]
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "report.html")
        write_report(path, Report(Summary(site=SITE, command="audit", listed=URLS), findings, rows))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(3):
            page = browser.new_page(offline=True)
            session = page.context.new_cdp_session(page)
            session.send("Performance.enable")
            for name, step in steps(path).items():
                before = clocks(session)
                step(page)
                page.evaluate(FRAME)
                times[name].append([now - then for now, then in zip(clocks(session), before, strict=True)])
            page.close()
        print(f"{path.stat().st_size / 1e6:.0f} MB, at a load of {os.getloadavg()[0]:.1f}.\n")
    print("| step | seconds | CPU seconds of the page's process |\n|---|---|---|")
    for name, runs in times.items():
        print(f"| {name} |", *(f"{median(column):.2f} |" for column in zip(*runs, strict=True)))


def clocks(session):
    metrics = {metric["name"]: metric["value"] for metric in session.send("Performance.getMetrics")["metrics"]}
    return metrics["Timestamp"], metrics["ProcessTime"]
