"""The HTML report, in a real browser."""

import csv
import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from crawler.report.files import write_report
from crawler.result import Changes, UrlRow
from tests.report.test_files import SITE, finding, report, row
from tests.support import firefox
from tests.support.needs import program

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 375, "height": 667}
SOURCES = tuple(SITE + name for name in "abcdefg")
SHOP = report(
    [
        row("", depth=0, in_sitemap=True, standing="right", title="Tea Shop"),
        row("shop/tea/th%C3%A9", depth=3, in_sitemap=True, standing="right", links_in=8, sitemap_lastmod="2020-01-02"),
        row("shop/tea/green", depth=10, standing="missing", lastmod="2026-02-03T04:05:06Z"),
        row("shop/tea/green?page=2", depth=4, standing="missing"),
        row(
            "shop/old",
            "redirect",
            301,
            in_sitemap=True,
            standing="wrong",
            detail=f"it moved to {SITE}shop/tea/th%C3%A9",
            target=SITE + "shop/tea/th%C3%A9",
        ),
        row("blog/news", depth=2, standing="missing"),
        row("blog/" + "long" * 100, "not-found", 404, None),
    ],
    [
        finding("broken-link", "warning", SITE + "caf%C3%A9", f"Like {SITE}th%C3%A9.", found_on=SOURCES, links_in=188),
        finding("listed-redirect", url=SITE + "shop/old", fix="List its target.", file=SITE + "s.xml", line=7),
    ],
    started_at="2026-03-01T10:00:00Z",
    sitemap_state="declared",
    sitemap_urls=3,
    notes=["The crawl was cut by --max-pages. Raise --max-pages."],
)
MONTHLY = report(
    [row("")],
    [finding(url=SITE + "old", since="old"), finding(url=SITE + "new", since="new"), finding("orphan", since="old")],
    sitemap_urls=1,
    compared_with="2026-02-01T10:00:00Z",
)
MONTHLY.fixed = [finding("broken-link", url=SITE + "mended")]
ROWS = [row(f"s{n % 3}/p{n}", standing="missing", depth=n % 2) for n in range(450)]
LONG = report(ROWS, [finding("missing-page", "warning", page.url, "It is not there.") for page in ROWS])


def table_urls(page):
    return page.locator(".urls tbody th > :first-child")


def finding_urls(page):
    return page.locator(".cause tbody th > :first-child:visible")


def saved(part):
    """The rows of the CSV that a part of the page saves."""
    with part.page.expect_download() as download:
        part.get_by_text("Save as CSV").first.click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def copied(part):
    part.page.evaluate("void (setTimeout = () => 0)")  # or "Copied" could be gone before it is looked for
    part.get_by_text("Copy URLs").first.click()
    expect(part.get_by_text("Copied")).to_be_visible()
    return part.page.evaluate("navigator.clipboard.readText()").split("\n")


@pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["laptop", "phone"])
@pytest.mark.parametrize("subject", [SHOP, MONTHLY], ids=["audit", "monthly"])
def test_the_first_screen_has_the_verdict_and_the_first_fix(view, screen, subject):
    page = view(subject)
    page.set_viewport_size(screen)
    for place in [".sentence", ".figures", ".cause summary"]:
        expect(page.locator(place).first).to_be_in_viewport(ratio=0.99)


def test_a_finding_names_its_place_and_its_sources_open(view):
    page = view(SHOP)
    expect(page.locator(".masthead")).to_have_text("example.com Sitemap audit, 1 March 2026")
    for fix in ["List its target.", "Remove it."]:
        page.get_by_text(fix).click()
    expect(page.get_by_text("In /s.xml, line 7")).to_be_visible()
    expect(page.locator(".cause tbody tr").last).to_have_text("/caféLike /thé.Linked from /a, /b, /c and 185 more")
    page.get_by_text("and 185 more").click()
    expect(page.get_by_text("Linked from")).to_contain_text("/f, /g and 181 other pages")


