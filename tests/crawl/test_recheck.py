"""An unchanged site keeps its last result, as does one with a few small edits. Any other change brings a walk."""

import pytest

import crawler
from tests.support.running import crawl, lastmods, listed, reasons
from tests.support.site import Reply, is_made_up, page, plain, redirect
from tests.support.teashop import Teashop

ROUTES = {
    "/": page("/a", "/old", "/gone", "/unlisted"),
    "/a": Reply(page("/b"), headers={"ETag": '"1"'}),
    "/b": page(),
    "/old": redirect("/a"),
    "/unlisted": page(),
    "/new": page(),
}
AS_BEFORE = {"/", "/a", "/b"}


def test_an_unchanged_site_is_asked_once_for_each_url_and_not_judged_again(serve, walks):
    site = serve({"*": Teashop("soft-404", "empty", "variant", "trap")})
    first = crawler.build(site.url)
    pages, asked = listed(), len(site.requests)
    walks.clear()
    second = crawler.build(site.url)
    assert (walks, listed(), reasons(second)) == ([], pages, reasons(first))
    again = site.requests[asked:]
    assert len(again) == len({request.path for request in again}) > len(pages)
    assert not any(is_made_up(request.path) for request in again)


@pytest.mark.parametrize(
    ("routes", "options", "expected"),
    [
        ({"/b": page("/new")}, {}, AS_BEFORE | {"/new"}),
        ({"/b": page(head="<meta name=robots content=noindex>")}, {}, {"/", "/a"}),
        ({"/gone": page()}, {}, AS_BEFORE | {"/gone"}),
        ({"/old": redirect("/new")}, {}, AS_BEFORE | {"/new"}),
        ({"/unlisted": page("/new")}, {}, AS_BEFORE | {"/new"}),
        ({"/robots.txt": plain("User-agent: *\nDisallow: /b")}, {}, {"/", "/a"}),
        ({"/robots.txt": plain("Sitemap: /list.txt")}, {}, AS_BEFORE | {"/new"}),
        ({}, {"exclude": "/b"}, {"/", "/a"}),
    ],
    ids=["a link", "a noindex", "a 404", "a redirect", "an unlisted page", "robots.txt", "a seed", "an option"],
)
def test_a_change_is_seen(serve, routes, options, expected):
    site = serve(dict(ROUTES))
    for _ in range(2):
        assert crawl(site, unlist="/unlisted") == AS_BEFORE
    site.routes |= routes | {"/list.txt": plain(f"{site.url}/new")}
    assert crawl(site, unlist="/unlisted", **options) == expected


def test_a_change_that_another_output_saw_first_is_not_missed(serve):
    site = serve(dict(ROUTES))
    before = crawl(site)
    site.routes["/a"] = Reply(page("/b", "/new"), headers={"ETag": '"2"'})
    crawler.build(site.url, output="other.xml")
    assert crawl(site) == before | {"/new"}


def test_a_result_that_rests_on_a_failed_probe_is_not_kept(serve, short_waits):
    shop = Teashop("soft-404")
    site = serve({"*": lambda request: Reply(status=403) if is_made_up(request.path) else shop(request)})
    assert "soft-404" not in reasons(crawler.build(site.url)).values()
    site.routes["*"] = shop
    assert set(reasons(crawler.build(site.url)).values()) == {"soft-404"}
    assert set(listed()) == set(shop.bodies)


def test_a_kept_result_does_not_outlive_the_probes_that_explain_it(serve, clock):
    site = serve({"*": Teashop("soft-404")})
    for _ in range(12):
        assert set(reasons(crawler.build(site.url)).values()) == {"soft-404"}
        clock.wait(5)


def test_a_link_that_would_end_a_login_is_followed_once_there_is_none(serve):
    site = serve({"/": page("/help/sign-out"), "/help/sign-out": page()})
    assert crawl(site, header=["Cookie: a=b", "Accept-Language: en"]) == {"/"}
    assert crawl(site, header="Accept-Language: en") == {"/", "/help/sign-out"}


def essay(topic, *changes, title=None, links=()):
    """Ten paragraphs, of which the first are replaced by `changes`."""
    words = "origin leaf harvest drying storage water cups taste price history".split()
    texts = [*changes, *(f"All that there is to say of the {word} of {topic} tea." for word in words[len(changes) :])]
    return page(*links, text="<p>".join(texts), title=title or f"On {topic} tea")


@pytest.fixture
def essays(serve, walks):
    routes = {f"/{topic}": essay(topic) for topic in ("green", "black", "white", "yellow", "smoked")}
    routes["/smoked.html"], routes["/green.html"] = routes["/smoked"], essay("green", "Grey is the new green.")
    site = serve({"/": page(*routes), **routes})
    crawler.build(site.url)
    walks.clear()
    return site


def test_small_edits_move_their_dates_without_a_walk(essays, walks):
    pages = listed()
    essays.routes |= {"/black": essay("black", "It comes from Assam."), "/white": essay("white", "Fujian grows it.")}
    assert crawler.build(essays.url, max_time=3600).summary.changes.changed == 2
    assert (listed(), {path for path, date in lastmods().items() if date}) == (pages, {"/black", "/white"})
    assert (crawler.build(essays.url).summary.outcome, walks) == ("unchanged", [])


@pytest.mark.parametrize(
    "routes",
    [
        {"/black": essay("black", title="Not found")},
        {"/black": essay("black", "Sold", "out", "for good")},
        {"/black": essay("black", "It comes from Assam.", links=["/green"])},
        {"/smoked": essay("smoked", "Now it is no copy.")},
        {"/smoked.html": essay("smoked", "Now it is no copy.")},
        {"/green.html": essay("green")},
        {f"/{topic}": essay(topic, "Closed on Monday.") for topic in ("black", "white", "yellow")},
    ],
    ids=["a title", "much text", "a link", "one of two copies", "the other", "a new copy", "a banner"],
)
def test_an_edit_that_may_alter_a_verdict_brings_a_walk(essays, walks, routes):
    essays.routes |= routes
    crawler.build(essays.url)
    assert len(walks) == 1
