"""Which troubles are told, and that each is told once when it starts and once when it ends."""

import ssl
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import trustme

import crawler
from tests.support.many import write_sites
from tests.support.nights import NOINDEX, home, paths_of, routes_of, story
from tests.support.running import cli
from tests.support.site import Reply, page, plain, redirect
from tests.support.stopping import out_of_time_after

pytestmark = pytest.mark.usefixtures("short_waits")


def alerts_of(site, **options):
    try:
        return crawler.build(site.url, retries=0, **options).summary.alerts
    except crawler.CrawlerError as error:
        return error.report.summary.alerts


def news(site, **options):
    return [(alert.state, alert.kind, alert.section) for alert in alerts_of(site, **options) if alert.state != "open"]


def noindex(paths):
    return {path: story(path, NOINDEX) for path in paths}


def failing(paths, status=500):
    return dict.fromkeys(paths, Reply(status=status))


class TestLostPages:
    @pytest.fixture
    def site(self, serve, clock):
        site = serve(routes_of(shop=64, blog=15, help=20))
        assert news(site) == []
        return site

    def test_noindex_on_a_section(self, site):
        site.routes |= noindex(paths_of(blog=15))
        (alert,) = alerts_of(site)
        assert (alert.site, alert.kind, alert.section, alert.state) == (f"{site.url}/", "noindex", "/blog/", "new")
        assert "15 pages (noindex)" in alert.cause
        assert "Remove the noindex" in alert.advice
        assert [alert.state for alert in alerts_of(site)] == ["open"]
        site.routes |= routes_of(shop=64, blog=15, help=20)
        assert news(site) == [("ended", "noindex", "/blog/")]
        assert alerts_of(site) == []

    @pytest.mark.parametrize("left", [(45, 30, 17), (61, 58, 55, 52, 49)])
    def test_a_slide(self, site, clock, left):
        told = []
        for count in left:
            clock.wait()
            site.routes["/"] = home(paths_of(shop=count, blog=15, help=20))
            told += news(site)
        assert told == [("new", "unlinked", "/shop/")]

    def test_errors_for_nine_days(self, site, clock):
        healthy, told = dict(site.routes), {}
        site.routes |= failing(paths_of(shop=9, blog=3, help=3))
        for night in range(11):
            clock.wait()
            site.routes = healthy if night >= 9 else site.routes
            told |= dict.fromkeys(news(site), night)
        assert told == {("new", "unchecked", "/"): 0, ("ended", "unchecked", "/"): 9}

    def test_a_known_trouble_hides_no_other(self, site):
        site.routes |= failing(paths_of(shop=12))
        assert news(site) == [("new", "unchecked", "/shop/")]
        site.routes |= noindex(paths_of(blog=15))
        assert news(site) == [("new", "held", "/")]
        site.routes |= noindex(paths_of(help=20))
        assert news(site) == [("new", "noindex", "/help/")]

    def test_a_hold_that_half_ends_leaves_an_alert(self, site):
        site.routes |= noindex(paths_of(blog=15, help=20))
        assert news(site) == [("new", "held", "/")]
        site.routes |= {path: story(path) for path in paths_of(help=20)}
        assert set(news(site)) == {("ended", "held", "/"), ("new", "noindex", "/blog/")}

    @pytest.mark.parametrize("outage", [{"/": Reply(status=503)}, {"/": page(text="Back soon"), "/robots.txt": None}])
    def test_a_night_away_neither_ends_nor_repeats_an_alert(self, site, outage):
        site.routes |= noindex(paths_of(blog=15)) | {"/robots.txt": plain("User-agent: Googlebot\nDisallow: /help")}
        assert len(news(site)) == 2
        routes, site.routes = site.routes, site.routes | outage
        ((state, kind, _),) = news(site)
        site.routes = routes
        assert (state, news(site)) == ("new", [("ended", kind, "/")])

    @pytest.mark.parametrize(("days", "force"), [(30, False), (1, True)])
    def test_a_loss_that_is_meant_closes(self, site, clock, days, force):
        site.routes |= failing(paths_of(blog=15), 410)
        assert news(site) == [("new", "not-found", "/blog/")]
        clock.wait(days)
        (alert,) = alerts_of(site, force=force)
        assert (alert.state, alert.cause) == ("ended", "The loss of 15 pages in /blog/ is now taken to be meant.")
        assert alerts_of(site) == []

    def test_failing_pages_that_turn_noindex_are_told_anew(self, site):
        site.routes |= failing(paths_of(blog=15))
        assert news(site) == [("new", "unchecked", "/blog/")]
        site.routes |= noindex(paths_of(blog=15))
        alerts = {alert.kind: alert for alert in alerts_of(site)}
        assert {kind: alert.state for kind, alert in alerts.items()} == {"noindex": "new", "unchecked": "ended"}
        assert "are not back" in alerts["unchecked"].cause
        assert news(site) == []

    def test_so_are_those_that_turn_noindex_during_a_hold(self, site):
        site.routes |= failing(paths_of(shop=30))
        assert news(site) == [("new", "held", "/")]
        site.routes |= noindex(paths_of(shop=30))
        assert (news(site), news(site)) == ([("new", "noindex", "/shop/")], [])

    def test_a_loss_that_deepens_is_told_again(self, site, clock):
        told = []
        for left in (50, 45, 36, 28, 20, 14, 9):
            clock.wait()
            site.routes["/"] = home(paths_of(shop=left, blog=15, help=20))
            told += (alert.cause.partition(" (")[0] for alert in alerts_of(site) if alert.state == "new")
        assert told == ["Lost in /shop/: 14 pages", "It is worse now. Lost in /shop/: 44 pages"]

    @pytest.mark.parametrize("sizes", [[500], [150, 220, 320, 400]], ids=["at once", "by degrees"])
    def test_a_sitemap_that_grows_manyfold_is_told_once(self, site, clock, sizes):
        told = []
        for size in (*sizes, sizes[-1]):
            clock.wait()
            site.routes |= routes_of(shop=size - 36, blog=15, help=20)
            told += (alert.cause for alert in alerts_of(site))
        assert told == [f"The sitemap has grown from 100 URLs to {min(size for size in sizes if size > 300):,}."]

    def test_lost_pages_that_are_then_excluded_are_not_said_to_be_back(self, site):
        site.routes |= noindex(paths_of(blog=15))
        alerts_of(site)
        (alert,) = alerts_of(site, exclude="/blog/")
        assert (alert.state, alert.cause) == ("ended", "The loss of 15 pages in /blog/ is now taken to be meant.")

    def test_a_dry_run_tells_and_uses_up_nothing(self, site):
        site.routes |= noindex(paths_of(blog=15))
        assert alerts_of(site, dry_run=True) == []
        assert len(news(site)) == 1

    def test_ordinary_life_is_quiet(self, site, clock):
        """Goods come and go, a few pages are deleted, a section moves, and the user leaves one out."""
        for night in range(1, 5):
            clock.wait()
            goods = [f"/shop/{number}" for number in range(12 * night, 64 + 12 * night)]
            posts = paths_of(**{"blog" if night < 2 else "news": 15})
            paths = [*goods, *posts, *paths_of(help=20 - night)]
            site.routes = {path: redirect(path.replace("blog", "news")) for path in paths_of(blog=15)}
            site.routes |= {"/": home(paths), **{path: story(path) for path in paths}}
            assert alerts_of(site) == []
        assert alerts_of(site, exclude="/help") == []


