"""Saying why a crawl found nothing, or less than its owner expects."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from crawler.checks.crawled import by_page
from crawler.listing.notable_patterns import NotablePatterns
from crawler.render.chromium import GET_CHROMIUM, GET_PLAYWRIGHT
from crawler.report.text import counted
from crawler.settings.options import Settings
from crawler.store.crawl_result import Reason
from crawler.store.record import Record
from crawler.store.view import View
from crawler.urls.normal import split_url
from crawler.urls.patterns import matcher

_FEW_PAGES = 5
_MANY_FAILURES = 10
_LOGIN = re.compile(r"log.?[io]n|sign.?in|auth|account|sso|session|password", re.IGNORECASE).search
_WAYS_OUT = {
    Reason.NOINDEX: "Remove the noindex or, for a staging copy, use --ignore-noindex.",
    Reason.EXCLUDED: "Check --include, --exclude, --unlist, and the paths of --base-url and --sitemap-url.",
    Reason.NOT_HTML: "Start from a web page.",
    Reason.REDIRECT: "If that is the site, crawl that address.",
    Reason.ROBOTS: "Allow it there or, if the site is yours, use --ignore-robots.",
    Reason.NOFOLLOW: "Remove the nofollow from the start page, or use --follow-nofollow.",
}
_HOLDING_BACK = (Reason.NOFOLLOW, Reason.NOINDEX, Reason.ROBOTS)


def why_nothing(view: View, start: int) -> str:
    end = view.result.redirect_chain(start)[-1]
    cause = f"{view.url(end)} is left out because {view.explanation(end, view.record(end))}"
    way_out = _foreign_canonicals(view) or _WAYS_OUT.get(view.result.reason(end), "")
    return f"There is nothing to list: {cause}. {way_out}".rstrip()


def why_suspect(view: View, start: int, harmless: Collection[int] = ()) -> str | None:
    """A result that is not empty, but cannot be the site. The failures of `harmless` URLs say nothing of that."""
    result = view.result
    end = result.redirect_chain(start)[-1]
    page = view.page(end)
    if page and page.shell and result.listed <= result.shells:
        if page.rendered:
            return f"{view.url(end)} is empty even after its scripts have run. See what a browser shows there."
        return (
            f"{view.url(end)} is empty until JavaScript runs, so its links cannot be seen. "
            "Use --render auto. If this is a folder, serve it with a server that falls back to index.html, such as "
            "`npx serve -s FOLDER`, and crawl that address."
        )
    if page and page.login and result.listed <= (_FEW_PAGES if end != start and _LOGIN(view.store.names[end]) else 1):
        return f"{view.url(end)} is a login page. Give --user, or a session with -H 'Cookie: ...'."
    failed = [url_id for url_id in result.unknown.difference(harmless) if result.reason(url_id) is not Reason.LISTED]
    if result.listed > 1:  # then a login is wanted only for a members' area
        failed = [url_id for url_id in failed if not _wants_login(view.record(url_id))]
    failed = [ids[0] for ids in by_page(view, failed)]  # a sign-in link may carry the way back to every page
    if len(failed) > max(_MANY_FAILURES, result.listed):
        example = f"{view.url(min(failed))}: {view.explanation(min(failed), view.record(min(failed)))}"
        return (
            f"Most of the site could not be read: {counted(len(failed), 'URL')}, such as {example}. "
            "Try again later or with --rate; to write what was found, use --force."
        )
    return None


def _wants_login(record: Record | None) -> bool:
    return bool(record and record.trouble and record.trouble.outcome.wants_login)


def remarks(view: View, settings: Settings, start: int, way_to_the_patterns: str) -> Iterator[str]:
    """A crawl's closing lines."""
    result = view.result
    if lines := list(NotablePatterns(view, settings).lines()):
        yield from (*lines, f"The site's patterns are in one table. To see it: {way_to_the_patterns}")
    if result.limits:
        yield f"The crawl was cut by {' and '.join(sorted(result.limits))}."
    if result.listed and (canonicals := _foreign_canonicals(view)):
        yield canonicals
    if result.shells:
        yield f"Warning: {counted(result.shells, 'page')} looked empty {_why_empty(view, settings)}"
    if result.listed == 1 and not result.limits:
        yield from _why_only_one(view, result.redirect_chain(start)[-1])
    yield from _unused_patterns(view, settings)


def _why_only_one(view: View, start: int) -> Iterator[str]:
    result = view.result
    others = [url_id for url_id in result.seen() if result.depth(url_id) != 0]
    reasons = list(map(result.reason, others))
    if not others:
        yield (
            f"Only one page was found: {view.url(start)} has no link to another page of {view.site.origin}. "
            "If its links name another host, give that as --base-url; if scripts make them, use --render always. "
            "A sitemap cannot hold #/routes."
        )
    elif (reason := Counter(reasons).most_common(1)[0][0]) in _HOLDING_BACK:
        example = others[reasons.index(reason)]
        cause = view.explanation(example, view.record(example))
        yield f"Only one page is listed. {view.url(example)}, for one, is left out because {cause}. {_WAYS_OUT[reason]}"


def _why_empty(view: View, settings: Settings) -> str:
    if settings.render == "never" or settings.is_folder:
        return "without JavaScript. See --render."
    pages = filter(None, map(view.page, view.result.seen()))
    if next((page.rendered for page in pages if page.shell), True):
        return "even after JavaScript had run."
    return f"without JavaScript, and there is no browser to run it. {GET_PLAYWRIGHT} && {GET_CHROMIUM}"


def _foreign_canonicals(view: View) -> str | None:
    result = view.result
    foreign = [url_id for url_id in result.ids(Reason.CANONICAL) if url_id not in result.successors]
    if len(foreign) <= result.listed or not (page := view.page(foreign[0])):
        return None
    origin = split_url(page.canonical or "")[0]
    return f"Most pages have their canonical on {origin}. If this is a copy of that site, use --base-url {origin}"


def _unused_patterns(view: View, settings: Settings) -> Iterator[str]:
    patterns = {
        "--include": settings.include,
        "--exclude": settings.exclude,
        "--unlist": settings.unlist,
        "--no-trap": settings.no_trap,
        "--changefreq": [rule.pattern for rule in settings.changefreq],
        "--priority": [rule.pattern for rule in settings.priority],
    }
    for option, texts in patterns.items():
        for text in filter(None, texts):
            if not any(map(matcher(text), map(view.store.names.__getitem__, view.result.seen()))):
                yield f"Warning: {option} {text} matched nothing."
