"""The last mile: declare the sitemap, upload it, check that it is served, and tell the search engines."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import urljoin

import aiohttp

from crawler.errors import DeliveryError
from crawler.publish.api_client import ApiClient
from crawler.publish.baidu import push_urls
from crawler.publish.destinations import Destinations
from crawler.publish.engines import engines_to_tell
from crawler.publish.indexnow import submit_urls
from crawler.publish.outbox import Outbox
from crawler.publish.redacting_log import RedactingLog
from crawler.publish.remote import FILE_MODE
from crawler.publish.robots_file import declare_sitemap
from crawler.publish.upload import upload
from crawler.publish.verify import FetchPublic, find_mismatch


async def deliver(
    files: Sequence[Path],
    sitemap_url: str,
    site_url: str,
    destinations: Destinations,
    outbox: Outbox,
    *,
    session: aiohttp.ClientSession,
    fetch_public: FetchPublic,
    save: Callable[[], None],
    beside: Mapping[str, Path] = {},
) -> list[str]:
    """Do whatever is still owed for `files`, the last of which is the entry point served at `sitemap_url`.

    `beside` has the sitemaps that stand alone in the same folder, by their URLs.
    Returns the lines to show. Raises DeliveryError at the end if a step failed; the outbox keeps that step.
    """
    log = RedactingLog(destinations)
    entry_points = {sitemap_url: files[-1], **beside}
    if destinations.robots_file:
        with log.attempt("Updating the robots file"):
            _declare(destinations.robots_file, list(entry_points), outbox, log)
            save()

    outbox.upload = "failed" if destinations.publish else None
    # A failure here skips the rest of the block: engines are not sent to files that did not arrive.
    with log.attempt("Publishing"):
        key, published = destinations.indexnow_key, bool(destinations.publish)
        key_file = _write_key_file(files[-1].parent, key) if key else None
        if published:
            uploaded = await upload([*beside.values(), *files], key_file, destinations, outbox, log, save)
            outbox.upload = "uploaded" if uploaded else "unchanged"
        urls_wait = (key and outbox.pending_urls) or (destinations.baidu_token and outbox.baidu_urls)
        if outbox.upload == "uploaded" or outbox.mismatched or engines_to_tell(destinations, outbox) or urls_wait:
            outbox.mismatched = False
            for url, file in entry_points.items():
                if mismatch := await find_mismatch(file, url, fetch_public, published=published):
                    log.warn(mismatch)
                    outbox.mismatched = True
            save()
            api = ApiClient(sitemap_url, site_url, destinations, session, log)
            await _notify(api, list(entry_points), outbox, fetch_public, save)

    if log.failures:
        raise DeliveryError("\n".join(log.failures + log.notes))
    return log.notes


def _declare(robots_file: Path, urls: list[str], outbox: Outbox, log: RedactingLog) -> None:
    """The first URL is remembered, and the others were beside it."""
    former = outbox.declared
    former_urls = [former, *(former and urljoin(former, url.rpartition("/")[2]) for url in urls[1:])]
    if sum(declare_sitemap(robots_file, *pair) for pair in zip(urls, former_urls, strict=True)):
        log.note(f"Declared the sitemap in {robots_file}")
    outbox.declared = urls[0]


async def _notify(
    api: ApiClient, urls: list[str], outbox: Outbox, fetch_public: FetchPublic, save: Callable[[], None]
) -> None:
    destinations, log = api.destinations, api.log
    if destinations.indexnow_key:
        with log.attempt("Notifying IndexNow"):
            await submit_urls(destinations.indexnow_key, api, outbox, fetch_public, save)
    if destinations.baidu_token:
        with log.attempt("Notifying Baidu"):
            await push_urls(destinations.baidu_token, api, outbox, save)
    for engine_id, (name, submit) in engines_to_tell(destinations, outbox).items():
        with log.attempt(f"Notifying {name}"):
            for url in urls:
                await submit(replace(api, sitemap_url=url))
            log.note(f"Submitted the sitemap to {name}")
            outbox.untold.remove(engine_id)
            save()


def _write_key_file(folder: Path, key: str) -> Path:
    path = folder / f"{key}.txt"
    if not path.exists() or path.read_bytes().strip() != key.encode():
        path.write_text(key)
        path.chmod(FILE_MODE)
    return path
