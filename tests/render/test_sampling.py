"""Links that scripts add to pages that have text, with no options."""

import json
import os
import re
import sys

import pytest

import crawler
from crawler.crawl.walk import Walk
from crawler.render import sampler, tab
from crawler.render.chromium import Browser
from tests.render.pages import script
from tests.support.running import cli, crawl, lastmods, listed
from tests.support.site import Reply, is_made_up, page, plain

MENU = """for (const name of {}) {{
    document.body.append(Object.assign(document.createElement("a"), {{href: "/" + name, text: name}}));
}}"""
ROWS = """const rows = names => names.map(name => `<p style="height: ${tall}px"><a href="${name}">row</a>`).join("");
let at = 0, busy = false, name = location.pathname;
const more = async () => {
    if (busy) return;
    busy = true;
    const names = await (await fetch(`/api?list=${name}&at=${at}`)).json();
    at += names.length;
    if (names.length) add(rows(names));
    busy = !names.length;
};"""
FROM_DATA = "fetch('/older').then(reply => reply.text()).then(html => document.body.innerHTML += html)"
OBSERVES = "new IntersectionObserver(([entry]) => entry.isIntersecting && more()).observe(end);"
APPENDS = "const add = html => list.insertAdjacentHTML('beforeend', html);"


def with_script(code, *links, extra=""):
    tag = f'<script src="{code}"></script>' if code.startswith("/") else f"<script>{code}</script>"
    return page(*links).replace("</body>", f"{extra}{tag}</body>")


def api(lists):
    def answer(request):
        name, at = re.fullmatch(r"/api\?list=(.*)&at=(\d+)", request.path).groups()
        return plain(json.dumps(lists[name][int(at) : int(at) + 2]))

    return lambda request: answer(request) if request.path.startswith("/api?") else None


def warnings(report):
    return [note for note in report.summary.notes if "scripts add" in note]


@pytest.fixture
def rendered(monkeypatch):
    """The paths that go to the browser."""
    paths, render = [], Browser.render

    async def note(browser, document, line):
        paths.append("/" + document.url.split("/", 3)[3])
        return await render(browser, document, line)

    monkeypatch.setattr(Browser, "render", note)
    return paths


@pytest.fixture
def no_browser(monkeypatch):
    return lambda: monkeypatch.setitem(sys.modules, "playwright.async_api", None)


def test_a_menu_costs_one_page_a_night_and_outlasts_a_night_without_a_browser(serve, chromium, rendered, no_browser):
    posts = [f"/post-{letter}" for letter in "abcdefghijklmnopqrst"]
    routes = {path: Reply(with_script("/menu.js"), headers={"ETag": '"1"'}) for path in [*posts, "/about", "/new"]}
    site = serve(routes | {"/": with_script("/menu.js"), "/blog": with_script("/menu.js", *posts)})
    site.routes["/menu.js"] = script(MENU.format(["blog", "about"]))
    assert crawl(site) == {"/", "/blog", "/about", *posts}
    assert len(rendered) <= 8

    rendered.clear()
    dates = lastmods()
    assert crawl(site) == set(dates)
    assert rendered == ["/"]

    no_browser()
    site.routes["/"] = site.routes["/"].replace("/menu.js", "/menu.2.js")
    site.routes["/menu.2.js"] = site.routes["/menu.js"]
    report = crawler.build(site.url)
    assert lastmods() == dates
    assert "Playwright is not installed" in warnings(report)[0]


def test_lists_are_scrolled_to_their_end(serve, chromium, monkeypatch):
    monkeypatch.setattr(tab, "MAX_SCROLLS", 12)
    listens = "onscroll = () => scrollY + innerHeight > document.body.scrollHeight - 50 && more();"
    drops_rows = "const add = html => { list.style.paddingTop = `${(at - 2) * tall}px`; list.innerHTML = html };"
    moves = "addEventListener('scroll', () => history.replaceState(0, '', `/tall/from/${at}`));"
    in_a_box = "box.style = 'height: 300px; overflow: auto';"
    codes = {
        "/short": f"tall = 1; {APPENDS}{ROWS}{OBSERVES}",
        "/tall": f"tall = 900; {APPENDS}{ROWS}{listens}{moves}",
        "/virtual": f"tall = 500; {drops_rows}{ROWS}{OBSERVES}",
        "/boxed": f"tall = 400; {in_a_box}{APPENDS}{ROWS}{OBSERVES}",
        "/endless": f"tall = 1; {APPENDS}{ROWS}{OBSERVES}",
    }
    lists = {name: [f"{name}/item-{letter}" for letter in "abcdefg"] for name in codes}
    items = {item: page() for names in lists.values() for item in names}
    lists["/endless"] += [f"/gone-{number}" for number in range(500)]
    markup = '<div id=box><div id=list></div><div id=end style="height: 1px"></div></div>'
    routes = {name: with_script(code, extra=markup) for name, code in codes.items()}
    site = serve({"/": page(*routes), "*": api(lists)} | routes | items)
    report = crawler.build(site.url)
    assert set(listed()) == {"/", *routes, *items}
    assert "/endless: it was still growing after 12 scrolls" in warnings(report)[0]


