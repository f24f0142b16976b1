"""The one Chromium of a run: started on first need, and again if it dies."""

from __future__ import annotations

import asyncio
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.errors import UntrustedResultError, how_to_install
from crawler.fetch.http import Network
from crawler.fetch.response import Response

if TYPE_CHECKING:
    from playwright.async_api import Browser as Chromium
    from playwright.async_api import Playwright

    from crawler.render.tab import Line, Rendering

MAX_TABS = 4

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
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


class NoBrowserError(UntrustedResultError):
    """The message says what is missing, and how to get it."""


class Browser:
    def __init__(self, program: Path | None, network: Network) -> None:
        self._program, self._network = program, network
        self._playwright: Playwright | None = None
        self._launch: asyncio.Task[Chromium | str] | None = None
        self._tabs = asyncio.Semaphore(MAX_TABS)

    async def render(self, document: Response, line: Line) -> Rendering:
        """Run a document's scripts. All that they ask for comes through `line`."""
        async with self._tabs:
            for _ in range(2):  # if the browser dies, another page may have killed it
                chromium = await self._running()
                from crawler.render.tab import Tab

                rendering = await Tab(document, line, self._network).render_in(chromium)
                if chromium.is_connected():
                    break
            return rendering

    async def close(self) -> None:
        if self._launch:
            await asyncio.wait([self._launch])
        if self._playwright:
            await self._playwright.stop()  # its driver takes Chromium with it, as it does when we are killed

    async def _running(self) -> Chromium:
        launch = self._launch = self._launch or asyncio.create_task(self._start())
        chromium = await asyncio.shield(launch)
        if isinstance(chromium, str):
            raise NoBrowserError(chromium)
        if chromium.is_connected():
            return chromium
        if self._launch is launch:
            self._launch = None
        return await self._running()

    async def _start(self) -> Chromium | str:
        """A browser, or why there is none."""
        program = self._program or next(filter(None, map(shutil.which, _PROGRAMS)), None)
        try:
            from playwright.async_api import Error, async_playwright
        except ImportError:
            return f"Playwright is not installed. {GET_PLAYWRIGHT}" + ("" if program else f" && {GET_CHROMIUM}")
        self._playwright = self._playwright or await async_playwright().start()
        # Chromium has no sandbox for root, nor in a container that forbids user namespaces.
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        for sandbox in (False,) if is_root else (True, False):
            with suppress(Error):
                return await self._playwright.chromium.launch(
                    executable_path=program,
                    args=_OFF_THE_NETWORK,
                    ignore_default_args=["--disable-popup-blocking"],
                    chromium_sandbox=sandbox,
                    handle_sigint=False,
                )
        cause = f"{program} could not be started" if program else "no Chromium was found"
        return f"{cause}. Name one with --browser, or run: {GET_CHROMIUM}"
