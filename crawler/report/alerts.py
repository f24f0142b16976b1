"""Alerts in words, for a terminal or a message."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from crawler.report.text import counted, printable
from crawler.result import Alert

FAILURES = ("held", "failed", "settings", "unfinished", "write", "upload", "announce")  # the cause is the run's error
_ORDER = ("new", "ended", "open")


def alert_lines(alerts: Iterable[Alert]) -> Iterator[str]:
    """A line for each, the new ones first."""
    for alert in sorted(alerts, key=lambda alert: _ORDER.index(alert.state)):
        label = {"new": "Alert", "ended": "Resolved", "open": f"Open since {alert.since[:10]}"}[alert.state]
        yield printable(f"{label}: {alert.site}: {alert.cause} {alert.advice}".rstrip())


def subject_of(alerts: Sequence[Alert]) -> str:
    sites, states = {alert.site for alert in alerts}, Counter(alert.state for alert in alerts)
    news = {"new": counted(states["new"], "alert"), "ended": f"{states['ended']:,} resolved"}
    subject = f"Sitemap of {alerts[0].site}" if len(sites) == 1 else f"Sitemaps of {len(sites):,} sites"
    return printable(f"{subject}: {', '.join(words for state, words in news.items() if states[state])}")
