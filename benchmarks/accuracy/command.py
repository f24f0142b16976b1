"""The accuracy benchmark's command: chooses the sites, and prints their scores."""

import argparse
import pkgutil
import runpy
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import islice
from pathlib import Path

from benchmarks import peers
from benchmarks.accuracy import score
from benchmarks.accuracy.case import Case
from benchmarks.accuracy.software.base import Software
from benchmarks.accuracy.software.replay import Replay
from benchmarks.isolation import isolate
from benchmarks.measure import print_table

_PEERS = {"spider-rs": peers.spider_rs_pages, "Scrapy": peers.scrapy}
_FAULTS = ("missed", "junk", "false_moves", "missed_edits", "wrong_dates")
_EXAMPLES = 6
_ONLY_IF_NAMED = ("large", "unmet")  # groups


def cases(file: Path | None = None) -> list[Case]:
    """Every case that is a global, or in a list called CASES, of this file or else of a subpackage's modules."""
    if file:
        modules = [runpy.run_path(str(file))]
    else:
        found = pkgutil.walk_packages([str(Path(__file__).parent)], f"{__package__}.")
        modules = [vars(import_module(module.name)) for module in found if module.ispkg or module.name.count(".") > 2]
    values = (value for names in modules for value in (*names.values(), *names.get("CASES", ())))
    return list({value.name: value for value in values if isinstance(value, Case)}.values())


def main(arguments: Sequence[str]) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    known = cases(options.module)
    names = {case.name for case in known} | {case.group for case in known}
    if unknown := set(options.names) - names:
        parser.error(f"There is no site or group {min(unknown)}. Choose from: {', '.join(sorted(names))}.")
    wanted = set(options.names) or {case.group for case in known}.difference(_ONLY_IF_NAMED)
    chosen = [case for case in known if {case.name, case.group} & wanted]
    if options.replay:
        chosen = [Replay(case) if isinstance(case, Software) else case for case in chosen]
    crawlers = ["ours"] if options.no_peers else ["ours", *_PEERS]

    def install() -> None:
        if not options.no_peers:
            peers.install()
        for case in chosen:
            case.install()

    isolate(install)
    print("Each crawler has: pages missed / junk listed / requests, and a verdict.\n")
    print_table(["site", "pages", *crawlers, "our dates"], _rows(chosen, crawlers, options))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m benchmarks accuracy", description=import_module(__package__).__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="sites, or groups: real, endless, dates, software; large, unmet")
    add("--no-peers", action="store_true", help="run only our crawler")
    nights = "go on through each site's nights, or only N of them, and score the dates"
    add("--nights", type=int, nargs="?", default=0, const=sys.maxsize, metavar="N", help=nights)
    add("--replay", action="store_true", help="use real software's recorded answers, and record those that are new")
    add("--module", type=Path, metavar="FILE", help="take the sites from this Python file")
    add("--source", type=Path, default=score.ROOT, metavar="DIR", help="score the crawler of another checkout")
    add("--spare-requests", type=int, default=score.SPARE_REQUESTS, metavar="N", help="when to stop our crawl")
    add("--keep", type=Path, metavar="DIR", help="leave each site's sitemap, state and report in a folder here")
    add("-v", "--verbose", action="store_true", help="print examples of our faults, with our reasons")
    return parser


def _rows(chosen: list[Case], crawlers: list[str], options: argparse.Namespace) -> Iterator[list[object]]:
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for case in chosen:
        with tempfile.TemporaryDirectory() as temporary, case.running() as url:
            scratch = Path(temporary)
            if options.keep:
                options.keep.mkdir(parents=True, exist_ok=True)
                scratch = Path(tempfile.mkdtemp(prefix=f"{case.name}-", dir=options.keep.resolve()))
            theirs = [score.peer(case, _PEERS[name](url), scratch) for name in crawlers[1:]]
            ours = score.Ours(case, url, scratch, options.source.resolve(), options.spare_requests)
            first = ours.first()
            for name, result in zip(crawlers, [first, *theirs], strict=True):
                totals[name].update(_counts(result), requests=result.crawl.requests, pages=result.pages)
            dated = sum(
                lastmod is not None for target, lastmod in first.crawl.listed.items() if target not in first.junk
            )
            dates = ", ".join(filter(None, [f"{dated:,} dated", _dates(_counts(first))]))
            yield [case.name, first.pages, *map(_cell, [first, *theirs]), dates]
            if options.verbose:
                _explain(first)
            right = first.verdict == "right"
            for night, result in islice(ours.nights(first), options.nights) if first.crawl.exit_code == 0 else ():
                counts = _counts(result)
                yield [f"... {night.name}", result.pages, _cell(result), *[""] * len(theirs), _dates(counts)]
                if options.verbose:
                    _explain(result)
                totals["ours"].update({fault: counts[fault] for fault in _FAULTS[2:]})
                right &= result.verdict == "right"
            totals["ours"]["right"] += right
            for name, result in zip(crawlers[1:], theirs, strict=True):
                totals[name]["right"] += result.verdict == "right"
    total = "{0[missed]:,} / {0[junk]:,} / {0[requests]:,}, {0[right]} of {1} right"
    cells = [total.format(totals[name], len(chosen)) for name in crawlers]
    yield ["total", totals["ours"]["pages"], *cells, _dates(totals["ours"])]


def _counts(result: score.Score) -> dict[str, int]:
    return {fault: len(getattr(result, fault)) for fault in _FAULTS}


def _cell(result: score.Score) -> str:
    return f"{len(result.missed):,} / {len(result.junk):,} / {result.crawl.requests:,}, {result.verdict}"


def _dates(counts: dict[str, int]) -> str:
    return ", ".join(f"{counts[fault]:,} {fault.replace('_', ' ')}" for fault in _FAULTS[2:] if counts[fault])


def _explain(result: score.Score) -> None:
    if result.crawl.exit_code not in (None, result.expected_exit):
        print(*(f"    {line}" for line in result.crawl.output.splitlines()[-_EXAMPLES:]), sep="\n")
    for fault in _FAULTS if result.crawl.listed else ():
        found = sorted(getattr(result, fault).items())
        for target, said in found[:: len(found) // _EXAMPLES + 1]:
            print(f"    {fault.replace('_', ' ')}: {target[:150]}  {said[:250]}")
