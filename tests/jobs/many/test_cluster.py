"""Many sites on a real Dask cluster."""

import asyncio
import json
import signal
import ssl
import sys
from pathlib import Path

import pytest
import trustme

import crawler
from crawler.errors import UsageError
from crawler.jobs.many.job import run_sites
from crawler.jobs.many.remote_job import for_abroad
from crawler.jobs.many.sites_file import load_sites
from crawler.store.place import locked, state_path
from tests.support.dask import Dask
from tests.support.many import Held, start_run, summaries, wait_until, write_sites
from tests.support.nights import NOINDEX, paths_of, routes_of, story
from tests.support.ports import free_port
from tests.support.processes import connected_to
from tests.support.running import cli, listed
from tests.support.site import page, plain

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with Dask(tmp_path_factory.mktemp("dask")) as dask:
        dask.start_scheduler()
        dask.start_worker()
        dask.start_worker()
        dask.wait_for(workers=2)
        yield dask


def run(address, **options):
    sites, overall = load_sites(Path("sites.toml"), {"cluster": address, **options})
    return [report.summary for report in asyncio.run(run_sites("build", sites, overall))]


def test_the_result_and_the_state_are_those_of_a_local_build(serve, dask):
    site = serve({"/": page("/a", "/b", "/gone"), "/a": page(), "/b": page(), "/seeded": page()})
    Path("seeds.txt").write_text(f"{site.url}/seeded\n")
    write_sites({"source": site.url, "seed": "seeds.txt", "report": "own.json", "max-urls-per-file": 2})
    (first,) = run(dask.address, report="all.json")
    assert (first.exit_code, first.written, first.changes) == (0, True, None)
    assert listed("0.xml") == ["/", "/a", "/b", "/seeded"]
    own = json.loads(Path("own.json").read_text())
    assert json.loads(Path("all.json").read_text())["sites"] == [own]
    assert (len(own["urls"]), [item["check"] for item in own["findings"]]) == (5, ["broken-link", "not-in-robots"])

    local = crawler.build(site.url, output="0.xml", seed="seeds.txt", max_urls_per_file=2).summary
    assert (local.written, local.changes.added, local.changes.changed) == (False, 0, 0)
    site.routes["/a"] = page()
    (third,) = run(dask.address)
    assert (third.written, third.changes.added, third.changes.changed) == (True, 0, 1)
    assert crawler.why(f"{site.url}/a").run_published


def test_the_submitter_owns_the_locks_the_guard_and_the_folders(serve, dask, tmp_path):
    shrunk, busy, dry = (serve({"/": page()}) for _ in range(3))
    crawler.write_sitemap([f"{shrunk.url}/{number}" for number in range(100)], "0.xml")
    Path("public").mkdir()
    Path("public/index.html").write_text(page())
    folder = {"source": "public", "base-url": "https://a.example"}
    write_sites(shrunk, busy, {"source": dry.url, "dry-run": True}, folder, {"source": dry.url, "seed": "none.txt"})
    with locked(state_path(tmp_path / "state", f"{busy.url}/")):
        assert [summary.exit_code for summary in run(dask.address)] == [4, 6, 0, 0, 2]
    assert (len(listed("0.xml")), busy.paths, Path("2.xml").exists(), listed("3.xml")) == (100, [], False, ["/"])


def test_a_worker_gets_the_secrets_of_the_crawl_and_no_others(serve, dask):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path("ca.pem")
    site, engine = serve({"/": page()}, tls=tls), serve({"*": plain("")})
    keys = {"header": "X-Key: sesame", "cacert": "ca.pem", "robots-file": "robots.txt"}
    write_sites({"source": site.url, "ping": f"{engine.url}/ping-token", **keys})
    assert run(dask.address)[0].exit_code == 0
    assert site.requests[0].headers["X-Key"] == "sesame"
    assert f"Sitemap: {site.url}/0.xml" in Path("robots.txt").read_text()
    assert len(engine.requests) == 1
    assert for_abroad(load_sites(Path("sites.toml"), {})[0][0]).ping == ()


def test_a_worker_of_another_version_refuses_and_logs_no_secret(serve, dask, monkeypatch):
    monkeypatch.setattr("crawler.jobs.many.cluster.__version__", "0.0")
    write_sites({"source": serve({"/": page()}).url, "user": "me:sesame"})
    (summary,) = run(dask.address)
    assert (summary.exit_code, "a worker has version" in summary.error) == (2, True)
    wait_until(lambda: "a worker has version" in dask.log)
    assert "sesame" not in dask.log + summary.error


def test_another_python_is_named_once_before_any_site(serve, dask, monkeypatch):
    monkeypatch.setattr("crawler.jobs.many.cluster._PYTHON", "3.99")
    sites = [serve({"/": page()}) for _ in range(2)]
    write_sites(*sites)
    with pytest.raises(crawler.UsageError, match=r"scheduler runs Python 3\.\d+, and this machine 3\.99"):
        run(dask.address)
    assert [site.paths for site in sites] == [[], []]


