"""`check`, for a sitemap that is on the web."""

import asyncio
from datetime import UTC, datetime
from functools import partial
from shlex import quote

from crawler.checks.protocol import Checked, check_sitemaps
from crawler.checks.scope import commonest_root
from crawler.errors import UntrustedResultError
from crawler.fetch.client import Client
from crawler.fetch.retry import StalledError
from crawler.jobs.audit.probe import Probe, probe
from crawler.jobs.download import open_url
from crawler.listing.address import is_declared
from crawler.result import Summary
from crawler.robots.parser import MAX_ROBOTS_BYTES, Robots
from crawler.settings.options import Settings
from crawler.urls.normal import split_url
from crawler.urls.resolve import absolute
from crawler.urls.site import Site, bare_host


async def check_url(settings: Settings, summary: Summary) -> Checked:
    """A file that is not there is a finding. One that may well be there is no result."""
    url = settings.source
    try:
        async with Client(settings) as client, asyncio.timeout(settings.max_time):
            found = await probe(client, url)
            if found.outcome.unknown:
                raise UntrustedResultError(f"Cannot read {url}: {found.outcome.advice}")
            location = url if found.first_locs is None else found.url
            checked = await check_sitemaps(
                [location],
                partial(open_url, client),
                now=datetime.now(UTC),
                declared_by=await _origin_it_speaks_for(client, url, found),
            )
    except TimeoutError:
        raise UntrustedResultError(f"--max-time ran out before all of {url} was read.") from None
    except StalledError as error:
        raise UntrustedResultError(f"Gave up on {url}: {error}. Try again later.") from None
    summary.requests, summary.bytes_read = client.host.requests, client.host.bytes_read
    if location != url:
        summary.notes.append(f"{url} redirects to {location}")
    if checked.unreadable.get(url) == 200:
        summary.notes.append(f"To find the site's sitemaps, use: sitemap-crawler audit {quote(split_url(url)[0])}")
    return checked


async def _origin_it_speaks_for(client: Client, url: str, found: Probe) -> str | None:
    """A sitemap may list a whole site if its address is at that site's root, or if its robots.txt names it."""
    if found.first_locs is None:
        return None
    (asked, target), reached = split_url(url), split_url(found.url)[0]
    origin = reached if bare_host(reached) == bare_host(asked) else asked
    listed = await _origin_of_pages(client, found)
    if listed and listed != origin and await _declares(client, listed, url, found.url):
        return listed
    is_at_root = target.partition("?")[0].count("/") == 1
    return origin if is_at_root or await _declares(client, origin, url, found.url) else None


async def _origin_of_pages(client: Client, found: Probe) -> str | None:
    if found.is_index and found.first_locs and (child := absolute(found.url, found.first_locs[0])):
        found = await probe(client, child)
    root = absolute("about:blank", commonest_root(found.first_locs or ()))
    return split_url(root)[0] if root else None


async def _declares(client: Client, origin: str, *addresses: str) -> bool:
    try:
        robots = Robots((await client.get(f"{origin}/robots.txt", MAX_ROBOTS_BYTES)).body)
    except StalledError:
        return False
    return any(is_declared(address, Site(origin, origin), robots) for address in addresses)