def test_a_very_long_page_takes_few_scrolls_and_none_misses_what_loads_in_sight(serve, chromium, monkeypatch):
    monkeypatch.setattr(tab, "MAX_SCROLLS", 8)
    gap = '<div style="height: 400000px"></div>'
    markup = f'{gap}<div id=list></div><div id=end style="height: 1px"></div>{gap}'
    routes = {"/": with_script(f"tall = 1; {APPENDS}{ROWS}{OBSERVES}", extra=markup), "/a": page(), "/b": page()}
    report = crawler.build(serve(routes | {"*": api({"/": ["/a", "/b"]})}).url)
    assert (set(listed()), warnings(report)) == (set(routes), [])


def test_the_sample_passes_over_huge_pages_and_is_not_taken_again_for_one_that_fails(serve, chromium, rendered):
    posts = {f"/post-{letter}": with_script("/app.js") for letter in "abcd"}
    huge = with_script("/app.js", *posts, extra="<p>word" * 50_000)
    routes = posts | {"/huge": huge, "/": page("/huge")}
    site = serve(routes | {"/app.js": script("location.pathname == '/post-b' && fetch('/api')")})
    site.routes["/api"] = plain("Down", 500)
    assert crawl(site, retries=0) == set(routes)
    assert "/post-b" in rendered
    assert "/huge" not in rendered
    rendered.clear()
    assert crawl(site, retries=0) == set(routes)
    assert not rendered


def shop(serve, sizes):
    lists = {f"/shop/{name}": [f"/item/{name}-{letter}" for letter in "abcde"[:size]] for name, size in sizes.items()}
    markup = '<div id=list></div><div id=end style="height: 1px"></div>'
    routes = {name: with_script("/list.js", extra=markup) for name in lists}
    routes |= {item: page() for names in lists.values() for item in names} | {"/": page(*lists)}
    site = serve(routes | {"/list.js": script(f"tall = 1; {APPENDS}{ROWS}{OBSERVES}"), "*": api(lists)})
    return site, set(routes)


def test_a_kind_is_learned_through_an_interruption_and_remembered(serve, chromium, rendered, monkeypatch):
    site, everything = shop(serve, dict.fromkeys("pqrstuvw", 3))

    with monkeypatch.context() as patch:
        learn = sampler.Sampler.learn
        patch.setattr(sampler.Sampler, "learn", lambda *arguments: learn(*arguments) / 0)
        with pytest.raises(ZeroDivisionError):
            crawler.build(site.url)
    assert crawl(site) == everything

    rendered.clear()
    answer = site.routes["*"]
    site.routes["*"] = lambda request: plain("Down", 500) if "at=2" in request.path else answer(request)
    report = crawler.build(site.url, retries=0)
    assert set(listed()) == everything
    assert "/api failed: HTTP 500" in warnings(report)[0]
    assert sorted(rendered) == [f"/shop/{name}" for name in "pqrstuvw"]


def test_links_that_lead_to_nothing_new_cost_one_sample_until_the_site_changes(serve, chromium, rendered):
    posts = [f"/post-{letter}" for letter in "abcdefghij"]
    routes = {path: with_script("/app.js") for path in posts} | {"/": with_script("/app.js", *posts)}
    site = serve(routes | {"/basket": page(head="<meta name=robots content=noindex>"), "/new": page()})
    site.routes["/app.js"] = script(MENU.format(["post-a", "basket", "dead"]))
    assert crawl(site) == set(routes)
    assert len(rendered) == 3
    assert crawl(site) == set(routes)
    assert len(rendered) == 3
    site.routes["/app.js"] = script(MENU.format(["post-a", "basket", "dead", "new"]))
    assert crawl(site) == {*routes, "/new"}


def test_a_list_that_outgrows_its_first_screen_is_noticed(serve, chromium):
    posts = {f"/post/{name}": page() for name in "abc"}
    site = serve(posts | {"/": with_script(FROM_DATA, "/post/a", "/post/b"), "/older": plain("")})
    assert crawl(site) == {"/", "/post/a", "/post/b"}
    site.routes |= {"/": with_script(FROM_DATA, "/post/b", "/post/c"), "/older": plain('<a href="/post/a">older</a>')}
    assert crawl(site) == {"/", *posts}


