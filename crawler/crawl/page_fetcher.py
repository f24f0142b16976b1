"""Bringing one URL's record up to date."""

from array import array
from time import time

from msgspec import msgpack
from xxhash import xxh3_64_intdigest

from crawler.crawl.history import History
from crawler.crawl.plan import Plan
from crawler.crawl.processes import Pool, WorkerConfig
from crawler.crawl.restless import same_version, versions_in_doubt
from crawler.fetch.client import Client
from crawler.fetch.folder import Folder
from crawler.fetch.response import MAX_REDIRECTS
from crawler.fetch.visit import Request, Visit
from crawler.parse.page import ParseOptions
from crawler.render.chromium import NoBrowserError
from crawler.render.relay import Relay
from crawler.render.renderer import Renderer, unrendered
from crawler.robots.parser import Robots
from crawler.store.database import Store
from crawler.store.record import Record, in_both
from crawler.urls.normal import normal_escapes


class PageFetcher:
    def __init__(
        self, client: Client, store: Store, options: ParseOptions, plan: Plan, robots: Robots | None = None
    ) -> None:
        """`robots` holds for the requests that no walk has seen: redirects in place, and a rendered page's."""
        self.client, self.store, self.site = client, store, options.site
        self.options_hash = xxh3_64_intdigest(msgpack.encode(options))
        self._plan, self._robots = plan, robots
        self._history = History(self.site, self.options_hash, plan.run, plan.same_night, plan.unpublished, store.pack)
        folder = client.fetcher if isinstance(client.fetcher, Folder) else None
        config = WorkerConfig(options, client.http.network, client.http.guard.site_is_public, folder)
        host = client.host
        self._renderer = Renderer(client, options)
        self.pool = Pool(self._renderer, config, host.gate, host.pace.window.ceiling, plan.processes)
        self._relay = Relay(client, robots, self.pool.slots)

    async def close(self) -> None:
        await self.pool.close()

    async def check(self, url_id: int, old: Record | None, *, deep: bool = False) -> None:
        name = self.store.names[url_id]
        request = self.request_for(name, old, deep=deep)
        await self.keep(url_id, old, request, await self._visit_in_place(name, request, old))

    async def look_again(self, url_id: int, record: Record) -> None:
        """Note, in `record` itself, which of a page's lines and links a second fetch has too."""
        name = self.store.names[url_id]
        again = await self._visit_in_place(name, Request(name, suspect=True), record)
        if record.page and record.page.lines and again.page and again.page.lines is not None:
            record.page.lines = in_both(record.page.lines, array("I", again.page.lines)).tobytes()
        if again.links:
            links = record.links + record.nofollow_links
            steady = in_both(links, map(self.store.find, (*again.links.followed, *again.links.nofollow))).tobytes()
            record.steady_links = steady if steady != links else None
        record.fetched_twice = True
        self.store.put(url_id, record)

    def request_for(self, name: str, old: Record | None, *, deep: bool = False) -> Request:
        reusable = old and old.options_hash == self.options_hash and not self._plan.fresh
        validators = old.validators if old and reusable and not self._plan.doubts(old) else None
        return Request(name, validators, deep)

    async def visit(self, request: Request, *, needs_browser: bool = True, old: Record | None = None) -> Visit:
        """Without `needs_browser`, a shell that cannot be rendered is taken as it is, unless `old` knows better."""
        visit = await self._fetch(request)
        if not self._renderer.wants(visit):
            return visit
        try:
            return await self._renderer.render(request, self._relay)
        except NoBrowserError as error:
            if needs_browser:
                url = self.site.origin + request.target
                raise NoBrowserError(f"Reading {url} takes a browser, but {error}") from None
            visit.validators = None  # a 304 would keep it from a browser for good
            return unrendered(str(error)) if old and old.page and old.page.rendered else visit

    async def _fetch(self, request: Request) -> Visit:
        url = self.site.origin + request.target

        async def send() -> Visit:
            request.cookie = self.client.cookie_for(url)
            visit = await self.pool.visit(request)
            self.client.heard(url, visit.outcome)
            return visit

        visit = await self.client.host.ask(send)
        if visit.outdated:
            request.validators = None
            visit = await self.client.host.ask(send)
        return visit

    async def keep(self, url_id: int, old: Record | None, request: Request, visit: Visit) -> None:
        if old and (versions := versions_in_doubt(old, visit)):
            again = await self.visit(Request(request.target), needs_browser=False)
            if visit.page and (version := same_version(versions, visit, again)):
                visit.page.signature = version.signature
        record = self._history.after(old, visit, time())
        if not record.trouble:
            name = self.store.names[url_id]
            spelling = name if request.target == name else self.site.spelling_of(self.site.origin + request.target)
            record.spelling = None if spelling == name else spelling
            if visit.location and record.location == name:  # a forbidden spelling is reported as a URL of its own
                record.location = self.forbidden_form(self.site.written_target(visit.location) or name) or name
        self.store.put(url_id, record)

    def forbidden_form(self, target: str) -> str | None:
        """How robots.txt knows the target, if it forbids it."""
        form = normal_escapes(target)
        return form if self._robots and not self._robots.allows(form) else None

    async def _visit_in_place(self, name: str, request: Request, old: Record | None) -> Visit:
        """Through the redirects that stay on the page: to another spelling, or to itself with a cookie."""
        for _ in range(MAX_REDIRECTS):
            visit = await self.visit(request, needs_browser=False, old=old)
            if not visit.location or self.site.name_of(visit.location) != name:
                break
            target = self.site.written_target(visit.location) or name
            if self.forbidden_form(target):  # with the cookie, there may be no need for a session in the URL
                target = request.target
            if target == request.target and not visit.outcome.cookies:
                break
            request.target = target
        return visit
