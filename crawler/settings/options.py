"""The options. Each is defined here alone."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from crawler.settings import values
from crawler.settings.values import PatternValue, count, one_of, path, pattern, positive, rule, switch, text
from crawler.sitemap.entry import CHANGEFREQS, MAX_BYTES_PER_FILE, MAX_URLS_PER_FILE
from crawler.version import PRODUCT_TOKEN, __version__

DEFAULT_MAX_SECONDS = 20 * 3600


@dataclass(frozen=True)
class Option:
    """The declaration of one option: its help, and how its value is read."""

    group: str
    parse: Callable[[Any], object]
    metavar: str
    help: str
    short: str | None
    repeatable: bool
    secret: bool
    of_one_site: bool  # a credential, which several sites may not share


def _group(group: str) -> Callable[..., Any]:
    def option(
        default: object, parse: Callable[[Any], object], metavar: str, help: str, short: str | None = None, *,
        secret: bool = False, of_one_site: bool = False,
    ) -> Any:  # fmt: skip
        described = Option(group, parse, metavar, help, short, default == (), secret or of_one_site, of_one_site)
        return field(default=default, repr=not described.secret, metadata={"option": described})

    return option


_output, _entries, _scope, _network, _state, _publish, _audit, _many, _talk = map(
    _group, ("Output", "Entries", "Scope", "Network", "State", "Publish", "Audit", "Several sites", "Talk")
)
_alerts = _group("Alerts")
_site = _group("Site")  # keys of a [[site]] table, which no command has as flags


# fmt: off
@dataclass(frozen=True, kw_only=True)
class Settings:
    """The value of every option for one site."""

    source: str = ""  # a URL without credentials, or a folder
    may_use_http: bool = False  # the source was typed without a scheme
    fault: str | None = None  # what is wrong with its [[site]] table, so that it must not be crawled
    sites_file: Path | None = None  # the file that has its table
    chosen_as: str = ""  # the word by which --only chooses it there, and no other site

    output: Path | None = _output(None, path, "PATH",
        "Default sitemap.xml. Also .xml.gz, .txt, .rss, .atom, .html; - is standard output.", "-o")
    base_url: str | None = _output(None, values.base_url, "URL",
        "The public address to write, if it is not the one crawled.")
    sitemap_url: str | None = _output(None, values.web_url, "URL",
        "Where the file will be served, if not at the root.")
    max_urls_per_file: int = _output(MAX_URLS_PER_FILE, count(1, MAX_URLS_PER_FILE), "N",
        "Split at fewer than 50,000 URLs.")
    max_bytes_per_file: int = _output(MAX_BYTES_PER_FILE, count(256, MAX_BYTES_PER_FILE), "N",
        "Split at less than 50 MiB.")
    split_by: str | None = _output(None, one_of("section", "language"), "section|language",
        "Give each its own files.")
    add_sitemap: tuple[str, ...] = _output((), values.web_url, "URL", "Name this sitemap in the index too.")
    clean_urls: bool = _output(False, switch, "", "Of a folder: about.html is /about.")
    report: tuple[Path, ...] = _output((), path, "FILE", "Write a .json, .csv or .html report.")
    dry_run: bool = _output(False, switch, "", "Crawl and report, but write and send no sitemap.")
    force: bool = _output(False, switch, "", "Write a result that the guard would hold back.")

    changefreq: tuple[PatternValue, ...] = _entries((), rule(one_of(*CHANGEFREQS)), "RULE",
        "auto, VALUE or PATTERN=VALUE.")
    priority: tuple[PatternValue, ...] = _entries((), rule(values.priority), "RULE", "auto, VALUE or PATTERN=VALUE.")
    documents: bool = _entries(False, switch, "", "List PDF and office files too.")
    links_only: bool = _entries(False, switch, "", "Take no seeds from the site's own sitemaps and feeds.")
    images: bool = _entries(False, switch, "", "Add each page's images.")
    videos: bool = _entries(False, switch, "", "Add each page's videos.")
    hreflang: bool = _entries(False, switch, "", "Add each page's language alternates.")
    news: str | None = _entries(None, values.prose, "NAME", "Also write a news sitemap for this publication.")

    include: tuple[str, ...] = _scope((), pattern, "PATTERN", "Fetch only these, and the start page.")
    exclude: tuple[str, ...] = _scope((), pattern, "PATTERN", "Do not fetch these.")
    unlist: tuple[str, ...] = _scope((), pattern, "PATTERN", "Crawl these, but do not list them.")
    no_trap: tuple[str, ...] = _scope((), pattern, "PATTERN", "Never leave these out as a trap, a variant or empty.")
    content: tuple[str, ...] = _scope((), values.selector, "SELECTOR", "Where a page's own content is, in CSS.")
    ignore_content: tuple[str, ...] = _scope((), values.selector, "SELECTOR", "What is no part of a page's content.")
    drop_param: tuple[str, ...] = _scope((), text, "NAME", "Remove this query parameter from URLs.")
    seed: tuple[str | Path, ...] = _scope((), values.place, "FILE_OR_URL",
        "Also check the pages of this URL list or sitemap.")
    max_depth: int | None = _scope(None, count(0), "N", "Go at most this many clicks from the start.", "-d")
    max_pages: int | None = _scope(None, count(1), "N", "List at most this many pages.")
    max_time: float = _scope(DEFAULT_MAX_SECONDS, positive, "SECONDS",
        "Stop after this long, and go on next time. Default 20 hours.")
    ignore_robots: bool = _scope(False, switch, "", "Fetch what robots.txt forbids.")
    ignore_noindex: bool = _scope(False, switch, "", "List noindex pages, and follow their links.")
    follow_nofollow: bool = _scope(False, switch, "", "Follow nofollow links.")
    render: str = _scope("auto", one_of("auto", "always", "never"), "WHEN",
        "Run pages in a browser: auto (those that need it), always or never.")
    browser: Path | None = _scope(None, path, "PATH", "The Chromium to render with, if it is not on PATH.")

    concurrency: int = _network(8, count(1, 1000), "N", "At most this many requests at once. Default 8.", "-c")
    rate: float | None = _network(None, positive, "N", "At most this many requests a second.")
    timeout: float = _network(30.0, positive, "SECONDS", "For a whole response. Default 30.")
    retries: int = _network(3, count(0, 100), "N", "Further attempts after a transient failure. Default 3.")
    user_agent: str = _network(f"Mozilla/5.0 (compatible; {PRODUCT_TOKEN}/{__version__})", text, "TEXT",
        "The User-Agent to send.", "-A")
    header: tuple[tuple[str, str], ...] = _network((), values.header, "'NAME: VALUE'",
        "Send this header, to the site only.", "-H", of_one_site=True)
    user: str | None = _network(None, values.credentials, "NAME:PASSWORD",
        "Basic authentication, for the site only.", of_one_site=True)
    proxy: str | None = _network(None, values.proxy, "URL",
        "An HTTP proxy. Default: the usual variables.", "-x", secret=True)
    resolve: tuple[str, ...] = _network((), values.pin, "HOST:PORT:ADDRESS",
        "Connect to this address, as to the server behind a CDN.")
    cacert: Path | None = _network(None, path, "FILE", "Also trust the certificates in this PEM file.")
    insecure: bool = _network(False, switch, "", "Do not verify TLS certificates.", "-k")

    state: Path | None = _state(None, path, "DIR", "Where runs are remembered. Default: your state folder.")
    fresh: bool = _state(False, switch, "", "Fetch everything again, keeping the dates and the guard.")
    quick: bool = _state(False, switch, "", "Ask only the pages that lead to new ones.")
    config: Path | None = _state(None, path, "FILE", "Read options from this TOML file.")

    publish: str | None = _publish(None, text, "URL",
        "Upload to this ftp://, ftps://, sftp:// or s3:// folder.", of_one_site=True)
    ssh_key: Path | None = _publish(None, path, "FILE", "The private key for SFTP.")
    known_hosts: Path | None = _publish(None, path, "FILE", "The trusted host keys for SFTP.")
    s3_key: str | None = _publish(None, values.credentials, "ID:SECRET", "The access key for S3.", secret=True)
    s3_endpoint: str | None = _publish(None, text, "URL", "An S3 server other than Amazon's.")
    s3_region: str | None = _publish(None, text, "NAME", "The bucket's region.")
    robots_file: Path | None = _publish(None, path, "PATH", "Keep the Sitemap: line in this robots.txt.")
    indexnow_key: str | None = _publish(None, text, "KEY", "Send changed URLs to IndexNow.", secret=True)
    google_credentials: Path | None = _publish(None, path, "FILE", "Submit to Google Search Console.")
    bing_key: str | None = _publish(None, text, "KEY", "Submit to Bing.", secret=True)
    yandex_token: str | None = _publish(None, text, "TOKEN", "Submit to Yandex.", secret=True)
    baidu_token: str | None = _publish(None, text, "TOKEN", "Push new URLs to Baidu.", secret=True)
    ping: tuple[str, ...] = _publish((), text, "URL", "Ping an engine that takes ?sitemap=.", secret=True)
    indexnow_endpoint: str | None = _publish(None, text, "URL", "Another IndexNow address.")
    google_endpoint: str | None = _publish(None, text, "URL", "Another address for Google's API.")
    bing_endpoint: str | None = _publish(None, text, "URL", "Another address for Bing's API.")
    yandex_endpoint: str | None = _publish(None, text, "URL", "Another address for Yandex's API.")
    baidu_endpoint: str | None = _publish(None, text, "URL", "Another address for Baidu's push.")

    alert: tuple[str, ...] = _alerts((), text, "URL",
        "Send alerts to this Apprise address: mailto://, slack://, ...", secret=True)
    heartbeat: str | None = _alerts(None, values.whole_url, "URL",
        "Fetch this after each successful run.", secret=True)

    input: Path | None = _audit(None, path, "FILE", "Read the sites from a list or a spreadsheet export.", "-i")
    sitemap: tuple[str | Path, ...] = _audit((), values.place, "URL_OR_FILE", "Audit this sitemap, not those found.")
    ignore_check: tuple[str, ...] = _audit((), text, "NAME", "Leave out the findings of this check.")
    fail_on: str = _audit("error", one_of("error", "warning", "never"), "WHAT",
        "What gives exit 3: error (the default), warning or never.")
    compare: Path | None = _audit(None, path, "OLD.json", "Say what is new and what was fixed since this report.")

    only: tuple[str, ...] = _many((), values.prose, "NAME", "Only the sites with this name, tag or host.")
    failed: bool = _many(False, switch, "", "Only the sites whose last run did not succeed.")
    check: bool = _many(False, switch, "", "Test the file, folders, secrets and upload logins. Crawl nothing.")
    jobs: int | None = _many(None, count(1, 1000), "N", "Work on at most this many sites at once.")
    cluster: str | None = _many(None, text, "ADDRESS", "Do the work on this Dask scheduler's cluster.")

    name: str | None = _site(None, values.prose, "NAME", "What --only and the messages call the site.")
    tags: frozenset[str] = _site(frozenset(), values.words, "TAGS", "Words that --only chooses several sites by.")
    enabled: bool = _site(True, switch, "", "False leaves the site out of every run.")
    every: float | None = _site(None, values.duration, "TIME", "Skip the site if it succeeded more recently.")
    quick_every: float | None = _site(None, values.duration, "TIME", "Make quick runs between the full ones.")

    quiet: bool = _talk(False, switch, "", "Print nothing on success but new alerts.", "-q")
    verbose: bool = _talk(False, switch, "", "Print every request.", "-v")
    # fmt: on

    @property
    def is_folder(self) -> bool:
        return not self.source.startswith(("http://", "https://"))

    @property
    def start_url(self) -> str:
        return (self.base_url or "") if self.is_folder else self.source

    @property
    def site_headers(self) -> tuple[tuple[str, str], ...]:
        if not self.user:
            return self.header
        secret = b64encode(self.user.encode(errors="surrogateescape")).decode()
        return (*self.header, ("Authorization", f"Basic {secret}"))


OPTIONS: dict[str, Option] = {item.name: item.metadata["option"] for item in fields(Settings) if item.metadata}


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")
