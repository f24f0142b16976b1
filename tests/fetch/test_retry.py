"""Being a good guest, and a careful one."""

import socket
import ssl
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
import trustme

import crawler
from crawler.crawl import processes as pool
from crawler.fetch import addresses
from crawler.fetch import retry as host
from tests.support.running import cli, crawl, findings, listed, reasons
from tests.support.site import DROP, Reply, page, plain, redirect

pytestmark = pytest.mark.usefixtures("short_waits")
ANY = {"/robots.txt": None, "*": lambda request: page()}


def wide(pages):
    return page(*(f"/{n}" for n in range(pages)))


def in_turn(*replies):
    """The last reply repeats."""
    replies = list(replies)
    return lambda request: replies.pop(0) if len(replies) > 1 else replies[0]


class TestRobots:
    @pytest.mark.parametrize("status", [401, 403, 404])
    def test_a_4xx_allows_all(self, serve, status):
        assert crawl(serve({"/robots.txt": plain("User-agent: *\nDisallow: /", status), "/": page()})) == {"/"}

    @pytest.mark.parametrize(
        "reply",
        [
            Reply(status=500),
            Reply(status=429),
            DROP,
            Reply("x", headers={"Content-Length": [1, 2]}),
            Reply("", 403, {"cf-mitigated": "challenge"}),
        ],
    )
    def test_no_answer_allows_nothing(self, serve, reply):
        site = serve({"/robots.txt": reply, "/": page()})
        with pytest.raises(crawler.UntrustedResultError, match=r"robots\.txt"):
            crawler.build(site.url)
        assert set(site.paths) == {"/robots.txt"}
        assert len(site.paths) > 1 or reply.status == 403
        assert crawl(site, ignore_robots=True, retries=0) == {"/"}

    def test_five_redirects_are_followed_across_hosts(self, serve):
        hops = {f"/{n}": redirect(f"/{n + 1}") for n in range(4)}
        other = serve({**hops, "/4": plain("User-agent: *\nDisallow: /a")})
        assert crawl(serve({**ANY, "/robots.txt": redirect(f"{other.url}/0"), "/": page("/a", "/b")})) == {"/", "/b"}

    @pytest.mark.parametrize("robots", ["User-agent: *\nCrawl-delay: 0.1", ""])
    def test_crawl_delay_and_rate(self, serve, robots):
        site = serve({**ANY, "/robots.txt": plain(robots), "/": wide(8)})
        crawl(site, rate=None if robots else 10)
        assert site.requests[-1].at - site.requests[0].at > 0.8


class TestPace:
    def test_it_starts_small_and_reaches_the_ceiling(self, serve):
        seen = []

        def slow(request):
            seen.append(site.in_flight)
            time.sleep(0.04)
            return page()

        site = serve({"/": wide(100), "/robots.txt": None, "*": slow})
        crawl(site, concurrency=6)
        assert max(seen[:2]) <= 2
        assert site.most_in_flight == 6

    def test_retry_after_pauses_the_whole_host(self, serve):
        site = serve({**ANY, "/": wide(20), "/0": in_turn(Reply(status=429, headers={"Retry-After": "1"}), page())})
        assert len(crawl(site)) == 21
        assert max(later.at - earlier.at for earlier, later in pairwise(site.requests)) > 0.7

    def test_a_retry_after_of_hours_ends_the_run(self, serve):
        site = serve({"/": page("/a"), "/a": Reply(status=503, headers={"Retry-After": "86400"})})
        with pytest.raises(crawler.UntrustedResultError, match="pause of 86400"):
            crawler.build(site.url)

    @pytest.mark.parametrize("status", [429, 503])
    def test_throttling_loses_no_page(self, serve, status):
        bucket = {"tokens": 5.0, "at": time.monotonic()}

        def limited(request):
            bucket["tokens"] = min(5, bucket["tokens"] + 100 * (request.at - bucket["at"]))
            bucket["at"] = request.at
            if bucket["tokens"] < 1:
                return Reply(status=status)
            bucket["tokens"] -= 1
            return page()

        site = serve({"/": wide(200), "/robots.txt": None, "*": limited})
        assert len(crawl(site)) == 201
        assert Counter(request.status for request in site.requests)[status] < 50

    def test_transient_failures_are_retried(self, serve):
        site = serve(
            {"/": page("/a", "/b"), "/a": in_turn(DROP, DROP, page()), "/b": in_turn(Reply(status=502), page())}
        )
        assert crawl(site) == {"/", "/a", "/b"}

    def test_an_outage_is_waited_out(self, serve):
        def app(request):
            return Reply(status=502) if 10 < len(site.requests) < 22 else page(f"/{int(request.path[1:] or 0) + 1}")

        site = serve({"/robots.txt": None, "/30": page(), "*": app})
        assert len(crawl(site)) == 31

    def test_a_site_that_stays_down_is_given_up_and_resumed(self, serve, monkeypatch):
        monkeypatch.setattr(host, "_LEAST_PATIENCE_SECONDS", 0.2)
        routes = {"/": wide(40), **{f"/{n}": page() for n in range(40)}}
        site = serve({"*": lambda request: routes.get(request.path) if len(site.requests) < 25 else DROP})
        with pytest.raises(crawler.UntrustedResultError, match="stopped answering"):
            crawler.build(site.url)
        site.routes, site.requests = routes, []
        assert len(crawl(site)) == 41
        assert len(site.paths) < 25

    @pytest.mark.parametrize(("status", "check"), [(500, "broken-link"), (503, "unverified"), (429, "unverified")])
    def test_pages_that_always_fail_do_not_stop_the_rest(self, serve, status, check):
        report = crawler.build(
            serve({**ANY, "/": wide(12), "/3": Reply(status=status), "/7": Reply(status=status)}).url
        )
        assert reasons(report) == {"/3": "http-error", "/7": "http-error"}
        assert findings(report, check) == ["/3", "/7"]


