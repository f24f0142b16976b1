"""Reading sites.toml."""

import re
from pathlib import Path

import pytest

from crawler.errors import UsageError
from crawler.jobs.many.sites_file import load_sites, settings_for
from crawler.settings.options import Settings

A, B = '[[site]]\nsource = "a.example"\n', '[[site]]\nsource = "https://b.example/blog/"\n'


def load(text, encoding="utf-8", **given):
    Path("conf").mkdir(exist_ok=True)
    Path("conf/sites.toml").write_bytes(text.encode(encoding))
    return load_sites(Path("conf/sites.toml"), given)


def test_a_flag_wins_then_the_site_then_the_environment_then_the_defaults(monkeypatch):
    monkeypatch.setenv("SITEMAP_CRAWLER_RETRIES", "2")
    monkeypatch.setenv("SITEMAP_CRAWLER_TIMEOUT", "2")
    text = f"[defaults]\nrate = 1\nretries = 1\ntimeout = 1\nmax-pages = 1\n{A}timeout = 3\nmax-pages = 3\n{B}"
    (a, b), _ = load(text, max_pages=4)
    assert (a.rate, a.retries, a.timeout, a.max_pages) == (1, 2, 3, 4)
    assert (b.rate, b.retries, b.timeout, b.max_pages) == (1, 2, 2, 4)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_site_gets_an_output_of_its_own_beside_the_file(encoding):
    sites, _ = load((A + B).replace("\n", "\r\n"), encoding)
    folders = [Path("conf/sitemaps/a.example"), Path("conf/sitemaps/b.example_blog")]
    assert [site.output for site in sites] == [folder / "sitemap.xml" for folder in folders]


def test_a_lone_site_may_take_what_several_cannot_share():
    (site,), _ = load(A, user="me:secret", output="mine.xml")
    assert (site.user, site.output) == ("me:secret", Path("mine.xml"))
    assert load(A)[0][0].output == Path("conf/sitemap.xml")


def test_a_shared_report_is_the_runs_and_a_sites_is_its_own():
    (a, b), overall = load(f'report = "all.json"\n{A}report = "a.json"\n{B}', report="flag.json")
    assert (a.report, b.report, overall.report) == ((Path("conf/a.json"),), (), (Path("flag.json"),))


@pytest.mark.parametrize(
    ("key", "value"),
    [("user", "me:secret"), ("header", "X-Key: secret"), ("publish", "ftp://me:secret@a.example/"),
     ("output", "x.xml"), ("robots-file", "robots.txt"), ("base-url", "https://a.example")],
)  # fmt: skip
@pytest.mark.parametrize("place", ["flag", "environment", "defaults"])
def test_what_belongs_to_one_site_cannot_be_global(key, value, place, monkeypatch):
    name = key.replace("-", "_")
    if place == "environment":
        monkeypatch.setenv(f"SITEMAP_CRAWLER_{name.upper()}", value)
    defaults = f'{key} = "{value}"\n' if place == "defaults" else ""
    with pytest.raises(UsageError, match=f"{key} belongs to one site") as caught:
        load(defaults + A + B, **({name: value} if place == "flag" else {}))
    assert "me:secret" not in str(caught.value)


