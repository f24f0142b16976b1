"""Options, messages and exit codes."""

import asyncio
import json
import os
import pty
import re
import select
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import crawler
from crawler.cli.main import program
from crawler.render import chromium
from crawler.settings.load import load_settings
from tests.support.audited import NAMESPACE, mapped
from tests.support.ports import free_port
from tests.support.running import COMMAND, cli, listed
from tests.support.site import SILENCE, Reply, page, plain, redirect


def test_the_closing_lines_and_the_report(serve):
    site = serve({"/": page("/a", "/old"), "/a": page("/gone", "http://[\x1b[2J"), "/old": redirect("/a")})
    result = cli(site.url, "--report", "r.json")
    assert (result.returncode, result.stdout) == (0, "")
    assert "Listed 2 URLs in sitemap.xml" in result.stderr
    assert "Left out 3 URLs: 1 redirect, 1 not-found, 1 invalid-url." in result.stderr
    assert f"{site.url}/gone  It answers HTTP 404. Linked from {site.url}/a" in result.stderr
    assert f"Sitemap: {site.url}/sitemap.xml" in result.stderr
    report = json.loads(Path("r.json").read_text())
    assert report["summary"].items() >= {"site": f"{site.url}/", "listed": 2, "complete": True}.items()
    old = {"url": f"{site.url}/old", "listed": False, "reason": "redirect", "status": 301, "depth": 1}
    assert any(row.items() >= {**old, "found_on": f"{site.url}/"}.items() for row in report["urls"])
    site.routes["/robots.txt"] = plain(f"sitemap: {site.url}/sitemap.xml")
    assert "Sitemap:" not in cli("-v", "build", site.url).stderr


def test_standard_output(serve):
    result = cli(serve({"/": page()}).url, "-o", "-", "-q")
    assert (result.stdout.count("<loc>"), result.stderr) == (1, "")
    assert not Path("sitemap.xml").exists()


@pytest.mark.parametrize(
    ("words", "file", "content"),
    [
        (["build"], "./my sites.toml", '[[site]]\nsource = "{}"'),
        (["build", "--config"], "./my sites.toml", '[[site]]\nsource = "{}"'),
        (["audit"], "./my clients.CSV", "{}"),
        (["audit"], "./my map.xml", f'<urlset xmlns="{NAMESPACE}"><url><loc>{{}}/</loc></url></urlset>'),
    ],
)
def test_a_file_is_not_taken_for_a_site_and_the_right_command_works_as_printed(serve, words, file, content):
    Path(file).write_text(content.format(mapped(serve).url))
    refusal = cli(*words, file)
    assert refusal.returncode == 2
    assert cli(*shlex.split(refusal.stderr.partition(": sitemap-crawler ")[2])).returncode == 0


def test_every_example_in_the_help_is_a_command_line_that_is_understood():
    helps = (command.help for command in (program, *program.commands.values()))
    examples = re.findall(r"^ +sitemap-crawler (.+)", "\n".join(helps), re.MULTILINE)
    assert len(examples) > len(program.commands)
    for words in map(shlex.split, examples):
        name, *rest = words if words[0] in program.commands else ["build", *words]
        program.commands[name].make_context(name, rest)


def test_every_option_that_a_message_names_exists():
    files = set(Path(crawler.__file__).parent.rglob("*.py")) - {Path(chromium.__file__)}  # which has Chromium's own
    named = {flag for file in files for flag in re.findall(r"(?<=[ \"(])--[a-z][a-z\d-]+", file.read_text())}
    flags = {flag for command in (program, *program.commands.values()) for one in command.params for flag in one.opts}
    assert "--force" in named
    assert named - flags == {"--help"}


def test_help_as_a_word():
    assert "Usage: sitemap-crawler audit" in cli("help", "audit").stdout


def test_why_says_what_its_answer_is_worth(serve):
    site = serve({"/": page()})
    report = crawler.build(site.url)
    why = crawler.why(site.url)
    assert [type(it) for it in (why, why.row, report.summary)] == [crawler.Why, crawler.UrlRow, crawler.Summary]
    with pytest.raises(crawler.UsageError, match=r"no build for .*other\.xml\. Give -o .*sitemap\.xml"):
        crawler.why(site.url, output="other.xml")
    crawler.build(site.url, dry_run=True)
    answer = cli("why", f"{site.url}/unlinked").stdout
    assert "--seed" in answer
    assert "That run wrote no sitemap" in answer


def test_a_terminal_gets_a_progress_bar(serve):
    site, (screen, terminal), shown = serve({"/": page("/a"), "/a": SILENCE}), pty.openpty(), b""
    with subprocess.Popen([*COMMAND, site.url], stderr=terminal, env=os.environ | {"COLUMNS": "80"}) as process:
        while b"queued" not in shown and select.select([screen], [], [], 60)[0]:
            shown += os.read(screen, 65536)
        process.kill()
    assert b"queued" in shown
    os.close(screen)
    os.close(terminal)


def output_and_modules(*arguments):
    program = "import sys, atexit; atexit.register(lambda: print(*sys.modules)); import crawler.__main__"
    return subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True).stdout


def test_a_plain_build_loads_nothing_for_other_jobs_and_options(serve):
    modules = output_and_modules(serve({"/": page()}).url, "-q").split()
    unused = ("jobs.audit", "jobs.many", "jobs.media", "report.files", "report.status", "publish.remote")
    unused += ("sitemap.reader.lists", "sitemap.reader.read", "sitemap.writer.feeds", "sitemap.writer.webpage")
    assert listed() == ["/"]
    assert {f"crawler.{name}" for name in unused}.isdisjoint(modules)


