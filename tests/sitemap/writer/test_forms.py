"""Every form of sitemap, as the schemas and other people's parsers see it."""

import gzip
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from pathlib import Path

import feedparser
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree, html
from usp.tree import sitemap_from_str

from crawler.errors import UsageError
from crawler.sitemap.entry import Alternate, Entry, News, Video
from crawler.sitemap.writer.library import write_sitemap
from crawler.urls.loc import as_loc
from tests.support.schemas import assert_valid

SITE = "https://shop.example"
NOON = datetime(2024, 5, 6, 12, 0, 0, tzinfo=UTC)
HOSTILE = 'Tea & <b>"cups"</b> ]]> </url>\x00\x0b\ud800\uffff 茶'
CLEANED = 'Tea & <b>"cups"</b> ]]> </url> 茶'
PAGES = [Entry(f"{SITE}/", NOON, title=HOSTILE), Entry(f"{SITE}/find?a=1&copy=it's")]
LOCS = [page.loc for page in PAGES]


def texts(name, path="sitemap.xml"):
    return [element.text for element in etree.parse(path).iter(f"{{*}}{name}")]


def parsed_pages(path):
    return list(sitemap_from_str(Path(path).read_text(encoding="utf-8")).all_pages())


def video(**fields):
    usual = {"title": "Brewing", "description": "How to", "content_loc": f"{SITE}/v.mp4"}
    return Video(f"{SITE}/v.jpg", **usual | fields)


@pytest.mark.parametrize("name", ["sitemap.xml", "sitemap.txt", "sitemap.rss", "sitemap.atom", "MAP.XML"])
def test_another_parser_reads_back_each_form(name):
    assert write_sitemap(PAGES, name) == [Path(name)]
    pages = parsed_pages(name)
    # That parser unescapes twice, which turns "&copy=" into "©=".
    assert [page.url.replace("©", "&copy") for page in pages] == LOCS


def test_xml_is_valid_and_escaped():
    write_sitemap(PAGES, "sitemap.xml")
    assert assert_valid("sitemap.xml") == LOCS
    assert "a=1&amp;copy=it&apos;s" in Path("sitemap.xml").read_text()
    assert "xmlns:" not in Path("sitemap.xml").read_text()


@pytest.mark.parametrize("name", ["sitemap.xml", "sitemap.txt"])
def test_gzip_holds_the_same_bytes_and_no_time(name):
    write_sitemap(PAGES, name)
    write_sitemap(PAGES, f"{name}.gz")
    packed = Path(f"{name}.gz").read_bytes()
    assert gzip.decompress(packed) == Path(name).read_bytes()
    assert packed[4:8] == bytes(4)


def test_every_extension_passes_the_schemas_and_reads_back():
    entry = Entry(
        f"{SITE}/tea",
        NOON,
        "daily",
        0.8,
        images=["https://bücher.example/a b[1].png"],
        videos=[video(title=HOSTILE, player_loc=f"{SITE}/p?v[]=1", duration_seconds=61, publication_date=NOON)],
        news=News("The Leaf", "en", NOON, "Tea & cups"),
        alternates=[Alternate("fr", f"{SITE}/thé?a&b")],
    )
    write_sitemap([entry, f"{SITE}/plain"], "sitemap.xml")

    assert assert_valid("sitemap.xml") == [entry.loc, f"{SITE}/plain"]
    assert Path("sitemap.xml").read_text(encoding="utf-8").count("xmlns:") == 4
    assert texts("title") == [CLEANED, "Tea & cups"]
    assert texts("duration") == ["61"]
    page = parsed_pages("sitemap.xml")[0]
    assert (page.last_modified, page.change_frequency.value, page.priority) == (NOON, "daily", Decimal("0.8"))
    assert [image.loc for image in page.images] == ["https://xn--bcher-kva.example/a%20b%5B1%5D.png"]
    assert page.alternates == [("fr", f"{SITE}/th%C3%A9?a&b")]
    assert (page.news_story.publication_name, page.news_story.publish_date) == ("The Leaf", NOON)


def test_extensions_are_held_to_their_caps():
    videos = [video(title="茶" * 101, description="d" * 2049, duration_seconds=s) for s in (0, 28_800, 28_801)]
    images = [f"{SITE}/{number}.png" for number in range(1001)]
    write_sitemap([Entry(f"{SITE}/", images=images, videos=videos)], "sitemap.xml")

    assert_valid("sitemap.xml")
    assert len(texts("image")) == 1000
    assert texts("title")[0] == "茶" * 99 + "…"
    assert len(texts("description")[0]) == 2048
    assert texts("duration") == ["28800"]


class Timestamp(datetime):
    """Like the subclasses that pandas and pendulum hand out."""


@pytest.mark.parametrize(
    ("lastmod", "written"),
    [
        (date(2024, 5, 6), "2024-05-06"),
        (datetime(2024, 5, 6, 12, 0), "2024-05-06T12:00:00Z"),
        (NOON.replace(microsecond=5), "2024-05-06T12:00:00Z"),
        (NOON.astimezone(timezone(timedelta(hours=5, seconds=7))), "2024-05-06T12:00:00Z"),
        (Timestamp(2024, 5, 6, 12, tzinfo=UTC), "2024-05-06T12:00:00Z"),
    ],
)
def test_dates_take_a_form_that_everyone_accepts(lastmod, written):
    write_sitemap([Entry(f"{SITE}/", lastmod)], "sitemap.xml")
    assert texts("lastmod") == [written]


