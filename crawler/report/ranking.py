"""What matters most, for every view: the order of sites and findings, and a site's verdict."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from crawler.checks.catalogue import CAUSES
from crawler.findings import Finding, Severity
from crawler.report.text import counted
from crawler.result import Report, Summary

UNUSABLE_SITEMAP = {
    "missing": "This site has no sitemap",
    "broken": "This site's sitemap cannot be read",
    "blocked": "Access to this site's sitemap is blocked",
}
_OF_WHOLE_FILES = ("no-sitemap", "sitemap-unreadable", "malformed-xml", "wrong-namespace", "too-many-urls", "too-large")
_MANY_FINDINGS = 10


@dataclass
class Cause:
    """The findings that one fix would clear."""

    name: str  # the `cause` of its findings
    severity: Severity  # the gravest of theirs
    title: str
    why: str
    fix: str
    pages: int  # how many URLs are at fault
    findings: list[Finding]

    @property
    def checks(self) -> list[str]:
        return list(dict.fromkeys(finding.check for finding in self.findings))

    @property
    def new(self) -> int:
        return sum(finding.since == "new" for finding in self.findings)


def causes(findings: Iterable[Finding]) -> list[Cause]:
    """What spoils a whole sitemap comes first, and then what explains the most pages."""
    members: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        members[finding.cause or finding.check].append(finding)
    return sorted(
        (_cause(name, found) for name, found in members.items()),
        key=lambda cause: (cause.name not in _OF_WHOLE_FILES, -cause.pages, cause.severity != "error", cause.name),
    )


def _cause(name: str, findings: list[Finding]) -> Cause:
    severity: Severity = "error" if any(finding.severity == "error" for finding in findings) else "warning"
    title, why = CAUSES[name][1:3] if name in CAUSES else (name, "")
    pages = len({finding.target or finding.url for finding in findings}) + sum(found.count - 1 for found in findings)
    findings.sort(key=lambda finding: (finding.severity != "error", -finding.links_in))
    return Cause(name, severity, title, why, findings[0].fix, pages, findings)


def count_findings(report: Report, severity: Severity) -> int:
    return sum(finding.count for finding in report.findings if finding.severity == severity)


def rank_sites(reports: Iterable[Report]) -> list[Report]:
    """Sites without a usable sitemap, then those that failed or lack most pages, then by errors and by warnings."""
    return sorted(
        reports,
        key=lambda report: (
            [report.summary.sitemap_state != state for state in UNUSABLE_SITEMAP],
            not report.summary.error,
            not _lacks_most_pages(report),
            -count_findings(report, "error"),
            -count_findings(report, "warning"),
        ),
    )


def verdict(report: Report) -> str:
    """One plain sentence. It holds nothing that the site wrote; a failure's cause is `summary.error`."""
    summary = report.summary
    if summary.sitemap_state in UNUSABLE_SITEMAP:
        return f"{UNUSABLE_SITEMAP[summary.sitemap_state]}{_pages_to_list(summary)}."
    if summary.error:
        return f"The {summary.command} could not be finished."
    severities: list[Severity] = ["error", "warning"]
    counts = {severity: count_findings(report, severity) for severity in severities}
    faults = " and ".join(counted(count, severity) for severity, count in counts.items() if count)
    if summary.command == "build":
        crawl = "The crawl found" if summary.complete else "The crawl was cut short, and found"
        return f"{crawl} {counted(summary.listed, 'page')} to list{faults and f', with {faults}'}."
    if _lacks_most_pages(report):
        right, missing = summary.standings.get("right", 0), summary.standings["missing"]
        pages = "the site's" if summary.complete else "the first"
        return f"The sitemap needs fixing: it lists only {right:,} of {pages} {counted(right + missing, 'page')}."
    if len(report.findings) > _MANY_FINDINGS:
        faults += f", with {counted(len({found.cause or found.check for found in report.findings}), 'cause')}"
        faults += "," if summary.command == "audit" and not summary.complete else ""
    extent = " in the part that it covered" if summary.command == "audit" and not summary.complete else ""
    found = f"{summary.command} found {faults or 'no problems'}{extent}"
    return f"The sitemap needs fixing: the {found}." if counts["error"] else f"The {found}."


def _lacks_most_pages(report: Report) -> bool:
    """Those that it lists in another spelling do not count."""
    missing = sum(finding.count for finding in report.findings if finding.cause == "missing-page")
    standings = report.summary.standings
    return "missing" in standings and missing > standings.get("right", 0)


def _pages_to_list(summary: Summary) -> str:
    if not (summary.complete and summary.listed):
        return ""
    return f"; the crawl found {counted(summary.listed, 'page')} to list"
