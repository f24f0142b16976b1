"""--seed, in the shapes in which people keep their URLs."""

import gzip
from pathlib import Path

import pytest

import crawler
from tests.support.running import cli, crawl, listed, reasons
from tests.support.site import Reply, page, plain, redirect

ALL = {"/", "/a", "/b/1,2?q=%C3%A9"}
URLSET = '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{}</urlset>'
SITEMAP = URLSET.format("<url><loc>{url}/a</loc></url><url><loc>{url}/b/1,2?q=é</loc></url>")
INDEX = "<sitemapindex><sitemap><loc>{url}/part.xml.gz</loc></sitemap></sitemapindex>"
LISTS = {
    "urls": "{url}/a\n{url}/b/1,2?q=é",
    "untidy": "\ufeff# ours, by hand\r\nURL\r\n\r\n  {url}/a#top \r\n'{url}/b/1,2?q=é&utm_source=x'\r\n{url}/a\r\n",
    "bullets": "Our pages\n- {url}/a  # new\n2. {url}/b/1,2?q=é\n",
    "pasted": "\u201c{url}/a\u201d\n\ufeff<{url}/b/1,2?q=é>\u200b\n",
    "paths": "/a\n/b/1,2?q=é\n",
    "relative": "a\nb/1,2?q=é\n",
    "bare-hosts": "{host}/a\n{host}/b/1,2?q=é\n{host}",
    "public-address": "http://example.com/a\nwww.example.com/b/1,2?q=é",
    "csv": 'Top pages,Clicks\n{url}/a,3\n"{url}/b/1,2?q=é","1,200"\n',
    "csv-without-heading": '{url}/a,3\n"{url}/b/1,2?q=é",4\n',
    "titled-semicolons": "May\n\nTitle;Address;Share\nTea, hot;{url}/a;0,5\n;;\nCake;{url}/b/1,2?q=é;1\nTotal;;2",
    "tabs": "1\t/a\tTea\n2\t/b/1,2?q=é\tCake\n",
    "tab-in-a-cell": 'Title,Address\nTea\ttime,/a\nCake,"/b/1,2?q=é"',
    "one-column": 'Page path\n"/a"\n"/b/1,2?q=é"\n',
    "sitemap": SITEMAP,
    "feed": "<rss><channel><item><link>{url}/a</link></item><item><link>/b/1,2?q=é</link></item></channel></rss>",
}


@pytest.fixture
def site(serve):
    return serve({"/": page(), "/a": page(), "/b/1,2?q=%C3%A9": page()})


def filled(text, site):
    return text.format(url=site.url, host=site.url.removeprefix("http://"))


def seed(content):
    Path("seed").write_bytes(content.encode() if isinstance(content, str) else content)
    return "seed"


@pytest.mark.parametrize("shape", LISTS)
def test_every_shape_of_list_gives_the_same_pages(site, shape):
    report = crawler.build(site.url, seed=seed(filled(LISTS[shape], site)), base_url="https://example.com")
    assert (set(listed()), reasons(report)) == (ALL, {})
    assert not [note for note in report.summary.notes if "seed" in note]


@pytest.mark.parametrize("pack", [lambda text: gzip.compress(text.encode()), lambda text: text.encode("utf-16")])
def test_gzip_and_utf_16(site, pack):
    assert crawl(site, seed=seed(pack(LISTS["paths"]))) == ALL


def test_an_index_on_disk_or_on_the_site(site):
    index, part = filled(INDEX, site), gzip.compress(filled(SITEMAP, site).encode())
    Path("part.xml.gz").write_bytes(part)
    assert crawl(site, seed=seed(index)) == ALL
    site.routes |= {"/old.xml": plain(index), "/part.xml.gz": plain(part)}
    assert crawl(site, seed=f"{site.url}/old.xml", output="other.xml") == ALL


def test_a_pipe(site):
    assert cli(site.url, "--seed", "/dev/stdin", input=LISTS["paths"]).returncode == 0
    assert set(listed()) == ALL


def test_each_seed_is_still_checked_and_its_links_are_followed(site):
    site.routes |= {
        "/robots.txt": plain("User-agent: *\nDisallow: /private"),
        "/moved": redirect("/landing"),
        "/landing": page("/a"),
        "/hidden": Reply(page(), headers={"X-Robots-Tag": "noindex"}),
    }
    lines = "/moved /hidden /private /gone /excluded https://other.example/a other.example/b mailto:a@b.example"
    report = crawler.build(site.url, seed=seed("\n".join(lines.split())), exclude="/excluded")
    assert listed() == ["/", "/a", "/landing"]
    assert reasons(report) == {
        "/moved": "redirect",
        "/hidden": "noindex",
        "/private": "robots",
        "/gone": "not-found",
        "/excluded": "excluded",
    }
    assert "Warning: ignored 3 seeds not on the site, such as https://other.example/a" in report.summary.notes


@pytest.mark.parametrize("output", ["sitemap.xml", "sitemap.txt"])
def test_the_output_as_its_own_seed_keeps_pages_that_lose_their_links(site, output):
    site.routes["/"] = page(*ALL)
    crawler.build(site.url, seed=output, output=output, max_urls_per_file=1)
    site.routes["/"] = page()
    assert crawler.build(site.url, seed=output, output=output, max_urls_per_file=1).summary.listed == 3


@pytest.mark.parametrize("content", ["", "\n# nothing yet\n", URLSET.format("")])
def test_an_empty_seed_is_a_warning(site, content):
    assert "Warning: --seed names no page." in crawler.build(site.url, seed=seed(content)).summary.notes


@pytest.mark.parametrize(
    "content", [None, page(), '["/a"]', b"PK\x03\x04\0\0", SITEMAP[:-30], INDEX.format(url="http://example.com")]
)
def test_a_file_that_cannot_be_read_whole_is_refused_before_any_request(site, content):
    with pytest.raises(crawler.UsageError, match="Cannot read the seed"):
        crawler.build(site.url, seed=seed(content) if content else "missing.txt")
    assert site.requests == []


def test_a_seed_that_is_down_leaves_the_sitemap_alone(site):
    site.routes["/list"] = plain(LISTS["paths"])
    assert crawl(site, seed=f"{site.url}/list") == ALL
    del site.routes["/list"]
    with pytest.raises(crawler.UntrustedResultError, match=r"Cannot read the seed .*404"):
        crawl(site, seed=f"{site.url}/list")
    assert set(listed()) == ALL


@pytest.mark.parametrize(
    ("heading", "paths"),
    [
        ("", ["/tea,1,news.html", "/cake,2,news.html"]),
        ("", ["/map/@1.5,2.5,9z", "/map/@3.5,4.5,9z"]),
        ("", ["/p?ids=1,2", "/p?ids=3,4"]),
        ("", ["/tea;size=2", "/cake;size=3"]),
        ("URL\n", ["/tea,1", "/cake,2"]),
    ],
)
def test_a_list_in_which_every_url_has_a_delimiter(site, heading, paths):
    site.routes |= {path: page() for path in paths}
    report = crawler.build(site.url, seed=seed(heading + "\n".join(site.url + path for path in paths)))
    assert (set(listed()), [note for note in report.summary.notes if "seed" in note]) == ({"/", *paths}, [])


def test_figures_after_every_url_are_cells_with_a_warning(site):
    report = crawler.build(site.url, seed=seed("# by hand\n/a,3,2024-01-31\n/,4,2024-02-01\n"))
    assert listed() == ["/", "/a"]
    assert any("was read as a table" in note for note in report.summary.notes)
