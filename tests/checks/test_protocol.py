"""Each check, with its fault planted and with the nearest thing that is no fault."""

import asyncio
import io
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
import time_machine

from crawler.checks import protocol
from crawler.checks.catalogue import CHECKS
from crawler.checks.hreflang import is_valid_code
from crawler.checks.protocol import check_sitemaps
from crawler.sitemap.names import EXTENSIONS, SITEMAP
from crawler.sitemap.reader import decode, tree
from crawler.sitemap.reader.load import read_locs, read_sitemap
from crawler.sitemap.reader.read import UnreadableError
from crawler.sitemap.writer.library import write_sitemap
from tests.support.needs import ROOT

NOW = datetime(2024, 6, 1, 12, tzinfo=UTC)
SITE = "https://example.com"
FIXTURES = ROOT / "fixtures" / "sitemaps"
FULL = (FIXTURES / "full.xml").read_text(encoding="utf-8")


def absolute(path):
    return SITE + path if path.startswith("/") else path


def url(loc="/a", more=""):
    return f"<url><loc>{absolute(loc)}</loc>{more}</url>"


def urlset(*entries):
    """Each entry has a line of its own, from line 2."""
    return "\n".join([f'<urlset xmlns="{SITEMAP}">', *entries, "</urlset>"])


def index(*locs):
    entries = (f"<sitemap><loc>{absolute(loc)}</loc></sitemap>" for loc in locs)
    return "\n".join([f'<sitemapindex xmlns="{SITEMAP}">', *entries, "</sitemapindex>"])


def check(files, roots=1, **options):
    """Checks the first of `files`: a text, or a map from a path to a text or an HTTP status."""
    files = {"/sitemap.xml": files} if isinstance(files, str) else files
    files = {absolute(path): text for path, text in files.items()}

    async def open_url(location):
        answer = files.pop(location, 404)  # a file that is fetched twice is a failure
        if isinstance(answer, int):
            raise UnreadableError(f"It answers {answer}.", answer)
        return io.BytesIO(answer.encode())

    return asyncio.run(check_sitemaps(list(files)[:roots], open_url, now=NOW, **options))


def check_local(path):
    return asyncio.run(check_sitemaps([path], now=NOW))


def faults(files, **options):
    return [found.check for found in check(files, **options).findings]


@pytest.mark.parametrize("name", ["full.xml", "feed.rss", "feed.atom", "list.txt"])
def test_valid_files_have_no_findings(name):
    checked = check_local(FIXTURES / name)
    assert checked == protocol.Checked([], [str(FIXTURES / name)], {}, 2, True)


@pytest.mark.parametrize("suffix", [".xml", ".xml.gz", ".txt", ".rss", ".atom"])
@pytest.mark.parametrize("max_urls", [1, 2])
def test_what_we_write_passes_and_reads_back(suffix, max_urls):
    entries = list(read_sitemap(FIXTURES / "full.xml"))
    with time_machine.travel(NOW):
        entry_point = write_sitemap(entries, f"sitemap{suffix}", max_urls=max_urls)[-1]
    assert check_local(entry_point).findings == []
    assert list(dict(read_locs(entry_point))) == [entry.loc for entry in entries]


def test_a_finding_has_its_url_file_line_and_fix():
    (found,) = check(urlset(url(), url("/b", "\n<priority>2</priority>"))).findings
    assert (found.url, found.file, found.line) == (f"{SITE}/b", f"{SITE}/sitemap.xml", 4)
    assert (found.severity, found.fix) == ("error", CHECKS["invalid-priority"].fix)


def cases(table):
    return [(value, [check] if check else []) for check, values in table.items() for value in values]


