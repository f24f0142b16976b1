"""A finished crawl, as everything that comes after it sees it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from crawler.parse.page import Page
from crawler.store.crawl_result import CrawlResult, Reason, Rule
from crawler.store.database import Store
from crawler.store.record import Record
from crawler.urls.learned_patterns import Patterns
from crawler.urls.resolve import INVALID
from crawler.urls.site import Site

_IN_WORDS = {
    Reason.ROBOTS: "robots.txt forbids it",
    Reason.NOINDEX: "it asks not to be indexed",
    Reason.EXCLUDED: "a pattern excludes it, it would end the login, or it is outside the sitemap's folder",
    Reason.NOFOLLOW: "only nofollow links lead to it",
    # A state from before rules had names knows only these.
    Reason.SOFT_404: "it shows no more than the site does for an address that does not exist",
    Reason.EMPTY: "it has nothing to show",
    Reason.VARIANT: "it is another view of a page",
    Reason.LIMIT: "a limit on depth, pages, time or redirects was reached first",
    Reason.INVALID_URL: "it is not a valid URL, or is longer than 2,047 characters",
}
_EVIDENCE = {
    Rule.SAME_CONTENT: "it has the same content as {}",
    Rule.MADE_UP_ANSWER: "it shows no more than the site's answer to an address that was made up, {}",
    Rule.HOME_PAGE_AGAIN: "it is the home page again, as is the site's answer to an address that was made up, {}",
    Rule.PAST_THE_END: "it is past the end of its list, like the site's answer to a page number that was made up, {}",
    Rule.SIMPLER_URL: "it is another view of {}, and adds nothing of its own",
    Rule.REPEATED_PAGE: "it repeats an earlier page of its list, {}",
    Rule.FORM: "it is a sign-in, basket or search form, which {} links to",
    Rule.SEARCH_RESULTS: "it only lists the results of a search, which {} links to",
    Rule.COPIED_TEXT: "it is named after {}, and has that page's text",
    Rule.ACTION: "it is one of many forms or printouts, and adds nothing to the page that links to it, {}",
    Rule.HISTORY: "it only lists old versions of {}",
    Rule.EMPTY_VIEW: "it is a tab or a view of {}, and adds no more than a label to it",
    Rule.VIEW_OF_A_VIEW: "it has nothing of its own, and only pages that were left out link to it, such as {}",
    Rule.NOTICE: "like many others, it has only a message where {} has something to show",
    Rule.OUTVOTED: "it has nothing of its own, and nearly all of its pattern are views of other pages, such as {}",
    Rule.FILLER: "it has nothing of its own, and is one of a run of such pages that does not end, such as {}",
    Rule.BUDGET_SPENT: "it was not fetched, as it lies behind a run of thin pages that does not end, such as {}",
    Rule.BARREN_SAMPLE: "it was not fetched: it is a view of {}, and a sample of its pattern gave no page to list",
}


@dataclass(frozen=True)
class View:
    """A crawl's result together with its store and site, for looking up any URL."""

    store: Store
    site: Site
    result: CrawlResult

    @cached_property
    def patterns(self) -> Patterns:
        return Patterns([name for url_id in self.result.seen() if (name := self.store.names[url_id]).startswith("/")])

    def url(self, url_id: int, record: Record | None = None) -> str:
        """With its record, in the spelling that the page prefers."""
        name = self.store.names[url_id]
        return self.site.public_url(record.written_as(name) if record else name.removeprefix(INVALID))

    def record(self, url_id: int) -> Record | None:
        """None if this crawl's verdict rests on no answer."""
        return self.store.record(url_id) if self.result.reason(url_id).was_fetched else None

    def page(self, url_id: int) -> Page | None:
        return record.page if (record := self.record(url_id)) else None

    def find(self, url: str) -> int:
        """The id of a whole URL, or 0 if the store has none."""
        return self.store.find(self.site.name_of(url)) or 0

    def records(self) -> Iterator[tuple[int, Record]]:
        return (item for item in self.store.records() if self.result.reason(item[0]).was_fetched)

    def found_on(self, url_id: int) -> str | None:
        parent = self.result.parents[url_id] if self.result.reason(url_id) else 0
        return self.url(parent) if parent else None

    def explanation(self, url_id: int, record: Record | None) -> str | None:
        """Its reason in words, or what there is to know about its being listed."""
        reason = self.result.reason(url_id)
        if verdict := self.result.verdict(url_id):
            return _EVIDENCE[verdict.rule].format(self.url(verdict.witness))
        if not record:
            return _IN_WORDS.get(reason) if reason else "no link or seed leads to it"
        if url_id in self.result.unknown and not record.trouble:
            return "it shows the same notice as other pages in place of its content, so it stays as it was for now"
        if record.trouble:
            kept = ", so it keeps its place for now" if reason is Reason.LISTED else ""
            return f"it could not be checked ({record.trouble.message}){kept}"
        match reason:
            case Reason.REDIRECT:
                return f"it redirects to {self.site.public_url(record.location or '')}"
            case Reason.CANONICAL if record.page:
                return f"its canonical is {self.site.public_url(record.page.canonical or '')}"
            case Reason.DUPLICATE:
                return f"it has the same content as {self.url(self.result.successors[url_id])}"
            case Reason.NOT_HTML:
                return f"it is {record.media_type or 'of no stated type'}, not HTML"
            case Reason.NOT_FOUND | Reason.HTTP_ERROR:
                return f"it answers HTTP {record.status}"
        return _IN_WORDS.get(reason)
