"""Fetching sitemap files, at the site's pace and under its guard."""

from io import BytesIO
from typing import BinaryIO

from crawler.crawl.client import Client
from crawler.crawl.pacing.host import StalledError
from crawler.fetch.response import Outcome
from crawler.page.links import absolute
from crawler.sitemap.entry import MAX_BYTES_PER_FILE
from crawler.sitemap.reader.read import UnreadableError

MAX_DOWNLOAD_BYTES = 2 * MAX_BYTES_PER_FILE


async def open_url(client: Client, url: str) -> BinaryIO:
    try:
        response = await client.get(absolute("about:blank", url) or url, MAX_DOWNLOAD_BYTES)
    except StalledError as error:
        raise UnreadableError(f"The host was given up on: {error}.") from None
    require_success(response.outcome)
    if response.cut:
        raise UnreadableError(f"It is over the limit of {MAX_DOWNLOAD_BYTES >> 20} MiB.", 200)
    return BytesIO(response.body)


def require_success(outcome: Outcome) -> None:
    if outcome.failure:
        raise UnreadableError(f"It cannot be fetched: {outcome}.")
    if outcome.status != 200:
        raise UnreadableError(f"It answers {outcome}.", outcome.status)


async def fetch_public(client: Client, url: str) -> bytes:
    try:
        return (await open_url(client, url)).read()
    except UnreadableError as error:
        raise OSError(str(error).removeprefix("It ").removesuffix(".")) from None
