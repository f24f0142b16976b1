"""An audit's findings are true, are grouped by their cause, and agree with each URL's standing."""

import json
import re
import socket
from collections import Counter
from pathlib import Path

import pytest

import crawler
from crawler.checks import catalogue
from crawler.fetch import addresses
from crawler.jobs import media
from crawler.report.ranking import causes, count_findings, rank_sites
from crawler.report.verdict import verdict
from crawler.sitemap.names import EXTENSIONS
from tests.support import needs
from tests.support.audited import NOINDEX, audit, canonical, faults, index, mapped, urlset, versions
from tests.support.running import cli, findings, reasons, target_of
from tests.support.site import Reply, page, plain, redirect
from tests.support.teashop import prose

JPEG = Reply(b"\xff\xd8", headers={"Content-Type": "image/jpeg"})
SHELL = '<!doctype html><title>App</title><div id="root"></div><script src="/app.js"></script>'
BAD_VERSIONS = {
    "dead": Reply("", 404),
    "moved": redirect("/about"),
    "noindex": page(head=NOINDEX),
    "not canonical": page(head=canonical("/about")),
}


def standings(report):
    rows = list(report.urls())
    assert Counter(row.standing for row in rows) == report.summary.standings
    return {target_of(row.url): row.standing for row in rows}


def extend_entry(site, loc, markup):
    sitemap = site.routes["/sitemap.xml"]
    namespaces = "".join(f' xmlns:{prefix}="{uri}"' for prefix, uri in EXTENSIONS.items())
    sitemap.body = sitemap.body.replace("<urlset", f"<urlset{namespaces}").replace(
        f"{loc}</loc>", f"{loc}</loc>{markup}"
    )


def image(url):
    return f"<image:image><image:loc>{url}</image:loc></image:image>"


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("in_sitemap", [False, True])
@pytest.mark.parametrize("kind", BAD_VERSIONS)
def test_a_language_version_that_cannot_be_indexed(serve, kind, in_sitemap, quick):
    head = "" if in_sitemap else versions(en="/en", de="/de")
    site = mapped(serve, {"/en": page(head=head), "/de": BAD_VERSIONS[kind]}, linked=["/en"], listed=["/en"])
    if in_sitemap:
        links = versions(en=f"{site.url}/en", de=f"{site.url}/de")
        extend_entry(site, "/en", links.replace("<link", "<xhtml:link").replace(">", "/>"))
    [found] = [found for found in audit(site, quick=quick).findings if found.check != "broken-link"]
    assert (found.check, target_of(found.url), bool(found.line)) == ("broken-hreflang", "/en", in_sitemap)
    assert f"{site.url}/de" in found.message


@pytest.mark.parametrize("kind", BAD_VERSIONS)
def test_a_build_leaves_out_such_a_version_and_says_so(serve, kind):
    head = versions(en="/", de="/de", fr="/fr", es="/busy", **{"x-default": "/choose"})
    routes = {"/de": BAD_VERSIONS[kind], "/fr": page(head=head), "/busy": Reply("", 503), "/choose": redirect("/", 302)}
    site = serve({"/": page(head=head), "/about": page(), **routes})
    report = crawler.build(site.url, hreflang=True, retries=0)
    home = next(crawler.read_sitemap("sitemap.xml"))
    assert [link.hreflang for link in home.alternates] == ["en", "fr", "es", "x-default"]
    assert findings(report, "broken-hreflang") == ["/", "/fr"]


def test_a_canonical_to_a_noindex_page(serve):
    site = mapped(serve, {"/a": page(head=canonical("/b")), "/b": page(head=NOINDEX)}, linked=["/a"])
    assert faults(audit(site)) == [("noindex-canonical", "/a")]


def test_a_canonical_in_the_body(serve):
    streamed = page(text=f"Mugs{canonical('/mugs')}")
    routes = {"/mugs": streamed, "/mugs?sort=up": streamed, "/about?sort=up": page(text=canonical("/about"))}
    site = mapped(serve, routes, linked=routes, listed=["/mugs"])
    report = audit(site)
    assert faults(report) == [("canonical-in-body", "/about?sort=up"), ("canonical-in-body", "/mugs")]
    assert "<head>" in report.findings[0].fix


