"""The same command, night after night."""

import json
from datetime import datetime, timedelta
from email.utils import format_datetime, parsedate_to_datetime
from pathlib import Path
from zlib import crc32

import pytest

import crawler
from tests.support.nights import START, paths_of
from tests.support.running import cli, contents, crawl, lastmods, listed, reasons, target_of
from tests.support.site import DROP, Reply, is_made_up, page, plain, redirect
from tests.support.stopping import out_of_time_after
from tests.support.teashop import prose

pytestmark = pytest.mark.usefixtures("short_waits")
MAY = "2024-05-01T10:00:00+00:00"


def http_date(iso):
    return format_datetime(datetime.fromisoformat(iso), usegmt=True)


def static(html, modified=MAY, **headers):
    """As a file server would answer."""
    etag = f'"{crc32((html + modified).encode())}"'

    def answer(request):
        if request.headers["If-None-Match"] == etag:
            return Reply(status=304, headers=headers)
        return Reply(html, headers={"ETag": etag, "Last-Modified": http_date(modified), **headers})

    return answer


def site_of(count):
    paths = [f"/p/{n}" for n in range(count)]
    return {"/": static(page(*paths)), **{path: static(page()) for path in paths}}


def held_back(site, **options):
    before = contents()
    with pytest.raises(crawler.UntrustedResultError, match="--force") as caught:
        crawler.build(site.url, retries=0, **options)
    assert contents() == before
    return str(caught.value)


