"""The kinds of alert: what to do about each, how its end is told, and which runs can see that it has ended."""

import re
import shlex
from collections.abc import Mapping
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from crawler.report.text import printable
from crawler.result import Alert
from crawler.store.run_log import RunLog

_MOST_CHARS = 1000  # of an error, which may be a whole traceback
_ADVICE_TO_FORCE = re.compile(r"[.;] [^.;]*--force\.$")


class Stage(IntEnum):
    """How far a run got. One that stopped early knows nothing of the troubles of a later stage."""

    STARTED = 0
    CRAWLED = 1
    WRITTEN = 2
    UPLOADED = 3


class AlertKind(NamedTuple):
    """A kind of alert: when it is raised, its advice, the words that end it, and what to type."""

    stage: Stage
    advice: str
    ending: str  # empty for an event, which is told once and does not stay open
    commands: Mapping[str, str] = {"To try again{withheld}": "{build}"}  # by what each is for


def _loss(remedy: str) -> AlertKind:
    commands = {
        "To see why": "sitemap-crawler why {example} {place}",
        "If the loss is meant, to close this now{withheld}": "{build} --force",
    }
    return AlertKind(Stage.CRAWLED, remedy, "The state no longer knows of a loss {where}.", commands)


def _event(advice: str) -> AlertKind:
    return AlertKind(Stage.CRAWLED, advice, "", {})


def _engine(name: str) -> AlertKind:
    # A site that is held back for being down may have lost its robots.txt too.
    ending = f"robots.txt no longer keeps {name} from many of the listed pages {{where}}."
    return AlertKind(Stage.WRITTEN, "Unless that is meant, allow it there.", ending)


_RUN_NOW = {"To build it now{withheld}": "{build}"}
_FORCE = {"If the new result is right{withheld}": "{build} --force"}
_OTHER_LOSS = _loss("Put the cause right.")
_KINDS = {
    "held": AlertKind(
        Stage.CRAWLED, "If the new result is wrong, mend the site.", "The sitemap is no longer held back."
    ),
    "failed": AlertKind(Stage.CRAWLED, "{sitemap}", "The site can be crawled again."),
    "settings": AlertKind(Stage.CRAWLED, "{sitemap}", "The settings work again."),
    "job": AlertKind(Stage.CRAWLED, "", "The job runs again."),
    "unfinished": AlertKind(Stage.CRAWLED, "To finish sooner, raise --max-time.", "The first crawl is complete."),
    "killed": AlertKind(
        Stage.STARTED,
        "Look in the system's log for a want of memory, a time limit or a restart. Each run goes on from the last.",
        "A run has come to its end again, after one was killed.",
    ),
    "write": AlertKind(Stage.WRITTEN, "{sitemap}", "The sitemap can be written again."),
    "upload": AlertKind(Stage.WRITTEN, "The server keeps what it had, and each run tries again.", "{upload}"),
    "announce": AlertKind(Stage.UPLOADED, "Each run tries again.", "No announcement fails any more."),
    "not-served": AlertKind(
        Stage.UPLOADED, "Check the folder in --publish, and any cache before the site.", "{upload}"
    ),
    "googlebot": _engine("Googlebot"),
    "bingbot": _engine("Bingbot"),
    "certificate": AlertKind(
        Stage.CRAWLED, "Renew it, or see why its renewal fails.", "The certificate has been renewed."
    ),
    "moved": _event("If that is meant, add the new address in the search engines' consoles."),
    "state": _event("See that the state folder lasts from one run to the next."),
    "grown": _event("If the new URLs are not worth finding in a search, leave their pattern out.")._replace(
        commands={"To see the patterns, and the option that drops each": "sitemap-crawler patterns {example} {place}"}
    ),
    "noindex": _loss("Remove the noindex from the pages, or from their X-Robots-Tag header."),
    "robots": _loss("Allow them in robots.txt."),
    "not-found": _loss("Restore the pages, or redirect each to its new address."),
    "redirect": _loss("Redirect each page to one of its own."),
    "unlinked": _loss("Link to them again, or name them in a --seed file."),
    "unchecked": _loss("Look in the server's log: a page that fails for 7 days leaves the sitemap."),
    "limit": _loss("Raise --max-pages or --max-depth."),
    # No run can tell of these, so only `status` has them.
    "overdue": AlertKind(Stage.STARTED, "See that cron or the timer still starts it.", "", _RUN_NOW),
    "new": AlertKind(Stage.STARTED, "If it has run, ask as the user who ran it, with its --state.", "", _RUN_NOW),
    "rolled-back": AlertKind(Stage.STARTED, "The next run that the guard lets through replaces it.", "", _RUN_NOW),
    "unsent": AlertKind(Stage.STARTED, "Each run tries again.", ""),
}


def kind_of(name: str) -> AlertKind:
    """Any other reason for leaving a page out is a kind too."""
    return _KINDS.get(name, _OTHER_LOSS)


def alert_of(kind: str, cause: str, section: str = "/") -> Alert:
    return Alert(kind=kind, section=section, cause=cause)


def advised(alert: Alert, log: RunLog) -> Alert:
    """The alert as this log's owner gets it: with the site's name, the advice, and the lines to type."""
    kind, commands = kind_of(alert.kind), log.commands
    words = {
        "build": commands.build,
        "place": commands.place,
        "example": shlex.quote(alert.example or log.site),
        "withheld": f", with its {' and '.join(commands.withheld)}" if commands.withheld else "",
        "sitemap": "The last sitemap stays in place." if log.last_written.urls else "No run has written a sitemap yet.",
    }
    offered = {**kind.commands, **(_FORCE if _ADVICE_TO_FORCE.search(alert.cause) else {})} if commands.build else {}
    return replace(
        alert,
        site=log.name or log.site,
        cause=cause_in(alert.cause),
        advice=kind.advice.format(**words),
        commands={purpose.format(**words): line.format(**words) for purpose, line in offered.items()},
    )


def cause_in(error: str) -> str:
    """An error on one line. Its advice to add --force goes, since that is refused for a run of several sites."""
    return printable(_ADVICE_TO_FORCE.sub(".", error).replace("\n", " ")[:_MOST_CHARS])


def forcing_with(build: str, error: str) -> str:
    """An error whose advice to add --force names the whole command."""
    return _ADVICE_TO_FORCE.sub(lambda _: f". If the new result is right: {build} --force", error)


def where(section: str) -> str:
    return "across the site" if section == "/" else f"in {section}"
