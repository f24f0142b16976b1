"""Junk is left out with its evidence, the same way each time, and the owner has the last word."""

import random
import re
import shlex
import time
from pathlib import Path

import pytest

import crawler
from tests.support.audited import urlset
from tests.support.running import cli, crawl, findings, listed, reasons
from tests.support.site import Reply, Request, page
from tests.support.stopping import interrupted_build
from tests.support.teashop import ARTICLES, EMPTY_TAGS, FULL_TAGS, PRINT_VIEWS, SOFT_404S, Teashop, links, prose

JUNK = {"soft-404": SOFT_404S, "empty": EMPTY_TAGS, "variant": PRINT_VIEWS}
ALL_KINDS = (*JUNK, "trap")


def why(site, path):
    return cli("why", site.url + path).stdout.replace(site.url, "").splitlines()[1]


def note_with(report, words):
    (note,) = (note for note in report.summary.notes if words in note)
    return note


@pytest.mark.parametrize(
    ("reason", "sentence", "closing_line"),
    [
        (
            "soft-404",
            r"it shows no more than the site's answer to an address that was made up, /shop/\S*zq\S+",
            "Left out 12 soft 404s at /shop/*.",
        ),
        (
            "empty",
            f"like many others, it has only a message where ({'|'.join(FULL_TAGS)}) has something to show",
            "Left out 12 empty pages at /tag/*.",
        ),
        (
            "variant",
            f"it is another view of {ARTICLES[0]}, and adds nothing of its own",
            "Left out 30 views of other pages at /blog/*",
        ),
    ],
    ids=JUNK,
)
def test_a_verdict_is_explained_and_can_be_lifted(serve, reason, sentence, closing_line):
    site = serve({"*": (shop := Teashop(reason))})
    report = crawler.build(site.url)
    assert set(listed()) == set(shop.bodies)
    assert reasons(report) == dict.fromkeys(JUNK[reason], reason)
    assert re.fullmatch(rf"Not listed \({reason}\): {sentence}\.", why(site, JUNK[reason][0]))
    assert not findings(report, "broken-link")  # a made-up URL is no broken link
    option, pattern = shlex.split(note_with(report, closing_line))[-2:]
    assert option == "--no-trap"
    assert crawl(site, no_trap=pattern) == {*shop.bodies, *JUNK[reason]}


def test_a_trap_is_explained_and_can_be_lifted(serve):
    site = serve({"*": (shop := Teashop("trap"))})
    report = crawler.build(site.url)
    assert set(listed()) - {"/calendar/2030-01"} == set(shop.bodies)
    cut = [path for path, reason in reasons(report).items() if reason == "trap"]
    assert re.fullmatch(r"Not listed \(trap\): .* that does not end, such as /calendar/[-\d]+\.", why(site, cut[0]))
    pattern = shlex.split(note_with(report, "Cut a trap at /calendar/"))[-1]
    lifted = crawl(site, no_trap=pattern, max_depth=101)
    assert len(lifted - set(shop.bodies)) == 201  # a hundred months each way


def test_a_selector_shows_soft_404s_that_adverts_hid(serve):
    shop = Teashop("soft-404")
    site = serve({"*": shop})
    site.routes |= {
        path: shop(Request("GET", path, {}, b"", 0)).body + f'<div class="advert">{prose(path)}</div>'
        for path in SOFT_404S
    }
    assert crawl(site) == {*shop.bodies, *SOFT_404S}
    assert crawl(site, ignore_content=".advert", force=True) == set(shop.bodies)


def test_an_audit_writes_what_a_build_does(serve):
    site = serve({"*": (shop := Teashop(*ALL_KINDS))})
    assert crawl(site) - {"/calendar/2030-01"} == set(shop.bodies)
    crawler.audit(site.url, output="audited.xml")
    assert Path("audited.xml").read_bytes() == Path("sitemap.xml").read_bytes()


@pytest.mark.parametrize("quick", [False, True])
def test_an_audit_finds_the_soft_404s_that_a_sitemap_lists(serve, quick):
    site = serve({"*": (shop := Teashop("soft-404"))})
    site.routes["/sitemap.xml"] = urlset(site, *shop.bodies, *SOFT_404S)
    assert sorted(findings(crawler.audit(site.url, quick=quick), "soft-404")) == sorted(SOFT_404S)


@pytest.mark.parametrize("quick", [False, True])
def test_a_start_page_that_stands_in_for_missing_pages_is_no_soft_404(serve, quick):
    pages = {path: page(text=prose(path)) for path in ARTICLES[:5]}
    site = serve({"/robots.txt": None, **pages, "*": page(*pages, "/gone", text="Welcome to the shop")})
    site.routes["/sitemap.xml"] = urlset(site, "/", "/gone", *pages)
    assert findings(crawler.audit(site.url, quick=quick), "soft-404") == ["/gone"]


