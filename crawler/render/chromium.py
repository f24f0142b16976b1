"""The one Chromium of a run: started on first need, watched, and started again if it dies or freezes."""

from __future__ import annotations

import asyncio
import logging
import os
import re
import shutil
from contextlib import suppress
from itertools import product
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING

from crawler.errors import UntrustedResultError, how_to_install
from crawler.fetch.http import Network
from crawler.fetch.response import Response

if TYPE_CHECKING:
    from playwright.async_api import Browser as Chromium
    from playwright.async_api import CDPSession, Playwright

    from crawler.render.tab import Line, Rendering

MAX_TABS = 4

_START_SECONDS = 60
_ANSWER_SECONDS = 15  # a browser that takes longer over a trivial question is frozen
_PULSE_SECONDS = 0.5
_MAX_STARTS = 4  # in a row that fail, for a browser that has never run
_MAX_ATTEMPTS = 40  # for one page, which by then is what kills the browser
_MAX_CRASHES = 3  # of its own tab

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
GET_PLAYWRIGHT = how_to_install("render")
GET_CHROMIUM = "playwright install chromium"
# Whatever goes round our interception (WebSockets, preconnects, popups, Chromium's own jobs) finds no address.
_OFF_THE_NETWORK = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",  # the headless shell's name for it
)
# Chromium takes only the last such list, so this one repeats what we rely on in Playwright's.
_UNWANTED_FEATURES = (
    "WebUIOmniboxPopup",  # with the next, two hidden pages for each tab's address bar: over half of a tab's CPU
    "WebUIOmniboxAimPopup",
    "SpareRendererForSitePerProcess",  # a process that no next tab can use, as each has a context of its own
    "HttpsUpgrades",
    "HttpsFirstBalancedModeAutoEnable",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "PaintHolding",
    "ThirdPartyStoragePartitioning",
    "LensOverlay",
    "MediaRouter",
    "OptimizationHints",
    "Translate",
)
_ARGUMENTS = (*_OFF_THE_NETWORK, f"--disable-features={','.join(_UNWANTED_FEATURES)}")

# In Playwright's account of a start that failed.
_NOT_INSTALLED = "doesn't exist"
_LACKS_LIBRARIES = re.compile(r"error while loading shared libraries|missing dependencies").search
_STDERR_LINES = re.compile(r"^\[pid=\d+]\[err] (.+)", re.MULTILINE).findall
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\u2500-\u257f]")  # controls, and the box that it draws
_MAX_CAUSE_LENGTH = 300

# What Playwright still had to say to a driver that has ended, or to hear from it, would be logged with a traceback.
_LAST_WORDS = re.compile(r"Connection\.send_message_to_server|closed while reading from the driver").search
logging.getLogger("asyncio").addFilter(lambda record: not _LAST_WORDS(record.getMessage()))


class NoBrowserError(UntrustedResultError):
    """There is no browser to be had. The message says what is missing, and how to get it."""


