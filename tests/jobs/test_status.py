"""`status`, in each of its forms."""

import json
import os
import random
import re
import signal
import subprocess
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import pytest
from lxml import html
from prometheus_client.parser import text_string_to_metric_families

import crawler
from tests.support.history import write_history
from tests.support.many import Held, wait_until, write_sites
from tests.support.nights import NOINDEX, home, paths_of, routes_of, story
from tests.support.running import COMMAND, cli
from tests.support.site import Reply, page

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


def page_of(*subject):
    crawler.status(*subject, report="s.html")
    return html.parse("s.html").getroot()


def assert_needs_attention(words, *subject):
    document, quiet = page_of(*subject), cli("status", *subject, "-q")
    (verdict,) = document.find_class("verdict")
    assert "good" not in verdict.classes
    assert quiet.stdout.splitlines()[0] == verdict.find_class("sentence")[0].text
    assert all(words in text and "sitemap-crawler " in text for text in (quiet.stdout, document.text_content()))


@pytest.mark.parametrize("nights", [1, 3, 20])
def test_a_site_whose_runs_have_stopped_needs_attention(clock, nights):
    clock.now = datetime(2020, 1, 1, tzinfo=UTC)  # long ago for the command line too, whose clock is the real one
    clock.wait()
    write_history(["a"], nights=nights)
    assert crawler.status()[0].standing == "ok"
    clock.wait(3)
    assert crawler.status()[0].standing == ("overdue" if nights > 1 else "ok")
    clock.wait(27)
    crawler.status("sites.toml", report="s.html")
    assert "No run has come for 30 days" in Path("s.html").read_text()
    assert "To build it now: sitemap-crawler run" in cli("status", "sites.toml", "-q").stdout


def test_a_site_that_has_never_run_needs_attention():
    write_sites({"source": "a.test"})
    assert_needs_attention("No run is on record", "sites.toml")


@pytest.mark.parametrize("several", [False, True])
def test_a_killed_run_needs_attention_until_one_ends(serve, several):
    held = Held(serve)
    write_sites(held)
    command = ["run", "sites.toml"] if several else [held.url, "-o", "0.xml"]
    held.go.set()
    cli(*command)
    held.go.clear()
    for night in range(3):
        with subprocess.Popen([*COMMAND, *command], stderr=subprocess.DEVNULL, start_new_session=True) as process:
            held.wait_for_crawler(night + 2)
            assert crawler.status()[0].needs_attention == bool(night)  # a run that is alive is no trouble
            os.killpg(process.pid, signal.SIGKILL)
        wait_until(lambda: crawler.status()[0].needs_attention)
    for subject in ([], ["sites.toml"]):
        assert_needs_attention("was killed", *subject)
    held.go.set()
    cli(*command)
    assert [status.standing for status in crawler.status()] == ["ok"]


def test_a_page_is_not_left_green_when_status_itself_fails():
    write_history(["a"], nights=2)
    assert "good" in page_of("sites.toml").find_class("verdict")[0].classes
    Path("sites.toml").write_text("[[site]")
    with pytest.raises(crawler.UsageError):
        page_of("sites.toml")
    document = html.parse("s.html").getroot()
    assert ("error" in document.find_class("verdict")[0].classes, "not valid TOML" in document.text_content()) == (
        True,
        True,
    )


def test_what_was_not_checked_is_not_green(serve):
    crawler.build(serve(routes_of(shop=5)).url, max_pages=3)
    document = page_of()
    assert not document.find_class("good")
    assert "Not every page was checked" in document.find_class("verdict")[0].text_content()
    assert "Not every page was checked" in cli("status").stdout.splitlines()[0]


def test_alerts_that_cannot_be_sent_need_attention(serve):
    site, hook = serve({"/": Reply(status=403)}), serve({"*": Reply(status=404)})
    for site.routes["/"] in (Reply(status=403), page()):
        cli(site.url, "--alert", hook.url.replace("http", "json"))
    assert_needs_attention("2 alerts could not be sent")


