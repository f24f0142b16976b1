"""The last mile: declare the sitemap, upload it, check that it is served, and tell the search engines."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.errors import DeliveryError
from crawler.publish.destinations import Destinations
from crawler.publish.engines import engines_to_tell
from crawler.publish.indexnow import submit_urls
from crawler.publish.messenger import Messenger
from crawler.publish.outbox import Outbox, note_changes
from crawler.publish.preflight import check_destinations
from crawler.publish.remote import FILE_MODE
from crawler.publish.robots_file import declare_sitemap
from crawler.publish.transcript import Transcript
from crawler.publish.upload import upload
from crawler.publish.verify import FetchPublic, find_mismatch

if TYPE_CHECKING:
    import aiohttp

__all__ = ["Destinations", "Outbox", "check_destinations", "deliver", "note_changes"]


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
) -> list[str]:
    """Do whatever is still owed for `files`, the last of which is the entry point served at `sitemap_url`.

    Returns the lines to show. Raises DeliveryError at the end if a step failed; the outbox keeps that step.
    """
    transcript = Transcript(destinations)
    if destinations.robots_file:
        with transcript.attempt("Updating the robots file"):
            _declare(destinations.robots_file, sitemap_url, outbox, transcript)
            save()

    # A failure here skips the rest of the block: engines are not sent to files that did not arrive.
    with transcript.attempt("Publishing"):
        key, published = destinations.indexnow_key, bool(destinations.publish)
        key_file = _write_key_file(files[-1].parent, key) if key else None
        uploaded = published and await upload(files, key_file, destinations, outbox, transcript, save)
        if uploaded or engines_to_tell(destinations, outbox) or (key and outbox.pending_urls):
            if mismatch := await find_mismatch(files[-1], sitemap_url, fetch_public, published=published):
                transcript.warn(mismatch)
            messenger = Messenger(sitemap_url, site_url, destinations, session, transcript)
            await _notify(messenger, outbox, fetch_public, save)

    if transcript.failures:
        raise DeliveryError("\n".join(transcript.failures + transcript.notes))
    return transcript.notes


def _declare(robots_file: Path, sitemap_url: str, outbox: Outbox, transcript: Transcript) -> None:
    if declare_sitemap(robots_file, sitemap_url, outbox.declared):
        transcript.note(f"Declared the sitemap in {robots_file}")
    outbox.declared = sitemap_url


async def _notify(messenger: Messenger, outbox: Outbox, fetch_public: FetchPublic, save: Callable[[], None]) -> None:
    destinations, transcript = messenger.destinations, messenger.transcript
    if destinations.indexnow_key:
        with transcript.attempt("Notifying IndexNow"):
            await submit_urls(destinations.indexnow_key, messenger, outbox, fetch_public, save)
    for engine_id, (name, submit) in engines_to_tell(destinations, outbox).items():
        with transcript.attempt(f"Notifying {name}"):
            await submit(messenger)
            transcript.note(f"Submitted the sitemap to {name}")
            outbox.untold.remove(engine_id)
            save()


def _write_key_file(folder: Path, key: str) -> Path:
    path = folder / f"{key}.txt"
    if not path.exists() or path.read_bytes().strip() != key.encode():
        path.write_text(key)
        path.chmod(FILE_MODE)
    return path
