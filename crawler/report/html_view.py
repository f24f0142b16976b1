"""The report as one web page that works offline."""

import base64
import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import TextIO

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from crawler.findings import Finding
from crawler.report.charts import facets, tally
from crawler.report.ranking import count_findings, group_findings, rank_sites, verdict
from crawler.report.text import counted, printable
from crawler.result import Report, UrlRow
from crawler.version import __version__

TEMPLATES = Path(__file__).with_name("templates")
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def write_html(out: TextIO, reports: Report | Sequence[Report]) -> None:
    page = _environment().get_template("report.html")
    out.writelines(
        page.generate(
            single=isinstance(reports, Report),
            reports=[reports] if isinstance(reports, Report) else rank_sites(reports),
            style=Markup((TEMPLATES / "report.css").read_text("utf-8")),
            script=Markup((TEMPLATES / "report.js").read_text("utf-8")),
            version=__version__,
        )
    )


def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        finalize=lambda value: value if isinstance(value, Markup) else _shown(value),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        count_findings=count_findings,
        counted=counted,
        csp_hash=_csp_hash,
        day=_day,
        finding_record=_finding_record,
        group_findings=group_findings,
        json_lines=_json_lines,
        number="{:,}".format,
        tally=tally,
        url_record=_url_record,
        verdict=verdict,
    )
    return environment


def _shown(value: object) -> object:
    if isinstance(value, tuple):
        return [_shown(item) for item in value]
    return printable(value) if isinstance(value, str) else value


def _csp_hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _day(timestamp: str) -> str:
    moment = datetime.fromisoformat(timestamp)
    return f"{moment.day} {moment:%B %Y}"


# Records are arrays, to keep the file small. report.js names their fields, in this order.
def _url_record(row: UrlRow) -> tuple[object, ...]:
    return row.url, row.status, row.depth, row.found_on, row.detail, row.lastmod, *facets(row)


def _finding_record(finding: Finding) -> tuple[object, ...]:
    return finding.url, finding.message, finding.file, finding.line, finding.found_on


def _json_lines(records: Iterable[tuple[object, ...]]) -> Iterator[Markup]:
    """JSON for the inside of a script element, which only a "<" could end."""
    return (Markup(_encode(_shown(record)).replace("<", r"\u003c")) for record in records)
