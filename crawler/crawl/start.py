"""The first requests: they settle the site's origin, and read its robots.txt."""

import asyncio
from pathlib import PurePosixPath

from msgspec.structs import replace

from crawler.crawl.history import History
from crawler.crawl.login import Login
from crawler.crawl.page_fetcher import PageFetcher
from crawler.crawl.plan import Plan
from crawler.crawl.scope import Scope
from crawler.errors import UntrustedResultError
from crawler.fetch.client import Client
from crawler.fetch.response import MAX_REDIRECTS, Failure, Response, follow
from crawler.fetch.retry import StalledError
from crawler.fetch.visit import Request, Visit
from crawler.parse.page import ParseOptions
from crawler.render.needs import BrowserNeeds
from crawler.robots.parser import Robots, agent_tokens
from crawler.robots.policy import RobotsFile, RobotsPolicy, fetch_robots
from crawler.settings.options import Settings
from crawler.store.database import Store, unpack
from crawler.urls.normal import split_url, token_params
from crawler.urls.site import Site, bare_host, host_name


class Start:
    """The start-up of a crawl. If `settle` fails, `site` and `robots` still hold what was learned."""

    def __init__(self, client: Client, store: Store, settings: Settings, plan: Plan) -> None:
        self._client, self._store, self._settings, self._plan = client, store, settings, plan
        self._agents = agent_tokens(settings.user_agent)
        self.url = settings.start_url
        self.robots: RobotsPolicy | None = None
        self.site = self._site_at(client.http.origin)
        self.login = Login(settings, store)
        self.url_id = 0
        self.notes: list[str] = []

    async def settle(self) -> PageFetcher:
        """Raises UntrustedResultError if the crawl cannot begin."""
        try:
            async with asyncio.timeout(self._plan.seconds_left):
                if self._settings.may_use_http and not await self._speaks_https():
                    self.url = self.url.replace("https://", "http://", 1)
                fetcher = await self._fetch_start_page()
                if self._settings.may_use_http and self.url.startswith("http:"):
                    self.notes.insert(0, "The site does not answer on https, so http was used.")
                await self._drop_session_params(fetcher)
                self._mount()
                if self.site != fetcher.site:
                    fetcher = await self._read_start_again()
                fetcher.start_names = {self._store.names[url_id] for url_id in self._start_chain()}
                return fetcher
        except StalledError as error:
            raise UntrustedResultError(f"Gave up on {self.url}: {error}. Try again later.") from None
        except TimeoutError:
            raise UntrustedResultError(f"--max-time ran out before {self.url} had answered.") from None

    async def _speaks_https(self) -> bool:
        async def send() -> Response:
            return await self._client.http.fetch(f"{self.site.origin}/robots.txt", {}, lambda *_: 0)

        outcome = (await self._client.host.attempt(send)).outcome
        # A bad certificate is a fault to report, not a reason to do without one.
        return outcome.failure not in (Failure.CONNECTION, Failure.TIMEOUT, Failure.HANDSHAKE, Failure.PROXY)

    async def _fetch_start_page(self) -> PageFetcher:
        """Follow its redirects, and store it with its links for the walk."""
        url, first_origin = self.url, split_url(self.url)[0]
        fetcher = await self._enter(first_origin)
        visits: dict[int, Visit] = {}

        async def send(next_url: str) -> Visit:
            nonlocal url, fetcher
            origin, target = split_url(url := next_url)
            if origin != self.site.origin:
                self._refuse_to_leave_for(url)
                fetcher = await self._enter(origin)
                visits.clear()
            self._require_allowed(fetcher, name := self.site.name_of(url))
            request = fetcher.request_for(name, self._store.record(url_id := self._store.id_of(name)))
            # Like any link's, a target that robots.txt forbids only for its tracking is asked for without it.
            if (visits or url != self.url) and not fetcher.forbidden_form(target):
                request.target = target
            jar = self._client.jar()
            visits[url_id] = await fetcher.visit(request, needs_browser=True, jar=jar)
            self._client.start_cookies = self._client.start_cookies | jar.kept
            return visits[url_id]

        if (visit := await follow(url, send)).location:
            self._require_allowed(fetcher, split_url(visit.location)[1])
            raise UntrustedResultError(f"{self.url} redirects in a loop, or more than {MAX_REDIRECTS} times.")
        # A folder needs no start page, since all its files are seeds.
        if not self._settings.is_folder and visit.outcome.trusted_status not in (200, 304):
            raise UntrustedResultError(f"Cannot read {url}: {visit.outcome.advice}")
        for url_id, visit in visits.items():
            self._save(fetcher, url_id, visit)
        self.url_id = next(iter(visits))
        if self.site.origin != first_origin:
            self.notes.append(f"{self.url} redirects to {self.site.origin}, so that is the site.")
        return fetcher

    def _require_allowed(self, fetcher: PageFetcher, target: str) -> None:
        if forbidden := fetcher.forbidden_form(target):
            raise UntrustedResultError(
                f"robots.txt forbids {self.site.origin}{forbidden}. Allow it there or, if the site is yours, "
                "use --ignore-robots."
            )

    def _refuse_to_leave_for(self, url: str) -> None:
        here, there = self.site.origin, split_url(url)[0]
        upgrade = here.startswith("http:") and there.startswith("https:") and host_name(here) == host_name(there)
        if bare_host(here) != bare_host(there) and not upgrade:
            raise UntrustedResultError(
                f"{self.url} redirects to another host, {there}. If that is the site, crawl that address; "
                "if it is a login, give --user or -H."
            )
        if here.startswith("https:") and there.startswith("http:") and self._settings.site_headers:
            raise UntrustedResultError(
                f"{self.url} redirects to {there}, where credentials would travel unencrypted. "
                "To accept that, start from that address."
            )

    async def _enter(self, origin: str) -> PageFetcher:
        self._client.http.origin, self._client.start_cookies = origin, {}
        self.robots, self.site = None, self._site_at(origin, left=self.site.origin)
        if unpinned := self._client.http.network.misses(origin):
            self.notes.append(f"Warning: no --resolve names {unpinned}, so that was looked up as usual.")
        last, is_binding = self._store.metadata(RobotsFile, origin) or RobotsFile(), not self._settings.ignore_robots
        file = await fetch_robots(self._client, last, self.notes, is_binding=is_binding)
        self._store.commit(file, output=origin)  # each scheme and host has its own
        self.robots = RobotsPolicy(Robots(file.content, self._agents), is_binding)
        if not self._settings.is_folder and (delay := self.robots.heed_delay(self._client)):
            self.notes.append(f"robots.txt asks for {delay:g} s between requests.")
        return self._page_fetcher()

    def _site_at(self, origin: str, left: str | None = None) -> Site:
        former = (left,) if left and bare_host(left) != bare_host(origin) else ()
        dropped = tuple((name, "/") for name in self._settings.drop_param)
        base_url = self._settings.base_url
        public = split_url(base_url)[0] if base_url and not self._may_be_mounted() else origin
        return Site(origin, public, former_origins=former, dropped_params=dropped)

    def _may_be_mounted(self) -> bool:
        """The base URL has a path that the start URL lacks."""
        base_url = self._settings.base_url
        return bool(base_url and not f"{split_url(self.url)[1]}/".startswith(split_url(base_url)[1]))

    def _mount(self) -> None:
        """Unless the start page leads into the base URL's path, its own folder is what will be served there."""
        if not self._settings.base_url or not self._may_be_mounted():
            return
        public_origin, public_folder = split_url(self._settings.base_url)
        self.site = replace(self.site, public_origin=public_origin)
        names = (*(self._store.names[url_id] for url_id in self._start_chain()), *self._start_links())
        if not any(f"{name}/".startswith(public_folder) for name in names):
            path = PurePosixPath(split_url(self.url)[1].partition("?")[0])
            folder = f"{path.parent if path.suffix else path}".removesuffix("/") + "/"
            self.site = replace(self.site, folder=folder, public_folder=public_folder)
            self.notes.append(f"{self.site.origin}{folder} is written as {self._settings.base_url}.")

    async def _drop_session_params(self, fetcher: PageFetcher) -> None:
        """A token on most links that is another on the next fetch cannot be what selects their pages."""
        if not (suspects := token_params(self._start_links())):
            return
        links = (await fetcher.visit(Request(self._store.names[self._start_chain()[-1]]))).links
        again = token_params(links.followed) if links else suspects
        for name in sorted(name for name, values in suspects.items() if values.isdisjoint(again.get(name, ()))):
            self.site = replace(self.site, dropped_params=(*self.site.dropped_params, (name, "/")))
            self.notes.append(f"Dropped the parameter {name} from URLs: it changes on every visit.")

    async def _read_start_again(self) -> PageFetcher:
        fetcher = self._page_fetcher()
        for url_id in self._start_chain():
            old = self._store.record(url_id)
            self._save(
                fetcher, url_id, await fetcher.visit(fetcher.request_for(self._store.names[url_id], old), old=old)
            )
        return fetcher

    def _save(self, fetcher: PageFetcher, url_id: int, visit: Visit) -> None:
        History(self._store, fetcher.options, self._plan, self._scope()).save(url_id, self._store.record(url_id), visit)

    def _start_links(self) -> list[str]:
        record = self._store.record(self._start_chain()[-1])
        return [self._store.names[link] for link in unpack(record.links if record else b"")]

    def _start_chain(self) -> list[int]:
        chain = [self.url_id]
        while (record := self._store.record(chain[-1])) and (record.location or "").startswith("/"):
            if (url_id := self._store.id_of(record.location or "")) in chain:
                break
            chain.append(url_id)
        return chain

    def _page_fetcher(self) -> PageFetcher:
        settings = self._settings
        render = "never" if settings.is_folder else settings.render
        options = ParseOptions(self.site, self._agents, render, settings.images, settings.videos, settings.hreflang)
        options = replace(options, content=settings.content, ignore_content=settings.ignore_content)
        needs = self._store.metadata(BrowserNeeds) or BrowserNeeds()
        return PageFetcher(self._client, options, self._plan, self._scope(), needs)

    def _scope(self) -> Scope:
        return Scope(self._settings, self.site, self.robots or RobotsPolicy(), self.login)
