"""What is remembered between runs, so that the next one makes up for a failed upload or notification."""

from collections.abc import Collection, Iterable
from hashlib import sha256
from typing import ClassVar

import msgspec

from crawler.publish.destinations import Destinations

MAX_PENDING_URLS = 100_000


class Copy(msgspec.Struct, frozen=True):
    """A file as we left it on a server."""

    size: int
    digest: str


class Outbox(msgspec.Struct):
    """One output's record. It holds no secrets."""

    KEY: ClassVar[str] = "Outbox"  # in the state

    uploaded: dict[str, dict[str, Copy]] = {}  # by remote folder, then by file name
    pending_urls: list[str] = []  # not yet accepted by IndexNow, oldest first
    untold: set[str] = set()  # engines that have not heard of the sitemap's last change
    declared: str | None = None  # the sitemap URL that we last put in the robots file
    upload: str | None = None  # how the last one went: "uploaded", "unchanged" or "failed"
    mismatched: bool = False  # the public copy was not ours at the last look, so the next run looks again
    unindexed: set[str] = set()  # new parts that the index on the server does not name yet
    baidu_urls: list[str] = []  # new, and not yet pushed to Baidu, oldest first


def note_changes(outbox: Outbox, destinations: Destinations, urls: Iterable[str], sitemap_changed: bool) -> None:
    """Queue notifications about the added, changed and removed `urls`, and about the sitemap itself."""
    if destinations.indexnow_key:
        outbox.pending_urls = list(dict.fromkeys([*outbox.pending_urls, *urls]))[-MAX_PENDING_URLS:]
    if sitemap_changed:
        accounts = {
            "google": destinations.google_credentials,
            "bing": destinations.bing_key,
            "yandex": destinations.yandex_token,
        }
        outbox.untold |= {engine for engine, account in accounts.items() if account}
        outbox.untold |= {ping_id(address) for address in destinations.ping}


def note_new_urls(outbox: Outbox, added: Iterable[str], removed: Collection[str]) -> None:
    """Queue the `added` URLs, oldest first, for Baidu. Its quota is small, so none is spent on a page that has gone."""
    waiting = dict.fromkeys([*outbox.baidu_urls, *added])
    outbox.baidu_urls = [url for url in waiting if url not in removed][-MAX_PENDING_URLS:]


def ping_id(address: str) -> str:
    """A ping address may hold a token, so the outbox knows it by its digest."""
    return sha256(address.encode()).hexdigest()