def test_audits_run_there_too(serve, dask):
    sites = [serve({"/": page()}) for _ in range(2)]
    sites[0].routes["/sitemap.xml"] = plain(f"{sites[0].url}/\n")
    Path("list.txt").write_text("\n".join(site.url for site in sites))
    Path("out").mkdir()
    output = Path(f"out/127.0.0.1_{sites[1].server_port}.xml")
    crawler.write_sitemap([f"{sites[1].url}/", f"{sites[1].url}/old"], output, max_urls=1)
    result = cli("audit", "-i", "list.txt", "--cluster", dask.address, "--report", "all.json", "-o", "out")
    assert result.returncode == 3, result.stderr
    assert [(each["exit_code"], each["sitemap_state"]) for each in summaries()] == [(0, "undeclared"), (3, "missing")]
    assert (listed(output), summaries()[1]["files"]) == (["/"], [str(output)])
    assert len(list(Path("out").iterdir())) == 2  # the old parts are gone
    sites[1].routes["/sitemap.xml"] = plain(f"{sites[1].url}/\n")
    reports = crawler.audit_many(input="list.txt", cluster=dask.address, compare="all.json")
    assert [[found.check for found in report.fixed] for report in reports] == [[], ["no-sitemap"]]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize(("name", "code", "fetches"), [("SIGTERM", 143, 1), ("SIGKILL", -9, 2)])
def test_a_crawl_stops_with_its_submitter(serve, dask, name, code, fetches):
    held = Held(serve)
    write_sites(held)
    with start_run("--cluster", dask.address) as process:
        held.wait_for_crawler()
        process.send_signal(getattr(signal, name))
        assert process.wait() == code
        assert "Traceback" not in process.stderr.read()
    wait_until(lambda: not connected_to(held.site, dask.processes), seconds=20)
    held.go.set()
    assert run(dask.address)[0].listed == 3
    assert held.site.paths.count("/a") == fetches


def test_a_worker_that_dies_loses_only_time(serve, dask):
    sites = [Held(serve) for _ in range(3)]
    write_sites(*sites)
    with start_run("--cluster", dask.address) as process:
        for held in sites:
            held.wait_for_crawler()
        connected_to(sites[0].site, dask.processes)[0].kill()
        sites[0].wait_for_crawler(times=2)
        for held in sites:
            held.go.set()
        assert process.wait() == 0, process.stderr.read()
    assert [listed(f"{number}.xml") for number in range(3)] == [["/", "/a", "/last"]] * 3


def test_over_tls_nothing_waits_for_ever_for_a_worker_or_a_scheduler(serve, tmp_path, monkeypatch):
    import dask as dask_library

    authority = trustme.CA()
    authority.cert_pem.write_to_path("ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path("own.pem")
    tls = {f"{role}__CERT": "own.pem" for role in ("SCHEDULER", "WORKER", "CLIENT")} | {"CA_FILE": "ca.pem"}
    variables = {f"DASK_DISTRIBUTED__COMM__TLS__{key}": str(tmp_path / name) for key, name in tls.items()}
    for variable, value in variables.items():
        monkeypatch.setenv(variable, value)
    held = Held(serve)
    write_sites(held)
    with Dask(tmp_path, "tls") as dask:
        scheduler = dask.start_scheduler()
        dask.wait_for(workers=0)
        monkeypatch.setattr("crawler.jobs.many.cluster.SECONDS_WITHOUT_WORKERS", 0.3)
        config = {f"distributed.comm.tls.{key.lower().replace('__', '.')}": name for key, name in tls.items()}
        with dask_library.config.set(config):
            (summary,) = run(dask.address)
        assert (summary.exit_code, "had no worker" in summary.error) == (4, True)

        dask.start_worker()
        with start_run("--cluster", dask.address) as process:
            held.wait_for_crawler()
            scheduler.kill()
            assert process.wait() == 4
            assert "scheduler was lost" in process.stderr.read()
        held.go.set()


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:{}", "http://127.0.0.1:{}", "tcp://127.0.0.1:port"])
def test_an_unreachable_scheduler_is_a_usage_error(serve, address):
    import dask as dask_library

    write_sites(site := serve({"/": page()}))
    with dask_library.config.set({"distributed.comm.timeouts.connect": "0.2s"}), pytest.raises(UsageError) as caught:
        run(address.format(free_port()))
    assert "Cannot reach a Dask scheduler" in str(caught.value)
    assert site.paths == []


def test_a_missing_extra_is_named(serve, monkeypatch):
    write_sites(serve({"/": page()}))
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(UsageError, match=r'your clone .* pip install "\.\[cluster]"'):
        run(f"tcp://127.0.0.1:{free_port()}")


def test_alerts_are_raised_once_and_sent_by_the_submitter(serve, dask):
    site, hook = serve(routes_of(shop=34, blog=6)), serve({"*": "OK"})
    write_sites(site)
    for changes in ({}, {path: story(path, NOINDEX) for path in paths_of(blog=6)}, {}, routes_of(shop=34, blog=6)):
        site.routes |= changes
        crawler.run("sites.toml", cluster=dask.address, alert=hook.url.replace("http", "json"))
    assert [(b"Alert" in sent.body, b"/blog/" in sent.body) for sent in hook.requests] == [(True, True), (False, True)]