def test_the_figures_lead_to_their_lists(view):
    page = view(SHOP)
    page.get_by_role("link", name="In the sitemap 3").click()
    expect(table_urls(page)).to_have_text(["/", "/shop/tea/thé", "/shop/old"])
    expect(table_urls(page).first).to_be_in_viewport()
    page.get_by_role("link", name="Errors 1").click()
    expect(page.locator(".cause:visible strong")).to_have_text(["Listed URL redirects"])
    page.get_by_role("button", name="Errors only").click()
    expect(page.locator(".cause:visible")).to_have_count(2)

    changes = ["added", "changed", "removed"]
    page = view(report([row(name, change=name) for name in changes], command="build", changes=Changes(1, 1, 1)))
    for change in changes:
        page.get_by_role("link", name=f"{change} 1").click()
        expect(table_urls(page)).to_have_text([f"/{change}"])


def test_a_comparison_opens_with_what_is_new_and_what_was_fixed(view):
    page = view(MONTHLY)
    expect(page.locator(".since h2")).to_have_text(["1 new finding since 1 February 2026", "1 fixed"])
    page.locator(".since p a").first.click()
    expect(finding_urls(page)).to_have_text(["/new"])
    page.locator(".since p a").last.click()
    expect(finding_urls(page)).to_have_text(["/mended"])


def test_a_chart_and_the_tree_narrow_each_other(view):
    page = view(SHOP)
    page.get_by_role("button", name="Missing from the sitemap 3").click()
    expect(page.locator(".tree div > :last-child > :last-child")).to_have_text(["3", "2", "1"])
    page.locator(".tree").get_by_text("/blog/").click()
    expect(table_urls(page)).to_have_text(["/blog/news"])
    expect(page.locator(".ring b")).to_have_text(["0", "1", "0", "1"])
    expect(page.locator(".chip")).to_have_text(["Missing from the sitemap", "In /blog/"])
    page.get_by_role("button", name="Missing from the sitemap 1", pressed=True).click()
    expect(table_urls(page)).to_have_count(2)
    page.get_by_role("button", name="Clear").click()
    expect(table_urls(page)).to_have_count(7)


def test_the_tree_shows_each_folders_own_shares_and_what_it_misses(view):
    page = view(SHOP)
    page.get_by_label("Sections in /shop/").click()
    expect(page.locator(".tree .label")).to_have_text(["Whole site", "/shop/", "tea/", "/blog/"])
    expect(page.locator(".tree b.missing")).to_have_text(["3", "2", "2", "1"])
    bar = page.locator(".stack").last
    assert bar.locator(".warning").bounding_box()["width"] == pytest.approx(bar.bounding_box()["width"] / 2, abs=2)


def test_back_a_reload_and_a_sent_link_keep_the_filters(view):
    page = view(SHOP)
    page.get_by_label("Standing").select_option("missing")
    page.locator(".tree").get_by_text("/shop/").click()
    page.get_by_role("searchbox").press_sequentially("page")
    address = page.url[page.url.index("#") :]
    page.reload()
    expect(table_urls(page)).to_have_text(["/shop/tea/green?page=2"])
    for count in [2, 3, 7]:
        page.go_back()
        expect(table_urls(page)).to_have_count(count)
    expect(page.get_by_label("Standing")).to_have_value("")
    page = view(SHOP, address)
    expect(table_urls(page)).to_have_text(["/shop/tea/green?page=2"])
    expect(page.get_by_role("searchbox")).to_be_in_viewport()


def test_an_address_that_makes_no_sense_does_no_harm(view):
    page = view(SHOP, '#at="]&urls=900-1&sort=-nothing&site=7&fix1=x&severity=constructor&constructor=name')
    expect(table_urls(page)).to_have_count(7)
    expect(page.locator(".cause:visible")).to_have_count(2)