@pytest.mark.parametrize(
    ("kept", "lost", "section"),
    [
        ("/index.php?route=product&id={}", "/index.php?route=article&id={}", "/index.php?route=article&id="),
        ("/shop/{}", "/shop/{}/reviews", "/shop/*/reviews"),
        ("/shop/{}", "/blog/{}/1/post", "/blog/*/*/post"),
    ],
)
def test_a_loss_is_found_by_its_url_pattern(serve, kept, lost, section):
    """Each is under a tenth of the site."""
    paths, lost = [kept.format(number) for number in range(90)], [lost.format(number) for number in range(7)]
    site = serve({"/": home([*paths, *lost]), **{path: page() for path in (*paths, *lost)}})
    assert news(site) == []
    site.routes |= noindex(lost)
    assert news(site) == [("new", "noindex", section)]
    assert news(site, exclude=section) == [("ended", "noindex", section)]


@pytest.mark.parametrize(
    ("robots", "told"),
    [
        ("User-agent: Googlebot\nDisallow: /", [("googlebot", "/")]),
        ("User-agent: bingbot\nDisallow: /blog/", [("bingbot", "/blog/")]),
        ("User-agent: *\nDisallow: /\nUser-agent: sitemap-crawler\nAllow: /", [("googlebot", "/"), ("bingbot", "/")]),
        ("User-agent: GPTBot\nDisallow: /\nUser-agent: Googlebot\nDisallow: /shop/1", []),
    ],
)
def test_rules_for_an_engine_alone(serve, robots, told):
    site = serve(routes_of(shop=6, blog=6) | {"/robots.txt": plain(robots)})
    assert news(site) == [("new", *alert) for alert in told]
    assert news(site) == []
    del site.routes["/robots.txt"]
    assert news(site) == [("ended", *alert) for alert in told]


