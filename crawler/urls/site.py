"""Which URLs are a site's own, and what they are called in public."""

from functools import cached_property, partial
from urllib.parse import unquote

from msgspec import Struct

from crawler.urls.normal import escape_unsafe, normal_escapes, split_url, without_tracking
from crawler.urls.patterns import Glob


def bare_host(origin: str) -> str:
    """What an origin shares with the same host under the other scheme and with or without `www.`."""
    return origin.partition("://")[2].removeprefix("www.")


def host_name(origin: str) -> str:
    """The bare host without its port."""
    host = bare_host(origin)
    return host if host.endswith("]") else host.rsplit(":", 1)[0]


class Site(Struct, frozen=True, dict=True):
    """The host that is crawled, and the public address under which its pages are listed."""

    origin: str  # where requests go
    public_origin: str  # what the sitemap says
    # A staging copy may keep its pages in another folder than the public site does.
    folder: str = "/"
    public_folder: str = "/"
    former_origins: tuple[str, ...] = ()  # those that the start URL's redirects left
    dropped_params: tuple[tuple[str, str], ...] = ()  # a name, and the pattern of the paths where it goes

    def spelling_of(self, url: str) -> str | None:
        """A resolved URL's target on this site, as written but for tracking. None if it is another site's."""
        target = self.written_target(url)
        if target is None:
            return None
        if "?" in target or ";" in target:
            target = without_tracking(target, partial(self._drops, target))
        return escape_unsafe(target)

    def written_target(self, url: str) -> str | None:
        origin, target = split_url(url)
        host = bare_host(origin)
        if host in self._own_hosts:
            return target
        if host == bare_host(self.public_origin) and target.startswith(self.public_folder):
            return self.folder + target.removeprefix(self.public_folder)
        return None

    def name_of(self, url: str) -> str:
        """The normal target of a resolved URL; or the URL itself, if it is another site's."""
        spelling = self.spelling_of(url)
        return url if spelling is None else normal_escapes(spelling)

    def public_url(self, name: str) -> str:
        if not name.startswith("/"):
            return name
        if self.folder != self.public_folder and name.startswith(self.folder):
            name = self.public_folder + name.removeprefix(self.folder)
        return self.public_origin + name

    def _drops(self, target: str, param: str) -> bool:
        globs = self._dropped_where.get(unquote(param), ())
        return any(glob.matches(normal_escapes(target)) for glob in globs)

    @cached_property
    def _own_hosts(self) -> frozenset[str]:
        return frozenset(map(bare_host, (self.origin, *self.former_origins)))

    @cached_property
    def _dropped_where(self) -> dict[str, list[Glob]]:
        where: dict[str, list[Glob]] = {}
        for name, pattern in self.dropped_params:
            where.setdefault(name, []).append(Glob(pattern))
        return where