def test_a_filter_that_lets_everything_through_is_no_error_page(serve):
    goods = {f"/mug/{name}": page() for name in "abc"}
    filters = ["/mugs?kind=any", "/mugs?kind=all"]
    mugs = {"/mugs": page(*goods, *filters, title="Mugs", text="All our mugs")}
    site = mapped(serve, goods | mugs, linked=mugs, listed=[*mugs, *goods])
    filtered = page(*goods, title="Mugs", text="Mugs that match")
    site.routes["*"] = lambda request: filtered if request.path.startswith("/mugs?") else None
    report = audit(site)
    assert (faults(report), reasons(report)) == ([], dict.fromkeys(filters, "soft-404"))


def test_dead_images_and_videos_on_any_host(serve):
    cdn = serve({"/ok.jpg": JPEG, "/hot.jpg": Reply("", 403), "/robots.txt": plain("User-agent: *\nDisallow: /no")})
    site = mapped(serve, {"/ok.jpg": JPEG, "/page.jpg": page(), "/player": page()})
    paths = [f"{site.url}/{name}.jpg" for name in ("ok", "page", "gone")]
    paths += [f"{cdn.url}/{name}.jpg" for name in ("ok", "hot", "no", "lost")]
    fields = {"thumbnail_loc": paths[0], "title": "T", "description": "D", "content_loc": f"{cdn.url}/film.mp4"}
    video = "".join(f"<video:{k}>{v}</video:{k}>" for k, v in (fields | {"player_loc": f"{site.url}/player"}).items())
    extend_entry(site, "/about", "".join(map(image, paths)) + f"<video:video>{video}</video:video>")
    report = audit(site, user="me:secret")
    assert faults(report) == [("broken-media", f"/{name}") for name in ("film.mp4", "gone.jpg", "lost.jpg", "page.jpg")]
    assert {found.found_on for found in report.findings} == {(f"{site.url}/about",)}
    assert "/no.jpg" not in cdn.paths
    assert not any("Authorization" in request.headers for request in cdn.requests)


def test_a_public_sites_images_are_not_looked_for_at_a_private_address(serve, monkeypatch):
    """Here 127.0.0.1 stands for a public address, and 127.0.0.2 for a private one."""
    monkeypatch.setattr(addresses, "is_public", lambda address: address == "127.0.0.1")
    with socket.create_server(("127.0.0.2", 0)) as private:
        lure = f"http://127.0.0.2:{private.getsockname()[1]}/a.jpg"
        site = mapped(serve, {"/moved.jpg": redirect(lure)})
        extend_entry(site, "/about", image(lure) + image(f"{site.url}/moved.jpg"))
        assert faults(audit(site)) == []
        private.setblocking(False)
        with pytest.raises(BlockingIOError):
            private.accept()


def test_many_images_are_sampled_alike_each_time(serve, monkeypatch):
    monkeypatch.setattr(media, "MEDIA_SAMPLE_SIZE", 5)
    site = mapped(serve)
    extend_entry(site, "/about", "".join(image(f"{site.url}/{number}.jpg") for number in range(40)))
    first, second = audit(site), audit(site)
    assert len(first.findings) == 5
    assert first.findings == second.findings
    assert sum(path.endswith(".jpg") for path in site.paths) == 10
    assert "Only 5 of the listed images and videos were checked." in first.summary.notes


def test_entries_that_are_no_pages(serve):
    routes = {"/data": Reply("{}", headers={"Content-Type": "application/json"}), "/guide": page()}
    routes["//guide"] = routes["/guide"]
    report = audit(mapped(serve, routes, linked=["/guide"], listed=["/data", "/#team", "//guide"]))
    assert {cause.name: cause.pages for cause in causes(report.findings)} == dict.fromkeys(
        ["listed-not-a-page", "fragment-loc", "doubled slash"], 1
    )
    wrong = {url for url, standing in standings(report).items() if standing == "wrong"}
    assert wrong == {"/data", "/#team", "//guide"}


