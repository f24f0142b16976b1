"""lastmod moves for an edit, and neither for a bad night nor for a lost state."""

import re
import shutil
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from pathlib import Path
from zlib import crc32

import pytest

import crawler
from tests.support.audited import declaring, urlset
from tests.support.running import cli, contents, crawl, lastmods
from tests.support.site import Reply, is_made_up, redirect
from tests.support.teashop import ARTICLES, prose

MAY = "2024-05-01T10:00:00+00:00"
FIRST, SECOND = ARTICLES[:2]


def why(site, path):
    return cli("why", site.url + path).stdout.splitlines()[2:4]


class TestWhy:
    def test_each_source_of_a_first_date(self, site, shop, night):
        published, header, declared, undated = ARTICLES[1:5]
        shop.heads = {FIRST: shop.heads[FIRST], published: '<meta name="dcterms.issued" content="2022-02-02">'}
        shop.headers[header] = {"Last-Modified": format_datetime(datetime.fromisoformat(MAY), usegmt=True)}
        site.routes["/robots.txt"] = declaring(site, "/theirs.xml")
        site.routes["/theirs.xml"] = urlset(site, declared, lastmods={declared: "2021-01-01"})
        night()
        assert [why(site, path)[0] for path in ARTICLES[:5]] == [
            "lastmod: 2024-03-01, from the page's own modified date.",
            "lastmod: 2022-02-02, from the page's own date of publication.",
            f"lastmod: {MAY}, from its Last-Modified header.",
            "lastmod: 2021-01-01, from the sitemap that listed it before.",
            "lastmod: none; no true date is known.",
        ]
        assert lastmods()[undated] is None

    def test_an_edit_and_its_undoing(self, site, shop, night, clock):
        night()
        shop.bodies[FIRST] += "<p>A correction.</p>"
        assert night() == {FIRST: clock.now.isoformat()}
        assert (
            why(site, FIRST)[0] == f"lastmod: {clock.now.isoformat()}, from when a change to its main content was seen."
        )
        shop.bodies[FIRST] = prose(FIRST)
        assert night() == {FIRST: "2024-03-01"}
        assert why(site, FIRST)[0] == "lastmod: 2024-03-01, from the earlier version that it has gone back to."

    def test_a_date_that_was_kept(self, site, shop, night):
        night()
        shop.bodies |= {path: prose(path) + "<p>Free delivery until Sunday!</p>" for path in ARTICLES}
        assert night() == {}
        assert cli("why", site.url + FIRST).stdout.splitlines()[3:5] == [
            "Its latest change was no edit, but something that changed across the site.",
            "The rule that kept its date: site-wide.",
        ]


@pytest.mark.parametrize(
    "html",
    [
        "<title>Kettle</title><main><p>{0} euros</p><p>A kettle of copper.</p><p>{0} euros</p></main>",
        "<title>Kettle no. {0}</title><main><h1>Kettle no. {0}</h1><p>A kettle of copper.</p></main>",
    ],
    ids=["a price", "a title"],
)
def test_an_edit_to_what_a_page_shows_twice_moves_the_date_forwards(site, night, clock, html):
    site.routes[FIRST] = html.format(10)
    night()
    for number in (12, 15, 19):
        site.routes[FIRST] = html.format(number)
        clock.wait()
        assert crawler.build(site.url).summary.changes == crawler.Changes(changed=1)
        assert lastmods()[FIRST] == clock.now.isoformat()


@pytest.mark.parametrize("etag", ['"{}"', 'W/"{}"'], ids=["strong", "weak"])
def test_files_and_applications_are_judged_alike(site, shop, night, clock, etag):
    def answer(request):
        quotation = prose(len(site.requests), 1) if request.path == SECOND else ""
        html = shop.framed(request.path, shop.bodies[request.path] + quotation)
        modified = format_datetime(clock.now - timedelta(hours=5), usegmt=True)
        return Reply(html, headers={"ETag": etag.format(crc32(html.encode())), "Last-Modified": modified})

    site.routes |= {FIRST: answer, SECOND: answer}
    night()
    shop.bodies[FIRST] += "<p>A correction.</p>"
    assert night() == {FIRST: (clock.now - timedelta(hours=5)).isoformat()}


