"""Patterns that never yield are sampled, and no real page is lost to that."""

import re

import pytest

import crawler
from tests.support.audited import urlset
from tests.support.running import crawl, findings, listed, reasons
from tests.support.site import Reply, is_made_up, plain, redirect
from tests.support.stopping import out_of_time_after
from tests.support.teashop import Teashop, links, prose

NOTES = [f"/notes/{n}" for n in range(200)]
NOINDEX = '<meta name="robots" content="noindex">'
BARREN = {
    "noindex": lambda shop, note: shop.framed("Edit", "<p>Sign in first.</p>", NOINDEX),
    "canonical": lambda shop, note: shop.framed("Edit", prose(note), f'<link rel="canonical" href="{note}">'),
    "redirect": lambda shop, note: redirect(note),
    "not HTML": lambda shop, note: Reply("{}", headers={"Content-Type": "application/json"}),
    "copy": lambda shop, note: shop.framed("Source", prose(note)),
}


def notebook(serve, kind="noindex"):
    """Each note links to a view of itself."""
    shop = Teashop()
    shop.bodies |= {note: prose(note) + links([f"{note}/edit"]) for note in NOTES}
    shop.bodies["/"] += links(NOTES)
    return shop, serve({"*": shop, **{f"{note}/edit": BARREN[kind](shop, note) for note in NOTES}})


def views_asked(site):
    asked = {path for path in site.paths if path.endswith("/edit") and not is_made_up(path)}
    site.requests.clear()
    return asked


@pytest.mark.parametrize("kind", BARREN)
def test_a_barren_pattern_is_sampled_each_night_and_not_twice_alike(serve, kind):
    shop, site = notebook(serve, kind)
    report = crawler.build(site.url)
    first = views_asked(site)
    assert set(listed()) == set(shop.bodies)
    assert 30 <= len(first) <= 60
    assert report.summary.left_out["skipped"] == len(NOTES) - len(first)
    assert report.summary.complete
    assert crawl(site) == set(shop.bodies)
    second = views_asked(site)
    assert len(second) <= 60
    assert len(second - first) >= 10


def test_one_real_page_brings_the_pattern_back_for_good(serve):
    shop, site = notebook(serve)
    skipped = [path for path, reason in reasons(crawler.build(site.url)).items() if reason == "skipped"]
    real = skipped[::80]
    site.routes |= {path: shop.framed(path, prose(path)) for path in real}
    assert any(set(real) <= crawl(site) for _night in range(15))
    assert set(real) <= crawl(site)


@pytest.mark.parametrize("how", ["seed", "sitemap", "no_trap"])
def test_what_the_owner_names_is_fetched(serve, tmp_path, how):
    shop, site = notebook(serve)
    real = next(path for path, reason in reasons(crawler.build(site.url, state="first")).items() if reason == "skipped")
    site.routes[real] = shop.framed("Real", prose("real"))
    (tmp_path / "seeds.txt").write_text(site.url + real)
    if how == "sitemap":
        site.routes["/robots.txt"] = plain(f"Sitemap: {site.url}/pages.xml")
        site.routes["/pages.xml"] = urlset(site, real)
    options = {"seed": {"seed": tmp_path / "seeds.txt"}, "sitemap": {}, "no_trap": {"no_trap": "/notes/*/edit"}}
    assert real in crawl(site, output="second.xml", **options[how])


@pytest.mark.parametrize("item", ["/goods/{shelf}/{n}", "/goods/{shelf}?item={n}"])
@pytest.mark.parametrize("sold_out", ["noindex", "redirect"])
def test_the_items_of_a_list_are_all_fetched_though_nearly_all_are_sold_out(serve, item, sold_out):
    shop, routes, real = Teashop(), {}, set()
    for at, shelf in enumerate(["pots", "cups", "tins", "mats", "jugs"]):
        items = [item.format(shelf=shelf, n=100 * at + n) for n in range(60)]
        shop.bodies["/"] += links([f"/goods/{shelf}"])
        routes[f"/goods/{shelf}"] = shop.framed(shelf, links(items))
        routes |= {path: BARREN[sold_out](shop, f"/goods/{shelf}") for path in items}
        real = {items[-1]}
    routes |= {path: shop.framed("The last jug", prose(path)) for path in real}
    assert real <= crawl(serve({"*": shop, **routes}))


