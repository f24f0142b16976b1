"""The commands. Each imports what it needs when it runs, so that `--help` is quick."""

import io
import sys
from typing import Any

import click

from crawler.cli.parsing import Command, Program
from crawler.errors import CrawlerError
from crawler.version import __version__

_BUILD = ("Output", "Entries", "Scope", "Network", "State", "Publish", "Talk")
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


@program.command(cls=Command, takes=("output", "state", "config"))
@click.argument("url")
def why(url: str, **options: Any) -> None:
    """Explain what the last build made of one URL.

    \b
    Example:
      sitemap-crawler why https://example.com/missing-page
    """
    from crawler.cli import commands

    commands.why(url, options)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # cron may have no locale
    try:
        program(prog_name="sitemap-crawler")
    except CrawlerError as error:
        from crawler.cli.console import say

        say(f"Error: {error}".split("\n"))
        sys.exit(error.exit_code)
