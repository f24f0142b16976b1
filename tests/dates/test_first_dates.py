"""The date that a page gets when it is new to the sitemap."""

import json
from datetime import timedelta
from email.utils import format_datetime
from pathlib import Path

import pytest

import crawler
from tests.support.nights import START
from tests.support.running import crawl, lastmods
from tests.support.site import Reply
from tests.support.teashop import ARTICLES, links, prose

OLD, OWN, LATER = "2023-01-05T09:00:00+00:00", "2024-05-01T10:00:00+00:00", "2025-08-09T11:00:00+00:00"
FIRST = ARTICLES[0]


def time(date, more=""):
    return f'<time datetime="{date}" {more}>some day</time>'


def json_ld(*items):
    return f'<script type="application/ld+json">{json.dumps({"@graph": items})}</script>'


def comment(date):
    return (
        f'<div class="comment"><div><a href="/ann">ann</a> said <a href="#c1">{time(date)}</a></div><p>Yes.</p></div>'
    )


def date_of(serve, body, heading="<h1>Kettles</h1>"):
    html = f"<title>Kettles</title><body>{heading}{prose('kettles')}{body}"
    crawl(serve({"/": html}))
    return lastmods()["/"]


@pytest.mark.parametrize(
    "body",
    [
        time(OWN),
        f"<time>{OWN}</time>",
        f'<ul class="meta"><li>{time(OWN)}</li><li><a href="/tags/tea">tea</a></li></ul>',
        f'<p>By <a href="/ann">Ann Smith</a>, <a href="/">{time(OWN)}</a></p>',
        f'<relative-time datetime="{OWN}">last year</relative-time>',
        f"<aside><nav><ul><li>{time(OWN)}</li></ul></nav></aside>",
        f'<div><a href="/commit/1f">Mend the handle of the kettle</a> {time(OWN)}</div>',
        comment(OLD) + comment(OWN),
        f'{time(OLD)}<div><h4>Updated by <a href="/ann">Ann</a> {time(OWN)}</h4><p>Mended.</p></div>',
        '<p>Opened <a href="/timeline?from=2024-05-01T10%3A00%3A00Z&amp;precision=second" title="See">6 years ago</a>',
        f'{time(OWN)}<article><h2><a href="/b">Pots</a></h2><div>{time(LATER)}</div></article>',
        f'{time(OWN)}<ul><li><a href="/b">Pots</a> {time(LATER)}</li></ul>',
        f'{time(OWN)}<div><a href="/b">All that there is to say of pots</a> {time(LATER)}</div>',
        f'{time(OWN)}<a href="/b">Pots {time(LATER)}</a>',
        f"{time(OWN)}<aside>{time(LATER)}</aside><footer>{time(LATER)}</footer>",
        time(OWN) + time("2031-01-01T20:00:00+00:00"),
        time(OWN) + time(LATER, "itemprop=startDate"),
        time(OWN) + time((START - timedelta(seconds=40)).isoformat()) + time(START.date()),
        f'<meta name="dcterms.issued" content="{OWN}">{comment(LATER)}',
        json_ld({"@type": "VideoObject", "dateModified": LATER}, {"@type": "Article", "datePublished": OWN}),
        json_ld({"@type": "https://schema.org/WebSite", "dateModified": LATER}, {"@type": "Book", "dateModified": OWN}),
        json_ld({"@type": "Article", "dateModified": {"@type": "DateTime", "@value": OWN}}),
        f'<data class="dt-updated" value="{OWN}">May</data>',
        f'<span class="dt-published">{OLD}</span><span class="dt-updated">{OWN}</span>',
    ],
)
def test_the_page_s_own(serve, clock, body):
    assert date_of(serve, body) == OWN


@pytest.mark.parametrize(
    "other",
    [
        '<div class="comment">{}</div>',
        '<div itemscope itemtype="https://schema.org/Review">{}</div>',
        '<article><h2><a href="/b">Pots</a></h2>{}</article>',
        "<aside>{}</aside>",
    ],
)
def test_a_date_that_is_marked_as_another_s(serve, clock, other):
    assert date_of(serve, time(OWN, "class=published") + other.format(time(LATER, "class=updated"))) == OWN


def test_one_post_s_correction_does_not_date_its_thread(serve, clock):
    posts = [time("2022-02-02", "class=published") + time(OLD, "class=updated"), time(OWN, "class=published")]
    assert date_of(serve, "".join(f"<article>{post}</article>" for post in posts)) == OWN


def test_a_time_beside_the_heading_and_outside_the_main_content(serve, clock):
    assert date_of(serve, "", f"<header><h1>Kettles</h1>{time(OWN)}</header>") == OWN


@pytest.mark.parametrize("card", ['<div><h3><a href="/b">Pots</a></h3>{}</div>', '<li><a href="/b">Pots</a> {}</li>'])
def test_a_page_s_only_time_may_be_a_teaser_s(serve, clock, card):
    assert date_of(serve, card.format(time(LATER))) is None


