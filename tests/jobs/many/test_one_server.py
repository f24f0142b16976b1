"""Many hosts on one server, which has one rate limit for them all."""

import asyncio
import pickle
from collections import Counter
from pathlib import Path

import crawler
from crawler.fetch.response import Outcome, Response
from crawler.fetch.retry import Host
from crawler.fetch.throttle import Pace, Server, shared_server
from crawler.jobs.many import cores
from crawler.jobs.many.site_job import SiteJob
from crawler.settings.load import load_settings
from tests.support import needs
from tests.support.many import write_sites
from tests.support.nginx import free_port, nginx
from tests.support.site import page
from tests.support.virtual_time import FakeServer, in_virtual_time


def test_sixty_hosts_share_what_they_learn_of_one_limit():
    limiter, server = FakeServer(rate=50, burst=20), Server()

    async def crawl(number):
        """robots.txt, the home page, and its eight links."""
        await asyncio.sleep(number / 200)
        pace = Pace(8, server=server)
        return sum([await limiter.crawl(pace, pages) for pages in (1, 1, 8)], Counter())

    async def crawl_all():
        return await asyncio.gather(*map(crawl, range(60)))

    assert in_virtual_time(crawl_all()) == [{200: 10}] * 60
    assert limiter.statuses[503] < 100  # if each learns by itself, there are some 700


def test_the_sites_at_one_address_have_one_server(monkeypatch):
    servers = []

    async def note_the_server(job):
        servers.append(shared_server.get())
        return job.failure("It was not crawled.")

    monkeypatch.setattr(SiteJob, "run", note_the_server)
    work = cores._start_working()
    for source in ("127.0.0.1:1", "127.0.0.1:2", "127.0.0.2:1"):
        asyncio.run(work(pickle.dumps(SiteJob("build", load_settings(source, {})))))
    assert servers[0] is servers[1] is not servers[2]


def test_no_page_of_ten_hosts_is_lost_to_one_limit_req(tmp_path):
    names = [f"{number}.html" for number in range(8)]
    for name in names:
        Path(name).write_text(page())
    Path("home.html").write_text(page(*names))
    ports = set()
    while len(ports) < 10:
        ports.add(free_port())
    listen = "".join(f"listen 127.0.0.1:{port};" for port in ports)
    rules = f"root {tmp_path}; limit_req zone=one burst=20 nodelay;"
    zone = "limit_req_zone $binary_remote_addr zone=one:1m rate=50r/s;"
    with nginx(f"{listen} {rules} location = / {{ try_files /home.html =404; }}", needs.program("nginx"), http=zone):
        write_sites(*({"source": f"http://127.0.0.1:{port}"} for port in ports))
        reports = crawler.run("sites.toml")
    assert {(report.summary.exit_code, report.summary.listed) for report in reports} == {(0, 9)}


def refuse(*sites):
    for now, site in enumerate(sites):
        for pace in (site, site.server._pace):
            pace.sent(now)
        site.heard(Outcome(503), now, now + 0.01)


def test_a_site_that_has_had_no_answer_yet_outlasts_the_limit_that_others_have_shown(short_waits):
    server, statuses = Server(), iter([503] * 6 + [200])
    others = [Pace(8, server=server) for _ in range(3)]
    refuse(*others)
    for other in others:
        other.heard(Outcome(200), 5, 5.01, repeat=True)

    async def send():
        return Response("/robots.txt", Outcome(next(statuses)))

    assert asyncio.run(Host(Pace(8, server=server), retries=3).ask(send)).outcome.status == 200


def test_one_sites_own_limit_slows_no_other():
    server = Server()
    limited = Pace(8, server=server)
    refuse(*[limited] * 20)
    assert (limited.throttle.rate <= 10, server.is_limited) == (True, False)


def test_sites_that_are_down_do_not_bring_the_others_to_a_halt():
    server = Server()
    for moment in range(32):
        server._pace.sent(moment / 1000 - 0.032)
    refuse(*(Pace(8, server=server) for _ in range(30)))
    assert server.is_limited
    assert server._throttle.rate >= 9