def test_help_and_version_load_no_heavy_library():
    for flag, expected in (("--help", "Examples:"), ("--version", crawler.__version__)):
        output = output_and_modules(flag)
        assert expected in output
        assert {"aiohttp", "lxml", "asyncio", "sqlite3"}.isdisjoint(output.split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["SITE", "--max-page", "3"], "--max-pages"),
        (["SITE", "--exclude", "re:("], "not a regular expression"),
        (["SITE", "-o", "missing/sitemap.xml"], "no folder missing"),
        (["biuld", "SITE"], "Did you mean 'build'"),
        (["build"], "Name a site"),
        (["SITE", "--compare", "old.json"], "--compare is an option of audit, not of build"),
        (["audit", "SITE", "--dry-run"], "--dry-run is an option of build and run, not of audit"),
        (["SITE", "--exclude", "/a", "/b"], "'/b' is a word too many. Repeat an option"),
        (["SITE", "SITE"], "Only audit and run take several sites"),
    ],
)
def test_wrong_usage_is_exit_2(serve, arguments, message):
    site = serve({"/": page()})
    result = cli(*(site.url if word == "SITE" else word for word in arguments))
    assert (result.returncode, site.requests) == (2, [])
    assert message in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"concurrency": "0"}, "--concurrency: expected a whole number from 1"),
        ({"rate": "nan"}, "--rate: expected a number above 0"),
        ({"max_urls_per_file": 50_001}, "to 50,000"),
        ({"exclude": "admin"}, "starts with '/'"),
        ({"changefreq": "/a=often"}, "expected always, hourly"),
        ({"priority": "2"}, "from 0.0 to 1.0"),
        ({"header": "no colon secret"}, "expected 'Name: value'.$"),
        ({"header": "A: b\r\nC: d"}, "one line"),
        ({"user": "secret"}, "expected NAME:PASSWORD.$"),
        ({"base_url": "example.com"}, "whole URL"),
        ({"proxy": "socks5://localhost"}, "only HTTP proxies"),
        ({"cacert": "missing.pem"}, "missing.pem"),
        ({"seed": "missing.txt"}, "missing.txt"),
        ({"output": "sitemap.json"}, "end it in"),
        ({"report": "report.pdf"}, "End its name with"),
        ({"max_page": 1}, "Did you mean 'max_pages'"),
    ],
)
def test_a_wrong_option_is_found_before_any_request(serve, options, message):
    site = serve({"/": page()})
    with pytest.raises(crawler.UsageError, match=message):
        crawler.build(site.url, **options)
    assert not site.requests


@pytest.mark.parametrize(
    "source", ["ftp://e.test", "http://", "https//e.test", "http://a b/", "./missing", "word", "."]
)
def test_a_wrong_source(source):
    with pytest.raises(crawler.UsageError):
        load_settings(source, {})


@pytest.mark.parametrize(
    ("source", "url"),
    [
        (" Example.COM ", "https://example.com/"),
        ("localhost:8000/a", "https://localhost:8000/a"),
        ("HTTP://bü.test#a", "http://xn--b-eha.test/"),
    ],
)
def test_a_source_as_typed(source, url):
    assert load_settings(source, {}).source == url


@pytest.mark.parametrize(
    ("routes", "cause"),
    [
        ({}, "HTTP 404"),
        ({"/": Reply(status=403)}, "forbids access"),
        ({"/": Reply(status=401)}, "--user"),
        ({"/": Reply("", 403, {"cf-mitigated": "challenge"})}, "bot challenge"),
        ({"/": page(), "/robots.txt": plain("User-agent: *\nDisallow: /")}, "robots.txt forbids"),
        ({"/": Reply(page(), headers={"X-Robots-Tag": "noindex"})}, "--ignore-noindex"),
        (
            {"/": redirect("/login"), "/login": page("/forgot") + "<input type=password>", "/forgot": page()},
            "login page",
        ),
        ({"/": redirect("http://other.test/")}, "another host, http://other.test"),
        ({"/": '<meta http-equiv=refresh content="0;http://other.test/">'}, "http://other.test"),
        ({"/": redirect("/")}, "loop"),
        ({"/": plain("text")}, "text/plain"),
    ],
)
def test_nothing_to_list_names_its_cause(serve, routes, cause):
    Path("sitemap.xml").write_text("old")
    with pytest.raises(crawler.UntrustedResultError, match=cause):
        crawler.build(serve(routes).url, report="r.json")
    assert Path("sitemap.xml").read_text() == "old"
    assert json.loads(Path("r.json").read_text())["summary"]["exit_code"] == 4


def test_a_password_that_breaks_its_url_is_not_shown():
    with pytest.raises(crawler.UsageError, match=r"^'https://e\.test/' is not"):
        load_settings("https://me:pa/ss@e.test/", {})


def test_run_takes_quiet_from_its_file(serve):
    Path("sites.toml").write_text(f'[defaults]\nquiet = true\n[[site]]\nsource = "{serve({"/": page()}).url}"')
    assert (cli("run", "sites.toml").stderr, listed()) == ("", ["/"])


def test_a_site_that_is_down_is_exit_4():
    result = cli(f"http://127.0.0.1:{free_port()}", "--retries", 0, "-q")
    assert result.returncode == 4
    assert "connection refused" in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_one_url_comes_with_a_reason(serve):
    assert "has no link to another page" in " ".join(crawler.build(serve({"/": page()}).url).summary.notes)


def test_the_library_inside_an_event_loop(serve):
    site = serve({"/": page()})

    async def program():
        with pytest.raises(crawler.UsageError, match="await"):
            crawler.build(site.url)
        return await crawler.build_async(site.url)

    assert asyncio.run(program()).summary.listed == 1
