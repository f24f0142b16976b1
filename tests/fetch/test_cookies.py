"""No cookie passes from one page to another, gates are passed all the same, and a login is kept."""

from itertools import count

import pytest

import crawler
from tests.support.running import crawl, listed, reasons
from tests.support.site import Reply, page, plain, redirect

GOODS = [f"/tea/{number}" for number in range(12)]


def cookie_of(request):
    return request.headers["Cookie"] or ""


def setting(reply, *cookies):
    reply = reply if isinstance(reply, Reply) else Reply(reply)
    return Reply(reply.body, reply.status, reply.headers | {"Set-Cookie": [f"{cookie}; Path=/" for cookie in cookies]})


def two_languages(request):
    """/fr/ remembers French, and English pages then redirect."""
    if request.path == "/robots.txt":
        return None
    if request.path.startswith("/fr/"):
        return setting(page(*(f"/fr{path}" for path in GOODS)), "lang=fr")
    if "lang=fr" in cookie_of(request):
        return redirect(f"/fr{request.path}", 307)
    return page("/fr/", *GOODS)


BOTH_LANGUAGES = {"/", "/fr/", *GOODS, *(f"/fr{path}" for path in GOODS)}


@pytest.mark.parametrize("start", ["/", "/fr/"])
def test_a_language_cookie_reaches_no_other_page(serve, start):
    site = serve({"/fr/": setting(page("/", *(f"/fr{path}" for path in GOODS)), "lang=fr"), "*": two_languages})
    assert crawl(site, start, concurrency=1) == BOTH_LANGUAGES
    assert not any(map(cookie_of, site.requests))


def test_nor_does_that_of_a_redirect(serve):
    def shop(request):
        return redirect("/gbp", 302) if cookie_of(request) else page("/set-currency/gbp", *GOODS)

    site = serve({"/robots.txt": None, "/set-currency/gbp": setting(redirect("/", 302), "c=gbp"), "*": shop})
    assert crawl(site, concurrency=1) == {"/", *GOODS}


@pytest.mark.parametrize("gate", ["itself", "setter", "denial", "challenge"])
def test_a_gate_before_the_whole_site_whose_session_remembers_the_language(serve, gate):
    numbers, french = count(), set()

    def app(request):
        session = next((pair for pair in cookie_of(request).split("; ") if pair.startswith("s=")), None)
        new = f"s={next(numbers)}"
        if request.path.startswith("/enter?"):
            return setting(redirect(request.path.partition("=")[2], 302), new)
        if not session:
            return {
                "itself": setting(redirect(request.path, 302), new),
                "setter": redirect(f"/enter?to={request.path}", 302),
                "denial": setting(Reply("No", 403), new),
                "challenge": setting(Reply("<title>One moment, please</title>location.reload()", 503), new),
            }[gate]
        if request.path == "/robots.txt":
            return plain("User-agent: *\nDisallow: /private")
        if request.path.startswith("/fr/"):
            french.add(session)
            return page("/private", *(f"/fr{path}" for path in GOODS))
        return redirect(f"/fr{request.path}", 307) if session in french else page("/fr/", *GOODS)

    site = serve({"*": app})
    assert crawl(site, concurrency=1) == BOTH_LANGUAGES


@pytest.mark.parametrize("refusal", [Reply("No", 403), redirect("/", 302)], ids=["denial", "redirect"])
def test_pages_that_want_the_start_pages_cookie(serve, refusal):
    routes = {"/": setting(page(*GOODS), "seen=1"), "*": lambda request: page() if cookie_of(request) else refusal}
    assert crawl(serve({"/robots.txt": None, **routes})) == {"/", *GOODS}


def test_the_search_for_a_gate_keeps_to_the_rules_and_asks_once(serve):
    routes = {"/": page("/a", "/b", *GOODS), "/a": redirect("/cart", 302), "/b": redirect("/private", 302)}
    routes |= {"/robots.txt": plain("User-agent: *\nDisallow: /private"), "/shut": page()}
    site = serve({**routes, "*": redirect("/shut", 302)})
    assert crawl(site, exclude="/cart", concurrency=1) == {"/", "/shut"}
    assert [site.paths.count(path) for path in ("/cart", "/private", "/shut")] == [0, 0, 2]


def test_the_users_cookie_is_never_overridden(serve):
    def gate(request):
        return page(*GOODS) if "ok=1" in cookie_of(request) else setting(redirect(request.path, 302), "ok=1", "lang=fr")

    site = serve({"*": gate})
    assert crawl(site, header="Cookie: lang=de") == {"/", *GOODS}
    assert {cookie_of(request) for request in site.requests} == {"lang=de", "ok=1; lang=de"}


class TestLogin:
    @staticmethod
    def members(serve, logout, *, deletes=True, lasts=1000, home_is_public=False):
        sessions = {"s=1": lasts, "s=2": lasts}

        def app(request):
            cookie = cookie_of(request)
            sessions[cookie] = sessions.get(cookie, 0) - 1
            if request.path == logout:
                sessions[cookie] = 0
                return setting(redirect("/login", 302), *["s=; Max-Age=0"] * deletes)
            if sessions[cookie] >= 0:
                return page(logout, "/blog/how-to-log-out", *GOODS)
            return page(*GOODS) if home_is_public and request.path == "/" else redirect("/login", 302)

        return serve({"/robots.txt": None, "/login": page(text='<input type="password">'), "*": app})

    @pytest.mark.parametrize(
        "logout",
        [
            "/logout",
            "/users/sign_out",
            "/wp-login.php?action=logout&_wpnonce=1",
            "/konto/abmelden/",
            "/d%C3%A9connexion",
        ],
    )
    def test_a_link_that_would_end_it_is_not_followed(self, serve, logout):
        report = crawler.build(self.members(serve, logout).url, header="Cookie: s=1", concurrency=1)
        assert set(listed()) == {"/", "/blog/how-to-log-out", *GOODS}
        assert reasons(report) == {logout: "excluded"}

    def test_without_one_such_a_link_is_like_any_other(self, serve):
        assert crawl(serve({"/": page("/salir"), "/salir": page()})) == {"/", "/salir"}

    @pytest.mark.parametrize("home_is_public", [False, True])
    def test_a_link_that_was_seen_to_end_it_is_remembered(self, serve, home_is_public):
        site = self.members(serve, "/ondoka", home_is_public=home_is_public)
        with pytest.raises(crawler.UntrustedResultError, match=r"login was lost.*/ondoka ended it"):
            crawl(site, header="Cookie: s=1", concurrency=1, force=True)
        assert crawl(site, header="Cookie: s=2") == {"/", "/blog/how-to-log-out", *GOODS}

    @pytest.mark.parametrize("job", [crawler.build, crawler.audit])
    @pytest.mark.parametrize("how", [{"logout": "/ondoka", "deletes": False}, {"logout": "/logout", "lasts": 12}])
    def test_one_that_is_lost_anyhow_is_no_result(self, serve, job, how):
        with pytest.raises(crawler.UntrustedResultError, match="login was lost"):
            job(self.members(serve, **how).url, header="Cookie: s=1", concurrency=1)
