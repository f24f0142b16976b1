"""Choosing the sitemaps, the checks and the exit code, and comparing with an earlier audit."""

import json
from pathlib import Path

import pytest

import crawler
from tests.support.audited import audit, canonical, faults, mapped, urlset
from tests.support.running import cli, target_of
from tests.support.site import Reply, page, plain, redirect


@pytest.fixture
def site(serve):
    """With one error, one warning, and a second sitemap that has only the warning."""
    site = mapped(serve, {"/new": page()}, linked=["/new"], listed=["/gone"])
    site.routes["/maps/draft"] = urlset(site, "/", "/about")
    return site


def since(report):
    return {target_of(found.url): found.since for found in report.findings}


@pytest.mark.parametrize("way", ["option", "file", "address", "alone"])
def test_a_named_sitemap_is_audited_in_place_of_the_sites_own(site, way):
    draft = f"{site.url}/maps/draft"
    Path("draft.xml").write_text(site.routes["/maps/draft"].body)
    source, sitemap = {"option": (site.url, draft), "file": (site.url, "draft.xml"), "address": (draft, None)}.get(
        way, (None, draft)
    )
    report = crawler.audit(source, sitemap=sitemap)
    assert faults(report) == [("missing-page", "/new")]
    assert (report.summary.site, report.summary.sitemaps) == (f"{site.url}/", [sitemap or draft])
    assert report.summary.standings == {"right": 2, "missing": 1}
    assert "/sitemap.xml" not in site.paths


def test_the_address_of_a_sitemap_of_a_site_that_has_only_a_folder(serve):
    site = serve({"/docs/": page("/docs/a"), "/docs/a": page()})
    site.routes["/docs/sitemap.xml"] = urlset(site, "/docs/a", "/docs/")
    assert faults(crawler.audit(f"{site.url}/docs/sitemap.xml")) == [("not-in-robots", "/docs/sitemap.xml")]


def test_a_page_called_sitemap_is_a_start_page(site):
    site.routes["/sitemap"] = page("/")
    assert crawler.audit(f"{site.url}/sitemap").summary.sitemaps == [f"{site.url}/sitemap.xml"]


def test_a_named_sitemap_that_is_not_there(site):
    report = audit(site, sitemap=f"{site.url}/none.xml")
    assert (faults(report), report.summary.sitemap_state) == ([("sitemap-unreadable", "/none.xml")], "broken")


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ([], 3),
        (["--fail-on", "never"], 0),
        (["--ignore-check", "listed-broken"], 0),
        (["--ignore-check", "listed-broken", "--fail-on", "warning"], 3),
    ],
)
def test_what_gives_exit_3(site, words, code):
    result = cli("audit", site.url, *words)
    assert (result.returncode, "/gone" in result.stderr) == (code, "listed-broken" not in words)


def test_check_takes_them_too_from_a_file_or_a_variable(monkeypatch):
    Path("list.txt").write_text("https://example.com/#a\nhttps://example.com/b\nhttps://example.com/b")
    Path("options.toml").write_text('ignore-check = ["duplicate-loc"]')
    assert crawler.check("list.txt", config="options.toml").summary.exit_code == 0
    monkeypatch.setenv("SITEMAP_CRAWLER_FAIL_ON", "warning")
    report = crawler.check("list.txt", config="options.toml")
    assert ([found.check for found in report.findings], report.summary.exit_code) == (["fragment-loc"], 3)
    assert cli("check", "list.txt", "--fail-on", "never", "--ignore-check", "fragment-loc").returncode == 0


OTHER_SITE = {"summary": {"site": "https://example.org/", "command": "audit", "started_at": ""}, "findings": []}


@pytest.mark.parametrize("several", [False, True])
@pytest.mark.parametrize(
    ("options", "old", "complaint"),
    [
        ({"ignore_check": "orphan-pages"}, "", "Did you mean 'orphan-page'"),
        ({"fail_on": "always"}, "", "error, warning or never"),
        ({"sitemap": "none.xml"}, "", "none.xml|one site"),
        ({"compare": "none.json"}, "", "cannot read none.json"),
        *[({"compare": "old.json"}, text, "not what audit") for text in ("", "<html>", "[1]", "{}", '{"sites": 1}')],
        ({"compare": "old.json"}, json.dumps(OTHER_SITE).replace("audit", "build"), "report of a build"),
    ],
)
def test_bad_input_is_refused_before_any_request(site, options, old, complaint, several):
    Path("old.json").write_text(old)
    with pytest.raises(crawler.UsageError, match=complaint):
        (crawler.audit_many if several else crawler.audit)(site.url, **options)
    assert site.paths == []