class TestSelectors:
    @pytest.fixture
    def write(self, shop):
        def write(path, story, aside):
            shop.bodies[path] = f'<div id="story">{prose(story)}</div><div class="extra">{prose(aside, 1)}</div>'

        for path in ARTICLES:
            write(path, path, f"beside {path}")
        return write

    @pytest.mark.parametrize(
        ("options", "moved"),
        [({}, {FIRST, SECOND}), ({"content": "#story"}, {FIRST}), ({"ignore_content": ".extra"}, {FIRST})],
        ids=["neither", "content", "ignore-content"],
    )
    def test_they_say_what_an_edit_is(self, write, night, options, moved):
        night(**options)
        write(FIRST, "rewritten", f"beside {FIRST}")
        write(SECOND, SECOND, "another aside")
        assert night(**options).keys() == moved

    def test_a_page_without_the_element_is_read_as_usual(self, write, shop, night):
        night(content="#story")
        shop.bodies["/shop/kettle"] += "<p>Now in copper.</p>"
        assert night(content="#story").keys() == {"/shop/kettle"}

    def test_links_outside_the_content_are_still_followed(self, site, shop):
        shop.bodies["/"] = f'<div id="story">Welcome</div><div class="extra">{shop.bodies["/"]}</div>'
        assert crawl(site, content="#story", ignore_content=".extra") == set(shop.bodies)

    def test_changing_them_moves_no_date_and_hides_no_later_edit(self, write, site, night, clock):
        night()
        for options in ({"content": "#story"}, {"content": ".extra"}, {}, {"ignore_content": ".extra"}):
            before = contents()
            clock.wait()
            assert crawler.build(site.url, **options).summary.changes == crawler.Changes(0, 0, 0)
            assert contents() == before
        write(FIRST, "rewritten", f"beside {FIRST}")
        assert night(**options) == {FIRST: clock.now.isoformat()}

    @pytest.mark.parametrize("option", ["--content", "--ignore-content"])
    @pytest.mark.parametrize("selector", ["div[", "//div[@id='story']"])
    def test_a_bad_one_is_refused_before_any_request(self, site, option, selector):
        result = cli(site.url, option, selector)
        assert result.returncode == 2
        assert option in result.stderr
        assert "CSS selector" in result.stderr
        assert not site.requests


def test_a_lost_state_loses_no_date(shop, night, clock):
    night()
    edited = (FIRST, "/shop/kettle")
    shop.bodies |= {path: shop.bodies[path] + prose(f"more on {path}", 1) for path in edited}
    assert night() == dict.fromkeys(edited, clock.now.isoformat())
    shutil.rmtree("state")
    assert night() == night() == {}
    shop.bodies[SECOND] += "<p>A correction.</p>"
    assert night() == {SECOND: clock.now.isoformat()}


def test_nor_does_a_page_that_fails_on_that_night(site, shop, night, clock, short_waits):
    night()
    shop.bodies[FIRST] += "<p>A correction.</p>"
    night()
    shutil.rmtree("state")
    site.routes[FIRST] = Reply("Oops", 500)
    assert night() == {}
    del site.routes[FIRST]
    assert night() == night() == {}
    shop.bodies[FIRST] += "<p>Another.</p>"
    clock.wait()
    assert crawler.build(site.url).summary.changes == crawler.Changes(changed=1)
    assert lastmods()[FIRST] == clock.now.isoformat()


@pytest.mark.parametrize("is_public", [False, True], ids=["a file", "a URL"])
def test_the_old_sitemap_as_a_seed_gives_its_dates(site, shop, night, clock, is_public):
    night()
    shop.bodies |= {path: shop.bodies[path] + prose(f"more on {path}", 1) for path in (FIRST, "/shop/kettle")}
    night()
    before = lastmods()
    shutil.rmtree("state")
    site.routes["/old.xml"] = Reply(
        Path("sitemap.xml").rename("old.xml").read_text(), 200, {"Content-Type": "text/xml"}
    )
    night(seed=f"{site.url}/old.xml" if is_public else "old.xml")
    assert lastmods() == before


@pytest.mark.parametrize("is_still_linked", [False, True])
@pytest.mark.parametrize("old", [FIRST, "/shop/kettle"], ids=["with a stated date", "with none"])
def test_a_page_that_moves_keeps_its_date(site, shop, night, clock, old, is_still_linked):
    night()
    shop.bodies[old] += "<p>A correction.</p>"
    date = night()[old]
    shop.bodies["/new"], shop.heads["/new"] = shop.bodies.pop(old), shop.heads.get(old, "")
    site.routes |= {old: redirect("/new/"), "/new/": redirect("/new")}
    if not is_still_linked:
        shop.bodies = {path: body.replace(f'"{old}"', '"/new"') for path, body in shop.bodies.items()}
    clock.wait(3)
    crawl(site)
    assert lastmods()["/new"] == date
    assert crawler.why(f"{site.url}/new").lastmod_source == "moved"


