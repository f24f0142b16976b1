"""An audit says how much of a site its sitemap has right, what it did not check, and when a site is down."""

import json
import re
import shlex
from pathlib import Path

import pytest

import crawler
from crawler.report.verdict import colour, verdict
from tests.support.audited import audit, mapped, urlset
from tests.support.ports import free_port
from tests.support.running import cli
from tests.support.site import Reply, page, redirect
from tests.support.teashop import prose

MAINTENANCE = page("/status", title="Back soon", text="We are doing some work on the site.")
DOWN = {
    "maintenance with 200": {"*": MAINTENANCE},
    "maintenance with 503": {"*": Reply(MAINTENANCE, 503)},
    "maintenance by redirect": {"*": redirect("/soon", 302), "/soon": MAINTENANCE},
    "all 404": {},
    "all 500 but robots.txt": {"*": Reply("", 500), "/robots.txt": Reply("", 404)},
}


def test_the_first_line_says_how_much_is_right_and_what_to_do(serve):
    pages = {f"/{number}": page() for number in range(49)}
    site = mapped(serve, pages, linked=pages, listed=list(pages)[:29])
    first_line = cli("audit", site.url, "--report", "audit.json").stderr.splitlines()[0]
    assert first_line == "The sitemap has 31 of the site's 51 pages right and lacks 20. First, add the missing pages."
    assert json.loads(Path("audit.json").read_text())["summary"]["verdict"] == first_line


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, None),
        ({"quick": True}, "followed no links"),
        ({"max_pages": 1}, "did not see the whole site"),
        ({"exclude": "/about"}, "1 URL went unchecked"),
        ({"ignore_check": "broken-link"}, "“Broken link” was not looked for"),
    ],
)
def test_green_is_only_for_what_was_checked(serve, options, words):
    report = audit(mapped(serve), **options)
    assert (report.findings, colour(report)) == ([], "neutral" if words else "good")
    assert not words or words in " ".join(report.summary.unchecked)


@pytest.mark.usefixtures("short_waits")
@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("kind", DOWN)
def test_a_site_that_is_down_is_not_said_to_have_no_sitemap(serve, kind, quick):
    with pytest.raises(crawler.UntrustedResultError) as caught:
        audit(serve(dict(DOWN[kind])), quick=quick)
    report = caught.value.report
    assert (report.summary.down, report.summary.sitemap_state, report.findings) == (True, None, [])
    assert verdict(report).startswith("This site is down")


def test_a_build_of_a_staging_copy_that_is_down_is_reported_under_the_public_name(serve):
    with pytest.raises(crawler.UntrustedResultError) as caught:
        crawler.build(serve({"*": Reply("", 503)}).url, base_url="https://shop.test/", retries=0)
    assert caught.value.report.summary.site.startswith("https://shop.test")


def test_a_maintenance_page_does_not_make_the_entries_of_a_sitemap_wrong(serve):
    site = serve({"*": MAINTENANCE})
    site.routes["/sitemap.xml"] = urlset(site, "/", "/a", "/b")
    with pytest.raises(crawler.UntrustedResultError, match="Back soon") as caught:
        audit(site)
    assert (caught.value.report.summary.down, caught.value.report.summary.standings) == (True, {})


def test_a_site_of_one_real_page_is_not_down(serve):
    report = audit(serve({"*": page(text=prose("all about us", 4))}))
    assert (report.summary.down, report.summary.sitemap_state) == (False, "missing")


def test_the_advice_to_a_site_of_one_short_page_works_as_printed(serve):
    site = serve({"*": page()})
    option = re.search(r"audit it alone with (\S+)\.", cli("audit", site.url).stderr)[1]
    assert cli("audit", site.url, option).stderr.startswith("This site has no sitemap; the crawl found 1 page")


def test_pages_that_could_not_be_verified_are_not_counted_as_known(serve):
    refused = dict.fromkeys(["/a", "/b"], Reply("", 403))
    report = audit(mapped(serve, refused, linked=refused, listed=refused))
    assert verdict(report).startswith("The sitemap has 2 of the site's 2 verified pages right.")
    assert "2 URLs could not be verified." in report.summary.unchecked


def test_a_login_wall_is_not_said_to_have_no_sitemap(serve):
    with pytest.raises(crawler.UntrustedResultError) as caught:
        audit(serve({"*": page(text='<input type="password" name="word">')}))
    assert (caught.value.report.summary.sitemap_state, caught.value.report.findings) == (None, [])


def test_a_list_counts_the_sites_that_are_down(serve):
    sites = [mapped(serve).url, serve({"*": MAINTENANCE}).url, serve({}).url, f"http://127.0.0.1:{free_port()}"]
    printed = cli("audit", *sites, "--retries", "0", "--report", "all.html").stderr
    assert ["site down" in line for line in printed.splitlines()[1:5]] == [True, True, True, False]
    for text in printed, Path("all.html").read_text():
        assert "3 of 4 sites need attention. In all: 3 down, 1 in order." in text
        assert "no sitemap" not in text


def test_a_heading_counts_the_findings_below_it():
    entries = "".join(f"<url><loc>https://example.com/?a={n}&b</loc></url>\n" for n in range(220))
    Path("map.xml").write_text(f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</urlset>')
    printed = cli("check", "map.xml").stderr
    count = len(crawler.check("map.xml").findings)
    assert count > 3
    assert f"Found {count} errors." in printed
    assert f"Malformed XML ({count}, in 1 URL)" in printed
    assert f"and {count - 3} more;" in printed


def test_what_the_terminal_advises_works_as_printed(serve):
    gone = [f"/gone/{number}" for number in range(9)]
    site = mapped(serve, linked=gone)
    for command in ["audit", site.url], ["build", site.url], ["audit", site.url, mapped(serve).url]:
        option = re.search(r"--report \S+", cli(*command).stderr)[0]
        Path("report.html").unlink(missing_ok=True)
        assert cli(*command, *shlex.split(option)).returncode == 0
        assert all(path in Path("report.html").read_text() for path in gone)
    advice = re.search("sitemap-crawler (audit .+)", cli("check", f"{site.url}/about").stderr)[1]
    assert f"{site.url}/sitemap.xml" in cli(*shlex.split(advice)).stderr


def test_the_advice_to_a_site_that_will_not_say_works_as_printed(serve):
    site = serve({"/": page(), "*": Reply("", 401)})
    option = re.search(r"with (--rate [\d.]*\d)", cli("audit", site.url).stderr)[1]
    site.routes |= {"*": None, "/sitemap.xml": urlset(site, "/")}
    assert cli("audit", site.url, "--quick", "--max-time", "1", *option.split()).returncode != 2