@pytest.mark.parametrize(
    ("cause", "written", "own"),
    [
        ("trailing slash", "/p{}", "/p{}/"),
        ("letter case", "/Page{}", "/page{}"),
        ("parameter", "/p?id={}&ref=map", "/p?id={}"),
        ("file ending", "/p{}/index.html", "/p{}/"),
    ],
)
def test_one_misspelling_is_one_cause(serve, cause, written, own):
    pairs = {written.format(number): own.format(number) for number in range(12)}
    routes = {listed: redirect(target) for listed, target in pairs.items()}
    routes |= {target: page(head=canonical(listed) + versions(en=listed)) for listed, target in pairs.items()}
    report = audit(mapped(serve, routes, linked=pairs.values(), listed=pairs))
    grouped = [found for found in causes(report.findings) if found.name != "hreflang-no-self" or cause != "parameter"]
    assert [(found.name, found.pages, found.severity) for found in grouped] == [(cause, 12, "error")]
    assert Counter(found.check for found in grouped[0].findings) == {"listed-redirect": 12}
    assert re.search("spelling is in the page's canonical and hreflang too.$", grouped[0].findings[-1].message)
    assert {found.fix for found in grouped[0].findings} == {grouped[0].words.fix}
    assert report.summary.standings == {"right": 2, "misspelt": 12, "wrong": 12}


def test_the_other_scheme_is_one_cause_and_the_terminal_leads_with_it(serve):
    site = mapped(serve, linked=["/gone"])
    site.routes["/sitemap.xml"] = urlset(
        site, *(site.url.replace("http:", "https:") + path for path in ("/", "/about"))
    )
    lines = cli("audit", site.url).stderr.splitlines()
    first, second = (number for number, line in enumerate(lines) if line.startswith(("error:", "warning:")))
    assert "both http and https (2)" in lines[first]
    assert [line.split()[0] for line in (lines[first + 1], lines[second - 2])] == ["Why:", "Fix:"]
    assert "[broken-link]" in lines[second]


def test_www_is_one_cause():
    locs = ["https://example.com/a", "https://example.com/b", "https://www.example.com/c"]
    Path("list.txt").write_text("\n".join(locs))
    [found] = crawler.check("list.txt").findings
    assert (found.check, found.cause, found.target) == ("out-of-scope", "www", "https://example.com/c")


def test_a_page_that_has_moved_is_no_misspelling(serve):
    site = mapped(serve, {"/p?id=1": redirect("/p?id=2"), "/p?id=2": page()}, linked=["/p?id=2"], listed=["/p?id=1"])
    assert {found.cause for found in audit(site).findings} == {"listed-redirect", "missing-page"}


def test_an_excluded_page_is_only_a_caveat_to_an_orphan(serve):
    site = mapped(serve, {"/cart": page(), "/lost": page()}, linked=["/cart"], listed=["/lost"])
    [found] = audit(site, exclude="/cart").findings
    assert (found.check, target_of(found.url)) == ("orphan-page", "/lost")
    assert f"unless through {site.url}/cart" in found.message


def test_an_excluded_way_to_most_pages_makes_no_orphans(serve):
    goods = {f"/{number}": page() for number in range(5)}
    site = mapped(serve, {"/shop": page(*goods), **goods}, linked=["/shop"], listed=goods)
    assert faults(audit(site, exclude="/shop")) == []


def test_an_orphan_that_is_listed_through_a_redirect(serve):
    site = mapped(serve, {"/old": redirect("/lost"), "/lost": page()}, listed=["/old"])
    [found] = [found for found in audit(site).findings if found.check == "orphan-page"]
    assert (target_of(found.url), found.line) == ("/lost", 4)
    assert f"lists it as {site.url}/old" in found.message


@pytest.mark.parametrize("job", [crawler.audit, crawler.build])
def test_a_broken_link_has_its_pages_its_redirect_and_the_true_total(serve, job):
    pages = {f"/{number}": page("/dead", *["/moved"] * (number < 5)) for number in range(188)}
    site = mapped(serve, pages | {"/moved": redirect("/gone")}, linked=pages, listed=pages)
    report = job(site.url)
    found = {target_of(found.url): found for found in report.findings if found.check == "broken-link"}
    assert {url: (it.links_in, len(it.found_on)) for url, it in found.items()} == {"/dead": (188, 188), "/gone": (5, 5)}
    assert sorted(map(target_of, found["/gone"].found_on)) == list(pages)[:5]
    assert f"{site.url}/moved" in found["/gone"].message
    links_in = {target_of(row.url): row.links_in for row in report.urls()}
    assert (links_in["/dead"], links_in["/moved"], links_in["/gone"]) == (188, 5, 5)


