"""Interruptions, locks and the state file."""

import os
import random
import resource
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil
import pytest
import time_machine

import crawler
from tests.support.many import wait_until
from tests.support.processes import has_ended
from tests.support.running import COMMAND, cli, contents, crawl, listed
from tests.support.schemas import assert_valid
from tests.support.site import Reply, page
from tests.support.stopping import silent_after

PAGES = 150


@pytest.fixture
def site(serve):
    routes = {f"/{n}": page(*(f"/{k}" for k in range(3 * n + 1, 3 * n + 4) if k < PAGES)) for n in range(PAGES)}
    routes["/"] = page("/0")
    site = serve({"*": lambda request: routes.get(request.path)})
    site.pages = routes
    return site


@contextmanager
def stuck_after(site, answers):
    """A run that can get no further than so many answers. It is killed at the end."""
    with silent_after(site, answers) as is_silent, start(site) as process:
        try:
            wait_until(lambda: is_silent.is_set() or process.poll() is not None)
            yield process
        finally:
            process.kill()


def start(site, *options):
    site.requests = []
    return subprocess.Popen([*COMMAND, site.url, "-c", "2", *options], stderr=subprocess.PIPE, text=True)


def saved_records():
    (state,) = Path("state").glob("*.sqlite")
    with closing(sqlite3.connect(state)) as database:
        return database.execute("SELECT count(*) FROM record").fetchone()[0]


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_the_same_command_goes_on(site, number, code):
    with stuck_after(site, 120) as process:
        if number == signal.SIGKILL:  # it leaves only what was saved along the way
            wait_until(lambda: saved_records() >= 110)
        process.send_signal(number)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == code
    assert not contents()
    answered, site.requests = set(site.paths) & set(site.pages), []
    assert crawl(site) == set(site.pages)
    assert len(answered & set(site.paths)) <= (3 if code > 0 else 12)


def test_kills_at_random_moments_leave_the_old_set_or_a_valid_new_one(site, tmp_path):
    dice, split = random.Random(7), ("--max-urls-per-file", "10")
    Path("calm").mkdir()
    for night in range(5):
        site.pages |= {"/": page("/0", *(f"/{night}-{k}" for k in range(9)), text="Home")}
        site.pages |= {f"/{night}-{k}": page() for k in range(9)}
        crawler.build(site.url, output="calm/sitemap.xml", state="calm/state", max_urls_per_file=10)
        old = listed() if night else None
        # Every other kill comes just after the last request, while the files are being written.
        requests = len(listed("calm/sitemap.xml")) + 1 if night % 2 else dice.randrange(PAGES)
        process = start(site, *split)
        while len(site.requests) < requests and process.poll() is None:
            time.sleep(0.001)
        time.sleep(dice.random() * 0.03)
        process.kill()
        process.communicate()
        if Path("sitemap.xml").exists():
            assert len(assert_valid(Path("sitemap.xml"))) > PAGES - 20
        else:
            assert old is None
        crawler.build(site.url, max_urls_per_file=10)
        assert listed() == listed("calm/sitemap.xml")
        assert {path.name for path in tmp_path.iterdir()} == {*contents("calm"), "calm", "state"}


def test_an_interrupted_run_that_is_days_old_is_not_taken_for_new(site):
    with stuck_after(site, 100) as process:
        process.terminate()
        process.communicate()
    site.pages["/1"] = None
    with time_machine.travel(datetime.now(UTC) + timedelta(3)):
        assert "/1" not in crawl(site)


def test_a_full_disk(site):
    site.pages["/"] = page("/0", *(f"/{n}{'x' * 900}" for n in range(300)))

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    result = cli(site.url, preexec_fn=limit)
    assert (result.returncode, "Traceback" in result.stderr) == (5, False)
    assert "disk space" in result.stderr
    assert crawl(site) == set(site.pages)


def test_a_second_run_is_told_who_holds_the_lock(site):
    with stuck_after(site, 0) as process:
        result = cli(site.url, "-o", "other.xml")
    assert result.returncode == 6
    assert f"process {process.pid}, started" in result.stderr
    assert cli(site.url).returncode == 0


def test_workers_end_with_their_parent(serve):
    heavy = "<p><b>text</b></p>" * 5000
    site = serve({"/": page(*(f"/{n}" for n in range(5000))), "*": lambda request: Reply(page() + heavy)})
    eager = "pool._BUSY_SHARE = 0; pool.core_count = lambda: 2"
    program = f"from crawler.crawl import processes as pool; {eager}; import crawler.__main__"
    process = subprocess.Popen([COMMAND[0], "-c", program, site.url])
    (worker,) = wait_until(psutil.Process(process.pid).children)
    process.kill()
    process.wait()
    wait_until(lambda: has_ended(worker))


@pytest.mark.parametrize(("harm", "message"), [("garbage", "damaged"), ("middle", "damaged"), ("newer", "newer")])
def test_a_state_file_that_cannot_be_used_is_left_alone(site, harm, message):
    crawl(site)
    (state,) = Path("state").glob("*.sqlite")
    if harm == "newer":
        with sqlite3.connect(state) as database:
            database.execute("PRAGMA user_version = 99")
        database.close()
    else:
        data = state.read_bytes()
        kept = 16384 if harm == "middle" else 0
        state.write_bytes(data[:kept] + b"\xff" * (len(data) - kept))
    before = state.read_bytes(), contents()
    for options in ({}, {"fresh": True}):
        with pytest.raises(crawler.UsageError, match=message):
            crawler.build(site.url, **options)
    assert (state.read_bytes(), contents()) == before


def test_cron_has_no_terminal_no_locale_and_perhaps_no_home(serve):
    site = serve({"/": page("/thé", "/\x1b[31mé"), "/th%C3%A9": page()})
    Path("file").touch()
    bare = {
        "HOME": str(Path("file/home").absolute()),
        "LC_ALL": "C",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONUTF8": "0",
        "PATH": os.defpath,
    }
    result = cli(site.url, env=bare)
    assert (result.returncode, site.requests) == (2, [])
    assert "--state" in result.stderr
    result = cli(site.url, "--state", "state", "-q", env=bare, stdin=subprocess.DEVNULL)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert listed() == ["/", "/th%C3%A9"]
