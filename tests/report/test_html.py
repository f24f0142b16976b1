"""The HTML report, in a real browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from crawler.report.files import write_report
from crawler.result import Changes, UrlRow
from tests.report.test_files import SITE, finding, report, row
from tests.support.needs import program

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]
SHOP = report(
    [
        row("", depth=0, in_sitemap=True),
        row("shop/tea/th%C3%A9", depth=3, in_sitemap=True),
        row("shop/tea/green", depth=10, in_sitemap=False),
        row("shop/old", "redirect", 301, in_sitemap=True, detail="Moved to /shop/tea/"),
        row("blog/" + "long" * 100, "not-found", 404, None, in_sitemap=False),
    ],
    [
        finding("broken-link", "warning", SITE + "gone", found_on=(SITE + "a", SITE + "b")),
        finding("listed-redirect", url=SITE + "shop/old", fix="List its target.", file=SITE + "s.xml", line=7),
    ],
    started_at="2026-03-01T10:00:00Z",
    sitemap_state="declared",
    sitemap_urls=3,
)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=OFFLINE)


@pytest.fixture
def view(browser):
    """Opens a report. Any request, script error or breach of its policy fails the test."""
    page = browser.new_page(offline=True)
    path = Path("report.html").resolve()
    faults = []
    page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))

    def open_report(reports):
        write_report(path, reports)
        page.goto(path.as_uri())
        return page

    yield open_report
    page.close()
    assert not faults


def table_urls(page):
    return page.locator(".urls tbody th > :first-child")


def test_the_verdict_comes_first_and_findings_carry_their_fix(view):
    page = view(SHOP)
    expect(page.locator("header")).to_have_text("Sitemap audit example.com 1 March 2026")
    expect(page.locator("main section").first).to_contain_text("The sitemap needs fixing")
    expect(page.locator(".group summary")).to_contain_text(["List its target.", "Remove it."])
    page.get_by_text("Listed URL redirects").click()
    expect(page.get_by_text("In /s.xml, line 7")).to_be_visible()
    expect(page.locator(".group li").last).to_contain_text("Linked from /a, /b")


def test_a_chart_filters_the_table(view):
    page = view(SHOP)
    page.get_by_role("button", name="Missing from the sitemap 1").click()
    expect(table_urls(page)).to_have_text(["/shop/tea/green"])
    page.get_by_role("button", name="Redirect (3xx) 1").click()
    expect(table_urls(page)).to_have_text(["/shop/old"])
    page.get_by_role("button", name="Clear").click()
    expect(table_urls(page)).to_have_count(5)


def test_the_tree_unfolds_and_filters_the_table(view):
    page = view(SHOP)
    page.get_by_label("Sections in /shop/").click()
    expect(page.locator(".tree div")).to_have_text(["Whole site5", "/shop/3", "tea/2", "/blog/1"])
    page.locator(".tree").get_by_text("tea/").click()
    expect(table_urls(page)).to_have_text(["/shop/tea/thé", "/shop/tea/green"])


def test_search_and_sort(view):
    page = view(SHOP)
    for words, found in [
        ("THÉ", "/shop/tea/thé"),
        (SITE + "shop/tea/th%C3%A9", "/shop/tea/thé"),
        ("old moved", "/shop/old"),
    ]:
        page.get_by_role("searchbox").fill(words)
        expect(table_urls(page)).to_have_text([found])
    page.get_by_role("searchbox").fill("coffee")
    expect(page.get_by_text("Nothing matches.")).to_be_visible()
    page.get_by_role("searchbox").fill("")
    for depths in (["0", "1", "3", "10", ""], ["10", "3", "1", "0", ""]):
        page.get_by_role("button", name="Depth").click()
        expect(page.locator("[data-label=Depth]")).to_have_text(depths)


def test_a_large_report_keeps_the_page_small(view):
    rows = [row(f"s{n % 500}/p{n}") for n in range(100_000)]
    page = view(report(rows, [finding(url=url.url) for url in rows]))
    assert page.locator("*").count() < 1000
    page.locator(".urls").get_by_text("Next").click()
    expect(page.locator(".urls [role=status]")).to_have_text("26–50 of 100,000")
    page.get_by_role("searchbox").fill("p99999")
    expect(table_urls(page)).to_have_text(["/s499/p99999"])
    page.locator(".group summary").click()
    page.locator(".group").get_by_text("Next").click()
    expect(page.locator(".group [role=status]")).to_have_text("11–20 of 100,000")
    page.get_by_text("Show smaller sections (490)").click()
    expect(page.locator(".tree div")).to_have_count(21)


def test_the_sites_text_stays_text(view):
    text = "javascript:0//\"'></script><!--<script><img src=x>{{ 1 }}\0\x1b\udce9\u202e"
    shown = "javascript:0//\"'></script><!--<script><img src=x>{{ 1 }}" + r"\x00\x1b\udce9\u202e"
    rows = [UrlRow(text, False, "invalid-url", None, None, text, text, text)]
    findings = [finding(url=text, message=text, fix=text, file=text, found_on=(text,))]
    hostile = report(rows, findings, site=text, error=text, notes=[text], sitemaps=[text])
    assert view([hostile]).locator(".ranking a").text_content() == shown
    page = view(hostile)
    assert page.title() == f"Sitemap audit: {shown}"
    for place in ["h1", ".verdict .quiet", ".what .quiet", ".group li p", ".urls th > span", ".files li"]:
        assert page.locator(place).text_content() == shown
    assert page.locator("a, img").count() == 0


def test_several_sites_are_ranked_and_each_opens_below(view):
    failed = report(site="https://down.test/", error="The certificate has expired.", complete=False)
    page = view([SHOP, failed, report(site="https://bare.test/", sitemap_state="missing")])
    expect(page.locator(".ranking a")).to_have_text(["bare.test", "down.test", "example.com"])
    expect(page.locator(".ranking")).to_contain_text("The certificate has expired.")
    page.get_by_role("link", name="example.com").click()
    expect(table_urls(page).first).to_be_visible()


@pytest.mark.parametrize(
    ("subject", "figures", "charts"),
    [
        (report(command="check", sitemap_urls=7), ["7", "0", "0"], []),
        (report(error="No answer."), [], []),
        (
            report([row("", depth=None, in_sitemap=True)], complete=False, sitemap_urls=7),
            ["7", "1", "0", "0"],
            ["Coverage", "Status"],
        ),
        (
            report([row("", change="added")], command="build", changes=Changes(1, 2, 3)),
            ["1", "1", "2", "3", "0", "0"],
            ["Coverage", "Depth", "Status"],
        ),
    ],
    ids=["check", "failed", "quick", "build"],
)
def test_only_what_is_known_is_shown(view, subject, figures, charts):
    page = view(subject)
    expect(page.locator(".figures dd")).to_have_text(figures)
    expect(page.locator(".charts h2")).to_have_text(charts)


def test_printing_unfolds_everything_and_it_fits_a_phone(view):
    page = view([SHOP])
    page.set_viewport_size({"width": 320, "height": 640})
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.get_by_text("In /s.xml, line 7")).to_be_visible()
    assert (
        page.evaluate("Math.max(...[...document.querySelectorAll('body *')].map(e => e.getBoundingClientRect().right))")
        <= 320
    )
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(page.locator("details[open]")).to_have_count(0)