def test_deleted_pages_are_one_cause_whether_or_not_they_are_still_linked(serve):
    site = mapped(serve, linked=["/gone", "/typo"], listed=["/gone", "/forgotten"])
    report = audit(site, report="old.json")
    assert [(cause.name, cause.pages) for cause in causes(report.findings)] == [
        ("listed-broken", 2),
        ("broken-link", 1),
    ]
    [gone] = [found for found in report.findings if found.url.endswith("/gone")]
    assert (gone.found_on, gone.links_in, gone.line) == ((f"{site.url}/",), 1, 4)
    assert findings(audit(site, ignore_check="listed-broken"), "broken-link") == ["/gone", "/typo"]
    site.routes["/sitemap.xml"] = urlset(site, "/", "/about")
    assert [(found.check, found.since) for found in audit(site, compare="old.json").findings] == [
        ("broken-link", "old")
    ] * 2


@pytest.mark.parametrize("quick", [False, True])
def test_one_date_is_no_fault_if_it_is_the_pages_own(serve, quick):
    paths = [f"/{number}" for number in range(25)]
    pages = {"/": page(*paths)} | {path: page() for path in paths}
    headers = {"Last-Modified": "Mon, 03 Jun 2024 10:00:00 GMT"}
    site = mapped(serve, {path: Reply(html, 200, headers) for path, html in pages.items()})
    crawler.build(site.url, links_only=True)
    ours = Path("sitemap.xml").read_text()
    assert ours.count("10:00:00Z") == len(pages)
    site.routes["/sitemap.xml"].body = ours
    assert faults(audit(site, quick=quick)) == []
    site.routes["/sitemap.xml"].body = ours.replace("10:00:00Z", "10:00:07Z")
    assert faults(audit(site, quick=quick)) == [("same-lastmod", "/sitemap.xml")]


@pytest.mark.parametrize("header", ["", '<input name="q">', '<input name="me"><input type="password" name="pin">'])
def test_a_shops_login_basket_and_password_reset_are_not_missing(serve, header):
    def shop_page(text, *links):
        menu = ("/konto", "/basket/", "/contact", "/delivery", "/wicker-basket")
        return page(*links, text=f"{text}{header}<nav>{''.join(f'<a href={path}>Go</a>' for path in menu)}</nav>")

    email = '<input type="email" name="email">'
    routes = {
        "/": shop_page("Welcome", "/about", "/blog/password-tips", "/picnic-basket"),
        "/konto": shop_page(f'Anmelden {email}<input type="password" name="word">', "/vergessen"),
        "/vergessen": shop_page(f"Wir senden einen Link {email}"),
        "/basket/": shop_page("It is empty."),
        "/contact": shop_page(f'Write to us {email}<textarea name="message"></textarea>'),
        "/delivery": shop_page("Within two days."),
        "/wicker-basket": shop_page("All that we weave", "/hamper"),
        "/hamper": shop_page("A hamper"),
        "/picnic-basket": shop_page("For four"),
        "/blog/password-tips": shop_page("Choose a long one."),
    }
    report = audit(mapped(serve, routes, listed=["/hamper"]))
    left_out = {url for url, standing in standings(report).items() if standing == "left-out"}
    assert left_out == ({"/basket/"} if "password" in header else {"/konto", "/vergessen", "/basket/"})
    assert set(findings(report, "missing-page")) == routes.keys() - left_out - {"/", "/hamper"}


def test_a_sign_in_form_is_wrongly_listed(serve):
    form = {"/konto": page(text='<input name="me"><input type="password" name="word">')}
    assert faults(audit(mapped(serve, form, linked=form, listed=form))) == [("listed-form", "/konto")]


