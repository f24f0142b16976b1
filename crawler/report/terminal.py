"""The few lines that end a run. A site's text is made printable on the way out."""

from collections.abc import Iterator, Sequence

from crawler.findings import Finding
from crawler.report.ranking import Cause, PatternGroup, causes, count_findings, groups_of, rank_sites
from crawler.report.table import Cell, change_cells, table_lines
from crawler.report.text import counted, printable
from crawler.report.verdict import (
    coverage,
    faults_in_words,
    not_called_fixed,
    sitemap_in_words,
    verdict,
    verdict_on_all,
)
from crawler.result import Report, Summary

_EXAMPLES = 5
_AUDIT_EXAMPLES = 3
_LEADING_CAUSES = 3
_SITE_WIDTH = 60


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
        yield f"{_heading(cause)}:"
        yield from _examples(cause, _EXAMPLES)
    yield from notes_of(report)


def notes_of(report: Report) -> list[str]:
    advice = [finding.message for finding in report.findings if finding.check == "not-in-robots"]
    return [*report.summary.notes, *advice]


def audit_lines(report: Report) -> Iterator[str]:
    """Of an audit or a check: the verdict, then the causes. Those that explain the most pages are told in full."""
    summary = report.summary
    yield verdict(report)
    yield from summary.unchecked
    if summary.sitemaps:
        others = f" and {counted(len(summary.sitemaps) - 1, 'more file')}" if len(summary.sitemaps) > 1 else ""
        yield f"Read {counted(summary.sitemap_urls or 0, 'URL')} in {summary.sitemaps[0]}{others}."
    if summary.output:
        yield _headline(summary)
    if summary.compared_with is not None:
        yield from _comparison(report, summary.compared_with)
    if report.findings:
        yield f"Found {faults_in_words(report)}."
    for place, cause in enumerate(causes(report.findings)):
        yield from ("", f"{cause.severity}: {_heading(cause)} [{', '.join(cause.checks)}]")
        if place < _LEADING_CAUSES:
            yield f"  Why: {cause.words.why}"
        if groups := groups_of(cause, report):
            yield from _group_lines(groups)
        else:
            yield from _examples(cause, _AUDIT_EXAMPLES if place < _LEADING_CAUSES else 1)
        yield f"  Fix: {cause.words.fix}"
    if summary.notes:
        yield from ("", *summary.notes)


def _comparison(report: Report, since: str) -> Iterator[str]:
    new = sum(cause.new for cause in causes(report.findings))
    yield f"Since the audit of {since[:10]}: {new:,} new, {len(report.fixed):,} fixed."
    yield from (f"  fixed: {_heading(cause)}" for cause in causes(report.fixed))
    if count := report.summary.unconfirmed:
        yield f"  {not_called_fixed(count)}"


def _heading(cause: Cause) -> str:
    figures = filter(None, (f"{cause.count:,}", cause.extent, f"{cause.new:,} new" if cause.new else ""))
    return f"{cause.words.title} ({', '.join(figures)})"


def ranking_lines(reports: Sequence[Report], *, quiet: bool = False) -> Iterator[str]:
    """One table of several sites, the worst first, then why any failed. If `quiet`, only those whose exit is not 0."""
    if not (ranked := rank_sites(report for report in reports if report.summary.exit_code or not quiet)):
        return
    yield from table_lines([_cells(report) for report in ranked])
    if failed := [report.summary for report in ranked if report.summary.error]:
        yield ""
        for summary in failed:
            yield from f"{printable(summary.site)}: {summary.error}".split("\n")
    if ranked[0].summary.command == "audit":
        yield from ("", verdict_on_all(reports))


def _cells(report: Report) -> dict[str, Cell]:
    summary = report.summary
    none_found = None if summary.error else 0
    outcome: dict[str, Cell] = {
        "Errors": count_findings(report, "error") or none_found,
        "Warnings": count_findings(report, "warning") or none_found,
        "Exit": summary.exit_code,
    }
    if summary.command == "audit":
        figures = {name.title(): coverage(summary).get(name) for name in ("right", "missing", "wrong")}
        row = {"Sitemap": sitemap_in_words(summary), "In sitemap": summary.sitemap_urls, **figures, **outcome}
    else:
        state = "written" if summary.written else "unchanged" if summary.output else "not written"
        changes = change_cells(summary.changes if summary.output else None)
        row = {"Sitemap": state, "Pages": summary.listed, **outcome, **changes, "Upload": summary.upload or ""}
    return {"Site": summary.site[:_SITE_WIDTH], **row, "File": summary.output or ""}


def _group_lines(groups: Sequence[PatternGroup]) -> Iterator[str]:
    for pattern, missing, example in groups[:_EXAMPLES]:
        yield f"  {pattern.shape}  {missing:,} of {counted(pattern.listed, 'page')}, such as {example}"
    yield from _rest(sum(group.missing for group in groups[_EXAMPLES:]))


def _rest(count: int) -> Iterator[str]:
    if count:
        yield f"  and {count:,} more; --report report.html has them all."


def _examples(cause: Cause, most: int) -> Iterator[str]:
    """The new findings first."""
    shown = sorted(cause.findings, key=lambda finding: finding.since != "new")[:most]
    yield from map(_example, shown)
    yield from _rest(cause.count - sum(finding.count for finding in shown))


def _example(finding: Finding) -> str:
    line = f"  {finding.url}  {finding.message}"
    if finding.found_on:
        line += f" Linked from {finding.found_on[0]}"
        if finding.links_in > 1:
            line += f" and {counted(finding.links_in - 1, 'other page')}"
    return f"{line} ({finding.file}, line {finding.line})" if finding.line else line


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
