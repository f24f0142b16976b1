"""How one site stands, as every form of `status` shows it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec import Struct

from crawler.report.text import counted
from crawler.result import Alert, Changes
from crawler.store.run_log import NO_RUN, Run

# The gravest first, each with its words.
STANDINGS = {
    "failed": "failed",
    "held": "held back",
    "unfinished": "unfinished",
    "overdue": "overdue",
    "alert": "alert",
    "rolled-back": "rolled back",
    "new": "not run yet",
    "ok": "ok",
    "disabled": "disabled",
}
FAILING = ("failed", "held", "unfinished")
_NAMED = 3  # in the verdict


class Status(Struct, kw_only=True):
    """How one output of a site stands."""

    site: str
    name: str | None
    output: str
    standing: str  # a key of STANDINGS
    urls: int | None  # in its sitemap
    last_run: datetime | None
    last_success: datetime | None
    changes: Changes | None  # those of the last run that was let through
    upload: str | None  # how the last one went
    error: str | None
    alerts: list[Alert]  # the open ones
    troubles: list[Alert]  # all that needs attention: those, and what no run could tell, such as that none has come
    runs: list[Run]  # the oldest first

    @property
    def label(self) -> str:
        return self.name or self.site.removeprefix("https://").removesuffix("/")

    @property
    def is_failing(self) -> bool:
        return self.standing in FAILING

    @property
    def needs_attention(self) -> bool:
        return bool(self.troubles)

    @property
    def is_partly_checked(self) -> bool:
        return self.standing == "ok" and next((run.partial for run in reversed(self.runs) if not run.quick), False)

    @property
    def latest(self) -> Run:
        """The run whose figures stand beside the standing. Those of an older night would pass for tonight's."""
        return next((run for run in self.runs[-1:] if run.exit_code or not self.is_failing), NO_RUN)


def ranked(statuses: Iterable[Status]) -> list[Status]:
    """The gravest first. Among equals the newest trouble leads, so that a known one buries none."""
    by_name = sorted(statuses, key=lambda status: (status.label.casefold(), status.output))
    by_news = sorted(by_name, key=lambda status: max((a.since for a in status.troubles), default=""), reverse=True)
    return sorted(by_news, key=lambda status: list(STANDINGS).index(status.standing))


def verdict(statuses: Sequence[Status]) -> str:
    """Which sites need their owner, in a sentence."""
    sites, troubled = counted(len(statuses), "site"), [status.label for status in statuses if status.needs_attention]
    if not troubled:
        return f"Nothing needs attention: {tally(statuses)['ok']:,} of {sites} in order."
    rest = f" and {len(troubled) - _NAMED:,} more" if troubled[_NAMED:] else ""
    need = "need" if troubled[1:] else "needs"
    return f"{len(troubled):,} of {sites} {need} attention: {', '.join(troubled[:_NAMED])}{rest}."


def caveat(statuses: Sequence[Status]) -> str:
    """What the verdict cannot vouch for, if anything."""
    partial = [status.label for status in statuses if status.is_partly_checked]
    return f"Not every page was checked in the last run of {', '.join(partial)}." if partial else ""


def outcome_of(run: Run) -> str:
    extent = ", quick" if run.quick else ", in part" if run.partial else ""
    return STANDINGS.get(run.outcome, run.outcome) + extent


def tally(statuses: Iterable[Status]) -> Counter[str]:
    """How many sites have each standing."""
    return Counter(status.standing for status in statuses)