def test_the_report_of_another_site_is_refused(site):
    Path("old.json").write_text(json.dumps(OTHER_SITE))
    with pytest.raises(crawler.UsageError, match=r"is about https://example\.org/"):
        audit(site, compare="old.json")


def test_what_is_new_and_what_was_fixed(site):
    first = audit(site, report="audit.json")
    assert (set(since(first).values()), first.fixed) == ({None}, [])
    site.routes["/sitemap.xml"] = urlset(site, "/", "/about", "/lost")
    result = cli("audit", site.url, "--compare", "audit.json", "--report", "audit.json")
    assert "1 new, 1 fixed" in result.stderr
    saved = json.loads(Path("audit.json").read_text())
    assert {target_of(found["url"]): found["since"] for found in saved["findings"]} == {"/new": "old", "/lost": "new"}
    assert [(found["check"], target_of(found["url"])) for found in saved["fixed"]] == [("listed-broken", "/gone")]
    assert saved["summary"]["compared_with"] == first.summary.started_at


def test_a_report_from_before_causes_can_be_compared_with(site):
    def old(check, path, **more):
        usual = {"severity": "error", "message": "Then.", "fix": "Mend it.", "file": None, "line": None, "found_on": []}
        return {"check": check, "url": site.url + path} | usual | more

    summary = {"site": f"{site.url}/", "command": "audit", "started_at": "2026-01-01T00:00:00+00:00", "listed": 3}
    found = [old("missing-page", "/new"), old("broken-link", "/typo\ud800", found_on=[site.url])]
    rows = [{"url": site.url, "listed": True, "in_sitemap": True}]
    Path("old.json").write_text(json.dumps({"summary": summary, "urls": rows, "findings": found}), "utf-8-sig")
    report = audit(site, compare="old.json", report=["new.html", "new.csv", "new.json"])
    assert since(report) == {"/new": "old", "/gone": "new"}
    assert [found.check for found in report.fixed] == ["broken-link"]


@pytest.mark.parametrize(
    ("routes", "options"),
    [
        ({"/gone": Reply("", 503), "/new": Reply("", 503)}, {}),
        ({"/sitemap.xml": plain("", 500)}, {}),
        ({}, {"exclude": "/gone", "max_pages": 1}),
        ({}, {"ignore_check": ["listed-broken", "missing-page"]}),
        ({}, {"quick": True}),
    ],
)
def test_what_was_not_checked_again_is_not_fixed(site, routes, options):
    audit(site, report="old.json")
    site.routes |= routes
    assert audit(site, compare="old.json", **options).fixed == []


@pytest.mark.parametrize(("status", "options"), [(503, {}), (200, {"quick": True})])
def test_a_broken_link_is_not_fixed_while_its_page_is_unread(serve, status, options):
    linking = page("/typo")
    site = mapped(serve, {"/unlisted": linking}, linked=["/unlisted"], listed=["/typo"] * (status == 200))
    audit(site, report="old.json")
    site.routes["/unlisted"] = Reply(linking, status)
    assert audit(site, compare="old.json", **options).fixed == []


def test_a_misspelling_that_is_half_mended_is_not_new(serve):
    site = mapped(serve, {"/a": redirect("/a/"), "/a/": page(head=canonical("/a"))}, linked=["/a/"], listed=["/a"])
    audit(site, report="old.json")
    site.routes["/sitemap.xml"] = urlset(site, "/", "/about", "/a/")
    report = audit(site, compare="old.json")
    assert [(found.check, found.since) for found in report.findings] == [("broken-canonical", "old")]
    assert report.fixed == []


def test_each_of_several_sites_is_compared_with_its_own_part(serve, site):
    clean, newcomer = mapped(serve), mapped(serve, listed=["/gone"])
    crawler.audit_many([site.url, clean.url], report="old.json")
    clean.routes["/about"] = page("/gone")
    reports = crawler.audit_many([site.url, clean.url, newcomer.url], compare="old.json")
    assert [since(report)["/gone"] for report in reports] == ["old", "new", None]
