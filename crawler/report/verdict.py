"""A report's first line: how things stand, and what to do first. It holds nothing that a site wrote."""

from collections import Counter
from collections.abc import Sequence
from operator import itemgetter

from crawler.report.ranking import CONCERNS, causes, concern_of, count_findings, open_alerts, severities_of
from crawler.report.text import counted, in_a_row
from crawler.result import Report, Summary

_NO_SITEMAP = {
    "missing": "This site has no sitemap",
    "broken": "This site's sitemap cannot be read",
    "blocked": "Access to this site's sitemap is blocked",
}
_STOPPED: dict[str | None, str] = {  # by a build's outcome
    "held": "The new sitemap was held back, so nothing was replaced.",
    "unfinished": "The first crawl is not complete yet. Each run goes on from the last.",
}
_STATES = {
    "declared": "declared",
    "undeclared": "undeclared",
    "missing": "none",
    "broken": "unreadable",
    "blocked": "blocked",
    None: "unknown",
}
# Green is only for what was checked and found well. Any other concern is an error.
_COLOURS = {"none": "good", "partial": "neutral", "warnings": "warning"}


def verdict(report: Report) -> str:
    """The cause of a failure is not in it, but in `summary.error`."""
    summary = report.summary
    if summary.down:
        return "This site is down, so its pages could not be checked. Audit it again once it is back."
    if summary.error:
        return _STOPPED.get(summary.outcome, f"The {summary.command} could not be finished.")
    standing = {"audit": _of_audit, "build": _of_build, "check": _of_check}[summary.command](report)
    if open_alerts(report):
        return f"{standing} First, see to the alert."
    if to_fix := causes(report.findings):
        return f"{standing} First, {to_fix[0].words.step}."
    return f"{standing} Nothing was found to fix."


def colour(report: Report) -> str:
    return _COLOURS.get(concern_of(report), "error")


def faults_in_words(report: Report) -> str:
    """Such as "2 errors and 1 warning"."""
    return in_a_row([counted(count, severity) for severity, count in sorted(severities_of(report.findings).items())])


def not_called_fixed(count: int) -> str:
    return f"{counted(count, 'earlier finding')} cannot be called fixed: things got worse there, or went unchecked."


def sitemap_in_words(summary: Summary) -> str:
    """For a table of audits."""
    return "site down" if summary.down else _STATES[summary.sitemap_state]


def verdict_on_all(reports: Sequence[Report]) -> str:
    """How many of several sites need someone, and why."""
    concerns = Counter(map(concern_of, reports))
    parts = ", ".join(f"{concerns[name]:,} {words}" for name, words in CONCERNS.items() if concerns[name])
    needy = len(reports) - concerns["none"] - concerns["partial"]
    return f"{needy or 'None'} of {counted(len(reports), 'site')} need{'s' * (needy <= 1)} attention. In all: {parts}."


def coverage(summary: Summary) -> dict[str, int]:
    """An audit's main figures, by standing. One that is 0 only for want of a look is not among them."""
    counts, has_sitemap = Counter(summary.standings), bool(summary.standings and summary.sitemaps)
    is_known = {"right": has_sitemap, "missing": _saw_every_url(summary), "misspelt": False, "wrong": has_sitemap}
    return {standing: counts[standing] for standing, known in is_known.items() if known or counts[standing]}


def _saw_every_url(summary: Summary) -> bool:
    return summary.complete and bool(summary.standings) and "unchecked" not in summary.standings


def _of_audit(report: Report) -> str:
    summary = report.summary
    if lack := _NO_SITEMAP.get(str(summary.sitemap_state)):
        found = f"; the crawl found {counted(summary.listed, 'page')} to list" if summary.complete else ""
        return f"{lack}{found}."
    right, missing, misspelt, wrong = itemgetter("right", "missing", "misspelt", "wrong")(Counter(summary.standings))
    phrases = (missing, f"lacks {missing:,}"), (misspelt, f"misspells {misspelt:,}")
    faults = [words for count, words in (*phrases, (wrong, f"lists {counted(wrong, 'URL')} wrongly")) if count]
    if _saw_every_url(summary):
        pages = counted(right + missing + misspelt, "verified page" if "unverified" in summary.standings else "page")
        share = f"has {right:,} of the site's {pages} right"
        return f"The sitemap {in_a_row([share, *faults])}."
    share = f"has {counted(right, 'page')} right"
    return f"In the part that was checked, the sitemap {in_a_row([share, *faults])}."


def _of_build(report: Report) -> str:
    if report.summary.quick:
        return f"This quick run looked only for new pages, and has {counted(report.summary.listed, 'page')} to list."
    crawl = "The crawl found" if report.summary.complete else "The crawl was cut short, and found"
    return f"{crawl} {counted(report.summary.listed, 'page')} to list."


def _of_check(report: Report) -> str:
    if count_findings(report, "error"):
        return "The sitemap is not valid."
    if not report.summary.complete:
        return "The part of the sitemap that could be read is valid."
    return "The sitemap is valid; the pages that it lists were not visited."
