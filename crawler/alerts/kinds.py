"""The kinds of alert: what to do about each, how its end is told, and which runs can see that it has ended."""

from enum import IntEnum
from typing import NamedTuple

from crawler.result import Alert


class Stage(IntEnum):
    """How far a run got. One that stopped early knows nothing of the troubles of a later stage."""

    STARTED = 0
    CRAWLED = 1
    WRITTEN = 2
    UPLOADED = 3


class Kind(NamedTuple):
    """A kind of alert: when it is raised, its advice, and the words that end it."""

    stage: Stage
    advice: str
    ending: str | None  # None for an event, which is told once and does not stay open


def _loss(remedy: str) -> Kind:
    advice = f"{remedy} If it is meant, do nothing, or run this site once with --force to close the alert."
    return Kind(Stage.CRAWLED, advice, "The pages {where} are back.")


_STAYS = "The last sitemap stays in place until that is put right."
LOST_PAGES = _loss("Ask `sitemap-crawler why` about that page, and put the cause right.")
KINDS = {
    "held": Kind(
        Stage.CRAWLED,
        "If the new result is wrong, mend the site. To force one site of a sites file, add --only and its name.",
        "The sitemap is no longer held back.",
    ),
    "failed": Kind(Stage.CRAWLED, _STAYS, "The site can be crawled again."),
    "settings": Kind(Stage.CRAWLED, _STAYS, "The settings work again."),
    "unfinished": Kind(Stage.CRAWLED, "To finish sooner, raise --max-time.", "The first crawl is complete."),
    "killed": Kind(
        Stage.STARTED,
        "Look in the system's log for a want of memory, a time limit or a restart. This run goes on from there.",
        "A run has come to its end again, after one was killed.",
    ),
    "write": Kind(Stage.WRITTEN, _STAYS, "The sitemap can be written again."),
    "upload": Kind(Stage.WRITTEN, "The server keeps what it had, and each run tries again.", "The upload works again."),
    "announce": Kind(Stage.UPLOADED, "Each run tries again.", "The sitemap is announced again."),
    "not-served": Kind(
        Stage.UPLOADED,
        "Check the folder in --publish, and any cache in front of the site.",
        "The public sitemap is the uploaded one again.",
    ),
    # A site that is held back for being down may have lost its robots.txt too.
    "googlebot": Kind(Stage.WRITTEN, "Unless that is meant, allow it there.", "Googlebot is let in again {where}."),
    "bingbot": Kind(Stage.WRITTEN, "Unless that is meant, allow it there.", "Bingbot is let in again {where}."),
    "certificate": Kind(Stage.CRAWLED, "Renew it, or see why its renewal fails.", "The certificate has been renewed."),
    "moved": Kind(Stage.CRAWLED, "If that is meant, add the new address in the search engines' consoles.", None),
    "state": Kind(Stage.CRAWLED, "See that the state folder lasts from one run to the next.", None),
    "noindex": _loss("Remove the noindex from the pages, or from their X-Robots-Tag header."),
    "robots": _loss("Allow them in robots.txt."),
    "not-found": _loss("Restore the pages, or redirect each to its new address."),
    "redirect": _loss("Redirect each page to one of its own."),
    "unlinked": _loss("Link to them again, or name them in a --seed file."),
    "unchecked": _loss("Look in the server's log: a page that fails for 7 days leaves the sitemap."),
    "limit": _loss("Raise --max-pages or --max-depth."),
}


def kind_of(name: str) -> Kind:
    """Any other reason for leaving a page out is a kind too."""
    return KINDS.get(name, LOST_PAGES)


def alert_of(kind: str, cause: str, section: str = "/") -> Alert:
    return Alert(kind=kind, section=section, cause=cause, advice=kind_of(kind).advice)


def where(section: str) -> str:
    return "across the site" if section == "/" else f"in {section}"
