"""One file, as sites and people really write it."""

import gc
import gzip
import io
from datetime import UTC, date, datetime
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawler.sitemap.entry import Alternate, Entry, News, Video
from crawler.sitemap.names import SITEMAP
from crawler.sitemap.reader import decode, read
from crawler.sitemap.reader.lenient import LenientParser
from crawler.sitemap.reader.load import read_locs, read_sitemap
from crawler.sitemap.reader.raw import SitemapFile
from crawler.sitemap.reader.read import UnreadableError, read_file
from tests.support.needs import ROOT

FIXTURES = ROOT / "fixtures" / "sitemaps"
LOCS = ["https://example.com/tea?kind=green&size=2", "https://example.com/th%C3%A9"]
CLEAN = f"""<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="{SITEMAP}">
<url><loc>https://example.com/tea?kind=green&amp;size=2</loc></url>
<url><loc>https://example.com/th%C3%A9</loc></url>
</urlset>
"""


def parse(data):
    """The file, its URLs, and the check and line of each defect."""
    file = SitemapFile("https://example.com/sitemap.xml")
    batches = list(read_file(file, io.BytesIO(data.encode() if isinstance(data, str) else data)))
    locs = [item.loc for batch in batches for item in batch.items]
    return file, locs, [(defect.check, defect.line) for batch in batches for defect in batch.defects]


def changed(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new)


@pytest.mark.parametrize(
    ("name", "kind"),
    [("full.xml", "urlset"), ("feed.rss", "rss"), ("feed.atom", "atom"), ("list.txt", "text")],
)
@pytest.mark.parametrize("layers", [0, 1, 2])
def test_every_form_reads_plain_or_gzipped(name, kind, layers):
    data = (FIXTURES / name).read_bytes()
    for _ in range(layers):
        data = gzip.compress(data)
    file, locs, defects = parse(data)
    assert (file.kind, file.complete, locs, defects) == (kind, True, LOCS, [])


LEGAL = {
    "bom": "\ufeff" + CLEAN,
    "crlf": changed("\n", "\r\n"),
    "cdata": changed("https://example.com/tea?kind=green&amp;size=2", f"<![CDATA[{LOCS[0]}]]>"),
    "spaces around values": changed("<loc>", "<loc>\n\t ").replace("</loc>", " \n</loc>"),
    "character references": changed("&amp;size", "&#38;&#x73;ize"),
    "comment in a value": changed("tea", "t<!-- <url> & -->ea"),
    "entry in a comment": changed("</urlset>", "<!-- <url><loc>https://a.test/</loc></url> --></urlset>"),
    "html in a comment": changed("<urlset", "<!-- not <html> --><urlset"),
    "prefix": changed("<u", "<s:u").replace("<l", "<s:l").replace("</", "</s:").replace("xmlns", "xmlns:s"),
    "foreign extension": changed("</url>", '<Map xmlns="urn:x"><loc>no</loc><url/></Map></url>'),
    "bare doctype": changed("<urlset", '<!DOCTYPE urlset SYSTEM "absent.dtd"><urlset'),
    "long comment": changed("</urlset>", f"<!--{'x ' * 3_000_000}--></urlset>"),
    "long padding": changed("</urlset>", " " * 6_000_000 + "</urlset>"),
    "gzip members": gzip.compress(CLEAN[:99].encode()) + gzip.compress(CLEAN[99:].encode()) + b"\0\0",
    "list as saved": "\ufeff\r\n  " + " \r\n\r\n".join(LOCS),
    "list with old Mac line ends": "\r".join(LOCS),
}


@pytest.mark.parametrize("name", LEGAL)
def test_what_is_legal_is_no_defect(name):
    assert parse(LEGAL[name])[1:] == (LOCS, [])


