"""Each feature on a small input and on one ten times as large, as a command and as a call. Linux only.

python -m benchmarks.wide [--only WORD]
"""

import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, chdir, contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import crawler
from benchmarks.generated import directives, page_count
from benchmarks.measure import CRAWLER, Run, measure, print_table
from benchmarks.options import is_chosen
from crawler.settings.options import flag_of
from tests.support.nginx import nginx

LEVELS = {1: 3, 10: 4}  # of the generated site, by scale
STATE = "state"
MARKUP = {
    "images": '<img src="/i/${item}a.jpg"><img srcset="/i/${item}b.jpg 1x, /i/${item}c.jpg 2x">',
    "videos": '<video src="/v/$item.mp4" poster="/v/$item.jpg"></video><meta name="description" content="A film">',
    "hreflang": '<link rel="alternate" hreflang="en" href="/p/$item">'
    '<link rel="alternate" hreflang="de" href="https://de.shop.example/p/$item">',
    "news": f'<meta property="article:published_time" content="{datetime.now(UTC).isoformat()}">',
}
CALL = """
import json, sys, crawler
try:
    result = getattr(crawler, sys.argv[1])(sys.argv[2], **json.loads(sys.argv[3]))
except crawler.CrawlerError as error:
    sys.exit(error.exit_code)
sys.exit(result.summary.exit_code if isinstance(result, crawler.Report) else 0)
"""


class Job(NamedTuple):
    """What is timed. It runs in a folder of its own, which its case has prepared."""

    command: str
    source: str
    options: dict[str, Any]
    listed: int  # how many URLs the sitemaps must hold afterwards
    exit_code: int = 0


Case = Callable[[int], AbstractContextManager[Job]]


@contextmanager
def catalogue(scale: int, markup: str = "", rules: str = "", **options: Any) -> Iterator[Job]:
    """Three sections of the generated site. Two of them go once there is a file named `broken`."""
    server = f"""
        root {Path.cwd()};
        rewrite ^/p/[3-9] /gone;
        if (-f $document_root/broken) {{ rewrite ^/p/[12] /gone; }}
        {rules}
        location = /robots.txt {{ }}
        location = /sitemap.xml {{ }}
        {directives(LEVELS[scale]).replace("</main>", f"{markup}</main>")}
    """
    with nginx(server) as origin:
        yield Job("build", f"{origin}/p/", options, 1 + 3 * page_count(LEVELS[scale] - 1))


@contextmanager
def after_a_build(scale: int, command: str, page: str = "") -> Iterator[Job]:
    with catalogue(scale) as job:
        crawler.build(job.source, state=STATE)
        yield job._replace(command=command, source=job.source + page)


@contextmanager
def guard(scale: int) -> Iterator[Job]:
    with after_a_build(scale, "build") as job:
        Path("broken").touch()
        yield job._replace(exit_code=crawler.UntrustedResultError.exit_code)


@contextmanager
def quick(scale: int) -> Iterator[Job]:
    with folder(scale) as job, nginx(f"root {Path.cwd()}/public;") as origin:
        crawler.build(origin, state=STATE)
        Path("public/new.html").write_text("<title>News</title><p>A page that has just come.")
        with Path("public/index.html").open("a") as home:
            home.write('<a href="new.html">News</a>')
        yield Job("build", origin, {"quick": True}, job.listed + 1)


@contextmanager
def sampling(scale: int) -> Iterator[Job]:
    """The views say noindex, so only a sample of each kind is fetched."""
    views = "".join(f'<a href="/p/$item?action={action}">{action}</a>' for action in ("edit", "history", "print"))
    noindex = "if ($args) { return 200 '<meta name=robots content=noindex><title>$args</title>'; }"
    with catalogue(scale, markup=views, rules=noindex) as job:
        yield job


@contextmanager
def resume(scale: int) -> Iterator[Job]:
    with catalogue(scale) as job:
        with suppress(crawler.UntrustedResultError):  # the rate lets it get a third of the way, at most
            crawler.build(job.source, max_time=1, rate=job.listed / 3, state=STATE)
        yield job


