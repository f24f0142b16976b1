"""A page that redirects for now to a copy of itself is listed under its own address."""

import pytest

import crawler
from tests.support.running import crawl, lastmods, listed
from tests.support.site import Reply, page, redirect


def copy_of(path, *links, text=None):
    return page(*links, text=text, head=f'<link rel="canonical" href="{path}">')


@pytest.mark.parametrize("status", [302, 303, 307])
@pytest.mark.parametrize("copy", ["/shop/tea?v=3e8d115eb4b3", "/shop/tea-b"])
def test_its_own_address_is_listed_and_the_copys_links_followed(serve, copy, status):
    routes = {"/": page("/shop/tea"), "/shop/tea": redirect(copy, status), "/shop/cups": page()}
    assert crawl(serve({**routes, copy: copy_of("/shop/tea", "cups")})) == {"/", "/shop/tea", "/shop/cups"}


def test_so_it_is_for_the_start_page_and_whatever_else_leads_to_the_copy(serve):
    routes = {"/": redirect("/b", 302), "/b": copy_of("/", "/old", "/b", "/tea"), "/old": redirect("/tea-b", 302)}
    routes |= {"/tea": redirect("/tea-b", 302), "/tea-b": copy_of("/tea")}
    assert crawl(serve(routes), concurrency=1) == {"/", "/tea"}


def test_a_move_for_good_wins_over_a_canonical(serve):
    assert crawl(serve({"/": page("/a"), "/a": redirect("/b"), "/b": copy_of("/a")})) == {"/", "/b"}


def test_it_is_dated_by_the_copy_and_outlasts_its_bad_night(serve, clock):
    site = serve({"/": page("/a"), "/a": redirect("/a?v=1", 302), "/a?v=1": copy_of("/a", text="Green tea")})
    crawl(site)
    clock.wait()
    site.routes["/a?v=1"] = Reply(status=500)
    assert crawl(site, retries=0) == {"/", "/a"}
    clock.wait()
    site.routes |= {"/a": redirect("/a?v=2", 302), "/a?v=2": copy_of("/a", text="Green tea")}
    assert crawler.build(site.url).summary.changes == crawler.Changes()
    clock.wait()
    site.routes["/a?v=2"] = copy_of("/a", text="Black tea, smoked over pine")
    crawl(site)
    assert (listed(), lastmods()["/a"]) == (["/", "/a"], clock.now.isoformat())