MALFORMED = "malformed-xml"
DEFECTIVE = {
    "utf-16": (changed("UTF-8", "UTF-16").encode("utf-16"), [("wrong-encoding", 1)]),
    "utf-16 list": ("\r\n".join(LOCS).encode("utf-16"), [("wrong-encoding", 1)]),
    "utf-16 in name only": (changed("UTF-8", "utf-16"), [("wrong-encoding", 1)]),
    "blank lines first": ("\n\n" + CLEAN, [(MALFORMED, 3)]),
    "a space first": (" " + CLEAN, [(MALFORMED, 1)]),
    "php warning first": (
        "<br /><b>Warning</b>: x\n" + CLEAN,
        [(MALFORMED, 1), (MALFORMED, 1), (MALFORMED, 2)],
    ),
    "script last": (CLEAN + "<script></script>", [(MALFORMED, 6)]),
    "https namespace": (changed("http://www.s", "https://www.s"), [("wrong-namespace", 2)]),
    "no namespace": (changed(f' xmlns="{SITEMAP}"', ""), [("wrong-namespace", 2)]),
    "namespace undone": (changed("<url>", '<url xmlns="">'), [("wrong-namespace", 3)]),
    "bare ampersand": (changed("&amp;", "&"), [(MALFORMED, 3)]),
    "capitals": (changed("loc>", "Loc>"), [("invalid-element", 3)]),
    "curly quotes": (changed('="', "=“").replace('"', "”"), [(MALFORMED, 2)]),
    "no end": (changed("</urlset>\n", ""), [(MALFORMED, 5)]),
    "cut in a tag": (changed("</url>\n</urlset>\n", "<lastm"), [(MALFORMED, 4)]),
    "cut in a URL": (changed("</urlset>\n", "<url><loc>https://example.com/ha"), [(MALFORMED, 5)]),
    "entry not closed": (changed("</url>\n<url>", "\n<url>"), [(MALFORMED, 4)]),
    "value not closed": (changed("%A9</loc>", "%A9"), [(MALFORMED, 4)]),
    "prefix not declared": (changed("%A9</loc>", "%A9</loc><image:image/>"), [(MALFORMED, 4)]),
    "endless nesting": (changed("%A9</loc>", "%A9</loc>" + "<a>" * 999), [(MALFORMED, 4)] * 2),
    "attribute twice": (changed("<url>", '<url a="1" a="2">'), [(MALFORMED, 3)]),
    "index entries": (changed("url>", "sitemap>"), [("invalid-element", 3), ("invalid-element", 4)]),
    "spreadsheet cells": (f'"{LOCS[0]}",1\n{LOCS[1]}\tx', [("invalid-loc", 1), ("invalid-loc", 2)]),
}


@pytest.mark.parametrize("name", DEFECTIVE)
def test_a_defect_is_reported_and_harms_no_url(name):
    data, defects = DEFECTIVE[name]
    assert parse(data)[1:] == (LOCS, defects)


def test_parameters_named_like_entities_survive():
    query = "?a=1&copy=2&reg&lt=3&#"
    assert parse(changed("?kind=green&amp;size=2", query))[1][0] == "https://example.com/tea" + query


def test_a_legacy_encoding_is_read_as_declared():
    data = changed("UTF-8", "ISO-8859-1").replace("%C3%A9", "é").encode("latin-1")
    assert parse(data)[1:] == ([LOCS[0], "https://example.com/thé"], [("wrong-encoding", 1)])


def test_a_stray_byte_is_reported_on_its_line():
    data = CLEAN.encode().replace(b"</urlset>", b"<!-- \xe9 --></urlset>")
    assert parse(data)[1:] == (LOCS, [("wrong-encoding", 5)])


@pytest.mark.parametrize(
    "data",
    [
        "",
        " \n",
        "Not found",
        "<!DOCTYPE html><p>Use &lt;urlset&gt; or <urlset>\nhttps://example.com/",
        "<div>\nhttps://example.com/\n</div>",
        '{"urls": [\n"https://example.com/"]}',
        "Sitemap: https://example.com/sitemap.xml",
        "<meta",
        b"\x89PNG\r\n\x1a\n\xff\x00",
        b"\x1f\x8b junk",
    ],
)
def test_junk_is_not_a_sitemap(data):
    file, locs, defects = parse(data)
    assert (file.kind, locs, defects) == (None, [], [("sitemap-unreadable", None)])


def test_entities_are_never_expanded(tmp_path):
    (tmp_path / "secret").write_text("SECRET")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    dtd = f'<!DOCTYPE urlset [<!ENTITY e0 "ha">{laughs}<!ENTITY file SYSTEM "{tmp_path}/secret">]>'
    _, locs, defects = parse(changed("<urlset", dtd + "<urlset").replace("%C3%A9", "&e12;&file;"))
    assert locs == [LOCS[0], "https://example.com/th&e12;&file;"]
    assert defects == [(MALFORMED, 2), (MALFORMED, 4)]


def test_cut_off_gzip_gives_the_whole_urls_before_the_cut():
    urls = [f"https://example.com/{number}/end" for number in range(5_000)]
    file, locs, defects = parse(gzip.compress("\n".join(urls).encode())[:-500])
    assert 4_000 < len(locs) < 5_000
    assert (locs, file.complete) == (urls[: len(locs)], False)
    assert defects == [("sitemap-unreadable", len(locs) + 1)]


def test_decompression_stops_at_its_limit(monkeypatch):
    monkeypatch.setattr(decode, "MAX_READ_BYTES", 200_000)
    file, locs, defects = parse(gzip.compress(changed("</urlset>", " " * 300_000 + "</urlset>").encode()))
    assert (locs, file.complete, defects) == (LOCS, False, [("too-large", 5)])


