"""From a TOML file of many sites to the settings of each."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from crawler.errors import UsageError
from crawler.jobs.many.site_job import failed
from crawler.result import Report
from crawler.settings.load import PREFIX, Values, from_arguments, from_environment, read_config, settings_of
from crawler.settings.options import OPTIONS, Settings, flag_of

_OF_ONE_SITE = ("source", "output", "base_url", "sitemap_url", "robots_file")
_OF_THE_RUN = ("jobs", "cluster", "config", "input")


def load_sites(config: Path, given: Mapping[str, object]) -> tuple[list[Settings | Report], Settings]:
    """The sites, and the settings of the run as a whole. A site that cannot be tried tonight is a failed report."""
    flags, (defaults, tables) = from_arguments(given), read_config(config)
    if not tables:
        raise UsageError(f'{config} names no site. Give each a [[site]] table, with source = "https://example.com".')
    shared = defaults | from_environment()
    if len(tables) > 1:
        _refuse_to_share(shared | flags, config)
    overall = settings_of({name: value for name, value in (shared | flags).items() if name not in _OF_ONE_SITE})
    sites = [_site(shared | table | flags | {"report": table.get("report", ())}) for table in _checked(tables, config)]
    folder = config.parent
    placed = [
        _with_output(site, folder, alone=len(sites) == 1) if isinstance(site, Settings) else site for site in sites
    ]
    _refuse_clashes(placed, overall, config)
    for site, before in zip(placed, sites, strict=True):
        if isinstance(site, Settings) and site.output and site is not before:
            with suppress(OSError):  # that site's build will say so
                site.output.parent.mkdir(parents=True, exist_ok=True)
    return placed, overall


def _refuse_to_share(values: Values, config: Path) -> None:
    for name in values:
        if name in _OF_ONE_SITE or OPTIONS[name].of_one_site:
            key = flag_of(name)[2:]
            secret = "" if name in _OF_ONE_SITE else f' To keep a secret out of the file, write {key}-env = "VARIABLE".'
            raise UsageError(
                f"{key} belongs to one site, and {config} has several. Move it from the flags, the defaults or "
                f"{PREFIX}{name.upper()} into that site's [[site]] table.{secret}"
            )


def _checked(tables: list[Values], config: Path) -> Iterator[Values]:
    for number, table in enumerate(tables, 1):
        where = f"{config}, site {number}"
        if not table.get("source"):
            raise UsageError(f'{where} has no source. Add one, as in source = "https://example.com".')
        if misplaced := [name for name in _OF_THE_RUN if name in table]:
            raise UsageError(f"{where}: {misplaced[0]} is about the whole run. Move it to [defaults].")
        yield table


def _site(values: Values) -> Settings | Report:
    try:
        return settings_of(values)
    except UsageError as error:
        return failed("build", str(values["source"]), str(error), error.exit_code)


def _with_output(site: Settings, folder: Path, *, alone: bool) -> Settings:
    if site.output:
        return site
    name = re.sub(r"[^\w.-]+", "_", (site.base_url or site.source).partition("://")[2]).strip("_.")[:200]
    return replace(site, output=(folder if alone else folder / "sitemaps" / name) / "sitemap.xml")


def _refuse_clashes(sites: list[Settings | Report], overall: Settings, config: Path) -> None:
    writers = {_identity(path): "the run's report" for path in overall.report}
    for number, site in enumerate(sites, 1):
        for path in filter(None, (site.output, *site.report)) if isinstance(site, Settings) else ():
            this = f"site {number}"
            if str(path) == "-":
                raise UsageError(f"{config}: {this} cannot go to standard output. Give its output a file name.")
            if (other := writers.setdefault(_identity(path), this)) != this:
                raise UsageError(f"{config}: {other} and {this} would both write {path}. Give each its own file.")


def _identity(path: Path) -> str:
    return os.path.normcase(os.path.realpath(path))
