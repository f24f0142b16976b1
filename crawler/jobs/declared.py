"""The site's own word: the sitemaps that its robots.txt declares, and the feeds that its pages link, as seeds.

Unlike a user's seed, such a file never stops a run. Whatever is wrong with it costs a note.
"""

import asyncio
import re
from collections import Counter, deque
from collections.abc import Iterable
from functools import cached_property
from heapq import nsmallest
from io import BytesIO
from itertools import islice
from pathlib import Path
from time import time

from xxhash import xxh3_64, xxh3_64_intdigest

from crawler.crawl.plan import Plan
from crawler.crawl.scope import Scope
from crawler.fetch.client import Client
from crawler.fetch.conditional import Validators, conditions_of
from crawler.fetch.response import Response
from crawler.fetch.retry import StalledError
from crawler.jobs.seeds import Seeds
from crawler.sitemap.names import OUR_MARK
from crawler.sitemap.reader.decode import CHUNK_BYTES, MAX_READ_BYTES, Decoder
from crawler.sitemap.reader.raw import Item, SitemapFile
from crawler.sitemap.writer.disk import contents
from crawler.sitemap.writer.layout import Layout
from crawler.sitemap.writer.output import DEFAULT_PATH, Output
from crawler.store.crawl_result import UNLINKED, CrawlResult, Reason
from crawler.store.database import Store
from crawler.store.declared import Declared, DeclaredFile
from crawler.store.prune import KEEP_SECONDS
from crawler.store.record import DAY_SECONDS
from crawler.store.view import View
from crawler.urls.normal import split_url
from crawler.urls.patterns import any_of
from crawler.urls.resolve import absolute
from crawler.urls.site import Site, host_name

_MAX_FILES = 10_000
_MAX_PAGES = 5_000_000
_MAX_UNANSWERED = 3  # each costs all its retries
_SHARE_OF_TIME = 0.25
_MAX_NOTES = 3
_PAGES_SEARCHED_FOR_FEEDS = 500
_MAX_FEEDS = 25

_OUR_URLSET = re.compile(r'<\?xml version="1.0" encoding="UTF-8"\?>\n<urlset xmlns="[^>]+>\n(?:<url><loc>|</urlset>)')
_LOC = re.compile(r"<url><loc>([^<]+)<")