@pytest.mark.parametrize(("age", "left", "is_told"), [(83, 7, True), (60, 30, False), (3, 3, False), (5.5, 0.5, True)])
def test_a_certificate_near_its_end(serve, age, left, is_told):
    authority, context, now = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), datetime.now(UTC)
    authority.cert_pem.write_to_path("ca.pem")
    life = {"not_before": now - timedelta(age), "not_after": now + timedelta(left)}
    authority.issue_cert("127.0.0.1", **life).configure_cert(context)
    site = serve({"/": page()}, tls=context)
    assert news(site, cacert="ca.pem") == [("new", "certificate", "/")] * is_told
    assert news(site, cacert="ca.pem") == []
    authority.issue_cert("127.0.0.1").configure_cert(context)
    assert news(site, cacert="ca.pem") == [("ended", "certificate", "/")] * is_told


def test_a_move_is_told_once_and_does_not_stay_open(serve):
    site = serve(routes_of(shop=6))
    alerts_of(site, base_url="http://shop.test")
    assert news(site, base_url="https://shop.test") == [("new", "moved", "/")]
    assert alerts_of(site, base_url="https://shop.test") == []


def test_an_unfinished_first_crawl(serve):
    site = serve(routes_of(shop=20))
    with out_of_time_after(site, 10):
        assert news(site) == [("new", "unfinished", "/")]
    assert ("ended", "unfinished", "/") in news(site)


class TestUploads:
    @pytest.fixture
    def site(self, serve, ftp):
        return serve(
            routes_of(shop=3) | {"/sitemap.xml": lambda _: Reply(*filter(None, [ftp.files().get("sitemap.xml")]))}
        )

    def test_one_that_fails(self, site, ftp):
        wrong = ftp.url.replace("deploy:", "deploy:x")
        assert news(site, publish=wrong) == [("new", "upload", "/")]
        assert news(site, publish=wrong) == []
        assert news(site, publish=ftp.url) == [("ended", "upload", "/")]

    def test_one_to_the_wrong_folder_is_said_for_as_long_as_it_holds(self, site, ftp):
        write_sites({"source": site.url, "output": "sitemap.xml", "publish": f"{ftp.url}wrong/"})
        nights = [cli("run", "sites.toml").stderr for _ in range(3)]
        assert all("--publish does not name the folder" in night for night in nights)
        assert ["Alert: " in night for night in nights] == [False, True, False]
        assert news(site, publish=ftp.url) == [("ended", "not-served", "/")]


def test_quiet_prints_the_news_and_nothing_else(serve):
    site = serve(routes_of(shop=34, blog=6))
    Path("sites.toml").write_text(f'[[site]]\nname = "acme"\nsource = "{site.url}"')
    nights = []
    for changes in ({}, noindex(paths_of(blog=6)), {}, routes_of(shop=34, blog=6)):
        site.routes |= changes
        nights.append(cli("run", "sites.toml", "-q"))
    assert [night.returncode for night in nights] == [0, 0, 0, 0]
    assert [night.stderr[:38] for night in nights] == [
        "",
        "Alert: acme: Lost in /blog/: 6 pages (",
        "",
        "Resolved: acme: The pages in /blog/ ar",
    ]


def test_run_says_all_that_build_says(serve):
    site = serve(routes_of(shop=5))
    write_sites({"source": site.url, "max-pages": 3, "exclude": "/nothing"})
    for _ in range(2):
        said = cli("run", "sites.toml").stderr
        assert f"{site.url}/: The crawl was cut by --max-pages." in said
        assert "--exclude /nothing matched nothing" in said
    assert said.split()[6:9] == ["Added", "Changed", "Removed"]
