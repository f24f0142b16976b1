import csv
import errno
import json
import subprocess
import sys
import tracemalloc
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawler.errors import DeliveryError, UsageError
from crawler.findings import Finding
from crawler.report.charts import LEGENDS, tally
from crawler.report.files import check_report_path, write_report
from crawler.report.ranking import rank_sites
from crawler.report.text import for_client
from crawler.report.verdict import colour, verdict
from crawler.result import Alert, Changes, Report, Standing, Summary, UrlRow
from crawler.store.crawl_result import Reason

SITE = "https://example.com/"
FORMS = ["report.json", "report.csv", "report.html"]


def row(path, reason=None, status=200, depth=1, **more):
    more.setdefault("standing", "left-out" if reason else "listed")
    return UrlRow(SITE + path, reason is None, reason, status, depth, SITE, **more)


def finding(check="listed-broken", severity="error", url=SITE, message="It is gone.", fix="Remove it.", **more):
    return Finding(check, severity, url, message, fix, **more)


def report(rows=(), findings=(), **summary):
    usual = {"site": SITE, "command": "audit", "complete": True, "listed": sum(r.listed for r in rows)}
    return Report(Summary(**usual | summary), list(findings), lambda: iter(rows))


def as_json(reports):
    write_report(Path("report.json"), reports)
    return json.loads(Path("report.json").read_text("utf-8"))


def as_csv(reports):
    write_report(Path("report.csv"), reports)
    with Path("report.csv").open(encoding="utf-8-sig", newline="") as file:
        return [{column: cell for column, cell in line.items() if cell} for line in csv.DictReader(file)]


def test_json_has_every_key():
    data = as_json(report([row(""), row("old", "redirect", 301)], [finding()], changes=Changes(added=1)))
    assert list(data) == ["summary", "urls", "findings", "fixed", "patterns"]
    assert tuple(data["summary"]) == (*Summary.__annotations__, "verdict")
    assert data["summary"]["changes"] == {"added": 1, "changed": 0, "removed": 0}
    assert [(u["url"], u["listed"], u["reason"], u["status"]) for u in data["urls"]] == [
        (SITE, True, None, 200),
        (SITE + "old", False, "redirect", 301),
    ]
    assert tuple(data["findings"][0]) == Finding.__struct_fields__


@pytest.mark.parametrize("count", [0, 1, 3])
def test_a_sequence_is_the_several_sites_form(count):
    assert as_json([report()] * count) == {"sites": [as_json(report())] * count}


@given(st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from('\udce9\\"\n')))
def test_any_text_survives_json_and_stays_in_its_csv_cell(text):
    subject = report(findings=[finding(message=text)])
    assert as_json(subject)["findings"][0]["message"] == text
    _, line = as_csv(subject)
    assert line["fix"] == "Remove it."


def test_csv_holds_sites_findings_and_urls():
    broken = finding(url=SITE + "thé", file=SITE + "s.xml", line=3, found_on=(SITE + "a", SITE + "b"))
    site, fault, link, url = as_csv(report([row("日本", depth=0)], [broken], sitemap_urls=2))
    assert Path("report.csv").read_bytes().startswith(b"\xef\xbb\xbfsite,kind,url,")
    assert (site["kind"], site["pages"], site["sitemap_urls"], site["errors"]) == ("site", "1", "2", "1")
    assert (fault["url"], fault["line"], fault["found_on"]) == (SITE + "thé", "3", SITE + "a")
    assert link == fault | {"kind": "link", "found_on": SITE + "b"}
    assert url == {
        "site": SITE,
        "kind": "url",
        "url": SITE + "日本",
        "listed": "true",
        "status": "200",
        "depth": "0",
        "found_on": SITE,
        "standing": "listed",
    }


