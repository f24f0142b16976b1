"""IndexNow: tell Bing, Yandex and others which pages were added, changed or removed."""

import contextlib
from collections.abc import Callable
from urllib.parse import urljoin, urlsplit

from yarl import URL

from crawler.publish.api_client import ApiClient
from crawler.publish.outbox import MAX_PENDING_URLS, Outbox
from crawler.publish.verify import FetchPublic

_MAX_URLS_A_REQUEST = 10_000
_STILL_VERIFYING = (
    "The key file is in place, and IndexNow has not finished verifying it. Change nothing: the next run sends the "
    "URLs again."
)


async def submit_urls(
    key: str, api: ApiClient, outbox: Outbox, fetch_public: FetchPublic, save: Callable[[], None]
) -> None:
    """Send the pending URLs in batches. Each leaves the outbox once it has been accepted."""
    if len(outbox.pending_urls) == MAX_PENDING_URLS:
        api.log.warn(f"IndexNow is told of the latest {MAX_PENDING_URLS:,} changes only.")
    # After a move, the old host's URLs would be refused for ever.
    host = urlsplit(api.site_url).netloc
    outbox.pending_urls = [url for url in outbox.pending_urls if urlsplit(url).netloc == host]
    save()
    total = len(outbox.pending_urls)
    # A key file vouches only for its own folder. Other pages need one at the site's root.
    for folder in urljoin(api.sitemap_url, "."), urljoin(api.site_url, "/"):
        while batch := _next_batch(outbox.pending_urls, folder):
            await _submit_batch(batch, key, f"{folder}{key}.txt", api, fetch_public)
            accepted = set(batch)
            outbox.pending_urls = [url for url in outbox.pending_urls if url not in accepted]
            save()
    if total:
        api.log.note(f"Told IndexNow of {total:,} changed URLs")


def _next_batch(urls: list[str], folder: str) -> list[str]:
    """http and https may be mixed, so the scheme is not compared."""
    prefix = folder.partition(":")[2]
    return [url for url in urls if url.partition(":")[2].startswith(prefix)][:_MAX_URLS_A_REQUEST]


async def _submit_batch(urls: list[str], key: str, key_url: str, api: ApiClient, fetch_public: FetchPublic) -> None:
    endpoint = URL(api.destinations.indexnow_endpoint or "https://api.indexnow.org/indexnow")
    content = {"host": urlsplit(key_url).hostname, "key": key, "keyLocation": key_url, "urlList": urls}
    answer = await api.post_json(str(endpoint), content)
    advice = f"The key file, which is written beside the sitemap, must be served at {key_url}."
    is_verifying = "SiteVerificationNotCompleted" in answer.text and await _is_served(key, key_url, fetch_public)
    answer.require_success({403: _STILL_VERIFYING if is_verifying else advice, 422: advice})
    # 202 means that the key will be checked later, when nobody would hear of a refusal.
    if answer.status == 202 and not await _is_served(key, key_url, fetch_public):
        api.log.warn(f"IndexNow has yet to check the key, and will not find it. {advice}")


async def _is_served(key: str, key_url: str, fetch_public: FetchPublic) -> bool:
    with contextlib.suppress(OSError):
        return (await fetch_public(key_url)).strip() == key.encode()
    return False
