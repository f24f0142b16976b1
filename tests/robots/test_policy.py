"""One bad answer for robots.txt does not open what it forbids."""

import pytest

import crawler
from tests.support.nights import paths_of, routes_of
from tests.support.running import crawl, listed
from tests.support.site import Reply, page, plain, redirect

ALLOWED, FORBIDDEN = {"/", *paths_of(blog=5)}, set(paths_of(private=5))


@pytest.fixture
def site(serve, clock):
    site = serve({**routes_of(blog=5, private=5), "/robots.txt": plain("User-agent: *\nDisallow: /private/")})
    assert crawl(site) == ALLOWED
    clock.wait()
    return site


@pytest.mark.parametrize(
    "answer",
    [Reply(status=403), Reply(status=401), Reply(status=406), redirect("/robots.txt"), page(text="Back soon")],
    ids=["403", "401", "406", "a loop", "a web page"],
)
def test_the_last_good_file_holds_for_a_month(site, clock, answer):
    site.routes["/robots.txt"] = answer
    for days in (0, 28):
        clock.wait(days)
        assert any("its last copy holds" in note for note in crawler.build(site.url).summary.notes)
        assert set(listed()) == ALLOWED
    assert FORBIDDEN.isdisjoint(site.paths)
    clock.wait(2)
    assert crawl(site) == ALLOWED | FORBIDDEN


@pytest.mark.parametrize("answer", [None, plain(""), Reply("<pre>\nUser agent : *\nAllow: /\n</pre>")], ids=str)
def test_a_file_that_is_deleted_or_changed_counts_at_once(site, answer):
    site.routes["/robots.txt"] = answer
    assert crawl(site) == ALLOWED | FORBIDDEN
    site.routes["/robots.txt"] = Reply(status=403)
    assert crawl(site) == ALLOWED | FORBIDDEN