@pytest.mark.parametrize("start", ["<url><loc>", "<![CDATA["])
def test_an_endless_entry_stops_at_its_limit(start):
    file, locs, defects = parse(changed("</urlset>", start + "x" * 5_000_000))
    assert (locs, file.complete, defects) == (LOCS, False, [("too-large", 5)])


def test_endless_defects_stop_at_their_limit(monkeypatch):
    monkeypatch.setattr(read, "MAX_ENTRIES_AND_DEFECTS", 1_000)
    _, _, defects = parse(changed("</urlset>", "</x>" * 100_000))
    assert (defects[-1], len(defects) < 20_000) == (("too-large", 5), True)


@pytest.mark.parametrize("name", ["full.xml", "feed.rss", "list.txt"])
def test_where_a_chunk_ends_makes_no_difference(name, monkeypatch):
    def items(size):
        monkeypatch.setattr(decode, "CHUNK_BYTES", size)
        monkeypatch.setattr(read, "_HEAD_CHARS", 150)
        batches = list(read_file(SitemapFile(name), io.BytesIO(data)))
        return [thing for batch in batches for thing in batch.items + batch.defects]

    data = (FIXTURES / name).read_bytes().replace(b"\n", b"\r\n")
    assert all(items(size) == items(65_536) for size in range(1, 40))


PIECES = [
    "<",
    ">",
    "&",
    '"',
    "/",
    "</url>",
    "<url>",
    "<!--",
    "-->",
    "<![CDATA[",
    "]]>",
    "&#0;",
    "\0",
    "\n",
    "x:",
]


@given(st.lists(st.tuples(st.integers(95, len(CLEAN)), st.sampled_from(PIECES)), max_size=3))
def test_malformed_means_what_it_does_to_a_strict_parser(insertions):
    text = CLEAN
    for at, piece in insertions:
        text = text[:at] + piece + text[at:]
    checks = {check for check, _ in parse(text)[2]}
    try:
        ElementTree.fromstring(text)
    except ElementTree.ParseError:
        assert checks & {MALFORMED, "sitemap-unreadable"}
    else:
        assert MALFORMED not in checks


def test_the_library_gives_entries_with_their_extensions():
    alternates = (Alternate("en-GB", LOCS[0]), Alternate("fr", LOCS[1]))
    video = Video(
        "https://example.com/brew.jpg",
        "Thé & biscuits",
        "How to <b>brew</b> it",
        content_loc="https://example.com/brew.mp4",
        duration_seconds=90,
        publication_date=date(2024, 4, 1),
    )
    assert list(read_sitemap(FIXTURES / "full.xml")) == [
        Entry(
            LOCS[0],
            datetime(2024, 5, 1, 7, 30, tzinfo=UTC),
            "weekly",
            0.8,
            images=("https://cdn.example.net/tea.jpg",),
            videos=(video,),
            news=News("The Kettle", "en", datetime(2024, 5, 31, 8, tzinfo=UTC), "Green tea is back"),
            alternates=alternates,
        ),
        Entry(LOCS[1], date(2024, 5, 2), alternates=alternates),
    ]


@pytest.mark.parametrize("name", ["feed.rss", "feed.atom"])
def test_feeds_give_dates_and_titles(name):
    first = next(read_sitemap(FIXTURES / name))
    assert first == Entry(LOCS[0], datetime(2024, 5, 1, 7, 30, tzinfo=UTC), title="Green tea")


def test_the_library_does_not_hide_a_loss(tmp_path):
    (tmp_path / "cut.xml").write_text(changed("</urlset>", ""))
    locs = []
    with pytest.raises(UnreadableError, match=r"cut\.xml: The file is cut off"):
        locs.extend(loc for loc, _ in read_locs("cut.xml"))
    assert locs == LOCS


def test_an_html_site_map_gives_its_links(tmp_path):
    links = "".join(f'<li><a href="{loc.replace("&", "&amp;")}">x</a>' for loc in LOCS)
    (tmp_path / "map.html").write_text(f"<!DOCTYPE html><ul>{links}</ul>")
    assert list(dict(read_locs("map.html"))) == LOCS


@pytest.mark.parametrize("text", [CLEAN, CLEAN[:-30]], ids=["whole", "cut off"])
def test_a_file_that_has_been_read_leaves_no_parser_in_memory(text):
    def parsers():
        gc.collect()
        return sum(type(thing) is LenientParser for thing in gc.get_objects())

    before = parsers()
    parse(text)
    assert parsers() <= before
