"""The sitemap as an RSS 2.0 or Atom feed."""

import re
from collections.abc import Sequence
from datetime import date
from email.utils import format_datetime
from urllib.parse import urljoin

from lxml import etree

from crawler.sitemap.dates import in_utc, w3c_date
from crawler.sitemap.entry import Entry
from crawler.sitemap.writer.form import DECLARATION, Form, Row, add_fields, children, joined, serialise

# Atom demands a date. The crawl's time would be false and would change the file on every run.
UNKNOWN_DATE = date(1970, 1, 1)


class Rss(Form):
    """A sitemap in the form of an RSS feed."""

    def record(self, entry: Entry) -> bytes:
        item = add_fields(
            etree.Element("item"),
            guid=entry.loc,
            link=entry.loc,
            title=entry.title or entry.loc,
            pubDate=format_datetime(in_utc(entry.lastmod), usegmt=True) if entry.lastmod else None,
        )
        return serialise(item) + b"\n"

    def document(self, rows: Sequence[Row]) -> bytes:
        home = urljoin(self.output.public_url, ".")
        about = add_fields(
            etree.Element("channel"), title=self.output.title, link=home, description=f"The pages of {home}"
        )
        return b'%b<rss version="2.0"><channel>%b\n%b</channel></rss>\n' % (
            DECLARATION,
            children(about),
            joined(rows),
        )


class Atom(Form):
    """A sitemap in the form of an Atom feed."""

    def record(self, entry: Entry) -> bytes:
        item = add_fields(
            etree.Element("entry"),
            id=entry.loc,
            title=entry.title or entry.loc,
            updated=_timestamp(entry.lastmod or UNKNOWN_DATE),
        )
        etree.SubElement(item, "link", href=entry.loc)
        return serialise(item) + b"\n"

    def document(self, rows: Sequence[Row]) -> bytes:
        body = joined(rows)
        newest = max(re.findall(rb"<updated>([^<]+)", body), default=b"").decode()
        about = add_fields(
            etree.Element("feed"),
            id=self.output.public_url,
            title=self.output.title,
            updated=newest or _timestamp(UNKNOWN_DATE),
        )
        add_fields(etree.SubElement(about, "author"), name=self.output.title)
        etree.SubElement(about, "link", href=urljoin(self.output.public_url, "."))
        return b'%b<feed xmlns="http://www.w3.org/2005/Atom">%b\n%b</feed>\n' % (
            DECLARATION,
            children(about),
            body,
        )


def _timestamp(moment: date) -> str:
    return w3c_date(in_utc(moment))
