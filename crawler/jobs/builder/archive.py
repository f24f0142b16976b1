"""The way from an output's files to its kept editions, and back."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote, urljoin

from crawler.errors import UsageError
from crawler.sitemap.writer.layout import Layout, index_path
from crawler.sitemap.writer.output import DEFAULT_PATH, Output
from crawler.sitemap.writer.write import Staged, last_layout, stage_again
from crawler.store.editions import Edition, Editions
from crawler.store.metadata import Baseline
from crawler.store.place import locked


class Archive:
    """The earlier sitemaps of an output that is a file."""

    def __init__(self, output: Output, state: Path, output_key: str) -> None:
        self._output, self._path, self._state = output, output.path or DEFAULT_PATH, state
        self._folder = os.path.realpath(self._path.parent)
        self.editions = Editions(state, output_key)

    def keep(self, sitemaps: Sequence[Staged], baseline: Baseline) -> None:
        """The sitemap that was just written, with any news sitemap."""
        main, *news = sitemaps
        edition = Edition(datetime.now(UTC), self._folder, main.entry_url, main.layout, baseline)
        self.editions.keep(edition, main.files, [staged.files[-1] for staged in news])

    def keep_what_is_there(self, layout: Layout | None, baseline: Baseline | None) -> None:
        """Before the first write on record, so that even that can be undone."""
        output, path, layout = self._output, self._path, last_layout(self._output, layout)
        entry_point = index_path(path, output) if layout.parts else path
        files = [*(path.with_name(part.name) for part in layout.parts), entry_point]
        with suppress(OSError):  # as when there is none
            written_at = datetime.fromtimestamp(max(file.stat().st_mtime for file in files), UTC)
            edition = Edition(written_at, self._folder, output.url_of(entry_point.name), layout, baseline or Baseline())
            self.editions.keep(edition, files)

    def follow_a_deploy(self) -> None:
        """A new release's folder gets the last sitemap at once, so that it has one even if this run is held back."""
        if (
            not os.path.lexists(self._path)
            and (last := next(iter(self.editions), None))
            and last.folder != self._folder
        ):
            # A damaged copy is no reason not to build a new one.
            with locked(self._state), suppress(UsageError), self.staged(last, None) as sitemaps:
                for staged in sitemaps:
                    staged.commit()

    @contextmanager
    def staged(self, edition: Edition, layout: Layout | None) -> Iterator[list[Staged]]:
        """An earlier sitemap, then any news sitemap, ready to replace the files of `layout`."""

        def documents(digests: dict[str, str]) -> Iterator[tuple[str, bytes]]:
            return ((name, self.editions.document(digest)) for name, digest in digests.items())

        name, url = self._path.name, edition.entry_url
        has_index_beside = name != next(reversed(edition.files))
        output = replace(self._output, public_url=urljoin(url, quote(name)) if has_index_beside else url)
        with ExitStack() as stack:
            main = stage_again(documents(edition.files), edition.layout, output, last_layout(output, layout))
            sitemaps = [stack.enter_context(main)]
            if edition.news:
                news = stage_again(documents(edition.news), Layout(), output.for_news, Layout())
                sitemaps.append(stack.enter_context(news))
            yield sitemaps
