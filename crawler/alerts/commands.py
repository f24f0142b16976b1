"""The command lines that alerts and `status` offer. Each works in any folder, and holds no secret."""

import shlex
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from crawler.report.text import printable
from crawler.settings.options import OPTIONS, Settings, flag_of
from crawler.store.outputs import output_name
from crawler.store.run_log import Commands

PROGRAM = "sitemap-crawler"

# These say how one run went about it, and not what the sitemap is to hold.
_OF_ONE_RUN = {"force", "fresh", "dry_run", "report", "quick"}
_OF_THE_SITEMAP = ("Output", "Entries", "Scope", "Network", "State", "Publish")
_OPTIONS = [name for name, option in OPTIONS.items() if option.group in _OF_THE_SITEMAP and name not in _OF_ONE_RUN]
# An endpoint may hold a token, and the other options for publishing are of no use without the secret ones.
_WITHHELD = {name for name in _OPTIONS if OPTIONS[name].secret or OPTIONS[name].group == "Publish"} - {"robots_file"}


def commands_of(site: Settings) -> Commands:
    """The commands for one output. A forced build needs all its options, or it would write another sitemap."""
    site = replace(site, output=Path(output_name(site)))
    place = _line(*_flags(site, "output", "state"))
    if site.sites_file:
        return Commands(f"{run_command(site.sites_file, site)} {_line('--only', site.chosen_as)}", place)
    given = [name for name in _OPTIONS if getattr(site, name) != getattr(Settings, name)]
    source = site.source.removeprefix("https://") if site.may_use_http else site.source
    flags = _flags(site, *(name for name in given if name not in _WITHHELD))
    withheld = [flag_of(name) for name in given if name in _WITHHELD]
    return Commands(_line(PROGRAM, source, *flags), place, withheld)


def run_command(sites_file: Path, settings: Settings) -> str:
    return _line(PROGRAM, "run", str(sites_file.absolute()), *_flags(settings, "state"))


def _flags(settings: Settings, *names: str) -> Iterator[str]:
    for name in names:
        match getattr(settings, name):
            case None:
                pass
            case True:
                yield flag_of(name)
            case value:
                for each in value if OPTIONS[name].repeatable else [value]:
                    is_file = isinstance(each, Path) and str(each) != "-"
                    yield from (flag_of(name), str(each.absolute() if is_file else each))


def _line(*words: str) -> str:
    return printable(shlex.join(words))
