import json
import re
from urllib.parse import unquote_to_bytes

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawler.urls.normal import normal_escapes, resolve
from crawler.urls.patterns import matcher
from crawler.urls.resolve import INVALID, Resolver
from crawler.urls.site import Site
from tests.support.needs import shared

SITE = Site("https://e.test", "https://e.test", dropped_params=(("sort", "/shop"),))
PIECES = [
    *"/.?#&=%;:\\ \n[]|'aZ0é~",
    "..",
    "//",
    "%2F",
    "%2e",
    "%7e",
    "%c3%a9",
    "utm_x=1",
    "https:",
    "e.test",
    "x.html",
]
hrefs = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


def name(href, base="https://e.test/d/p?x=1"):
    return SITE.name_of(resolve(base, href))


@pytest.mark.parametrize(
    ("href", "expected"),
    [
        ("HTTPS://E.TEST:443/Path#top", "/Path"),
        ("http://www.e.test/a", "/a"),
        ("https://me:secret@e.test/a", "/a"),
        ("https://e.test:8443/a", "https://e.test:8443/a"),
        ("https://sub.e.test/a", "https://sub.e.test/a"),
        ("/thé", "/th%C3%A9"),
        ("/th%c3%a9", "/th%C3%A9"),
        ("/%7Eme", "/~me"),
        ("/a%2Fb:c%26d%25e%3A", "/a%2Fb:c%26d%25e%3A"),
        ("/a?z=1&flag&a=%20+", "/a?z=1&flag&a=%20+"),
        ("/100%", "/100%25"),
        ("/a[1]?b[]=|", "/a%5B1%5D?b%5B%5D=%7C"),
        (" \\a\\b\n/../c ", "/a/c"),
        ("/a?", "/a"),
        ("/caf\udce9", "/caf%E9"),
        ("/a?utm_source=x&id=1&gclid=2&sid=3&fbclid&page=2&PHPSESSID=4&ref=5", "/a?id=1&sid=3&page=2&ref=5"),
        ("/a;jsessionid=1A?UTM_medium=x", "/a"),
        ("/shop/a?sort=up&page=2", "/shop/a?page=2"),
        ("/blog?sort=up", "/blog?sort=up"),
    ],
)
def test_names(href, expected):
    assert name(href) == expected


@given(hrefs)
def test_a_name_is_its_own_name_and_fit_for_a_sitemap(href):
    for target in Resolver(SITE).targets("https://e.test/d/p?x=1", [href]):
        if not target.startswith(INVALID):
            assert name(SITE.origin + target) == target
            assert re.fullmatch(r"/(?:[\w\-.~!$&'()*+,;=:@/?]|%[0-9A-F]{2})*", target, re.ASCII)


@given(st.text(st.characters(codec="utf-8")))
def test_respelling_keeps_the_bytes(text):
    assert unquote_to_bytes(normal_escapes(text)) == unquote_to_bytes(text)


@given(st.lists(hrefs, max_size=4), st.lists(st.sampled_from(["/", "/d/p?x=/1", "/d/q", "/e/"]), min_size=2))
def test_the_caches_and_shortcuts_change_no_link(links, pages):
    resolver = Resolver(SITE)
    for base in (SITE.origin + page for page in pages):
        expected = []
        for href in links:
            try:
                expected.append(SITE.name_of(url) if (url := resolve(base, href)) else "")
            except ValueError:
                continue
        found = {target for target in resolver.targets(base, links) if not target.startswith(INVALID)}
        assert found == {target for target in expected if target.startswith("/")}


def test_the_web_platform_cases():
    """Deliberate differences: we drop credentials and fragments, and only http(s) leads anywhere."""
    cases = [case for case in json.loads((shared("urls") / "urltestdata.json").read_text()) if isinstance(case, dict)]
    web = 0
    for case in cases:
        base = case["base"] or "about:blank"
        if re.search("[\ud800-\udfff]", case["input"]):
            continue  # text from a decoded page holds no lone surrogate
        if case.get("failure"):
            if case["base"] or not case["input"].startswith("#"):
                with pytest.raises(ValueError):
                    resolve(base, case["input"])
        elif case["protocol"] in ("http:", "https:"):
            web += 1
            query = "?" if case["href"].partition("#")[0].endswith("?") and not case["search"] else case["search"]
            assert resolve(base, case["input"]) == f"{case['protocol']}//{case['host']}{case['pathname']}{query}"
        else:
            assert resolve(base, case["input"]) is None
    assert web >= 245


@pytest.mark.parametrize(
    ("pattern", "target", "matches"),
    [
        ("/blog", "/blogs", True),
        ("/blog", "/a/blog", False),
        ("*.php$", "/a.php", True),
        ("*.php$", "/a.php?x", False),
        ("/a*b*c$", "/acbcc", True),
        ("/ab*b$", "/ab", False),
        ("/thé", "/th%C3%A9", True),
        ("/$", "/a", False),
        (r"re:/\d+$", "/a/12", True),
    ],
)
def test_patterns(pattern, target, matches):
    assert bool(matcher(pattern)(target)) is matches


@given(st.text("ab*", max_size=6), st.booleans(), st.text("ab", max_size=8))
def test_a_glob_means_what_its_regular_expression_does(glob, to_the_end, path):
    pattern = "/" + glob + "$" * to_the_end
    assert matcher(pattern)(f"/{path}") is bool(re.match(pattern.replace("*", ".*"), f"/{path}"))


@pytest.mark.parametrize("pattern", ["re:a{99999999999}", "re:" + "(" * 5_000], ids=["huge", "deep"])
def test_a_regular_expression_that_cannot_be_compiled_is_a_wrong_value(pattern):
    with pytest.raises(ValueError, match="not a regular expression"):
        matcher(pattern)
