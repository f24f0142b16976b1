"""Which of a site's URLs may be fetched, and which listed."""

from msgspec.structs import replace

from crawler.crawl.login import Login
from crawler.parse.kinds import HTML_TYPES
from crawler.parse.page import Page
from crawler.robots.policy import RobotsPolicy
from crawler.settings.options import Settings
from crawler.store.crawl_result import Reason
from crawler.store.record import Record
from crawler.urls.normal import MAX_URL_LENGTH
from crawler.urls.patterns import any_of
from crawler.urls.site import Site


class Scope:
    """The user's options and the site's robots.txt, applied to one URL at a time."""

    def __init__(
        self,
        settings: Settings,
        site: Site,
        robots: RobotsPolicy,
        login: Login,
        listable_prefixes: tuple[str, ...] = (),
    ) -> None:
        """The protocol lets the sitemap hold only the public URLs that start with all `listable_prefixes`."""
        self.settings, self.robots, self.login = settings, robots, login
        self._site, self._prefixes = site, listable_prefixes
        self._clean_site = replace(site, dropped_params=tuple(robots.rules.clean_params))
        self._includes = any_of(settings.include) if settings.include else lambda name: True
        self._excludes, self._unlists = any_of(settings.exclude), any_of(settings.unlist)
        self.is_never_a_trap = any_of(settings.no_trap)
        self._max_length = MAX_URL_LENGTH - len(site.public_url(site.folder)) + len(site.folder)

    def refusal(self, name: str, *, is_start: bool = False) -> Reason | None:
        """Why not to fetch a URL. The start page is fetched whatever the patterns say, or nothing would be."""
        if not name.startswith("/") or len(name) > self._max_length:
            return Reason.INVALID_URL
        beyond_folder = self.settings.is_folder and not (self._site.origin + name).startswith(self.settings.start_url)
        if not is_start and (beyond_folder or self._is_excluded(name)):
            return Reason.EXCLUDED
        return None if self.robots.allows(name) else Reason.ROBOTS

    def verdict(self, name: str, record: Record, now: float) -> Reason:
        """Of one URL by itself. Canonicals and duplicates need the whole site."""
        trouble, page, settings = record.trouble, record.page, self.settings
        if trouble and not ((page or record.location) and trouble.is_recent(now)):
            return Reason.HTTP_ERROR if trouble.status else Reason.UNREACHABLE
        if record.location:
            return Reason.REDIRECT
        if record.status != 200:
            return Reason.NOT_FOUND if record.gone else Reason.HTTP_ERROR
        if not page or not (settings.documents or record.media_type in HTML_TYPES):
            return Reason.NOT_HTML
        if (page.noindex or (page.unavailable_after or now) < now) and not settings.ignore_noindex:
            return Reason.NOINDEX
        return Reason.EXCLUDED if self.is_unwanted(name) else Reason.LISTED

    def links_of(self, record: Record, page: Page) -> tuple[bytes, bytes]:
        """Those to follow, and the others."""
        if self.settings.follow_nofollow:
            return record.links + record.nofollow_links, b""
        # A staging copy says "noindex, nofollow", and means the two as one.
        if page.nofollow and not (page.noindex and self.settings.ignore_noindex):
            return b"", record.links + record.nofollow_links
        return record.links, record.nofollow_links

    def cleaned(self, name: str) -> str:
        """Without the parameters that robots.txt's Clean-param names. Only their content shows two URLs to be one."""
        return self._clean_site.name_of(self._site.origin + name) if self._clean_site.dropped_params else name

    def is_unwanted(self, name: str) -> bool:
        """The user's own options keep it out of the sitemap."""
        return (
            self._is_excluded(name)
            or self._unlists(name)
            or (bool(self._prefixes) and not all(map(self._site.public_url(name).startswith, self._prefixes)))
        )

    def _is_excluded(self, name: str) -> bool:
        return self._excludes(name) or not self._includes(name) or self.login.is_ended_by(name)