def test_priorities_are_plain_decimals():
    priorities = [0, 1, 0.1 + 0.2, 1e-9, Decimal("0.25"), None]
    write_sitemap([Entry(f"{SITE}/{n}", priority=value) for n, value in enumerate(priorities)], "sitemap.xml")
    assert texts("priority") == ["0.0", "1.0", "0.3", "0.0", "0.25"]


@pytest.mark.parametrize(("name", "version"), [("feed.rss", "rss20"), ("feed.atom", "atom10")])
def test_feedparser_reads_the_feeds(name, version):
    write_sitemap(PAGES, name)
    feed = feedparser.parse(Path(name).read_bytes())

    assert (feed.version, feed.bozo, feed.feed.link) == (version, False, f"{SITE}/")
    assert [entry.id for entry in feed.entries] == LOCS
    first = feed.entries[0]
    assert (first.link, (first.get("published_parsed") or first.updated_parsed)[:4]) == (
        LOCS[0],
        (2024, 5, 6, 12),
    )
    assert texts("title", name) == ["Site map", CLEANED, LOCS[1]]


def test_a_feed_never_shows_the_time_of_the_run():
    write_sitemap(PAGES, "feed.atom")
    write_sitemap(PAGES, "feed.rss")
    assert texts("updated", "feed.atom") == ["2024-05-06T12:00:00Z"] * 2 + ["1970-01-01T00:00:00Z"]
    assert texts("pubDate", "feed.rss") == ["Mon, 06 May 2024 12:00:00 GMT"]


@pytest.mark.parametrize("base", ["", "/en/manual"])
def test_the_html_map_has_sections_and_is_never_split(base):
    paths = ["/", "/about/", "/green-tea", "/green-tea/sencha", "/th%C3%A9/a"]
    entries = [Entry(SITE + base + path, title=HOSTILE if path == "/" else None) for path in paths]
    assert write_sitemap(entries, "map.html", max_urls=2, max_bytes=100) == [Path("map.html")]

    page = html.parse("map.html")
    assert page.xpath("//h2/text()") == ["Green tea", "Thé"]
    assert [len(section) for section in page.xpath("//ul")] == [2, 2, 1]
    assert page.xpath("//li/a/@href") == [entry.loc for entry in entries]
    assert page.xpath("//li/a/text()")[::4] == [CLEANED, f"shop.example{base}/thé/a"]
    assert not page.xpath("//b | //script | //link")


@pytest.mark.parametrize(
    ("url", "loc"),
    [
        ("https://a.example/%7e%2F:x?flag&a=%26", "https://a.example/%7e%2F:x?flag&a=%26"),
        ("https://a.example/thé b|^", "https://a.example/th%C3%A9%20b%7C%5E"),
        ("https://a.example/100%?a[]=%4", "https://a.example/100%25?a%5B%5D=%254"),
        ("http://[::1]:8000/[1]", "http://[::1]:8000/%5B1%5D"),
        ("https://faß.example:8443/a#b#c", "https://xn--fa-hia.example:8443/a#b%23c"),
    ],
)
def test_as_loc_encodes_only_what_it_must(url, loc):
    assert as_loc(url) == loc


@given(st.lists(st.text(st.sampled_from("%[]#?/@:4a&") | st.characters(), max_size=12), min_size=1, max_size=5))
def test_any_path_becomes_a_valid_loc(paths):
    locs = [as_loc(f"{SITE}/{path}") for path in paths]
    assert [as_loc(loc) for loc in locs] == locs
    write_sitemap(locs, "sitemap.xml")
    assert assert_valid("sitemap.xml") == locs


def test_the_lines_of_a_saved_list_are_entries():
    Path("urls").write_text(f"\ufeff{SITE}/b c\r\n\r\n {SITE}/a\r\n", encoding="utf-8")
    with Path("urls").open(encoding="utf-8") as lines:
        write_sitemap(lines, "sitemap.xml")
    assert assert_valid("sitemap.xml") == [f"{SITE}/b%20c", f"{SITE}/a"]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("/about", "not a full URL"),
        ("ftp://shop.example/a", "not a full URL"),
        ("https://shop example/", "not a full URL"),
        ({"loc": SITE}, "as a string, or an Entry"),
        (f"{SITE}/{'é' * 400}", "2,421 characters"),
        (Entry(SITE, lastmod="2024-05-06"), "lastmod must be a date"),
        (Entry(SITE, changefreq="Daily"), "changefreq must be one of always"),
        (Entry(SITE, priority=1.5), "priority must be"),
        (Entry(SITE, priority=float("nan")), "priority must be"),
        (Entry(SITE, priority="0.5"), "priority must be"),
        (Entry(SITE, images=f"{SITE}/a.png"), "not one string"),
        (Entry(SITE, images=["a.png"]), "'a.png' is not a full URL"),
        (Entry(SITE, videos=[video(content_loc=None)]), "a content_loc or a player_loc"),
        (Entry(SITE, videos=[video(publication_date="today")]), "publication_date must be"),
        (Entry(SITE, news=News("The Leaf", "en-US", NOON, "Tea")), "not 'en-US'"),
    ],
)
def test_a_faulty_entry_is_named_and_nothing_is_written(entry, message):
    with pytest.raises(UsageError, match=message):
        write_sitemap([*PAGES, *PAGES, entry], "sitemap.xml", max_urls=1)
    assert list(Path().iterdir()) == []


def test_no_entries_is_an_error():
    with pytest.raises(UsageError, match="cannot be empty"):
        write_sitemap(iter([]), "sitemap.xml")