class TestRepeatRuns:
    @pytest.mark.parametrize("output", ["sitemap.xml", "sitemap.xml.gz"])
    def test_an_unchanged_site_costs_304s_and_rewrites_nothing(self, serve, output):
        site = serve({"/": static(page("/a")), "/a": static(page("/b")), "/b": static(page())})
        crawl(site, output=output)
        before, site.requests = Path(output).stat(), []
        report = crawler.build(site.url, output=output)
        assert [request.status for request in site.requests] == [404, 304, 304, 304]
        assert site.requests[-1].headers["If-Modified-Since"] == http_date(MAY)
        assert (Path(output).stat().st_ino, Path(output).stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
        assert (report.summary.listed, report.summary.written) == (3, False)

    def test_new_options_and_rules_reach_pages_that_answer_304(self, serve):
        site = serve({**site_of(20), "/p/0": static(page("/q?sort=1"))})
        site.routes |= dict.fromkeys(("/q", "/q?sort=1"), static(page()))
        everything = crawl(site)
        site.routes["/robots.txt"] = plain("User-agent: *\nDisallow: /p/1$")
        assert everything - crawl(site, exclude="/p/2") == {"/p/1", "/p/2"}
        site.routes["/robots.txt"] = plain("Clean-param: sort")
        assert crawl(site) ^ everything == {"/q", "/q?sort=1"}

    def test_a_robots_header_can_come_and_go_while_the_file_stays(self, serve):
        html, site = page(), serve(site_of(5))
        for headers in ({}, {"X-Robots-Tag": "noindex"}, {}):
            site.routes["/p/0"] = static(html, **headers)
            assert ("/p/0" in crawl(site)) is not bool(headers)

    def test_what_changed(self, serve):
        site = serve({**site_of(9), "/p/0": static(page("/old")), "/old": page()})
        assert crawler.build(site.url).summary.changes is None
        site.routes |= {"/p/0": static(page("/new")), "/new": page(), "/p/1": Reply(status=410)}
        result = cli(site.url, "--report", "r.json")
        assert "1 added, 1 changed, 2 removed" in result.stderr
        rows = json.loads(Path("r.json").read_text())["urls"]
        changes = {target_of(row["url"]): row["change"] for row in rows if row["change"]}
        assert changes == {"/new": "added", "/p/0": "changed", "/p/1": "removed", "/old": "removed"}

    def test_fresh_refetches_but_keeps_the_dates_and_the_guard(self, serve):
        html = page()
        site = serve({**site_of(5), "/p/0": static(html)})
        crawl(site)
        site.routes["/p/0"], site.requests = static(html, "2025-01-01T00:00:00+00:00"), []
        crawl(site, fresh=True)
        assert 304 not in {request.status for request in site.requests}
        assert lastmods()["/p/0"] == MAY
        site.routes["/"] = page()
        held_back(site, fresh=True)

    def test_two_jobs_for_one_site(self, serve):
        site = serve({**site_of(20), "/p/0": static(page("/news/a")), "/news/a": static(page())})
        for _ in range(2):
            assert len(crawl(site, max_urls_per_file=5)) == 22
            everything = contents()
            assert crawl(site, "/p/0", output="news.xml", include="/news") == {"/news/a"}
            assert contents() == everything
        assert crawler.why(f"{site.url}/p/7").row.listed

    def test_one_new_page_changes_little(self, serve, clock):
        site = serve(site_of(40))
        crawl(site, max_urls_per_file=10)
        before = contents()
        clock.wait()
        site.routes |= {"/p/9": static(page("/p/99")), "/p/99": page()}
        crawl(site, max_urls_per_file=10)
        assert len({name for name, data in contents().items() if before.get(name) != data}) == 2

    def test_a_dry_run_writes_and_moves_nothing(self, serve):
        site = serve(site_of(5))
        assert crawler.build(site.url, dry_run=True).summary.listed == 6
        assert not contents()
        crawl(site)
        site.routes["/p/0"] = Reply(status=404)
        for dry_run in (True, False):
            assert crawler.build(site.url, dry_run=dry_run).summary.changes.removed == 1


class TestLastmod:
    @pytest.mark.parametrize(
        ("head", "header", "expected"),
        [
            (
                '<script type="application/ld+json">{"@graph": [{"dateModified": "2023-02-03"}]}</script>',
                MAY,
                "2023-02-03",
            ),
            (
                '<meta property="article:modified_time" content="2023-02-03T04:05+0100">',
                MAY,
                "2023-02-03T03:05:00+00:00",
            ),
            ('<meta property="article:modified_time" content="2023-02-03 04:05">', None, "2023-02-03"),
            ('<meta property="article:modified_time" content="2031-01-01">', MAY, MAY),
            (
                '<script type="application/ld+json">{"dateModified": "2031-01-01"}</script>'
                '<meta property="article:modified_time" content="soon">'
                '<meta property="og:updated_time" content="2023-02-03">',
                MAY,
                "2023-02-03",
            ),
            ('<script type="application/ld+json">{"dateModified": ["broken"</script>', MAY, MAY),
            (f'<meta property="article:modified_time" content="{START.isoformat()}">', None, None),
            ("", START.isoformat(), None),
            ("", "2031-01-01T00:00:00+00:00", None),
            ("", "1970-01-01T00:00:01+00:00", None),
            ("", None, None),
        ],
    )
    def test_first_sight(self, serve, clock, head, header, expected):
        crawl(serve({"/": Reply(page(head=head), headers={"Last-Modified": header and http_date(header)})}))
        assert lastmods() == {"/": expected}

    @pytest.mark.parametrize(
        ("before", "after"),
        [
            ('<script nonce="a">x=1</script>', '<script nonce="b">x=2</script>'),
            ('<input type=hidden name=csrf value="a">', '<input type=hidden name=csrf value="b">'),
            ("<footer>© 2029</footer>", "<footer>© 2030</footer>"),
            ("<header>Sale!</header><nav>a</nav>", "<header>New!</header><nav>b</nav>"),
            ("<aside>Latest: a</aside>", "<aside>Latest: b</aside>"),
            ('<div class="col sidebar">a</div>', '<div class="col sidebar">b</div>'),
            ("<main>Text</main><div>a</div>", "<main>Text</main><div>b</div>"),
            ('<img src="/p.gif?r=1" width=1 height=1>', '<img src="/q.gif?r=2" width=1 height=1>'),
            ('<img src="/a.jpg?v=1">', '<img src="/a.jpg?v=2">'),
            ("<p>3 Mins Ago</p>", "<p>2 Days Ago</p>"),
            ("<p>Posted 5 days ago, in 0.013 s</p>", "<p>Posted 12 days ago, in 0.021 s</p>"),
            ('<img src="https://0.cdn.example/a/?s=4">', '<img src="https://2.cdn.example/a/?s=4">'),
            ('<time datetime="2029-12-31T10:00:00Z">3h</time>', '<time datetime="2029-12-31T10:00:00Z">Monday</time>'),
            *(
                (f"<html lang={language}><p>{before}", f"<html lang={language}><p>{after}")
                for language, before, after in [
                    ("de-DE", "Vor einer Stunde", "vor 2 Tagen"),
                    ("es", "hace 1 mes", "hace 2 meses"),
                    ("fr", "il y a un jour", "il y a 2 ans"),
                    ("it", "1 ora fa", "2 giorni fa"),
                    ("ja", "投稿3時間前", "投稿2日前"),
                    ("ko", "3시간 전", "2일 전"),
                    ("nl", "1 dag geleden", "2 weken geleden"),
                    ("pl", "1 dzień temu", "2 tygodnie temu"),
                    ("pt-BR", "há 1 mês", "há 2 meses"),
                    ("ru", "1 час назад", "5 дней назад"),
                    ("tr", "3 saat önce", "2 gün önce"),
                    ("zh-CN", "3 小时前", "2 天前"),
                ]
            ),
            ("<p>Some\n   text</p>", "<p>Some text</p>"),
        ],
    )
    def test_what_is_no_change(self, serve, clock, before, after):
        site = serve({"/": static(page(text="Price: 10") + before)})
        crawl(site)
        clock.wait()
        site.routes["/"] = static(page(text="Price: 10") + after, "2030-01-01T12:00:00+00:00")
        crawl(site)
        assert lastmods() == {"/": MAY}

    @pytest.mark.parametrize(
        ("before", "after"),
        [
            ("<p>Price: 10.00", "<p>Price: 11.00"),
            ("<title>A</title>", "<title>B</title>"),
            ('<img src="/a.jpg">', '<img src="/b.jpg">'),
            ("<p>In stock, checked 2 hours ago", "<p>Sold out, checked 2 hours ago"),
            ("<p>Opens at 9:00", "<p>Opens at 9:30"),
            ('<time datetime="2030-05-01T20:00:00">8pm</time>', '<time datetime="2030-05-01T21:00:00">9pm</time>'),
            ("<html lang=fr><p>Il y a 3 chambres", "<html lang=fr><p>Il y a 4 chambres"),
            ("<dt>Price<dd>10<dt>Views<dd>5", "<dt>Price<dd>11<dt>Views<dd>5"),
            ("<p>3 reviews", "<p>4 reviews"),
            ("<p>Call 020-7946-0000", "<p>Call 020-7946-0001"),
            ("<article><header>A</header></article>", "<article><header>B</header></article>"),
        ],
    )
    @pytest.mark.parametrize("modified", [MAY, "2030-01-01T12:00:00+00:00"])
    def test_a_change_takes_the_newer_date_or_else_when_it_was_seen(self, serve, clock, before, after, modified):
        site = serve({"/": static(before)})
        crawl(site)
        clock.wait()
        site.routes["/"], seen = static(after, modified), clock.now.isoformat()
        for _ in range(2):
            crawl(site)
            assert lastmods() == {"/": seen if modified == MAY else modified}
            clock.wait()

    @pytest.mark.parametrize("edit_night", [1, 3])
    @pytest.mark.parametrize("edited", ["<p>Price: 11<p>Sale", "<p>Price: 10", "<p>Price: 10<p>Sale<p>New"])
    def test_a_view_counter_is_no_change_but_an_edit_beside_it_is(self, serve, clock, edit_night, edited):
        site = serve({"/": lambda _: f"{text}<p>Readers: {len(site.requests)}"})
        for night in range(5):
            text = edited if night >= edit_night else "<p>Price: 10<p>Sale"
            crawl(site)
            assert lastmods()["/"] == ((START + timedelta(edit_night)).isoformat() if night >= edit_night else None)
            clock.wait()

    def test_a_bad_night_does_not_move_the_date_of_a_page_with_a_counter(self, serve, clock):
        site = serve({"/": lambda _: f"{text}<p>Readers: {len(site.requests)}", "/a": page(), "/b": page()})
        text = good = page("/a", "/b")
        crawl(site)
        text = "<p>Back soon"
        held_back(site)
        text = good
        crawl(site)
        assert lastmods()["/"] is None

    def test_changefreq_and_priority(self, serve, clock):
        site = serve(
            {
                "/": static(page("/news", "/a")),
                "/news": lambda _: page("/a", text=f"News of {clock.now.date()}"),
                "/a": static(page("/deep")),
            }
        )
        site.routes["/deep"] = static(page())
        for _ in range(8):
            clock.wait()
            crawl(site, changefreq=["auto", "/a$=never"], priority=["/deep=0.1", "auto"])
        entries = {
            target_of(entry.loc): (entry.changefreq, entry.priority) for entry in crawler.read_sitemap("sitemap.xml")
        }
        assert entries == {
            "/": ("yearly", 1.0),
            "/news": ("daily", 0.7),
            "/a": ("never", 0.7),
            "/deep": ("yearly", 0.1),
        }


class TestGuard:
    @pytest.mark.parametrize(
        "failure",
        [
            *(Reply(status=status) for status in (500, 503, 401, 403, 408, 429)),
            DROP,
            Reply("<title>Just a moment...</title><script src=/challenge></script>"),
        ],
    )
    def test_unknown_is_not_gone(self, serve, clock, failure):
        site = serve({**site_of(9), "/p/0": static(page("/behind")), "/behind": page()})
        crawl(site)
        before, site.routes["/p/0"] = contents(), failure
        for days in (1, 6):
            clock.wait(days)
            crawl(site, retries=0)
            assert contents() == before
        clock.wait(30)
        assert len(crawl(site, retries=0)) == 11
        assert {"/p/0", "/behind"}.isdisjoint(crawl(site, retries=0))

    @pytest.mark.parametrize(
        ("pages", "lost", "held"), [(60, 12, False), (60, 13, True), (19, 10, False), (3, 3, True)]
    )
    @pytest.mark.parametrize("status", [404, 500])
    def test_its_thresholds(self, serve, pages, lost, held, status):
        site = serve(site_of(pages))
        crawl(site)
        site.routes |= {f"/p/{n}": Reply(status=status) for n in range(lost)}
        if held:
            assert f"{lost} of the last sitemap's {pages + 1}" in held_back(site)
        assert len(crawl(site, retries=0, force=held)) == pages + 1 - (lost if status == 404 else 0)

    @pytest.mark.parametrize("still_linked", [True, False])
    def test_a_move_is_no_loss_but_a_collapse_is(self, serve, still_linked):
        site = serve(site_of(20))
        crawl(site)
        site.routes |= {f"/p/{n}": redirect("/") for n in range(20)}
        held_back(site)
        site.routes |= {f"/p/{n}": redirect(f"/via/{n}") for n in range(20)} | {"*": lambda _: page()}
        site.routes |= {f"/via/{n}": redirect(f"/new/{n}") for n in range(20)}
        if not still_linked:
            site.routes["/"] = page(*(f"/new/{n}" for n in range(20)))
        assert len(crawl(site)) == 21

    def test_the_users_pattern_is_no_loss_but_a_limit_is(self, serve):
        site = serve(site_of(20))
        crawl(site)
        held_back(site, max_pages=3)
        assert crawl(site, exclude="/p/") == {"/"}

    @pytest.mark.parametrize("still_linked", [True, False])
    def test_a_confirmed_loss_goes_through(self, serve, clock, still_linked):
        site = serve(site_of(20))
        crawl(site)
        site.routes = {"/": site.routes["/"] if still_linked else page()}
        for days in (1, 1, 1, 1):
            clock.wait(days)
            held_back(site)
        clock.wait(4)
        assert crawl(site) == {"/"}

    def test_force_never_writes_an_empty_sitemap(self, serve):
        site = serve(site_of(2))
        crawl(site)
        site.routes["/"] = page(head='<meta name="robots" content="none">')
        with pytest.raises(crawler.UntrustedResultError, match="noindex"):
            crawler.build(site.url, force=True)
        assert len(listed()) == 3

    @pytest.mark.parametrize("output", ["sitemap.xml", "sitemap.txt"])
    def test_with_no_state_the_file_is_the_last_sitemap(self, serve, output):
        site = serve({**site_of(20), "/p/0": page("/behind"), "/behind": page()})
        options = {"output": output, "max_urls_per_file": 5}
        crawl(site, **options)
        site.routes["/p/0"] = Reply(status=500)
        assert crawler.build(site.url, state="second", retries=0, **options).summary.listed == 22
        site.routes["/"] = page("/p/1")
        held_back(site, state="third", **options)

    def test_a_bad_night_does_not_spoil_the_next(self, serve, clock):
        good = site_of(20)
        site = serve(good)
        crawl(site)
        before = contents()
        clock.wait()
        site.routes = {"/robots.txt": None, "*": page("/p/1", text="Down for maintenance")}
        held_back(site)
        clock.wait()
        site.routes = good
        changes = crawler.build(site.url).summary.changes
        assert (changes.added, changes.changed, changes.removed) == (0, 0, 0)
        assert contents() == before

    def test_a_restored_file_is_read_though_its_date_is_older(self, serve):
        def dated(html, date):
            def answer(request):
                since = request.headers["If-Modified-Since"]
                unchanged = since and parsedate_to_datetime(since) >= datetime.fromisoformat(date)
                return Reply(status=304) if unchanged else Reply(html, headers={"Last-Modified": http_date(date)})

            return answer

        home = dated(page("/a", "/b"), MAY)
        site = serve({"/": home, "/a": page(), "/b": page()})
        crawl(site)
        site.routes["/"] = dated(page(text="Back soon"), "2025-01-01T00:00:00+00:00")
        held_back(site)
        site.routes["/"] = home
        assert crawl(site) == {"/", "/a", "/b"}

    def test_a_first_crawl_that_was_mostly_blocked(self, serve):
        site = serve({"/": site_of(20)["/"], "*": Reply(status=403)})
        assert "403" in held_back(site)

    def test_a_members_area_is_no_block(self, serve):
        assert crawl(serve({"/": site_of(30)["/"], "/p/0": page(), "*": Reply(status=403)})) == {"/", "/p/0"}

    def test_a_block_that_comes_in_mid_crawl(self, serve):
        pages = site_of(200)
        site = serve(
            {"/robots.txt": None, "*": lambda r: pages[r.path](r) if len(site.paths) < 120 else Reply(status=403)}
        )
        with pytest.raises(crawler.UntrustedResultError, match="now denies"):
            crawler.build(site.url)


class TestWindows:
    @pytest.fixture
    def site(self, serve):
        routes = site_of(60)
        site = serve({"*": lambda request: routes.get(request.path, lambda _: None)(request)})
        site.pages = routes
        return site

    def window(self, site, answers=20, **options):
        site.requests = []
        with out_of_time_after(site, answers):
            return crawler.build(site.url, max_time=600, concurrency=1, **options)

    def first_crawl(self, site, clock):
        """What the sitemap lists after each of its nights, of which only the last is a success."""
        nights = []
        for _ in range(10):
            try:
                self.window(site)
                return [*nights, listed()]
            except crawler.UntrustedResultError as error:
                assert "found so far" in str(error)
                assert error.report.summary.outcome == "unfinished"
                nights.append(listed())
                clock.wait()
        pytest.fail("the first crawl did not end")

    def test_a_first_crawl_writes_what_it_has_and_goes_on(self, site, clock):
        sizes = list(map(len, self.first_crawl(site, clock)))
        assert sizes == sorted(set(sizes))
        assert (len(sizes), sizes[-1]) == (4, 61)

    def test_its_later_pages_get_the_dates_that_the_site_declares(self, site, clock):
        entry = "<url><loc>{}/p/{}</loc><lastmod>{}-03-04</lastmod></url>"
        urls = "".join(entry.format(site.url, n, 1992 + n // 2) for n in range(60))
        site.pages["/robots.txt"] = lambda _: plain("Sitemap: /own.xml")
        site.pages["/own.xml"] = static(f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{urls}</urlset>')
        self.first_crawl(site, clock)
        assert lastmods()["/p/59"] == "2021-03-04"

    def test_it_replaces_no_sitemap_until_it_is_complete(self, site, clock):
        crawler.build(site.url, max_pages=5, state="another")
        before = listed()
        *unfinished, last = self.first_crawl(site, clock)
        assert (unfinished, len(last)) == ([before] * 3, 61)

    def test_nor_one_on_the_server_that_it_cannot_read(self, site, ftp):
        site.pages["/sitemap.xml"] = lambda _: Reply(status=403)
        with pytest.raises(crawler.UntrustedResultError, match="Nothing was written"):
            self.window(site, publish=ftp.url)
        assert not ftp.files()

    def test_known_pages_are_checked_although_a_new_section_has_no_end(self, site, clock):
        def maze(request):
            if request.path.startswith("/maze/") and not is_made_up(request.path):
                return page(*(request.path + door for door in "abc"), text=prose(request.path), title=request.path)
            return known(request)

        site.pages["/"], known, site.routes["*"] = static(page(*paths_of(p=12))), site.routes["*"], maze
        crawl(site)
        site.pages["/"] = static(page(*paths_of(p=12), "/maze/a"))
        for night in range(6):
            clock.wait()
            del site.pages[f"/p/{night}"]
            self.window(site, 60)
            assert f"/p/{night}" not in listed()
            assert sum(path.startswith("/maze/") for path in listed()) > 15 * (night + 1)

    @pytest.mark.parametrize(("edits", "expected"), [(0, 0), (1, 1)])
    def test_a_limit_that_is_never_reached_costs_no_more_walks_or_requests(self, site, walks, edits, expected):
        costs = []
        for options in ({}, {"max_time": 3600}):
            crawl(site, **options)
            walks.clear()
            site.requests = []
            site.pages |= {path: static(page()) for path in paths_of(p=edits)}
            crawl(site, **options)
            costs.append((len(walks), len(site.requests)))
        assert costs[0] == costs[1]
        assert costs[0][0] == expected

    def test_later_windows_take_new_changing_and_longest_unchecked_pages(self, site, clock):
        site.pages["/p/59"] = lambda request: page(text=f"News of {clock.now.date()}")
        for _ in range(3):
            crawl(site)
            clock.wait()
        site.pages |= {"/": static(page(*site.pages, "/new")), "/new": static(page())}
        unchecked = set(site.pages)
        for _ in range(15):
            report = self.window(site)
            assert len(listed()) == 62
            assert not report.summary.complete
            assert "/p/59" in site.paths
            clock.wait()
            if not (unchecked := unchecked - set(site.paths)):
                break
        assert not unchecked


def test_a_page_that_is_linked_again_is_checked_in_a_window(serve):
    site = serve({**site_of(5), "/x": page()})
    for links, expected in ((["/x"], True), ([], False), (["/x"], False)):
        site.routes["/p/0"] = page(*links)
        assert ("/x" in crawl(site, max_time=600)) is expected
        site.routes["/x"] = None


def test_a_year_of_nights(serve, clock):
    """A page is born and one dies each night, one is edited each month, and each week a deploy touches them all."""
    site, sizes = serve({}), []
    texts, truth = {"/about": "About"}, {}
    deployed = MAY
    for night in range(365):
        earlier = (clock.now - timedelta(hours=5)).isoformat()
        texts[f"/post/{night}"] = f"Post {night}x"
        texts.pop(f"/post/{night - 5}", None)
        deployed = earlier if night % 7 == 0 else deployed
        truth[f"/post/{night}"] = earlier
        if night % 30 == 0:
            texts["/about"], truth["/about"] = f"About, edition {night}", earlier
        site.routes = {
            path: static(page(text=text) + f"<footer>{deployed}</footer>", max(deployed, truth[path]))
            for path, text in texts.items()
        } | {"/": "<main>Home</main>" + page(*texts, f"/session/{night}")}
        if night % 50 == 25:
            site.routes["/about"] = Reply(status=500)
        crawl(site, retries=0)
        assert lastmods() == {"/": None, **{path: truth[path] for path in texts}}
        (state,) = Path("state").glob("*.sqlite")
        sizes.append((state.stat().st_size, highest_id(state)))
        clock.wait()
    assert sizes[-1][0] <= sizes[100][0] * 1.25
    assert sizes[-1][1] <= sizes[100][1] + 10


def highest_id(state):
    from crawler.store.database import Store

    with Store(state) as store:
        return len(store.names)


def test_why(serve):
    hidden = page(head='<meta name="robots" content="noindex">')
    site = serve({"/": page("/a"), "/a": static(page("/old")), "/old": redirect("/b"), "/b": hidden})
    assert cli("why", site.url).returncode == 2
    assert reasons(crawler.build(site.url, base_url="https://shop.test")) == {"/old": "redirect", "/b": "noindex"}
    answer = cli("why", f"{site.url}/b#top").stdout
    assert "Not listed (noindex)" in answer
    assert "".join(f"  https://shop.test/{path}\n" for path in ("", "a", "old", "b")) in answer
    assert f"lastmod: {MAY}, from its Last-Modified header" in cli("why", "shop.test/a").stdout
    assert "no link or seed leads to it" in cli("why", "https://shop.test/never").stdout