def fault_of(site):
    return site.fault if isinstance(site, Settings) else site.summary.error


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "names no site"),
        ('[site]\nsource = "a.example"', r"each site under \[\[site]]"),
        ("[[site]]\nsource = a.example", "not valid TOML"),
        ("max-page = 1\n" + A + B, "Did you mean 'max-pages'"),
        (f'bing-key-env = "NOT_SET_ANYWHERE"\n{A}', "NOT_SET_ANYWHERE"),
    ],
)
def test_a_wrong_file_is_refused_whole(text, message):
    with pytest.raises(UsageError, match=message):
        load(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[site]]\nrate = 1", "site 2 has no source"),
        ('[[site]]\nsorce = "a.example"', "Did you mean 'source'"),
        ('[[site]]\nsource = "public"\nbase-url = "https://c.example"', "'public'"),
        (A + "max-page = 1", "Did you mean 'max-pages'"),
        (A + 'owner = "Ann"', r"no option 'owner'\.$"),
        (A + 'max-pages = "many"', "site 2: max-pages: expected a whole number"),
        (A + "every = 7", "expected a number with s, m, h, d or w"),
        (A + 'enabled = "perhaps"', "expected true or false"),
        (A + "tags = [1]", "tags: expected text"),
        (A + "jobs = 2", "about the whole run"),
        (A + 'output = "-"', "standard output"),
        (A + 'user-env = "NOT_SET_ANYWHERE"', "NOT_SET_ANYWHERE, which is not set"),
        (A + 'user-file = "gone"', "names gone, which cannot be read: No such file"),
        (A + 'report = "all.json"', "site 2 and the run's report would both write"),
    ],
)
def test_a_wrong_site_fails_alone(text, message):
    (good, bad), _ = load(f'report = "all.json"\n{B}{text}')
    assert fault_of(good) is None
    assert re.search(message, fault_of(bad))


def test_two_sites_with_one_file_both_fail():
    sites, _ = load(f'{A}output = "x.xml"\n{B}output = "../conf/x.xml"\n{B}')
    assert ["site 1 and site 2 would both write" in (site.fault or "") for site in sites] == [True, True, False]


def test_a_value_can_come_from_a_file():
    Path("conf").mkdir()
    Path("conf/login").write_text("me:secret\r\n", "utf-8-sig")
    Path("conf/patterns").write_text("/a\n/b\n")
    (site,), _ = load(f'{A}user-file = "login"\nexclude-file = "patterns"\nrobots-file = "robots.txt"')
    assert (site.user, site.exclude, site.robots_file) == ("me:secret", ("/a", "/b"), Path("conf/robots.txt"))


@pytest.mark.parametrize("name", ["Ærø Avis", "Le\xa0Monde", "Family \U0001f468\u200d\U0001f469\u200d\U0001f467"])
def test_a_publications_name_is_taken_as_written(name):
    assert load(f'{A}news = "{name}"')[0][0].news == name


def test_a_legacy_encoding_is_never_guessed_at():
    (a, b), _ = load(f'{A}news = "Ærø Avis"\n{B}# Café', "cp1252")
    assert "news is not in UTF-8" in a.fault
    assert b.fault is None


NAMED = f"""{A}name = "Shop"
tags = ["paid", "de"]
{B}tags = "paid"
[[site]]
source = "https://www.c.example:8443"
tags = ["paid"]
enabled = false
"""


@pytest.mark.parametrize(
    ("only", "letters"),
    [([], "ab"), (["shop"], "a"), (["paid"], "ab"), (["de", "b.example"], "ab"), (["https://www.b.example/x"], "b"),
     (["c.example"], "c"), (["c.example:8443"], "c")],
)  # fmt: skip
def test_sites_are_chosen_by_name_tag_or_host(only, letters):
    assert "".join(re.search(r"(\w)\.example", site.source)[1] for site in load(NAMED, only=only)[0]) == letters


def test_a_choice_that_fits_no_site_is_refused():
    with pytest.raises(UsageError, match=r"name, tag or host 'shopp'\. Did you mean 'shop'"):
        load(NAMED, only=["paid", "shopp"])


def test_a_url_finds_its_site_and_a_login_stays_with_its_host():
    staging = '[[site]]\nsource = "staging.example"\nbase-url = "https://c.example"\nuser = "me:secret"\nrate = 3'
    load(f'[[site]]\nsource = "b.example"\nrate = 1\n{B}rate = 2\n{staging}')
    urls = ["b.example/a", "https://b.example/blog/a", "staging.example", "https://c.example/a"]
    sites = [settings_for(url, {"config": "conf/sites.toml"}) for url in urls]
    assert [(site.rate, site.user) for site in sites] == [(1, None), (2, None), (3, "me:secret"), (3, None)]
    with pytest.raises(UsageError, match=r"no site on d\.example"):
        settings_for("d.example", {"config": "conf/sites.toml"})
