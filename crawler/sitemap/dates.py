"""The dates that sitemaps and feeds hold."""

import re
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime

_W3C = re.compile(r"\d{4}(?:-\d\d(?:-\d\d(T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:[0-5]\d))?)?)?")


def parse_w3c_date(text: str) -> datetime | date | None:
    """Only the forms that the protocol allows. A year or a month is its first day."""
    if not (match := _W3C.fullmatch(text)):
        return None
    try:
        return datetime.fromisoformat(text) if match[1] else date.fromisoformat(f"{text}-01-01"[:10])
    except ValueError:
        return None


def parse_date(text: str | None) -> datetime | date | None:
    """Also the other ISO 8601 forms, and those of RSS. A time with no zone is in UTC."""
    if not text:
        return None
    if moment := parse_w3c_date(text):
        return moment
    try:
        moment = datetime.fromisoformat(text) if text[:4].isdigit() else parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