@contextmanager
def robots(scale: int, rule: str) -> Iterator[Job]:
    """The site stays the same, so the time should too."""
    rules = "".join(f"Disallow: {rule.format(number)}\n" for number in range(500 * scale))
    Path("robots.txt").write_text(f"User-agent: *\n{rules}")
    with catalogue(10) as job:
        yield job


@contextmanager
def links(scale: int) -> Iterator[Job]:
    """Their targets are excluded, so that the page is timed and not a crawl."""
    anchors = "".join(f'<li><a href="/item/{number}?from=list">Item {number}</a>' for number in range(5_000 * scale))
    Path("index.html").write_text(f"<!doctype html><title>Every item</title><ul>{anchors}</ul>")
    with nginx(f"root {Path.cwd()};") as origin:
        yield Job("build", origin, {"exclude": "/item/"}, 1)


@contextmanager
def folder(scale: int) -> Iterator[Job]:
    count = 300 * scale
    Path("public").mkdir()
    names = ["index.html", *(f"item-{number}.html" for number in range(1, count))]
    for number, name in enumerate(names):
        anchors = "".join(f'<a href="{names[(number + step) % count]}">More</a>' for step in range(40))
        Path("public", name).write_text(f"<title>Item {number}</title><p>Its code is k{number}x.{anchors}")
    yield Job("build", "./public", {"base_url": "https://shop.example"}, count)


@contextmanager
def sites(scale: int) -> Iterator[Job]:
    with ExitStack() as servers:
        origins = [servers.enter_context(nginx(directives(2))) for _ in range(3 * scale)]
        Path("sites.toml").write_text("".join(f'[[site]]\nsource = "{origin}/p/"\n' for origin in origins))
        yield Job("run", "sites.toml", {}, len(origins) * page_count(2))


CASES: dict[str, Case] = {
    "build, 334 pages": catalogue,
    "audit": partial(after_a_build, command="audit"),
    **{f"{form} report": partial(catalogue, report=f"report.{form}") for form in ("json", "csv", "html")},
    "why": partial(after_a_build, command="why", page="222"),
    "patterns": partial(after_a_build, command="patterns"),
    "--quick, with a new page": quick,
    "sampling, with three views of each page": sampling,
    "resume": resume,
    "the guard": guard,
    **{name: partial(catalogue, markup=MARKUP[name], **{name: name != "news" or "The Post"}) for name in MARKUP},
    "folder, 300 pages": folder,
    "robots.txt, 500 rules": partial(robots, rule="/p/private-{}/"),
    "robots.txt, 500 wildcard rules": partial(robots, rule="/*/private-{}/*.pdf$"),
    "a page, 5,000 links": links,
    "run, 3 sites": sites,
}


def as_command(job: Job) -> list[str]:
    flags = (flag_of(name) + ("" if value is True else f"={value}") for name, value in job.options.items())
    return [*CRAWLER, job.command, job.source, *flags]


def as_call(job: Job) -> list[str]:
    return [sys.executable, "-c", CALL, job.command, job.source, json.dumps(job.options)]


def timed(case: Case, scale: int, way: Callable[[Job], list[str]]) -> Run:
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), case(scale) as job:
        script = f'SITEMAP_CRAWLER_STATE={STATE} "$@"; test $? = {job.exit_code}'
        run = measure(["sh", "-c", script, "sh", *way(job)], memory=True)
        listed = sum(1 for path in Path().rglob("sitemap.xml") for _ in crawler.read_sitemap(path))
    if listed != job.listed:
        sys.exit(f"{job.command} listed {listed:,} URLs, not {job.listed:,}.")
    return run


def rows() -> Iterator[list[str]]:
    for name in filter(is_chosen, CASES):
        for label, way in (("command", as_command), ("call", as_call)):
            small, large = (timed(CASES[name], scale, way) for scale in LEVELS)
            seconds = f"{small.seconds:.2f}", f"{large.seconds:.2f}", f"{large.seconds / small.seconds:.1f}x"
            cpu = f"{large.cpu_seconds / small.cpu_seconds:.1f}x"
            yield [f"{name} ({label})", *seconds, cpu, f"{small.megabytes:.0f}", f"{large.megabytes:.0f}"]


def main() -> None:
    header = ["feature, and its small input", "seconds", "at ten times", "growth", "of CPU", "peak MB", "at ten times"]
    print_table(header, rows())


if __name__ == "__main__":
    main()