@pytest.mark.parametrize(
    ("below", "listed", "missing"),
    [
        (["reviews/", "reviews/{}/"], [], 0),
        (["reviews/"], ["/p0/reviews/"], 6),  # the sitemap means to have them
        (["mug-{}/"], [], 7),
        (["about/", "prices/", "team/"], [], 21),
    ],
)
def test_the_reviews_below_each_product_are_not_missing(serve, below, listed, missing):
    owners = {f"/p{number}/": [f"/p{number}/{step.format(number)}" for step in below] for number in range(7)}
    routes = {owner: page(*paths) for owner, paths in owners.items()}
    routes |= {path: page() for paths in owners.values() for path in paths}
    report = audit(mapped(serve, routes, linked=owners, listed=[*owners, *listed]))
    assert (report.summary.listed, len(findings(report, "missing-page"))) == (len(routes) + 2, missing)


SORRY = page(title="Seite nicht gefunden", text="Das tut uns leid.")


def test_standings_agree_with_the_findings(serve):
    routes = {"/522": Reply("", 522), "/soft": SORRY, "/new": page(), "/old": redirect("/new")}
    site = mapped(serve, routes, linked=routes, listed=["/522", "/soft"])
    site.routes["*"] = Reply(SORRY, 404)
    report = audit(site)
    assert faults(report) == [("missing-page", "/new"), ("soft-404", "/soft"), ("unverified", "/522")]
    assert standings(report) == {
        "/": "right",
        "/about": "right",
        "/522": "unverified",
        "/soft": "wrong",
        "/new": "missing",
        "/old": "left-out",
    }


def test_a_page_that_an_unreadable_part_may_list_is_not_missing(serve):
    site = mapped(serve, {"/2.xml": Reply("", 500)})
    site.routes |= {"/sitemap.xml": index(site, "/1.xml", "/2.xml"), "/1.xml": urlset(site, "/")}
    assert standings(audit(site)) == {"/": "right", "/about": "unchecked"}


def test_what_quick_does_not_fetch_is_unchecked(serve):
    pages = {f"/{number}": page() for number in range(58)}
    report = audit(mapped(serve, pages, listed=pages), quick=True)
    assert Counter(standings(report).values()) == {"right": 50, "unchecked": 10}
    assert report.summary.left_out == {}


def test_a_page_that_is_no_longer_linked(serve):
    site = serve({"/": page("/a", "/b"), "/a": page(), "/b": page()})
    crawler.build(site.url)
    site.routes["/"] = page("/a")
    rows = crawler.build(site.url, force=True).urls()
    assert {target_of(row.url): row.standing for row in rows} == {"/": "listed", "/a": "listed", "/b": "unlinked"}


def test_a_chosen_variant_is_right_and_does_not_change_what_is_written(serve):
    site = mapped(serve, dict.fromkeys(["/a", "/a/"], page()), linked=["/a"], listed=["/a/"])
    report = audit(site, output="right.xml")
    assert (standings(report)["/a/"], standings(report)["/a"]) == ("right", "left-out")
    crawler.build(site.url)
    assert Path("right.xml").read_bytes() == Path("sitemap.xml").read_bytes()


def test_rows_have_the_title_target_and_the_sitemaps_lastmod(serve):
    routes = {"/old": redirect("/about"), "/print": page(head=canonical("/about"), title="Print")}
    site = mapped(serve, routes, linked=routes, lastmods={"/about": "2020-02-02"})
    rows = {target_of(row.url): row for row in audit(site).urls()}
    assert rows["/old"].target == rows["/print"].target == f"{site.url}/about"
    assert (rows["/print"].title, rows["/about"].sitemap_lastmod, rows["/about"].lastmod) == (
        "Print",
        "2020-02-02",
        None,
    )


def test_a_sitemap_that_lacks_most_pages_is_called_so_and_ranked_so(serve):
    pages = {f"/{number}": page() for number in range(20)}
    sparse, flawed = audit(mapped(serve, pages, linked=pages)), audit(mapped(serve, listed=["/gone"]))
    assert (
        verdict(sparse) == "The sitemap has 2 of the site's 22 pages right and lacks 20. First, add the missing pages."
    )
    assert rank_sites([flawed, sparse]) == [sparse, flawed]