def test_a_sample_outlasts_a_deploy_and_is_renewed_after_a_week(serve, chromium, rendered, clock):
    home = with_script("/app.Bx81.js", "/a")
    site = serve({"/": home, "/a": page(), "/b": page(), "/app.Bx81.js": script(FROM_DATA), "/older": plain("")})
    assert crawl(site) == {"/", "/a"}
    clock.wait(2)
    site.routes |= {"/": home.replace("Bx81", "k9Qz"), "/app.k9Qz.js": script(FROM_DATA)}
    assert crawl(site) == {"/", "/a"}
    assert rendered == ["/"]
    site.routes["/older"] = plain('<a href="/b">older</a>')
    clock.wait(5)
    assert crawl(site) == {"/", "/a", "/b"}


def test_a_samples_links_join_the_walk_that_is_running(serve, chromium, rendered, monkeypatch):
    walks, run = [], Walk.run
    monkeypatch.setattr(Walk, "run", lambda *arguments: walks.append(1) or run(*arguments))
    adds = "fetch('/older').then(reply => reply.text()).then(html => list.innerHTML += html)"
    markup = f'<p id=list><a href="/a">a</a><a href="/b">b</a></p><button onclick="{adds}">Older</button>'
    routes = {"/": page("/blog"), "/blog": with_script("/app.js", extra=markup), "/c": page("/d")}
    routes |= {"/a": page(), "/b": page(), "/d": page()}
    site = serve(routes | {"/app.js": script("const get = url => fetch(url)"), "/older": plain("<a href=/c>c</a>")})
    assert crawl(site) == set(routes)
    assert (len(walks), rendered) == (1, ["/blog"])
    assert [crawler.why(site.url + path).row.depth for path in ("/c", "/d")] == [2, 3]
    assert crawl(site) == set(routes)
    assert len(walks) == 1  # nothing has changed


KNOWN = [f"/page-{letter}.html" for letter in "abcde"]


