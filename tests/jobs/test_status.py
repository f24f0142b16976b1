"""`status`, in each of its forms."""

import json
from pathlib import Path

import pytest
from lxml import html
from prometheus_client.parser import text_string_to_metric_families

import crawler
from tests.support.history import write_history
from tests.support.many import write_sites
from tests.support.nights import NOINDEX, home, paths_of, routes_of, story
from tests.support.running import cli
from tests.support.site import Reply

ODD_NAME = '<script>alert("\\")</script>'


@pytest.fixture
def sites(serve, monkeypatch):
    """After two nights, one site of each standing."""
    sites = {name: serve(routes_of(shop=24, blog=5)) for name in ("ok", "alert", "held", "failed", "new", "disabled")}
    tables = {name: {"source": site.url, "name": name} for name, site in sites.items()}
    tables["ok"] |= {"name": ODD_NAME, "user-env": "LOGIN", "tags": ["fine"]}
    tables["disabled"]["enabled"] = tables["new"]["enabled"] = False
    write_sites(*tables.values())
    with monkeypatch.context() as cron:
        cron.setenv("LOGIN", "me:secret")
        crawler.run("sites.toml")
        sites["ok"].routes |= routes_of(shop=26, blog=5)
        sites["alert"].routes |= {path: story(path, NOINDEX) for path in paths_of(blog=5)}
        sites["held"].routes["/"] = home(paths_of(blog=5))
        sites["failed"].routes["/"] = Reply(status=403)
        crawler.run("sites.toml", report="night.html")
    tables["new"]["enabled"] = True
    write_sites(*tables.values())
    for site in sites.values():
        site.requests.clear()
    return sites


def test_every_form_says_the_same_with_the_gravest_first(sites):
    result = cli("status", "sites.toml", *(f"--report=s.{form}" for form in ("json", "prom", "html")))
    assert (result.returncode, result.stderr) == (4, "")
    assert not any(site.requests for site in sites.values())
    order = ["failed", "held", "alert", "new", ODD_NAME]
    verdict = "4 of 5 sites need attention: failed, held, alert and 1 more."
    assert result.stdout.splitlines()[0] == verdict
    assert [line.split()[0] for line in result.stdout.splitlines()[-5:]] == order
    assert "Lost in /blog/: 5 pages (noindex)" in result.stdout

    listed = json.loads(Path("s.json").read_text())["sites"]
    assert [site["standing"] for site in listed] == ["failed", "held", "alert", "new", "ok"]
    assert [site["urls"] for site in listed] == [30, 30, 25, None, 32]
    assert (listed[4]["changes"]["added"], listed[2]["alerts"][0]["section"]) == (2, "/blog/")
    assert listed[0]["last_success"] == listed[0]["runs"][0]["at"]

    families = {family.name: family.samples for family in text_string_to_metric_families(Path("s.prom").read_text())}
    urls = {sample.labels["name"]: sample.value for sample in families["sitemap_crawler_urls"]}
    assert urls == {"failed": 30, "held": 30, "alert": 25, ODD_NAME: 32}
    assert sum(sample.value for sample in families["sitemap_crawler_failing"]) == 2

    document = html.parse("s.html").getroot()
    assert document.find_class("sentence")[0].text == verdict
    assert [heading.text.strip() for heading in document.iter("h3")] == order[:4]
    assert ODD_NAME in document.text_content()
    assert not document.xpath("//script | //*[@src] | //a[not(starts-with(@href, '#'))]")

    ranking = html.parse("night.html").getroot().find_class("ranking")[0]
    assert sorted(ranking.xpath(".//td[@data-label='Removed']/text()")) == ["0", "5"]


def test_choosing_sites(sites):
    def names(*subject, **options):
        return [status.name for status in crawler.status(*subject, **options)]

    assert names() == ["failed", "held", "alert", ODD_NAME]
    assert names("sites.toml", only="fine") == names(output="0.xml") == [ODD_NAME]
    assert names(sites["held"].url, config="sites.toml") == names(only="held") == ["held"]
    assert [status.standing for status in crawler.status("sites.toml", only="disabled")] == ["disabled"]
    one = cli("status", sites["alert"].url)
    assert (one.returncode, one.stdout.count(" written ")) == (0, 2)
    quiet = cli("status", "sites.toml", "--only", "fine", "-q")
    assert (quiet.returncode, quiet.stdout) == (0, "")


def test_what_cannot_be_shown():
    for arguments, words in (([], "No build is on record"), (["--report", "s.csv"], ".prom")):
        result = cli("status", *arguments)
        assert (result.returncode, words in result.stderr) == (2, True)
    assert not Path("state").exists()


def test_a_wrong_table_is_a_failed_site_and_the_runs_report_is_left_alone():
    Path("sites.toml").write_text(
        'report = "night.html"\n[[site]]\nsource = "a.test"\nrate = "x"\n[[site]]\nname = "b"'
    )
    assert [status.standing for status in crawler.status("sites.toml")] == ["failed", "failed"]
    assert not Path("night.html").exists()


def test_a_site_whose_runs_have_stopped_is_overdue(clock):
    write_history(["a"], nights=5)
    assert crawler.status()[0].standing == "ok"
    clock.wait(3)
    assert crawler.status()[0].standing == "overdue"


def test_two_hundred_sites_open_no_database_and_make_a_small_page():
    write_history([f"site{number}" for number in range(200)])
    statuses = crawler.status("sites.toml", report="s.html")
    assert [len(status.runs) for status in statuses] == [90] * 200
    assert not list(Path("state").glob("*.sqlite"))
    assert Path("s.html").stat().st_size < 1_000_000
