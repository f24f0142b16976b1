"""Report files: the suffix chooses the form."""

import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import TextIO

from crawler.errors import DeliveryError, UsageError
from crawler.files import replacing as replacing_bytes
from crawler.report.csv_view import write_csv
from crawler.report.json_view import write_json
from crawler.result import Report


def _write_html(out: TextIO, reports: Report | Sequence[Report]) -> None:
    from crawler.report.html_view import write_html  # Jinja2 is slow to import

    write_html(out, reports)


WRITERS = {".json": write_json, ".csv": write_csv, ".html": _write_html}


def check_report_path(path: Path, forms: Collection[str] = WRITERS) -> None:
    """Refuse a report that could not be written, before a crawl is spent on it."""
    if path.suffix.lower() not in forms:
        raise UsageError(f"Cannot tell the form of the report {path}. End its name with {', '.join(forms)}.")
    try:
        if path.is_dir():
            raise UsageError(f"The report {path} is a folder. Give --report a file name.")
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise UsageError(
            f"Cannot write the report {path}: {error.strerror}. Choose a folder that exists and is writable."
        ) from error


def write_report(path: Path, reports: Report | Sequence[Report]) -> None:
    """A sequence, even of one, gives the several-sites form."""
    with replacing(path) as out:
        WRITERS[path.suffix.lower()](out, reports)


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A file that takes the place of `path` whole, or not at all."""
    try:
        with replacing_bytes(path) as file:
            # A site can send lone surrogates, which UTF-8 cannot hold.
            yield (out := TextIOWrapper(file, encoding="utf-8", errors="backslashreplace", newline=""))
            out.detach()  # flushes it, and leaves the file open
    except OSError as error:
        raise DeliveryError(f"Could not write the report {path}: {error.strerror}.") from error