LOCS = {
    None: [
        "/a%20b?x=%5B1%5D&amp;y=1",
        "/web/http://a.example/?to=//b",
        SITE,
        "HTTPS://EXAMPLE.COM:443/a",
        "/" + "a" * 2_027,
    ],
    "invalid-loc": [
        "",
        "a.html",
        "example.com/a",
        "ftp://example.com/",
        "https://",
        "/a b",
        "/100%",
        "/a[1]",
    ],
    "unescaped-loc": ["/thé"],
    "fragment-loc": ["/#team"],
    "double-slash-loc": ["//guide", "/a//b?c=d"],
    "out-of-scope": ["http://example.com/", "https://www.example.com/", f"{SITE}:8443/", f"{SITE}.net/"],
}


@pytest.mark.parametrize(
    ("loc", "expected"), [*cases(LOCS), ("/" + "a" * 2_028, ["invalid-loc"])], ids=lambda x: x[:30]
)
def test_locs(loc, expected):
    assert faults(urlset(url(loc))) == expected


LASTMODS = {
    None: [
        *["2024", "2024-01", "2024-01-02", "2024-01-02T03:04Z", "2024-01-02T03:04:05.5+01:00"],
        *["2024-06-02", "2024-06-01T23:00:00+12:00"],
    ],
    "ancient-lastmod": ["1936-05-04", "1970-01-01T00:00:00Z", "0001-01-01T00:00:00+14:00"],
    "invalid-lastmod": [
        *["", "today", "01/02/2024", "2024-02-30", "2024-1-2", "20240102", "0000-00-00", "２０２４"],
        *["2024-01-02T03:04:05", "2024-01-02 03:04:05Z", "2024-01-02T03:04:05+0000", "2024-01-02T25:00Z"],
    ],
    "future-lastmod": ["2024-06-03", "2025", "2024-06-01T15:00:00Z", "9999-12-31T23:59:59-12:00"],
}


@pytest.mark.parametrize(("lastmod", "expected"), cases(LASTMODS))
def test_lastmods(lastmod, expected):
    assert faults(urlset(url(more=f"<lastmod>{lastmod}</lastmod>"))) == expected


FIELDS = {
    None: [
        *(f"<priority>{value}</priority>" for value in ("0", "1", "1.00", ".5", " 0.55 ")),
        '<m:mobile xmlns:m="http://www.baidu.com/schemas/sitemap-mobile/1/" type="pc,mobile"/><lastmod>2024</lastmod>',
    ],
    "invalid-priority": [f"<priority>{value}</priority>" for value in ("1.1", "-0.1", "0,5", "nan", "1e-1", "")],
    "invalid-changefreq": ["<changefreq>often</changefreq>", "<changefreq>Daily</changefreq>"],
    "invalid-element": ["<title>x</title>", f"<loc>{SITE}/b</loc>", "<lastmod>2024<b/></lastmod>"],
    "element-order": [
        "<priority>1</priority><lastmod>2024</lastmod>",
        '<x xmlns="urn:x"/><priority>1</priority>',
    ],
}


@pytest.mark.parametrize(("fields", "expected"), cases(FIELDS))
def test_fields(fields, expected):
    assert faults(urlset(url(more=fields))) == expected


def test_feed_dates_are_checked_in_their_own_form():
    rss = (FIXTURES / "feed.rss").read_text(encoding="utf-8")
    (found,) = check(rss.replace("01 May", "the first of May")).findings
    assert (found.check, found.fix) == ("invalid-lastmod", "Write it as Wed, 31 Jan 2024 09:30:00 GMT.")
    assert faults(rss.replace("May 2024", "May 2099")) == ["future-lastmod"]


def test_elements_out_of_order_are_one_warning_for_the_file():
    more = "<priority>1</priority><changefreq>daily</changefreq><lastmod>2024</lastmod>"
    (found,) = check(urlset(url(), *(url(f"/{number}", more) for number in range(108)))).findings
    assert (found.check, found.severity, found.url, found.line) == ("element-order", "warning", found.file, 3)
    assert "108 of the file's 109 entries" in found.message