def test_the_table_has_the_title_the_target_the_links_in_and_both_dates(view):
    page = view(SHOP)
    rows = page.locator(".urls tbody tr")
    expect(rows.nth(0)).to_contain_text("Tea Shop")
    expect(page.locator(".columns th")).to_contain_text(["Links in", "Page changed", "Sitemap's lastmod"])
    expect(rows.nth(1).locator(".number")).to_have_text(["200", "3", "8", "", "2020-01-02"])
    expect(rows.nth(2).locator(".number")).to_have_text(["200", "10", "", "2026-02-03", ""])
    expect(rows.nth(4).locator("small").first).to_have_text("it moved to /shop/tea/thé")
    for depths in (["0", "1", "2", "3", "4", "10", ""], ["10", "4", "3", "2", "1", "0", ""]):
        page.get_by_role("button", name="Depth").click()
        expect(page.locator("[data-label=Depth]")).to_have_text(depths)


def test_search(view):
    page = view(SHOP)
    for words, found in [
        ("THÉ rightly", ["/shop/tea/thé"]),
        ("old moved", ["/shop/old"]),
        ("tea shop 200 rightly", ["/", "/shop/tea/thé"]),
        ("Redirects", ["/shop/old"]),
        ("not-found", ["/blog/" + "long" * 100]),
        (SITE, ["/"]),
        (SITE + "shop/tea/th%C3%A9#reviews", ["/shop/tea/thé"]),
        ("http://www.example.com/shop/tea/green/?utm_source=mail&fbclid=1", ["/shop/tea/green"]),
        ("example.com/shop/tea/green?gclid=1&page=2", ["/shop/tea/green?page=2"]),
        ("/blog/news#top", ["/blog/news"]),
        ("http://example.com/shop/tea/gr", ["/shop/tea/green", "/shop/tea/green?page=2"]),
        ("?page", ["/shop/tea/green?page=2"]),
        ("coffee", []),
    ]:
        page.get_by_role("searchbox").fill(words)
        expect(table_urls(page)).to_have_text(found)
    expect(page.get_by_role("status")).to_have_text("Nothing matches.")


@pytest.mark.parametrize("place", [".urls", ".cause"])
def test_a_list_is_paged_shown_whole_copied_and_saved(view, place):
    part = view(LONG, "#fix1=open").locator(place)
    part.get_by_text("Next").click()
    expect(part.get_by_role("status")).to_have_text("26–50 of 450")
    expect(part.locator("tbody tr").first).to_be_in_viewport()
    assert [line["url"] for line in saved(part)] == copied(part) == [page.url for page in ROWS]
    part.get_by_text("Show all").click()
    expect(part.locator("tbody tr")).to_have_count(450)


def test_what_is_saved_obeys_the_filters_and_is_never_a_formula(view):
    texts = ["=1+1", " @SUM(A1)", '-"a",\n=b']
    page = view(report([row("a", title=text) for text in texts] + [row("b", "noindex")], [finding(url="=A1")]))
    page.get_by_label("Standing").select_option("listed")
    assert [line["title"] for line in saved(page.locator(".urls"))] == ["'=1+1", "' @SUM(A1)", '\'-"a",\\n=b']
    page.evaluate("delete Navigator.prototype.clipboard")  # as over plain HTTP
    page.get_by_text("Copy URLs").first.click()
    page.get_by_role("searchbox").press("ControlOrMeta+v")
    expect(page.get_by_role("searchbox")).to_have_value("'=A1")


def test_a_large_report_keeps_the_page_small(view):
    rows = [row(f"s{n % 500}/p{n}") for n in range(30_000)]
    page = view(report(rows, [finding(url=url.url) for url in rows]), "#fix1=open")
    assert page.locator("*").count() < 1000
    expect(page.get_by_text("Show 5,000 at a time")).to_have_count(2)
    page.get_by_text("and 490 smaller sections").click()
    expect(page.locator(".tree div")).to_have_count(501)
    page.get_by_role("searchbox").fill("p29999")
    expect(table_urls(page)).to_have_text(["/s499/p29999"])


