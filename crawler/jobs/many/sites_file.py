"""A TOML file of many sites: the settings of each, and the choice of some."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from crawler.errors import UsageError
from crawler.jobs.many.site_job import without_source
from crawler.settings.load import (
    PREFIX,
    Values,
    from_arguments,
    from_environment,
    load_settings,
    read_config,
    settings_of,
    suggestion,
)
from crawler.settings.options import OPTIONS, Settings, flag_of
from crawler.settings.source import host_of, without_password
from crawler.store.outputs import output_name
from crawler.urls.typed import as_file_name

# Keys that a command may do without, so that it needs none of the variables that only cron has.
PUBLISHING = frozenset(name for name, option in OPTIONS.items() if option.group in ("Publish", "Alerts")) | {"report"}
SECRETS = frozenset(name for name, option in OPTIONS.items() if option.secret)

_OF_ONE_SITE = ("source", "name", "output", "base_url", "sitemap_url", "robots_file")
_OF_THE_RUN = ("config", "input", *(name for name, option in OPTIONS.items() if option.group == "Several sites"))


class _Table:
    """One `[[site]]` with the defaults filled in. It can be chosen even if some of its values are wrong."""

    def __init__(self, number: int, settings: Settings, typed_source: str) -> None:
        """`settings` has the values that are right, and no source if that is wrong."""
        self.number, self.settings, self._typed_source = number, settings, typed_source
        self.tags = _folded(settings.tags)
        hosts = _folded([host_of(typed_source), host_of(settings.base_url or "")])
        self.hosts = hosts | {re.sub(r":\d+$", "", host) for host in hosts}  # with and without the port
        # The output is the last resort, for sites that have no name and share a host.
        self.callings = [*filter(None, (settings.name, host_of(typed_source), output_name(settings)))]
        self.names = _folded(self.callings) | self.hosts

    def site(self) -> Settings:
        site = self.settings
        label = self._typed_source or site.name or f"site {self.number}"
        return site if site.source else without_source(site, label, site.fault)


class SitesFile:
    """The sites of a file, and the settings of the whole run. A site that is wrong has a `fault`."""

    def __init__(self, path: Path, given: Mapping[str, object], without: Collection[str] = ()) -> None:
        self.path, self._flags = path, from_arguments(given)
        self.tables, self.overall = _read(path, self._flags, without)

    @property
    def sites(self) -> list[Settings]:
        return [table.site() for table in self.tables]

    def called(self) -> set[Path | None]:
        """The outputs of the sites that `--only` calls by name or host, and not by a tag."""
        words = readings_of(self.overall.only)
        return {table.settings.output for table in self.tables if table.names & words}

    def chosen(self) -> list[Settings]:
        """The sites that `--only` chooses."""
        tables = _chosen(self.tables, self.overall.only, self.path)
        if len(tables) > 1:
            _refuse_to_share(self._flags, self.path)
        return [table.site() for table in tables]


def is_sites_file(word: str) -> bool:
    """No top-level domain is called .toml."""
    return word.lower().endswith(".toml") and "://" not in word


def load_sites(
    config: Path, given: Mapping[str, object], without: Collection[str] = ()
) -> tuple[list[Settings], Settings]:
    """The sites that `--only` chooses, and the settings of the whole run."""
    file = SitesFile(config, given, without)
    return file.chosen(), file.overall


def has_sites(given: Mapping[str, object]) -> Path | None:
    """The file of `--config`, if it has `[[site]]` tables."""
    config: Path | None = (from_environment() | from_arguments(given)).get("config")
    return config if config and read_config(config)[1] else None


def settings_for(url: str | None, given: Mapping[str, object], without: Collection[str] = ()) -> Settings:
    """As `load_settings`, but `--config` may be a file of many sites: `--only`, or the URL, then says which."""
    if not (config := has_sites(given)):
        return load_settings(url, given)
    tables, overall = _read(config, from_arguments(given), without)
    chosen = _chosen(tables, overall.only, config)
    if not url:
        return _the_one(chosen, config)
    candidates = chosen if overall.only else tables
    if serving := [table for table in candidates if host_of(url) in table.hosts]:
        chosen = [max(serving, key=lambda table: _fit(table.settings, url))]
    elif not overall.only:
        raise UsageError(f"{config} has no site on {host_of(url)}. Choose one with --only.")
    site = _the_one(chosen, config)
    # A staging copy's login is not for the public site.
    own = {} if host_of(url) == host_of(site.source) else {"user": None, "header": (), "base_url": None}
    return settings_of(vars(site) | own | from_arguments(given) | {"source": url})


def _the_one(tables: list[_Table], config: Path) -> Settings:
    if len(tables) != 1:
        raise UsageError(f"This is for one site, and {len(tables)} of {config} are chosen. Name one with --only.")
    if (site := tables[0].settings).fault:
        raise UsageError(site.fault)
    return site


def _read(config: Path, flags: Values, without: Collection[str]) -> tuple[list[_Table], Settings]:
    defaults, own = read_config(config)
    if not own:
        raise UsageError(f'{config} names no site. Give each a [[site]] table, with source = "https://example.com".')
    shared = _except(defaults | from_environment(), without)
    if flags.get("check"):  # the default report is the last run's, and is not to be replaced
        shared.pop("report", None)
    overall = settings_of(_except(shared | flags, _OF_ONE_SITE))
    if len(own) > 1:
        _refuse_to_share(shared, config)
    tables = []
    for number, table in enumerate(own, 1):
        values = shared | _except(table, without) | flags
        if "report" not in without:  # a shared report is the run's, and the table's is its own
            values["report"] = table.get("report", ())
        site = _site(values, _fault_in(table, f"{config}, site {number}"))
        folder = config.parent if len(own) == 1 else default_folder(config, site)
        source = source if isinstance(source := values.get("source"), str) else ""
        tables.append(_Table(number, replace(site, output=site.output or folder / "sitemap.xml"), source))
    if not flags.keys() & _OF_ONE_SITE:
        _fail_clashes(tables, overall, config)
    _name_uniquely(tables, config)
    return tables, overall


def _except(values: Values, names: Collection[str]) -> Values:
    return {name: value for name, value in values.items() if name not in names}


def _folded(words: Iterable[str | None]) -> set[str]:
    return {word.casefold() for word in words if word}


def _refuse_to_share(values: Values, config: Path) -> None:
    for name in values:
        if name in _OF_ONE_SITE or OPTIONS[name].of_one_site:
            key = flag_of(name)[2:]
            secret = f' To keep a secret out of the file, write {key}-env = "VARIABLE".' if name in SECRETS else ""
            raise UsageError(
                f"{key} belongs to one site, and {config} has several. Move it from the flags, the defaults or "
                f"{PREFIX}{name.upper()} into that site's [[site]] table.{secret}"
            )


def _fault_in(table: Values, where: str) -> str | None:
    if not table.get("source"):
        return f'{where} has no source. Add one, as in source = "https://example.com".'
    if misplaced := [name for name in _OF_THE_RUN if name in table]:
        return f"{where}: {misplaced[0]} is about the whole run. Move it to [defaults]."
    if str(table.get("output")) == "-":
        return f"{where} cannot go to standard output. Give its output a file name."
    return None


def _site(values: Values, fault: str | None) -> Settings:
    wrong = {name: str(value) for name, value in values.items() if isinstance(value, UsageError)}
    values = _except(values, wrong) | {"fault": " ".join(wrong.values()) or fault}
    try:
        return settings_of(values)
    except UsageError as error:
        return settings_of(values | {"source": "", "fault": values["fault"] or str(error)})


def default_folder(config: Path, settings: Settings) -> Path:
    """Where one of several sites is written if it has no `output`."""
    name = as_file_name((settings.base_url or settings.source).partition("://")[2], squeeze=True).strip("_.")[:200]
    return config.parent / "sitemaps" / name


def _fail_clashes(tables: list[_Table], overall: Settings, config: Path) -> None:
    """Of two sites that would write one file, neither can be preferred."""
    writers: dict[str, set[str]] = defaultdict(set)
    files = [(table, path) for table in tables for path in _files_of(table)]
    for path in overall.report:
        writers[_identity(path)].add("the run's report")
    for table, path in files:
        writers[_identity(path)].add(f"site {table.number}")
    for table, path in files:
        if len(names := sorted(writers[_identity(path)])) > 1:
            both = " and ".join(names[:2])
            fault = f"{config}: {both} would both write {path}. Give each its own file."
            table.settings = replace(table.settings, fault=fault)


def _files_of(table: _Table) -> Iterator[Path]:
    if (site := table.settings).enabled and not site.fault:
        yield from filter(None, (site.output, *site.report))


def _identity(path: Path) -> str:
    return os.path.normcase(os.path.realpath(path))


def _name_uniquely(tables: list[_Table], config: Path) -> None:
    """Give each site the word by which `--only` chooses it and no other."""
    users = Counter(word for table in tables for word in table.names | table.tags)
    for table in tables:
        word = min(table.callings, key=lambda word: max(users[each] for each in readings_of([word])))
        table.settings = replace(table.settings, sites_file=config, chosen_as=word)


def readings_of(only: Iterable[str]) -> set[str]:
    """A word of `--only` may be a name, or an address on a site's host."""
    return {reading for word in only for reading in (word.casefold(), host_of(word))}


def _chosen(tables: list[_Table], only: Collection[str], config: Path) -> list[_Table]:
    """A site that is called by its name or host is chosen although it is not enabled."""
    known = {word for table in tables for word in table.names | table.tags}
    for word in only:
        if known.isdisjoint(readings_of([word])):
            raise UsageError(
                f"No site in {config} has the name, tag or host {without_password(word)!r}.{suggestion(word, known)}"
            )
    words = readings_of(only)

    def is_chosen(table: _Table) -> bool:
        return bool(table.names & words or (table.settings.enabled and (not only or table.tags & words)))

    return list(filter(is_chosen, tables))


def _fit(settings: Settings, url: str) -> int:
    """Of a host's sites, the one in the deepest folder above the URL has it."""
    path = url.split("://")[-1].partition("/")[2]
    folders = [start.split("/", 3)[-1].rpartition("/")[0] for start in (settings.start_url, settings.base_url) if start]
    return max((len(folder) for folder in folders if path.startswith(folder)), default=-1)
