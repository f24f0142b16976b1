"""Which pages a crawl finds."""

import time

import pytest

import crawler
from tests.support.running import crawl, findings, listed, reasons, target_of
from tests.support.site import Reply, page, plain, redirect
from tests.support.teashop import prose

ANY = {"*": lambda request: page()}


def test_every_url_seen_has_a_reason(serve):
    site = serve(
        {
            "/robots.txt": plain("User-agent: *\nDisallow: /private"),
            "/": page(
                "/a", "/old", "/gone", "/teapot", "/private", "/hidden", "/copy", "/index.html", "/x.zip", "/skip"
            )
            + f'<a rel="NoFollow ugc" href="/cart">x</a><a href="http://[bad">x</a><a href="/{"x" * 2100}">x</a>',
            "/a": page(),
            "/old": redirect("/a"),
            "/teapot": Reply(status=418),
            "/hidden": page(head='<meta name="robots" content="noindex">'),
            "/copy": page(head='<link rel="canonical" href="/a">'),
            "/x.zip": Reply(b"PK", headers={"Content-Type": "application/zip"}),
        }
    )
    site.routes["/index.html"] = site.routes["/"]
    report = crawler.build(site.url, exclude="/skip")
    assert listed() == ["/", "/a"]
    rows = {row.url.removeprefix(site.url)[:12]: row.reason for row in report.urls()}
    assert rows == {
        "/": None,
        "/a": None,
        "/old": "redirect",
        "/gone": "not-found",
        "/teapot": "http-error",
        "/private": "robots",
        "/hidden": "noindex",
        "/copy": "canonical",
        "/index.html": "duplicate",
        "/x.zip": "not-html",
        "/skip": "excluded",
        "/cart": "nofollow",
        "http://[bad": "invalid-url",
        "/" + "x" * 11: "invalid-url",
    }
    assert {"/private", "/skip", "/cart"}.isdisjoint(site.paths)
    assert len(site.paths) == len(set(site.paths))
    assert findings(report, "broken-link") == ["/gone", "/teapot"]


@pytest.mark.parametrize(
    "markup",
    [
        '<map><area href="/x"></map>',
        '<iframe src="/x"></iframe>',
        '<frameset><frame src="/x"></frameset>',
        '<link rel="next" href="/x">',
        '<link rel="PREV other" href="/x">',
        '<link rel="alternate" hreflang="de" href="/x">',
        '<meta http-equiv="Refresh" content="60; URL=\'/x\'">',
        '<noscript><meta http-equiv="refresh" content="0;url=/x"></noscript>',
        '<p>text<noscript><a href="/x">x</a></noscript>',
        '<div><template shadowrootmode="open"><a href="/x">x</a></template></div>',
        '<svg><a xlink:href="/x"><text>x</text></a></svg>',
        '<svg><a xlink:href="/y" href="/x"><text>x</text></a></svg>',
        '<A HREF=" /y/..\\&#120;\n#top ">x</A>',
        '<base target="_top"><base href="/x"><base href="/y"><a href="#top">x</a>',
        '<svg><a xlink:href="#a">x</a></svg><a href>x</a><a href="http://a b/">x</a><a href="x">x</a>',
    ],
)
def test_what_is_a_link(serve, markup):
    assert crawl(serve({"/": markup, **ANY})) == {"/", "/x"}


def test_what_is_not_a_link(serve):
    markup = """<link rel=stylesheet href=/css><!-- <a href=/a> --><script>"<a href=/b>"</script><p>Hello
    <textarea><a href=/c></textarea><template><a href=/d></template><a href="mailto:a@b.test">m</a>
    <a href="javascript:go('/e')">j</a><form action=/f></form><img src=/g><a href="http://other.test/">o</a>"""
    site = serve({"/": markup, **ANY})
    assert crawl(site, render="never") == {"/"}  # or its script would earn it a look in the browser
    assert site.paths == ["/robots.txt", "/"]


def test_link_headers_resolve_against_the_response(serve):
    links = ['<x>; rel="next prefetch", <broken, </y,z>; title="a,b"; REL=Prev', "</css>; rel=preload"]
    site = serve({"/": Reply('<base href="/other/">', headers={"Link": links}), **ANY})
    assert crawl(site) == {"/", "/x", "/y,z"}


def test_an_instant_refresh_is_a_redirect(serve):
    site = serve({"/": page("/old"), "/old": '<meta http-equiv="refresh" content="0; url=/new">', **ANY})
    assert reasons(crawler.build(site.url)) == {"/old": "redirect"}
    assert listed() == ["/", "/new"]


def test_a_stub_that_refreshes_after_a_second_is_a_redirect_but_an_article_is_not(serve):
    refresh = '<meta http-equiv="refresh" content="1; url=/new">'
    stub, article = page("/new", text="This page has moved.", head=refresh), page(text=prose("tea"), head=refresh)
    site = serve({"/": page("/old", "/article"), "/old": stub, "/article": article, "/new": page()})
    assert reasons(crawler.build(site.url)) == {"/old": "redirect"}
    assert listed() == ["/", "/article", "/new"]


