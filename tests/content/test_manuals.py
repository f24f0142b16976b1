"""A reference manual's terse pages are real, although no header says that they are files."""

from itertools import product

import crawler
from tests.support.running import crawl
from tests.support.site import Reply, is_made_up
from tests.support.teashop import links, prose

NAMES = ["".join(parts) for parts in product(("ba", "de", "ki", "lo", "mu", "ra"), ("ndel", "rkin", "stor", "wick"))]


def manual(bodies):
    """Routes for these bodies, by path and title, under a start page that lists them."""
    bodies = {("/", "Manual"): prose("/") + links(path for path, _ in bodies if "-members" not in path), **bodies}
    return {
        path: f"<title>{title}</title><main><h1>{title}</h1>{body}</main>" for (path, title), body in bodies.items()
    }


def test_an_index_of_a_page_s_parts_is_no_empty_tab(serve):
    bodies = {}
    for count, name in enumerate(NAMES, 1):
        members = "".join(f'<a href="/{name}#{member}">{member}</a>' for member in NAMES[:count])
        bodies[f"/{name}", name] = prose(name) + links([f"/{name}-members"])
        bodies[f"/{name}-members", f"{name} member list"] = f"<p>These are all the members.</p>{members}"
    routes = manual(bodies)
    assert crawl(serve(routes)) == set(routes)


def test_a_path_that_happens_to_hold_two_others_is_no_filter(serve):
    bodies = {(f"/api/class/{name}", name): prose(name) for name in NAMES}
    classes = [path for path, _ in bodies]
    for package, used in {"net": classes[:12], "spi": classes[6:18], "net/spi": classes[6:12]}.items():
        bodies[f"/api/{package}/uses", f"Uses of {package}"] = links(used)
    routes = manual(bodies)
    assert crawl(serve(routes)) == set(routes)


def test_a_sentence_that_a_few_entries_share_is_no_notice_where_others_do_the_same(serve):
    bodies = {(f"/option/{name}-mode", f"{name} mode"): prose(name) for name in NAMES}
    others = [f"This is off in {word}." for word in ("tests", "builds", "jobs")]
    sentences = ["This is set for each target."] * 5 + others * 3
    for name, sentence in zip(NAMES, sentences, strict=False):
        bodies[f"/option/{name}-flag", f"{name} flag"] = f"<p>{sentence}</p>"
    routes = manual(bodies)
    assert crawl(serve(routes)) == set(routes)


def test_a_few_entries_with_a_text_do_not_make_the_rest_empty(serve):
    bodies = {(f"/part/{number}", f"Part {number}"): f"<p>Order part {number} by phone.</p>" for number in range(30)}
    bodies |= {(f"/part/{number}", f"Part {number}"): prose(NAMES[number]) for number in range(4)}
    routes = manual(bodies)
    assert crawl(serve(routes)) == set(routes)


def test_a_site_of_files_gets_only_a_few_made_up_addresses(serve):
    bodies = {
        (f"/{folder}/{name}.html", f"{folder} {name}"): f"<p>See {name}.</p>" for folder, name in product(NAMES, NAMES)
    }
    dated = {"Last-Modified": "Mon, 02 Mar 2026 10:00:00 GMT"}
    site = serve({path: Reply(body, headers=dated) for path, body in manual(bodies).items()})
    assert crawler.build(site.url).summary.listed == len(bodies) + 1
    assert 0 < sum(is_made_up(request.path) for request in site.requests) <= 3


def test_pages_one_step_below_a_bare_index_are_no_growing_path(serve):
    """As the JDK's lists of the uses of each class are."""
    classes = ["-".join(pair) for pair in product(NAMES[:12], NAMES)]
    uses = {(f"/api/net/members/{name}-members", f"{name} members"): prose(f"{name} use", 1) for name in classes}
    bodies = {(f"/api/net/{name}", name): prose(name) for name in classes}
    bodies["/api/net/all-summary", "Summary"] = prose("summary") + links(["/api/net/all-members"])
    bodies["/api/net/all-members", "all members"] = links(path for path, _ in uses)
    routes = manual(bodies | uses)
    assert crawl(serve(routes)) == set(routes)
