"""Fetching one page: conditionally, with retries, through the redirects that return to it, and rendered if need be."""

from crawler.crawl.plan import Plan
from crawler.crawl.processes import Pool, WorkerConfig
from crawler.crawl.scope import Scope
from crawler.fetch.client import Client, log
from crawler.fetch.cookies import Jar
from crawler.fetch.folder import Folder
from crawler.fetch.response import TEMPORARY_REDIRECTS, follow
from crawler.fetch.visit import Request, Visit
from crawler.parse.page import ParseOptions
from crawler.render.chromium import NoBrowserError
from crawler.render.needs import BrowserNeeds
from crawler.render.relay import Relay
from crawler.render.renderer import Renderer, unrendered
from crawler.sitemap.reader.raw import Defect
from crawler.store.record import Record
from crawler.urls.normal import normal_escapes, split_url

_NEEDS_COOKIE = Defect("needs-cookie", "It redirects until a cookie is sent back.")


class PageFetcher:
    """Turns a page's name into a visit, in this process or in a worker."""

    def __init__(self, client: Client, options: ParseOptions, plan: Plan, scope: Scope, needs: BrowserNeeds) -> None:
        """`scope` holds for the requests that no walk has seen: redirects in place, and a rendered page's."""
        self.client, self.options, self.site = client, options, options.site
        self._plan, self._scope = plan, scope
        self.start_names: set[str] = set()  # of the start page, once it is known
        # By a URL and the cookies with which it sent us nowhere: the canonical of the page that is there.
        self._ends: dict[tuple[str, ...], str | None] = {}
        folder = client.fetcher if isinstance(client.fetcher, Folder) else None
        config = WorkerConfig(options, client.http.network, client.http.guard.site_is_public, folder)
        host = client.host
        if plan.fresh:
            needs.lookalikes.clear()
            needs.samples.clear()
        self.renderer = Renderer(client, options, needs)
        self.pool = Pool(self.renderer, config, host.gate, host.pace.window.ceiling, plan.processes)
        self.relay = Relay(client, scope.robots, self.pool.slots)

    async def close(self) -> None:
        await self.pool.close()

    def request_for(self, name: str, old: Record | None) -> Request:
        if not old:
            return Request(name)
        is_reusable = old.options_hash == self.options.hash and not (self._plan.fresh or self._plan.doubts(old))
        is_reusable = is_reusable and not self.renderer.needs.is_owed(name, old)
        page = old.confirmed_page
        return Request(name, old.validators if is_reusable else None, page.blocks if page else None)

    async def visit(
        self, request: Request, *, needs_browser: bool = False, old: Record | None = None, jar: Jar | None = None
    ) -> Visit:
        """One page, through the redirects that come back to it.

        They may lead to another spelling, by way of a cookie gate, or for now to a copy whose canonical is the page.
        """
        origin, jar = self.site.origin, jar or self.client.jar()
        name = self.site.name_of(origin + request.target)
        asked: list[tuple[str, ...]] = []  # each URL, with the names of its cookies
        visits: list[Visit] = []

        async def send(url: str) -> Visit:
            asked.append(hop := (url, *jar.kept))
            if not visits or self.site.name_of(url) == name:
                request.target = split_url(url)[1]
                visits.append(await self._read(request, jar, needs_browser, old))
                return visits[-1]
            visit = await self._read(Request(split_url(url)[1], known=request.known), jar, needs_browser, old)
            canonical = visit.page.canonical if visit.page else None
            if canonical == name or (request.known and visit.outcome.transient):  # it is the page, or may be
                visit.validators = None  # next time, the redirect may lead to another copy
                visits.append(visit)
            elif not (visit.location or visit.outcome.unknown):
                self._ends[hop] = canonical
            return visit

        def onward(answer: Visit) -> str | None:
            if not answer.location or not (target := self.site.written_target(answer.location)):
                return None
            if (there := self.site.name_of(answer.location)) == name:
                if self.forbidden_form(target):  # with the cookie, there may be no need for a session in the URL
                    target = request.target
            elif visits[-1].outcome.status not in TEMPORARY_REDIRECTS or self._scope.refusal(there):
                return None
            elif there in self.start_names and jar.take_spare():  # it may want us to come in by the door
                target = request.target
            elif self.forbidden_form(target):
                target = there
            hop = (origin + target, *jar.kept)
            return None if hop in asked or (there != name and self._ends.get(hop, name) != name) else hop[0]

        await follow(origin + request.target, send, onward)
        self._scope.login.watch(name, visit := visits[-1], old)
        if visit.page and [hop[0] for hop in asked].count(origin + request.target) > 1:
            visit.page.defects += (_NEEDS_COOKIE,)
        if request.target != name and (spelling := self.site.spelling_of(origin + request.target)) != name:
            visit.spelling = spelling
        return visit

    async def _read(self, request: Request, jar: Jar, needs_browser: bool, old: Record | None) -> Visit:
        """Without `needs_browser`, a shell that cannot be rendered is taken as it is, unless `old` knows better."""
        visit = await self._fetch(request, jar)
        self.renderer.clear_lookalike(request, visit)
        if not self.renderer.wants(request, visit):
            return visit
        try:
            return await self.renderer.render(request, self.relay)
        except NoBrowserError as error:
            if visit.page and not self.renderer.wants_whole(visit):
                visit.page.lacks_links = f"that takes a browser, but {error}"
            elif needs_browser:
                url = self.site.origin + request.target
                raise NoBrowserError(f"Reading {url} takes a browser, but {error}") from None
            visit.validators = None  # a 304 would keep it from a browser for good
            return unrendered(str(error)) if old and old.page and old.page.rendered else visit

    async def _fetch(self, request: Request, jar: Jar) -> Visit:
        url = self.site.origin + request.target

        async def attempt(cookie: str) -> Visit:
            request.cookie = cookie
            visit = await self.pool.visit(request)
            log.debug("%s: %s", url, visit.outcome)
            return visit

        visit = await jar.send(url, attempt, self.client.host.ask)
        if visit.outdated:
            request.validators = None
            visit = await jar.send(url, attempt, self.client.host.ask)
        return visit

    def forbidden_form(self, target: str) -> str | None:
        """How robots.txt knows the target, if it forbids it."""
        return None if self._scope.robots.allows(target) else normal_escapes(target)