def test_an_article_with_the_title_of_a_bot_challenge_is_listed(serve):
    form = '<form><div class="g-recaptcha"></div><textarea name="comment"></textarea></form>'
    article = page(title="Just a Moment with Ada Lovelace", text=prose("interview", 8) + form)
    challenge = page(title="Just a moment...", text=form)
    site = serve({"/": page("/interview", "/guarded"), "/interview": article, "/guarded": challenge})
    assert crawl(site, retries=0) == {"/", "/interview"}


def test_nofollow_stops_a_crawl_but_noindex_and_canonicals_do_not(serve):
    site = serve(
        {
            "/": page("/nofollow", "/noindex", "/copy"),
            "/nofollow": page("/a", "/b", head='<meta name="robots" content="nofollow">'),
            "/noindex": page("/b", head='<meta name="robots" content="noindex">'),
            "/copy": page("/c", head='<link rel="canonical" href="/">'),
            **ANY,
        }
    )
    assert crawl(site) == {"/", "/nofollow", "/b", "/c"}
    assert crawl(site, follow_nofollow=True, ignore_noindex=True) == {"/", "/nofollow", "/noindex", "/a", "/b", "/c"}


def test_the_type_comes_from_the_header(serve):
    sent = []

    def endless_video():
        while len(sent) < 5000:
            sent.append(1)
            yield bytes(65536)

    site = serve(
        {
            "/": page("/wiki/File:Map.png", "/video.html", "/x.pdf", "/xhtml", "/untyped"),
            "/video.html": lambda request: Reply(endless_video(), headers={"Content-Type": "video/mp4"}),
            "/x.pdf": Reply(b"%PDF", headers={"Content-Type": "application/pdf"}),
            "/xhtml": Reply('<script src="a"/><a href="/b">b</a>', headers={"Content-Type": "Application/XHTML+XML"}),
            "/untyped": Reply(page(), headers={"Content-Type": None}),
            **ANY,
        }
    )
    pages = {"/", "/wiki/File:Map.png", "/xhtml", "/b", "/untyped"}
    assert crawl(site) == pages
    assert len(sent) < 1000
    assert crawl(site, documents=True) == pages | {"/x.pdf"}


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        ("text/html; charset=iso-8859-1", '<a href="/é€?q=é">x</a>'.encode("cp1252")),
        ("text/html", '<meta charset="windows-1252"><a href="/é€?q=é">x</a>'.encode("cp1252")),
    ],
)
def test_a_legacy_charset_gives_the_links_of_a_browser(serve, content_type, body):
    site = serve({"/": Reply(body, headers={"Content-Type": content_type}), **ANY})
    assert crawl(site) == {"/", "/%C3%A9%E2%82%AC?q=%E9"}


def test_a_character_that_the_charset_lacks_does_not_end_the_query(serve):
    home = Reply('<a href="/?city=Plze&#328;&amp;page=2">x</a>', headers={"Content-Type": "text/html; charset=cp1252"})
    assert crawl(serve({"/": home, **ANY})) == {"/", "/?city=Plze%26%23328%3B&page=2"}


@pytest.mark.parametrize("ending", [b"<meta", b"<META ", b"<meta charset=", b"<meta/", b"<"])
def test_a_page_that_is_cut_off_in_a_tag(serve, ending):
    assert crawl(serve({"/": Reply(b'<a href="/x">x</a>' + ending, headers={"Content-Type": "text/html"}), **ANY})) == {
        "/",
        "/x",
    }


def test_depth_is_the_shortest_path_whichever_answer_comes_first(serve):
    site = serve(
        {
            "/": page("/slow", "/quick", "/old"),
            "/slow": lambda request: time.sleep(0.3) or page("/target"),
            "/quick": page("/b", "/moved"),
            "/b": page("/c"),
            "/c": page("/target"),
            "/target": page("/end"),
            "/old": redirect("/moved"),
            **ANY,
        }
    )
    depths = {target_of(row.url): row.depth for row in crawler.build(site.url).urls()}
    assert depths == {
        "/": 0,
        "/slow": 1,
        "/quick": 1,
        "/old": 1,
        "/moved": 1,
        "/b": 2,
        "/target": 2,
        "/c": 3,
        "/end": 3,
    }
    report = crawler.build(site.url, max_depth=2, force=True)
    assert reasons(report) == {"/old": "redirect", "/c": "limit", "/end": "limit"}
    assert not report.summary.complete


