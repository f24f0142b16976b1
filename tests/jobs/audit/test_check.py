"""The `check` command. The protocol's rules are in test_protocol.py."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import crawler
from crawler.jobs import download
from crawler.sitemap.reader import decode
from tests.support.audited import declaring, faults, index, mapped, urlset
from tests.support.running import cli
from tests.support.site import Reply, page, redirect


def test_our_own_output_passes_with_no_http_client(serve):
    crawler.build(mapped(serve).url, max_urls_per_file=1)
    command = [sys.executable, "-X", "importtime", "-m", "crawler", "check", "sitemap.xml"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0
    assert "The sitemap is valid" in result.stderr
    assert "Read 2 URLs in sitemap.xml and 2 more files" in result.stderr
    assert "aiohttp" not in result.stderr


def test_errors_are_exit_3_and_printed_even_when_quiet(serve):
    Path("map.xml").write_text(urlset(serve({}), "/a", "/a").body)
    result = cli("check", "map.xml", "-q", "--report", "report.json")
    assert result.returncode == 3
    assert "map.xml, line 3" in result.stderr
    assert [found["check"] for found in json.loads(Path("report.json").read_text())["findings"]] == ["duplicate-loc"]


@pytest.mark.parametrize("path", ["sitemap.xml", "public/sitemap.xml", ".", ""])
def test_a_path_that_is_no_file_is_wrong_usage(path):
    with pytest.raises(crawler.UsageError, match="Cannot read"):
        crawler.check(path)


@pytest.mark.parametrize("route", [None, page()], ids=["404", "html"])
def test_a_url_with_no_sitemap_is_a_finding(serve, route):
    report = crawler.check(serve({"/map.xml": route}).url + "/map.xml")
    assert (report.summary.exit_code, faults(report)) == (3, [("sitemap-unreadable", "/map.xml")])


@pytest.mark.parametrize("status", [403, 500])
def test_a_url_that_cannot_be_read_is_no_result(serve, status):
    with pytest.raises(crawler.UntrustedResultError, match=str(status)):
        crawler.check(serve({"*": Reply("", status)}).url + "/map.xml", retries=0, report="report.json")
    assert json.loads(Path("report.json").read_text())["summary"]["exit_code"] == 4


def test_robots_txt_or_an_address_at_the_root_widens_the_scope(serve):
    site = serve({"/sitemap.xml": redirect("/maps/index.xml")})
    site.routes |= {"/maps/index.xml": index(site, "/maps/1.xml"), "/maps/1.xml": urlset(site, "/page")}
    assert faults(crawler.check(f"{site.url}/maps/index.xml")) == [("out-of-scope", "/page")]
    assert faults(crawler.check(f"{site.url}/sitemap.xml")) == []
    site.routes["/robots.txt"] = declaring(site, "/maps/index.xml")
    assert faults(crawler.check(f"{site.url}/maps/index.xml")) == []
    assert "/page" not in site.paths


@pytest.mark.parametrize("path", ["/pages.xml", "/index.xml"])
def test_a_sitemap_on_another_host_may_list_the_site_that_names_it(serve, path):
    site, store = serve({}), serve({})
    store.routes |= {"/index.xml": index(store, "/pages.xml"), "/pages.xml": urlset(site, "/a", "/b")}
    assert faults(crawler.check(store.url + path)) == [("out-of-scope", "/a"), ("out-of-scope", "/b")]
    site.routes["/robots.txt"] = declaring(store, path)
    assert faults(crawler.check(store.url + path, user="me:secret")) == []
    assert {(request.path, request.headers["Authorization"]) for request in site.requests} == {("/robots.txt", None)}


def test_our_own_parts_pass_when_they_are_kept_on_another_host():
    pages = ["https://example.com/a", "https://example.com/b"]
    crawler.write_sitemap(pages, "sitemap.xml", sitemap_url="https://cdn.example/sitemap.xml", max_urls=1)
    assert faults(crawler.check("sitemap.xml")) == []


def test_a_download_has_the_limit_of_a_file_and_its_start_is_checked(serve, monkeypatch):
    for module in (decode, download):
        monkeypatch.setattr(module, "MAX_READ_BYTES", 100_000)
    site = serve({})
    site.routes["/map.xml"] = Reply(urlset(site, "/a", "/a").body + " " * 100_000)
    assert faults(crawler.check(f"{site.url}/map.xml")) == [("duplicate-loc", "/a"), ("too-large", "/map.xml")]
