"""The report as JSON, with a line for each URL and finding."""

import json
from collections.abc import Iterable, Sequence
from typing import TextIO

from msgspec import Struct
from msgspec.structs import asdict

from crawler.report.verdict import verdict
from crawler.result import Report

# msgspec's own encoder would refuse lone surrogates, and leave out a finding's empty keys.
_encode = json.JSONEncoder(
    ensure_ascii=False, default=lambda record: (asdict if isinstance(record, Struct) else vars)(record)
).encode


def write_json(out: TextIO, reports: Report | Sequence[Report]) -> None:
    if isinstance(reports, Report):
        _write_site(out, reports)
    else:
        out.write('{"sites": [\n')
        for index, report in enumerate(reports):
            out.write(",\n" if index else "")
            _write_site(out, report)
        out.write("\n]}")
    out.write("\n")


def _write_site(out: TextIO, report: Report) -> None:
    summary = vars(report.summary) | {"verdict": verdict(report)}
    out.write(f'{{"summary": {_encode(summary)}')
    tables: dict[str, Iterable[Struct]]
    tables = {"urls": report.urls(), "findings": report.findings, "fixed": report.fixed, "patterns": report.patterns()}
    for name, records in tables.items():
        out.write(f',\n "{name}": ')
        _write_array(out, records)
    out.write("}")


def _write_array(out: TextIO, records: Iterable[Struct]) -> None:
    out.write("[")
    for index, record in enumerate(records):
        out.write(f"{',' if index else ''}\n  {_encode(record)}")
    out.write("]")
