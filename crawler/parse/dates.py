"""The dates that a page and its headers state."""

from datetime import MAXYEAR, MINYEAR, date, datetime
from functools import lru_cache

from crawler.sitemap.dates import in_utc, parse_rfc_date

http_date = lru_cache(maxsize=256)(parse_rfc_date)

CLOCK_SLACK_SECONDS = 2  # a date this close to the time of asking says only that


def stated_date(text: object) -> str | None:
    """A date from markup, in the form that a sitemap takes. A time without a zone leaves only its day true."""
    if not isinstance(text, str):
        return None
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        if not (parsed := http_date(text)):
            return None
        moment = parsed
    offset = moment.utcoffset()
    if moment.year in (MINYEAR, MAXYEAR):  # a database's way of saying that there is none
        return None
    if offset is None or offset.total_seconds() % 60 or abs(offset.total_seconds()) > 14 * 3600:
        return moment.date().isoformat()
    return moment.isoformat(timespec="seconds")


def parse_stated(text: str) -> datetime | date:
    return datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)


def timestamp_of(text: str) -> float:
    moment = parse_stated(text)
    return (moment if isinstance(moment, datetime) else in_utc(moment)).timestamp()