def test_csv_starts_with_the_ranking_and_keeps_failed_sites():
    lines = as_csv([report([row("")]), report(site="https://down.test/", error="No answer.")])
    assert [(line["site"], line["kind"], line.get("detail")) for line in lines] == [
        ("https://down.test/", "site", "No answer."),
        (SITE, "site", None),
        (SITE, "url", None),
    ]


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *((formula, "'" + formula) for formula in ["=1+1", "+1", "-1", "@SUM(A1)", "  =1"]),
        ("\t=1", r"\t=1"),
        ("a\r\n=1\0\x1b\udce9\u202e", r"a\r\n=1\x00\x1b\udce9\u202e"),
        pytest.param("x" * 40_000, "x" * 32_000 + "…", id="long"),
    ],
)
def test_csv_cells_stay_text(text, cell):
    assert as_csv(report(findings=[finding(url=text)]))[1]["url"] == cell


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("report.txt", r"\.json, \.csv, \.html"),
        ("nowhere/r.csv", "No such file"),
        ("folder.json", "a folder"),
    ],
)
def test_a_bad_path_is_refused(name, cause):
    Path("folder.json").mkdir()
    with pytest.raises(UsageError, match=cause):
        check_report_path(Path(name))


def test_checking_a_path_leaves_nothing_behind():
    check_report_path(Path("REPORT.HTML"))
    assert not list(Path().iterdir())


@pytest.mark.parametrize("name", FORMS)
def test_a_failed_write_keeps_the_old_report(name):
    def rows():
        yield row("")
        raise OSError(errno.ENOSPC, "No space left on device")

    Path(name).write_text("old")
    with pytest.raises(DeliveryError, match="No space left"):
        write_report(Path(name), Report(report().summary, urls=rows))
    assert {path.name: path.read_text() for path in Path().iterdir()} == {name: "old"}


@pytest.mark.parametrize("name", FORMS)
def test_rows_are_streamed(name):
    write_report(Path(name), report())  # so that imports are not counted
    large = Report(report().summary, urls=lambda: (row(f"{n}/{'x' * 2000}") for n in range(4000)))
    tracemalloc.start()
    try:
        write_report(Path(name), large)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < Path(name).stat().st_size / 3


def test_jinja_is_not_imported_until_it_is_needed():
    code = "import sys, crawler.report.files; sys.exit('jinja2' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_sites_without_a_sitemap_rank_first_and_then_the_worst():
    warning = finding(severity="warning")
    ranked = [
        report(site="down", down=True, error="No answer."),
        report(site="missing", sitemap_state="missing"),
        report(site="broken", sitemap_state="broken", findings=[finding()] * 9),
        report(site="blocked", sitemap_state="blocked"),
        report(site="failed", error="No answer."),
        report(site="two errors", findings=[finding()] * 2),
        report(site="one error", findings=[finding(), warning, warning]),
        report(site="warnings", findings=[warning] * 9),
        report(site="clean"),
    ]
    assert rank_sites(reversed(ranked)) == ranked


def audited(findings=(), **standings):
    return report(findings=findings, standings=standings, sitemaps=[SITE + "sitemap.xml"], sitemap_state="declared")


MISSING, BROKEN_LINK = finding("missing-page", "warning"), finding("broken-link", "warning")
NOTHING = "Nothing was found to fix."


@pytest.mark.parametrize(
    ("subject", "sentence", "shade"),
    [
        (audited(right=51), f"The sitemap has 51 of the site's 51 pages right. {NOTHING}", "good"),
        (
            audited([MISSING], right=31, missing=20),
            "The sitemap has 31 of the site's 51 pages right and lacks 20. First, add the missing pages.",
            "warning",
        ),
        (
            audited([finding()], right=1200, missing=2, misspelt=3, wrong=1),
            "The sitemap has 1,200 of the site's 1,205 pages right, lacks 2, misspells 3 and lists 1 URL wrongly. "
            "First, remove or restore the broken URLs.",
            "error",
        ),
        (
            report(standings={"right": 50, "unchecked": 9}, complete=False),
            f"In the part that was checked, the sitemap has 50 pages right. {NOTHING}",
            "neutral",
        ),
        (
            report(findings=[finding("no-sitemap")], sitemap_state="missing", listed=9),
            "This site has no sitemap; the crawl found 9 pages to list. First, build one.",
            "error",
        ),
        (
            report(command="build", outcome="held", error="Held back: 20 of 50 URLs would go."),
            "The new sitemap was held back, so nothing was replaced.",
            "error",
        ),
        (report(error="No answer."), "The audit could not be finished.", "error"),
        (
            report(down=True, error="No answer."),
            "This site is down, so its pages could not be checked. Audit it again once it is back.",
            "error",
        ),
        (report(command="check"), f"The sitemap is valid; the pages that it lists were not visited. {NOTHING}", "good"),
        (
            report(command="check", findings=[finding("malformed-xml")]),
            "The sitemap is not valid. First, mend the sitemap's XML.",
            "error",
        ),
        (report(command="build", listed=1200), f"The crawl found 1,200 pages to list. {NOTHING}", "good"),
        (
            report(command="build", listed=1, complete=False, findings=[BROKEN_LINK]),
            "The crawl was cut short, and found 1 page to list. First, mend the broken links.",
            "warning",
        ),
        (
            report(command="build", listed=2, findings=[BROKEN_LINK], alerts=[Alert(kind="lost", cause="9 are gone.")]),
            "The crawl found 2 pages to list. First, see to the alert.",
            "warning",
        ),
    ],
)
def test_verdict(subject, sentence, shade):
    assert (verdict(subject), colour(subject)) == (sentence, shade)


