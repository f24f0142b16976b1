"""The settings of each site in an audit of several."""

import re
from collections.abc import Iterable
from dataclasses import replace

from crawler.errors import UsageError
from crawler.jobs.audit.job import QUICK_WRITES_NOTHING
from crawler.jobs.many.site_job import failed
from crawler.jobs.many.site_list import read_site_list
from crawler.result import Report
from crawler.settings.load import settings_of
from crawler.settings.options import Settings, flag_of
from crawler.urls.normal import split_url
from crawler.urls.site import bare_host

_OF_ONE_SITE = ("user", "header", "base_url", "sitemap_url")


def audited_sites(sources: Iterable[str], overall: Settings) -> list[Settings | Report]:
    """Each site once. One that is no address is a report of that."""
    _check_shared(overall)
    sites: dict[str, Settings | Report] = {}
    for source in [*sources, *(read_site_list(overall.input) if overall.input else ())]:
        try:
            site = settings_of(vars(overall) | {"source": source, "report": (), "input": None})
        except UsageError as error:
            sites[source] = failed("audit", source, str(error), error.exit_code)
        else:
            name = _file_name(site.source)
            sites.setdefault(name, replace(site, output=overall.output and overall.output / name))
    if not sites:
        raise UsageError("Name the sites, or give a list of them with -i.")
    return list(sites.values())


def _check_shared(overall: Settings) -> None:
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
    return re.sub(r"[^\w.-]", "_", bare_host(origin) + target.rstrip("/"))[:200] + ".xml"