class TestMaintenance:
    def close(self, site, shop, is_closed):
        notice = shop.framed("Gleich wieder da", "<p>Wir bauen gerade um. Bitte versuchen Sie es später.</p>")
        site.routes = {"/robots.txt": None, "*": lambda request: notice if is_closed(request.path) else shop(request)}
        site.requests = []

    @pytest.mark.parametrize("answers", [0, 18], ids=["all night", "from half-way"])
    def test_a_notice_in_place_of_the_site_is_held_back(self, site, shop, night, clock, answers):
        night()
        before = contents()
        self.close(site, shop, lambda _: len(site.requests) > answers)
        for _ in range(2):
            with pytest.raises(crawler.UntrustedResultError, match="Held back"):
                night()
            assert contents() == before
        site.routes = {"*": shop}
        shop.bodies[FIRST] += "<p>A correction.</p>"
        assert night() == {FIRST: clock.now.isoformat()}

    def test_a_notice_on_a_tenth_of_the_pages_costs_them_neither_place_nor_date(self, site, shop, night, clock):
        night()
        self.close(site, shop, ARTICLES[-4:].__contains__)
        shop.bodies[FIRST] += "<p>A correction.</p>"
        assert night() == {FIRST: clock.now.isoformat()}
        assert "the same notice as other pages" in crawler.why(site.url + ARTICLES[-1]).row.detail
        site.routes = {"*": shop}
        clock.wait()
        assert crawler.build(site.url).summary.changes == crawler.Changes(0, 0, 0)
        assert lastmods()[ARTICLES[-1]] == "2024-03-30"


@pytest.mark.parametrize("year", [2036, 1970])
@pytest.mark.parametrize("server_is_right", [True, False])
def test_a_wrong_clock_leaves_no_impossible_date(site, shop, night, clock, year, server_is_right):
    night()
    began, before = clock.now, lastmods()
    clock.wait()
    shop.bodies[FIRST] += "<p>A correction.</p>"
    if server_is_right:
        shop.headers = {path: {"Date": format_datetime(clock.now, usegmt=True)} for path in shop.bodies}
    clock.traveller.move_to(datetime(year, 1, 5, tzinfo=UTC))
    crawl(site)
    assert lastmods() | {FIRST: before[FIRST]} == before
    assert lastmods()[FIRST] == (clock.now.isoformat() if server_is_right else before[FIRST])
    shop.headers = {}
    night()
    night()
    assert lastmods() | {FIRST: before[FIRST]} == before
    assert began < datetime.fromisoformat(lastmods()[FIRST]) <= clock.now


@pytest.mark.parametrize("year", [2036, 1970])
@pytest.mark.parametrize("is_first_run", [True, False])
def test_the_run_after_a_wrong_clock_mends_every_file(site, shop, night, clock, year, is_first_run):
    if not is_first_run:
        night(max_urls_per_file=10)
    shop.bodies[FIRST] += '<a href="/new">New</a>'
    shop.bodies["/new"] = prose("/new")
    clock.traveller.move_to(datetime(year, 1, 5, tzinfo=UTC))
    crawl(site, max_urls_per_file=10)
    night(max_urls_per_file=10)
    assert lastmods()[SECOND] == "2024-03-02"
    assert set(re.findall(rb"<lastmod>(\d+)", b"".join(contents().values()))) == {b"2024", b"2030"}


@pytest.mark.parametrize("has_etags", [False, True])
@pytest.mark.parametrize("server_is_right", [False, True])
def test_dates_from_a_clock_that_was_90_days_fast_are_mended(site, shop, night, clock, server_is_right, has_etags):
    def answer(request):
        if not (reply := shop(request)):
            return None
        headers = {"Date": format_datetime(clock.now, usegmt=True)} if server_is_right else {}
        headers |= {"ETag": f'"{crc32(reply.body.encode())}"'} if has_etags else {}
        is_known = request.headers["If-None-Match"] == headers.get("ETag", "")
        return Reply("", 304, headers) if is_known else Reply(reply.body, 200, headers)

    site.routes["*"] = answer
    night()
    began, before = clock.now, lastmods()
    shop.bodies[FIRST] += '<p>A correction.</p><a href="/new">New</a>'
    shop.bodies["/new"] = prose("/new")
    clock.wait()
    clock.traveller.move_to(clock.now + timedelta(90))
    crawl(site)
    night()
    after = lastmods()
    assert all(began < datetime.fromisoformat(after.pop(path)) <= clock.now for path in (FIRST, "/new"))
    assert after == {path: date for path, date in before.items() if path != FIRST}
    assert night() == {}


def test_a_clock_that_is_90_days_slow_takes_back_no_date(site, shop, night, clock):
    night()
    clock.wait(200)
    shop.bodies[FIRST] += "<p>A correction.</p>"
    night()
    before = lastmods()
    shop.headers = {path: {"Date": format_datetime(clock.now + timedelta(1), usegmt=True)} for path in shop.bodies}
    clock.traveller.move_to(clock.now - timedelta(90))
    crawl(site)
    assert lastmods() == before


def test_an_unchanged_site_costs_one_request_a_page(site, shop, night):
    night()
    assert sum(map(is_made_up, site.paths)) <= 4
    site.requests = []
    assert night() == {}
    assert sorted(site.paths) == sorted(["/robots.txt", *shop.bodies])