def test_max_time_covers_the_seeds(serve):
    site = serve({"/": page(), "/list": Reply(status=503, headers={"Retry-After": "300"})})
    with pytest.raises(crawler.UntrustedResultError, match="--max-time"):
        crawler.build(site.url, seed=f"{site.url}/list", max_time=0.5)


def test_a_header_that_is_not_utf_8(serve):
    home = Reply(page(), headers={"Link": "</>; rel=alternate; hreflang=fran\xe7ais"})
    assert crawl(serve({"/": home}), hreflang=True) == {"/"}


class TestSecrets:
    def test_they_go_to_the_origin_and_nowhere_else(self, serve, tmp_path):
        other = serve({"*": plain("# No rules")})
        home = Reply(page("/a", "/away", "/gone"), headers={"Set-Cookie": "session=hunter4"})
        site = serve({"/robots.txt": redirect(other.url), "/": home, "/a": page(), "/away": redirect(other.url)})
        headers = ("-H", "X-Key: hunter2", "-H", "Cookie: mine=hunter3")
        result = cli(site.url.replace("//", "//me:hunter1@"), *headers, "-v", "--report", "r.json")
        assert result.returncode == 0
        for request in site.requests:
            assert (request.headers["Authorization"], request.headers["X-Key"]) == ("Basic bWU6aHVudGVyMQ==", "hunter2")
        assert site.requests[-1].headers["Cookie"] == "mine=hunter3"
        assert len(other.requests) == 1
        kept = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
        for text in (str(other.requests[0].headers), result.stderr, kept.decode("latin-1")):
            assert "hunter" not in text
            assert "bWU6" not in text

    @pytest.mark.parametrize("by_option", [True, False])
    def test_a_proxy(self, serve, monkeypatch, by_option):
        site = serve({})
        proxy = serve({f"{site.url}/": page("/a"), f"{site.url}/a": page()})
        address = proxy.url.replace("//", "//me:secret@")
        if not by_option:
            monkeypatch.setenv("http_proxy", address)
        assert crawl(site, proxy=address if by_option else None) == {"/", "/a"}
        assert proxy.requests[0].headers["Proxy-Authorization"] == "Basic bWU6c2VjcmV0"
        assert not site.requests

    def test_no_proxy(self, serve, monkeypatch):
        monkeypatch.setenv("http_proxy", serve({}).url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        assert crawl(serve({"/": page()})) == {"/"}


class TestTls:
    @pytest.fixture
    def secure(self, serve):
        authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        authority.cert_pem.write_to_path("ca.pem")
        return serve({"/": page("/a"), "/a": page()}, tls=context)

    def test_it_is_verified(self, secure):
        for source in (secure.url, secure.url.removeprefix("https://")):
            with pytest.raises(crawler.UntrustedResultError, match=r"certificate.*--cacert"):
                crawler.build(source)
        assert crawl(secure, cacert="ca.pem") == crawl(secure, insecure=True) == {"/", "/a"}

    def test_the_start_url_settles_the_origin(self, serve, secure):
        old = serve({"*": lambda request: redirect(secure.url + request.path)})
        secure.routes["/"] = page(f"{old.url}/a")
        report = crawler.build(old.url, cacert="ca.pem")
        assert [entry.loc for entry in crawler.read_sitemap("sitemap.xml")] == [f"{secure.url}/", f"{secure.url}/a"]
        assert f"redirects to {secure.url}" in report.summary.notes[0]

    def test_a_bare_host_falls_back_to_http_but_not_with_credentials(self, serve):
        site = serve({"/": page()})
        bare = site.url.removeprefix("http://")
        with pytest.raises(crawler.UntrustedResultError):
            crawler.build(bare, user="me:secret", timeout=1, retries=0)
        assert not site.requests
        assert crawler.build(bare, timeout=1).summary.site == f"{site.url}/"


def test_www_is_the_same_site(serve, monkeypatch):
    import asyncio

    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *rest, **more: look_up("127.0.0.1", *rest, **more))
    site = serve({})
    bare, www = (f"http://{host}:{site.server_port}" for host in ("shop.test", "www.shop.test"))
    routes = {"/": page(f"{bare}/a"), "/a": page()}
    site.routes["*"] = lambda r: routes.get(r.path) if "www." in r.headers["Host"] else redirect(www + r.path)
    asyncio.run(crawler.build_async(bare, user="me:secret"))
    assert [entry.loc for entry in crawler.read_sitemap("sitemap.xml")] == [f"{www}/", f"{www}/a"]
    assert site.requests[-1].headers["Authorization"]


