"""What is known of a page once it has been read.

A *name* is a normal target on the site, or a whole URL elsewhere.
"""

import sys
from functools import cached_property

from msgspec import Struct, msgpack
from xxhash import xxh3_64_intdigest, xxh32_intdigest

from crawler.parse.scripts import Scripts
from crawler.sitemap.entry import Alternate
from crawler.sitemap.reader.raw import Defect
from crawler.urls.site import Site

PARSER_VERSION = 3  # raised when a release reads pages differently
LONG_BLOCK = 255  # bytes
FIGURE_BYTES = 12  # at most, as of a price


class ParseOptions(Struct, frozen=True, dict=True):
    """All that the facts depend on besides the response. Facts that were read another way are read again."""

    site: Site
    agents: tuple[str, ...]  # the names by which a robots directive can address us
    render: str = "never"
    images: bool = False
    videos: bool = False
    alternates: bool = False
    content: tuple[str, ...] = ()  # the user's selectors
    ignore_content: tuple[str, ...] = ()
    version: int = PARSER_VERSION

    @cached_property
    def hash(self) -> int:
        return xxh3_64_intdigest(msgpack.encode(self))

    @cached_property
    def reader(self) -> int:
        """A mark of how blocks are read. Those that were read another way cannot be compared."""
        return xxh32_intdigest(repr((self.version, self.content, self.ignore_content)).encode())


class Clip(Struct, array_like=True, frozen=True, gc=False):
    """A video, as far as its page describes it. Its addresses are names."""

    thumbnail: str = ""
    title: str = ""
    description: str = ""
    content: str = ""
    player: str = ""
    seconds: int = 0
    published: str = ""


class Blocks(Struct, array_like=True, frozen=True, gc=False):
    """A page's main content as 32-bit hashes. A *block* is its title, a run of text outside links, or a picture."""

    reader: int
    hashes: bytes
    # Of each block's words, without numbers and echoes of the page's URL. On a long page, a block that has no digits
    # is its own form, but for the title.
    forms: bytes
    sizes: bytes  # of each block, up to LONG_BLOCK; 0 for a picture
    links: bytes  # of each link's href and text
    heading: int
    numbers: int  # of its pictures, and the numbers that its URL does not hold
    fields: int  # of the names of the fields that a visitor types in; 0 if there are none
    is_search: bool  # its query is what one types into its own search box

    @property
    def title(self) -> int:
        return int.from_bytes(self.hashes[:4], sys.byteorder)

    @property
    def name(self) -> int:
        """Of its title and its heading."""
        return self.title << 32 | self.heading

    @property
    def title_form(self) -> int:
        return int.from_bytes(self.forms[:4], sys.byteorder)


class Card(Struct, array_like=True, frozen=True, gc=False):
    """A small element that stands for another page: a link, perhaps with a picture and some text."""

    target: str  # a name
    text: str  # of its link
    is_new: bool  # the page did not have that link
    peers: int  # how many links the page has in the same markup, this one included
    fills_the_page: bool  # those are most of what the page shows


class ChangedBlock(Struct, array_like=True, gc=False):
    """A block or a link that a page has gained or lost."""

    is_added: bool
    hash: int
    form: int
    size: int
    place: int  # the hash of the unchanged block before it
    is_link: bool = False
    was_seen_before: bool = False  # an earlier fetch showed the same change
    # The rest is known only of one that was added.
    slot: int = 0  # its place in the site's template
    is_field: bool = False  # it is no prose: a label, or a line that has numbers or a slot to itself
    is_renumbered: bool = False  # the same words stood in its place, with other numbers
    is_time: bool = False  # such as "3 days ago"
    card: Card | None = None

    @property
    def identity(self) -> tuple[bool, int, str]:
        """By which two fetches show the same change. A page's own price is not that of a card, even if it is equal."""
        return self.is_added, self.hash, self.card.target if self.card else ""


class Page(Struct, array_like=True, gc=False):
    """What a page says of itself, and the hashes of its content."""

    title: str = ""
    noindex: bool = False
    nofollow: bool = False
    unavailable_after: float | None = None
    canonical: str | None = None  # a name; empty when it is not a web address
    spelling: str | None = None  # how its own canonical writes the page, if not in the normal way
    refresh: str | None = None  # the name that a refresh leads to
    content_hash: int = 0  # of the title, main text and pictures
    signature: int = 0  # the same with the targets of its links; of a document, its headers
    blocks: Blocks | None = None
    modified: tuple[str, ...] = ()  # the dates that it states, the most trusted first
    published: str | None = None  # only of an article
    language: str | None = None
    shell: bool = False  # empty until scripts run
    login: bool = False
    first_published: str | None = None  # of any page
    cut: str | None = None  # why only the start was read
    alternates: tuple[Alternate, ...] = ()
    images: tuple[str, ...] = ()  # names, but with the query as written
    videos: tuple[Clip, ...] = ()
    headline: str = ""
    rendered: bool = False  # read from a browser
    feeds: tuple[str, ...] = ()  # the names of the site's RSS and Atom feeds that it links
    not_for_news: bool = False  # it has a noindex for Google News alone
    canonical_in_body: bool = False
    scripts: Scripts | None = None  # None: they can add no links
    added_links: int | None = None  # how many a browser added to the page's own; None: it was not asked
    lacks_links: str | None = None  # why its scripts may have more
    defects: tuple[Defect, ...] = ()  # faults in how it is written or served, which only an audit reports
    consent: bool = False  # it is little more than a form to click through
    times: tuple[str, ...] = ()  # those that its own content shows, the latest first


class Links(Struct, array_like=True, gc=False):
    """Normal targets on the site. An href that is no URL is kept as it was written, after `INVALID`."""

    followed: list[str] = []
    nofollow: list[str] = []
