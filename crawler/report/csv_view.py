"""The report as one table for a spreadsheet: a row for each site, finding and URL."""

import csv
from collections.abc import Iterator, Sequence
from typing import TextIO

from msgspec.structs import asdict

from crawler.findings import Finding
from crawler.report.ranking import causes, count_findings, rank_sites
from crawler.report.text import printable
from crawler.report.verdict import coverage, verdict
from crawler.result import Report, UrlRow

_FIGURES = ("right", "missing", "misspelt", "wrong")
SITE_COLUMNS = (
    "sitemap_state",
    "sitemap_urls",
    "pages",
    "errors",
    "warnings",
    "complete",
    "exit_code",
    *_FIGURES,
    "down",
)
COLUMNS = [*dict.fromkeys(("site", "kind", *UrlRow.__struct_fields__, *Finding.__struct_fields__, *SITE_COLUMNS))]
MAX_CELL_CHARACTERS = 32_000  # Excel spills a cell of over 32,767 into the next row


def write_csv(out: TextIO, reports: Report | Sequence[Report]) -> None:
    out.write("\N{BYTE ORDER MARK}")  # without it, Excel does not read the file as UTF-8
    writer = csv.DictWriter(out, COLUMNS)
    writer.writeheader()
    for row in _rows([reports] if isinstance(reports, Report) else rank_sites(reports)):
        writer.writerow({column: _cell(value) for column, value in row.items() if value is not None})


def _rows(reports: list[Report]) -> Iterator[dict[str, object]]:
    # The sites come first, so that the top of the sheet is their ranking.
    yield from map(site_row, reports)
    for report in reports:
        site = report.summary.site
        for kind, findings in ("finding", report.findings), ("fixed", report.fixed):
            for cause in causes(findings):
                for finding in cause.findings:
                    yield from _finding_rows({"site": site, "kind": kind, **asdict(finding)}, finding.found_on)
        yield from ({"site": site, "kind": "url", **asdict(row)} for row in report.urls())


def _finding_rows(row: dict[str, object], pages: Sequence[str]) -> Iterator[dict[str, object]]:
    """A finding's row has the first page that links to its URL, and each further page has a row of the kind "link"."""
    yield row | {"found_on": tuple(pages[:1])}
    yield from (row | {"kind": "link", "found_on": page} for page in pages[1:])


def site_row(report: Report) -> dict[str, object]:
    summary = report.summary
    return {
        "site": summary.site,
        "kind": "site",
        "message": verdict(report),
        "detail": " ".join(filter(None, [summary.error, *summary.unchecked, *summary.notes])),
        "file": tuple(summary.sitemaps or summary.files),
        "sitemap_state": summary.sitemap_state,
        "sitemap_urls": summary.sitemap_urls,
        "pages": summary.listed,
        "errors": count_findings(report, "error"),
        "warnings": count_findings(report, "warning"),
        "complete": summary.complete,
        "exit_code": summary.exit_code,
        **dict.fromkeys(_FIGURES),
        **coverage(summary),
        "down": summary.down,
    }


def _cell(value: object) -> str:
    if isinstance(value, int):
        return str(value).lower()  # "true" and "false", as in the JSON report
    text = printable(" ".join(value) if isinstance(value, tuple) else str(value))
    if len(text) > MAX_CELL_CHARACTERS:
        text = text[:MAX_CELL_CHARACTERS] + "…"
    # An apostrophe keeps a spreadsheet from running the cell as a formula.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
