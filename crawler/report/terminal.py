"""The few lines that end a run. A site's text is made printable on the way out."""

from collections.abc import Iterator, Sequence

from crawler.findings import Finding
from crawler.report.ranking import Cause, causes, count_findings, rank_sites, verdict
from crawler.report.table import Cell, change_cells, table_lines
from crawler.report.text import counted, printable
from crawler.result import Report, Summary

_EXAMPLES = 5
_AUDIT_EXAMPLES = 3
_LEADING_CAUSES = 3
_SITE_WIDTH = 60
_STATES = {"missing": "none", "broken": "unreadable"}


def build_lines(report: Report) -> Iterator[str]:
    summary = report.summary
    if summary.listed:
        yield _headline(summary)
    if changes := summary.changes:
        counts = f"{changes.added:,} added, {changes.changed:,} changed, {changes.removed:,} removed"
        yield f"Since the last sitemap: {counts}."
    if summary.left_out:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in summary.left_out.items())
        yield f"Left out {counted(sum(summary.left_out.values()), 'URL')}: {reasons}."
    for cause in causes(finding for finding in report.findings if finding.check != "not-in-robots"):
        yield f"{cause.title} ({cause.pages:,}):"
        yield from _examples(cause, _EXAMPLES)
    yield from notes_of(report)


def notes_of(report: Report) -> list[str]:
    advice = [finding.message for finding in report.findings if finding.check == "not-in-robots"]
    return [*report.summary.notes, *advice]


def audit_lines(report: Report) -> Iterator[str]:
    """Of an audit or a check: the verdict, then the causes. Those that explain the most pages are told in full."""
    summary = report.summary
    if summary.sitemaps or summary.sitemap_state or not summary.error:
        yield verdict(report)
    if summary.sitemaps:
        others = f" and {counted(len(summary.sitemaps) - 1, 'more file')}" if len(summary.sitemaps) > 1 else ""
        yield f"Read {counted(summary.sitemap_urls or 0, 'URL')} in {summary.sitemaps[0]}{others}."
    if summary.output or (summary.listed and summary.complete):
        yield _headline(summary)
    if summary.compared_with is not None:
        new = sum(finding.count for finding in report.findings if finding.since == "new")
        yield f"Since the audit of {summary.compared_with[:10]}: {new:,} new, {len(report.fixed):,} fixed."
        yield from (f"  fixed: {cause.title} ({cause.pages:,})" for cause in causes(report.fixed))
    for place, cause in enumerate(causes(report.findings)):
        new_ones = f", {cause.new:,} new" if cause.new else ""
        yield ""
        yield f"{cause.severity}: {cause.title} ({cause.pages:,}{new_ones}) [{', '.join(cause.checks)}]"
        if place < _LEADING_CAUSES:
            yield f"  Why: {cause.why}"
        yield from _examples(cause, _AUDIT_EXAMPLES if place < _LEADING_CAUSES else 1)
        yield f"  Fix: {cause.fix}"
    if report.findings and summary.notes:
        yield ""
    yield from summary.notes


def ranking_lines(reports: Sequence[Report]) -> Iterator[str]:
    """One table of several sites, those that need the most attention first, then why any of them failed."""
    if not (ranked := rank_sites(reports)):
        return
    yield from table_lines([_cells(report) for report in ranked])
    if failed := [report.summary for report in ranked if report.summary.error]:
        yield ""
        for summary in failed:
            yield from f"{printable(summary.site)}: {summary.error}".split("\n")


def _cells(report: Report) -> dict[str, Cell]:
    summary = report.summary
    if summary.command == "audit":
        state = _STATES.get(summary.sitemap_state or "", summary.sitemap_state or "unknown")
        counts = {"In sitemap": summary.sitemap_urls, "Pages": summary.listed if summary.complete else None}
    else:
        state = "written" if summary.written else "unchanged" if summary.output else "not written"
        counts = {"Pages": summary.listed}
    none_found = None if summary.error else 0
    counts["Errors"] = count_findings(report, "error") or none_found
    counts["Warnings"] = count_findings(report, "warning") or none_found
    counts["Exit"] = summary.exit_code
    row: dict[str, Cell] = {"Site": summary.site[:_SITE_WIDTH], "Sitemap": state, **counts}
    if summary.command == "build":
        row |= change_cells(summary.changes if summary.output else None) | {"Upload": summary.upload or ""}
    return row | {"File": summary.output or ""}


def _examples(cause: Cause, most: int) -> Iterator[str]:
    """One finding for each page, and the new ones first."""
    shown: dict[str, Finding] = {}
    for finding in sorted(cause.findings, key=lambda finding: finding.since != "new"):
        if len(shown) < most:
            shown.setdefault(finding.target or finding.url, finding)
    for finding in shown.values():
        linked = f" Linked from {finding.found_on[0]}" if finding.found_on else ""
        others = f" and {counted(finding.links_in - 1, 'other page')}" if linked and finding.links_in > 1 else ""
        place = f" ({finding.file}, line {finding.line})" if finding.line else ""
        yield f"  {finding.url}  {finding.message}{linked}{others}{place}"
    if len(cause.findings) > len(shown):
        rest = cause.pages - len(shown) or len(cause.findings) - len(shown)
        yield f"  and {rest:,} more; --report FILE has them all."


def _headline(summary: Summary) -> str:
    pages, cost = (
        counted(summary.listed, "URL"),
        f"{counted(summary.requests, 'request')}, {summary.seconds:.1f} s",
    )
    if not summary.output:
        return f"Found {pages} to list ({cost})."
    place = "standard output" if summary.output == "-" else summary.output
    parts = f", an index of {count} parts" if (count := [*summary.files, summary.output].index(summary.output)) else ""
    return f"Listed {pages} in {place}{parts}{'' if summary.written else ', unchanged'} ({cost})."
