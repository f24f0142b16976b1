"""Many sites in one run, on this machine."""

import asyncio
import json
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest

from crawler.jobs.many.job import gravest, run_sites
from crawler.jobs.many.site_job import SiteJob, failed
from crawler.jobs.many.sites_file import load_sites
from crawler.settings.load import load_settings
from crawler.store.place import locked, state_path
from tests.support.many import Held, start_run, summaries, wait_until, write_sites
from tests.support.processes import connected_to, has_ended
from tests.support.running import cli, listed
from tests.support.site import Reply, page, plain


def run(on_progress=None, **options):
    return asyncio.run(run_sites("build", *load_sites(Path("sites.toml"), options), on_progress))


def test_one_sites_failure_stops_no_other(serve, tmp_path):
    good, empty, busy = serve({"/": page("/a", "/gone"), "/a": page()}), serve({}), serve({"/": page()})
    unwritable = {"source": good.url, "output": "nowhere/sitemap.xml"}
    write_sites(empty, {"source": good.url, "report": "own.json"}, busy, unwritable, {"source": "./gone"})
    progress = []
    with locked(state_path(tmp_path / "state", f"{busy.url}/")):
        reports = run(lambda *counts: progress.append(counts), report="all.json")
    assert [report.summary.exit_code for report in reports] == [4, 0, 6, 2, 2]
    assert [summary["exit_code"] for summary in summaries()] == [4, 0, 6, 2, 2]
    assert listed("1.xml") == ["/", "/a"]
    own, shared = json.loads(Path("own.json").read_text()), json.loads(Path("all.json").read_text())["sites"][1]
    assert own == shared
    assert len(shared["urls"]) == 3
    assert progress == [(1, 4), (2, 3), (3, 2), (4, 1), (5, 0)]


@pytest.mark.parametrize(
    ("codes", "code"), [([], 0), ([0, 3], 3), ([3, 6], 6), ([6, 4], 4), ([4, 5], 5), ([5, 2], 2), ([2, 1, 0], 1)]
)
def test_the_gravest_code_wins(codes, code):
    assert gravest([failed("build", "", "", each) for each in codes]) == code


def test_a_bug_is_one_sites_exit_1():
    async def faulty():
        raise KeyError("surprise")

    summary = asyncio.run(SiteJob("build", load_settings("a.example", {}), False).outcome(faulty())).summary
    assert (summary.site, summary.exit_code) == ("https://a.example/", 1)
    assert "surprise" in summary.error


def test_hosts_run_side_by_side_with_their_own_secrets(serve, monkeypatch):
    everyone = threading.Barrier(5, timeout=30)

    def home(_):
        everyone.wait()
        return page("/a")

    sites = [serve({"/": home, "/a": page()}) for _ in range(5)]
    monkeypatch.setenv("KEY", "X-Key: secret")
    write_sites({"source": sites[0].url, "header-env": "KEY"}, *sites[1:])
    assert gravest(run()) == 0
    assert [site.requests[-1].headers["X-Key"] for site in sites] == ["secret", None, None, None, None]


def test_jobs_is_a_ceiling(serve):
    sites = [serve({"/": lambda _: time.sleep(0.1) or page("/a"), "/a": page()}) for _ in range(3)]
    write_sites(*sites)
    assert gravest(run(jobs=1)) == 0
    times = [at for site in sites for at in sorted(request.at for request in site.requests)]
    assert times == sorted(times)


def test_sites_on_one_host_take_turns(serve):
    site = serve({"/robots.txt": plain("User-agent: *"), "*": lambda _: time.sleep(0.05) or page()})
    write_sites(*({"source": f"{site.url}/{name}/"} for name in "abc"))
    assert gravest(run()) == 0
    assert site.paths == [path for name in "abc" for path in ("/robots.txt", f"/{name}/")]
    assert site.most_in_flight == 1


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_signal_ends_every_process_and_saves_every_site(serve, name, code):
    sites = [Held(serve) for _ in range(3)]
    write_sites(*sites)
    with start_run() as process:
        for held in sites:
            held.wait_for_crawler()
        workers = psutil.Process(process.pid).children()
        process.send_signal(getattr(signal, name))
        assert process.wait() == code
        assert "Traceback" not in process.stderr.read()
    assert workers
    wait_until(lambda: all(map(has_ended, workers)))
    for held in sites:
        held.go.set()
    assert gravest(run()) == 0
    assert [held.site.paths.count("/a") for held in sites] == [1, 1, 1]
    assert listed("2.xml") == ["/", "/a", "/last"]


def test_a_site_that_kills_its_process_takes_no_other_with_it(serve):
    fatal, others = Held(serve), [Held(serve) for _ in range(2)]
    write_sites(fatal, *others)

    def kill_crawler_of_fatal():
        for worker in connected_to(fatal.site, psutil.Process(process.pid).children()):
            worker.kill()

    with start_run("--report", "all.json") as process:
        for held in (fatal, *others):
            held.wait_for_crawler()
        kill_crawler_of_fatal()
        fatal.wait_for_crawler(times=2)
        kill_crawler_of_fatal()
        for held in (fatal, *others):
            held.go.set()
        assert process.wait() == 1
    assert [(summary["exit_code"], summary["listed"]) for summary in summaries()] == [(1, 0), (0, 3), (0, 3)]


def test_verbose_shows_the_requests_of_every_process(serve):
    sites = [serve({"/": page()}) for _ in range(2)]
    write_sites(*sites)
    result = cli("run", "sites.toml", "-v")
    assert all(f"{site.url}/robots.txt: " in result.stderr for site in sites)


def test_a_script_without_a_main_guard_runs_once(serve):
    write_sites(serve({"/": page()}), serve({"/": page()}))
    Path("script.py").write_text("import crawler\nprint('started')\nprint(len(crawler.run('sites.toml')))")
    result = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("started\n2\n", "")
    assert listed("1.xml") == ["/"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such limit")
def test_few_open_files_mean_fewer_sites_at_once(serve):
    import resource

    write_sites(*(serve({"/": page(*"abcdefgh"), "*": lambda _: time.sleep(0.02) or page()}) for _ in range(24)))
    result = cli("run", "sites.toml", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (96, 96)))
    assert result.returncode == 0, result.stderr
    assert {len(listed(f"{number}.xml")) for number in range(24)} == {9}


def test_crawl_delay_holds_from_one_site_to_the_next(serve):
    """The first page cannot be asked for until robots.txt has come, and the next request is 0.4 seconds after that."""
    site = serve({"/robots.txt": lambda _: time.sleep(0.4) or plain("User-agent: *\nCrawl-delay: 0.4"), "*": page()})
    write_sites(*({"source": f"{site.url}/{name}/"} for name in "ab"))
    assert gravest(run()) == 0
    assert site.paths[:3] == ["/robots.txt", "/a/", "/robots.txt"]
    assert site.requests[2].at - site.requests[0].at > 0.4 + 0.35


def test_a_host_that_asks_for_a_long_pause_is_left_alone(serve):
    site = serve({"*": Reply(status=429, headers={"Retry-After": "3600"})})
    write_sites(*({"source": f"{site.url}/{name}/"} for name in "ab"))
    assert [report.summary.exit_code for report in run()] == [4, 4]
    assert site.paths == ["/robots.txt"]
