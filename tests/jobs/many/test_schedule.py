"""Working on some of a file's sites: --only, --failed, every, --force, --check, and `why` and `audit` of the file."""

import time
from pathlib import Path

import pytest

import crawler
from crawler.jobs.many import schedule
from crawler.jobs.many.cores import Cores
from tests.support.many import write_sites
from tests.support.nights import home, paths_of, routes_of
from tests.support.remotes import aws_environment, ftp_server, s3_server, sftp_server
from tests.support.running import cli, listed
from tests.support.site import Reply, page


@pytest.fixture
def pair(serve):
    return [serve({"/": page("/a", "/cart"), "/a": page(), "/cart": page()}) for _ in range(2)]


def ran(**options):
    return [report.summary.site.rstrip("/") for report in crawler.run("sites.toml", **options)]


def test_a_typo_fails_one_site_and_failed_takes_it_up_once_it_is_mended(pair):
    a, b = pair
    write_sites(a, b)
    crawler.run("sites.toml")
    write_sites(a, {"source": b.url, "exlude": "/cart"})
    b.requests.clear()
    result = cli("run", "sites.toml")
    assert (result.returncode, b.paths) == (2, [])
    assert "site 2: there is no option 'exlude'. Did you mean 'exclude'?" in result.stderr
    write_sites(a, {"source": b.url, "exclude": "/cart"})
    assert ran(failed=True) == [b.url]
    assert ran(failed=True) == []


def test_one_hourly_line_serves_sites_with_different_periods(pair, monkeypatch):
    a, b = pair
    write_sites({"source": a.url, "every": "1h"}, {"source": b.url, "every": "7d", "name": "b", "tags": ["slow"]})
    assert ran() == [a.url, b.url]
    assert ran() == ran(only="slow") == []
    assert "No site is due" in cli("run", "sites.toml").stderr
    assert ran(only="b") == [b.url]
    for hours, due in (0.98, [a.url]), (6 * 24, [a.url]), (7 * 24, [a.url, b.url]), (-1, [a.url, b.url]):
        monkeypatch.setattr(schedule, "time", lambda hours=hours: time.time() + 3600 * hours)
        assert ran(dry_run=True) == due


def test_a_held_site_backs_off_under_an_hourly_line(serve, clock, monkeypatch):
    monkeypatch.setattr(Cores, "run", lambda _, job: job.run())  # in this process, whose clock moves
    site, beat = serve(routes_of(shop=12)), serve({"*": "OK"})
    write_sites({"source": site.url, "every": "7d", "name": "shop"})
    crawler.run("sites.toml")
    site.routes["/"], crawled = home(paths_of(shop=4)), []
    clock.wait(7)
    for hour in range(80):
        crawled += [hour] * len(ran(heartbeat=beat.url))
        clock.wait(1 / 24)
    assert (crawled, beat.paths) == ([0, 1, 3, 7, 15, 30, 52, 74], [])
    assert ran(failed=True) == ran(only="shop") == [site.url]


def test_a_site_that_could_not_be_reached_is_due_at_once(serve):
    site = serve({"/": Reply(status=403)})
    write_sites({"source": site.url, "every": "7d"})
    assert ran() == ran() == [site.url]


def test_a_site_that_is_not_enabled_never_runs(pair):
    a, b = pair
    write_sites(a, {"source": b.url, "name": "b", "enabled": False})
    assert ran() == [a.url]
    assert "b has enabled = false" in cli("run", "sites.toml", "--only", "b").stderr
    assert b.paths == []


def test_force_reaches_one_site(serve):
    paths = [f"/{number}" for number in range(40)]
    a, b = (serve({"/": page(*paths), "*": lambda _: page()}) for _ in range(2))
    write_sites({"source": a.url, "name": "a"}, b)
    crawler.run("sites.toml")
    a.routes["/"], b.routes["/"] = page(*paths[:10]), page()
    result = cli("run", "sites.toml", "--force")
    assert (result.returncode, "--only NAME" in result.stderr) == (2, True)
    assert cli("audit", a.url, b.url, "-o", ".", "--force").returncode == 2
    assert cli("run", "sites.toml", "--force", "--only", "a").returncode == 0
    assert (len(listed("0.xml")), len(listed("1.xml"))) == (11, 41)


