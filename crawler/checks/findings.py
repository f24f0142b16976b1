"""Making the findings of the catalogue's checks, and collecting them."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crawler.checks.catalogue import CAUSES, CHECKS
from crawler.findings import Finding

MAX_FINDINGS_PER_CHECK = 100_000
_MAX_TEXT_CHARS = 4_096  # URLs and messages quote a site that we do not trust


def finding(
    check: str,
    url: str,
    message: str,
    *,
    file: str | None = None,
    line: int | None = None,
    found_on: Iterable[str] = (),
    links_in: int = 0,
    cause: str | None = None,
    refers_to: str | None = None,
) -> Finding:
    url, message, found_on, cause = url[:_MAX_TEXT_CHARS], message[:_MAX_TEXT_CHARS], tuple(found_on), cause or check
    severity, fix = CHECKS[check].severity, CAUSES[cause].fix
    links_in = links_in or len(found_on)
    return Finding(check, severity, url, message, fix, file, line, found_on, links_in, cause, refers_to=refers_to)


class Findings:
    """A collection of findings in bounded memory. Past a limit for each check, one finding counts the rest."""

    def __init__(self, findings: Iterable[Finding] = ()) -> None:
        self._kept: list[Finding] = []
        self._counts: Counter[str] = Counter()
        self._first_omitted: dict[str, Finding] = {}
        self.extend(findings)

    def extend(self, findings: Iterable[Finding]) -> None:
        for found in findings:
            self._counts[found.check] += 1
            if self._counts[found.check] <= MAX_FINDINGS_PER_CHECK:
                self._kept.append(found)
            else:
                self._first_omitted.setdefault(found.check, found)

    def __iter__(self) -> Iterator[Finding]:
        yield from self._kept
        for check, found in self._first_omitted.items():
            count = self._counts[check] - MAX_FINDINGS_PER_CHECK
            yield replace(found, message=f"{count:,} more findings of this kind, from this one on.", count=count)
