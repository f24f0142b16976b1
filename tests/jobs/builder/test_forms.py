"""Each form of output, through the command."""

import gzip
from pathlib import Path

import feedparser
import pytest
from selectolax.lexbor import LexborHTMLParser
from usp.tree import sitemap_from_str

import crawler
from tests.support.conforming import conforming, faults_in
from tests.support.running import cli, contents, listed
from tests.support.site import Reply, page

TITLE = "Tea & <b>cake</b>"
TARGETS = ["/", "/a?x=1&y=2", "/th%C3%A9"]


@pytest.fixture
def site(serve):
    dated = Reply(page(title="Tea &amp; &lt;b>cake&lt;/b>"), headers={"Last-Modified": "Mon, 03 Feb 2020 04:05:06 GMT"})
    return serve({"/": page("/thé", "/a?x=1&y=2"), "/th%C3%A9": dated, "/a?x=1&y=2": page()})


def built(site, name):
    done = cli(site.url, "-o", name)
    assert done.returncode == 0, done.stderr
    assert not crawler.build(site.url, output=name).summary.written
    return Path(name).read_bytes()


def urls(site):
    return [site.url + target for target in TARGETS]


def test_gzip_and_standard_output_hold_the_same_xml(site):
    xml = gzip.decompress(built(site, "sitemap.xml.gz")).decode()
    assert [entry.loc for entry in conforming("sitemap.xml.gz")] == urls(site)
    assert [found.url for found in sitemap_from_str(xml).all_pages()] == urls(site)
    assert cli(site.url, "-o", "-").stdout == xml


def test_text(site):
    assert built(site, "sitemap.txt").decode().splitlines() == urls(site)


@pytest.mark.parametrize(("name", "version"), [("feed.rss", "rss20"), ("feed.atom", "atom10")])
def test_feeds(site, name, version):
    feed = feedparser.parse(built(site, name))
    assert (feed.version, feed.bozo, faults_in(name)) == (version, False, [])
    assert [entry.link for entry in feed.entries] == urls(site)
    last = feed.entries[-1]
    assert (last.title, (last.get("published_parsed") or last.updated_parsed)[:6]) == (TITLE, (2020, 2, 3, 4, 5, 6))


def test_a_page_for_people(site):
    links = {link.attrs["href"]: link.text() for link in LexborHTMLParser(built(site, "map.html")).css("a[href^=http]")}
    assert sorted(links) == urls(site)
    assert links[urls(site)[-1]] == TITLE


@pytest.mark.parametrize("suffix", [".txt", ".rss", ".atom"])
def test_a_split_form_is_announced_by_its_index(site, suffix):
    report = crawler.build(site.url, output=f"sitemap{suffix}", max_urls_per_file=2)
    assert report.summary.files == [f"sitemap{suffix}", f"sitemap-2{suffix}", "sitemap.xml"]
    assert [finding.url for finding in report.findings] == [f"{site.url}/sitemap.xml"]
    assert (len(conforming()), listed()) == (3, TARGETS)


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"output": "sitemap.txt", "images": True}, "cannot hold --images"),
        ({"output": "sitemap.rss", "videos": True}, "cannot hold --videos"),
        ({"output": "sitemap.html", "hreflang": True}, "cannot hold --hreflang"),
        ({"output": "sitemap.html", "robots_file": "robots.txt"}, "--robots-file needs another -o"),
        ({"output": "-", "news": "The Post"}, "Give -o a file name"),
        ({"output": "-", "robots_file": "robots.txt"}, "Give -o a file name"),
        ({"news": " "}, "--news"),
    ],
)
def test_what_makes_no_sense_is_refused_before_the_crawl(site, options, advice):
    with pytest.raises(crawler.UsageError, match=advice):
        crawler.build(site.url, **options)
    assert (site.requests, contents()) == ([], {})
