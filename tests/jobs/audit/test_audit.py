"""An audit's comparison of the sitemaps with a crawl, and the sitemap that it writes."""

import gc
import json
import tempfile
from pathlib import Path

import pytest

import crawler
from tests.support.audited import NOINDEX, audit, canonical, declaring, faults, mapped, urlset, versions
from tests.support.running import cli, findings, listed, target_of
from tests.support.site import Reply, is_made_up, page, plain, redirect
from tests.support.stopping import out_of_time_after

PDF = Reply(b"%PDF-1.4", headers={"Content-Type": "application/pdf"})
DATED = '<meta property="article:modified_time" content="2024-03-10T23:30:00-08:00">'


def test_a_clean_site_has_no_findings(serve):
    both = versions(en="/en", de="/de")
    routes = {
        "/en": page(head=both, text="Same"),
        "/de": page(head=both, text="Same"),
        "/old": redirect("/about"),
        "/hidden": page(head=NOINDEX),
        "/print": page(head=canonical("/about")),
        "/dated": page(head=DATED, title="404 ways to cook an egg"),
        "/th%C3%A9": page(),
        "/paper.pdf": PDF,
    }
    site = mapped(
        serve,
        routes,
        linked=["/en", "/old", "/hidden", "/print", "/private", "/dated", "/thé"],
        listed=["/en", "/de", "/dated", "/paper.pdf", "/th%c3%a9"],
        rules="Disallow: /private",
        lastmods={"/dated": "2024-03-10"},
    )
    report = audit(site)
    assert faults(report) == []
    assert (report.summary.exit_code, report.summary.complete, report.summary.sitemap_state) == (0, True, "declared")
    assert list(Path().iterdir()) == []  # no sitemap, and none of build's state


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize(
    ("route", "check"),
    [
        (redirect("/about"), "listed-redirect"),
        (Reply("", 410), "listed-broken"),
        (Reply("", 500), "listed-broken"),
        (page(head=NOINDEX), "listed-noindex"),
        (page(head=canonical("/about")), "listed-non-canonical"),
        (Reply("", 403), "unverified"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_listed_url_that_does_not_belong(serve, route, check, quick):
    report = audit(mapped(serve, {"/x": route}, listed=["/x"]), quick=quick)
    assert [fault for fault in faults(report) if fault[0] != "orphan-page"] == [(check, "/x")]
    assert report.summary.exit_code == (3 if check.startswith("listed") else 0)


def test_a_forbidden_url_is_reported_with_its_line_and_not_fetched(serve):
    site = mapped(serve, {"/x": page()}, listed=["/x"], rules="Disallow: /x")
    [found] = audit(site).findings
    assert (found.check, found.file, found.line) == ("listed-blocked", f"{site.url}/sitemap.xml", 4)
    assert "/x" not in site.paths


@pytest.mark.parametrize(("agent", "expected"), [("Googlebot", [("blocked-for-google", "/x")]), ("Otherbot", [])])
def test_rules_for_googlebot_alone(serve, agent, expected):
    rules = f"Allow: /\nUser-agent: {agent}\nDisallow: /x"
    assert faults(audit(mapped(serve, {"/x": page()}, linked=["/x"], listed=["/x"], rules=rules))) == expected


def test_a_429_is_never_broken_and_may_hide_links(serve):
    routes = {"/busy": Reply("", 429, {"Retry-After": "0"}), "/behind": page()}
    report = audit(mapped(serve, routes, linked=["/busy"], listed=["/busy", "/behind"]))
    assert faults(report) == [("unverified", "/busy")]


@pytest.mark.parametrize(
    ("are_lists", "entries", "missing"),
    [(True, [], []), (True, ["/page/3/"], ["/page/2/"]), (False, [], ["/2024/05/", "/page/2/", "/page/3/"])],
)
def test_archives_are_missing_only_from_a_sitemap_that_lists_their_kind(serve, are_lists, entries, missing):
    posts = {f"/post/{name}": page() for name in "abc"}
    archives = zip(["/2024/05/", "/page/2/", "/page/3/"], posts, strict=True)
    routes = posts | {path: page(*[post] * are_lists) for path, post in archives}
    assert findings(audit(mapped(serve, routes, linked=routes, listed=[*posts, *entries])), "missing-page") == missing


def test_missing_pages_orphans_and_broken_links(serve):
    routes = {"/new": page("/gone"), "/lost": page("/lost", "/lost2"), "/lost2": page("/lost")}
    report = audit(mapped(serve, routes, linked=["/new", "/gone"], listed=["/lost", "/lost2"]))
    assert faults(report) == [
        ("broken-link", "/gone"),
        ("missing-page", "/new"),
        ("orphan-page", "/lost"),
        ("orphan-page", "/lost2"),
    ]
    assert [sorted(map(target_of, found.found_on)) for found in report.findings if found.check == "broken-link"] == [
        ["/", "/new"]
    ]
    rows = {target_of(row.url): row.in_sitemap for row in report.urls()}
    assert rows == {"/": True, "/about": True, "/new": False, "/gone": False, "/lost": True, "/lost2": True}


def test_what_a_nofollow_link_reaches_is_no_orphan(serve):
    routes = {"/about": '<a rel="nofollow" href="/shy">x</a>', "/shy": page("/shyer"), "/shyer": page()}
    assert faults(audit(mapped(serve, routes, listed=["/shy", "/shyer"]))) == []


@pytest.mark.parametrize("cut", [{"max_depth": 1}, {"max_pages": 2}])
def test_a_cut_crawl_calls_no_page_an_orphan(serve, cut):
    site = mapped(serve, {"/about": page("/deep"), "/deep": page(), "/lost": page()}, listed=["/deep", "/lost"])
    assert faults(audit(site, **cut)) == []


def test_another_spelling_is_not_the_page_and_other_hosts_are_not_fetched(serve):
    other, site = serve({"*": page()}), mapped(serve)
    secure = site.url.replace("http:", "https:")
    site.routes["/sitemap.xml"] = urlset(site, "/", "/?utm_source=x", f"{secure}/about", f"{other.url}/far")
    report = audit(site)
    assert faults(report) == [
        ("listed-non-canonical", "/?utm_source=x"),
        ("listed-non-canonical", "/about"),
        ("out-of-scope", "/far"),
    ]
    assert sum(row.in_sitemap for row in report.urls()) == 4
    assert other.paths == []


@pytest.mark.parametrize(("entries", "expected"), [(["/a/"], []), (["/a", "/a/"], [("listed-non-canonical", "/a/")])])
def test_a_sitemap_may_choose_any_one_variant_of_a_page(serve, entries, expected):
    site = mapped(serve, dict.fromkeys(["/a", "/a/"], page()), linked=["/a"], listed=entries)
    assert faults(audit(site)) == expected


def test_redirect_chains_and_loops(serve):
    routes = {"/1": redirect("/2"), "/2": redirect("/3"), "/3": redirect("/about"), "/p": redirect("/q")}
    site = mapped(serve, routes | {"/q": redirect("/p")}, linked=["/1"], listed=["/p"])
    assert faults(audit(site)) == [("listed-broken", "/p"), ("redirect-chain", "/1")]


@pytest.mark.parametrize("is_home", [False, True])
def test_a_page_like_a_made_up_one_is_a_soft_404(serve, is_home):
    site = mapped(serve, linked=["/typo", "/typo2"])
    site.routes["*"] = site.routes["/"] if is_home else page(text="Oh dear. Try our search.")
    assert faults(audit(site)) == [("soft-404", "/typo"), ("soft-404", "/typo2")]


def test_duplicate_content(serve):
    site = mapped(serve, dict.fromkeys(paths := ["/copy", "/a"], page()), linked=paths, listed=paths)
    assert faults(audit(site)) == [("duplicate-content", "/copy")]


def test_hreflang_on_the_pages(serve):
    routes = {"/en": page(head=versions(en="/en", de="/de", jp="/en")), "/de": page()}
    site = mapped(serve, routes, linked=["/en"], listed=["/en", "/de"])
    assert faults(audit(site)) == [("hreflang-no-return", "/en"), ("invalid-hreflang", "/en")]


def test_lastmod_at_odds_with_the_page(serve):
    site = mapped(serve, {"/a": page(head=DATED)}, linked=["/a"], listed=["/a"], lastmods={"/a": "2023-01-01"})
    assert faults(audit(site)) == [("lastmod-mismatch", "/a")]


def test_quick_takes_the_same_spread_sample_each_time_and_follows_no_link(serve):
    entries = [f"/item/{number}" for number in range(400)]
    site = mapped(serve, {target: page("/unlisted") for target in entries[:-1]}, listed=entries)
    samples = []
    for _ in range(2):
        site.requests.clear()
        assert faults(audit(site, quick=True)) == [("listed-broken", "/item/399")]
        samples.append(
            {path for path in site.paths if path.startswith(("/item", "/unlisted")) and not is_made_up(path)}
        )
    assert samples[0] == samples[1] < set(entries)
    assert len(samples[0]) == 49  # and the home page


@pytest.mark.parametrize("hreflang", [False, True])
def test_the_sitemap_that_it_writes_audits_clean(serve, hreflang):
    both = versions(en="/en", de="/de")
    site = mapped(serve, {"/en": page(head=both + DATED), "/de": page(head=both)}, linked=["/en"], listed=["/gone"])
    assert audit(site, output="right.xml", hreflang=hreflang).summary.exit_code == 3
    assert listed("right.xml") == ["/", "/about", "/de", "/en"]
    assert ("hreflang" in Path("right.xml").read_text()) == hreflang
    site.routes["/sitemap.xml"] = plain(Path("right.xml").read_text())
    assert faults(audit(site)) == []


def test_an_existing_file_is_guarded(serve):
    site = mapped(serve)
    Path("old.xml").write_text(old := urlset(site, *(f"/{number}" for number in range(30))).body)
    with pytest.raises(crawler.UntrustedResultError, match="--force"):
        audit(site, output="old.xml")
    assert Path("old.xml").read_text() == old
    audit(site, output="old.xml", force=True)
    assert listed("old.xml") == ["/", "/about"]


def test_a_crawl_that_runs_out_of_time_writes_nothing(serve):
    pages = {f"/{n}": page() for n in range(40)}
    site = mapped(serve, {"/lost": page(), **pages}, linked=pages, listed=["/lost"])
    with out_of_time_after(site, 30), pytest.raises(crawler.UntrustedResultError, match="--max-time") as caught:
        audit(site, output="new.xml")
    assert not caught.value.report.summary.complete
    assert findings(caught.value.report, "orphan-page") == []
    assert not Path("new.xml").exists()


def test_builds_output_and_destinations_are_left_alone(serve):
    site = mapped(serve)
    Path("site.toml").write_text(f'output = "live.xml"\nrobots-file = "robots.txt"\nping = "{site.url}/ping"')
    audit(site, config="site.toml")
    audit(site, config="site.toml", output="new.xml")
    assert sorted(path.name for path in Path().iterdir()) == ["new.xml", "site.toml"]
    assert not any("ping" in path for path in site.paths)


def test_a_staging_copy_is_audited_under_its_public_address(serve):
    public, site = serve({}), mapped(serve)
    site.routes |= {"/robots.txt": declaring(public, "/sitemap.xml"), "/sitemap.xml": urlset(public, "/", "/about")}
    assert faults(audit(site, base_url=public.url)) == []
    assert public.paths == []


def test_the_temporary_store_goes_with_the_report(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    report = audit(mapped(serve))
    gc.collect()
    assert len(list(report.urls())) == 2
    del report
    gc.collect()
    assert list(tmp_path.iterdir()) == []


def test_an_audit_of_several_sites_leaves_no_crawl_behind(serve, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    Path("sites.txt").write_text(f"{mapped(serve).url}\n{mapped(serve).url}\n")
    assert cli("audit", "-i", "sites.txt", "--report", "audit.csv").returncode == 0
    assert list(scratch.iterdir()) == []


def test_the_command_leads_with_the_most_pages_and_keeps_a_sites_text_harmless(serve):
    site = mapped(serve, {"/a": page(), "/b": page()}, linked=["/a", "/b"], listed=["/gone\x9b2J"])
    result = cli("audit", site.url, "--report", "audit.json")
    assert result.returncode == json.loads(Path("audit.json").read_text())["summary"]["exit_code"] == 3
    assert result.stderr.index("[missing-page]") < result.stderr.index("[listed-broken]")
    assert "\x9b" not in result.stderr
    quiet = cli("audit", mapped(serve).url, "-q")
    assert (quiet.returncode, quiet.stdout, quiet.stderr) == (0, "", "")


def test_a_listed_document_is_at_fault_only_if_it_is_noindex(serve):
    pdf = {"Content-Type": "application/pdf"}
    routes = {"/a.pdf": Reply("", headers=pdf), "/b.pdf": Reply("", headers=pdf | {"X-Robots-Tag": "noindex"})}
    assert faults(crawler.audit(mapped(serve, routes, listed=routes).url)) == [("listed-noindex", "/b.pdf")]
