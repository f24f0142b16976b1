"""Alerts in words, for a terminal, a message or the status page. Many sites with one trouble are told as one."""

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from crawler.report.text import counted, printable
from crawler.result import Alert

# The kinds whose cause is the run's error.
FAILURES = ("held", "failed", "settings", "job", "unfinished", "write", "upload", "announce")

_ORDER = ("new", "ended", "open")
# An alert about pages names a folder and an example that are its site's own, so only these can be shared.
_OF_A_WHOLE_RUN = (*FAILURES, "killed", "overdue", "new", "unsent")
_FEWEST_SHARING = 3  # two are quicker to read apart
_PARTICULAR = re.compile(r"/|\w\.\w|\d").search  # in an address, a path, a count or a date
_STATUS = re.compile(r"HTTP \d+")


def alert_lines(alerts: Iterable[Alert]) -> Iterator[str]:
    """A line for each trouble, the new ones first, and under it the lines to type."""
    for paragraph in _paragraphs(alerts):
        yield from paragraph


def text_of(alerts: Iterable[Alert]) -> str:
    return "\n\n".join(map("\n".join, _paragraphs(alerts)))


def subject_of(alerts: Sequence[Alert]) -> str:
    sites, states = {alert.site for alert in alerts}, Counter(alert.state for alert in alerts)
    news = {"new": counted(states["new"], "alert"), "ended": f"{states['ended']:,} resolved"}
    subject = f"Sitemap of {alerts[0].site}" if len(sites) == 1 else f"Sitemaps of {len(sites):,} sites"
    return printable(f"{subject}: {', '.join(words for state, words in news.items() if states[state])}")


def by_reason(alerts: Iterable[Alert]) -> Iterator[list[Alert]]:
    """The alerts in their order, each alone or with those of the other sites that have its reason."""
    groups = defaultdict(list)
    for number, alert in enumerate(alerts):
        groups[_reason_of(alert) if alert.kind in _OF_A_WHOLE_RUN else number].append(alert)
    for group in groups.values():
        yield from [group] if len({alert.site for alert in group}) >= _FEWEST_SHARING else ([each] for each in group)


def as_one(group: Sequence[Alert]) -> Alert:
    """One alert that stands for a group, with one line that tries all its sites again."""
    first, *others = group
    if not others:
        return first
    is_alike = all(other.cause == first.cause for other in others)
    tries = [(purpose, _for_all(line, first.kind)) for each in group for purpose, line in [*each.commands.items()][:1]]
    return replace(
        first,
        site=f"{counted(len(group), 'site')} ({', '.join(alert.site for alert in group)})",
        cause=first.cause if is_alike else f"For {first.site}, as for the others: {first.cause}",
        advice=first.advice if all(other.advice == first.advice for other in others) else "",
        commands={purpose: "; ".join(dict.fromkeys(line for _, line in tries)) for purpose, _ in tries[:1]},
        since=min(alert.since for alert in group),
    )


def _paragraphs(alerts: Iterable[Alert]) -> Iterator[list[str]]:
    for alert in map(as_one, by_reason(sorted(alerts, key=lambda alert: _ORDER.index(alert.state)))):
        since = alert.since and f" since {alert.since[:10]}"
        label = {"new": "Alert", "ended": "Resolved", "open": f"Open{since}"}[alert.state]
        commands = (f"  {purpose}: {line}" for purpose, line in alert.commands.items())
        yield [*map(printable, (f"{label}: {alert.site}: {alert.cause} {alert.advice}".rstrip(), *commands))]


def _reason_of(alert: Alert) -> tuple[str, ...]:
    """The cause, less what differs from site to site. A hold names folders and counts, of which no two are alike."""
    cause = "" if alert.kind == "held" else alert.cause
    words = (word.removesuffix("s") for word in cause.split() if not _PARTICULAR(word))
    return alert.state, alert.kind, *_STATUS.findall(cause), *words


def _for_all(line: str, kind: str) -> str:
    """The command for one site of a file, widened to those that have its trouble."""
    match shlex.split(line):
        case [program, "run", *options, "--only", _]:
            return shlex.join([program, "run", *options, *["--failed"] * (kind in FAILURES)])
    return line
