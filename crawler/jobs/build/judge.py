"""What a crawl came to, and whether it may replace the last sitemap."""

from functools import partial

from crawler.crawl.crawl import Crawl
from crawler.crawl.scope import Scope
from crawler.listing.diagnosis import why_nothing, why_suspect
from crawler.listing.guard import objection
from crawler.result import Summary
from crawler.store.memos import Baseline
from crawler.store.survey import Survey
from crawler.store.view import View


def summarise(summary: Summary, survey: Survey, crawl: Crawl) -> None:
    summary.listed, summary.left_out = survey.listed, survey.left_out()
    summary.complete = survey.complete and not (crawl.out_of_time or crawl.stall)


async def why_hold_back(
    view: View, start: int, baseline: Baseline | None, changes: dict[int, str], scope: Scope, crawl: Crawl
) -> str | None:
    if not view.survey.listed:
        return why_nothing(view, start)
    if scope.settings.force:
        return None
    if (suspicion := why_suspect(view, start)) or not baseline:
        return suspicion
    removed = [url_id for url_id, change in changes.items() if change == "removed"]
    ask = partial(objection, view, baseline, removed, scope.is_unwanted)
    if ask() and view.survey.complete:  # pages that nothing links to any more may have moved, or be gone for good
        await crawl.check(url_id for url_id in removed if not view.survey.reason(url_id))
    return ask()
