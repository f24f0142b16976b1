"""What becomes of a job's findings: which are reported, which are new, and the exit code."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, filterfalse
from pathlib import Path

from msgspec import Struct, ValidationError, convert
from msgspec.structs import replace

from crawler.checks.catalogue import CHECKS
from crawler.checks.crawled import OF_DEAD_PAGES, one_for_each_dead_page
from crawler.checks.spelling import SPELLINGS, one_for_each_url
from crawler.errors import UsageError
from crawler.findings import Finding
from crawler.report.text import counted
from crawler.result import Report
from crawler.settings.load import suggestion
from crawler.settings.options import Settings
from crawler.urls.learned_patterns import with_numbers_masked
from crawler.urls.site import bare_host

FOUND_FAULTS = 3
_FAILING = {"error": {"error"}, "warning": {"error", "warning"}, "never": set()}
_ONE_TO_A_FILE = ("element-order", "same-lastmod")

_Identity = tuple[str, str | None, str | None]  # what is wrong, where, and with which other URL


class _Summary(Struct):
    """The part of an earlier report's summary that `--compare` reads."""

    site: str
    command: str
    started_at: str


class EarlierAudit(Struct):
    """What a comparison needs of one site's JSON report."""

    summary: _Summary
    findings: list[Finding]


@dataclass
class Grading:
    """What an audit tells the comparison with an earlier one.

    A job sets `is_fixed`, which says of an earlier finding that is gone whether it was checked and found well.
    """

    is_fixed: Callable[[Finding], bool] = lambda found: False


@contextmanager
def grading(report: Report, settings: Settings) -> Iterator[Grading]:
    """The findings of a job that fails are sifted too."""
    require_known_checks(settings)
    is_compared = report.summary.command == "audit"
    earlier = _earlier_audit(settings, settings.compare) if is_compared and settings.compare else None
    grades = Grading()
    try:
        yield grades
    finally:
        report.findings = _reported(report.findings, settings)
        report.summary.unchecked += (f"“{CHECKS[name].title}” was not looked for." for name in settings.ignore_check)
        if earlier:
            report.summary.compared_with = earlier.summary.started_at
            _compare(report, _reported(earlier.findings, settings), grades.is_fixed)
    fails = any(found.severity in _FAILING[settings.fail_on] for found in report.findings)
    report.summary.exit_code = FOUND_FAULTS if fails else 0


def _reported(findings: list[Finding], settings: Settings) -> list[Finding]:
    """The findings that are wanted, with each fault once."""
    wanted = [found for found in findings if found.check not in settings.ignore_check]
    return one_for_each_dead_page(one_for_each_url(wanted))


def require_known_checks(settings: Settings) -> None:
    for name in settings.ignore_check:
        if name not in CHECKS:
            advice = suggestion(name, CHECKS) or " Give a name that an audit prints in [brackets]."
            raise UsageError(f"--ignore-check: there is no check {name!r}.{advice}")


def read_audits(path: Path) -> list[EarlierAudit]:
    """The audits in a report of one site or of several."""
    try:
        with path.open("rb") as file:
            document = json.loads(b"".join(line for line in file if not _is_row(line)))
        sites = document.get("sites", [document]) if isinstance(document, dict) else document
        audits = convert(sites, list[EarlierAudit])
    except OSError as error:
        raise UsageError(f"--compare: cannot read {path}: {error.strerror}.") from None
    except (ValueError, ValidationError, RecursionError) as error:
        raise UsageError(f"--compare: {path} is not what audit --report FILE.json writes ({error}).") from None
    if other := next((audit.summary.command for audit in audits if audit.summary.command != "audit"), None):
        raise UsageError(f"--compare: {path} is the report of a {other}, not of an audit.")
    return audits


def audit_of(settings: Settings, audits: list[EarlierAudit]) -> EarlierAudit | None:
    """The one of this site, which may since have moved to https or www."""
    site = bare_host(settings.base_url or settings.source)
    ours = [audit for audit in audits if site.startswith(bare_host(audit.summary.site) or "?")]
    return max(ours, key=lambda audit: len(audit.summary.site), default=None)


def _earlier_audit(settings: Settings, path: Path) -> EarlierAudit:
    if audit := audit_of(settings, audits := read_audits(path)):
        return audit
    about = audits[0].summary.site if len(audits) == 1 else counted(len(audits), "other site")
    raise UsageError(f"--compare: {path} is about {about}, not {settings.source}.")


def _is_row(line: bytes) -> bool:
    """A line that holds one of the `urls`, and not the last. A million of them would fill the memory."""
    return line.startswith(b'  {"url": ') and line.endswith(b"},\n")


def _compare(report: Report, earlier: list[Finding], is_fixed: Callable[[Finding], bool]) -> None:
    was_there, is_there = _among(earlier), _among(report.findings)
    report.findings = [replace(found, since="old" if was_there(found) else "new") for found in report.findings]
    gone = list(filterfalse(is_there, earlier))
    # Past the limit on findings, nobody can say which URLs are at fault.
    cut = {found.check for found in (*earlier, *report.findings) if found.count > 1}
    report.fixed = [replace(found, since=None) for found in gone if found.check not in cut and is_fixed(found)]
    report.summary.unconfirmed = len(gone) - len(report.fixed)


def _among(findings: list[Finding]) -> Callable[[Finding], bool]:
    """The test of whether one of these findings is about the same fault as another."""
    identities, aliases = set(map(_identity, findings)), set(chain.from_iterable(map(_aliases, findings)))
    return lambda found: _identity(found) in aliases or not identities.isdisjoint(_aliases(found))


def _identity(found: Finding) -> _Identity:
    """Messages and lines change while the fault stays, and a misspelling may be met by another check."""
    if found.cause in SPELLINGS:
        return found.cause, found.target or found.url, None
    if found.check == "crawler-trap" and not found.file:  # a calendar is cut at another month each month
        return found.check, with_numbers_masked(found.url), None
    return found.check, found.file if found.check in _ONE_TO_A_FILE else found.url, found.refers_to


def _aliases(found: Finding) -> Iterator[_Identity]:
    """Its identity, and those of the findings that it may stand for. An older report has no `refers_to`."""
    yield _identity(found)
    yield found.check, found.url, None
    if found.check in OF_DEAD_PAGES and found.links_in:
        yield "broken-link", found.url, None