def test_the_sites_text_stays_text(view):
    text = "javascript:0//\"'></script><!--<script><img src=x>{{ 1 }}\0\x1b\udce9\u202e"
    shown = "javascript:0//\"'></script><!--<script><img src=x>{{ 1 }}" + r"\x00\x1b\udce9\u202e"
    rows = [UrlRow(text, False, "invalid-url", None, None, text, text, text, title=text, target=text)]
    findings = [finding(url=text, message=text, fix=text, file=text, found_on=(text,))]
    hostile = report(rows, findings, site=text, error=text, notes=[text], sitemaps=[text])
    assert view([hostile]).locator(".ranking a").text_content() == shown
    page = view(hostile, "#fix1=open")
    assert page.title() == f"Sitemap audit: {shown}"
    for place in ["h1", ".about p", ".fix", ".cause td", ".urls tbody span", ".title", ".files li"]:
        assert shown in page.locator(place).first.text_content()
    assert page.locator("a:not([href^='#']), img").count() == 0


def test_no_option_of_ours_is_named(view):
    page = view([SHOP, report(error="It did not answer. Raise --timeout.")])
    assert "The crawl was cut by the page limit." in page.locator("main").text_content()
    assert not re.search(r"--\w", page.locator("main").text_content())


def test_several_sites_are_ranked_and_each_opens(view):
    failed = report(site="https://down.test/", error="The certificate has expired.", complete=False)
    page = view([SHOP, failed, report(site="https://bare.test/", sitemap_state="missing")])
    expect(page.locator(".ranking a")).to_have_text(["bare.test", "down.test", "example.com"])
    expect(page.locator(".sentence:visible")).to_contain_text("3 of 3 sites need attention")
    expect(page.locator(".ranking")).to_contain_text("The certificate has expired.")
    assert [line["errors"] for line in saved(page.locator(".ranking"))] == ["0", "0", "1"]
    page.get_by_role("link", name="example.com").click()
    page.get_by_role("link", name="In the sitemap 3").click()
    page.reload()
    expect(table_urls(page)).to_have_count(3)
    page.get_by_role("link", name="All sites").click()
    expect(page.locator("h1:visible")).to_have_text("3 sites")


@pytest.mark.parametrize(
    ("subject", "figures", "charts"),
    [
        (report(command="check", sitemap_urls=7), ["7", "0", "0"], []),
        (report(error="No answer."), [], []),
        (
            report([row("", depth=None, in_sitemap=True)], complete=False, sitemap_urls=7),
            ["7", "0", "0"],
            ["Coverage", "Status"],
        ),
        (
            report([row("", change="added")], command="build", changes=Changes(1, 2, 3)),
            ["1", "1", "2", "3", "0", "0"],
            ["Coverage", "Status", "Depth"],
        ),
        ([], [], []),
    ],
    ids=["check", "failed", "quick", "build", "no sites"],
)
def test_only_what_is_known_is_shown(view, subject, figures, charts):
    page = view(subject)
    expect(page.locator(".figures b")).to_have_text(figures)
    expect(page.locator(".chart h3")).to_have_text(charts)


def test_everything_fits_a_phone(view):
    page = view([SHOP], "#site=1&fix1=open&fix2=open&search=o")
    page.set_viewport_size({"width": 320, "height": 640})
    edges = page.locator("body *").evaluate_all("all => all.map(one => one.getBoundingClientRect().right)")
    assert max(edges) <= 320


def printed_pages(pdf):
    return subprocess.check_output([program("pdftotext"), "-layout", pdf, "-"], text=True).split("\f")


def assert_printed_in_full(pdf):
    """Of LONG, with its table filtered to one section."""
    pages = printed_pages(pdf)
    of_findings = [page for page in pages if "It is not there." in page]
    of_table = [page for page in pages if re.search(r"/s1/p\d+ +Missing from", page)]
    assert "Fix: Remove it." in pages[0]
    assert all("1–200 of 450" in page for page in of_findings)
    assert "".join(pages).count("It is not there.") == 200
    assert len(re.findall(r"/s1/p\d+ +Missing from", "".join(pages))) == 150
    assert min(len(of_findings), len(of_table)) > 1
    assert all("Page missing from the sitemap" in page and "What is wrong" in page for page in of_findings)
    assert all("URLs, filtered: In /s1/" in page and "Standing" in page for page in of_table)


