"""The sitemaps that robots.txt declares, and the feeds that pages link, are seeds."""

import gzip
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import time_machine

import crawler
from crawler.jobs.declared import Declarations
from tests.support.running import crawl, listed, reasons
from tests.support.site import Reply, page, plain, redirect

LINKED = {"/", "/a", "/b", "/c"}


def urlset(site, *targets, lastmod=""):
    """In the very form that we write, which is also the first that a person would."""
    urls = "".join(f"<url><loc>{site.url}{target}</loc>{lastmod}</url>\n" for target in targets)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{urls}</urlset>\n'


def index(*urls):
    return f"<sitemapindex>{''.join(f'<sitemap><loc>{url}</loc></sitemap>' for url in urls)}</sitemapindex>"


def feed(path, kind="rss"):
    return f'<link rel="alternate" type="application/{kind}+xml" href="{path}">'


def rss(site, *targets):
    return f"<rss><channel>{''.join(f'<item><link>{site.url}{t}</link></item>' for t in targets)}</channel></rss>"


def days_on(days):
    return time_machine.travel(datetime.now(UTC) + timedelta(days=days))


@pytest.fixture
def site(serve, short_waits):
    site = serve({"/": page("/a", "/b", "/c"), **{path: page() for path in ("/a", "/b", "/c", "/old", "/new")}})
    site.routes["/robots.txt"] = plain(f"User-agent: *\nDisallow: /private\nSitemap: {site.url}/sitemap.xml")
    site.routes["/sitemap.xml"] = urlset(site, "/old", "/")
    return site


def deploy(site, name="sitemap.xml"):
    site.routes["/sitemap.xml"] = Reply(Path(name).read_bytes())


def test_its_urls_are_checked_like_any_other(site):
    site.routes["/sitemap.xml"] = index(f"{site.url}/1.xml.gz", f"{site.url}/sitemap.xml", f"{site.url}/private.xml")
    site.routes["/1.xml.gz"] = Reply(gzip.compress(urlset(site, "/old", "/gone", "/private", "/moved").encode()))
    site.routes["/moved"] = redirect("/new")
    report = crawler.build(site.url)
    assert set(listed()) == {*LINKED, "/old", "/new"}
    assert reasons(report) == {"/gone": "not-found", "/private": "robots", "/moved": "redirect"}
    assert not any("private" in path for path in site.paths)


@pytest.mark.parametrize("options", [{"links_only": True}, {"max_depth": 1}])
def test_it_can_be_turned_off(site, options):
    assert crawl(site, **options) == LINKED
    assert "/sitemap.xml" not in site.paths


def test_posts_that_only_a_feed_names_stay_when_it_rolls_on(site):
    article = '<meta property="article:published_time" content="2020-01-02"><meta property="og:type" content="article">'
    site.routes |= {"/robots.txt": None, "/a": page(head=feed("/a/feed")), "/a/feed": rss(site, "/old")}
    site.routes["/b"] = page(head=article + feed("/b/comments"))
    assert crawl(site) == {*LINKED, "/old"}
    site.routes["/a/feed"] = rss(site, "/new")
    assert crawl(site) == {*LINKED, "/old", "/new"}
    assert "/b/comments" not in site.paths


@pytest.mark.parametrize("kind", ["rss", "rdf"])
def test_a_feed_in_rss_1(site, kind):
    namespaces = 'xmlns="http://purl.org/rss/1.0/" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'
    channel, item = f"<channel><link>{site.url}/new</link></channel>", f"<item><link>{site.url}/old</link></item>"
    site.routes |= {"/robots.txt": None, "/a": page(head=feed("/feed.php", kind))}
    site.routes["/feed.php"] = f"<rdf:RDF {namespaces}>{channel}{item}</rdf:RDF>"
    assert crawl(site) == {*LINKED, "/old"}


@pytest.mark.parametrize(
    "answer",
    [
        None,
        Reply("Down", 500),
        Reply("Later", 503, {"Retry-After": "86400"}),
        page(),
        Reply(gzip.compress(b"<urlset>" + b"<url/>" * 999)[:-20]),
        redirect("/sitemap.xml"),
        redirect("/private/sitemap.xml"),
    ],
    ids=["missing", "error", "pause", "html", "cut", "loop", "forbidden"],
)
def test_one_that_fails_costs_a_note_and_no_page(site, answer):
    crawl(site)
    site.routes["/sitemap.xml"] = answer
    report = crawler.build(site.url)
    assert set(listed()) == {*LINKED, "/old"}
    assert sum("which the site declares" in note for note in report.summary.notes) == 1
    assert not any("private" in path for path in site.paths)


def test_one_without_end_is_cut(site, monkeypatch):
    monkeypatch.setattr("crawler.jobs.declared._MAX_FILES", 20)
    site.routes["/sitemap.xml"] = site.routes["*"] = lambda r: (
        index(f"{site.url}{r.path}1") if ".xml" in r.path else None
    )
    assert any("too many" in note for note in crawler.build(site.url).summary.notes)
    assert set(listed()) == LINKED


