"""Each rule leaves out what its row of the manual says, names its witness, and keeps what only looks like junk."""

import re
from pathlib import Path

import pytest

import crawler
from crawler.store.crawl_result import Rule
from tests.support.needs import ROOT
from tests.support.running import crawl, findings, listed, target_of
from tests.support.site import Reply, is_made_up, redirect
from tests.support.teashop import ARTICLES, EMPTY_TAGS, PRINT_VIEWS, SOFT_404S, Teashop, links, prose, title_of

FORM = '<form method="post"><input name="{}"><input name="secret" type="{}"></form>'


def shop_with(pages, *junk, linked=()):
    """The teashop with more routes, each a title and a body, and links to some of them from its home page."""
    shop = Teashop(*junk)
    shop.bodies["/"] += links(linked)
    return shop, {"*": shop, **{target: shop.framed(*page) for target, page in pages.items()}}


def with_a_view_of_each_article(suffix, view):
    shop, routes = shop_with({path + suffix: view(path) for path in ARTICLES})
    for path in ARTICLES:
        shop.bodies[path] += f'<a href="{path}{suffix}">More</a>'
    return shop, routes


def same_content():
    shop, routes = shop_with({}, linked=[ARTICLES[0] + "?from=home"])
    return shop, routes, [ARTICLES[0] + "?from=home"]


def made_up_answer():
    return *shop_with({}, "soft-404"), SOFT_404S


def home_page_again():
    shop = Teashop()
    shop.bodies[ARTICLES[0]] += links(["/blog/deleted/"])
    shop.bodies["/"] += '<a href="shop/kettle">Our kettle</a>'
    home = shop.framed("Home", shop.bodies["/"])
    return shop, {"/robots.txt": None, "*": lambda request: shop(request) or home}, ["/blog/deleted/"]


def pagers(answer_past_the_end):
    """Two lists of three pages, each of which links on to a fifth."""
    shop, lists = Teashop(), {"/list/all": ARTICLES, "/list/latest": ARTICLES[::-1]}

    def shelf(request):
        if not (found := re.fullmatch(r"(/list/all|/list/latest)(?:\?page=(\d+))?", request.path)):
            return shop(request)
        path, number = found[1], int(found[2] or 1)
        articles = lists[path][10 * number - 10 : 10 * number]
        body = links(articles) if articles else answer_past_the_end(lists[path])
        return shop.framed(f"{path}, page {number}", body + links([f"{path}?page={number + 1}"] * (number < 5)))

    shop.bodies["/"] += links(lists)
    shop.bodies |= {path + query: "" for path in lists for query in ("", "?page=2", "?page=3")}
    return shop, {"*": shelf}


def past_the_end():
    return *pagers(lambda articles: "<p>There are no more articles.</p>"), ["/list/all?page=5"]


def repeated_page():
    return *pagers(lambda articles: links(articles[20:])), ["/list/latest?page=4", "/list/latest?page=5"]


def simpler_url():
    return *shop_with({}, "variant"), PRINT_VIEWS


def form():
    pages = {
        "/account/enter": ("Welcome back", FORM.format("user", "password") + links(["/account/help"])),
        "/account/help": ("Locked out?", FORM.format("address", "hidden")),
        "/search": ("Look for something", FORM.format("words", "hidden")),
    }
    shop, routes = shop_with(pages, linked=["/account/enter", "/search", "/contact"])
    shop.bodies["/contact"] = FORM.format("message", "hidden")
    return shop, routes, list(pages)


def search_results():
    box, words = '<form><input name="words"></form>', ("kettle", "teapot")
    pages = {f"/find?words={word}": (word, box + links(ARTICLES[at::9])) for at, word in enumerate(words)}
    entries = {f"/glossary?words={word}": (f"What is a {word}?", box + prose(word, 1)) for word in words}
    shop, routes = shop_with(pages | entries, linked=[*pages, *entries])
    shop.bodies |= dict.fromkeys(entries, "")
    return shop, routes, list(pages)


