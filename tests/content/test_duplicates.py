"""One page, one URL."""

import pytest

import crawler
from crawler.content import duplicates
from tests.support.running import crawl, findings, listed, reasons
from tests.support.site import Reply, any_page, is_made_up, page, plain, redirect

ANY = {"*": any_page}


def canonical(href, *links, **more):
    return page(*links, head=f'<link rel="canonical" href="{href}">', **more)


def test_spellings_of_one_url_are_one_request(serve):
    site = serve({"/": page("/thé", "/th%c3%a9#x", "/th%C3%A9?utm_source=a", "/a%2Fb:c?z=%26&flag&a=%25"), **ANY})
    assert crawl(site) == {"/", "/th%C3%A9", "/a%2Fb:c?z=%26&flag&a=%25"}
    assert sorted(path for path in site.paths if not is_made_up(path)) == [
        "/",
        "/a%2Fb:c?z=%26&flag&a=%25",
        "/robots.txt",
        "/th%C3%A9",
    ]


def test_a_page_is_listed_as_its_canonical_spells_it(serve):
    assert crawl(serve({"/": page("/thé"), "/th%C3%A9": canonical("/th%c3%a9")})) == {"/", "/th%c3%a9"}


def test_a_redirect_to_another_spelling_is_followed_as_written(serve):
    site = serve(
        {"/": page("/thé", "/s"), "/th%C3%A9": redirect("/th%c3%a9"), "/s": redirect("/s;jsessionid=1"), **ANY}
    )
    assert crawl(site) == {"/", "/th%c3%a9", "/s"}


@pytest.mark.parametrize("start", ["/", "/session"])
def test_a_redirect_to_a_forbidden_spelling_is_not_followed(serve, start):
    def session(request):
        welcome = redirect("/session?PHPSESSID=1", 302, **{"Set-Cookie": "s=1"})
        return page("/") if request.headers["Cookie"] else welcome

    routes = {"/": page("/session", "/ad"), "/session": session, "/ad": redirect("/ad?utm_source=x")}
    site = serve({"/robots.txt": plain("User-agent: *\nDisallow: /*?"), **routes, **ANY})
    assert reasons(crawler.build(site.url + start)) == {"/ad": "redirect", "/ad?utm_source=x": "robots"}
    assert listed() == ["/", "/session"]
    with pytest.raises(crawler.UntrustedResultError, match=r"robots.txt forbids .*/ad\?utm_source=x"):
        crawler.build(f"{site.url}/ad")
    assert not any("?" in path for path in site.paths)


def test_a_location_in_latin_1(serve):
    assert crawl(serve({"/": page("/old"), "/old": redirect("/caf\xe9"), **ANY})) == {"/", "/caf%E9"}


def test_the_sort_links_of_a_folder_listing(serve):
    site = serve({"/": page("?C=M;O=A", "/a/?C=N&O=D", "/b?C=M"), **ANY})
    assert crawl(site) == {"/", "/a/", "/b?C=M"}


def test_drop_param(serve):
    assert crawl(serve({"/": page("/b?sort=1&view=x"), **ANY}), drop_param="view") == {"/", "/b?sort=1"}


def test_clean_param_merges_only_pages_that_agree(serve):
    goods = {f"/item/{n}": page() for n in range(4)}
    routes = {"/robots.txt": plain("Clean-param: ref&PAGE_1 /shop"), "/": page("/shop?ref=home"), **goods}
    routes |= dict.fromkeys(("/shop", "/shop?ref=home"), page("/item/0", "/item/1", "/shop?PAGE_1=2", text="Shop"))
    routes["/shop?PAGE_1=2"] = page("/item/2", "/item/3", text="Shop")
    assert crawl(serve(routes)) == {"/", "/shop", "/shop?PAGE_1=2", *goods}


@pytest.mark.parametrize("changes", [True, False])
def test_a_token_on_every_link_goes_if_it_changes(serve, changes):
    def app(request):
        token = f"key={len(site.requests) * changes + 10**9}"
        return page(*(f"/{name}?{token}" for name in "abc"), text=f"Story {request.path[:2]}x")

    site = serve({"/robots.txt": None, "*": app})
    expected = {"/", *(f"/{name}" if changes else f"/{name}?key={10**9}" for name in "abc")}
    assert crawl(site) == crawl(site) == expected


