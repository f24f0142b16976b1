"""Ending a crawl at a chosen request, however fast or slow the machine is."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from itertools import count
from unittest.mock import patch

import crawler
from crawler.crawl.plan import Plan
from tests.support.site import DROP


@contextmanager
def silent_after(site, answers):
    """Gives an event that is set by the first request that the site leaves unanswered."""
    reply_to, numbers, is_silent, is_over = site.reply_to, count(), threading.Event(), threading.Event()

    def reply_or_wait(request):
        if next(numbers) < answers:
            return reply_to(request)
        is_silent.set()
        is_over.wait()
        return DROP

    try:
        with patch.object(site, "reply_to", reply_or_wait):
            yield is_silent
    finally:
        is_over.set()


@contextmanager
def out_of_time_after(site, answers):
    """Each request uses up its share of --max-time, which runs out when the site is asked for one answer too many."""
    asked_before = len(site.requests)

    def seconds_left(_):
        return 0 if is_silent.is_set() else 600 * (1 - (len(site.requests) - asked_before) / (answers + 1))

    with silent_after(site, answers) as is_silent, patch.object(Plan, "seconds_left", property(seconds_left)):
        yield


def interrupted_build(site, answers, **options):
    """A build that is cancelled, as by Ctrl-C, when the site has given so many answers."""

    async def run(is_silent):
        build = asyncio.create_task(crawler.build_async(site.url, **options))
        while not is_silent.is_set():
            assert not build.done(), "the crawl ended first"
            await asyncio.sleep(0.005)
        build.cancel()
        with suppress(asyncio.CancelledError):
            await build

    with silent_after(site, answers) as is_silent:
        asyncio.run(run(is_silent))
