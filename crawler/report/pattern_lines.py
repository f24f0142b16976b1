"""The table of URL patterns, for a terminal: what is listed first, and the long tail summed up."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import starmap

from crawler.report.patterns import PatternTable, as_flags
from crawler.report.text import counted
from crawler.result import PatternRow
from crawler.store.view import View

_WIDTH = 100
_MOST_LISTING, _MOST_OTHERS = 15, 5  # rows in full; so many can be read in a minute
_LABEL, _HEAD = 54, 20  # characters; and those of a longer one that are kept from its start
_COLUMNS = f"{{:<{_LABEL}}} {{:>9}} {{:>9}} {{:>12}}  {{}}"
_LIFTED_BY_NO_TRAP = {"soft-404", "empty", "variant", "trap", "skipped"}
_NEVER_FETCHED = {"excluded", "robots", "nofollow", "invalid-url"}


def pattern_lines(view: View, given: Mapping[str, Sequence[str]], *, is_whole: bool) -> Iterator[str]:
    """`given` has the run's own patterns, by the option."""
    table, total = PatternTable(view), view.result.listed
    rows = table.rows()
    of_the_start = {table.row(pattern).pattern for pattern in filter(None, table.of_the_start)}
    listing_count = sum(row.listed > 0 for row in rows)
    listing, others = rows[:listing_count], rows[listing_count:]
    most_listing, most_others = (len(rows), len(rows)) if is_whole else (_MOST_LISTING, _MOST_OTHERS)

    def in_full(some: Sequence[PatternRow]) -> Iterator[str]:
        for row in some:
            yield _figures(row.shape, [row])
            example = f"    {row.examples[0].removeprefix(view.site.public_origin)}"
            advice = "has the start page" if row.pattern in of_the_start else _advice(row, total)
            line = f"{example}  {advice}".rstrip()
            yield from [line] if len(line) <= _WIDTH else [example, f"    {advice}"]

    site = view.site.public_url(view.site.folder)
    yield f"{site} has {counted(total, 'listed URL')}, in {len(listing):,} of its {counted(len(rows), 'pattern')}."
    yield from ("", _COLUMNS.format("Pattern, with an example", "Listed", "Left out", "Not fetched", "Why"))
    yield from in_full(listing[:most_listing])
    yield from _by_reason(listing[most_listing:])
    yield from in_full(others[:most_others])
    yield from (*_by_reason(others[most_others:]), "")
    yield "-v shows every pattern in full."
    yield "Add an option to the build's command, or its pattern to the list of that name in a TOML file."
    if own := " ".join(filter(None, starmap(as_flags, given.items()))):
        yield f"A flag replaces that list, so give the run's own with it: {own}"


def _advice(row: PatternRow, total: int) -> str:
    """The option that would change something for the row, and what that is."""
    flag = as_flags(row.option, [row.pattern])
    if row.listed == total > 0:
        return "is all that is listed"
    if row.listed:
        return f"to drop {row.listed:,} ({row.listed / total:.0%}): {flag}"
    if row.reason in _LIFTED_BY_NO_TRAP:
        return f"if real: {as_flags('no-trap', [row.pattern])}"
    return "" if row.option == "unlist" or row.reason in _NEVER_FETCHED else f"to not fetch: {flag}"


def _by_reason(rows: Sequence[PatternRow]) -> Iterator[str]:
    """One line for all that have the same reason. Each names its first pattern."""
    groups = defaultdict(list)
    for row in rows:
        groups[row.reason].append(row)
    return (_figures(f"{len(group):,} more, as {group[0].shape}", group) for group in groups.values())


def _figures(label: str, rows: Sequence[PatternRow]) -> str:
    """A long label loses its middle, since patterns differ most at their ends."""
    label = label if len(label) <= _LABEL else f"{label[:_HEAD]}...{label[_HEAD + 3 - _LABEL :]}"
    counts = map(sum, zip(*((row.listed, row.left_out, row.skipped) for row in rows), strict=True))
    return _COLUMNS.format(label, *map("{:,}".format, counts), rows[0].reason or "").rstrip()
