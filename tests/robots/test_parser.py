import ast
import re
from itertools import product

import pytest

from crawler.robots.parser import MAX_ROBOTS_BYTES, Robots, agent_tokens
from crawler.urls.normal import normal_escapes, resolve, split_url
from crawler.urls.patterns import Glob
from tests.support.needs import shared

_FIELD = re.compile(r'(robotstxt|testurl|useragent):\s*((?:"(?:[^"\\]|\\.)*"\s*)+)|expected_outcome:\s*(\w+)')


def public_cases():
    for path in sorted(shared("robots").glob("*.textproto")):
        case = {}
        for key, strings, outcome in _FIELD.findall(path.read_text("latin-1")):
            if key:
                case[key] = ast.literal_eval(f"({strings})").encode("latin-1")
            else:
                yield path.stem, case["robotstxt"], case["useragent"].decode(), case["testurl"].decode(), outcome


def test_the_public_cases():
    differences, count = set(), 0
    for name, content, agent, url, outcome in public_cases():
        count += 1
        target = normal_escapes(split_url(resolve("http://e.test/", url))[1])
        if Robots(content, [agent]).allows(target) != (outcome == "ALLOWED"):
            differences.add((name, agent, url))
    assert count == 146
    assert differences == DELIBERATE


DELIBERATE = {
    # RFC 9309 compares escapes by what they stand for, so ツ is %E3%83%84 and %62%61%7A is baz.
    ("non-ascii-paths", "FooBot", "http://foo.bar/foo/bar/ツ"),
    ("non-ascii-paths", "FooBot", "http://foo.bar/foo/bar/baz"),
    # Only Google lets "Allow: /a/index.html" allow /a/ too.
    ("index-page", "foobot", "http://foo.com/allowed-slash/"),
}


@pytest.mark.parametrize(
    ("content", "allowed"),
    [
        ("User-agent: *\nDisallow: /a", False),
        ("\ufeffuser-agent:*\rdisallow:/a # no\r", False),
        ("User-agent: sitemap\nDisallow: /", True),
        ("User-agent: Mozilla\nDisallow: /", True),
        ("User-agent: *\nDisallow: /\nUser-agent: Sitemap-Crawler/1.0\nDisallow:", True),
        ("User-agent: sitemap-crawler\nCrawl-delay: 1\nUser-agent: other\nDisallow: /", False),
        ("User-agent: *\nDisallow: /*?b\nAllow: /a?b", True),
        ("User-agent: *\nDisallow: /a%3Fb", True),
        ("Disallow: /", True),
        ("User agent : *\nDissallow: /a", False),
        ("User-agent: *\nDisallow: *", False),
    ],
)
def test_rules(content, allowed):
    assert Robots(content.encode()).allows("/a?b") is allowed


def test_a_file_saved_as_utf_16():
    assert not Robots("User-agent: *\r\nDisallow: /a\r\n".encode("utf-16")).allows("/a")


def test_a_delay_is_for_the_agents_right_above_it():
    assert Robots(b"User-agent: bingbot\nCrawl-delay: 9\n\nUser-agent: *\nDisallow: /x").delay_seconds == 0
    assert Robots(b"User-agent: a\nUser-agent: *\nDisallow: /x\nCrawl-delay: 0.5").delay_seconds == 0.5


def test_half_a_rule_at_the_size_limit_is_dropped():
    start = b"User-agent: *\nDisallow: /a\n"
    robots = Robots(start + b"#" * (MAX_ROBOTS_BYTES - len(start) - 12) + b"\nDisallow: /private")
    assert (robots.allows("/a"), robots.allows("/b")) == (False, True)


def test_a_chosen_user_agent_is_obeyed_under_its_own_name():
    content = b"User-agent: MyBot\nDisallow: /a\nUser-agent: *\nDisallow: /b"
    for user_agent in ("MyBot/2", "Mozilla/5.0 (compatible; MyBot/2)"):
        assert not Robots(content, agent_tokens(user_agent)).allows("/a")
    assert not Robots(content, agent_tokens("Mozilla/5.0 (X11)")).allows("/b")


@pytest.mark.parametrize(("group", "allowed"), [("Shop", True), ("Shop24bot/2", False), ("Shop25bot", True)])
def test_a_name_with_digits_is_taken_whole(group, allowed):
    assert Robots(f"User-agent: {group}\nDisallow: /".encode(), agent_tokens("Shop24bot")).allows("/a") is allowed


@pytest.mark.parametrize(
    ("rule", "forbidden", "allowed"),
    [("/a-%2A", "/a-*", "/a-b"), ("/a-%2a", "/a-%2A", "/a-"), ("/a-%24", "/a-$/b", "/a-"), ("/*%24$", "/a$", "/a")],
)
def test_an_escaped_sign_stands_for_itself(rule, forbidden, allowed):
    robots = Robots(f"User-agent: *\nDisallow: {rule}".encode())
    assert (robots.allows(forbidden), robots.allows(allowed)) == (False, True)


def test_a_delay_with_a_decimal_comma():
    assert Robots(b"User-agent: *\nCrawl-delay: 0,5").delay_seconds == 0.5


@pytest.mark.parametrize("step", [1, 40])
def test_the_index_of_rules_agrees_with_trying_each(step):
    patterns = ["/" + "".join(parts) for parts in product(["a", "bc/", "defgh", "*", "1", "$"], repeat=4)][::step]
    rules = [(pattern, number % 3 == 0) for number, pattern in enumerate(patterns)]
    text = "".join(f"{'Allow' if allowed else 'Disallow'}: {pattern}\n" for pattern, allowed in rules)
    robots, globs = Robots(f"User-agent: *\n{text}".encode()), [(Glob(pattern), allowed) for pattern, allowed in rules]
    for target in ("/" + "".join(parts) for parts in product(["a", "bc/", "defgh", "1", ""], repeat=3)):
        longest = max(((glob.length, allowed) for glob, allowed in globs if glob.matches(target)), default=(0, True))
        assert robots.allows(target) is longest[1]


@pytest.mark.parametrize("agents", ["User-agent: *\n", "User-agent: *\nCrawl-delay: 1\n" * 100], ids=["once", "often"])
def test_a_check_tries_few_of_many_wildcard_rules(agents, monkeypatch):
    robots = Robots((agents + "".join(f"Disallow: /*/private-{n}/*.pdf$\n" for n in range(5_000))).encode())
    tried, matches = [], Glob.matches
    monkeypatch.setattr(Glob, "matches", lambda glob, target: tried.append(glob) or matches(glob, target))
    assert (robots.allows("/a/private-4321/b.pdf"), robots.allows("/a/private-5000/b.pdf")) == (False, True)
    assert len(tried) < 100