def test_atom_links_are_relative_to_xml_base():
    entries = '<entry><link href="a"/></entry><entry xml:base="../fr/"><link xml:base="b/" href="c"/></entry>'
    Path("feed").write_text(f'<feed xmlns="http://www.w3.org/2005/Atom" xml:base="{SITE}/en/">{entries}</feed>')
    assert check_local("feed").findings == []
    assert list(dict(read_locs("feed"))) == [f"{SITE}/en/a", f"{SITE}/fr/b/c"]


def test_prose_in_a_text_sitemap_is_a_fault_and_no_entry():
    Path("list.txt").write_text(f"Our pages, as of May\n{SITE}/a\n")
    assert [found.check for found in check_local("list.txt").findings] == ["invalid-loc"]
    assert [entry.loc for entry in read_sitemap("list.txt")] == [f"{SITE}/a"]


IMAGE = "<image:image><image:loc>https://cdn.example.net/tea.jpg</image:loc></image:image>"
LIVE = "<video:live>no</video:live>"
EXTENSION_EDITS = {
    None: [
        (IMAGE, IMAGE * 1_000),
        (LIVE, "<video:tag>x</video:tag>" * 32),
        (">90<", ">28800<"),
        ("https://example.com/brew.mp4", "ftp://example.com/brew.mp4"),
        ("video:content_loc", "video:player_loc"),
        (">en<", ">zh-tw<"),
        ("2024-05-31T08:00:00Z", "2024-05-30"),
        ("image:image>", "image:image >"),
    ],
    "invalid-image": [
        (IMAGE, IMAGE * 1_001),
        ("https://cdn.example.net", ""),
        ("image:loc", "image:url"),
        (IMAGE, "<image:loc>https://cdn.example.net/tea.jpg</image:loc>"),
    ],
    "invalid-video": [
        (">2024-04-01<", ">2024<"),
        ("Thé &amp; biscuits", ""),
        ("video:content_loc", "video:uploader"),
        ("brew.mp4", "tea?kind=green&amp;size=2"),
        ("https://example.com/brew.jpg", "brew.jpg"),
        (">90<", ">28801<"),
        (">90<", ">1.5<"),
        (">4.5<", ">6<"),
        (">2024-04-01<", ">April<"),
        (">no<", ">false<"),
        ("How to", "x" * 2_048),
        (LIVE, "<video:tag>x</video:tag>" * 33),
    ],
    "invalid-news": [
        (">en<", ">en-US<"),
        ("2024-05-31T08:00:00Z", "2024-06"),
        ("The Kettle", ""),
        ("Green tea is back", ""),
        ("2024-05-31T08:00:00Z", "May"),
        ("</news:news>", "</news:news>" + FULL[FULL.index("<news:news>") :].partition("<xhtml")[0]),
    ],
    "stale-news": [("2024-05-31T08", "2024-05-30T08")],
    "wrong-namespace": [("http://www.w3.org/1999/xhtml", "https://www.w3.org/1999/xhtml")],
}


@pytest.mark.parametrize(("edit", "expected"), cases(EXTENSION_EDITS))
def test_extensions(edit, expected):
    assert edit[0] in FULL
    assert faults(FULL.replace(*edit)) == expected


def versions(loc, **hrefs):
    link = f'<link xmlns="{EXTENSIONS["xhtml"]}" rel="alternate" hreflang="{{}}" href="{{}}"/>'
    return url(loc, "".join(link.format(code, absolute(href)) for code, href in hrefs.items()))


HREFLANGS = {
    None: [
        [versions("/en", en="/en", fr="https://example.fr/")],
        [versions(SITE, en="/", fr="/thé"), versions("/th%C3%A9", en=SITE, fr="/thé")],
        [versions("/en", en="/m").replace("hreflang", "media")],
        [versions("/en", en="android-app://com.example/https/example.com/en").replace('hreflang="en"', "")],
    ],
    "invalid-hreflang": [
        [versions("/en", en="/en").replace('rel="alternate"', "")],
        [versions("/en", en="/en").replace("hreflang", "lang")],
        [versions("/en", en_GB="/en")],
        [versions("/en", en="/en", fr="fr.html")],
        [versions("/en", en="/en", EN="/other")],
    ],
    "hreflang-no-self": [[versions("/en", fr="/fr")]],
    "hreflang-no-return": [
        [versions("/en", en="/en", fr="/fr"), versions("/fr", fr="/fr")],
        [versions("/en", en="/en", fr="/fr"), url("/fr")],
    ],
}


