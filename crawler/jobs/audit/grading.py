"""What becomes of a job's findings: which are reported, which are new, and the exit code."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct, ValidationError, convert
from msgspec.structs import replace

from crawler.checks.catalogue import CHECKS
from crawler.checks.crawled import one_for_each_dead_page
from crawler.checks.spelling import SPELLINGS, one_for_each_url
from crawler.errors import UsageError
from crawler.findings import Finding
from crawler.report.text import counted
from crawler.result import Report
from crawler.settings.load import suggestion
from crawler.settings.options import Settings
from crawler.urls.site import bare_host

FOUND_FAULTS = 3
_FAILING = {"error": {"error"}, "warning": {"error", "warning"}, "never": set()}
_ONE_TO_A_FILE = ("element-order", "same-lastmod")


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

    A job sets `has_checked`, which says of an earlier finding whether this run would have found it again.
    """

    has_checked: Callable[[Finding], bool] = lambda found: False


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
        report.findings = [found for found in report.findings if found.check not in settings.ignore_check]
        if earlier:
            reported = [found for found in earlier.findings if found.check not in settings.ignore_check]
            report.summary.compared_with = earlier.summary.started_at
            _compare(report, reported, grades.has_checked)
        report.findings = one_for_each_dead_page(one_for_each_url(report.findings))
    fails = any(found.severity in _FAILING[settings.fail_on] for found in report.findings)
    report.summary.exit_code = FOUND_FAULTS if fails else 0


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


def _compare(report: Report, earlier: list[Finding], has_checked: Callable[[Finding], bool]) -> None:
    findings, old = report.findings, set(map(_identity, earlier))
    old |= {(found.cause, found.url) for found in earlier if found.cause in SPELLINGS}  # each stands for several checks
    old |= {("broken-link", found.url) for found in earlier if found.check == "listed-broken" and found.links_in}
    for number, found in enumerate(findings):
        is_old = _identity(found) in old or (found.cause, found.url) in old
        findings[number] = replace(found, since="old" if is_old else "new")
    current, cut = set(map(_identity, findings)), {found.check for found in findings if found.count > 1}
    gone = [found for found in earlier if _identity(found) not in current]
    report.fixed = [replace(found, since=None) for found in gone if found.check not in cut and has_checked(found)]
    if unsure := len(gone) - len(report.fixed):
        report.summary.notes.append(f"{counted(unsure, 'finding')} of the earlier report could not be checked again.")


def _identity(found: Finding) -> tuple[str, str | None]:
    """Messages and lines change while the fault stays."""
    return found.check, found.file if found.check in _ONE_TO_A_FILE else found.url
