"""The few lines that end a run. A site's text is made printable on the way out."""

from collections.abc import Iterator

from crawler.report.model import Report, Summary
from crawler.report.ranking import FindingGroup, group_findings
from crawler.report.text import counted

_EXAMPLES = 5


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
        yield from group_lines(group, _EXAMPLES)
    yield from summary.notes
    yield from advice


def group_lines(group: FindingGroup, examples: int) -> Iterator[str]:
    yield f"{group.title} ({len(group.findings):,}):"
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
    parts = f", an index of {len(summary.files) - 1} parts" if len(summary.files) > 1 else ""
    return f"Listed {pages} in {place}{parts}{'' if summary.written else ', unchanged'} ({cost})."