@pytest.mark.parametrize(("entries", "expected"), cases(HREFLANGS))
def test_hreflang(entries, expected):
    assert faults(urlset(*entries)) == expected


@pytest.mark.parametrize("spelling", [SITE, "https://EXAMPLE.com/", f"{SITE}:443/", "/a/../"])
def test_another_spelling_of_a_url_is_a_duplicate(spelling):
    assert faults(urlset(url("/"), url(spelling))) == ["duplicate-loc"]


def test_dot_segments_do_not_hide_a_url_that_is_out_of_scope():
    assert faults({"/maps/1.xml": urlset(url("/maps/../a"))}) == ["out-of-scope"]


def test_hreflang_codes():
    assert all(map(is_valid_code, ["en", "en-gb", "pt-BR", "zh-Hant", "zh-Hans-SG", "x-default", "uk"]))
    assert not any(map(is_valid_code, ["", "en-UK", "en_GB", "es-419", "eng", "jp", "us-en", "en-", "en\n"]))


def test_the_limit_on_urls():
    lines = [f"{SITE}/{number}" for number in range(50_001)]
    assert faults("\n".join(lines)) == ["too-many-urls"]
    assert faults("\n".join(lines[1:])) == []


def test_the_limit_on_articles():
    head, _, rest = FULL.partition("<url>")
    news = rest[rest.index("<news:news>") :].partition("<xhtml")[0]
    entries = [url(f"/{number}", news) for number in range(1_001)]
    assert faults(head + "".join(entries) + "</urlset>") == ["too-many-urls"]
    assert faults(head + "".join(entries[1:]) + "</urlset>") == []


def test_the_limit_on_bytes(monkeypatch):
    monkeypatch.setattr(decode, "MAX_BYTES_PER_FILE", len(urlset(url())))
    assert faults(urlset(url())) == []
    assert faults(urlset(url()) + "\n") == ["too-large"]


def test_empty_files():
    assert faults(urlset()) == faults(index()) == ["empty-sitemap"]
    assert faults(f'<urlset xmlns="{SITEMAP}" xmlns:n="{EXTENSIONS["news"]}"/>') == ["empty-news-sitemap"]


def test_the_same_lastmod_everywhere():
    entries = [url(f"/{number}", "<lastmod>2024-01-01</lastmod>") for number in range(20)]
    assert faults(urlset(*entries)) == ["same-lastmod"]
    assert faults(urlset(url("/undated"), *entries)) == ["same-lastmod"]
    assert faults(urlset(*entries[1:])) == []
    assert faults(urlset(*entries, url("/new", "<lastmod>2024-02-02</lastmod>"))) == []


@pytest.mark.parametrize(
    ("of_part", "of_page", "is_stale"),
    [
        ("2024-01-01", "2024-01-02", True),
        ("2024-01-02", "2024-01-02", False),
        ("2024-01-02T09:00:00Z", "2024-01-02T10:00:00Z", True),
        ("2024-01-02T09:00:00Z", "2024-01-02T10:00:00+01:00", False),
        ("2024-01-02", "2024-01-02T23:00:00-08:00", False),
        ("2024-01-02", "2024-01-05T00:00:00Z", True),
        ("2024-01", "2024-01-20", False),
    ],
)
def test_an_index_that_dates_a_part_before_its_pages(of_part, of_page, is_stale):
    part = urlset(url("/a", "<lastmod>2020-01-01</lastmod>"), url("/b", f"<lastmod>{of_page}</lastmod>"))
    dated = index("/part.xml").replace("</loc>", f"</loc><lastmod>{of_part}</lastmod>")
    assert faults({"/sitemap.xml": dated, "/part.xml": part}) == ["stale-index"] * is_stale