def test_why_reads_the_file_and_needs_no_secret(pair, monkeypatch):
    a, b = pair
    write_sites(a, {"source": b.url, "exclude": "/cart", "state": "own", "user-env": "LOGIN", "name": "b"})
    with monkeypatch.context() as cron:
        cron.setenv("LOGIN", "me:secret")
        crawler.run("sites.toml")
    assert "Listed" in cli("why", f"{a.url}/cart", "--config", "sites.toml").stdout
    assert "Not listed" in cli("why", f"{b.url}/cart", "--config", "sites.toml").stdout
    assert not crawler.why(f"{b.url}/cart", config="sites.toml", only="b").row.listed


def test_audit_reads_the_file_and_writes_no_sitemap(pair):
    a, b = pair
    table = {"source": b.url, "exclude": "/cart", "user": "me:secret", "name": "b", "bing-key-env": "UNSET"}
    write_sites(a, table, {"source": ".", "base-url": f"{a.url}/a"})
    assert [report.summary.listed for report in crawler.audit_many("sites.toml")][:2] == [3, 2]
    assert all(request.headers["Authorization"] for request in b.requests)
    assert not any(request.headers["Authorization"] for request in a.requests)
    assert "In sitemap" in cli("audit", "sites.toml").stderr
    for words in ["sites.toml", "--only", "b"], [b.url, "--config", "sites.toml"], ["--config=sites.toml", "--only=b"]:
        assert "the crawl found 2 pages" in cli("audit", *words).stderr
    assert not list(Path().glob("*.xml"))


def test_only_a_run_replaces_the_report_that_the_file_names(pair):
    write_sites(*({"source": site.url, "every": "1d", "report": f"{n}.json"} for n, site in enumerate(pair)))
    Path("sites.toml").write_text('report = "night.json"\n' + Path("sites.toml").read_text())
    crawler.run("sites.toml")
    before = {path: path.read_bytes() for path in Path().glob("*.json")}
    crawler.run("sites.toml", check=True)
    assert crawler.run("sites.toml") == []
    crawler.audit_many("sites.toml")
    crawler.audit(pair[0].url, config="sites.toml")
    assert {path: path.read_bytes() for path in Path().glob("*.json")} == before
    assert len(before) == 3


def test_check_tries_everything_but_the_crawl(serve, tmp_path):
    site = serve({"/": page()})
    with ftp_server(tmp_path / "ftp") as ftp, sftp_server(tmp_path / "sftp") as sftp, s3_server() as s3:
        tables = [
            {"publish": ftp.url + "new/"},
            {"publish": sftp.url + "new/", "known-hosts": str(sftp.options["known_hosts"])},
            {"publish": s3.url},
            {"publish": ftp.url.replace("w0rd", "wrong")},
            {"publish": "s3://no-such-bucket/"},
            {"output": "missing/sitemap.xml"},
            {"user-env": "UNSET"},
            {"seed": "missing.txt"},
            {"state": "sites.toml"},
        ]
        write_sites(*({"source": site.url} | table for table in tables))
        reports = crawler.run("sites.toml", check=True)
        result = cli("run", "sites.toml", "--check")
        assert s3.files() == {}
    assert [report.summary.exit_code for report in reports] == [0, 0, 0, 5, 5, 2, 2, 2, 2]
    assert (result.returncode, "3 of 9 sites ready" in result.stderr, "wrong" in result.stderr) == (2, True, False)
    assert (site.paths, list(tmp_path.glob("*ftp/*"))) == ([], [])


def test_each_site_has_its_own_s3_key_and_server(pair, serve, monkeypatch):
    ambient, *servers = (serve({"*": lambda _: Reply()}) for _ in range(3))
    for server in servers:
        monkeypatch.setattr(server.RequestHandlerClass, "wbufsize", 0)  # or "100 Continue" waits in the buffer
    own = [
        {"s3-endpoint": server.url, "s3-key": f"id{n}:secret", "s3-region": f"r{n}"} for n, server in enumerate(servers)
    ]
    write_sites(*({"source": site.url, "publish": "s3://bucket/"} | keys for site, keys in zip(pair, own, strict=True)))
    with aws_environment(ambient.url):
        assert [report.summary.exit_code for report in crawler.run("sites.toml")] == [0, 0]
    for n, server in enumerate(servers):
        (put,) = server.requests
        assert (put.path, f"Credential=id{n}/" in put.headers["Authorization"]) == (f"/bucket/{n}.xml", True)
        assert f"/r{n}/s3/" in put.headers["Authorization"]
    assert ambient.paths == []
