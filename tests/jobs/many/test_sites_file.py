"""Reading sites.toml."""

from pathlib import Path

import pytest

from crawler.errors import UsageError
from crawler.jobs.many.sites_file import load_sites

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
    assert all(folder.is_dir() for folder in folders)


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


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "names no site"),
        (A + "[[site]]\nrate = 1", "site 2 has no source"),
        (A + "max-page = 1", "Did you mean 'max-pages'"),
        (A + 'max-pages = "many"', "site 1: max-pages: expected a whole number"),
        (A + "jobs = 2", "about the whole run"),
        ('[site]\nsource = "a.example"', r"each site under \[\[site]]"),
        ("[[site]]\nsource = a.example", "not valid TOML"),
        (A + A, "site 1 and site 2 would both write"),
        (f'{A}output = "x.xml"\n{B}output = "../conf/x.xml"', "site 1 and site 2 would both write"),
        (f'report = "r.json"\n{A}report = "r.json"', "the run's report and site 1"),
        (f'{A}output = "-"', "standard output"),
        (f'bing-key-env = "NOT_SET_ANYWHERE"\n{A}', "NOT_SET_ANYWHERE"),
    ],
)
def test_a_wrong_file_is_refused_whole(text, message):
    with pytest.raises(UsageError, match=message):
        load(text)
    assert not Path("conf/sitemaps").exists()


def test_what_is_missing_tonight_fails_its_own_site_alone(monkeypatch):
    monkeypatch.setenv("A_LOGIN", "me:secret")
    gone = '[[site]]\nsource = "public"\nbase-url = "https://c.example"\n'
    (a, b, c), _ = load(f'{A}user-env = "A_LOGIN"\n{B}user-env = "B_LOGIN"\n{gone}')
    assert a.user == "me:secret"
    assert (b.summary.exit_code, c.summary.exit_code) == (2, 2)
    assert "B_LOGIN" in b.summary.error
    assert "'public'" in c.summary.error