def test_a_pattern_that_lists_nothing_but_leads_to_pages_is_fetched_whole(serve):
    shop, site = notebook(serve)
    for note in NOTES:
        site.routes[f"{note}/edit"] = shop.framed("Sources", links([source := f"/sources/{note[7:]}x"]), NOINDEX)
        shop.bodies[source] = prose(source)
    assert crawl(site) == set(shop.bodies)


def test_an_audit_finds_a_broken_link_that_a_build_skips(serve):
    _, site = notebook(serve)
    broken = next(path for path, reason in reasons(crawler.build(site.url)).items() if reason == "skipped")
    site.routes[broken] = None
    assert findings(crawler.audit(site.url), "broken-link") == [broken]


def test_a_maze_does_not_keep_a_long_chain_of_pages_waiting(serve):
    shop, chapters = Teashop(), [f"/book/{n}" for n in range(30)]
    shop.bodies |= {path: prose(path) + links(chapters[at + 1 : at + 2]) for at, path in enumerate(chapters)}
    shop.bodies["/"] += links(["/maze/a", chapters[0]])

    def maze(request):
        if not re.fullmatch("/maze/[a-j]+", request.path):
            return shop(request)
        return shop.framed(request.path, prose(request.path, 1) + links(request.path + door for door in "abcdefghij"))

    site = serve({"*": maze})
    with out_of_time_after(site, 1800), pytest.raises(crawler.UntrustedResultError):
        crawler.build(site.url)
    assert set(chapters) <= set(listed())


def test_comparisons_of_any_two_items_end(serve):
    shop, kettles = Teashop(), [f"kettle-{a}{b}" for a in "bdfgklmnpr" for b in "aeiouyxz"]

    def facts(name):
        return f"<tr><td>{name}<td>{kettles.index(name) * 13 + 900} W<td>{kettles.index(name) * 7 + 300} g"

    def compare(request):
        if not (pair := re.fullmatch("/compare/(.+)-vs-(.+)", request.path)) or not set(pair.groups()) <= set(kettles):
            return shop(request)
        others = links(f"/compare/{pair[1]}-vs-{other}" for other in kettles)
        return shop.framed(f"{pair[1]} or {pair[2]}?", f"<table>{facts(pair[1])}{facts(pair[2])}</table>{others}")

    for at, name in enumerate(kettles):
        shop.bodies["/"] += links([f"/shop/{name}"])
        shop.bodies[f"/shop/{name}"] = f"{prose(name)}<table>{facts(name)}</table>"
        shop.bodies[f"/shop/{name}"] += links([f"/compare/{name}-vs-{kettles[at - 1]}"])
    found = crawl(serve({"*": compare}))
    assert set(shop.bodies) <= found
    assert len(found - set(shop.bodies)) <= len(kettles)  # those that the kettles' own pages link to


@pytest.mark.parametrize("last_year", [2999, 99999])
def test_a_calendar_that_shows_a_clock_ends(serve, last_year):
    shop, ticks = Teashop("trap"), iter(range(10**6))

    def with_a_clock(request):
        reply, month = shop(request), re.fullmatch(r"/calendar/(\d+)-\d+.*", request.path)
        if month and int(month[1]) <= last_year:
            tick = next(ticks)
            return reply.body.replace("</p>", f"</p><p>{tick // 3600}:{tick // 60 % 60:02}:{tick % 60:02}</p>")
        return None if month else reply

    site = serve({"*": with_a_clock})
    assert crawl(site, max_pages=3000) - {"/calendar/2030-01"} == set(shop.bodies)
    assert len(site.paths) < 1000
