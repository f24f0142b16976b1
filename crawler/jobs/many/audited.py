"""The settings of each site in an audit."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from crawler.errors import UsageError
from crawler.jobs.audit.grading import EarlierAudit, audit_of, read_audits, require_known_checks
from crawler.jobs.audit.job import QUICK_WRITES_NOTHING
from crawler.jobs.many.job import refuse_to_force
from crawler.jobs.many.site_job import without_source
from crawler.jobs.many.site_list import read_site_list
from crawler.jobs.many.sites_file import PUBLISHING, has_sites, is_sites_file, load_sites, settings_for
from crawler.settings.load import from_arguments, load_settings, settings_of
from crawler.settings.options import Settings, flag_of
from crawler.urls.normal import split_url
from crawler.urls.site import bare_host
from crawler.urls.typed import as_file_name

_OF_ONE_SITE = ("user", "header", "base_url", "sitemap_url", "sitemap")


def audited_sites(sources: Sequence[str], given: Mapping[str, object]) -> tuple[list[Settings], Settings]:
    """The sites, each once, and the settings of the whole audit. A site that is no address has that as its `fault`."""
    config = Path(sources[0]) if len(sources) == 1 and is_sites_file(sources[0]) else has_sites(given)
    if config:  # each has its own scope and login, and the addresses choose among them
        only = [source for source in sources if not is_sites_file(source)] or given.get("only")
        sites, overall = load_sites(config, {**given, "output": None, "only": only}, PUBLISHING)
        if overall.input:
            raise UsageError(f"Give either the sites file {config} or a list with -i.")
    else:
        overall = load_settings(None, given)
        sites = _named([*sources, *(read_site_list(overall.input) if overall.input else ())], overall)
    overall = _for_audit(overall, given)
    _check_shared(overall)
    refuse_to_force(overall, sites)
    earlier = read_audits(overall.compare) if overall.compare else []
    return [_one_of_several(site, overall, earlier) for site in sites], overall


def _named(sources: list[str], overall: Settings) -> list[Settings]:
    if not sources:
        raise UsageError("Name the sites, or give a list of them with -i.")
    sites: dict[str, Settings] = {}
    for source in sources:
        try:
            site = settings_of(vars(overall) | {"source": source, "input": None})
        except UsageError as error:
            sites[source] = without_source(overall, source, str(error))
        else:
            sites.setdefault(_file_name(site.source), site)
    return list(sites.values())


def audited_site(source: str | None, given: Mapping[str, object]) -> Settings:
    site = _for_audit(settings_for(source, given, PUBLISHING), given)
    return _served(site) if has_sites(given) else site


def _for_audit(settings: Settings, given: Mapping[str, object]) -> Settings:
    """An output in the environment or the file is build's, and no audit is to replace it unasked."""
    return replace(settings, output=from_arguments(given).get("output"))


def _served(settings: Settings) -> Settings:
    """A site that is built from a folder is audited where it is served."""
    return (
        replace(settings, source=settings.base_url, base_url=None)
        if settings.is_folder and settings.base_url
        else settings
    )


def _one_of_several(settings: Settings, overall: Settings, earlier: list[EarlierAudit]) -> Settings:
    if settings.fault:
        return settings
    settings = _served(settings)
    if settings.compare == overall.compare and not audit_of(settings, earlier):  # a new client
        settings = replace(settings, compare=None)
    return replace(settings, report=(), output=overall.output and overall.output / _file_name(settings.source))


def _check_shared(overall: Settings) -> None:
    require_known_checks(overall)
    for name in _OF_ONE_SITE:
        if getattr(overall, name):
            raise UsageError(f"{flag_of(name)} belongs to one site, and this is an audit of several. Audit it alone.")
    if overall.output and not overall.output.is_dir():
        raise UsageError(f"With several sites, -o names a folder that exists, and {overall.output} is not one.")
    if overall.output and overall.quick:
        raise UsageError(QUICK_WRITES_NOTHING)


def _file_name(url: str) -> str:
    """The same for a site under either scheme, with or without `www.`."""
    origin, target = split_url(url)
    return as_file_name(bare_host(origin) + target.rstrip("/"))[:200] + ".xml"
