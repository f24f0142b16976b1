"""The library inside other people's programs."""

import dataclasses
import json
import pickle
import shutil
import subprocess
import sys
import time

import msgspec
import pytest

import crawler
from tests.support.many import write_sites
from tests.support.site import page

DJANGO = """
import sys, django, crawler
from django.conf import settings
from django.db import transaction

database = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}
settings.configure(DATABASES={"default": database}, INSTALLED_APPS=["django.contrib.sessions"])
django.setup()
from django.contrib.sessions.models import Session
from django.core.management import call_command

call_command("migrate", verbosity=0)
def note(done, queued):
    Session.objects.update_or_create(pk="crawl", defaults={"expire_date": "2030-01-01T00:00Z"})
with transaction.atomic():
    print(crawler.build(sys.argv[1], on_progress=note).summary.listed, Session.objects.count())
    print(len(crawler.run("sites.toml", on_progress=note)))
"""


@pytest.fixture
def site(serve):
    return serve({"/": page("/a", "/gone"), "/a": lambda _: time.sleep(0.3) or page()})


def test_on_progress_may_use_djangos_orm(site):
    write_sites(site)
    result = subprocess.run([sys.executable, "-c", DJANGO, site.url], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("2 1\n1\n", "")


@pytest.mark.parametrize("error", [ValueError, KeyboardInterrupt])
def test_an_error_in_on_progress_ends_the_build_and_frees_the_site(site, error):
    def fail(done, queued):
        raise error

    with pytest.raises(error):
        crawler.build(site.url, on_progress=fail)
    assert crawler.build(site.url).summary.listed == 2


def test_a_report_can_be_pickled_and_its_summary_made_json(site):
    crawler.build(site.url)
    report = crawler.build(site.url)
    rows, pickled = list(report.urls()), pickle.dumps(report)
    shutil.rmtree("state")
    copy = pickle.loads(pickled)
    assert (copy.summary, copy.findings, list(copy.urls())) == (report.summary, report.findings, rows)
    as_json = json.loads(json.dumps(dataclasses.asdict(report.summary)))
    assert as_json == msgspec.to_builtins(report.summary)
    assert (as_json["listed"], as_json["changes"]["added"]) == (2, 0)


def test_an_error_can_be_pickled_with_its_report(serve):
    with pytest.raises(crawler.UntrustedResultError) as caught:
        crawler.build(serve({}).url)
    assert pickle.loads(pickle.dumps(caught.value)).report.summary.exit_code == 4