def empty_view():
    tabs = {f"{path}/releases": (f"Releases of {title_of(path)}", "") for path in ARTICLES[:2]}
    kept = {f"{ARTICLES[2]}/releases": ("Releases", prose("1.0", 1)), f"{ARTICLES[2]}/oolong": ("Oolong", "")}
    shop, routes = shop_with(tabs | kept)
    for target in tabs | kept:
        shop.bodies[target.rpartition("/")[0]] += f'<a href="{target}">More</a>'
    shop.bodies |= dict.fromkeys(kept, "")
    return shop, routes, list(tabs)


def copied_text():
    site = with_a_view_of_each_article("/blame", lambda path: (f"Who wrote {path}", "<p>Ada</p>" + prose(path)))
    return *site, [f"{path}/blame" for path in ARTICLES]


def action():
    site = with_a_view_of_each_article("/report", lambda path: (f"Report {path}", FORM.format("reason", "hidden")))
    return *site, [f"{path}/report" for path in ARTICLES]


def wiki_with_history():
    page = ARTICLES[0]
    shop, routes = shop_with(
        {
            f"{page}/history": ("History", f"<table><tr><td>2 May 2026<td>{links([f'{page}/1'])}</table>"),
            f"{page}/1": (title_of(page), prose(page) + links([f"{page}/1?diff=on"])),
            f"{page}/1?diff=on": ("Differences", "<p>Only spaces have changed.</p>"),
        }
    )
    shop.bodies[page] += links([f"{page}/history"])
    return shop, routes


def history():
    return *wiki_with_history(), [f"{ARTICLES[0]}/history"]


def view_of_a_view():
    return *wiki_with_history(), [f"{ARTICLES[0]}/1?diff=on"]


def notice():
    return *shop_with({}, "empty"), EMPTY_TAGS


def outvoted():
    def view(path):
        tips = "<p>Tipp</p><p>Neu</p><p>Heute</p><p>Beliebt</p>" if ARTICLES.index(path) < 3 else ""
        return title_of(path), tips

    shop, routes = with_a_view_of_each_article("?tab=more", view)
    for path in ARTICLES:
        shop.bodies[path] = f'<p>{path[6:]} is sold loose</p><a href="{path}?tab=more">More</a>'
    return shop, routes, [f"{path}?tab=more" for path in ARTICLES[:3]]


def filler():
    shop = Teashop("trap")  # a made-up year gets an honest 404
    return shop, {"*": lambda request: None if is_made_up(request.path) else shop(request)}, ["/calendar/2030-06"]


def budget_spent():
    return *shop_with({}, "trap"), []


def barren_sample():
    shop, routes = shop_with({})
    for n in range(100):
        path = f"/notes/{n}"
        shop.bodies[path] = prose(path) + links([f"{path}/edit"])
        shop.bodies["/"] += links([path])
        routes[f"{path}/edit"] = redirect("/")
    return shop, routes, []


@pytest.mark.parametrize("rule", Rule)
def test_a_rule_leaves_out_its_junk_and_names_a_witness(serve, rule):
    shop, routes, junk = globals()[rule.name.lower()]()
    site = serve(routes)
    rows = {target_of(row.url): row for row in crawler.build(site.url).urls()}
    assert set(listed()) - {"/calendar/2030-01"} == set(shop.bodies)  # the way into a trap may stay
    found = [target for target, row in rows.items() if row.rule == rule]
    assert found, {target: row.rule for target, row in rows.items() if not row.listed}
    assert set(junk) <= set(found)
    why = crawler.why(site.url + found[0]).row
    assert why.rule == rule
    witness = target_of(re.search(r"http://[^\s,]+", why.detail)[0])
    assert witness in site.paths


def test_the_manual_has_a_row_for_each_rule_and_the_code_explains_it():
    table = re.findall(r"^\| `([a-z-]+)` \| `[a-z0-9-]+` \|", (ROOT / "docs/content.md").read_text(), re.MULTILINE)
    assert sorted(table) == sorted(Rule)
    code = "".join(map(Path.read_text, (ROOT / "crawler/content").glob("*.py")))
    assert [rule for rule in Rule if f"`{rule}`" not in code] == []