@pytest.mark.parametrize(
    "code",
    [
        "document.body.classList.add('dark'); onkeydown = () => location.href = document.links[0].href",
        """for (const h of document.querySelectorAll('h2')) h.innerHTML += '<a href="#' + h.id + '">#</a>'""",
        f"for (const href of {KNOWN}) document.write('<a href=' + href + '>link</a>')",
        "function point(id, to) { document.getElementById(id).href = to }",
        """for (const it of [{href: "https://a.test/"}, {href: "https://b.test/"}, {href: "https://c.test/"}])
            document.write('<a href="' + it.href + '">A sponsor</a>')""",
    ],
)
def test_scripts_that_can_add_no_page_start_no_browser(serve, code):
    files = {"/site.js": script(code), "/jquery-3.7.1.min.js": script("fetch(a.href = b)")}
    html = with_script("/site.js", *KNOWN, extra='<script src="/jquery-3.7.1.min.js"></script>')
    site = serve({"/": html} | files | {name: with_script(code) for name in KNOWN})
    result = cli(site.url, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "crawler.render.sampler" in result.stderr
    assert set(listed()) == {"/", *KNOWN}
    assert "playwright" not in result.stderr
    assert "/jquery-3.7.1.min.js" not in site.paths


@pytest.mark.parametrize(("address", "renderings"), [("/hidden", ["/"]), ("https://elsewhere.test/", [])])
def test_an_address_that_a_script_copies_to_a_link_counts_if_it_is_on_the_site(
    serve, chromium, rendered, address, renderings
):
    home = with_script("late.href = late.getAttribute('data-to');", extra=f'<a id=late data-to="{address}">on</a>')
    assert crawl(serve({"/": home, "/hidden": page()})) == {"/", *["/hidden"] * len(renderings)}
    assert rendered == renderings


def test_the_rest_of_a_menus_table_is_followed_without_a_browser(serve, no_browser):
    no_browser()
    menu = [name.lstrip("/") for name in [*KNOWN, "/unlinked.html"]]
    routes = {"/": with_script("/menu.js", *KNOWN, extra='<script src="/table.js"></script>'), "/unlinked.html": page()}
    routes |= {name: page() for name in KNOWN}
    scripts = {"/table.js": script(f"menu = {[*menu, '/sign-out']}"), "/menu.js": script(MENU.format("menu"))}
    site = serve(routes | scripts)
    assert crawl(site) == set(routes)
    assert crawl(site, quick=True) == set(routes)
    assert "/sign-out" not in site.paths


@pytest.mark.parametrize(
    ("code", "is_evidence"),
    [
        ("""nav.innerHTML = '<a href="/hidden">Hidden</a>'""", True),
        ("onscroll = async () => list.innerHTML += await (await fetch('/more?page=' + ++page)).text()", True),
        ("""nav.innerHTML = '<a href="/known">Known</a>'""", False),
        ("document.createElement('link').href = '/ROOT/' + chunk", False),
        ("fetch('/count', {method: 'POST'})", False),
    ],
)
def test_without_a_browser_only_evidence_of_pages_is_worth_a_warning(serve, no_browser, code, is_evidence):
    no_browser()
    site = serve({"/": with_script("/site.js", "/known"), "/known": page(), "/site.js": script(code)})
    report = crawler.build(site.url)
    assert set(listed()) == {"/", "/known"}
    assert ["Playwright is not installed" in note for note in warnings(report)] == [True] * is_evidence
    assert site.paths.count("/") == 1


SPINNER = '<div class="spinner">Loading...</div>'


def lookalike(code, *links):
    return page(*links, text="").replace("</body>", f"{SPINNER}<script>{code}</script></body>")


@pytest.mark.parametrize(("names", "renderings"), [("ab", 2), ("abcdefghij", 4)])
def test_pages_that_only_look_like_shells_cost_a_few_renderings_once(serve, chromium, rendered, names, renderings):
    lists = {f"/files/{name}": lookalike("document.body.id = 'ready'", f"/file/{name}") for name in names}
    routes = {"/": page(*lists)} | lists | {f"/file/{name}": page() for name in names}
    site = serve(routes)
    for _night in range(2):
        report = crawler.build(site.url)
        assert set(listed()) == set(routes)
        assert len(rendered) == renderings
        assert not [note for note in report.summary.notes if "looked empty" in note]


def test_an_error_page_that_looks_like_a_shell_is_rendered_once(serve, chromium, rendered):
    posts = {f"/{folder}/{name}": page() for folder in ("news", "wiki", "help") for name in "abcdef"}
    missing = Reply(lookalike("document.body.id = 'ready'", "/"), status=404)
    site = serve({"/": page(*posts), "*": lambda _request: missing} | posts)
    assert crawl(site) == {"/", *posts}
    assert len(list(filter(is_made_up, site.paths))) > 1
    assert len(rendered) == 1


def test_idle_routes_of_an_app_do_not_speak_for_the_others(serve, chromium):
    views = [f"/view/{name}" for name in "abcdz"]
    code = "if (location.pathname == '/view/z') document.body.innerHTML = '<p>Last</p><a href=/found>on</a>'"
    site = serve({"/": page(*views), "/found": page()} | dict.fromkeys(views, lookalike(code, "/")))
    assert "/found" in crawl(site, concurrency=1)


def test_the_variants_of_a_kind_that_gains_links_are_not_rendered(serve, chromium, rendered):
    code = "document.body.innerHTML += `<a href='/item/${new URLSearchParams(location.search).get('of')}'>item</a>`"
    routes = {"/": page("/list?of=a", "/list?of=b"), "/item/a": page(), "/item/b": page()}
    variants = {}
    for name in "ab":
        sorts = [f"/list?of={name}&sort={key}" for key in ("price", "name", "date")]
        rows = [f"<p>The {thing} on shelf {name} is kept in good order.</p>" for thing in ("jug", "cup", "pot", "pan")]
        head = page(*sorts, text=f"Shelf {name}", title=f"Shelf {name}").removesuffix("</body></html>")
        pages = [f"{head}{''.join(rows[at:] + rows[:at])}<script>{code}</script>" for at in range(4)]
        routes[f"/list?of={name}"] = pages[0]
        variants |= zip(sorts, pages[1:], strict=True)
    site = serve(routes | variants)
    for _night in range(2):
        assert crawl(site) == set(routes)
        assert set(rendered) == {"/list?of=a", "/list?of=b"}


def test_two_needy_pages_do_not_send_a_large_kind_to_the_browser(serve, chromium, rendered):
    posts = {f"/post/{number}": with_script("/app.js") for number in range(100, 400)}
    routes = posts | {"/": page(*posts), "/extra/100": page(), "/extra/101": page()}
    code = (
        "const n = location.pathname.slice(6); if (n < 102) document.body.innerHTML += `<a href='/extra/${n}'>more</a>`"
    )
    assert crawl(serve(routes | {"/app.js": script(code)})) == set(routes)
    assert len(rendered) < 30
