"""On generated sites, the headline, the charts, the tree, the table, the findings, the CSV and the JSON all agree."""

import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import crawler
from crawler.report.charts import LEGENDS
from crawler.report.terminal import audit_lines
from tests.report.test_files import as_csv, as_json
from tests.report.test_html import saved
from tests.support.audited import declaring, index, urlset
from tests.support.site import Reply, page, plain, redirect

pytestmark = pytest.mark.usefixtures("short_waits")
OF_WRONG_ENTRIES = re.compile("listed-|soft-404|empty-page")


def grow(site, chance):
    """Give a site pages of every kind, link some, and list some in two sitemaps, one of which may be down."""
    paths = [f"/{chance.choice(['', 'shop/', 'shop/tea/', 'th%C3%A9/', 'private/'])}p{n}" for n in range(40)]
    kinds = {
        lambda: page(*chance.sample(paths, 3)): 14,
        lambda: page(head='<meta name="robots" content="noindex">'): 1,
        lambda: page(head=f'<link rel="canonical" href="{chance.choice(paths)}">'): 2,
        lambda: page(text="The same words."): 1,
        lambda: page(text="Sorry.", title="Page not found"): 1,
        lambda: redirect(chance.choice(paths)): 2,
        lambda: Reply("No.", chance.choice([404, 410, 403, 500, 522])): 3,
        lambda: plain("Not a page."): 1,
    }
    site.routes.update({path: chance.choices(list(kinds), list(kinds.values()))[0]() for path in paths})
    slashless = {f"/d{n}": redirect(f"/d{n}/") for n in range(chance.randint(0, 4))}
    folders = {f"{path}/": page(chance.choice(paths), f"/login?next={path}/") for path in slashless}
    site.routes.update(slashless | folders)
    listed = ["/", *slashless, *chance.sample(paths, chance.randint(2, 35))]
    site.routes.update(
        {
            "/": page(*folders, *chance.sample(paths, 20)),
            "/robots.txt": declaring(site, "/sitemap.xml", rules="Disallow: /private/"),
            "/sitemap.xml": index(site, "/one.xml", "/two.xml"),
            "/one.xml": urlset(site, *listed[::2], *listed[: chance.randint(0, 2)]),
            "/two.xml": urlset(site, *listed[1::2]) if chance.random() < 0.8 else Reply("No.", 500),
        }
    )


def run(job, url, **options):
    """In a thread of its own, since Playwright keeps an event loop in this one."""
    with ThreadPoolExecutor() as thread:
        return thread.submit(job, url, **options).result()


def numbers(locator):
    return [int(re.sub(r"\D", "", text) or 0) for text in locator.all_text_contents()]


def filled(lines):
    """CSV rows without their empty cells, or what only the file of a whole report has."""
    return [{key: cell for key, cell in line.items() if cell and key not in ("site", "kind")} for line in lines]


def with_links(sheet, kind):
    """The rows of one kind, each followed by those of its further linking pages."""
    owner = None
    return [line for line in sheet if (owner := owner if line["kind"] == "link" else line["kind"]) == kind]


def assert_the_terminal_agrees(report, standings, findings):
    first, *lines = audit_lines(report)
    for standing, words in {
        "right": r"has (\d+)",
        "missing": r"lacks (\d+)",
        "misspelt": r"misspells (\d+)",
        "wrong": r"lists (\d+)",
    }.items():
        assert sum(map(int, re.findall(words, first))) == standings[standing], first
    for pages in re.findall(r"the site's (\d+)", first):
        assert int(pages) == standings["right"] + standings["missing"] + standings["misspelt"]
    for standing, words in ("unverified", "could not be verified"), ("unchecked", "went unchecked"):
        assert sum(map(int, re.findall(rf"(\d+) URLs? {words}", "\n".join(lines)))) == standings[standing]
    headings = re.findall(r"^(?:error|warning): .* \((\d+)", "\n".join(lines), re.MULTILINE)
    assert sorted(map(int, headings)) == sorted(Counter(found["cause"] for found in findings).values())