def test_print_holds_every_finding_up_to_a_number_and_names_the_filter(view):
    page = view(LONG, "#section=/s1/")
    page.pdf(path="report.pdf")
    assert_printed_in_full("report.pdf")
    expect(page.locator("details[open]")).to_have_count(0)


def printed(page):
    page.pdf(path="report.pdf")
    return "".join(printed_pages("report.pdf"))


def test_a_filtered_list_is_printed_whole(view):
    rows = [row(f"p{n}", standing=["missing", "right"][n % 2]) for n in range(600)]
    assert len(set(re.findall(r"/p\d+ +Missing from", printed(view(report(rows), "#standing=missing"))))) == 300


def test_print_has_the_rows_that_are_on_the_screen(view):
    page = view(LONG, "#fix1=open&urls=426-450")
    page.locator(".cause").get_by_text("Show all").click()
    text = printed(page)
    assert text.count("It is not there.") == 450
    assert re.search(r"/s2/p449 +Missing from", text)


@pytest.mark.parametrize(("count", "is_unfolded"), [(40, False), (40, True), (120, True)])
def test_print_has_the_pages_that_link_to_a_broken_url(view, count, is_unfolded):
    sources = tuple(f"{SITE}from{n}x" for n in range(count))
    page = view(report(findings=[finding("broken-link", found_on=sources, links_in=count)]), "#fix1=open")
    if is_unfolded:
        page.get_by_text(f"and {count - 3} more").click()
    assert len(set(re.findall(r"from\d+x", re.sub(r"\s", "", printed(page))))) == count
    expect(page.locator(".cause small a")).to_have_count(count if is_unfolded else 3)
    assert tuple(line["found_on"] for line in saved(page.locator(".cause"))) == sources


def test_what_was_not_checked_is_beside_the_verdict_and_printed(view):
    page = view(report([row("")], unchecked=["9 URLs went unchecked."]))
    expect(page.locator(".verdict.neutral")).to_contain_text("9 URLs went unchecked.")
    assert "9 URLs went unchecked." in printed(page)


# Whether the element that has the focus can be seen, and is not under the bar of filters.
FOCUS_IS_IN_SIGHT = """() => {
  const box = document.activeElement.getClientRects()[0];
  const there = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  return document.activeElement !== document.body && document.activeElement.contains(there);
}"""


@pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_focus_stays_in_sight(view, screen):
    page = view(LONG, "#standing=missing&section=/s1/&search=p&severity=warning")
    page.set_viewport_size(screen)
    page.get_by_role("searchbox").focus()
    for _ in range(40):
        page.keyboard.press("Tab")
        assert page.evaluate(FOCUS_IS_IN_SIGHT)
    for name in "In /s1/", "Clear", "Warnings only":
        page.get_by_role("button", name=name).press("Enter")
        assert page.evaluate(FOCUS_IS_IN_SIGHT), name


def test_a_search_says_what_a_filter_hides(view):
    page = view(SHOP, "#standing=missing")
    page.get_by_role("searchbox").fill(SITE + "shop/old")
    expect(page.locator(".urls [role=status]")).to_have_text("A filter hides 1 URL that the search found.")
    page.get_by_role("button", name="Search all URLs").click()
    expect(table_urls(page)).to_have_text(["/shop/old"])


def test_the_ranking_is_printed_with_each_sites_findings(view):
    view([SHOP, MONTHLY]).pdf(path="report.pdf")
    ranking, *sites = printed_pages("report.pdf")
    assert ranking.startswith("2 sites")
    assert all(words in "".join(sites) for words in ["/mended", "line 7", "Coverage"])


def test_firefox_opens_and_prints_it():
    write_report(Path("report.html"), LONG)
    firefox.print_page(Path("report.html").resolve().as_uri() + "#section=/s1/", "report.pdf")
    assert_printed_in_full("report.pdf")