def test_one_full_of_failing_urls_does_not_stop_the_run(site):
    broken = [f"/broken/{number}" for number in range(15)]
    site.routes |= {"/sitemap.xml": urlset(site, *broken), **dict.fromkeys(broken, Reply("Oops", 500))}
    assert crawl(site, retries=0) == LINKED


def test_a_page_outlives_the_sitemap_that_ours_replaces_until_it_is_long_gone(site):
    Path("sitemap.xml").write_text(site.routes["/sitemap.xml"])
    assert "/old" in crawl(site)
    deploy(site)
    old, site.routes["/old"] = site.routes["/old"], None
    assert "/old" not in crawl(site)
    deploy(site)
    site.routes["/old"] = old
    with days_on(20):
        assert "/old" in crawl(site)
    deploy(site)
    site.routes["/old"] = None
    with days_on(60):
        crawl(site)
        site.requests.clear()
        assert crawl(site) == LINKED
    assert "/old" not in site.paths


@pytest.mark.parametrize(
    "options",
    [{}, {"output": "sitemap.xml.gz"}, {"output": "sitemap.txt"}, {"max_urls_per_file": 2}, {"images": True}],
    ids=str,
)
def test_our_own_file_keeps_no_page_alive(site, options):
    site.routes["/sitemap.xml"] = None
    assert crawl(site, **options) == LINKED
    deploy(site, options.get("output", "sitemap.xml"))
    site.routes["/"] = page("/a", "/b")
    for _ in range(3):  # from the second night on, the copy that is served is out of date
        assert crawl(site, **options) == LINKED - {"/c"}


def test_nor_does_an_earlier_one_or_one_whose_state_is_lost(site, tmp_path):
    site.routes["/sitemap.xml"] = None
    crawl(site)
    deploy(site)
    site.routes["/"] = page("/a", "/b")
    assert crawl(site, state=tmp_path / "other") == LINKED - {"/c"}
    assert crawl(site) == LINKED - {"/c"}


@pytest.mark.parametrize("at_the_output", [False, True])
def test_the_sites_own_is_a_seed_although_it_has_our_form_and_names_only_known_pages(site, at_the_output):
    """It is a day behind, so it names each post only when that has left the start page."""
    site.routes |= {"/sitemap.xml": urlset(site, "/"), "/": page("/a")}
    crawl(site)
    site.routes |= {"/sitemap.xml": urlset(site, "/a"), "/": page("/b")}
    if at_the_output:
        Path("sitemap.xml").write_text(site.routes["/sitemap.xml"])
    assert crawl(site) == {"/", "/a", "/b"}


def test_our_news_sitemap_keeps_no_page_alive(site):
    today = f'<meta property="article:published_time" content="{datetime.now(UTC):%Y-%m-%d}">'
    article = page(head=f'{today}<meta property="og:type" content="article"><meta property="og:locale" content="en">')
    site.routes |= {"/sitemap.xml": None, "/c": article}
    crawl(site, news="The Times")
    assert listed("sitemap-news.xml") == ["/c"]
    deploy(site, "sitemap-news.xml")
    site.routes["/"] = page("/a", "/b")
    assert crawl(site, news="The Times") == LINKED - {"/c"}


def test_an_unchanged_file_is_not_downloaded_again(site):
    def conditional(request):
        return Reply(status=304) if request.headers["If-None-Match"] else Reply(body, headers={"ETag": '"1"'})

    body, site.routes["/sitemap.xml"] = urlset(site, "/old", "/late"), conditional
    crawl(site)
    site.routes["/late"] = page()
    assert crawl(site) == {*LINKED, "/old", "/late"}
    assert [request.status for request in site.requests if request.path == "/sitemap.xml"] == [200, 304]


def test_a_file_elsewhere_gets_no_credentials(site, serve):
    store = serve({"/map.xml": urlset(site, "/old")})
    site.routes["/robots.txt"] = plain(f"Sitemap: {store.url}/map.xml")
    assert crawl(site, user="me:secret") == {*LINKED, "/old"}
    assert not store.requests[0].headers["Authorization"]


def test_a_private_copy_does_not_fetch_the_public_sites_file(site, serve):
    public = serve({})
    site.routes["/robots.txt"] = plain(f"Sitemap: http://localhost:{public.server_port}/sitemap.xml")
    assert crawl(site) == LINKED
    assert not public.requests


def test_its_dates_are_at_hand_until_a_run_has_published(site, monkeypatch):
    dates, remember = [], Declarations.remember
    monkeypatch.setattr(
        Declarations, "remember", lambda *a: dates.append([*a[0]._seeds.dates.values()]) or remember(*a)
    )
    site.routes["/sitemap.xml"] = urlset(site, "/old", lastmod="<lastmod>2020-01-02T03:04:05Z</lastmod>")
    for dry_run in (True, False, False):
        crawler.build(site.url, dry_run=dry_run)
    assert dates == [["2020-01-02T03:04:05+00:00"]] * 2 + [[]]
