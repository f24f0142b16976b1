"""Telling a site that is down from one that merely has no sitemap."""

from crawler.checks.listed import Listed
from crawler.crawl.start import Start
from crawler.fetch.response import MAX_REDIRECTS
from crawler.jobs.audit.discovery import MADE_UP_PATH, Discovery
from crawler.jobs.site_crawl import SiteCrawl
from crawler.parse.page import Page
from crawler.store.database import Store, unpack
from crawler.store.record import Record

_NOTICE_BYTES = 600  # of text; a site that is really one page has more to say
_URLS_TRIED = 3  # of the start page's links, and of the listed URLs


async def is_unreachable(sitemaps: Discovery, start: Start) -> bool:
    """Of a site whose crawl could not begin: whether its home page fails for everyone, and not only for us."""
    may_ask = bool(start.robots and start.robots.allows(start.site.folder))
    outcome = (await sitemaps.probe(start.site.origin + (start.site.folder if may_ask else MADE_UP_PATH))).outcome
    return not outcome.blocked and (outcome.transient or (may_ask and outcome.status >= 400))


async def only_page(site_crawl: SiteCrawl, store: Store, listed: Listed) -> Page | None:
    """The notice that a site shows at every address, with status 200, if it does. A sitemap of one URL denies that."""
    start = _final_record(store, site_crawl.start.url_id)
    if not (start and (page := start.page) and _is_notice(page)) or len(listed) == 1:
        return None
    for url_id in (store.id_of(MADE_UP_PATH), *unpack(start.links)[:_URLS_TRIED], *listed.ids[-_URLS_TRIED:]):
        await site_crawl.crawl.check([url_id])
        record = _final_record(store, url_id)
        if not (record and record.page and record.page.content_hash == page.content_hash):
            return None
    return page


def _is_notice(page: Page) -> bool:
    return bool(page.blocks and sum(page.blocks.sizes) < _NOTICE_BYTES) and not (page.shell or page.login)


def _final_record(store: Store, url_id: int) -> Record | None:
    record = store.record(url_id)
    for _ in range(MAX_REDIRECTS):
        if record and record.location:
            record = store.record(store.id_of(record.location))
    return record