@pytest.mark.parametrize("seed", range(4))
def test_neither_timing_nor_an_interruption_changes_the_result(serve, seed):
    dice, shop, delays = random.Random(seed), Teashop(*ALL_KINDS), [0]
    site = serve(
        {"*": lambda request: time.sleep(random.Random(f"{seed}{request.path}").choice(delays)) or shop(request)}
    )

    def outcome(name, **options):
        report = crawler.build(site.url, state=name, output=f"{name}.xml", **options)
        return Path(f"{name}.xml").read_bytes(), reasons(report)

    in_order = outcome("in-order", concurrency=1)
    requests = len(site.requests)
    delays += [0, 0, 0, 0.002, 0.01]
    assert outcome("shuffled", concurrency=dice.choice([3, 8, 32])) == in_order
    for _ in range(2):
        interrupted_build(site, dice.randrange(5, requests // 3), state="resumed", output="resumed.xml")
    assert outcome("resumed") == in_order
    assert outcome("resumed") == in_order  # and on the next night


def test_a_link_back_to_page_one_does_not_make_the_pager_a_filter(serve):
    def shelf(numbers, *more):
        links = [f"/item/{n}" for n in numbers]
        return page(*links, *more, "/shop?page=2", "/shop?stars=5", text="Our goods", title="Shop")

    routes = {f"/item/{n}": page(title=f"Item {n}") for n in range(40)} | {
        "/": page("/shop"),
        "/shop": shelf(range(20)),
        "/shop?page=1": shelf(range(20), "/help"),
        "/shop?page=2": shelf(range(20, 40), "/shop?page=1"),
        "/shop?stars=5": shelf(range(10, 40, 3)),
        "/help": page(title="Help"),
    }
    assert {target for target in crawl(serve(routes)) if target.startswith("/shop")} <= set(routes) - {"/shop?stars=5"}
    assert "/shop?page=2" in listed()


def test_a_sort_order_that_repeats_a_little_less_of_page_one_is_not_the_pager(serve):
    def shelf(numbers):
        return page(*(f"/item/{n}" for n in numbers), *views, text="Our goods", title="Shop")

    views = {"/shop?page=2": [0, *range(80, 160)], "/shop?page=2&sort=up": range(159, 79, -1)}
    routes = {f"/item/{n}": page(title=f"Item {n}") for n in range(160)} | {"/": page("/shop")}
    routes |= {target: shelf(numbers) for target, numbers in {"/shop": range(80), **views}.items()}
    assert crawl(serve(routes)) == set(routes) - {"/shop?page=2&sort=up"}


def test_pages_that_only_ask_for_a_login_are_left_out(serve):
    wall = 'Members only. <form><input name="user"><input type="password" name="pass"></form>'
    lessons = {f"/lesson?id={n}": page(text=wall, title=f"Lesson {word}") for n, word in enumerate("abcdefghijkl")}
    site = serve({"/": page("/course"), "/course": page(*lessons, title="A course"), **lessons})
    assert crawl(site) == {"/", "/course"}


def test_a_page_that_is_served_as_a_file_is_never_empty(serve):
    shop = Teashop("empty")
    dated = {"Last-Modified": "Mon, 02 Mar 2026 10:00:00 GMT"}

    def as_files(request):
        reply = shop(Request("GET", request.path.removesuffix(".html") or "/", {}, b"", 0))
        if not reply or reply.status != 200:
            return reply
        return Reply(re.sub(r'href="(/[^"]+)"', r'href="\1.html"', reply.body), headers=dated)

    assert {f"{path}.html" for path in EMPTY_TAGS} <= crawl(serve({"*": as_files}))


def test_a_section_with_a_menu_of_its_own_is_no_print_view_of_its_teasers(serve):
    def framed(menu, title, body):
        return f"<title>{title}</title><nav>{links(menu)}</nav><main><h1>{title}</h1>{body}</main>"

    shelves, notes = [f"/shelf-{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"], ["/n/one", "/n/two"]
    routes = {path: framed(shelves, path, prose(path)) for path in ["/", *shelves]}
    routes[shelves[-1]] = framed(shelves, "Notes", "".join(links([path]) + prose(path) for path in notes))
    journal = ["/n/about", "/n/feed", "/n/tags"]
    routes |= {path: framed(journal, path, prose(path)) for path in [*notes, *journal]}
    assert crawl(serve(routes)) == set(routes)
