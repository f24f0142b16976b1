"""Getting a site's robots.txt, and heeding its delay."""

from collections.abc import Sequence

from crawler.errors import UntrustedResultError
from crawler.fetch.advice import advice_for
from crawler.fetch.client import Client
from crawler.fetch.response import Failure
from crawler.fetch.retry import STALL_SECONDS
from crawler.parse.signs import is_challenge
from crawler.robots.parser import MAX_ROBOTS_BYTES, Robots


async def fetch_robots(client: Client, agents: Sequence[str], *, is_binding: bool) -> Robots:
    """If it is binding and its rules cannot be known, nothing may be crawled."""
    url = f"{client.http.origin}/robots.txt"
    response = await client.get(url, MAX_ROBOTS_BYTES, from_files=True)
    outcome = response.outcome
    if is_challenge(response.headers, response.body):
        outcome.mark_as_challenge()
    if is_binding and (outcome.transient or outcome.failure not in (None, Failure.REDIRECT_LOOP)):
        cause = "Cannot reach" if outcome.failure else "Nothing may be crawled without an answer from"
        raise UntrustedResultError(f"{cause} {url}: {advice_for(outcome)}")
    return Robots(response.body, agents)


def heed_delay(client: Client, seconds: float) -> None:
    if seconds >= STALL_SECONDS:
        raise UntrustedResultError(
            f"robots.txt asks for {seconds:g} seconds between requests, so the crawl would not end. "
            "Lower its Crawl-delay or, if the site is yours, use --ignore-robots."
        )
    pace = client.host.pace
    pace.least_gap_seconds = max(pace.least_gap_seconds, seconds)
