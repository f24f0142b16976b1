"""Write a sitemap: first out of sight, then into place."""

import dataclasses
import sys
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from itertools import chain, count, islice
from os.path import lexists
from pathlib import Path
from typing import Self

from msgspec.structs import replace
from xxhash import xxh3_64_intdigest

from crawler.errors import UntrustedResultError, UsageError
from crawler.sitemap.entry import Entry
from crawler.sitemap.writer.disk import Drafts, writing
from crawler.sitemap.writer.form import Form, Text, Urlset
from crawler.sitemap.writer.layout import (
    Layout,
    Part,
    Planner,
    Splitter,
    index_document,
    index_path,
    limits_in_mark,
    recovered_layout,
)
from crawler.sitemap.writer.output import DEFAULT_PATH, Output

EMPTY = "There is no URL to list, and a sitemap cannot be empty."


@dataclasses.dataclass(frozen=True)
class Staged:
    """A complete new sitemap that nobody sees until `commit`. Leaving a `with` block clears up after it."""

    count: int
    changed: bool
    files: list[Path]  # the parts first, the entry point last
    entry_url: str
    claim: Layout  # to save before `commit`, so that a kill cannot make new parts look like someone else's
    layout: Layout  # to save after it
    commit: Callable[[], None]
    discard: Callable[[], None]

    @property
    def entry_point(self) -> Path | None:
        return self.files[-1] if self.files else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.discard()


def stage(
    entries: Iterable[Entry], output: Output, previous: Layout | None, now: datetime, groups: Mapping[str, int] = {}
) -> Staged:
    """Prepare the files for `entries`, whose locs are valid. Parts stay stable if they come sorted by loc.

    With `groups`, the entries come group by group, so many of each, and every group has parts of its own.
    """
    form = _form_of(output)
    rows = ((entry.loc, form.record(entry)) for entry in entries)
    splitters = ((group, Splitter(islice(rows, size), form)) for group, size in (groups or {"": sys.maxsize}).items())
    first = next(splitters)
    if not first[1].waiting and "news" not in output.extensions:
        raise UntrustedResultError(EMPTY)
    previous = last_layout(output, previous)
    if output.path is None:
        return _stage_printout(first[1], form, previous)
    with Drafts(output.path) as drafts:
        return _stage_files(chain([first], splitters), form, output.path, drafts, previous, now)


def _form_of(output: Output) -> Form:
    """The rarer ones are imported only when they are wanted."""
    if output.suffix in (".rss", ".atom"):
        from crawler.sitemap.writer.feeds import Atom, Rss

        return Rss(output) if output.suffix == ".rss" else Atom(output)
    if output.suffix == ".html":
        from crawler.sitemap.writer.webpage import Webpage

        return Webpage(output)
    return Urlset(output) if output.can_be_index else Text(output)


def last_layout(output: Output, remembered: Layout | None) -> Layout:
    """With no state, the files themselves tell it."""
    return remembered or (recovered_layout(index_path(output.path, output), output) if output.path else Layout())


def _stage_printout(splitter: Splitter, form: Form, previous: Layout) -> Staged:
    if not splitter.fits_one_file():
        raise UsageError("The sitemap needs several files, and standard output is one. Give -o a file name.")
    document = form.document(splitter.waiting)

    def commit() -> None:
        with writing("standard output"):
            sys.stdout.buffer.write(document)
            sys.stdout.buffer.flush()

    layout = Layout().after(previous, [xxh3_64_intdigest(document)])
    return Staged(splitter.count, True, [], form.output.public_url, previous, layout, commit, lambda: None)


def _stage_files(
    groups: Iterable[tuple[str, Splitter]], form: Form, path: Path, drafts: Drafts, previous: Layout, now: datetime
) -> Staged:
    output = form.output
    parts, drafted, total, urls_may_move = list[Part](), list[str](), 0, False
    for group, splitter in groups:
        if not (group or output.added) and splitter.fits_one_file():
            drafts.add(path, form.document(splitter.waiting))
        else:
            planner = Planner(path, output, previous, group)
            for rows in splitter.parts(planner.boundaries):
                document = form.document(rows)
                if drafts.add(file := planner.place(rows[0][0], document, now), document):
                    drafted.append(file.name)
            parts += planner.parts.values()
            urls_may_move |= not (planner.keeps_ranges and splitter.in_order)
        total += splitter.count
    names = frozenset(part.name for part in parts)
    layout = Layout(tuple(parts), (output.max_urls, output.max_bytes), names, output.added)
    return _with_index(drafts, path, output, previous, layout, drafted if urls_may_move else [], total)


def stage_again(documents: Iterable[tuple[str, bytes]], layout: Layout, output: Output, previous: Layout) -> Staged:
    """Prepare the files of an earlier sitemap, given by name. The index among them is made anew from `layout`."""
    path = output.path or DEFAULT_PATH
    with Drafts(path) as drafts:
        wanted = ((name, document) for name, document in documents if name in (layout.owned or {path.name}))
        drafted = [name for name, document in wanted if drafts.add(path.with_name(name), document)]
        max_urls, max_bytes = layout.limits
        as_it_was = dataclasses.replace(output, max_urls=max_urls, max_bytes=max_bytes)
        return _with_index(drafts, path, as_it_was, previous, layout, drafted, 0)


def _with_index(
    drafts: Drafts, path: Path, output: Output, previous: Layout, layout: Layout, moving: list[str], total: int
) -> Staged:
    """Finish a sitemap whose other files are drafted. URLs may move between the parts that are `moving`."""
    index, parts, owned = index_path(path, output), layout.parts, previous.owned | layout.owned
    stand_ins = _bridge(drafts, index, output, layout, moving)
    if parts:
        drafts.add(index, index_document(layout, output), always=bool(stand_ins))
    files = [*(path.with_name(part.name) for part in parts), index if parts else path]
    # The index goes first, so that it never names a missing part.
    ours = [index] if limits_in_mark(index, output) else []
    ours += [path.with_name(name) for name in owned | stand_ins if output.is_part_name(name)]
    current = set(files)
    obsolete = [file for file in ours if file not in current]
    return Staged(
        count=total,
        changed=bool(drafts.drafts or obsolete),
        files=files,
        entry_url=output.url_of(files[-1].name),
        claim=replace(previous, owned=owned | stand_ins),
        layout=layout.after(previous, drafts.digests),
        commit=lambda: drafts.commit(obsolete),
        discard=drafts.discard,
    )


def _bridge(drafts: Drafts, index: Path, output: Output, layout: Layout, drafted: list[str]) -> frozenset[str]:
    """A URL that moves to another part would be in neither between two renames.

    So the new parts first appear under spare names, all at once by one rename of the index. Returns those names.
    """
    if len(drafted) < 2 or not any(lexists(index.with_name(name)) for name in drafted):
        return frozenset()
    names = (output.part_name(number) for number in count(len(layout.parts) + 1))
    spare = (name for name in names if name not in layout.owned and not lexists(index.with_name(name)))
    stand_ins = dict(zip(drafted, spare, strict=False))
    parts = tuple(replace(part, name=stand_ins.get(part.name, part.name)) for part in layout.parts)
    document = index_document(replace(layout, parts=parts), output)
    drafts.bridge({index.with_name(old): index.with_name(new) for old, new in stand_ins.items()}, index, document)
    return frozenset(stand_ins.values())