class Browser:
    """Chromium and Playwright's driver, which live and die together. A dead driver raises a bare Exception."""

    def __init__(self, program: Path | None, network: Network) -> None:
        self._network, self._is_named = network, bool(program)
        self._programs: list[str | None] = [str(program)] if program else _installed_programs()
        # One for each try. Chromium has no sandbox for root, nor in a container that forbids user namespaces.
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        self._sandboxes = [not is_root] + [False] * (_MAX_STARTS - 1)
        self._playwright: Playwright | None = None
        self._launch: asyncio.Task[tuple[Chromium, CDPSession] | str] | None = None
        self._tabs = asyncio.Semaphore(MAX_TABS)

    async def render(self, document: Response, line: Line) -> Rendering:
        """Run a document's scripts. All that they ask for comes through `line`. Raises NoBrowserError."""
        async with self._tabs:
            crashes = 0
            for _ in range(_MAX_ATTEMPTS):
                chromium, session = await self.running()
                launch = self._launch
                from crawler.render.tab import Rendering, Tab

                tab = asyncio.create_task(Tab(document, line, self._network).render_in(chromium))
                if rendering := await _while_alive(session, tab):
                    crashes += rendering.crashed
                    if not rendering.crashed or crashes == _MAX_CRASHES:
                        return rendering
                elif self._launch is launch:
                    self._launch = None
            why = f"the browser died {_MAX_ATTEMPTS} times while it was open"
            return Rendering(document.url, trouble=why, partial=True)

    async def running(self) -> tuple[Chromium, CDPSession]:
        """A browser, and a line to ask it whether it lives. Raises NoBrowserError."""
        self._launch = self._launch or asyncio.create_task(self._start())
        if isinstance(running := await asyncio.shield(self._launch), str):
            raise NoBrowserError(running)
        return running

    async def close(self) -> None:
        if self._launch:
            await asyncio.wait([self._launch])
            self._launch = asyncio.create_task(asyncio.sleep(0, "the run has ended"))  # so that nothing restarts it
        await self._stop()

    async def _stop(self) -> None:
        playwright, self._playwright = self._playwright, None
        if playwright:
            with suppress(Exception):  # the driver takes Chromium with it, as it does when we are killed
                await asyncio.wait_for(playwright.stop(), _ANSWER_SECONDS)

    async def _start(self) -> tuple[Chromium, CDPSession] | str:
        """The first of the programs that starts. Text says why none does."""
        try:
            from playwright.async_api import async_playwright
        except ImportError:
            return f"Playwright is not installed. {GET_PLAYWRIGHT}" + (
                "" if any(self._programs) else f" && {GET_CHROMIUM}"
            )
        errors: dict[str | None, str] = {}
        for sandbox, program in product(self._sandboxes, self._programs):
            if _NOT_INSTALLED in errors.get(program, ""):
                continue
            await self._stop()
            try:
                async with asyncio.timeout(_START_SECONDS):
                    self._playwright = await async_playwright().start()
                    chromium = await self._playwright.chromium.launch(
                        executable_path=program,
                        args=_ARGUMENTS,
                        ignore_default_args=["--disable-popup-blocking"],
                        chromium_sandbox=sandbox,
                        handle_sigint=False,
                    )
                    self._programs, self._sandboxes = [program], [sandbox] * _MAX_ATTEMPTS
                    return chromium, await chromium.new_browser_cdp_session()
            except Exception as error:
                errors[program] = str(error)
        return _why_none_starts(errors, is_named=self._is_named)


def _installed_programs() -> list[str | None]:
    """Each Chromium on PATH, once whatever names it has, and then None for Playwright's own."""
    found: dict[str, str] = {}
    for program in filter(None, (shutil.which(name, path=folder) for name in _NAMES for folder in os.get_exec_path())):
        found.setdefault(os.path.realpath(program), program)
    return [*found.values(), None]


def _why_none_starts(errors: dict[str | None, str], *, is_named: bool) -> str:
    """What each program said as it failed, and what would help."""
    causes = [
        f"{program or 'the Chromium of Playwright'} could not be started ({_cause_of(error)})"
        for program, error in errors.items()
        if program or _NOT_INSTALLED not in error
    ]
    if any(map(_LACKS_LIBRARIES, errors.values())):
        advice = "Install the system libraries that it needs: playwright install-deps chromium"
    elif is_named:
        advice = "Name another with --browser, or leave that out to use one that is installed."
    else:
        advice = f"Name one with --browser, or run: {GET_CHROMIUM}"
    return f"{', and '.join(causes) or 'no Chromium was found'}. {advice}"


def _cause_of(error: str) -> str:
    """The program's own words, where Playwright's long account has any."""
    words = " ".join(_STDERR_LINES(error)) or error.partition("Browser logs:")[0]
    return shorten(_NOT_TEXT.sub(" ", words), _MAX_CAUSE_LENGTH) or f"no answer in {_START_SECONDS} seconds"


async def _while_alive(session: CDPSession, tab: asyncio.Task[Rendering]) -> Rendering | None:
    """The tab's result, if the browser outlives it. Some of Playwright's calls wait for a dead browser for ever."""
    try:
        while True:
            done, _ = await asyncio.wait([tab], timeout=_PULSE_SECONDS)
            try:
                await asyncio.wait_for(session.send("Browser.getVersion"), _ANSWER_SECONDS)
            except Exception:
                return None
            if done:
                return tab.result()
    finally:
        tab.cancel()
