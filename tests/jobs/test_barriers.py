"""A crawl that a challenge or a form kept from part of the site writes nothing, and says what was in the way."""

from itertools import count
from pathlib import Path
from urllib.parse import quote

import pytest

import crawler
from tests.support.nights import NOINDEX, paths_of, routes_of, story
from tests.support.running import crawl
from tests.support.site import Reply, page, redirect

SECTIONS = {"blog": 20, "shop": 20, "help": 19}
CHALLENGES = {
    "202": lambda request: Reply(
        f'<meta http-equiv="refresh" content="0;/.well-known/check/?r={quote(request.path)}">',
        202,
        {"SG-Captcha": "challenge"},
    ),
    "a frame": lambda request: (
        f'<html><head>{NOINDEX}</head><body><iframe src="/_Resource?id={request.dice.random()}">'
        f"Request unsuccessful. Incident {request.dice.random()}</iframe></body></html>"
    ),
    "a notice": lambda request: f"<title>Un instant</title>{NOINDEX}<p>Référence {request.dice.getrandbits(60):x}",
    "a notice that could be indexed": lambda request: "<title>Hold on</title><p>We are looking at your browser.",
    "an odd status": lambda request: Reply("No", 418),
    "a redirect": lambda request: (
        f"<title>Check</title>{NOINDEX}<p>Wait."
        if request.path.startswith("/check")
        else redirect(f"/check?{request.dice.random()}", 302)
    ),
}


def challenging(challenge, during):
    """A site of 60 pages that gives the challenge for the requests whose numbers are in `during`."""
    routes, numbers = routes_of(**SECTIONS), count()
    return {"*": lambda request: challenge(request) if next(numbers) in during else routes.get(request.path)}


@pytest.mark.parametrize("first", [21, 48])
@pytest.mark.parametrize("kind", CHALLENGES)
def test_a_challenge_that_sets_in_is_exit_4(serve, kind, first):
    with pytest.raises(crawler.UntrustedResultError, match=r"challenge.*--resolve"):
        crawler.build(serve(challenging(CHALLENGES[kind], range(first, 9999))).url)
    assert not Path("sitemap.xml").exists()


@pytest.mark.parametrize("kind", ["202", "a frame"])
def test_so_is_one_that_has_passed_and_the_next_run_is_whole(serve, kind):
    site = serve(challenging(CHALLENGES[kind], range(21, 36)))
    with pytest.raises(crawler.UntrustedResultError, match="15 URLs"):
        crawler.build(site.url)
    assert len(crawl(site)) == 60


@pytest.mark.parametrize("answer", [CHALLENGES["a frame"], Reply(status=204), redirect("/blog/0", 302), Reply("", 403)])
def test_urls_that_always_answer_alike_are_no_challenge(serve, answer):
    routes = routes_of(blog=20, embed=40) | dict.fromkeys(paths_of(embed=40), answer)
    assert crawl(serve(routes)) == {"/", *paths_of(blog=20)}


OPEN = {path: story(path) for path in ("/privacy", "/terms")}
FORMS = {
    "age": '<form method="post"><p>Are you 18 or older?</p><button>Yes</button></form>',
    "consent": '<form action="/agree"><input type="checkbox" name="all"> I agree <button>OK</button></form>',
    "password": '<form method="post"><input type="password" name="p"><button>Enter</button></form>',
}


def gated(form, routes, query=lambda path: ""):
    def answer(request):
        if request.path.startswith("/gate"):
            return f'<title>Welcome</title>{form}<a href="/privacy">Privacy</a><a href="/terms">Terms</a>'
        if request.headers["Cookie"] == "ok=1" or request.path in OPEN:
            return (routes_of(**SECTIONS) | OPEN).get(request.path)
        return redirect(f"/gate{query(request.path)}", 302)

    return {"/robots.txt": None, "*": answer, **routes}


@pytest.mark.parametrize("query", [lambda path: "", lambda path: f"?next={quote(path)}"], ids=["plain", "way back"])
@pytest.mark.parametrize("routes", [{}, {"/": routes_of(**SECTIONS)["/"]}], ids=["start barred", "start open"])
@pytest.mark.parametrize("kind", FORMS)
def test_a_form_before_the_site_is_named(serve, kind, routes, query):
    site = serve(gated(FORMS[kind], routes, query))
    with pytest.raises(crawler.UntrustedResultError, match=rf"{site.url}/gate\b.*-H 'Cookie: \.\.\.'"):
        crawler.build(site.url)


def test_both_ways_out_work(serve):
    site = serve(gated(FORMS["age"], {}))
    assert crawl(site, force=True) == {"/gate", *OPEN}
    assert len(crawl(site, header="Cookie: ok=1", output="all.xml")) == 60


@pytest.mark.parametrize(
    "markup", ["", '<form><input type="search" name="find"></form>', '<form method="post"><textarea></textarea></form>']
)
def test_a_small_site_whose_start_redirects_is_not_barred(serve, markup):
    site = serve({"/": redirect("/en/", 302), "/en/": page(*OPEN) + markup, **OPEN})
    assert crawl(site) == {"/en/", *OPEN}


def test_nor_is_one_with_a_members_area(serve):
    routes = {path: story(path) for path in paths_of(blog=8)} | {"/": page(*paths_of(blog=8, members=40))}
    assert crawl(serve(gated(FORMS["password"], routes))) >= set(routes)
