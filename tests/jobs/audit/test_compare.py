"""`--compare` calls nothing fixed that got worse or was not checked."""

import json
from pathlib import Path

import pytest

from tests.support.audited import NOINDEX, audit, canonical, declaring, mapped, urlset, versions
from tests.support.running import cli, target_of
from tests.support.site import Reply, page, plain, redirect

NEW = [f"/new/{number}" for number in range(20)]


def fixed(report):
    return sorted((found.check, target_of(found.url)) for found in report.fixed)


@pytest.fixture
def sparse(serve):
    """A site of whose audit old.json says that 20 pages are missing."""
    site = mapped(serve, {path: page() for path in NEW}, linked=NEW)
    audit(site, report="old.json")
    return site


WORSE = {
    "the sitemap was deleted": lambda site: {"/sitemap.xml": None, "/robots.txt": None},
    "it is named but gone": lambda site: {"/sitemap.xml": None},
    "it was emptied": lambda site: {"/sitemap.xml": urlset(site)},
    "the pages are 404": lambda site: dict.fromkeys(NEW),
    "they are 404 and unlinked": lambda site: dict.fromkeys(NEW) | {"/": page("/about")},
    "they are 404 and listed": lambda site: dict.fromkeys(NEW) | {"/sitemap.xml": urlset(site, "/", "/about", *NEW)},
    "they redirect to a 404": lambda site: dict.fromkeys(NEW, redirect("/gone")),
    "they are noindex and listed": lambda site: (
        dict.fromkeys(NEW, page(head=NOINDEX)) | {"/sitemap.xml": urlset(site, "/", "/about", *NEW)}
    ),
    "they may not be fetched": lambda site: {"/robots.txt": declaring(site, "/sitemap.xml", rules="Disallow: /new")},
}


@pytest.mark.parametrize("change", WORSE)
def test_missing_pages_are_not_fixed_when(sparse, change):
    sparse.routes |= WORSE[change](sparse)
    report = audit(sparse, compare="old.json")
    assert report.fixed == []
    assert report.summary.unconfirmed + sum(found.since == "old" for found in report.findings) == 20


def test_missing_pages_are_fixed_by_listing_them_or_by_noindex(sparse):
    sparse.routes |= {"/sitemap.xml": urlset(sparse, "/", "/about", *NEW[1:]), NEW[0]: page(head=NOINDEX)}
    report = audit(sparse, compare="old.json")
    assert (fixed(report), report.summary.unconfirmed) == ([("missing-page", path) for path in sorted(NEW)], 0)


def test_the_terminal_says_what_is_not_called_fixed(sparse):
    sparse.routes |= dict.fromkeys(NEW)
    printed = cli("audit", sparse.url, "--compare", "old.json").stderr
    assert "20 new, 0 fixed" in printed
    assert "20 earlier findings cannot be called fixed" in printed


@pytest.mark.parametrize(
    ("route", "entries", "is_fixed"),
    [(None, ["/old"], False), (page(head=NOINDEX), ["/old"], False), (redirect("/about"), [], True)],
)
def test_a_listed_redirect(serve, route, entries, is_fixed):
    site = mapped(serve, {"/old": redirect("/about")}, listed=["/old"])
    audit(site, report="old.json")
    site.routes |= {"/old": route, "/sitemap.xml": urlset(site, "/", "/about", *entries)}
    assert fixed(audit(site, compare="old.json")) == [("listed-redirect", "/old")] * is_fixed


@pytest.mark.parametrize(("route", "is_fixed"), [(None, False), (Reply("", 503), False), (page(), True)])
def test_a_fault_in_a_page_is_fixed_only_while_the_page_is_there(serve, route, is_fixed):
    site = mapped(serve, {"/a": page("/typo", head=canonical("/nowhere"))}, linked=["/a"], listed=["/a"])
    old = audit(site, report="old.json")
    site.routes["/a"] = route
    assert len(audit(site, compare="old.json").fixed) == len(old.findings) * is_fixed


def test_faults_of_a_sitemap_do_not_go_with_it(serve):
    site = mapped(serve, listed=["/gone", "/about"])
    site.routes["/robots.txt"] = plain("")
    assert len(audit(site, report="old.json").findings) == 3
    site.routes["/sitemap.xml"] = None
    assert audit(site, compare="old.json").fixed == []


@pytest.mark.parametrize("is_from_the_last_release", [False, True])
def test_eight_corrected_slashes_are_eight_fixed(serve, is_from_the_last_release):
    paths = [f"/{number}/" for number in range(8)]
    routes = {path: page() for path in paths} | {path[:-1]: redirect(path) for path in paths}
    site = mapped(serve, routes, linked=paths, listed=[path[:-1] for path in paths])
    audit(site, report="old.json")
    if is_from_the_last_release:  # which also called each page missing
        old = json.loads(Path("old.json").read_text())
        missing = {"check": "missing-page", "severity": "warning", "target": None, "file": None}
        old["findings"] += [found | missing | {"url": found["target"]} for found in old["findings"]]
        Path("old.json").write_text(json.dumps(old))
    site.routes["/sitemap.xml"] = urlset(site, "/", "/about", *paths)
    report = audit(site, compare="old.json")
    assert (len(report.fixed), report.summary.unconfirmed, report.findings) == (8, 0, [])


def test_each_language_version_is_followed_by_itself(serve):
    site = mapped(serve, {"/en": page(head=versions(en="/en", de="/de", fr="/fr", it="/it"))}, linked=["/en"])
    audit(site, report="old.json")
    site.routes |= {"/de": site.routes["/en"], "/fr": Reply("", 503)}
    report = audit(site, compare="old.json")
    mended = [target_of(found.refers_to) for found in report.fixed if found.check == "broken-hreflang"]
    assert mended == ["/de"]


def test_a_calendar_that_is_cut_at_another_month_is_the_same_trap(serve):
    def calendar(request):
        month = request.path.removeprefix("/calendar?month=")
        return page(f"/calendar?month={int(month) + 1}", text="No events") if month.isdecimal() else None

    site = mapped(serve, {"*": calendar}, linked=["/calendar?month=1"])
    audit(site, report="old.json")
    site.routes["/"] = page("/about", "/calendar?month=500")
    report = audit(site, compare="old.json")
    assert [found.since for found in report.findings if found.check == "crawler-trap"] == ["old"]
    assert "crawler-trap" not in {found.check for found in report.fixed}


def test_listing_the_other_copy_of_a_page_fixes_nothing(serve):
    site = mapped(serve, dict.fromkeys(["/a", "/b"], page()), linked=["/a", "/b"], listed=["/a"])
    assert len(audit(site, report="old.json").findings) == 1
    site.routes["/sitemap.xml"] = urlset(site, "/", "/about", "/b")
    assert audit(site, compare="old.json").fixed == []
