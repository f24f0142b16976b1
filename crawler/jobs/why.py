"""`why` and `patterns`: what the last build made of one URL or of all, from the state alone."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from crawler.dates.edits import RULES
from crawler.errors import UsageError
from crawler.jobs.many.sites_file import SECRETS, settings_for
from crawler.report.rows import row_of
from crawler.result import UrlRow
from crawler.store.database import Store
from crawler.store.metadata import LastRun
from crawler.store.place import SUFFIX, state_folder, state_path
from crawler.store.view import View

_RULES_BY_NAME = {rule.name: rule for rule in RULES}


@dataclass(frozen=True)
class Why:
    """What the last run made of one URL, and the links that led to it."""

    row: UrlRow
    click_path: list[str]  # from the start page or a seed
    lastmod_source: str | None  # such as "page", "header" or "seen"
    output: str
    run_ended_at: datetime
    run_published: bool
    lastmod_kept: str | None = None  # what its latest change was, if that was no edit
    lastmod_rule: str | None = None  # the name of the rule that said so
    shape: str = ""  # of the pattern that it belongs to


class LastBuild(NamedTuple):
    """The run that knows most of some URL, while its state is open."""

    run: LastRun
    view: View
    url_id: int


def why(url: str, options: Mapping[str, object]) -> Why:
    with last_build(url, options) as (run, view, url_id):
        record, name = view.record(url_id), view.store.names[url_id]
        version, was_seen = record and record.version, run.result.reason(url_id)
        kept = _RULES_BY_NAME.get(version.kept) if version else None
        return Why(
            row=row_of(view, url_id),
            click_path=list(map(view.url, run.result.click_path(url_id))) if was_seen else [],
            lastmod_source=version.source if version else None,
            output=run.output,
            run_ended_at=datetime.fromtimestamp(int(run.ended_at), UTC),
            run_published=run.published,
            lastmod_kept=kept and kept.phrase,
            lastmod_rule=kept and kept.name,
            shape=str(view.patterns.of(name)),
        )


@contextmanager
def last_build(url: str, options: Mapping[str, object]) -> Iterator[LastBuild]:
    settings = settings_for(url, options, SECRETS)
    url, folder = settings.source, state_folder(settings.state)
    outputs: set[str] = set()
    for path in _candidates(folder, url):
        with Store.without_names(path) as store:
            runs = [run for run in store.all_metadata(LastRun) if run.site.spelling_of(url) is not None]
        if chosen := _of_output(runs, settings.output):
            with Store(path) as store:
                views = ((run, View(store, run.site, run.result)) for run in chosen)
                yield max((LastBuild(run, view, store.id_of(run.site.name_of(url))) for run, view in views), key=_rank)
                return
        outputs.update(run.output for run in runs)
    if outputs:
        raise UsageError(f"This site has no build for {settings.output}. Give -o {' or '.join(sorted(outputs))}")
    raise UsageError(
        f"No build of {url}'s site is on record in {folder}. Run one first, or ask as the user who ran it, "
        "with its --state if it had one."
    )


def _candidates(folder: Path, url: str) -> Iterator[Path]:
    """A staging copy or a folder is filed under another name than its public one."""
    own = state_path(folder, url)
    if os.path.exists(own):  # noqa: PTH110  # Path's own raises in another user's folder
        yield own
    yield from sorted(set(folder.glob(f"*{SUFFIX}")) - {own}, key=lambda path: -path.stat().st_mtime)


def _of_output(runs: list[LastRun], output: Path | None) -> list[LastRun]:
    return [run for run in runs if not output or Path(run.output).resolve() == output.resolve()]


def _rank(build: LastBuild) -> tuple[bool, float]:
    """A job for one section knows nothing of the others."""
    return build.run.result.reason(build.url_id).was_fetched, build.run.ended_at
