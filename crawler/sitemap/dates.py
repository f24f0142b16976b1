"""The dates that sitemaps and feeds hold."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime

_W3C = re.compile(r"\d{4}(-\d\d(-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:[0-5]\d))?)?)?", re.ASCII)
_DAY = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?")


def parse_date(text: str | None) -> datetime | date | None:
    """Any date that is not ambiguous. A time with no zone is UTC, and a year or month is its first day."""
    if not text:
        return None
    with suppress(ValueError, OverflowError):
        if day := _DAY.fullmatch(text):
            return date(*map(int, day.groups("1")))
        moment = datetime.fromisoformat(text) if _DAY.match(text) else parsedate_to_datetime(text)
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None


def parse_w3c_date(text: str) -> datetime | date | None:
    """Only the forms that the protocol allows."""
    return parse_date(text) if _W3C.fullmatch(text) else None