class Declarations:
    """Fills in a run's declared seeds, and remembers the pages that they led to."""

    def __init__(
        self, seeds: Seeds, client: Client, store: Store, site: Site, scope: Scope, plan: Plan, notes: list[str]
    ) -> None:
        self._seeds, self._client, self._store, self._site = seeds, client, store, site
        self._scope, self._plan, self._notes = scope, plan, notes
        self._excludes = any_of(scope.settings.exclude)
        self._last = store.metadata(Declared) or Declared()
        self._files: dict[str, DeclaredFile] = {}
        self._asked: set[str] = set()
        self._faults = self._unanswered = 0
        seeds.declared.update(dict.fromkeys(self._last.pages))

    async def read_sitemaps(self) -> None:
        await self._read_all(absolute(f"{self._site.origin}/", line) for line in self._scope.robots.rules.sitemaps)

    async def read_feeds(self, result: CrawlResult, most: int = _MAX_FEEDS) -> bool:
        """Those of the pages nearest the start. Returns whether they name a page that the crawl did not reach."""
        linked = (url_id for url_id in result.seen() if result.depths[url_id] < UNLINKED)
        view, feeds = View(self._store, self._site, result), Counter[str]()
        for url_id in nsmallest(_PAGES_SEARCHED_FOR_FEEDS, linked, key=result.depths.__getitem__):
            if page := view.page(url_id):
                for feed in page.feeds:  # one that only a single article links is that of its comments
                    feeds[feed] += 1 if page.published and result.depths[url_id] else 2
        known = len(self._seeds.declared)
        await self._read_all(self._site.origin + feed for feed, votes in feeds.most_common(most) if votes > 1)
        added = islice(self._seeds.declared, known, None)
        return any(result.reason(url_id) in (Reason.UNSEEN, Reason.NOFOLLOW) for url_id in added)

    def remember(self, result: CrawlResult) -> None:
        """A page stays a seed until it has gone unlisted for so long that no bad week can be the cause."""
        today = int(time() // DAY_SECONDS)
        last_listed, declared = dict(zip(self._last.pages, self._last.listed_on, strict=True)), Declared(self._files)
        for url_id in self._seeds.declared:
            day = today if result.reason(url_id) is Reason.LISTED else last_listed.get(url_id, 0)
            if day and (today - day <= KEEP_SECONDS / DAY_SECONDS or result.reason(url_id) is Reason.LIMIT):
                declared.pages.append(url_id)
                declared.listed_on.append(day)
        self._store.commit(declared)

    async def _read_all(self, urls: Iterable[str | None]) -> None:
        waiting, url = deque(filter(None, urls)), ""
        try:
            async with asyncio.timeout(self._plan.seconds_left * _SHARE_OF_TIME):
                while waiting:
                    if (url := self._to_fetch(waiting.popleft())) in self._asked:
                        continue
                    if len(self._asked) >= _MAX_FILES or len(self._seeds.declared) >= _MAX_PAGES:
                        self._note(url, "There are too many files or pages")
                        break
                    self._asked.add(url)
                    if file := await self._read(url):
                        self._files[url] = file
                        self._seeds.declared.update(dict.fromkeys(file.ids))
                        waiting += file.children
        except (StalledError, TimeoutError) as error:
            self._client.host.pace.paused_until = 0  # the pages will say for themselves whether we must wait
            self._note(url, f"It was given up on: {str(error) or 'it took too much of --max-time'}")

    async def _read(self, url: str) -> DeclaredFile | None:
        if refusal := self._refusal(url):
            self._note(url, refusal)
            return None
        last = self._last.files.get(url)
        usable = last if last and not self._plan.needs_dates_from(last.run) else None
        conditions = conditions_of(usable.validators) if usable else {}
        if self._unanswered >= _MAX_UNANSWERED:
            return last
        response = await self._client.get(
            url, MAX_READ_BYTES + 1, headers=conditions, may_follow=lambda hop: not self._refusal(hop)
        )
        outcome = response.outcome
        if conditions and outcome.status == 304:
            return usable
        if outcome.trusted_status != 200:
            self._unanswered += outcome.transient
            self._note(url, f"It cannot be fetched: {outcome}")
            return last if outcome.unknown else None
        file = DeclaredFile(self._plan.run, xxh3_64_intdigest(response.body), Validators.of(response.headers))
        if usable and usable.digest == file.digest:
            usable.validators = file.validators
            return usable
        await self._parse(file, response)
        return file

    async def _parse(self, file: DeclaredFile, response: Response) -> None:
        """Fill in what it names, unless we wrote it: then it would keep pages alive that nothing leads to."""
        from crawler.sitemap.reader.read import read_file  # a run that reads no file is spared its import

        head, digest = _head_and_digest(response.body)
        if _is_our_index(head) or digest in self._our_digests:
            return
        sitemap = SitemapFile(response.url, any_list=head.lstrip().startswith("<"))
        losses: list[str] = []
        for batch in read_file(sitemap, BytesIO(response.body)):
            for item in batch.items:
                self._take(file, sitemap, item)
            losses += filter(None, [batch.loss])
            await asyncio.sleep(0)
        if losses:
            self._note(response.url, losses[0].removesuffix("."))
            file.digest, file.validators = 0, None  # so that it is read again

    def _take(self, file: DeclaredFile, sitemap: SitemapFile, item: Item) -> None:
        if not item.loc or not (url := absolute(sitemap.name, item.loc)):
            return
        if sitemap.kind == "index":
            file.children.append(url)
        elif (name := self._site.name_of(url)).startswith("/"):
            file.ids.append(url_id := self._store.id_of(name))
            self._seeds.note_date(url_id, item.lastmod, sitemap.kind)

    @cached_property
    def _our_digests(self) -> set[int]:
        """Of the files that we have lately written. Their form alone proves nothing: other programs use it too."""
        settings, layouts = self._scope.settings, list(self._store.all_metadata(Layout))
        output = Output(path := settings.output or DEFAULT_PATH, "")
        digests = {digest for layout in layouts for digest in layout.recent}
        # Where the state has none, the file on disk must tell. It may also be the site's own, which we will replace.
        if not digests and (is_our_file(path) or (layouts and not output.can_be_index)):
            digests.add(xxh3_64_intdigest(contents(path)))
        if settings.news:  # it has no layout
            digests.add(xxh3_64_intdigest(contents(path.with_name(output.for_news.name))))
        return digests

    def _to_fetch(self, url: str) -> str:
        """The site may name its files under another scheme, or by their public address."""
        target = self._site.written_target(url)
        return url if target is None else self._site.origin + target

    def _refusal(self, url: str) -> str | None:
        if (target := self._site.written_target(url)) is None:
            is_here = host_name(split_url(url)[0]) == host_name(self._site.origin)
            # A private copy's robots.txt names the public site's files, whose pages are not the copy's.
            return None if is_here or self._client.http.guard.site_is_public else "It is on another host"
        if self._excludes(target):
            return "--exclude leaves it out"
        return None if self._scope.robots.allows(target) else "robots.txt forbids it"

    def _note(self, url: str, fault: str) -> None:
        self._faults += 1
        if self._faults <= _MAX_NOTES:
            self._notes.append(f"Could not take all the seeds from {url}, which the site declares. {fault}.")


def is_our_file(path: Path) -> bool:
    """Whether a sitemap on disk has the form in which we write them."""
    head = contents(path, CHUNK_BYTES).decode(errors="replace")
    return _is_our_index(head) or bool(_OUR_URLSET.match(head) and (locs := _LOC.findall(head)) == sorted(locs))


def _is_our_index(head: str) -> bool:
    return OUR_MARK in head[:256]


def _head_and_digest(body: bytes) -> tuple[str, int]:
    """The start of a file's text, and the digest of all of it, however it is compressed."""
    chunks = Decoder([]).chunks(BytesIO(body))
    digest = xxh3_64((head := next(chunks, "")).encode())
    for chunk in chunks:
        digest.update(chunk.encode())
    return head, digest.intdigest()
