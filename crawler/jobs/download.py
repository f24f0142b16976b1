"""Reading sitemaps for a job: from files, or from URLs at the site's pace and under its guard."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, aclosing
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from crawler.fetch.client import Client
from crawler.fetch.response import Outcome
from crawler.fetch.retry import StalledError
from crawler.sitemap.reader.decode import MAX_READ_BYTES
from crawler.sitemap.reader.raw import Batch
from crawler.sitemap.reader.read import UnreadableError
from crawler.sitemap.reader.tree import read_all
from crawler.urls.resolve import absolute


def reading(
    locations: Sequence[str | Path], client: Client | None, *, any_list: bool = False, only_ours: bool = False
) -> AbstractAsyncContextManager[AsyncIterator[Batch]]:
    """The batches of these sitemaps and of the files that they name, for `async with`. Files need no client."""
    opener = partial(open_url, client) if client else None
    return aclosing(read_all(locations, opener, any_list=any_list, only_ours=only_ours))


async def open_url(client: Client, url: str) -> BinaryIO:
    """Of a file that is too large it gives one byte too many, so that the reader says so."""
    try:
        response = await client.get(absolute("about:blank", url) or url, MAX_READ_BYTES + 1)
    except StalledError as error:
        raise UnreadableError(f"The host was given up on: {error}.") from None
    require_success(response.outcome)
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