def test_a_host_that_answers_any_path_with_its_home_page_has_a_broken_link(serve):
    shop, routes, _ = home_page_again()
    site = serve(routes)
    assert findings(crawler.build(site.url), "broken-link") == ["/blog/deleted/"]
    assert "/blog/deleted/shop/kettle" not in site.paths
    assert len(site.paths) < len(shop.bodies) + 15


def test_a_sign_in_link_that_fails_on_every_page_is_one_broken_link(serve):
    shop = Teashop()
    for path in shop.bodies:
        shop.bodies[path] += links([f"/sso/?next={path}", f"/sso/?next={path}&back={path}"])
    site = serve({"*": lambda request: Reply(status=500) if request.path.startswith("/sso/") else shop(request)})
    report = crawler.build(site.url, retries=0)
    assert set(listed()) == set(shop.bodies)
    assert len(findings(report, "broken-link")) == 1


def test_an_empty_basket_is_left_out_where_the_menu_is_not_marked_as_one(serve):
    menu = links(["/", "/basket/", *ARTICLES[:5]])
    pages = {path: (title_of(path), prose(path)) for path in ["/", *ARTICLES[:5]]} | {"/basket/": ("Basket", "Empty.")}
    site = serve({path: f"<title>{title}</title>{menu}{body}" for path, (title, body) in pages.items()})
    assert crawl(site) == {"/", *ARTICLES[:5]}


def test_a_catalogue_whose_lists_share_a_title_and_link_each_item_twice(serve):
    shop, lists = Teashop(), [f"/catalogue?page={n}" for n in range(1, 21)]
    shop.bodies["/"] += links(lists[:1])
    routes = {"*": shop}
    for at, target in enumerate(lists):
        numbers = range(50 * at, 50 * at + 50)
        views = [f"/record?id={n}&view={view}" for n in numbers for view in ("full", "print")]
        routes[target] = shop.framed("Catalogue", links([*views, *lists]))
        routes |= {view: shop.framed("Record", prose(view.partition("&")[0], 1)) for view in views}
    records = {target.partition("&")[0] for target in crawl(serve(routes)) if target.startswith("/record")}
    assert len(records) == 1000


def test_a_short_second_page_of_a_thread_whose_posts_have_permalinks(serve):
    shop, routes, real = Teashop(), {}, set()
    for thread in range(3):
        path, posts = f"/topic/{'abc'[thread]}/", range(100 * thread + 100, 100 * thread + 127)
        for target, shown in ((path, posts[:25]), (f"{path}?page=2", posts[25:])):
            body = "".join(f'<a href="?post={n}">#</a><p>{prose(n, 1)[3:43]}</p>' for n in shown)
            page = shop.framed(f"Topic {'abc'[thread]}", body + links([f"{path}?page=2", *ARTICLES[:3]]))
            routes |= dict.fromkeys([target, *(f"{path}?post={n}" for n in shown)], page)
            real.add(target)
        shop.bodies["/"] += links([f"{path}?page=2", path])
    assert crawl(serve({"*": shop, **routes})) == real | set(shop.bodies)


def test_two_pagers_with_the_same_posts(serve):
    shop, routes = Teashop(), {}
    for first, title in (("/", "Home"), ("/posts/", "Posts")):
        pages = [first, f"{first}page/2/", f"{first}page/3/"]
        for at, target in enumerate(pages):
            posts = "".join(links([path]) + prose(path, 1) for path in ARTICLES[10 * at : 10 * at + 10])
            routes[target] = shop.framed(title if at == 0 else "Older", posts + links([*pages, "/posts/"]))
    assert crawl(serve({"*": shop, **routes})) == {*routes, *ARTICLES}


def test_max_pages_counts_what_is_listed(serve):
    shop, notes = Teashop(), [f"/notes/{n}" for n in range(150)]
    shop.bodies |= {path: prose(path) for path in notes}
    shop.bodies["/"] = links(path + query for path in notes for query in ("", "?a=x", "?b=x", "?c=x"))
    assert len(crawl(serve({"*": shop}), max_pages=100)) == 100
