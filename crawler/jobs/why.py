"""`why`: what the last run made of one URL."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from crawler.dates.edits import RULES
from crawler.errors import UsageError
from crawler.report.rows import row_of
from crawler.result import UrlRow
from crawler.settings.options import Settings
from crawler.store.database import Store
from crawler.store.metadata import LastRun
from crawler.store.place import SUFFIX, state_folder, state_path
from crawler.store.view import View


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


def why(settings: Settings) -> Why:
    url, folder = settings.source, state_folder(settings.state)
    outputs: set[str] = set()
    for path in _candidates(folder, url):
        with Store.without_names(path) as store:
            runs = [run for run in store.all_metadata(LastRun) if run.site.spelling_of(url) is not None]
        if chosen := _of_output(runs, settings.output):
            with Store(path) as store:
                return _answer(store, chosen, url)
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


def _answer(store: Store, runs: list[LastRun], url: str) -> Why:
    def rank(run: LastRun) -> tuple[bool, float]:
        """A job for one section knows nothing of the others."""
        return run.result.reason(store.id_of(run.site.name_of(url))).was_fetched, run.ended_at

    run = max(runs, key=rank)
    view, url_id = View(store, run.site, run.result), store.id_of(run.site.name_of(url))
    record = view.record(url_id)
    version = record.version if record else None
    kept = next((rule for rule in RULES if version and rule.name == version.kept), None)
    return Why(
        row=row_of(view, url_id),
        click_path=[view.url(step) for step in run.result.click_path(url_id)] if run.result.reason(url_id) else [],
        lastmod_source=version.source if version else None,
        output=run.output,
        run_ended_at=datetime.fromtimestamp(int(run.ended_at), UTC),
        run_published=run.published,
        lastmod_kept=kept and kept.phrase,
        lastmod_rule=kept and kept.name,
    )