@pytest.mark.parametrize(
    ("address", "is_page"),
    [
        ("https://www.youtube.com/embed/abc", True),
        ("https://youtu.be/abc", True),
        ("https://player.vimeo.com/video/1?h=2", True),
        ("https://example.com/embed/7", True),
        ("https://example.com/watch.html?v=a.mp4", True),
        ("https://player.vimeo.com/external/1.hd.mp4?s=2", False),
        ("https://example.com/stream/7", False),
    ],
)
def test_a_players_page_is_no_video_file(address, is_page):
    text, count = re.subn("(?<=<video:content_loc>)[^<]+", address, FULL)
    assert (count, faults(text)) == (1, ["invalid-video"] * is_page)


@pytest.mark.parametrize(("time", "expected"), [("00:00:00.{:03}", ["same-lastmod"]), ("00:{:02}:00", [])])
def test_lastmods_that_differ_by_less_than_anyone_edits(time, expected):
    entries = (url(f"/{number}", f"<lastmod>2024-01-01T{time.format(number)}Z</lastmod>") for number in range(25))
    assert faults(urlset(*entries)) == expected


def test_robots_txt_lifts_the_folder_and_host_rules():
    for location in ("/maps/sitemap.xml", "https://cdn.example.net/sitemap.xml"):
        assert faults({location: urlset(url())}) == ["out-of-scope"]
        assert faults({location: urlset(url())}, declared_by=SITE) == []
    assert faults({"/maps/sitemap.xml": urlset(url("/maps/a"))}) == []
    assert faults(urlset(url("https://example.org/")), declared_by=SITE) == ["out-of-scope"]


def test_a_local_file_is_held_to_its_commonest_origin():
    Path("s.xml").write_text(urlset(url("http://example.com/"), url("/a/b"), url("/c")))
    assert [(found.check, found.line) for found in check_local("s.xml").findings] == [("out-of-scope", 2)]


def test_duplicates():
    assert faults(urlset(url(), url())) == ["duplicate-loc"]
    assert faults({"/i.xml": index("/1.xml", "/1.xml"), "/1.xml": urlset(url())}) == ["duplicate-loc"]
    files = {"/i.xml": index("/1.xml", "/2.xml"), "/1.xml": urlset(url()), "/2.xml": urlset(url("/A"), url())}
    (found,) = check(files).findings
    assert (found.check, found.file, found.line) == ("duplicate-loc", f"{SITE}/2.xml", 3)
    assert f"{SITE}/1.xml" in found.message


@pytest.mark.parametrize("name", ["full.xml", "feed.rss"])
def test_a_page_may_also_be_in_a_news_sitemap_or_a_feed(name):
    main = f"{SITE}/tea?kind=green&size=2"
    assert faults({"/main.txt": main, "/other": (FIXTURES / name).read_text(encoding="utf-8")}, roots=2) == []


def test_a_file_that_is_both_named_and_listed_is_read_once():
    checked = check({"/i.xml": index("/1.xml"), "/1.xml": urlset(url())}, roots=2)
    assert (checked.findings, checked.url_count) == ([], 1)


def test_a_nested_index_is_reported_and_still_read():
    pages = []
    files = {"/i.xml": index("/j.xml"), "/j.xml": index("/1.xml"), "/1.xml": urlset(url())}
    (found,) = check(files, on_url=pages.append).findings
    assert (found.check, found.url, found.file) == ("nested-index", f"{SITE}/j.xml", f"{SITE}/i.xml")
    assert [(page.loc, page.file, page.line) for page in pages] == [(f"{SITE}/a", f"{SITE}/1.xml", 2)]


