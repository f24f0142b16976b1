"""--quick: new pages by the hour, for a few requests, and everything else as it was."""

import json
import random
from datetime import datetime

import pytest

import crawler
from crawler.jobs.many.cores import Cores
from tests.support.many import write_sites
from tests.support.nights import NOINDEX, home, maintenance, paths_of, routes_of, story
from tests.support.running import cli, contents, lastmods, listed
from tests.support.site import Reply, page, plain
from tests.support.teashop import prose

pytestmark = pytest.mark.usefixtures("short_waits")
HOUR = 1 / 24
PER_PAGE = 10


class Blog:
    """Posts behind a pager, the newest first, and shelves of goods. It may declare a sitemap with their dates."""

    def __init__(self, posts, shelves=0):
        self.texts = {path: prose(path) for path in paths_of(post=posts)}
        self.shelves = {f"/shelf/{n}": paths_of(**{f"ware-{n}": 20}) for n in range(shelves)}
        self.dates, self.other_routes = {}, {}
        self.is_declared = False

    def publish(self, number=1):
        paths = [f"/post/{len(self.texts) + n}x" for n in range(number)]
        self.texts |= {path: prose(path) for path in paths}
        return paths

    def __call__(self, request):
        path, posts = request.path, [path for path, text in reversed(self.texts.items()) if text]
        pager = ["/blog/", *(f"/blog/page/{n}" for n in range(2, 2 + (len(posts) - 1) // PER_PAGE))]
        if path in self.other_routes:
            return self.other_routes[path]
        if path == "/":
            return home(["/blog/", *self.shelves])
        if path in pager:
            at = pager.index(path)
            shown = posts[at * PER_PAGE :][:PER_PAGE]
            titles = " ".join(self.texts[post][:40] for post in shown)
            return page(*shown, *pager[max(0, at - 1) : at + 2], pager[-1], text=titles, title=path)
        if path in posts:
            return page("/", text=self.texts[path], title=path)
        if path in self.shelves:
            return page(*self.shelves[path], text=prose(path), title=path)
        if any(path in wares for wares in self.shelves.values()):
            return story(path)
        if self.is_declared and path == "/robots.txt":
            return plain("Sitemap: /own.xml")
        if self.is_declared and path == "/own.xml":
            entry = "<url><lastmod>{1}</lastmod><loc>http://" + request.headers["Host"] + "{0}</loc></url>"
            entries = "".join(entry.format(*pair) for pair in self.dates.items())
            return f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</urlset>'
        return None


@pytest.fixture
def built(serve, clock):
    """Serves a site, and gives it an hour after its first crawl."""

    def build(routes):
        site = serve(routes if isinstance(routes, dict) else {"*": routes})
        crawler.build(site.url)
        clock.wait(HOUR)
        return site

    return build


def quick(site, **options):
    site.requests = []
    return crawler.build(site.url, quick=True, **options).summary


def test_new_pages_cost_a_twentieth_of_a_night(built):
    site = built(blog := Blog(posts=300, shelves=10))
    night, before = len(site.requests), set(listed())
    blog.shelves["/shelf/7"].append("/ware-7/new")
    new = {*blog.publish(), "/ware-7/new", "/blog/page/31"}
    summary = quick(site)
    assert set(listed()) == before | new
    assert (summary.quick, summary.changes) == (True, crawler.Changes(added=3))
    assert len(site.requests) <= night / 20


def test_a_pager_is_followed_for_as_long_as_it_brings_more(built):
    site = built(blog := Blog(posts=400))
    new = blog.publish(35)
    quick(site)
    assert set(listed()) >= set(new)
    assert "/blog/page/4" in site.paths
    assert "/blog/page/12" not in site.paths


def test_a_copy_of_a_changed_page_stays_a_copy(built):
    site = built(routes_of(shop=30) | dict.fromkeys(["/", "/index.html"], page("/index.html", *paths_of(shop=30))))
    before = set(listed())
    site.routes |= dict.fromkeys(["/", "/index.html"], page("/index.html", "/news", *paths_of(shop=30)))
    site.routes["/news"] = story("/news")
    quick(site)
    assert set(listed()) == before | {"/news"}
    assert "/index.html" not in before


def test_an_idle_hour_costs_no_walk_and_rewrites_nothing(built, walks):
    site = built(Blog(posts=50))
    walks.clear()
    assert (quick(site).outcome, walks) == ("unchanged", [])


def test_a_page_that_has_brought_new_ones_is_asked_from_then_on(built):
    site = built(blog := Blog(posts=50))
    for number, is_found in ((1, False), (2, True)):
        blog.other_routes = {"/post/3": page(*paths_of(reply=number), text=blog.texts["/post/3"])}
        blog.other_routes |= {path: story(path) for path in paths_of(reply=number)}
        quick(site)
        assert (f"/reply/{number - 1}" in listed()) is is_found
        crawler.build(site.url)


def test_a_page_that_only_a_feed_names_is_found(built):
    def feed(*paths):
        items = "".join(f"<item><link>{path}</link></item>" for path in paths)
        return Reply(f'<rss version="2.0"><channel>{items}</channel></rss>')

    head = '<link rel="alternate" type="application/rss+xml" href="/feed">'
    site = built(routes_of(shop=30) | {"/": page(*paths_of(shop=30), head=head), "/feed": feed("/shop/0")})
    site.routes |= {"/feed": feed("/news", "/shop/0"), "/news": story("/news")}
    quick(site)
    assert "/news" in listed()


def test_a_new_article_is_announced_and_is_news(built, serve, clock):
    site, engine = built(routes_of(shop=30)), serve({"*": "OK"})
    options = {"news": "The Shop", "indexnow_key": "0123456789", "indexnow_endpoint": engine.url}
    crawler.build(site.url, **options)
    head = f'<meta property="article:published_time" content="{clock.now.isoformat()}">'
    clock.wait(HOUR)
    site.routes |= {"/": home([*paths_of(shop=30), "/fire"]), "/fire": "<html lang=en>" + story("/fire", head)}
    assert quick(site, **options).quick
    assert listed("sitemap-news.xml") == ["/fire"]
    assert json.loads(engine.requests[-1].body)["urlList"] == [f"{site.url}/fire"]


def test_only_the_date_of_a_page_that_the_site_says_has_changed_moves(built, clock):
    blog = Blog(posts=50)
    blog.is_declared, blog.dates = True, {"/post/1": "2029-01-01", "/post/2": "2029-02-02", "/post/3": "2029-03-03"}
    site = built(blog)
    before = lastmods()
    blog.texts |= {path: blog.texts[path] + " A correction." for path in ("/post/1", "/post/2")}
    blog.dates |= dict.fromkeys(("/post/1", "/post/3"), clock.now.isoformat())
    blog.other_routes["/"] = page("/blog/", text="Welcome, and see this week's offers")
    quick(site)
    assert lastmods() == before | {"/post/1": clock.now.isoformat()}
    assert "/post/2" not in site.paths
    clock.wait()
    crawler.build(site.url)
    assert {path for path, date in lastmods().items() if date != before[path]} == {"/", "/post/1", "/post/2"}


def test_a_page_that_loses_its_links_stays_until_the_next_full_run(built):
    site = built(routes_of(shop=30))
    site.routes["/"] = home(paths_of(shop=28))
    for _ in range(2):
        assert quick(site).listed == 31
    assert crawler.build(site.url).summary.listed == 29


@pytest.mark.parametrize("earlier", [None, {"dry_run": True}, {"output": "other.xml"}])
def test_with_no_complete_crawl_it_is_a_full_run(serve, earlier):
    site = serve(routes_of(shop=30))
    if earlier:
        crawler.build(site.url, **earlier)
    assert not quick(site).quick
    assert set(site.paths) >= set(site.routes)


@pytest.mark.parametrize(
    "trouble",
    [maintenance([]), {"/robots.txt": None, "*": lambda request: story(request.path, NOINDEX)}],
    ids=["maintenance", "noindex"],
)
def test_a_broken_site_is_held_back_until_the_hour_when_it_is_mended(built, clock, trouble):
    site = built(blog := Blog(posts=50, shelves=3))
    before, site.routes = contents(), trouble
    for _ in range(2):
        with pytest.raises(crawler.UntrustedResultError):
            quick(site)
        assert contents() == before
        clock.wait(HOUR)
    site.routes = {"*": blog}
    assert quick(site).changes == crawler.Changes()


def test_it_does_not_end_a_hold(built):
    site = built(routes_of(shop=27, offers=12))
    site.routes["/"] = home(paths_of(shop=27))
    for is_quick in (False, True):
        with pytest.raises(crawler.UntrustedResultError, match="12 of the last sitemap's 40"):
            crawler.build(site.url, quick=is_quick)


def test_pages_that_came_by_day_make_up_for_those_that_are_gone_at_night(built):
    site = built(routes_of(jobs=50))
    adverts = paths_of(jobs=65)[15:]
    site.routes = {"/": home(adverts), **{path: story(path) for path in adverts}}
    assert quick(site).changes == crawler.Changes(added=15)
    summary = crawler.build(site.url).summary
    assert (summary.changes.removed, summary.alerts) == (15, [])


def test_a_week_of_hours_ends_as_one_of_nights_does(serve, clock):
    """Two outputs watch one site, each with a state of its own. Only one of them has quick runs."""
    dice, blog = random.Random(1), Blog(posts=40, shelves=2)
    blog.is_declared, site = True, serve({"*": blog})
    for hour in range(7 * 24 + 1):
        new = blog.publish(dice.choice([0] * 6 + [1, 1, 12 * (hour % 5 == 0)]))
        post = dice.choice([path for path, text in blog.texts.items() if text])
        if (luck := dice.random()) < 0.1:
            blog.texts[post] += f" {prose(hour)}"
            blog.dates[post] = clock.now.isoformat()
        elif luck < 0.15 and post not in new:
            blog.texts[post] = None
        clock.wait(HOUR)
        crawler.build(site.url, state="hourly", output="hourly.xml", quick=bool(hour % 24))
        assert set(listed("hourly.xml")) >= set(new), hour
        if not hour % 24:
            crawler.build(site.url, state="nightly", output="nightly.xml")
            hourly, nightly = lastmods("hourly.xml"), lastmods("nightly.xml")
            assert list(hourly) == list(nightly), hour
            # A date may be nearer to the hour of the edit, but is of the same day's edits.
            assert {path for path, date in hourly.items() if date} >= {path for path, date in nightly.items() if date}
            for path in filter(nightly.get, nightly):
                assert abs(datetime.fromisoformat(hourly[path]) - datetime.fromisoformat(nightly[path])).days < 1, path


class TestSitesFile:
    @pytest.fixture(autouse=True)
    def in_this_process(self, monkeypatch):
        """Its clock is the one that moves."""
        monkeypatch.setattr(Cores, "run", lambda _, job: job.run())

    def turns(self, clock, hours, **options):
        """A letter for each hour: F for a full run, q for a quick one, and a dot for none."""
        letters = ""
        for _ in range(hours):
            reports = crawler.run("sites.toml", **options)
            letters += "".join("Fq"[report.summary.quick] for report in reports) or "."
            clock.wait(HOUR)
        return letters

    @pytest.mark.parametrize(
        ("keys", "expected"),
        [
            ({"every": "6h", "quick-every": "2h"}, "F.q.q.F.q"),
            ({"quick-every": "1h"}, "F" + "q" * 23 + "Fq"),
            ({"every": "35h", "quick-every": "1h"}, "F" + "q" * 34 + "F"),
        ],
        ids=["both", "nightly by default", "more hours than the log keeps"],
    )
    def test_one_hourly_line_gives_quick_runs_and_full_ones(self, serve, clock, monkeypatch, keys, expected):
        monkeypatch.setattr("crawler.store.run_log.RUNS_KEPT", 26)
        write_sites({"source": serve(routes_of(shop=2)).url, **keys})
        assert self.turns(clock, len(expected)) == expected
        assert crawler.status("sites.toml")[0].standing == "ok"

    def test_the_flag_makes_every_site_due_and_puts_off_no_full_run(self, serve, clock):
        write_sites({"source": serve(routes_of(shop=2)).url, "every": "4h"})
        assert self.turns(clock, 3, quick=True) + self.turns(clock, 3) == "Fqq.F."


def test_the_command_line(built):
    site = built(routes_of(shop=30))
    assert "This was a quick run" in cli(site.url, "--quick").stderr
