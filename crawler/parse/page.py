"""What is known of a page once it has been read.

A *name* is a normal target on the site, or a whole URL elsewhere.
"""

from msgspec import Struct

from crawler.sitemap.entry import Alternate
from crawler.urls.site import Site


class ParseOptions(Struct, frozen=True):
    """All that the facts depend on besides the response. Facts that were read another way are read again."""

    site: Site
    agents: tuple[str, ...]  # the names by which a robots directive can address us
    render: str = "never"
    images: bool = False
    videos: bool = False
    alternates: bool = False
    version: int = 1  # raised when a release reads pages differently


class Clip(Struct, array_like=True, frozen=True, gc=False):
    """A video, as far as its page describes it. Its addresses are names."""

    thumbnail: str = ""
    title: str = ""
    description: str = ""
    content: str = ""
    player: str = ""
    seconds: int = 0
    published: str = ""


class Page(Struct, array_like=True, gc=False):
    title: str = ""
    noindex: bool = False
    nofollow: bool = False
    unavailable_after: float | None = None
    canonical: str | None = None  # a name; empty when it is not a web address
    spelling: str | None = None  # how its own canonical writes the page, if not in the normal way
    refresh: str | None = None  # the name that an instant refresh leads to
    content_hash: int = 0  # of the title, main text and pictures, without clocks
    signature: int = 0  # the same without tokens and cache-busters
    # Hashes of the lines that could be news, or of the words if the URL combines filters. None: no trap is feared.
    lines: bytes | None = None
    modified: tuple[str, ...] = ()  # the dates that it states, the most trusted first
    published: str | None = None  # only of an article
    language: str | None = None
    shell: bool = False  # empty until scripts run
    login: bool = False
    says_not_found: bool = False
    cut: str | None = None  # why only the start was read
    alternates: tuple[Alternate, ...] = ()
    images: tuple[str, ...] = ()  # names, but with the query as written
    videos: tuple[Clip, ...] = ()
    headline: str = ""
    rendered: bool = False  # read from a browser
    feeds: tuple[str, ...] = ()  # the names of the site's RSS and Atom feeds that it links
    not_for_news: bool = False  # it has a noindex for Google News alone


class Links(Struct, array_like=True, gc=False):
    """Normal targets on the site. An href that is no URL is kept as it was written, after `INVALID`."""

    followed: list[str] = []
    nofollow: list[str] = []
