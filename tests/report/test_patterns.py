"""The table of URL patterns, in the JSON and in the HTML."""

import pickle
import re
import shlex
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

import crawler
from crawler.report.terminal import audit_lines
from tests.report.test_agreement import run
from tests.report.test_files import as_json
from tests.report.test_html import table_urls
from tests.support.audited import NOINDEX, mapped
from tests.support.running import COMMAND, cli, listed, target_of
from tests.support.site import page

NAMES = ["assam", "bancha", "ceylon", "dong-ding", "earl-grey", "fujian"]
POSTS, MEMBERS, TAGS = ([f"/{folder}/{name}" for name in NAMES] for folder in ("post", "member's", "tag"))
HISTORIES, EDITS = ([f"{post}?action={action}" for post in POSTS] for action in ("history", "edit"))


@pytest.fixture
def site(serve):
    """Only tags lead to posts, and only posts to their histories, their forms and their authors."""
    routes = {tag: page(post) for tag, post in zip(TAGS, POSTS, strict=True)}
    routes |= {post: page(*links) for post, *links in zip(POSTS, HISTORIES, EDITS, MEMBERS, strict=True)}
    routes |= {path: page() for path in (*HISTORIES, *MEMBERS)} | {path: page(head=NOINDEX) for path in EDITS}
    return mapped(serve, routes, linked=TAGS, listed=[*TAGS, *POSTS[:4], *HISTORIES])


@pytest.mark.parametrize("job", [crawler.build, crawler.audit])
def test_the_json_has_the_patterns_and_they_count_its_urls(site, job):
    report = job(site.url)
    data = as_json(report)
    assert data == as_json(pickle.loads(pickle.dumps(report)))
    counts = Counter((row["pattern"], row["listed"]) for row in data["urls"])
    assert [(row["listed"], row["left_out"] + row["skipped"]) for row in data["patterns"]] == [
        (counts[row["pattern"], True], counts[row["pattern"], False]) for row in data["patterns"]
    ]
    assert sum(row["listed"] for row in data["patterns"]) == data["summary"]["listed"] == 26
    [forms] = [row for row in data["patterns"] if row["left_out"]]
    assert (forms["reason"], forms["left_out"], target_of(forms["examples"][0])) == ("noindex", 6, EDITS[0])
    assert all("rule" in row for row in data["urls"])


def test_each_of_several_sites_has_its_patterns(site, serve):
    reports = crawler.audit_many([site.url, mapped(serve).url], report="all.json")
    assert [sum(row["listed"] for row in one["patterns"]) for one in as_json(reports)["sites"]] == [26, 2]


def tick(shown, *examples):
    for example in examples:
        row = shown.locator(".patterns tr").filter(has=shown.get_by_role("link", name=example, exact=True))
        row.get_by_role("checkbox").check()


@pytest.mark.parametrize("form", ["flags", "toml"])
@pytest.mark.parametrize("dropped", [[HISTORIES], [TAGS], [TAGS, MEMBERS, HISTORIES]], ids=["leaves", "way", "both"])
def test_pasting_what_is_ticked_removes_exactly_that(site, view, form, dropped):
    shown = view(run(crawler.build, site.url))
    before = set(listed())
    tick(shown, *(paths[0] for paths in dropped))
    shown.locator(f".dropping [name={form}]").click()
    text = shown.evaluate("navigator.clipboard.readText()")
    Path("site.toml").write_text(text)
    options = text if form == "flags" else "--config site.toml"
    subprocess.run(["sh", "-c", f'"$@" {options}', "sh", *COMMAND, site.url], check=True)
    left = {path.replace("%27", "'") for path in listed()}
    assert left == {path.replace("%27", "'") for path in before}.difference(*dropped)
    expect(shown.locator(".dropping p")).to_contain_text(f"have {len(left)} pages in place of {len(before)}.")


def test_what_the_run_already_left_out_stays_out(site, view):
    Path("site.toml").write_text('exclude = ["/about"]')
    shown = view(run(crawler.build, site.url, config="site.toml"))
    before = set(listed())
    tick(shown, HISTORIES[0])
    flags = shlex.split(shown.locator(".dropping .flags").text_content())
    assert cli(site.url, "--config", "site.toml", *flags).returncode == 0
    assert set(listed()) == before.difference(HISTORIES)


def test_ticks_keep_the_focus_and_outlast_a_reload(site, view):
    shown = view(run(crawler.build, site.url))
    expect(shown.locator(".dropping")).to_be_hidden()
    for box in shown.get_by_role("checkbox").all():
        box.press("Space")
        expect(box).to_be_focused()
    shown.reload()
    expect(shown.get_by_role("checkbox", checked=False)).to_have_count(0)
    expect(shown.locator(".dropping p")).to_contain_text("every page")


def test_missing_pages_are_grouped_by_pattern(site, view):
    report = run(crawler.audit, site.url)
    groups = re.findall(r"^  (/\w+)\S*  (\d) of 6 pages, such as", "\n".join(audit_lines(report)), re.MULTILINE)
    assert groups == [("/member", "6"), ("/post", "2")]
    shown = view(report, "#fix1=open")
    expect(shown.locator(".groups li > span")).to_have_text(["6 of 6 pages", "2 of 6 pages"])
    shown.locator(".groups a").last.click()
    assert sorted(table_urls(shown).all_text_contents()) == POSTS[4:]
