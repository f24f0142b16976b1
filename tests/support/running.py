"""Running the product, and reading what it wrote."""

import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import crawler

COMMAND = [sys.executable, "-m", "crawler"]


def cli(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, **options)


def target_of(url):
    return url.removeprefix("{}://{}".format(*urlsplit(url)))


def listed(path="sitemap.xml"):
    """The targets in a sitemap, in its order."""
    return [target_of(entry.loc) for entry in crawler.read_sitemap(path)]


def lastmods(path="sitemap.xml"):
    entries = crawler.read_sitemap(path)
    return {target_of(entry.loc): entry.lastmod and entry.lastmod.isoformat() for entry in entries}


def reasons(report):
    """Why each target was left out."""
    return {target_of(row.url): row.reason for row in report.urls() if not row.listed}


def findings(report, check):
    return [target_of(finding.url) for finding in report.findings if finding.check == check]


def crawl(site, start="/", **options):
    """Build, and return the listed targets as a set."""
    crawler.build(site.url + start, **options)
    return set(listed(options.get("output", "sitemap.xml")))


def contents(folder="."):
    return {path.name: path.read_bytes() for path in Path(folder).glob("sitemap*")}
