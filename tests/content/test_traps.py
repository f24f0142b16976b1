"""Every crawl ends, and real content is never cut."""

import random
from collections import Counter
from datetime import date, timedelta
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import pytest

import crawler
from tests.support.running import crawl, listed, reasons
from tests.support.site import page

FACETS = {
    "colour": ["red", "blue", "green", "black", "white"],
    "size": ["small", "medium", "large", "huge"],
    "brand": ["acme", "bolt", "core", "dart", "echo"],
    "fabric": ["wool", "silk", "linen", "denim"],
    "sort": ["price", "name", "age"],
}
_dice = random.Random(1)
PRODUCTS = {f"/product/{n}": {_dice.choice(values) for values in FACETS.values()} for n in range(100, 220)}


def number_in(request):
    return int("".join(filter(str.isdigit, request.path)) or 1)


def listing(chosen, links):
    found = [path for path, traits in PRODUCTS.items() if set(chosen) <= traits]
    items = "".join(f'<li><a href="{path}">Shirt no. {path[-3:]}</a>' for path in found[:40])
    return page(*links, text=f"{len(found)} results for {' '.join(chosen)}<ul>{items}</ul>")


def query_facets(request):
    chosen = dict(parse_qsl(urlsplit(request.path).query))
    links = [f"/t?{urlencode(chosen | {key: value})}" for key, values in FACETS.items() for value in values]
    return listing(chosen.values(), [*links, f"/login?next={quote(request.path, safe='')}"])


def path_facets(request):
    chosen = request.path.split("/")[2:]
    words = [value for values in FACETS.values() for value in values if value not in chosen]
    return listing(chosen, [f"{request.path}/{word}" for word in words])


def named_path_facets(request):
    steps = request.path.split("/")[2:]
    chosen = dict(zip(steps[::2], steps[1::2], strict=True))
    choices = (sorted((chosen | {key: value}).items()) for key, values in FACETS.items() for value in values)
    return listing(chosen.values(), ["/t" + "".join(f"/{key}/{value}" for key, value in pairs) for pairs in choices])


def numbered_facets(request):
    labels = [*FACETS["colour"], *FACETS["size"], *FACETS["brand"]]
    chosen = {int(key[1:]) for key, _ in parse_qsl(urlsplit(request.path).query)}
    links = ["/t?" + "&".join(f"f{n}=1" for n in sorted(chosen ^ {k})) for k in range(len(labels))]
    return page(*links, text=f"Filters: {', '.join(labels[n] for n in sorted(chosen))}")


def month_of(request):
    return tuple(map(int, request.path.split("/")[2:4] or (2027, 1)))


def calendar_links(request):
    first = date(*month_of(request), 1)
    return [f"/t/{day:%Y/%m}" for day in (first - timedelta(1), first + timedelta(31))]


def calendar(request, noise=""):
    first = date(*month_of(request), 1)
    if request.path.count("/") == 4:
        return page(text=f"No events on {first.replace(day=int(request.path.split('/')[4])):%A %d %B %Y}")
    days = [] if noise else [f"/t/{first:%Y/%m}/{day}" for day in (1, 15)]
    return page(*calendar_links(request), *days, text=f"No events in {first:%B %Y}<p>{noise}", title=f"{first:%b %Y}")


def random_words(dice, count=3):
    return ["".join(dice.choices("bcdfghjkaeiou", k=7)) for _ in range(count)]


def noise_of(request):
    return " ".join(random_words(request.dice))


def tokens(request, count, bits):
    dice = request.dice
    return [f"{dice.getrandbits(bits):x}" for _ in range(count)]


def endless_pages(request):
    n = number_in(request)
    pager = "".join(f'<a href="/t?page={k}">{k}</a>' for k in range(max(1, n - 3), n + 4))
    return page(text=f"Page {n}. Showing {20 * n - 19}-{20 * n} of 12 results.{pager}")


