"""Being a good guest, and a careful one."""

import asyncio
import socket
import ssl
import threading
import time
from itertools import count, pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest
import trustme

import crawler
from crawler.crawl import processes as pool
from crawler.fetch import addresses, throttle
from crawler.fetch import retry as host
from tests.support.many import wait_until
from tests.support.running import cli, crawl, findings, reasons
from tests.support.site import DROP, Reply, page, plain, redirect
from tests.support.virtual_time import FakeServer, in_virtual_time

pytestmark = pytest.mark.usefixtures("short_waits")
ANY = {"/robots.txt": None, "*": lambda request: page()}


def wide(pages):
    return page(*(f"/{n}" for n in range(pages)))


def in_turn(*replies):
    """The last reply repeats."""
    replies = list(replies)
    return lambda request: replies.pop(0) if len(replies) > 1 else replies[0]


@pytest.fixture
def never_slow(monkeypatch):
    """A busy machine is not taken for a site that slows down."""
    monkeypatch.setattr(throttle.Window, "_SLOW_MARGIN_SECONDS", float("inf"))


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
        """A busy machine can only add to the time: each page is asked for after robots.txt has been answered."""
        site = serve({**ANY, "/robots.txt": plain(robots), "/": wide(8)})
        crawl(site, rate=None if robots else 10)
        assert site.requests[-1].at - site.requests[0].at > 0.8


class TestPace:
    def test_it_starts_small_and_reaches_the_ceiling(self):
        server = FakeServer(seconds=0.04)
        in_virtual_time(server.crawl(throttle.Pace(6), 100))
        assert (max(server.in_flight[:4]), max(server.in_flight)) == (2, 6)

    def test_a_rate_spaces_every_request(self):
        server = FakeServer()
        in_virtual_time(server.crawl(throttle.Pace(8, rate=10), 50))
        assert [later - earlier for earlier, later in pairwise(server.times)] == pytest.approx([0.1] * 49, abs=0.002)

    def test_retry_after_pauses_the_whole_host(self, serve):
        site = serve({**ANY, "/": wide(20), "/0": in_turn(Reply(status=429, headers={"Retry-After": "1"}), page())})
        assert len(crawl(site, concurrency=1)) == 21  # so that no other request is already on its way
        (pause,) = (later.at - earlier.at for earlier, later in pairwise(site.requests) if earlier.status == 429)
        assert pause >= 1

    def test_a_retry_after_of_hours_ends_the_run(self, serve):
        site = serve({"/": page("/a"), "/a": Reply(status=503, headers={"Retry-After": "86400"})})
        with pytest.raises(crawler.UntrustedResultError, match="pause of 86400"):
            crawler.build(site.url)

    @pytest.mark.parametrize("status", [429, 503])
    def test_throttling_loses_no_page(self, serve, status):
        def limited(request):
            return Reply(status=status) if request.path.endswith("7") and request.repeat < 2 else page()

        assert len(crawl(serve({"/": wide(50), "/robots.txt": None, "*": limited}))) == 51

    @pytest.mark.parametrize("status", [429, 503])
    def test_a_rate_limit_is_learned_from_few_refusals(self, status):
        server = FakeServer(rate=100, burst=5, refusal=status)
        assert in_virtual_time(server.crawl(throttle.Pace(8), 200)) == {200: 200}
        assert 0 < server.statuses[status] < 50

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
            crawler.build(site.url, concurrency=1)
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
            crawler.build(bare, user="me:secret", retries=0)
        assert not site.requests
        assert crawler.build(bare).summary.site == f"{site.url}/"


def test_www_is_the_same_site(serve, monkeypatch):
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


class TestWorkers:
    """Each site keeps its pages back until the worker has started, however long that takes."""

    @pytest.fixture
    def worker(self, monkeypatch, never_slow):
        """What the crawl's one worker process is asked for."""
        worker = SimpleNamespace(paths=[], is_ready=threading.Event(), has_recalled=threading.Event())
        ask = pool.Worker.ask

        def note(self, request):
            if request:
                worker.paths.append(request.target)
            else:  # the crawl may not wait for the answer, so the question is put twice
                event = worker.has_recalled if worker.paths else worker.is_ready
                ask(self, None).add_done_callback(lambda _: event.set())
            return ask(self, request)

        monkeypatch.setattr(pool, "_BUSY_SHARE", -1)
        monkeypatch.setattr(pool, "core_count", lambda: 2)
        monkeypatch.setattr(pool.Worker, "ask", note)
        return worker

    def test_they_share_the_ceiling_and_change_no_result(self, serve, worker):
        def app(request):
            worker.is_ready.wait(60)
            time.sleep(0.02)  # so that requests overlap; no assertion needs them to
            return Reply(page(), headers={"Set-Cookie": "city=Z\xfcrich"})  # Latin-1

        site = serve({"/": wide(200), **{f"/{n}": app for n in range(200)}})
        assert len(crawl(site, concurrency=4, user="me:secret", header="Cookie: a=b")) == 201
        assert worker.paths
        assert site.most_in_flight <= 4
        assert all(sent.headers["Cookie"] == "a=b" and sent.headers["Authorization"] for sent in site.requests[2:])

    def test_they_connect_where_resolve_says(self, serve, worker):
        site = serve({"/": wide(200), **{f"/{n}": lambda _: worker.is_ready.wait(60) and page() for n in range(200)}})
        name = f"shop.test:{site.server_port}"
        assert crawler.build(f"http://{name}", resolve=f"{name}:127.0.0.1", concurrency=4).summary.listed == 201
        assert worker.paths

    def test_they_heed_a_retry_after(self, serve, worker):
        """The refusal comes when all 8 slots are taken and a dozen requests or more wait in the worker."""
        turns, refused_at = count(1), []

        def app(request):
            worker.is_ready.wait(60)
            if len(worker.paths) > 50 and not worker.has_recalled.is_set():
                if next(turns) == 8:
                    wait_until(lambda: len(set(worker.paths) - set(site.paths)) >= 12)
                    refused_at.append(time.monotonic())
                    return Reply(status=429, headers={"Retry-After": "1.5"})
                worker.has_recalled.wait(20)
            return page()

        site = serve({"/": wide(300), **{f"/{n}": app for n in range(300)}})
        assert len(crawl(site, concurrency=8)) == 301
        assert worker.has_recalled.is_set()
        in_the_pause = [request.path for request in site.requests if 0 < request.at - refused_at[0] < 1.5]
        assert len(in_the_pause) <= 1  # the one that took the refused one's slot