def assert_views_agree(report, view):
    data, sheet, shown = as_json(report), as_csv(report), view(report)
    summary, rows, findings = data["summary"], data["urls"], data["findings"]
    standings = Counter(row["standing"] for row in rows)
    severities = Counter(finding["severity"] for finding in findings)
    of_kind = {kind: [line for line in sheet if line["kind"] == kind] for kind in ("url", "finding", "fixed")}

    # The CSV, the JSON, and what the page saves
    assert [(line["url"], line["standing"]) for line in of_kind["url"]] == [(r["url"], r["standing"]) for r in rows]
    for kind, key, place in ("finding", "findings", "[data-at=fix]"), ("fixed", "fixed", "[data-at=fixed]"):
        pairs = [Counter((one["check"], one["url"]) for one in found) for found in (of_kind[kind], data[key])]
        assert pairs[0] == pairs[1]
        assert not data[key] or filled(saved(shown.locator(place))) == filled(with_links(sheet, kind))
    assert filled(saved(shown.locator(".urls"))) == filled(of_kind["url"])

    # The headline, and the list behind each figure
    assert shown.locator(".sentence").text_content() == sheet[0]["message"] == summary["verdict"]
    figures = dict(
        zip(shown.locator(".figures span").all_text_contents(), numbers(shown.locator(".figures b")), strict=True)
    )
    for severity in "error", "warning":
        in_causes = sum(numbers(shown.locator(f"[data-at=fix] .tags .{severity}")))
        assert figures[f"{severity.title()}s"] == in_causes == int(sheet[0][f"{severity}s"]) == severities[severity]
    assert summary["listed"] == sum(row["listed"] for row in rows)
    assert not re.search(r"(?<!\S)--[a-z]", shown.locator("main").text_content())  # none of our options, even in data

    # The charts and the tree
    ring = shown.locator(".ring .label").all_text_contents(), numbers(shown.locator(".ring b"))
    assert dict(zip(*ring, strict=True)) == {LEGENDS["standing"][key][0]: n for key, n in standings.items()}
    assert sum(numbers(shown.locator("[data-facet=status] b"))) == len(rows)
    assert numbers(shown.locator(".tree b"))[:2] == [standings["missing"], len(rows)]
    for label, count, listed in shown.evaluate(CLICK_EACH):
        assert count == listed, label

    # The findings and the standings
    if summary["command"] == "audit":
        assert summary["standings"] == standings
        assert_the_terminal_agrees(report, standings, findings)
        for standing in "right", "missing", "misspelt", "wrong":
            assert figures.get(standing.title(), 0) == int(sheet[0].get(standing, 0)) == standings[standing]
        assert "Another reason" not in shown.locator(".charts").text_content()
        is_green = shown.locator(".verdict.good").count()
        assert is_green == (not findings and not summary["unchecked"] and summary["complete"])
        checks = {row["url"]: {f["check"] for f in findings if f["url"] == row["url"]} for row in rows}
        for row in rows:
            assert (row["standing"] == "missing") == ("missing-page" in checks[row["url"]]), row
            assert (row["standing"] == "unverified") == ("unverified" in checks[row["url"]]), row
            if row["in_sitemap"]:
                assert (row["standing"] == "wrong") == any(map(OF_WRONG_ENTRIES.match, checks[row["url"]])), row


# Each figure, slice and folder: its label, its number, and the length of the list that a click on it gives.
CLICK_EACH = """() => [...document.querySelectorAll(".figures [href*=urls], .chart button, [name=section]")]
  .map(one => {
    const count = [...one.querySelectorAll("b")].at(-1).textContent;
    one.click();
    const listed = document.querySelector(".urls [role=status]").textContent.split(" ").at(-1);
    document.querySelector("[name=clear]").click();
    return [one.textContent, count, listed];
})"""


@pytest.mark.parametrize("seed", range(8))
def test_the_views_of_an_audit_agree(serve, view, seed):
    site = serve({})
    grow(site, random.Random(seed))
    options = {5: {"quick": True}, 6: {"max_pages": 5}, 7: {"exclude": ["/shop/tea/"]}}.get(seed, {})
    assert_views_agree(run(crawler.audit, site.url, retries=0, **options), view)


def test_the_views_of_a_comparison_agree(serve, view):
    site, chance = serve({}), random.Random(0)
    grow(site, chance)
    as_json(run(crawler.audit, site.url, retries=0))
    grow(site, chance)
    report = run(crawler.audit, site.url, retries=0, compare="report.json")
    assert_views_agree(report, view)
    new = sum(finding.since == "new" for finding in report.findings)
    assert numbers(view(report).locator(".since h2 a")) == [new, len(report.fixed)]


@pytest.mark.parametrize("seed", range(2))
def test_the_views_of_a_second_build_agree(serve, view, seed):
    site, chance = serve({}), random.Random(seed)
    for _ in range(2):
        grow(site, chance)
        report = run(crawler.build, site.url, retries=0, force=True)
    assert report.summary.changes.removed
    assert_views_agree(report, view)