TRAPS = {
    "growing path": lambda request: page(f"{request.path}/more", f"{request.path}/less", text=f"At {request.path}"),
    "growing query": lambda request: page(f"{request.path}{'&' if '?' in request.path else '?'}a=1", text="Hi"),
    "random parameter": lambda request: page(*(f"/t?r={token}" for token in tokens(request, 3, 48)), text="Hi"),
    "endless pagination": endless_pages,
    "calendar": calendar,
    "calendar with random words": lambda request: calendar(request, noise_of(request)),
    "random parameter and words": lambda request: page(
        *(f"/t?r={token}" for token in tokens(request, 2, 48)), text=noise_of(request)
    ),
    "calendar in Japanese": lambda request: page(
        *calendar_links(request), text="{}年{}月&nbsp;予定なし".format(*month_of(request))
    ),
    "pagination by offset": lambda request: page(
        f"/t?start={number_in(request) + 20}",
        text=f"Page {number_in(request) // 20}, results {number_in(request)} to 9",
    ),
    "random folders": lambda request: page(*(f"{request.path}/{token}" for token in tokens(request, 4, 96)), text="Hi"),
    "random path": lambda request: page(f"/t/{random_words(request.dice)[0]}", text="Nothing"),
    "relative links to files": lambda request: page(*(f"t{word}/index.html" for word in "abcdefgh"), text="Hi"),
    "relative links with a query": lambda request: page(*(f"t{word}/?lang=en" for word in "abcdef"), text="Hi"),
    "facets by number": numbered_facets,
    "facets in the query": query_facets,
    "facets in the path": path_facets,
    "facets in the path, by name": named_path_facets,
}


@pytest.mark.parametrize("kind", TRAPS)
def test_a_trap_ends_and_is_named(serve, kind):
    products = {path: page() for path in PRODUCTS} if "facets" in kind else {}
    real = {"/": page("/t", "/about", *products), "/about": page(), **products}

    def trap(request):
        return TRAPS[kind](request) if request.path.startswith("/t") else page(text="Log in")

    site = serve({**real, "/robots.txt": None, "*": trap})
    report = crawler.build(site.url, max_pages=3000)
    assert report.summary.complete
    assert len(site.paths) - len(real) < 5000  # how many are fetched ahead depends on timing
    assert set(real) <= set(listed())
    left_out = Counter(reasons(report).values())
    assert len(listed()) - len(real) < left_out.total() / 10  # the way in may stay
    assert left_out["skipped"] or any("--no-trap" in note for note in report.summary.notes)
    before = listed()
    crawler.build(site.url, force="random" in kind)
    assert set(real) <= set(listed())
    assert "random" in kind or listed() == before


@pytest.mark.parametrize("link", ["/t/{word}/view", "{path}/{word}", "/{word}/view", "/t?{word}=1"])
def test_links_made_of_random_letters_end(serve, link):
    def trap(request):
        words = random_words(request.dice, 2)
        return page(*(link.format(path=request.path, word=word) for word in words), text="Nothing")

    site = serve({"/": page("/t", "/about"), "/about": page(), "/robots.txt": None, "*": trap})
    for _night in range(2):
        assert crawler.build(site.url, max_pages=3000, force=True).summary.complete
        assert "/about" in listed()
        assert len(listed()) < 15


def test_real_pages_behind_bare_lists_that_also_link_at_random(serve):
    names = ["".join(random_words(random.Random(n))) for n in range(300)]
    items = {f"/item/{name}/view": page() for name in names}

    def bare_list(request):
        n = number_in(request) - 1
        further = [f"/list?page={n + 2}"] if n + 1 < len(items) else []
        return page(list(items)[n], *further, f"/item/{random_words(request.dice)[0]}/gone", text=f"Page {n + 1}")

    lists = {f"/list?page={n + 1}": bare_list for n in range(len(items))}
    assert crawl(serve({"/": page("/list?page=1"), **lists, **items})) == {"/", *lists, *items}


def test_a_grid_of_real_pages_is_no_combination_of_filters(serve):
    towns = [f"town{n}" for n in range(15)]
    routes = {f"/trip?from={a}&to={b}": page() for a in towns for b in towns}
    singles = {f"/trip?{end}={town}": page(*routes) for end in ("from", "to") for town in towns}
    assert len(crawl(serve({"/": page(*singles), **singles, **routes}))) == 1 + 30 + 225


def test_real_pages_in_a_folder_whose_paths_combine_filters(serve):
    real = {"/t/red/wool": page(), **{f"/t/guide/{n}/{m}": page() for n in "abc" for m in "abc"}}
    products = {path: page() for path in PRODUCTS}
    site = serve({"/": page("/t", *real, *products), **real, **products, "/robots.txt": None, "*": path_facets})
    found = crawl(site)
    assert {*real, "/t", "/t/red", "/t/wool"} <= found
    assert "/t/wool/red" not in found


