"""The few lines that end a run. A site's text is made printable on the way out."""

from collections.abc import Iterator, Sequence

from crawler.report.ranking import FindingGroup, count_findings, group_findings, rank_sites, verdict
from crawler.report.text import counted, printable
from crawler.result import Report, Summary

_EXAMPLES = 5
_AUDIT_EXAMPLES = 3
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
    advice = [finding.message for finding in report.findings if finding.check == "not-in-robots"]
    for group in group_findings(finding for finding in report.findings if finding.check != "not-in-robots"):
        yield f"{group.title} ({len(group.findings):,}):"
        yield from _examples(group, _EXAMPLES)
    yield from summary.notes
    yield from advice


def audit_lines(report: Report) -> Iterator[str]:
    """Of an audit or a check: the verdict, then each kind of finding, the gravest first."""
    summary = report.summary
    if summary.sitemaps or summary.sitemap_state or not summary.error:
        yield verdict(report)
    if summary.sitemaps:
        others = f" and {counted(len(summary.sitemaps) - 1, 'more file')}" if len(summary.sitemaps) > 1 else ""
        yield f"Read {counted(summary.sitemap_urls or 0, 'URL')} in {summary.sitemaps[0]}{others}."
    if summary.output or (summary.listed and summary.complete):
        yield _headline(summary)
    for group in group_findings(report.findings):
        yield ""
        yield f"{group.severity}: {group.title} ({len(group.findings):,}) [{group.check}]"
        yield from _examples(group, _AUDIT_EXAMPLES)
        yield f"  Fix: {group.fix}"
    if report.findings and summary.notes:
        yield ""
    yield from summary.notes


def ranking_lines(reports: Sequence[Report]) -> Iterator[str]:
    """One table of several sites, those that need the most attention first, then why any of them failed."""
    if not (ranked := rank_sites(reports)):
        return
    rows = [_cells(report) for report in ranked]
    table = [list(rows[0]), *(list(row.values()) for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    files = [report.summary.output or "" for report in ranked]
    for (site, state, *numbers), file in zip(table, ["File" if any(files) else "", *files], strict=True):
        cells = [site.ljust(widths[0]), state.ljust(widths[1]), *map(str.rjust, numbers, widths[2:]), file]
        yield "  ".join(cells).rstrip()
    if failed := [report.summary for report in ranked if report.summary.error]:
        yield ""
        for summary in failed:
            yield from f"{printable(summary.site)}: {summary.error}".split("\n")


def _cells(report: Report) -> dict[str, str]:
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
    numbers = {heading: "-" if count is None else f"{count:,}" for heading, count in counts.items()}
    return {"Site": printable(summary.site)[:_SITE_WIDTH], "Sitemap": state, **numbers}


def _examples(group: FindingGroup, examples: int) -> Iterator[str]:
    for finding in group.findings[:examples]:
        linked = f" Linked from {finding.found_on[0]}" if finding.found_on else ""
        place = f" ({finding.file}, line {finding.line})" if finding.line else ""
        yield f"  {finding.url}  {finding.message}{linked}{place}"
    if len(group.findings) > examples:
        yield f"  and {len(group.findings) - examples:,} more; --report FILE has them all."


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