def test_each_of_a_thousand_linking_pages_has_a_row():
    pages = tuple(f"{SITE}{'long/' * 10}{n}" for n in range(1000))
    _, *lines = as_csv(report(findings=[finding("broken-link", found_on=pages, links_in=1000)]))
    assert tuple(line["found_on"] for line in lines) == pages
    assert [line["kind"] for line in lines] == ["finding"] + ["link"] * 999


@pytest.mark.parametrize(
    ("url", "chart", "label"),
    [
        (row("", standing="missing"), "standing", "Missing from the sitemap"),
        (row("", "noindex", standing="wrong"), "reason", "Marked noindex"),
        (row("", "newly-invented"), "reason", "Another reason"),
        (row("", "unreachable", None, standing="unlinked"), "reason", "No longer linked"),
        (row("", "unreachable", None, standing="unlinked"), "status", "Not requested"),
        (row("", depth=0), "depth", "0"),
        (row("", depth=3000), "depth", "6+"),
        (row("", depth=None), "depth", "Unknown"),
        (row("", status=304), "status", "OK (2xx)"),
        (row("", "http-error", 999), "status", "Server error (5xx)"),
        (row("", "unreachable", None), "status", "No answer"),
        (row("", "robots", None), "status", "Not requested"),
    ],
)
def test_where_a_url_is_charted(url, chart, label):
    assert [(part.label, part.urls) for part in tally([url, url])[chart]] == [(label, 2)]


def test_every_standing_and_reason_has_a_label():
    assert set(LEGENDS["standing"]) == set(get_args(Standing))
    assert {reason.label for reason in Reason if reason > Reason.LISTED} <= set(LEGENDS["reason"])


@pytest.mark.parametrize("standing", ["unchecked", "unverified", "right"])
def test_only_what_is_known_not_to_belong_has_a_reason_in_the_chart(standing):
    assert tally([row("", "limit", standing=standing)])["reason"] == []


def test_what_was_fixed_is_in_the_json_and_the_csv():
    subject = report(findings=[finding(since="new")])
    subject.fixed = [finding(url=SITE + "mended")]
    assert [fixed["url"] for fixed in as_json(subject)["fixed"]] == [SITE + "mended"]
    assert [(line["kind"], line.get("since")) for line in as_csv(subject)[1:]] == [("finding", "new"), ("fixed", None)]


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("It did not answer. Raise --timeout.", "It did not answer."),
        ("It stays as it was; if that is wrong, use --force. It is held.", "It stays as it was. It is held."),
        ("/in is a login page. Give -H 'Cookie: ...'.", "/in is a login page."),
        ("--max-time ran out, with 3 URLs to go.", "The time limit ran out, with 3 URLs to go."),
        ("Warning: --exclude /x matched nothing.", "Warning: the “exclude” setting /x matched nothing."),
        ("https://a.test/x--y-z is gone; it was there - once.", "https://a.test/x--y-z is gone; it was there - once."),
    ],
)
def test_a_client_reads_the_facts_without_our_options(message, shown):
    assert for_client(message) == shown