@pytest.mark.parametrize("way", ["robots.txt", "sitemap"])
def test_a_public_site_cannot_send_us_to_a_private_address(serve, monkeypatch, way):
    """Here 127.0.0.1 stands for a public address, and 127.0.0.2 for a private one."""
    monkeypatch.setattr(addresses, "is_public", lambda address: address == "127.0.0.1")
    with socket.create_server(("127.0.0.2", 0)) as private:
        lure = f"http://127.0.0.2:{private.getsockname()[1]}/"
        index = f"<sitemapindex><sitemap><loc>{lure}</loc></sitemap></sitemapindex>"
        site = serve({"/": page(), "/index.xml": index, "/robots.txt": redirect(lure) if way == "robots.txt" else None})
        with pytest.raises(crawler.UntrustedResultError, match="private address"):
            crawler.build(site.url, seed=f"{site.url}/index.xml")
        private.setblocking(False)
        with pytest.raises(BlockingIOError):
            private.accept()
    assert not Path("sitemap.xml").exists()


@pytest.mark.parametrize(
    "address", ["10.0.0.1", "127.0.0.1", "169.254.0.9", "0.0.0.0", "::1", "::ffff:10.0.0.1", "fd00::1"]
)
def test_which_addresses_are_private(address):
    assert not addresses.is_public(address)


def test_workers_share_the_ceiling_and_change_no_result(serve, monkeypatch):
    import asyncio

    from crawler.jobs.build.job import build
    from crawler.settings.load import load_settings

    monkeypatch.setattr(pool, "_BUSY_SHARE", -1)
    visits, visit = [], pool.Visitor.visit
    monkeypatch.setattr(pool.Visitor, "visit", lambda self, request: visits.append(1) or visit(self, request))
    latin_1 = {"Set-Cookie": "city=Z\xfcrich"}
    site = serve(
        {"/": wide(600), "/robots.txt": None, "*": lambda _: time.sleep(0.02) or Reply(page(), headers=latin_1)}
    )
    asyncio.run(
        build(load_settings(site.url, {"concurrency": 4, "user": "me:secret", "header": "Cookie: a=b"}), processes=2)
    )
    assert len(listed()) == 601
    assert len(visits) < 550
    assert site.most_in_flight <= 4
    assert all(request.headers["Cookie"] == "a=b" and request.headers["Authorization"] for request in site.requests[2:])


def test_workers_heed_a_retry_after(serve, monkeypatch):
    monkeypatch.setattr(pool, "_BUSY_SHARE", -1)
    monkeypatch.setattr(pool, "core_count", lambda: 2)
    refused_at, sent, visit = [], [], pool.Worker.ask
    monkeypatch.setattr(pool.Worker, "ask", lambda self, request: sent.append(1) or visit(self, request))

    def app(request):
        if len(sent) > 100 and not refused_at:
            refused_at.append(request.at)
            return Reply(status=429, headers={"Retry-After": "1.5"})
        time.sleep(0.6 if refused_at and request.at < refused_at[0] + 1 else 0.03 * (not refused_at))
        return page()

    site = serve({"/": wide(900), "/robots.txt": None, "*": app})
    assert len(crawl(site)) == 901
    assert not [request for request in site.requests if 0.55 < request.at - refused_at[0] < 1.4]