def test_cycles_end():
    assert faults({"/i.xml": index("/i.xml")}) == ["nested-index"]
    assert faults({"/i.xml": index("/j.xml"), "/j.xml": index("/i.xml")}) == ["nested-index"] * 2


def test_the_limit_on_depth():
    checked = check({f"/{depth}.xml": index(f"/{depth + 1}.xml") for depth in range(50)})
    assert (checked.findings[0].check, len(checked.files), checked.complete) == ("index-too-deep", 6, False)


def test_the_limit_on_files(monkeypatch):
    monkeypatch.setattr(tree, "MAX_FILES", 4)
    parts = {f"/{number}.xml": urlset(url(f"/{number}")) for number in range(4)}
    assert faults({"/i.xml": index(*parts), **parts}) == ["too-many-sitemaps"]
    assert faults({"/i.xml": index(*list(parts)[:3]), **parts}) == []


def test_children_that_cannot_be_read():
    parts = {"/gone": 404, "/busy": 429, "/page": "<html></html>", "/good": urlset(url())}
    checked = check({"/i.xml": index(*parts), **parts})
    assert [found.check for found in checked.findings] == [
        "sitemap-unreadable",
        "unverified",
        "sitemap-unreadable",
    ]
    assert checked.unreadable == {f"{SITE}/gone": 404, f"{SITE}/page": 200}
    assert (checked.files, checked.complete) == ([f"{SITE}/i.xml", f"{SITE}/good"], False)


def test_a_remote_index_cannot_name_a_local_file():
    checked = check(index((FIXTURES / "list.txt").as_uri()))
    assert ([found.check for found in checked.findings], checked.url_count) == (["invalid-loc"], 0)


def test_a_local_index_finds_its_children_in_its_folder():
    Path("site/fr").mkdir(parents=True)
    Path("site/sitemap.xml").write_text(index("/maps/part%201.xml", "/fr/sitemap.xml"))
    Path("site/part 1.xml").write_text(urlset(url("/a")))
    Path("site/fr/sitemap.xml").write_text(urlset(url("/fr/a")))
    assert check_local("site/sitemap.xml").findings == []
    assert list(dict(read_locs("site/sitemap.xml"))) == [f"{SITE}/a", f"{SITE}/fr/a"]


@pytest.mark.parametrize("loc", ["/../out.xml", "/..%2Fout.xml", "/..%5Cout.xml", "/link.xml", "/%00", "/" + "a" * 999])
def test_a_local_index_never_leaves_its_folder(loc):
    Path("site").mkdir()
    Path("out.xml").write_text(urlset(url()))
    Path("site/link.xml").symlink_to("../out.xml")
    Path("site/sitemap.xml").write_text(index(loc))
    checked = check_local("site/sitemap.xml")
    assert ([found.check for found in checked.findings], checked.url_count) == (["sitemap-unreadable"], 0)


def test_files_are_opened_ahead_within_a_bound_and_all_closed():
    streams = []

    async def open_url(location):
        streams.append(io.BytesIO(urlset(url()).encode()))
        return streams[-1]

    async def read_one():
        batches = tree.read_all([f"{SITE}/{number}.xml" for number in range(50)], open_url)
        await anext(batches)
        await batches.aclose()

    asyncio.run(read_one())
    assert 1 < len(streams) < 10
    assert all(stream.closed for stream in streams)


def test_findings_past_the_cap_are_counted(monkeypatch):
    monkeypatch.setattr("crawler.checks.findings.MAX_FINDINGS_PER_CHECK", 3)
    findings = check(urlset(*[url()] * 11)).findings
    assert [found.check for found in findings] == ["duplicate-loc"] * 4
    assert findings[-1].message.startswith("7 more")


def test_the_manual_has_every_check():
    manual = (ROOT / "docs" / "checks.md").read_text(encoding="utf-8")
    assert [name for name, check in CHECKS.items() if f"| `{name}` | {check.severity} |" not in manual] == []
