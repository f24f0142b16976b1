"""A folder of built pages as the source."""

import os
from pathlib import Path

import pytest

import crawler
from tests.support.conforming import conforming
from tests.support.running import cli, contents, findings, lastmods, listed, reasons
from tests.support.site import page

BASE = "https://example.com"


def write(files):
    for name, content in files.items():
        path = Path("public", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")


def build(files, base_url=BASE, **options):
    write(files)
    return crawler.build("public", base_url=base_url, **options)


def canonical(href):
    return page(head=f'<link rel="canonical" href="{href}">')


def test_a_hugo_site_is_read_by_the_usual_rules_with_no_request(serve):
    live = serve({"*": page()})
    write(
        {
            "index.html": page("/posts/one", f"{live.url}/posts/two/index.html", "/gone/", "/style.css"),
            "posts/one/index.html": page(),
            "posts/two/index.html": canonical(f"{live.url}/posts/two/"),
            "unlinked/index.html": page(),
            "alias/index.html": '<meta http-equiv="refresh" content="0; url=/posts/one/">',
            "print.html": canonical("/posts/one/"),
            "draft.html": page(head='<meta name="robots" content="noindex">'),
            "private/index.html": page(),
            "robots.txt": f"User-agent: *\nDisallow: /private/\nCrawl-delay: 600\nSitemap: {live.url}/sitemap.xml",
            "google0123456789abcdef.html": "google-site-verification: google0123456789abcdef.html",
            **dict.fromkeys(["404.html", "fr/404.html", "404/index.html", ".git/a.html", "index.html.gz"], page()),
            **dict.fromkeys(["style.css", "index.xml", "guide.pdf"], "not a page"),
        }
    )
    done = cli("./public/", "--base-url", live.url, "-o", "public/sitemap.xml")
    assert done.returncode == 0, done.stderr
    assert [entry.loc for entry in conforming("public/sitemap.xml")] == [
        live.url + target for target in ("/", "/posts/one/", "/posts/two/", "/unlinked/")
    ]
    assert "Broken link (1)" in done.stderr
    assert live.requests == []


def test_a_next_export_is_listed_as_it_is_linked():
    pages = {name: page() for name in ("about.html", "blog.html", "blog/first.html", "500.html", "_not-found.html")}
    build({"index.html": page("/about", "/blog", "/blog/first"), "orphan.html": canonical("/orphan"), **pages})
    assert listed() == ["/", "/about", "/blog", "/blog/first", "/orphan"]


def test_a_numbered_series_keeps_its_404th_page():
    build({"index.html": page(), **{f"page/{number}/index.html": page() for number in range(402, 405)}})
    assert listed() == ["/", "/page/402/", "/page/403/", "/page/404/"]


def test_a_base_url_with_a_path_and_awkward_names():
    names = [
        "my page.html",
        "thé/index.html",
        "100%.html",
        "a#b?.html",
        "a+b&c.HTML",
        "日本.htm",
        "[1].html",
        "a%20b.html",
    ]
    report = build(
        {"index.html": page("my page.html", "/docs/thé", "/docs", "/pricing"), **{name: page() for name in names}},
        base_url=f"{BASE}/docs",
    )
    assert {entry.loc.removeprefix(f"{BASE}/docs/") for entry in conforming()} == {
        *("", "my%20page.html", "th%C3%A9/", "100%25.html", "a%23b%3F.html", "a+b&c.HTML"),
        *("%E6%97%A5%E6%9C%AC.htm", "%5B1%5D.html", "a%2520b.html"),
    }
    assert findings(report, "not-in-robots") == ["/docs/sitemap.xml"]
    assert (reasons(report)["/pricing"], findings(report, "broken-link")) == ("excluded", [])


def test_links_cannot_leave_the_folder():
    Path("secret.html").write_text(page())
    build({"index.html": page("../secret.html", "/%2e%2e/secret.html", "/..%2Fsecret.html", "/a%00.html")})
    assert listed() == ["/"]


def test_symbolic_links_are_followed_but_not_in_circles():
    write({"index.html": page(), "v2/index.html": page()})
    for name, target in {
        "latest": "v2",
        "v2/up": "..",
        "self": ".",
        "dead.html": "nowhere",
        "o.html": "o.html",
    }.items():
        Path("public", name).symlink_to(target)
    Path("current").symlink_to("public")
    crawler.build("current", base_url=BASE)
    assert listed() == ["/", "/latest/", "/v2/"]


def test_documents_and_images():
    build({"index.html": page(text='<img src="tea.jpg">'), "guide.pdf": "%PDF"}, documents=True, images=True)
    assert [(entry.loc, entry.images) for entry in conforming()] == [
        (f"{BASE}/", (f"{BASE}/tea.jpg",)),
        (f"{BASE}/guide.pdf", ()),
    ]


def test_a_rebuild_that_touches_every_file_moves_only_the_dates_of_edits():
    files = {"index.html": page(), "a.html": page(), "guide.pdf": "%PDF"}
    write(files)
    for name in files:
        os.utime(Path("public", name), (1_600_000_000, 1_600_000_000))
    build({}, documents=True)
    before = lastmods()
    assert before == {"/": "2020-09-13T12:26:40+00:00", "/a.html": "2020-09-13T12:26:40+00:00", "/guide.pdf": None}
    assert not build(files, documents=True).summary.written
    build(files | {"a.html": page(), "guide.pdf": "%pdf"}, documents=True)
    assert [target for target, date in lastmods().items() if date != before[target]] == ["/a.html", "/guide.pdf"]


def test_the_time_of_a_fresh_build_is_no_lastmod_and_a_deleted_file_goes():
    build({name: page() for name in ("index.html", "a.html", "b.html")})
    Path("public/b.html").unlink()
    build({})
    assert lastmods() == {"/": None, "/a.html": None}


def test_a_folder_needs_no_index_page():
    report = build({"en/index.html": page(), "fr/index.html": page()})
    assert (listed(), findings(report, "broken-link")) == (["/en/", "/fr/"], [])


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"index.html": '<div id="root"></div><script src="/app.js"></script>'}, "JavaScript"),
        ({"index.html": page(), "robots.txt": "User-agent: *\nDisallow: /"}, "robots.txt forbids"),
        ({"index.html": canonical("https://other.example/")}, "--base-url https://other.example"),
        ({"README.md": "Not built yet"}, "nothing to list"),
    ],
)
def test_a_folder_with_nothing_to_list_says_why(files, cause):
    with pytest.raises(crawler.UntrustedResultError, match=cause):
        build(files)
    assert contents() == {}


def test_clean_urls_drop_html_however_a_page_is_linked():
    files = {name: page() for name in ("about.html", "alone.html", "docs.html", "docs/a b.html", "old.htm", "404.html")}
    files |= {"index.html": page("about.html", "/docs/a b", "/blog/index.html"), "blog/index.html": page()}
    files["team.html"] = canonical("/team.html")
    build(files, clean_urls=True)
    assert listed() == ["/", "/about", "/alone", "/blog/", "/docs", "/docs/a%20b", "/old.htm", "/team"]


def test_clean_urls_can_be_turned_on_later():
    files = {f"{number}.html": page() for number in range(30)} | {"index.html": page()}
    build(files)
    build(files, clean_urls=True)
    assert set(listed()) == {"/", *(f"/{number}" for number in range(30))}


def test_clean_urls_are_not_for_a_server(serve):
    with pytest.raises(crawler.UsageError, match="for a folder"):
        crawler.build(serve({}).url, clean_urls=True)
