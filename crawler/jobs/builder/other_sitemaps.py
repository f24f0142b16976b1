"""Warnings about other programs' sitemaps: the one that ours replaces, and those that our index names."""

from collections.abc import AsyncIterator, Iterator
from pathlib import Path

from xxhash import xxh3_64_intdigest

from crawler.jobs.site_crawl import SiteCrawl
from crawler.report.text import counted
from crawler.sitemap.reader.raw import Item
from crawler.sitemap.writer.disk import contents
from crawler.sitemap.writer.layout import Layout
from crawler.sitemap.writer.output import Output
from crawler.store.view import View
from crawler.urls.resolve import absolute

_FILES_NAMED = 3
_NESTED_INDEX = "It is an index, which Google does not read inside another. Add its parts instead."


def before_replacing(output: Output, view: View) -> Iterator[str]:
    """What would be lost or left behind of a sitemap that a site's generator put at the output path."""
    if not (output.path and output.can_be_index and (document := contents(path := output.path))):
        return
    if any(xxh3_64_intdigest(document) in layout.recent for layout in view.store.all_metadata(Layout)):
        return
    from crawler.sitemap.reader.tree import read_local

    twin = path.with_suffix("") if output.suffix.endswith(".gz") else path.with_name(f"{path.name}.gz")
    files, dropped = {twin}, 0
    for batch in read_local(path):
        if batch.file.is_our_index:
            return
        files.add(Path(batch.file.location))
        dropped += sum(_loses_hreflang(item, output, view) for item in batch.pages)
    if dropped:
        way_out = "their own markup has none" if "xhtml" in output.extensions else "--hreflang is not given"
        yield (
            f"Warning: the sitemap in {path} has hreflang for {counted(dropped, 'page')}, which ours drops because "
            f"{way_out}. To keep that sitemap, give -o another name."
        )
    if stale := sorted(map(str, filter(Path.is_file, files - {path}))):
        yield (
            f"Warning: replacing {path} leaves {counted(len(stale), 'stale sitemap file')} beside it, such as "
            f"{', '.join(stale[:_FILES_NAMED])}. Delete what is stale, or turn off the sitemap of the site's generator."
        )


def _loses_hreflang(item: Item, output: Output, view: View) -> bool:
    page = view.page(view.find(url)) if item.alternates and (url := absolute("about:blank", item.loc)) else None
    return bool(page and not ("xhtml" in output.extensions and page.alternates))


async def faults_of_added(output: Output, site_crawl: SiteCrawl) -> AsyncIterator[str]:
    """Of the added sitemaps that are on the crawled site, those that search engines would get nothing from."""
    site = site_crawl.start.site
    for url in output.added if site_crawl.client.fetcher is site_crawl.client.http else ():
        if (target := site.written_target(url)) and site_crawl.robots.allows(target):
            from crawler.jobs.download import reading

            async with reading([site.origin + target], site_crawl.client) as batches:
                first = await anext(batches)
            if fault := _NESTED_INDEX if first.file.kind == "index" else first.loss:
                yield f"Warning: search engines will get nothing from --add-sitemap {url}. {fault}"