def test_a_trap_and_an_empty_page_are_findings_without_our_options(serve):
    def calendar(request):
        month = request.path.removeprefix("/calendar?month=")
        return page(f"/calendar?month={int(month) + 1}", text="No events") if month.isdecimal() else None

    site = mapped(serve, {"*": calendar, "/app": SHELL}, linked=["/calendar?month=1", "/app"], listed=["/app"])
    report = audit(site, render="never", report="audit.json")
    assert (findings(report, "unverified"), standings(report)["/app"]) == (["/app"], "unverified")
    [trap] = findings(report, "crawler-trap")
    assert (trap.partition("?")[0], standings(report)[trap]) == ("/calendar", "left-out")
    assert "--" not in json.dumps(json.loads(Path("audit.json").read_text())["findings"]) + verdict(report)


def test_a_page_that_stays_empty_is_wrongly_listed(serve):
    needs.program("chromium")
    report = audit(mapped(serve, {"/app": SHELL}, linked=["/app"], listed=["/app"]))
    assert (faults(report), standings(report)["/app"]) == ([("empty-page", "/app")], "wrong")


def test_no_cause_names_an_option():
    assert [name for name, words in catalogue.CAUSES.items() if "--" in " ".join(words)] == []


def test_totals_stay_true_past_the_limit_on_findings(serve, monkeypatch):
    monkeypatch.setattr("crawler.checks.findings.MAX_FINDINGS_PER_CHECK", 3)
    report = audit(mapped(serve, linked=[f"/gone/{number}" for number in range(10)]))
    assert (len(report.findings), count_findings(report, "warning"), causes(report.findings)[0].pages) == (4, 10, 10)


def test_missing_pages_are_one_number_when_some_have_another_cause(serve):
    missing, slashed = [f"/new{n}" for n in range(36)], [f"/p{n}/" for n in range(12)]
    routes = {path: page() for path in (*missing, *slashed)} | {path[:-1]: redirect(path) for path in slashed}
    report = audit(mapped(serve, routes, linked=[*missing, *slashed], listed=[path[:-1] for path in slashed]))
    assert [(cause.name, cause.count) for cause in causes(report.findings)] == [
        ("missing-page", 36),
        ("trailing slash", 12),
    ]
    assert Counter(standings(report).values()) == {"right": 2, "missing": 36, "misspelt": 12, "wrong": 12}


def test_each_bad_language_version_is_a_finding(serve):
    head = versions(en="/en", de="/de", fr="/fr", es="/es", it="/it")
    report = audit(mapped(serve, {"/en": page(head=head)}, linked=["/en"], listed=["/en"]))
    bad = [found for found in report.findings if found.check == "broken-hreflang"]
    assert [target_of(found.refers_to) for found in bad] == ["/de", "/fr", "/es", "/it"]
    assert all(found.refers_to in found.message for found in bad)


def test_a_page_that_a_sitemap_may_do_without_has_its_reason(serve):
    archives = dict.fromkeys(["/2025/9/", "/2025/10/", "/2025-11", "/2025/"], "date-archive")
    archives["/blog/page/2/"] = "later-page"
    posts = {f"/post/{name}": page() for name in "abcde"}
    routes = posts | {path: page(post) for path, post in zip(archives, posts, strict=True)}
    report = audit(mapped(serve, routes, linked=routes, listed=posts))
    assert faults(report) == []
    assert {target_of(row.url): row.reason for row in report.urls() if row.standing == "left-out"} == archives


@pytest.mark.parametrize("status", [200, 500])
def test_one_login_form_under_many_addresses_is_one_finding(serve, status):
    pages = {f"/p{number}": page(f"/login?next=%2Fp{number}") for number in range(423)}
    form = Reply(page(title="Sign in", text='<input name="me"><input type="password" name="word">'), status)
    site = mapped(serve, pages, linked=pages, listed=pages)
    site.routes["*"] = lambda request: form if request.path.startswith("/login") else None
    [found] = audit(site, force=True).findings
    assert (found.check, target_of(found.url)) == (
        {200: "many-addresses", 500: "broken-link"}[status],
        "/login?next=%2Fp0",
    )
    assert found.links_in == len(found.found_on) == 423


def test_a_way_back_that_is_passed_on_is_one_finding_too(serve):
    def route(request):
        path, _, query = request.path.partition("?")
        return page(f"/sso?via=x&{query}") if path == "/login" else None

    pages = {f"/p{number}": page(f"/login?next=/p{number}") for number in range(4)}
    report = audit(mapped(serve, pages | {"*": route}, linked=pages, listed=pages))
    assert findings(report, "broken-link") == ["/sso?via=x&next=/p0"]


