"""The dates that sitemaps and feeds hold."""

import re
from datetime import UTC, date, datetime, time, timedelta
from email.utils import parsedate_to_datetime

from msgspec import to_builtins

_W3C = re.compile(r"\d{4}(?:-\d\d(?:-\d\d(T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:[0-5]\d))?)?)?")
# Clocks differ, and some sitemaps are stamped as they are served, well after the run began.
_CLOCK_SLACK = timedelta(hours=1)
_EARLIEST_ZONE = timedelta(hours=14)
_NEWS_AGE = timedelta(days=2)


def parse_w3c_date(text: str) -> datetime | date | None:
    """Only the forms that the protocol allows. A year or a month is its first day."""
    if not (match := _W3C.fullmatch(text)):
        return None
    try:
        return datetime.fromisoformat(text) if match[1] else date.fromisoformat(f"{text}-01-01"[:10])
    except ValueError:
        return None


def parse_rfc_date(text: str | None) -> datetime | None:
    """The form of RSS and of HTTP headers."""
    try:
        return _with_zone(parsedate_to_datetime(text or ""))
    except (ValueError, OverflowError):
        return None


def parse_date(text: str | None) -> datetime | date | None:
    """Either of those, or another ISO 8601 form. A time with no zone is in UTC."""
    if not (text and text[:4].isdigit()):
        return parse_rfc_date(text)
    try:
        return parse_w3c_date(text) or _with_zone(datetime.fromisoformat(text))
    except ValueError:
        return None


def _with_zone(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def in_utc(moment: date) -> datetime:
    """A day starts at midnight, and a time without a zone is UTC, so every machine writes the same."""
    if not isinstance(moment, datetime):
        return datetime.combine(moment, time(), UTC)
    return _with_zone(moment).astimezone(UTC)


def w3c_date(moment: date) -> str:
    """A day, or a time to the second: the two forms on which the schemas and the W3C note agree."""
    if type(moment) is datetime and moment.tzinfo is UTC:
        return f"{to_builtins(moment)[:19]}Z"  # the usual case, six times as quick as isoformat
    return f"{in_utc(moment).isoformat()[:19]}Z" if isinstance(moment, datetime) else moment.isoformat()


def is_future(moment: date, now: datetime) -> bool:
    if isinstance(moment, datetime):
        return moment - now > _CLOCK_SLACK
    return moment > (now.astimezone(UTC) + _EARLIEST_ZONE).date()


def is_old_news(published: date, now: datetime) -> bool:
    oldest = now - _NEWS_AGE
    return published < (oldest if isinstance(published, datetime) else oldest.date())
