"""The commands. Each imports what it needs when it runs, so that `--help` is quick."""

import gc
import io
import sys
from typing import Any

import click

from crawler.cli.parsing import Command, Program
from crawler.errors import CrawlerError
from crawler.version import __version__

_BUILD = ("Output", "Entries", "Scope", "Network", "State", "Publish", "Alerts", "Talk")
_AUDIT = (
    *("output", "base_url", "sitemap_url", "report", "force", "documents", "images", "videos", "hreflang"),
    *("Scope", "Network", "config", "quick", "Audit", "only", "jobs", "cluster", "Talk"),
)
_CHECK = ("report", "ignore_check", "fail_on", "max_time", "Network", "config", "Talk")
_RUN = ("report", "dry_run", "force", "max_time", "state", "fresh", "quick", "Alerts", "Several sites", "Talk")
_ROLLBACK = (
    *("output", "base_url", "timeout", "proxy", "cacert", "insecure"),
    *("state", "config", "Publish", "only", "quiet"),
)
_AUDIT_HELP = {
    "quick": "No crawl: check the sitemaps and a sample of their URLs.",
    "output": "Also write the right sitemap here. With several sites, a folder.",
    "max_time": "Stop after this long, and report what was seen. Default 20 hours.",
}
_ROLLBACK_HELP = {"output": "The sitemap, as it was given to build.", "quiet": "Print nothing on success."}
_STATUS_HELP = {
    "output": "Only this output.",
    "report": "Also write a .json, .html or .prom file.",
    "quiet": "Print only what needs attention.",
}
_EPILOG = """A PATTERN is matched against the path and query as in robots.txt: a prefix, with * and a closing $.
re: starts a regular expression. Options can also come from the environment (SITEMAP_CRAWLER_USER) or --config."""


@click.group(cls=Program, epilog=_EPILOG, subcommand_metavar="[COMMAND] SOURCE")
@click.version_option(__version__, message="sitemap-crawler %(version)s")
def program() -> None:
    """Crawl a site and build, audit and publish its XML sitemaps.

    \b
    Examples:
      sitemap-crawler https://example.com
      sitemap-crawler example.com -o /var/www/sitemap.xml --exclude /search -q
      sitemap-crawler ./public --base-url https://example.com
      sitemap-crawler audit example.com --report audit.html
      sitemap-crawler why https://example.com/missing-page

    The options below are build's. COMMAND --help shows another command's, and --version the version.
    """


@program.command(cls=Command, takes=_BUILD, epilog=_EPILOG)
@click.argument("source", required=False)
def build(source: str | None, **options: Any) -> None:
    """Crawl and write the sitemap (the default command).

    SOURCE is a URL, a host name, or a folder of built pages with --base-url.

    \b
    Examples:
      sitemap-crawler https://example.com
      sitemap-crawler https://staging.example.com --base-url https://example.com --user me:secret
    """
    from crawler.cli import commands

    commands.build(source, options)


@program.command(cls=Command, takes=_AUDIT, reworded=_AUDIT_HELP, epilog=_EPILOG)
@click.argument("urls", nargs=-1, metavar="URL...")
def audit(urls: tuple[str, ...], **options: Any) -> None:
    """Find a site's sitemaps, check them, and compare them with a crawl.

    \b
    Examples:
      sitemap-crawler audit example.com --report audit.html
      sitemap-crawler audit example.com -o sitemap.xml
      sitemap-crawler audit sites.toml --only shop
      sitemap-crawler audit -i clients.csv --quick --report clients.html
    """
    from crawler.cli import commands

    commands.audit(urls, options)


@program.command(cls=Command, takes=_CHECK, reworded={"max_time": "Give up on a URL's files after this long."})
@click.argument("file_or_url")
def check(file_or_url: str, **options: Any) -> None:
    """Check a sitemap, or an index and its files, against the protocol.

    \b
    Examples:
      sitemap-crawler check public/sitemap.xml
      sitemap-crawler check https://example.com/sitemap.xml --report faults.csv
    """
    from crawler.cli import commands

    commands.check(file_or_url, options)


@program.command(cls=Command, takes=_RUN)
@click.argument("file")
def run(file: str, **options: Any) -> None:
    """Build every site of a TOML file.

    FILE has a [defaults] table, and a [[site]] table with a source for each site. Any long option of build is a key.

    \b
    Example:
      sitemap-crawler run sites.toml --jobs 4 --report night.html -q
    """
    from crawler.cli import commands

    commands.run(file, options)


@program.command(cls=Command, takes=("output", "report", "state", "config", "only", "quiet"), reworded=_STATUS_HELP)
@click.argument("file_or_url", required=False)
def status(file_or_url: str | None, **options: Any) -> None:
    """Show how each site stands, from the state alone.

    It shows the sites of a TOML file, one site with its recent runs, or all that the state knows.

    \b
    Examples:
      sitemap-crawler status sites.toml --report status.html
      sitemap-crawler status example.com
    """
    from crawler.cli import commands

    commands.status(file_or_url, options)


@program.command(cls=Command, takes=_ROLLBACK, reworded=_ROLLBACK_HELP)
@click.argument("url", required=False)
def rollback(url: str | None, **options: Any) -> None:
    """Put back the sitemap before the last one written, with no crawl.

    \b
    Examples:
      sitemap-crawler rollback https://example.com -o /var/www/sitemap.xml
      sitemap-crawler rollback sites.toml --only shop
    """
    from crawler.cli import commands

    commands.rollback(url, options)


@program.command(cls=Command, takes=("output", "state", "config", "only"))
@click.argument("url")
def why(url: str, **options: Any) -> None:
    """Explain what the last build made of one URL.

    \b
    Example:
      sitemap-crawler why https://example.com/missing-page
    """
    from crawler.cli import commands

    commands.why(url, options)


@program.command(
    cls=Command, takes=("output", "state", "config", "only", "verbose"), reworded={"verbose": "Show every pattern."}
)
@click.argument("url")
def patterns(url: str, **options: Any) -> None:
    """Show the site's URL patterns, and what the last build made of each.

    \b
    Example:
      sitemap-crawler patterns example.com
    """
    from crawler.cli import commands

    commands.patterns(url, options)


def main() -> None:
    gc.disable()  # imports leave no garbage, and a job turns it on again
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # cron may have no locale
    try:
        program(prog_name="sitemap-crawler")
    except CrawlerError as error:
        from crawler.cli.console import say

        say(f"Error: {error}".split("\n"))
        sys.exit(error.exit_code)
    finally:
        gc.freeze()  # spares the exit a last walk over every object