def test_redirects_are_checked_at_every_hop_and_end(serve):
    other = serve(ANY)
    site = serve(
        {
            "/robots.txt": plain("User-agent: *\nDisallow: /private"),
            "/": page("/away", "/secret", "/loop", "/self", "/ten/0", "/eleven/0", "/nowhere"),
            "/away": redirect(other.url),
            "/secret": redirect("/private"),
            "/loop": redirect("/pool"),
            "/pool": redirect("/loop"),
            "/self": redirect("/self"),
            "/nowhere": Reply(status=302),
            **{f"/ten/{n}": redirect(f"/ten/{n + 1}") for n in range(10)},
            **{f"/eleven/{n}": redirect(f"/eleven/{n + 1}") for n in range(11)},
            **ANY,
        }
    )
    report = crawler.build(site.url)
    assert listed() == ["/", "/ten/10"]
    assert not other.paths
    assert "/private" not in site.paths
    assert reasons(report)["/eleven/11"] == "limit"
    assert {"/loop", "/self"} <= set(findings(report, "broken-link"))


@pytest.mark.parametrize("start", ["/", "/inner"])
@pytest.mark.parametrize("through", ["/inner", "/gate"])
def test_a_redirect_that_sets_a_cookie(serve, start, through):
    let_in = redirect("/inner", 302, **{"Set-Cookie": "t=a/b=c; Path=/"})

    def inner(request):
        if request.headers["Cookie"] == "t=a/b=c":
            return page("/")
        return let_in if through == "/inner" else redirect("/gate", 302)

    assert crawl(serve({"/": page("/inner"), "/inner": inner, "/gate": let_in}), start) == {"/", "/inner"}


class TestCanonicals:
    def test_the_target_is_checked_like_any_other(self, serve):
        site = serve(
            {
                "/": page("/a", "/b", "/c", "/d"),
                "/a": canonical("/unlinked"),
                "/b": canonical("/hidden"),
                "/hidden": page(head='<meta name="robots" content="noindex">'),
                "/c": Reply(page(), headers={"Link": '</a>; rel="Canonical"'}),
                "/d": canonical("https://other.test/d"),
                **ANY,
            }
        )
        assert crawl(site) == {"/", "/unlinked"}

    @pytest.mark.parametrize(
        "routes",
        [
            {"/a": canonical("/gone")},
            {"/a": canonical("file:///a")},
            {"/a": canonical("/back"), "/back": redirect("/a")},
            {"/a": canonical("/loop"), "/loop": redirect("/loop")},
        ],
    )
    def test_a_broken_one_leaves_the_page_listed(self, serve, routes):
        report = crawler.build(serve({"/": page("/a"), **routes}).url)
        assert listed() == ["/", "/a"]
        assert findings(report, "broken-canonical") == ["/a"]

    def test_a_chain_that_never_ends(self, serve):
        site = serve({"/robots.txt": None, "*": canonical("www.example.test/")})
        assert crawl(site) == {"/"}
        assert len(site.paths) < 15

    def test_those_that_give_way_do_not_use_up_max_pages(self, serve):
        copies = {f"/{n}?v=1": canonical(f"/{n}") for n in range(9)}
        assert len(crawl(serve({"/": page(*copies), **copies, **ANY}), max_pages=5)) == 5

    def test_max_pages_holds_where_every_canonical_is_dead(self, serve):
        pages = {f"/{n}": canonical(f"/dead/{n}") for n in range(200)}
        site = serve({"/": page(*pages), **pages})
        assert crawl(site, max_pages=5) == {"/", "/0", "/1", "/2", "/3"}

    @pytest.mark.parametrize(
        ("path", "text", "counts"),
        [("/mugs?sort=desc", "Red, green, blue", True), ("/cups", "Blue, green, red", True), ("/cups", "Cups", False)],
        ids=["same path", "same content", "neither"],
    )
    def test_one_in_the_body_counts_only_with_evidence(self, serve, path, text, counts):
        streamed = '<link rel="canonical" href="/mugs">'
        routes = {"/mugs": page(text="Blue, green, red"), path: page(text=text + streamed)}
        report = crawler.build(serve({"/": page(*routes), **routes}).url)
        assert reasons(report) == ({path: "canonical"} if counts else {})
        assert set(listed()) == {"/", "/mugs"} | (set() if counts else {path})

    def test_a_loop_lists_its_pages_but_not_those_that_lead_into_it(self, serve):
        site = serve({"/": page("/in"), "/in": canonical("/a"), "/a": canonical("/b"), "/b": canonical("/a")})
        assert crawl(site) == {"/", "/a", "/b"}

    @pytest.mark.parametrize(
        ("markup", "counts"),
        [
            ('<head><noscript><img src="p.gif"></noscript><link rel="x Canonical" href="/"></head>', True),
            ('\ufeff<head><link rel=canonical href="/"></head>', True),
            ('<body><p>text<link rel="canonical" href="/">', False),
            ('<link rel="canonical" hreflang="de" href="/">', False),
            ('<link rel="canonical" href="/"><link rel="canonical" href="/a">', False),
        ],
    )
    def test_what_counts(self, serve, markup, counts):
        assert ("/a" not in crawl(serve({"/": page("/a"), "/a": markup}))) is counts


