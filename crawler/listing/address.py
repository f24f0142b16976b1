"""Where a sitemap is served, which decides what the protocol lets it hold."""

from urllib.parse import quote

from crawler.robots.parser import Robots
from crawler.settings.options import Settings
from crawler.urls.normal import normal_escapes, split_url
from crawler.urls.resolve import absolute
from crawler.urls.site import Site


def sitemap_url_of(settings: Settings, site: Site, file_name: str) -> str:
    if settings.sitemap_url:
        return site.public_url(site.name_of(settings.sitemap_url))
    return _base_of(settings, site) + quote(file_name, errors="surrogateescape")


def is_declared(sitemap_url: str, site: Site, robots: Robots) -> bool:
    urls = filter(None, (absolute(f"{site.origin}/", line) for line in robots.sitemaps))
    return any(site.name_of(url) == site.name_of(sitemap_url) for url in urls)


def listable_prefixes(settings: Settings, site: Site, robots: Robots, sitemap_url: str) -> tuple[str, ...]:
    """A listed URL starts with all of these."""
    prefixes = {_base_of(settings, site)}
    if not (settings.robots_file or is_declared(sitemap_url, site, robots)):
        prefixes.add(sitemap_url.partition("?")[0].rpartition("/")[0] + "/")
    return tuple(prefixes - {f"{site.public_origin}/"})


def _base_of(settings: Settings, site: Site) -> str:
    return site.public_origin + (normal_escapes(split_url(settings.base_url)[1]) if settings.base_url else "/")