def test_versions_of_a_manual_are_no_filters(serve):
    routes = {}
    for version in ("", "/v1", "/v2", "/v3"):
        chapters = {f"/docs{version}/{n}": page(text=f"Chapter {n}x", title=f"Docs {version}") for n in range(50)}
        routes |= {f"/docs{version}": page(*chapters), **chapters}
    assert set(routes) <= crawl(serve({"/": page(*routes), **routes}))


def test_real_pages_with_optional_parameters_and_duplicates(serve):
    routes = {"/i?lang=de": page()}
    for n in range(120):
        duplicates = dict.fromkeys([f"/i?id={n}&lang=de", f"/i?lang=de&id={n}"], page())
        routes |= {f"/i?id={n}": page(*duplicates), **duplicates}
    assert {f"/i?id={n}&lang=de" for n in range(120)} <= crawl(serve({"/": page(*routes), **routes}))


@pytest.mark.parametrize("ending", ["/", "", "/index.html"])
def test_a_tree_of_folders_whose_content_is_at_the_bottom(serve, ending):
    def folder(path, *inside):
        links = [f"{path}/{name}{'' if name == 'notes.html' else ending}" for name in inside]
        return {path + ending if path else "/": page(*links, text=f"Index of {path}")}

    versions = [f"{n // 50}.{n % 50 // 10}.{n % 10}" for n in range(150)]
    routes = folder("", *versions)
    for version in versions:
        routes |= folder(f"/{version}", "docs", "linux") | folder(f"/{version}/linux")
        routes |= folder(f"/{version}/docs", "notes.html") | {f"/{version}/docs/notes.html": page()}
    empty_folders = {f"/{version}/linux{ending}" for version in versions}
    assert crawl(serve(routes)) | empty_folders == set(routes)


def test_no_trap(serve):
    site = serve({"/": page("/t?page=1"), "*": endless_pages})
    assert len(crawl(site, no_trap="/t?*", max_pages=400)) == 400


def test_a_book_linked_only_by_next(serve):
    book = {f"/book/{n}": page(f"/book/{n + 1}") for n in range(3000)}
    assert len(crawl(serve({"/": page("/book/0"), **book}))) == 3001


def test_pagination_that_only_its_links_tell_apart(serve):
    lists = {f"/list?page={n}": page(f"/item/{n}", f"/list?page={n + 1}", text=f"Page {n}") for n in range(2000)}
    items = {f"/item/{n}": page(text=f"Item {n}") for n in range(2000)}
    assert len(crawl(serve({"/": page("/list?page=0"), **lists, **items}))) == 4001


def test_a_second_list_of_the_same_things(serve):
    routes = {"/": page("/tag/red/page/0", "/tag/new/page/0")}
    for tag in ("red", "new"):
        routes |= {f"/tag/{tag}/page/{n}": page(f"/tag/{tag}/page/{n + 1}", text=f"Post {n}x") for n in range(300)}
    assert crawl(serve(routes)) == set(routes)


def test_an_archive_with_a_long_quiet_stretch_beside_a_trap(serve):
    def month(request):
        n = number_in(request)
        return page(f"/archive?m={n + 1}", text=f"Event {n}x" if n % 60 == 0 and n <= 600 else "Nothing")

    found = crawl(serve({"/": page("/archive?m=0"), "*": month}))
    assert {"/archive?m=0", "/archive?m=60"} <= found
    assert len(found) < 20


def test_the_empty_days_that_an_empty_year_links_to(serve):
    def year(request):
        days = (date(number_in(request), 1, 1) + timedelta(n) for n in range(150))
        return page(*(f"/day?{day:%Y-%m-%d}" for day in days), f"/year?{number_in(request) + 1}", text="Calendar")

    def anything(request):
        return year(request) if request.path.startswith("/year") else page(text="No events")

    site = serve({"/": page("/year?2020"), "/robots.txt": None, "/year?2024": None, "*": anything})
    assert all("2020" in path for path in crawl(site) if path.startswith("/day"))


def test_real_pages_before_endless_empty_ones(serve):
    real = {f"/t?page={n}": page(f"/t?page={n + 1}") for n in range(1, 200)}
    found = crawl(serve({"/": page("/t?page=1"), **real, "*": endless_pages}))
    assert set(real) <= found
    assert len(found) < 210
