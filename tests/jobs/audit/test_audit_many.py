"""Audits of several sites, and the lists that name them."""

import asyncio
import json
from pathlib import Path

import pytest

import crawler
from crawler.jobs.many.audited import audited_sites
from crawler.jobs.many.site_list import read_site_list
from tests.support.audited import mapped
from tests.support.running import cli, listed
from tests.support.site import SILENCE, page

SITES = ["a.example", "https://b.example/"]


def read(text, encoding="utf-8"):
    Path("list").write_bytes(text.encode(encoding))
    return read_site_list(Path("list"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "a.example\nhttps://b.example/",
        '# Our "clients\r\n\r\n a.example  # café\r\n#old.example\r\n“https://b.example/”\r\n',
        "- a.example\r2. <https://b.example/>\r",
        "a.example, https://b.example/",
        "Website\na.example\nWebsite\nhttps://b.example/\n",
        'Clients, 2026;;\n;;\nName;Site;Fee\n"Café; bar";a.example;1.50\nB;https://b.example/;2,5\nTotal;;4\n',
        "sep=,\n#,Mail,URL,Seen\n1,x@a.example,a.example,01.02.2026\n2,y@b.example,https://b.example/,3.4.2026\n",
        'Site name\tDomain\tNote\nA.com\ta.example\t"two\nlines"\nB.com\thttps://b.example/\t\n',
        "a.example,A Ltd\n# gone.example,G Ltd\nhttps://b.example/,B Ltd\n",
    ],
)
def test_a_list_as_people_save_it(text, encoding):
    assert read(text, encoding) == SITES


def test_bad_lines_are_kept_for_the_report():
    assert read("htps:/x.example\na.example\nnot a site\n") == ["htps:/x.example", "a.example", "not a site"]


@pytest.mark.parametrize(("text", "words"), [("PK\x03\x04...", "as CSV"), ("Name\nAcme\n", "names no site")])
def test_what_is_no_list_is_refused(text, words):
    with pytest.raises(crawler.UsageError, match=words):
        read(text)


def test_a_site_is_audited_once():
    sites, _ = audited_sites(["a.example", "http://WWW.a.example/", "a.example/blog"], {})
    assert [site.source for site in sites] == ["https://a.example/", "https://a.example/blog"]


@pytest.mark.parametrize("options", [{"user": "me:secret"}, {"header": "A: b"}, {"output": "sitemap.xml"}])
def test_what_belongs_to_one_site_is_refused(serve, options):
    sites = [serve({}), serve({})]
    with pytest.raises(crawler.UsageError, match="several"):
        crawler.audit_many([site.url for site in sites], **options)
    assert not any(site.paths for site in sites)


def test_one_table_ranks_the_sites_and_a_bad_line_stops_nothing(serve):
    clean, faulty, bare = mapped(serve), mapped(serve, listed=["/gone"]), serve({"/": page()})
    Path("sites.txt").write_text(f"{clean.url}\nnot a site\n{faulty.url}\n{bare.url}\n")
    Path("out").mkdir()
    result = cli("audit", "-i", "sites.txt", "-o", "out", "--report", "all.json")
    assert result.returncode == 2
    rows = [line.split("  ")[0] for line in result.stderr.splitlines()[:5]]
    assert rows == ["Site", f"{bare.url}/", "not a site", f"{faulty.url}/", f"{clean.url}/"]
    assert all(f"out/{file.name}\n" in result.stderr for file in Path("out").iterdir())
    assert len(json.loads(Path("all.json").read_text())["sites"]) == 4
    assert sorted(map(listed, Path("out").iterdir())) == [["/"], ["/", "/about"], ["/", "/about"]]


def test_quiet_prints_only_the_sites_that_failed(serve):
    clean, bare = mapped(serve), serve({"/": page()})
    result = cli("audit", clean.url, bare.url, "--quick", "-q")
    assert (result.returncode, f"{bare.url}/" in result.stderr, f"{clean.url}/" in result.stderr) == (3, True, False)


def test_the_table_says_where_the_findings_are(serve):
    sites = [mapped(serve).url, serve({"/": page()}).url]
    assert "--report report.html" in cli("audit", *sites, "--quick").stderr
    assert "The findings are in all.csv." in cli("audit", *sites, "--quick", "--report", "all.csv").stderr


def test_giving_up_on_a_slow_site_keeps_the_others_results(serve):
    sites = [serve({"*": SILENCE}).url, mapped(serve).url]

    async def until_one_is_done():
        task = asyncio.current_task()
        await crawler.audit_many_async(sites, report="all.json", on_progress=lambda *_: task.cancel())

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(until_one_is_done())
    slow, done = (site["summary"] for site in json.loads(Path("all.json").read_text())["sites"])
    assert (done["exit_code"], done["listed"], slow["exit_code"]) == (0, 2, 4)
    assert "interrupted" in slow["error"]