@pytest.mark.parametrize("form", ["/item?id={}", "/item?id={}&back=/about", "/get?file=/files/{}.pdf"])
def test_dead_pages_of_one_script_are_each_a_finding(serve, form):
    gone = [form.format(number) for number in range(3)]
    assert findings(audit(mapped(serve, linked=gone)), "broken-link") == gone


@pytest.mark.parametrize("crumbs", ["", '<div><a href="/">Home</a> / <a href="/kitchen.html">Kitchen</a></div>'])
def test_goods_that_are_listed_at_one_path_and_linked_at_another_are_one_cause(serve, crumbs):
    texts = {f"/{name}.html": prose(name) for name in "kettle pot whisk sieve ladle tray".split()}
    routes = {path: page(text=text, title=path) for path, text in texts.items()}
    copies = {f"/kitchen{path}": page(text=crumbs + text, title=path) for path, text in texts.items()}
    routes |= copies | {"/kitchen.html": page(*copies)}
    report = audit(mapped(serve, routes, linked=["/kitchen.html"], listed=["/kitchen.html", *texts]))
    assert faults(report) == [("duplicate-content", path) for path in sorted(copies)]
    assert report.summary.standings == {"right": 9, "left-out": 6}


def test_another_page_of_an_orphans_name_is_missing(serve):
    site = mapped(serve, {"/v1/intro": page(), "/v2/intro": page()}, linked=["/v2/intro"], listed=["/v1/intro"])
    assert faults(audit(site)) == [("missing-page", "/v2/intro"), ("orphan-page", "/v1/intro")]


def behind_a_cookie(request):
    return page() if request.headers["Cookie"] else redirect("/x", 302, **{"Set-Cookie": "seen=1"})


DEFECTS = {
    "two canonicals": ("broken-canonical", lambda url: page(head=canonical("/x") + canonical("/about"))),
    "a canonical against its header": (
        "broken-canonical",
        lambda url: Reply(page(head=canonical("/x")), headers={"Link": "</about>; rel=canonical"}),
    ),
    "a PDF with another canonical": (
        "listed-non-canonical",
        lambda url: Reply("", headers={"Content-Type": "application/pdf", "Link": f"<{url}/about>; rel=canonical"}),
    ),
    "a cookie gate": ("needs-cookie", lambda url: behind_a_cookie),
    "relative hreflang": ("invalid-hreflang", lambda url: page(head=versions(en="/x", de="/x"))),
    "hreflang in the body": ("invalid-hreflang", lambda url: page(text=versions(en=f"{url}/x", de=f"{url}/x"))),
    "three megabytes": ("page-cut", lambda url: page(head=f"<style>{' ' * 3_000_000}</style>")),
}


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("kind", DEFECTS)
def test_what_search_engines_stumble_over_is_one_finding(serve, kind, quick):
    check, route = DEFECTS[kind]
    site = mapped(serve, linked=["/x"], listed=["/x"])
    site.routes["/x"] = route(site.url)
    assert faults(audit(site, quick=quick)) == [(check, "/x")]


def test_a_pdf_may_name_itself_and_a_page_may_set_a_cookie(serve):
    pdf = Reply("", headers={"Content-Type": "application/pdf", "Link": "</a.pdf>; rel=canonical"})
    routes = {"/a.pdf": pdf, "/x": Reply(page(head=canonical("/x") * 2), headers={"Set-Cookie": "seen=1"})}
    assert faults(audit(mapped(serve, routes, linked=routes, listed=routes))) == []


@pytest.mark.parametrize("job", [crawler.audit, crawler.build])
def test_a_redirect_to_another_port_is_named(serve, job):
    behind = serve({})
    report = job(mapped(serve, {"/docs": redirect(f"{behind.url}/docs/")}, linked=["/docs"]).url)
    [found] = [found for found in report.findings if found.check != "not-in-robots"]
    assert (found.check, f"{behind.url}/docs/" in found.message, behind.paths) == ("redirect-to-port", True, [])