def test_every_site_has_a_table_of_its_runs_with_their_causes(serve):
    good, mended = serve({"/": page()}), serve({"/": Reply(status=403)})
    write_sites({"source": good.url, "name": "a"}, {"source": mended.url, "name": "b"})
    crawler.run("sites.toml")
    mended.routes["/"] = page()
    crawler.run("sites.toml")
    tables = [[row.xpath("td/text()")[1:] for row in table.xpath(".//tr[td]")] for table in page_of().iter("table")]
    assert [[row[0] for row in table] for table in tables] == [["Unchanged", "Written"], ["Written", "Failed"]]
    assert "403" in tables[1][1][-1]


def test_sixty_sites_that_fail_for_one_reason_are_one_card_with_true_words():
    names = [f"site{number}" for number in range(60)]
    write_history(names, nights=5)
    # Each table is wrong, so that no site is contacted.
    Path("sites.toml").write_text("".join(f'[[site]]\nsource = "{name}.test"\nuser-env = "UNSET"\n' for name in names))
    crawler.run("sites.toml")
    document = page_of("sites.toml")
    (card,) = document.iter("article")
    assert ([link.text for link in card.iter("a")], len(card.xpath(".//code"))) == (
        sorted(f"{n}.test" for n in names),
        1,
    )
    assert document.find_class("verdict")[0].xpath(".//dt/text() | .//dd/text()") == ["Failed", "60"]
    assert not document.xpath("//*[@data-label='Added']/text()")  # those of an older night
    assert cli("status", "sites.toml").stdout.count("UNSET") == 1


def test_no_sitemap_is_said_to_stay_if_there_was_none(serve):
    site = serve({"/": Reply(status=403)})
    for advice in ("No run has written a sitemap yet.", "The last sitemap stays in place."):
        site.routes["/"] = Reply(status=403)
        with pytest.raises(crawler.UntrustedResultError):
            crawler.build(site.url)
        assert advice in page_of().text_content()
        site.routes["/"] = page()
        crawler.build(site.url)


@pytest.mark.parametrize("seed", range(5))
def test_every_count_agrees(seed):
    chance = random.Random(seed)
    names = [f"site{number}" for number in range(chance.randint(1, 30))]
    kinds = {"failed": "failed", "held": "held", "noindex": None}
    planted = {name: chance.choice([*kinds]) for name in chance.sample(names, chance.randint(1, len(names)))}
    causes = ["It is down.", "It refuses."]
    troubles = {name: (kinds[kind], {"kind": kind, "cause": chance.choice(causes)}) for name, kind in planted.items()}
    write_history(names, nights=4, troubles=troubles)
    said = cli("status", "sites.toml", *(f"--report=s.{form}" for form in ("json", "prom", "html"))).stdout
    document, expected = html.parse("s.html").getroot(), Counter(kinds[kind] or "alert" for kind in planted.values())
    expected += Counter(ok=len(names) - len(planted))

    def first_words(texts):
        return Counter(text.split()[0].lower() for text in texts)

    families = {family.name: family.samples for family in text_string_to_metric_families(Path("s.prom").read_text())}
    tiles = zip(document.xpath("//dt/text()"), document.xpath("//dd/text()"), strict=True)
    on_cards = document.xpath("//article[not(.//*[@class='members'])]//h3/text() | //*[@class='members']/a/text()")
    assert said.startswith(f"{len(planted)} of {len(names)} site")
    assert {label.strip() for label in on_cards} == {f"{name}.test" for name in planted}
    assert first_words(word for word, count in tiles for _ in range(int(count))) == expected
    assert first_words(document.xpath("//summary//*[contains(@class, 'tag')]/text()")) == expected
    assert first_words(re.findall(r"^https://\S+ +(\w+)", said, re.MULTILINE)) == expected
    assert Counter(site["standing"] for site in json.loads(Path("s.json").read_text())["sites"]) == expected
    assert Counter(each.labels["standing"] for each in families["sitemap_crawler_standing"] if each.value) == expected


def test_two_hundred_sites_open_no_database_and_make_a_small_page():
    write_history([f"site{number}" for number in range(200)])
    statuses = crawler.status("sites.toml", report="s.html")
    assert [len(status.runs) for status in statuses] == [90] * 200
    assert not list(Path("state").glob("*.sqlite"))
    assert Path("s.html").stat().st_size < 1_000_000