class TestDuplicates:
    def test_the_shortest_variant_is_listed(self, serve):
        variants = ["/a/index.html", "/a?x=1", "/a/", "/a", "/unrelated"]
        site = serve({"/": page(*variants), **{path: page(f"/?from={path}", text="Same") for path in variants}})
        assert crawl(site) == {"/", "/a", "/unrelated"}

    def test_a_clock_does_not_tell_variants_apart(self, serve):
        site = serve({"/": page("/index.html", text="At 10:00:01"), "/index.html": page("/", text="At 10:00:02")})
        assert crawl(site) == {"/"}

    def test_a_variant_that_is_its_own_canonical_stays(self, serve):
        site = serve({"/": page("/a", "/a/"), "/a": page(text="Same"), "/a/": canonical("/a/", text="Same")})
        assert crawl(site) == {"/", "/a/"}

    @pytest.mark.parametrize(
        "template",
        ["<title>{}</title>", "<p>9f86d081884c7d659a2f{}", '<img src="/{}.jpg">', '<img src="/i.php?shot={}">'],
    )
    def test_another_title_text_or_picture_is_another_page(self, serve, template):
        site = serve({"/": page("/p?n=1", "/p?n=2"), "/p?n=1": template.format(1), "/p?n=2": template.format(2)})
        assert crawl(site) == {"/", "/p?n=1", "/p?n=2"}


@pytest.mark.parametrize(
    ("meta", "header", "indexable"),
    [
        ('<meta name="ROBOTS" content="NoIndex, follow">', None, False),
        ('<body><p>x<meta name="googlebot" content="none">', None, False),
        ('<meta name="sitemap-crawler" content="noindex">', None, False),
        ('<meta name="robots" content="index"><meta name="robots" content="noindex">', None, False),
        ('<meta name="robots" content="unavailable_after: 2020-01-01">', None, False),
        ('<meta name="robots" content="unavailable_after: soon">', None, True),
        ('<meta name="bingbot" content="noindex">', None, True),
        ('<meta name="robots" content="max-image-preview: none, noimageindex">', None, True),
        ('<meta name="description" content="noindex">', None, True),
        ("", ["noarchive", "NOINDEX"], False),
        ("", "googlebot: noindex", False),
        ("", "otherbot: nofollow, googlebot: noindex", False),
        ("", "max-snippet: 20, noindex", False),
        ("", "unavailable_after: Friday, 25-Jun-10 15:00:00 GMT", False),
        ("", "unavailable_after: 25 Jun 2090 15:00:00 PST", True),
        ("", "otherbot: noindex, nofollow", True),
        ("", "max-image-preview:none", True),
    ],
)
def test_noindex(serve, meta, header, indexable):
    site = serve({"/": page("/a"), "/a": Reply(meta or page(), headers={"X-Robots-Tag": header})})
    assert ("/a" in crawl(site)) is indexable


def test_a_large_site_s_hashes_are_not_read_once_for_each_part_of_it(monkeypatch):
    class Hashes(list):
        passes = 0

        def __iter__(self):
            self.passes += 1
            return super().__iter__()

    monkeypatch.setattr(duplicates, "_HASHES_AT_ONCE", 10)
    hashes = Hashes([0, 0, *range(1, 999), 7, 2**64 - 1, 2**64 - 1])
    assert duplicates.repeated(range(len(hashes)), hashes) == [[8, 1000], [1001, 1002]]
    assert hashes.passes <= 2