def test_a_slow_page_does_not_hold_up_the_rest(serve):
    def slow(request):
        deadline = time.monotonic() + 20
        while "/next/30" not in site.paths and time.monotonic() < deadline:
            time.sleep(0.01)
        return page() if "/next/30" in site.paths else Reply(status=404)

    chain = {f"/next/{n}": page(f"/next/{n + 1}") for n in range(30)}
    site = serve({"/": page("/slow", "/next/0"), "/slow": slow, **chain})
    assert "/slow" in crawl(site)


def test_max_pages_lists_the_nearest_and_asks_for_no_more(serve):
    site = serve({"/": page("/gone", *(f"/{n}" for n in range(50))), "/gone": Reply(status=404), **ANY})
    report = crawler.build(site.url, max_pages=5)
    assert listed() == ["/", "/0", "/1", "/2", "/3"]
    assert len(site.paths) == 7
    assert "--max-pages" in " ".join(report.summary.notes)


def test_patterns(serve):
    site = serve({"/": page("/news/", "/shop/"), "/news/": page("/news/a", "/news/b.php", "/news/tag"), **ANY})
    site.routes["/news/tag"] = page("/news/c")
    report = crawler.build(site.url, include="/news", exclude=["*.php$", "/nothing"], unlist=r"re:/tag$")
    assert listed() == ["/news/", "/news/a", "/news/c"]
    assert {"/shop/", "/news/b.php"}.isdisjoint(site.paths)
    assert [note for note in report.summary.notes if "matched nothing" in note] == [
        "Warning: --exclude /nothing matched nothing."
    ]


def test_the_scope_is_the_whole_host(serve):
    assert crawl(serve({"/docs/": page("/about"), **ANY}), "/docs/") == {"/docs/", "/about"}


def test_links_under_the_other_scheme_are_checked_on_the_origin(serve):
    site = serve(dict(ANY))
    site.routes["/"] = page(site.url.replace("http:", "https:") + "/a")
    assert crawl(site) == {"/", "/a"}


class TestPublicAddress:
    def locs(self):
        return [entry.loc for entry in crawler.read_sitemap("sitemap.xml")]

    def test_a_staging_copy(self, serve):
        canonical = '<link rel="canonical" href="https://www.shop.test/">'
        site = serve({"/": page("http://shop.test/a", "/b", head=canonical), **ANY})
        crawler.build(site.url, base_url="https://www.shop.test")
        assert self.locs() == [f"https://www.shop.test/{path}" for path in ("", "a", "b")]

    def test_a_staging_copy_without_base_url_is_told_so(self, serve):
        site = serve({"/": page(head='<link rel="canonical" href="https://shop.test/">')})
        with pytest.raises(crawler.UntrustedResultError, match=r"--base-url https://shop\.test"):
            crawler.build(site.url)

    @pytest.mark.parametrize("start", ["/", "/docs/", "/docs"])
    def test_a_path_that_the_site_has_too(self, serve, start):
        site = serve({"/": page("/docs/"), "/docs": redirect("/docs/"), "/docs/": page("a", "/about"), **ANY})
        crawler.build(site.url + start, base_url="https://shop.test/docs")
        assert self.locs() == ["https://shop.test/docs/", "https://shop.test/docs/a"]

    def test_a_path_that_only_the_public_site_has(self, serve):
        canonical = '<link rel="canonical" href="https://shop.test/docs/">'
        site = serve({"/": page("a", "https://shop.test/docs/b", "https://shop.test/c", head=canonical), **ANY})
        crawler.build(site.url, base_url="https://shop.test/docs/")
        assert self.locs() == [f"https://shop.test/docs/{path}" for path in ("", "a", "b")]

    def test_a_sitemap_in_a_folder_holds_only_that_folder_unless_declared(self, serve):
        site = serve({"/": page("/maps/a", "/b"), **ANY})
        where = f"{site.url}/maps/sitemap.xml"
        assert crawl(site, sitemap_url=where) == {"/maps/a"}
        site.routes["/robots.txt"] = plain(f"Sitemap: {where}")
        assert crawl(site, sitemap_url=where) == {"/", "/maps/a", "/b"}


@pytest.mark.parametrize(
    ("routes", "way_out"),
    [
        ({"/": page("/a", head='<meta name="robots" content="index, nofollow">')}, "--follow-nofollow"),
        ({"/a": page(head='<meta name="robots" content="noindex">')}, "--ignore-noindex"),
        ({"/robots.txt": plain("User-agent: *\nDisallow: /a")}, "--ignore-robots"),
    ],
)
def test_a_sitemap_of_one_page_says_why(serve, routes, way_out):
    [note] = crawler.build(serve({"/": page("/a"), **routes}).url).summary.notes
    assert "Only one page" in note
    assert way_out in note


def test_a_staging_copy_that_says_noindex_and_nofollow(serve):
    home = page("/a", head='<meta name="robots" content="noindex, nofollow">') + '<a rel="nofollow" href="/delete">'
    assert crawl(serve({"/": home, "*": lambda request: page()}), ignore_noindex=True) == {"/", "/a"}
