"""How an audit finds a site's sitemaps, and tells why it found none."""

import gzip
from types import SimpleNamespace

import pytest

import crawler
from crawler.jobs.audit.discovery import CUSTOMARY_PATHS
from tests.support.audited import declaring, faults, index, mapped, urlset
from tests.support.ports import free_port
from tests.support.site import SILENCE, Reply, any_page, page, plain, redirect


def outcome(site, start="", **options):
    try:
        report = crawler.audit(site.url + start, retries=0, **options)
    except crawler.UntrustedResultError as error:
        report = error.report
    return report.summary.sitemap_state, report.summary.exit_code, faults(report)


@pytest.mark.parametrize("path", CUSTOMARY_PATHS)
def test_an_undeclared_sitemap_is_found(serve, path):
    site = serve({"/": page()})
    body = (site.url + "/" if path.endswith(".txt") else urlset(site, "/").body).encode()
    site.routes[path] = Reply(gzip.compress(body) if path.endswith(".gz") else body)
    assert outcome(site) == ("undeclared", 0, [("not-in-robots", path)])


def test_wordpress_with_plain_permalinks(serve):
    site = serve({"/": page()})
    site.routes |= {"/?sitemap=index": index(site, "/?sitemap=posts"), "/?sitemap=posts": urlset(site, "/")}
    assert outcome(site) == ("undeclared", 0, [("not-in-robots", "/?sitemap=index")])


def test_a_site_in_a_folder_may_keep_its_sitemap_there(serve):
    site = serve({"/docs/": page()})
    site.routes["/docs/sitemap.xml"] = urlset(site, "/docs/")
    assert outcome(site, "/docs/") == ("undeclared", 0, [("not-in-robots", "/docs/sitemap.xml")])


@pytest.mark.parametrize("anything", [None, page(), redirect("/"), Reply("", 403)], ids=["404", "200", "home", "403"])
def test_no_sitemap_however_the_site_says_so(serve, anything):
    assert outcome(serve({"/": page("/a"), "/a": page(), "*": anything})) == ("missing", 3, [("no-sitemap", "/")])


@pytest.mark.parametrize("is_declared", [False, True])
@pytest.mark.parametrize(("status", "state"), [(403, "blocked"), (500, "broken"), (200, "broken")])
def test_blocked_and_broken_sitemaps(serve, is_declared, status, state):
    site = serve({"/": page(), "/sitemap.xml": Reply("Fatal error", status)})
    site.routes["/robots.txt"] = declaring(site, "/sitemap.xml") if is_declared else None
    assert outcome(site) == (state, 3, [("sitemap-unreadable", "/sitemap.xml")])


def test_duplicates_count_once(serve):
    site = mapped(serve)
    whole = site.routes["/sitemap.xml"]
    site.routes |= {
        "/robots.txt": declaring(site, "/maps/all.xml", "/alias.xml"),
        "/maps/all.xml": index(site, "/maps/part.xml"),
        "/maps/part.xml": whole,
        "/alias.xml": redirect("/maps/all.xml"),
        "/sitemap.xml": redirect("/maps/all.xml"),
        "/sitemap_index.xml": index(site, "/sitemap.xml.gz"),
        "/sitemap.xml.gz": Reply(gzip.compress(whole.body.encode())),
        "/sitemap.txt": plain(f"{site.url}/\n"),
    }
    assert outcome(site) == ("declared", 0, [])


def test_a_large_sitemap_is_told_by_its_start(serve):
    site = serve({"*": any_page})
    body = urlset(site, *(f"/{hash(str(number))}" for number in range(12_000))).body
    site.routes["/sitemap.xml.gz"] = Reply(gzip.compress(body.encode()))
    assert crawler.audit(site.url, quick=True).summary.sitemap_urls == 12_000


def test_an_undeclared_sitemap_with_other_pages_is_no_duplicate(serve):
    site = mapped(serve)
    site.routes |= {"/robots.txt": declaring(site, "/home.xml"), "/home.xml": urlset(site, "/")}
    assert outcome(site) == ("declared", 0, [("not-in-robots", "/sitemap.xml")])


def test_a_sitemap_that_redirects_to_another_host_is_in_scope(serve):
    site, store = mapped(serve), serve({})
    store.routes |= {"/a/index.xml": index(store, "/a/1.xml"), "/a/1.xml": site.routes["/sitemap.xml"]}
    site.routes["/sitemap.xml"] = redirect(f"{store.url}/a/index.xml")
    assert outcome(site) == ("declared", 0, [])


def test_a_relative_declaration_is_followed_and_reported(serve):
    site = mapped(serve)
    site.routes["/robots.txt"] = plain("Sitemap: /sitemap.xml")
    assert outcome(site) == ("declared", 0, [("not-in-robots", "/sitemap.xml")])


def test_no_page_is_missing_from_sitemaps_that_were_not_read_whole(serve):
    site = mapped(serve)
    site.routes |= {"/sitemap.xml": index(site, "/1.xml", "/2.xml"), "/1.xml": urlset(site, "/")}
    assert outcome(site) == ("declared", 3, [("sitemap-unreadable", "/2.xml")])


def test_sitemaps_are_checked_when_robots_txt_forbids_the_crawl(serve):
    site = mapped(serve, rules="Disallow: /")
    expected = [("listed-blocked", "/"), ("listed-blocked", "/about"), ("sitemap-blocked", "/sitemap.xml")]
    assert outcome(site) == ("declared", 4, expected)
    assert "/" not in site.paths


def test_sitemaps_are_checked_when_the_start_page_is_refused(serve):
    site = mapped(serve, {"/": Reply("", 403)}, listed=["/about"])
    assert outcome(site) == ("declared", 4, [("duplicate-loc", "/about")])


def test_a_site_that_refuses_everything_is_blocked(serve):
    assert outcome(serve({"*": Reply("", 403)})) == ("blocked", 4, [])


def test_a_site_that_will_not_say_is_no_result(serve):
    assert outcome(serve({"/": page(), "*": Reply("", 401)})) == ("blocked", 4, [])


def test_a_site_that_is_down_is_not_said_to_lack_a_sitemap():
    assert outcome(SimpleNamespace(url=f"http://127.0.0.1:{free_port()}")) == (None, 4, [])


def test_max_time_bounds_discovery(serve):
    site = mapped(serve)
    site.routes["/sitemap.xml"] = SILENCE
    assert outcome(site, max_time=0.4, timeout=600) == (None, 4, [])


def test_an_undeclared_sitemap_in_a_folder_may_list_only_that_folder(serve):
    site = serve({"/blog/": page("/about"), "/about": page()})
    site.routes["/blog/sitemap.xml"] = urlset(site, "/blog/", "/about")
    assert faults(crawler.audit(f"{site.url}/blog/")) == [
        ("not-in-robots", "/blog/sitemap.xml"),
        ("out-of-scope", "/about"),
    ]
