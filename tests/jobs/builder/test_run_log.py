"""What is remembered of each run."""

from pathlib import Path

import pytest

import crawler
from crawler.settings.load import load_settings
from crawler.store.run_log import RUNS_KEPT, Run, RunLog, log_path, run_log
from tests.support.many import write_sites
from tests.support.site import Reply, page


def runs_of(site, **options):
    return run_log(load_settings(site.url, options)).runs


def test_every_outcome_is_logged_but_a_dry_run(serve):
    site = serve({"/": page("/a", "/b"), "/a": page(), "/b": page()})
    crawler.build(site.url)
    crawler.build(site.url)
    crawler.build(site.url, dry_run=True)
    for site.routes["/"] in (page(), Reply(status=403)):
        with pytest.raises(crawler.UntrustedResultError):
            crawler.build(site.url, retries=0)
    with pytest.raises(crawler.UsageError):
        crawler.build(site.url, cacert="missing.pem")
    assert [(run.outcome, run.exit_code, run.urls) for run in runs_of(site)] == [
        ("written", 0, 3),
        ("unchanged", 0, 3),
        ("held", 4, None),
        ("failed", 4, None),
        ("failed", 2, None),
    ]


def test_a_run_of_several_logs_each_site_once(serve):
    good, bad = serve({"/": page()}), serve({})
    write_sites(good, bad)
    crawler.run("sites.toml")
    assert [run.succeeded for run in runs_of(good, output="0.xml")] == [True]
    assert [run.succeeded for run in runs_of(bad, output="1.xml")] == [False]


def test_a_damaged_log_stops_no_build(serve):
    site = serve({"/": page()})
    crawler.build(site.url)
    Path(log_path(load_settings(site.url, {}))).write_text('{"site": 7')
    crawler.build(site.url)
    assert len(runs_of(site)) == 1


def test_the_last_success_outlasts_the_runs_that_are_kept():
    log = RunLog("https://example.com/", "/sitemap.xml")
    for day in range(100):
        log.add(Run(day, "held" if day else "written"))
    assert (len(log.runs), log.last_success) == (RUNS_KEPT, 0)
