"""The browser's own failures never hang a run and never cost a page."""

import os
import random
import signal
import threading
from contextlib import suppress

import psutil
import pytest
from playwright.async_api import BrowserContext

from crawler.render import chromium
from tests.render.pages import from_data, shell
from tests.support.running import crawl
from tests.support.site import page, plain

pytestmark = pytest.mark.usefixtures("chromium")

ROLES = {
    "driver": lambda line: "run-driver" in line,
    "browser": lambda line: "--remote-debugging-pipe" in line and "--type=" not in line,
    "tab": lambda line: "--type=renderer" in line,
}


def send(role, number=signal.SIGKILL):
    """Signal this test's own processes of one role, and return them."""
    found = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if ROLES[role](" ".join(child.cmdline())):
                child.send_signal(number)
                found.append(child)
    return found


def test_whatever_dies_or_freezes_no_page_is_lost(serve, monkeypatch):
    monkeypatch.setattr(chromium, "_ANSWER_SECONDS", 4)
    blows = [("driver", signal.SIGKILL), ("tab", signal.SIGKILL), ("browser", signal.SIGSTOP)]
    struck, new_page = [], BrowserContext.new_page

    def data(_):
        if blows:
            struck.append(send(*blows.pop(0)))
        return plain('["/a"]')

    async def die_while_a_tab_opens(context):
        if not struck:
            struck.append([])
            threading.Timer(0.02, lambda: struck[0].extend(send("browser"))).start()
        return await new_page(context)

    monkeypatch.setattr(BrowserContext, "new_page", die_while_a_tab_opens)
    site = serve({"/": page("/app"), "/app": shell(from_data("/data")), "/data": data, "/a": page()})
    try:
        assert crawl(site, retries=0, max_time=240) == {"/", "/app", "/a"}
    finally:
        for frozen in struck[3:]:
            for process in filter(psutil.Process.is_running, frozen):
                process.kill()
    assert len(struck) == 4
    assert all(struck)


def test_killed_at_random_moments(serve):
    """KILLS=30 makes it the long version."""
    kills, dice, over = int(os.environ.get("KILLS", "3")), random.Random(11), threading.Event()
    struck = []

    def strike():
        while len(struck) < kills and not over.wait(dice.uniform(0, 4)):
            struck.extend(send("browser")[:1])

    def chain(request):
        """It goes on until the last kill."""
        number = int(request.path[1:])
        if len(struck) < kills:
            expected.update((f"/{number + 1}", f"/leaf/{number}"))
        links = [f"/{number + 1}", f"/leaf/{number}"] if f"/{number + 1}" in expected else []
        return shell(f"show(...{links})")

    expected = {"/", "/0"}
    site = serve(
        {"/": page("/0"), "/robots.txt": None, "*": lambda r: shell("show()") if "leaf" in r.path else chain(r)}
    )
    threading.Thread(target=strike, daemon=True).start()
    try:
        assert crawl(site, retries=0, max_time=80 * kills, no_trap=["/*"]) == expected
    finally:
        over.set()
    assert len(struck) == kills
    print(len(expected), "pages")
