"""The robots.txt policy: fetching the file, heeding its delay, and saying what may be fetched."""

from collections.abc import Callable
from dataclasses import dataclass, field
from time import time
from typing import ClassVar

from msgspec import Struct

from crawler.errors import UntrustedResultError
from crawler.fetch.client import Client
from crawler.fetch.response import Failure
from crawler.fetch.retry import STALL_SECONDS
from crawler.robots.parser import MAX_ROBOTS_BYTES, Robots, is_page_without_rules
from crawler.urls.normal import normal_escapes

_KEPT_DAYS = 30  # as long as Google goes by its last copy


class RobotsFile(Struct):
    """A site's robots.txt, as it was when the server last said what it holds or that there is none."""

    KEY: ClassVar[str] = "RobotsFile"

    content: bytes = b""
    read_at: float = 0.0


async def fetch_robots(client: Client, last: RobotsFile, notes: list[str], *, is_binding: bool) -> RobotsFile:
    """Tonight's file or, if something else came in its place, `last` for a while.

    If the rules are binding and the server fails, nothing may be crawled.
    """
    url = f"{client.http.origin}/robots.txt"
    response = await client.get(url, MAX_ROBOTS_BYTES, from_files=True)
    outcome = response.outcome
    if is_binding and (outcome.transient or outcome.failure not in (None, Failure.REDIRECT_LOOP)):
        cause = "Cannot reach" if outcome.failure else "Nothing may be crawled without an answer from"
        raise UntrustedResultError(f"{cause} {url}: {outcome.advice}")
    is_web_page = is_page_without_rules(response.body)
    if outcome.status in (200, 404, 410) and not is_web_page:
        return RobotsFile(response.body, time())
    if not last.content or time() - last.read_at > _KEPT_DAYS * 86_400:
        return RobotsFile()
    answer = "a web page" if is_web_page else outcome
    notes.append(f"Warning: {url} could not be read ({answer}), so its last copy holds, for up to {_KEPT_DAYS} days.")
    return last


@dataclass(frozen=True)
class RobotsPolicy:
    """A site's rules, and whether they bind us. They do not with --ignore-robots."""

    rules: Robots = field(default_factory=Robots)
    is_binding: bool = True

    def allows(self, target: str) -> bool:
        """Whether we may fetch a target on the site, however it is spelt."""
        return not self.is_binding or self.rules.allows(normal_escapes(target))

    def allows_google(self, agent: str) -> Callable[[str], bool]:
        """The test of a name for one of Google's crawlers, such as googlebot-image. Another site's passes."""
        rules = Robots(self.rules.content if self.is_binding else b"", (agent, "googlebot"))
        return lambda name: not name.startswith("/") or rules.allows(normal_escapes(name))

    def heed_delay(self, client: Client) -> float:
        """Slow the client to the Crawl-delay, which is returned."""
        seconds = self.rules.delay_seconds if self.is_binding else 0
        if seconds >= STALL_SECONDS:
            raise UntrustedResultError(
                f"robots.txt asks for {seconds:g} seconds between requests, so the crawl would not end. "
                "Lower its Crawl-delay or, if the site is yours, use --ignore-robots."
            )
        pace = client.host.pace
        pace.least_gap_seconds = max(pace.least_gap_seconds, seconds)
        return seconds
