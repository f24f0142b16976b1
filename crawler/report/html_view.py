"""The report as one web page that works offline."""

import base64
import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TextIO

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import astuple

from crawler.findings import Finding
from crawler.report.charts import facets, tally
from crawler.report.csv_view import site_row
from crawler.report.ranking import causes, count_findings, groups_of, open_alerts, rank_sites
from crawler.report.text import counted, for_client, printable
from crawler.report.verdict import colour, coverage, not_called_fixed, sitemap_in_words, verdict, verdict_on_all
from crawler.result import PatternRow, Report, UrlRow
from crawler.version import __version__

TEMPLATES = Path(__file__).with_name("templates")
SCRIPTS = (
    "text.js",
    "address.js",
    "list.js",
    "findings.js",
    "search.js",
    "tree.js",
    "patterns.js",
    "urls.js",
    "report.js",
)
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def write_html(out: TextIO, reports: Report | Sequence[Report]) -> None:
    page = environment().get_template("report.html")
    out.writelines(
        page.generate(
            single=isinstance(reports, Report),
            reports=[reports] if isinstance(reports, Report) else rank_sites(reports),
            style=inlined("page.css", "report.css"),
            script=inlined(*SCRIPTS),
            version=__version__,
        )
    )


def inlined(*names: str) -> Markup:
    return Markup("\n".join((TEMPLATES / name).read_text("utf-8") for name in names))


def environment() -> Environment:
    pages = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        finalize=lambda value: value if isinstance(value, Markup) else _shown(value),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(
        causes=causes,
        colour=colour,
        count_findings=count_findings,
        counted=counted,
        coverage=coverage,
        csp_hash=_csp_hash,
        day=_day,
        finding_table=partial(_struct_table, Finding),
        for_client=for_client,
        groups_of=groups_of,
        not_called_fixed=not_called_fixed,
        number="{:,}".format,
        open_alerts=open_alerts,
        pattern_table=partial(_struct_table, PatternRow),
        site_table=_site_table,
        sitemap_in_words=sitemap_in_words,
        tally=tally,
        url_table=_url_table,
        verdict=verdict,
        verdict_on_all=verdict_on_all,
    )
    return pages


def _shown(value: object) -> object:
    if isinstance(value, tuple):
        return [_shown(item) for item in value]
    return printable(value) if isinstance(value, str) else value


def _csp_hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _day(timestamp: str) -> str:
    try:
        moment = datetime.fromisoformat(timestamp)
    except ValueError:  # an earlier report is the user's file, and may have been edited
        return timestamp
    return f"{moment.day} {moment:%B %Y}"


def _url_table(rows: Iterable[UrlRow]) -> Iterator[Markup]:
    """A row's facets travel as one string, so that the page can filter on the few distinct ones."""
    records = ((*astuple(row), " ".join([key or "" for key in facets(row)])) for row in rows)
    return _table((*UrlRow.__struct_fields__, "facets"), records)


def _struct_table(kind: type[Struct], records: Iterable[Struct]) -> Iterator[Markup]:
    return _table(kind.__struct_fields__, map(astuple, records))


def _site_table(reports: Iterable[Report]) -> Iterator[Markup]:
    rows = [site_row(report) | {"detail": for_client(report.summary.error or "")} for report in reports]
    return _table(tuple(rows[0]) if rows else (), (tuple(row.values()) for row in rows))


def _table(columns: tuple[str, ...], records: Iterable[tuple[object, ...]]) -> Iterator[Markup]:
    """JSON arrays, the first of which names the columns, for a script element, which only a "<" could end."""
    yield Markup("[" + _encode(columns))
    for record in records:
        line = _encode(record)
        if "\\" in line or not line.isprintable():  # rare, and slow to look for in each field
            line = _encode(_shown(record))
        yield Markup(",\n" + line.replace("<", r"\u003c"))
    yield Markup("]")
