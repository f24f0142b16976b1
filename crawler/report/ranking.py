"""What matters most, for every view: the order of sites and findings."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from crawler.checks.catalogue import CAUSES, Check
from crawler.findings import Finding, Severity
from crawler.report.text import counted
from crawler.result import Alert, PatternRow, Report

_OF_WHOLE_FILES = ("no-sitemap", "sitemap-unreadable", "malformed-xml", "wrong-namespace", "too-many-urls", "too-large")
# What may be the matter with a site, the worst first, in words that follow a number of sites.
CONCERNS = {
    "down": "down",
    "missing": "without a sitemap",
    "broken": "with an unreadable sitemap",
    "blocked": "blocked",
    "failed": "failed",
    "sparse": "lacking most pages",
    "errors": "with errors",
    "warnings": "with warnings",
    "partial": "checked only in part",
    "none": "in order",
}


@dataclass
class Cause:
    """The findings that one fix would clear."""

    name: str  # the `cause` of its findings
    words: Check
    findings: list[Finding]
    severities: Counter[str]  # how many findings have each
    pages: int  # how many URLs they concern
    patterns: Counter[str]  # how many findings have each URL pattern, if they have any

    @property
    def count(self) -> int:
        return self.severities.total()

    @property
    def severity(self) -> Severity:
        """The gravest of its findings'."""
        return self.findings[0].severity

    @property
    def checks(self) -> list[str]:
        return list(dict.fromkeys(finding.check for finding in self.findings))

    @property
    def new(self) -> int:
        return sum(finding.count for finding in self.findings if finding.since == "new")

    @property
    def extent(self) -> str:
        """Why the count is not one of URLs, if it is not."""
        return "" if self.pages == self.count else f"in {counted(self.pages, 'URL')}"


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
    patterns = Counter(finding.pattern for finding in findings if finding.pattern)
    place: dict[str | None, int] = {pattern: number for number, (pattern, _) in enumerate(patterns.most_common())}
    findings.sort(key=lambda finding: (finding.severity != "error", place.get(finding.pattern, 0), -finding.links_in))
    first = findings[0]
    unknown = Check(first.severity, name, "", first.fix, f"see to “{name}”")  # an earlier report may name any check
    pages = len({finding.url for finding in findings}) + sum(found.count - 1 for found in findings)
    words = CAUSES.get(name, unknown)._replace(fix=first.fix)
    return Cause(name, words, findings, severities_of(findings), pages, patterns)


class PatternGroup(NamedTuple):
    """The missing pages of one URL pattern."""

    pattern: PatternRow
    missing: int
    example: str


def groups_of(cause: Cause, report: Report) -> list[PatternGroup]:
    """A cause's findings by their URL patterns, the largest first."""
    rows = {row.pattern: row for row in report.patterns()} if cause.patterns else {}
    examples = {finding.pattern: finding.url for finding in reversed(cause.findings)}
    return [PatternGroup(rows[pattern], count, examples[pattern]) for pattern, count in cause.patterns.most_common()]


def severities_of(findings: Iterable[Finding]) -> Counter[str]:
    """How many findings have each severity. Every view takes its numbers of findings from here."""
    counts: Counter[str] = Counter()
    for finding in findings:
        counts[finding.severity] += finding.count
    return counts


def count_findings(report: Report, severity: Severity) -> int:
    return severities_of(report.findings)[severity]


def open_alerts(report: Report) -> list[Alert]:
    return [alert for alert in report.summary.alerts if alert.state != "ended"]


def concern_of(report: Report) -> str:
    """The gravest of the `CONCERNS` that a site gives."""
    summary, standings = report.summary, Counter(report.summary.standings)
    applies = {
        "down": summary.down,
        summary.sitemap_state: not summary.error,
        "failed": summary.error,
        "sparse": standings["missing"] > standings["right"],
        "errors": count_findings(report, "error"),
        "warnings": report.findings or open_alerts(report),
        "partial": summary.unchecked or summary.quick or not summary.complete,
        "none": True,
    }
    return next(filter(applies.get, CONCERNS))


def rank_sites(reports: Iterable[Report]) -> list[Report]:
    """By their concerns, and then by their errors and their warnings."""
    return sorted(
        reports,
        key=lambda report: (
            list(CONCERNS).index(concern_of(report)),
            -count_findings(report, "error"),
            -count_findings(report, "warning"),
        ),
    )
