"""Finding a site's sitemaps, through robots.txt and the customary paths, and reading them."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from crawler.checks.findings import finding
from crawler.checks.listed import Listed
from crawler.checks.protocol import Checked, check_sitemaps
from crawler.fetch.client import Client
from crawler.findings import Finding
from crawler.jobs.audit.probe import Probe, probe
from crawler.jobs.download import open_url, require_success
from crawler.jobs.media import MediaSample
from crawler.robots.parser import Robots
from crawler.sitemap.reader.raw import Item
from crawler.store.database import Store
from crawler.urls.loc import is_full_url
from crawler.urls.normal import split_url
from crawler.urls.resolve import absolute
from crawler.urls.site import Site

# A file comes before its likely duplicates.
CUSTOMARY_PATHS = (
    *("/sitemap.xml", "/sitemap_index.xml", "/sitemap-index.xml", "/wp-sitemap.xml"),
    *("/sitemap.xml.gz", "/sitemap_index.xml.gz", "/sitemap.txt"),
)
_WITH_PLAIN_PERMALINKS = "/?sitemap=index"
MADE_UP_PATH = "/no-such-sitemap-7c41e9.xml"


class Discovery:
    """A site's sitemaps and what they list. If `run` is cut short, the attributes hold what was learned."""

    def __init__(self, client: Client, store: Store, site: Site, robots: Robots | None, *, is_crawlable: bool) -> None:
        """Without `robots`, robots.txt could not be read."""
        self._client, self._site, self._robots = client, site, robots
        self._is_crawlable = is_crawlable
        self._failures: dict[str, Probe] = {}
        self.state: str | None = None  # None: the site would not say
        self.checked = Checked()
        self.listed = Listed(store, site)
        self.media = MediaSample()

    async def run(self, start_url: str, named: Sequence[str | Path]) -> None:
        """Sitemaps that are `named` are read in place of any that could be found."""
        if named:
            await self._read_named(named)
        else:
            declared = await self._read_declared()
            if self._robots or not (await self.probe(self._url(MADE_UP_PATH))).is_unanswered:
                await self._try_customary_paths(start_url, declared)
        self.checked.findings = list(dict.fromkeys(self.checked.findings))  # two indexes may share a file

    async def _read_named(self, named: Sequence[str | Path]) -> None:
        """One may be a part of a declared index, or a draft, so robots.txt is at fault only if it names none."""
        probes = await self._probe_all(place for place in named if isinstance(place, str))
        self._keep(await self._read([_location(p, probes[p]) if isinstance(p, str) else p for p in named]))
        if not self.checked.files:
            self.state = _state_of(probes.values())
            return
        declared = {absolute(self._url("/"), line) for line in self._robots.sitemaps} if self._robots else set()
        addresses = {self._public(url) for asked, found in probes.items() for url in (asked, found.url)}
        self.state = "declared" if declared & addresses else "undeclared"
        if probes and not declared:
            self._ask_to_declare(next(iter(probes.values())))

    async def _read_declared(self) -> list[Probe]:
        urls: dict[str, None] = {}
        for line in self._robots.sitemaps if self._robots else ():
            if url := absolute(self._url("/"), line):
                urls[url] = None
            if not is_full_url(line.replace(" ", "%20")):
                message = f"robots.txt has 'Sitemap: {line}', and search engines take only a full URL."
                self.checked.findings.append(finding("not-in-robots", url or line, message))
        probes = await self._probe_all(urls)
        if probes:
            self._keep(await self._read([_location(url, found) for url, found in probes.items()]))
            self.state = "declared" if self.checked.files else _state_of(probes.values())
        return list(probes.values())

    async def _try_customary_paths(self, start_url: str, declared: list[Probe]) -> None:
        own_folder = absolute(f"{start_url.partition('?')[0].removesuffix('/')}/", "sitemap.xml") or ""
        urls = dict.fromkeys(map(self._url, (*CUSTOMARY_PATHS, split_url(own_folder)[1])))
        known = {*self.checked.files, *self.checked.unreadable}
        probes = await self._probe_all(url for url in urls if url not in known)
        for url, found in probes.items():
            if found.first_locs is not None:
                await self._read_undeclared(found, at_root=split_url(url)[1] in CUSTOMARY_PATHS)
        if not self.checked.files and not declared:
            await self._try_wordpress()
        if not self.checked.files and not declared:
            await self._explain_absence(probes)

    async def _try_wordpress(self) -> None:
        """Last, and only for a find: any other site answers with its home page."""
        if self._robots and self._robots.allows(_WITH_PLAIN_PERMALINKS):
            found = await self.probe(self._url(_WITH_PLAIN_PERMALINKS))
            if found.is_index:
                await self._read_undeclared(found, at_root=True)

    async def _read_undeclared(self, found: Probe, *, at_root: bool) -> None:
        """Unless it is a duplicate: another address or form of what has been read."""
        files = set(self.checked.files)
        is_known = all(self.listed.has(loc) or loc in files for loc in found.first_locs or ())
        if found.url in files or (files and is_known):
            return
        is_staging = self._site.origin != self._site.public_origin  # its folder says nothing of the public one
        known = len(self.listed)
        checked = await self._read([found.url], for_whole_site=at_root or is_staging)
        if files and len(self.listed) == known:
            return
        self._keep(checked)
        self.state = "declared" if self.state == "declared" else "undeclared"
        self._ask_to_declare(found)

    def _ask_to_declare(self, found: Probe) -> None:
        if self._robots:
            url = self._public(found.url)
            self.checked.findings.append(finding("not-in-robots", url, f"robots.txt lacks the line 'Sitemap: {url}'."))

    async def _explain_absence(self, probes: dict[str, Probe]) -> None:
        """A path says something only if it answers otherwise than one that is made up."""
        made_up = await self.probe(self._url(MADE_UP_PATH))
        telling = {url: found for url, found in probes.items() if _stands_out(url, found, made_up)}
        if telling:
            self._keep(await self._read(list(telling)[:1]))
            self.state = _state_of(telling.values())
        elif self._means_absent(made_up):
            self.state = "missing"
            message = "robots.txt names no sitemap, and there is none at the customary paths."
            self.checked.findings.append(finding("no-sitemap", self._site.public_url("/"), message))
        elif made_up.is_denied:
            self.state = "blocked"

    def _means_absent(self, made_up: Probe) -> bool:
        """A site that serves its pages may have other ways to say so: object stores answer 403."""
        outcome = made_up.outcome
        if self._is_crawlable:
            return not outcome.unknown or outcome.status in (403, 500)
        return bool(self._robots) and outcome.status in (404, 410) and made_up.url == self._url(MADE_UP_PATH)

    async def _read(self, places: Sequence[str | Path], *, for_whole_site: bool = True) -> Checked:
        def note(item: Item) -> None:
            self.listed.add(item)
            self.media.add(item)

        origin = self._site.public_origin if for_whole_site else None
        return await check_sitemaps(places, self._open, now=datetime.now(UTC), declared_by=origin, on_url=note)

    def _keep(self, checked: Checked) -> None:
        kept = self.checked
        kept.findings += [*checked.findings, *self._forbidden(checked.files)]
        kept.files = list(dict.fromkeys(kept.files + checked.files))
        kept.unreadable |= checked.unreadable
        kept.complete &= checked.complete
        kept.url_count = len(self.listed)

    def _forbidden(self, files: Iterable[str]) -> Iterator[Finding]:
        for url in filter(is_full_url, files):
            if self._robots and (name := self._site.name_of(url)).startswith("/") and not self._robots.allows(name):
                yield finding("sitemap-blocked", url, "robots.txt forbids it, so search engines may not fetch it.")

    async def _open(self, url: str) -> BinaryIO:
        if failed := self._failures.get(url):  # its retries are not spent twice
            require_success(failed.outcome)
        return await open_url(self._client, self._to_fetch(url))

    async def _probe_all(self, urls: Iterable[str]) -> dict[str, Probe]:
        urls = list(urls)
        return dict(zip(urls, await asyncio.gather(*map(self.probe, urls)), strict=True))

    async def probe(self, url: str) -> Probe:
        found = self._failures.get(url) or await probe(self._client, self._to_fetch(url))
        if found.outcome.trusted_status != 200:
            self._failures[url] = found
        return found

    def _url(self, target: str) -> str:
        return self._site.origin + target

    def _public(self, url: str) -> str:
        return self._site.public_url(self._site.name_of(url))

    def _to_fetch(self, url: str) -> str:
        """A staging copy names its files by their public addresses."""
        site = self._site
        target = site.written_target(url) if site.origin != site.public_origin else None
        return url if target is None else site.origin + target


def _location(url: str, found: Probe) -> str:
    """A sitemap's scope is that of where it really is. Anything else is reported where it was looked for."""
    return url if found.first_locs is None else found.url


def _stands_out(url: str, found: Probe, made_up: Probe) -> bool:
    answer, usual = ((probe.outcome.status, probe.outcome.failure) for probe in (found, made_up))
    is_there = found.outcome.unknown or (found.outcome.status == 200 and found.url == url)
    return is_there and answer != usual


def _state_of(unread: Iterable[Probe]) -> str:
    return "blocked" if any(found.is_denied for found in unread) else "broken"
