"""Each rule by which a change is no edit, and the edits that none of them may hide."""

import random
import re
from pathlib import Path

import pytest

import crawler
from crawler.crawl.worker_pool import WorkerPool
from crawler.dates.edits import RULES
from crawler.dates.versions import SOURCES
from tests.support.nights import NOINDEX
from tests.support.running import lastmods
from tests.support.site import Reply
from tests.support.teashop import ARTICLES, links, prose, title_of

FIRST, SECOND = ARTICLES[:2]


def card(path, more=""):
    return f'<div class="card"><a href="{path}">{title_of(path)}</a>{more}</div>'


def words(key, count=3):
    return " ".join(prose(key, 1)[3:].split()[:count])


# By rule: the pages that change, and what follows the text of the nth on a given day.
EXAMPLES = {
    "relative-time": ([FIRST], lambda n, day: ["<p>3 hours ago</p>", "<p>yesterday</p>"][day > 0]),
    "teaser": ([FIRST], lambda n, day: card(ARTICLES[2 + day], prose(day, 1))),
    "item-counter": (
        [FIRST],
        lambda n, day: card(ARTICLES[5], f"<b>{40 + day}</b>") + card(ARTICLES[6], "<b>7</b>"),
    ),
    "site-wide": (ARTICLES, lambda n, day: "<p>Free delivery until Sunday!</p>" * (day > 0)),
    "counter": (ARTICLES, lambda n, day: f"<p>{100 * n + day} views</p>"),
    "widget": (ARTICLES, lambda n, day: f'<div class="news">{words(f"{n} {day}")} has just bought this</div>'),
    "new-theme": (
        ARTICLES,
        lambda n, day: (
            "<b>Share</b>" + card(f"/elsewhere/{day and 1}") * (n == 0)
            if day
            else "<i>Published</i><i>Filed under</i><i>Tagged</i><i>Reply</i>"
        ),
    ),
}


@pytest.mark.parametrize("rule", EXAMPLES)
def test_a_rule_keeps_the_date_and_hides_no_edit(site, shop, night, rule):
    paths, after = EXAMPLES[rule]

    def write(day, edited=None):
        for n, path in enumerate(paths):
            shop.bodies[path] = prose(path) + prose("more", 1) * (path == edited) + after(n, day)

    write(0)
    night()
    write(1)
    assert night() == {}
    named = crawler.why(site.url + FIRST).lastmod_rule
    assert named == rule or (rule, named) == ("new-theme", "site-wide")
    write(2, edited=FIRST)
    assert night().keys() == {FIRST}


def test_every_fetch(site, shop, night):
    site.routes[FIRST] = lambda _: shop.framed("Assam", prose(FIRST) + prose(len(site.requests), 1))
    night()
    assert night() == {}
    why = crawler.why(site.url + FIRST)
    assert (why.lastmod_rule, why.lastmod_kept) == ("every-fetch", "something that differs on every fetch")


def test_each_rule_and_source_has_a_row_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs/dates.md").read_text()
    assert {rule.name for rule in RULES} == {*EXAMPLES, "every-fetch"}
    assert {rule.name for rule in RULES} | set(SOURCES) <= set(re.findall(r"(?m)^\| `([\w-]+)` \|", manual))


def test_a_page_that_is_rewritten_is_edited_even_if_all_are(shop, night):
    for day in range(2):
        shop.bodies |= {path: f"<p>{words(f'{path} {day}')}</p>" for path in ARTICLES}
        moved = night()
    assert moved.keys() == set(ARTICLES)