def test_a_link_to_a_day_of_a_calendar_is_no_date(serve, clock):
    assert date_of(serve, '<a href="https://example.org/?day=2024-05-01" title="Next">Next day</a>') is None


@pytest.fixture
def dates(shop):
    """A date of publication for each article, which states no other."""
    shop.heads = {}
    return {path: f"2024-03-{day:02}T10:00:00+00:00" for day, path in enumerate(ARTICLES, 1)}


def test_a_time_that_every_page_shows_is_the_site_s(site, shop, dates, night):
    shop.bodies |= {path: body + f"<div>Built {time(LATER)}</div>" for path, body in shop.bodies.items()}
    shop.bodies |= {path: time(date) + shop.bodies[path] for path, date in dates.items()}
    assert night() == dates
    assert crawler.why(site.url + FIRST).lastmod_source == "time"
    assert night() == {}


@pytest.mark.parametrize("is_a_deploy", [False, True])
def test_last_modified_comes_before_a_time_unless_it_is_a_deploy_s(shop, dates, night, is_a_deploy):
    files = {path: START - timedelta(1 if is_a_deploy else n) for n, path in enumerate(dates, 1)}
    for path, date in dates.items():
        shop.bodies[path] += time(date)
        shop.headers[path] = {"Last-Modified": format_datetime(files[path], usegmt=True)}
    assert night() == (dates if is_a_deploy else {path: moment.isoformat() for path, moment in files.items()})


def test_a_modified_date_that_is_the_build_s(shop, dates, night, clock):
    def build(paths):
        for second, path in enumerate(paths):
            built = (clock.now + timedelta(seconds=second)).isoformat()
            metas = {"modified": built, "published": dates[path]}
            shop.heads[path] = "".join(f'<meta property="article:{k}_time" content="{v}">' for k, v in metas.items())

    new = shop.bodies.pop(FIRST)
    build(ARTICLES)
    assert night() == {path: dates[path] for path in ARTICLES[1:]}
    shop.bodies[FIRST] = new
    build(ARTICLES)
    assert night() == {FIRST: dates[FIRST]}


def test_a_feed_s_date_is_no_older_than_the_page_shows(site, shop, dates, night):
    items = "".join(f"<item><link>{site.url}{path}</link><pubDate>{dates[path]}</pubDate></item>" for path in dates)
    site.routes["/feed"] = Reply(
        f"<rss version='2.0'><channel>{items}</channel></rss>", 200, {"Content-Type": "text/xml"}
    )
    shop.heads["/"] = '<link rel="alternate" type="application/rss+xml" href="/feed">'
    shop.bodies[FIRST] += comment(LATER)
    assert night() == dates | {FIRST: LATER}
    assert [crawler.why(site.url + path).lastmod_source for path in ARTICLES[:2]] == ["time", "feed"]


class TestANewPage:
    def add(self, shop, count, linked_from="/tag/black"):
        paths = [f"/news/{number}" for number in range(count)]
        shop.bodies |= {path: prose(path) for path in paths}
        shop.bodies[linked_from] += links(paths)
        return set(paths)

    @pytest.mark.parametrize("dry_runs", [0, 1])
    def test_gets_the_time_when_it_was_seen(self, site, shop, night, clock, dry_runs):
        night()
        new = self.add(shop, 3)
        clock.wait()
        for _ in range(dry_runs):
            crawler.build(site.url, dry_run=True)
        crawl(site)
        assert {lastmods()[path] for path in new} == {clock.now.isoformat()}
        assert crawler.why(f"{site.url}/news/0").lastmod_source == "appeared"
        assert night() == {}

    def test_but_not_one_of_many(self, shop, night):
        night()
        new = self.add(shop, 25)
        assert new.isdisjoint(night())
        assert new < lastmods().keys()

    @pytest.mark.parametrize("limit", [{"exclude": "/news/"}, {"exclude": "/tag/"}, {"max_depth": 1}], ids=str)
    def test_nor_one_that_was_out_of_reach(self, shop, night, limit):
        new = self.add(shop, 3)
        night(**limit)
        assert night() == {}
        assert new < lastmods().keys()

    def test_nor_one_behind_a_page_that_failed(self, site, shop, night, short_waits):
        self.add(shop, 3)
        site.routes["/tag/black"] = Reply("Oops", 500)
        night()
        del site.routes["/tag/black"]
        assert night() == {}

    def test_nor_a_new_seed(self, shop, night):
        night()
        shop.bodies["/orphan"] = prose("/orphan")
        Path("seeds.txt").write_text("/orphan\n")
        assert night(seed="seeds.txt") == {}
        assert "/orphan" in lastmods()


def test_a_page_that_is_read_anew_may_gain_a_date_and_is_not_counted_as_changed(site, shop, dates, night, clock):
    shop.bodies |= {path: f'<div id="date">{time(date)}</div>{shop.bodies[path]}' for path, date in dates.items()}
    assert night(ignore_content="#date") == {}
    clock.wait()
    assert crawler.build(site.url).summary.changes == crawler.Changes(0, 0, 0)
    assert dates.items() <= lastmods().items()
