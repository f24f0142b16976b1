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
_GROUPS = ("Output", "Entries", "Scope", "Network", "State", "Publish")
_OF_THE_SITEMAP = {name for name, option in OPTIONS.items() if option.group in _GROUPS} - _OF_ONE_RUN
# An endpoint may hold a token, and the other options for publishing are of no use without the secret ones.
_WITHHELD = {name for name, option in OPTIONS.items() if option.secret or option.group == "Publish"} - {"robots_file"}


def commands_of(settings: Settings) -> Commands:
    """The commands for one output. A forced build needs all its options, or it would write another sitemap."""
    settings = replace(settings, output=Path(output_name(settings)))
    place = _line(*_flags(settings, {"output", "state"}))
    if settings.sites_file:
        return Commands(f"{run_command(settings.sites_file, settings)} {_line('--only', settings.chosen_as)}", place)
    source = settings.source.removeprefix("https://") if settings.may_use_http else settings.source
    withheld = list(map(flag_of, _given(settings, _OF_THE_SITEMAP & _WITHHELD)))
    return Commands(_line(PROGRAM, source, *_flags(settings, _OF_THE_SITEMAP - _WITHHELD)), place, withheld)


def run_command(sites_file: Path, settings: Settings) -> str:
    return _line(PROGRAM, "run", str(sites_file.absolute()), *_flags(settings, {"state"}))


def _given(settings: Settings, names: set[str]) -> list[str]:
    return [name for name in sorted(names) if getattr(settings, name) != getattr(Settings, name)]


def _flags(settings: Settings, names: set[str]) -> Iterator[str]:
    for name in _given(settings, names):
        value = getattr(settings, name)
        for each in value if OPTIONS[name].repeatable else [value]:
            is_file = isinstance(each, Path) and str(each) != "-"
            yield flag_of(name)
            if OPTIONS[name].metavar:
                yield str(each.absolute() if is_file else each)


def _line(*words: str) -> str:
    return printable(shlex.join(words))
