"""A cheap look at an address, to learn where it leads and whether a sitemap is there."""

from dataclasses import dataclass
from io import BytesIO

from crawler.fetch.client import Client
from crawler.fetch.response import Failure, Outcome
from crawler.fetch.retry import StalledError
from crawler.sitemap.reader.raw import SitemapFile
from crawler.sitemap.reader.read import read_file

_HEAD_BYTES = 64 * 1024


@dataclass(frozen=True)
class Probe:
    """The answer from an address that may hold a sitemap."""

    url: str  # where the redirects end
    outcome: Outcome
    first_locs: list[str] | None = None  # None: it is no sitemap
    is_index: bool = False

    @property
    def is_denied(self) -> bool:
        return self.outcome.blocked

    @property
    def is_unanswered(self) -> bool:
        return self.outcome.failure not in (None, Failure.CHALLENGE, Failure.REDIRECT_LOOP)


async def probe(client: Client, url: str) -> Probe:
    try:
        response = await client.get(url, _HEAD_BYTES)
    except StalledError as error:
        return Probe(url, Outcome(0, Failure.CONNECTION, f"the host was given up on: {error}"))
    file = SitemapFile(response.url)
    locs = [item.loc for batch in read_file(file, BytesIO(response.body)) for item in batch.items]
    is_sitemap = file.kind and response.outcome.trusted_status == 200
    return Probe(response.url, response.outcome, locs if is_sitemap else None, file.kind == "index")
