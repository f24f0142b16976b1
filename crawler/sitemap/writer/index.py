"""The index that names the parts: how to write it, and how to know it again."""

import re
from datetime import datetime
from html import unescape
from itertools import chain, count
from os.path import lexists
from pathlib import Path
from urllib.parse import unquote

from lxml import etree
from xxhash import xxh3_64_intdigest

from crawler.errors import UsageError
from crawler.sitemap.dates import w3c_date
from crawler.sitemap.entry import MAX_URLS_PER_FILE
from crawler.sitemap.names import OUR_MARK, SITEMAP
from crawler.sitemap.writer.disk import contents
from crawler.sitemap.writer.layout import Layout, Part
from crawler.sitemap.writer.markup import DECLARATION, add_fields, serialise
from crawler.sitemap.writer.output import Output

_MARK = OUR_MARK + ": {} parts of at most {} URLs and {} bytes. -->\n"
_CHILD = re.compile(r"<loc>[^<]*/([^</]+)</loc><lastmod>(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)</lastmod>")
_ADDED = re.compile(r"<loc>([^<]*)</loc></sitemap>")
_FIRST_LOC = re.compile(rb"(?:<url><loc>|<item><guid>|<entry><id>)([^<]+)")


def index_document(layout: Layout, output: Output) -> bytes:
    """Other people's sitemaps come last. We cannot know when they changed, so they have no date."""
    if output.public_url in layout.added:
        raise UsageError(f"--add-sitemap {output.public_url} is the address of the sitemap that is being written.")
    ours = {output.url_of(part.name): w3c_date(part.changed) for part in layout.parts}
    dates = ours | {url: ours.get(url) for url in layout.added}
    if len(dates) > MAX_URLS_PER_FILE:
        raise UsageError(f"An index holds {MAX_URLS_PER_FILE:,} parts, not {len(dates):,}. Allow larger files.")
    children = (add_fields(etree.Element("sitemap"), loc=url, lastmod=date) for url, date in dates.items())
    return b'%b%b<sitemapindex xmlns="%b">\n%b\n</sitemapindex>\n' % (
        DECLARATION,
        _MARK.format(output.suffix, output.max_urls, output.max_bytes).encode(),
        SITEMAP.encode(),
        b"\n".join(map(serialise, children)),
    )


def index_path(path: Path, output: Output) -> Path:
    """The output itself or, for text and feeds, an XML file beside it: ours, or else a new one."""
    if output.can_be_index:
        return path
    usual, second = (path.with_name(f"{stem}.xml") for stem in (output.stem, output.name))
    if limits_in_mark(second, output):  # it keeps its address even if the usual name has come free
        return second
    others = (path.with_name(f"{output.name}-{number}.xml") for number in count(2))
    candidates = chain([usual, second], others)
    return next(index for index in candidates if not lexists(index) or limits_in_mark(index, output))


def limits_in_mark(index: Path, output: Output) -> tuple[int, int] | None:
    """None unless we wrote this index, for an output of this form."""
    pattern = _MARK.format(re.escape(output.suffix), r"(\d+)", r"(\d+)").strip()
    mark = re.search(pattern.encode(), contents(index, 256))
    return (int(mark[1]), int(mark[2])) if mark else None


def recovered_layout(index: Path, output: Output) -> Layout:
    """The layout as the files themselves tell it."""
    limits = limits_in_mark(index, output)
    if not limits:
        return Layout()
    parts, text = [], contents(index).decode(errors="replace")
    for last_step, changed in _CHILD.findall(text):
        name = unquote(last_step) if output.is_part_name(unquote(last_step)) else output.name
        if document := contents(index.with_name(name)):
            parts.append(Part(name, _first_loc(document), xxh3_64_intdigest(document), datetime.fromisoformat(changed)))
    added = tuple(map(unescape, _ADDED.findall(text)))
    return Layout(tuple(parts), limits, frozenset(part.name for part in parts), added)


def _first_loc(document: bytes) -> str:
    if marked_up := _FIRST_LOC.search(document):
        return unescape(marked_up[1].decode(errors="replace"))
    return document.partition(b"\n")[0].decode(errors="replace")