@pytest.mark.parametrize("rows", [20, 80, 600])
def test_a_counter_in_the_middle_of_a_table_of_any_length(shop, night, rows):
    def write(day, edited=None):
        for n, path in enumerate(ARTICLES[:12]):
            cells = [(f"{title_of(path)} no. {row}", n + row) for row in range(rows)]
            cells[rows // 2] = "Views", f"{995 + n + day * (n + 1):,}"
            cells[rows // 2 + 3] = "Weight", 77 if path == edited else 70
            shop.bodies[path] = "<table>" + "".join(f"<tr><td>{a}<td>{b}" for a, b in cells) + "</table>"

    for path in ARTICLES[12:]:
        shop.bodies[path] = None
    write(0)
    night()
    write(1)
    assert night() == {}
    write(2, edited=SECOND)
    assert night().keys() == {SECOND}


def test_a_banner_on_a_page_that_is_as_small_as_a_card(site, shop, night):
    for banner in ("", "<p>Free delivery until Sunday!</p>"):
        shop.bodies |= {path: banner + prose(path) for path in ARTICLES}
        site.routes["/tag/black"] = f"<title>Black tea</title><div>{banner}{''.join(map(card, ARTICLES[:6]))}</div>"
        moved = night()
    assert moved == {}


def test_a_counter_that_moves_on_only_half_of_the_pages(shop, night):
    for day in range(2):
        shop.bodies |= {path: f"{prose(path)}<p>{9 * n + day * (n % 2)} likes</p>" for n, path in enumerate(ARTICLES)}
        moved = night()
    assert moved == {}


def test_a_new_teaser_excuses_the_loss_of_only_one_link(shop, night):
    for day, source in enumerate(['<a href="https://example.org/">The source</a>', ""]):
        shop.bodies[FIRST] = source + prose(FIRST) + card(ARTICLES[2 + day])
        moved = night()
    assert moved.keys() == {FIRST}


def test_a_new_id_for_a_heading_is_no_change(shop, night):
    for anchor in ("#id1", "#brewing"):
        shop.bodies[FIRST] = f'<h2>Brewing<a href="{anchor}">¶</a></h2>{prose(FIRST)}'
        moved = night()
    assert moved == {}


def test_views_that_are_not_listed_are_no_witnesses(site, shop, night):
    views = [f"/all?sort={word}" for word in words("sort", 14).split()]
    shop.bodies["/"] += links(views)
    for view in views:
        site.routes[view] = lambda _: shop.framed("All", "".join(map(shop.bodies.get, ARTICLES[:4])), NOINDEX)
    night()
    shop.bodies[FIRST] = prose(FIRST, 2) + prose("corrected", 1)
    assert night().keys() == {FIRST}


@pytest.mark.parametrize("post", ["/blog/{}", "/{}"])
def test_a_new_post_moves_the_date_of_every_list_that_it_changes(serve, clock, post):
    posts = [post.format(words(n, 2).replace(" ", "-")) for n in range(24)]
    pager, tags = ["/", "/page/2", "/page/3", "/page/4", "/page/5"], ["/tag/black", "/tag/green", "/tag/white"]

    def listing(title, paths):
        items = "".join(card(path, f"<p>{words(path, 12)}</p><small>4 min</small>") for path in paths)
        return f"<title>{title}</title><nav>{links([*pager, *tags])}</nav><main><h1>{title}</h1>{items}</main>"

    def publish(posts):
        site.routes = {path: f"<title>{title_of(path)}</title><main>{prose(path)}</main>" for path in posts}
        site.routes |= {path: listing(path, posts[5 * n : 5 * n + 5]) for n, path in enumerate(pager)}
        site.routes |= {path: listing(path, [posts[0], *posts[-5 - n : -1 - n]]) for n, path in enumerate(tags)}
        clock.wait()
        crawler.build(site.url)

    site = serve({})
    publish(posts[1:])
    publish(posts)
    assert {path for path, date in lastmods().items() if date} == {posts[0], *pager, *tags}


@pytest.mark.parametrize("is_drawn_daily", [False, True], ids=["for each request", "daily"])
def test_ten_prices_change_beside_random_cards_with_prices(site, shop, night, clock, is_drawn_daily):
    prices = {path: 10 + n % 12 for n, path in enumerate(ARTICLES)}

    def product(request):
        def price(path):
            return f'<span class="price">£{prices[path]}.00</span>'

        dice = random.Random(f"{request.path} {clock.now}") if is_drawn_daily else request.dice
        related = "".join(card(path, price(path)) for path in dice.sample(sorted(prices.keys() - {request.path}), 6))
        own = f'<div class="card">{price(request.path)}{prose(request.path)}</div>'
        return shop.framed(title_of(request.path), f"{own}<h2>Related products</h2>{related}")

    site.routes |= dict.fromkeys(ARTICLES, product)
    night()
    assert night() == {}
    prices |= {path: prices[path] + 2 for path in ARTICLES[::3]}
    assert night().keys() == set(ARTICLES[::3])


@pytest.mark.parametrize("text", ["Newer", "newer <small>{} and…</small>"])
def test_the_link_to_a_newer_thread(shop, night, text):
    for newer in ARTICLES[1:3]:
        shop.bodies[FIRST] = f'<div><a href="{newer}">{text.format(title_of(newer)[:5])}</a></div>' + prose(FIRST)
        moved = night()
    assert moved == {}


class TestWithoutASecondFetch:
    @pytest.fixture(autouse=True)
    def quotations(self, site, shop):
        def quoting(request):
            return shop.framed(title_of(request.path), shop.bodies[request.path] + prose(request.dice.random(), 1))

        site.routes |= dict.fromkeys(ARTICLES, quoting)

    def test_a_change_waits_when_the_time_has_run_out(self, shop, night, monkeypatch):
        night()
        fetch_again = WorkerPool.fetch_again
        monkeypatch.setattr(WorkerPool, "fetch_again", lambda pool, page: pool.stop() or fetch_again(pool, page))
        shop.bodies[FIRST] += "<p>A correction.</p>"
        assert night() == {}
        assert night().keys() == {FIRST}  # the next night's fetch has confirmed it

    def test_and_when_it_fails(self, site, night, short_waits):
        night()
        quoting, asked = site.routes[FIRST], site.paths.count(FIRST)
        site.routes[FIRST] = lambda request: quoting(request) if request.repeat == asked else Reply("Oops", 500)
        assert night(retries=0) == {}


@pytest.mark.parametrize("length", [3, 60, 127, 700])
@pytest.mark.parametrize("seed", range(4))
def test_any_series_of_edits_moves_the_date_forwards_and_is_counted(serve, clock, seed, length):
    """Only a return to the very same page, which these never make, brings back an earlier date."""
    dice = random.Random(f"{seed} {length}")

    def block():
        texts = [f"{dice.randrange(10, 14)} euros", str(dice.randrange(3)), dice.choice(["Yes", "No"])]
        return dice.choice([*texts, words(dice.random()), words(dice.random(), 25)])

    def edited(title, blocks):
        at, to, new = dice.randrange(len(blocks)), dice.randrange(len(blocks)), block()
        swapped = list(blocks)
        swapped[at], swapped[to] = blocks[to], blocks[at]
        return dice.choice(
            [
                (words(dice.random()), blocks),
                (title, [*blocks[:at], new, *blocks[at:]]),
                (title, [*blocks[:at], new, *blocks[at + 1 :]]),
                (title, [*blocks[:at], *blocks[at + 1 :]] or [new]),
                (title, [new if old == blocks[at] else old for old in blocks]),
                (title, [*blocks[:at], new, new, *blocks[at:]]),
                (title, swapped),
            ]
        )

    site, versions = serve({}), [("Kettle", [block() for _ in range(length)])]
    while len(versions) <= 12:
        if (version := edited(*versions[-1])) not in versions:
            versions.append(version)
    for number, (title, blocks) in enumerate(versions):
        rows = "".join(f"<tr><td>{text}" for text in blocks)
        site.routes["/"] = f"<title>{title}</title><main><h1>{title}</h1><table>{rows}</table></main>"
        clock.wait()
        changes = crawler.build(site.url).summary.changes
        assert not number or (changes, lastmods()["/"]) == (crawler.Changes(changed=1), clock.now.isoformat())
