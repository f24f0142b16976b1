"""Worker processes, and the failures of this machine, which must never cost a page."""

import asyncio
import errno
import os
import subprocess
import sys
import threading
import time
from contextlib import aclosing
from pathlib import Path

import psutil
import pytest

import crawler
from crawler.fetch import addresses, folder, retry
from crawler.workers.pool import ProcessPool, Service
from tests.support.many import wait_until
from tests.support.processes import connected_to, has_ended
from tests.support.running import cli, crawl, listed
from tests.support.site import page

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it forks, and has these limits")
EAGER = (
    "from crawler.crawl import processes as p; p._BUSY_SHARE = -1; p.core_count = lambda: 2; import crawler.__main__"
)
IMPATIENT = """
import asyncio, os
from crawler.crawl import processes

async def watch_once_harmed(worker, watch=processes._watch):
    while not os.path.exists("harmed"):
        await asyncio.sleep(0.02)
    await watch(worker)

processes._watch, processes._PATIENCE_SECONDS = watch_once_harmed, 0.2
"""


def start_echoing():
    async def echo(text):
        return os._exit(1) if text == "die" else text.upper()

    return echo


def test_a_dead_worker_fails_its_own_questions_alone():
    async def scenario():
        async with aclosing(ProcessPool(Service(start_echoing, str, str))) as pool:
            doomed, sound = pool.start(), pool.start()
            for question in ("die", "too late"):
                with pytest.raises(ChildProcessError):
                    await doomed.ask(question)
            assert await asyncio.gather(sound.ask("a"), sound.ask("b" * 3_000_000)) == ["A", "B" * 3_000_000]
            assert pool.workers == [sound]
            pool.start()  # and is closed before it has said a word

    before = psutil.Process().children()
    asyncio.run(scenario())
    assert set(psutil.Process().children()) <= set(before)


def wide_site(serve, count, answer=lambda _: page()):
    paths = [f"/{number}" for number in range(count)]
    return serve({"/": page(*paths), **dict.fromkeys(paths, answer)})


@linux_only
@pytest.mark.parametrize("harm", ["kill", "suspend"])
def test_a_lost_worker_costs_no_page_even_without_retries(serve, harm):
    """The site grows until a worker has joined the crawl, and only a harmed worker is given little time."""
    harmed, looking = Path("harmed"), threading.Lock()

    def answer(request):
        following = f"/{int(request.path[1:]) + 100}"
        with looking:
            if not harmed.exists():
                site.routes[following] = answer
                for worker in connected_to(site, psutil.Process(process.pid).children()):
                    getattr(worker, harm)()
                    harmed.touch()
        return page(*site.routes.keys() & {following})

    site = wide_site(serve, 100, answer)
    process = subprocess.Popen([sys.executable, "-c", IMPATIENT + EAGER, site.url, "--retries=0", "--no-trap=/", "-q"])
    assert (process.wait(), harmed.exists(), len(listed())) == (0, True, len(site.routes))


@linux_only
def test_workers_are_forked_before_there_is_a_loop_or_a_thread(serve):
    watch = (
        "import asyncio, os; os.register_at_fork(before=lambda: "
        "print(len(os.listdir('/proc/self/task')), asyncio._get_running_loop(), flush=True)); "
    )
    result = subprocess.run([sys.executable, "-c", watch + EAGER, wide_site(serve, 300).url], capture_output=True)
    assert (result.returncode, result.stdout) == (0, b"1 None\n")


@linux_only
def test_an_unused_worker_ends_with_its_parent(serve):
    go = threading.Event()
    site = serve({"/": lambda _: go.wait(60) and page()})
    with subprocess.Popen([sys.executable, "-c", EAGER, site.url]) as process:
        wait_until(lambda: site.requests)
        (spare,) = psutil.Process(process.pid).children()
        process.kill()
    go.set()
    wait_until(lambda: has_ended(spare))


def with_descriptors(limit):
    import resource

    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (limit, limit))}


@linux_only
@pytest.mark.parametrize("limit", [30, 64])
def test_few_descriptors_mean_fewer_connections(serve, limit):
    site = wide_site(serve, 60 if limit == 30 else 500, lambda _: time.sleep(0.05) or page())
    result = cli(site.url, "-c", 100, "--retries", 0, "--max-urls-per-file", 10, **with_descriptors(limit))
    assert result.returncode == 0, result.stderr
    assert len(listed()) == len(site.routes)


@linux_only
def test_too_few_descriptors_are_refused_in_words(serve):
    site = serve({"/": page()})
    result = cli(site.url, **with_descriptors(12))
    assert (result.returncode, site.requests) == (2, [])
    assert result.stderr.startswith("Error: The limit on open files is too low")
    assert result.stderr.count("\n") == 1


def starved(function, is_starved):
    calls = []

    def call(*arguments, **keywords):
        calls.append(1)
        if is_starved(len(calls)):
            raise OSError(errno.EMFILE, os.strerror(errno.EMFILE))
        return function(*arguments, **keywords)

    return call


def test_a_want_of_sockets_is_charged_to_no_page(serve, monkeypatch):
    site = wide_site(serve, 40, lambda _: time.sleep(0.01) or page())
    monkeypatch.setattr(
        addresses.AddressGuard, "open_socket", starved(addresses.AddressGuard.open_socket, lambda call: call != 3)
    )
    assert len(crawl(site, retries=0)) == 41


def test_a_want_of_files_is_no_404(monkeypatch):
    Path("public").mkdir()
    for name in ("index", *"abcde"):
        Path(f"public/{name}.html").write_text(page())
    monkeypatch.setattr(folder, "_read", starved(folder._read, lambda call: call % 2))
    assert crawler.build("public", base_url="https://example.com", retries=0).summary.listed == 6


def test_a_lasting_want_is_named(serve, monkeypatch):
    monkeypatch.setattr(retry, "_LEAST_PATIENCE_SECONDS", 0.1)
    monkeypatch.setattr(addresses.AddressGuard, "open_socket", starved(None, lambda call: True))
    with pytest.raises(crawler.UntrustedResultError, match="can open no more files"):
        crawler.build(serve({"/": page()}).url)
