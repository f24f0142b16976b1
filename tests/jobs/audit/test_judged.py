"""What an audit says of the pages that a crawl leaves out for their content, on the benchmark's generated sites."""

from pathlib import Path

import pytest

import crawler
from benchmarks.accuracy.sites.listing import (
    filters,
    forms,
    soft_404s,
)


@pytest.mark.parametrize(
    ("case", "reason", "check"),
    [
        (soft_404s.soft_404s, "soft-404", "soft-404"),
        (filters.sort_orders, "variant", "duplicate-content"),
        (forms.tell_a_friend, "empty", "empty-page"),
    ],
)
def test_such_a_page_in_a_sitemap_is_wrong_and_has_a_finding(case, reason, check):
    with case.running() as url:
        rows = list(crawler.build(url, dry_run=True).urls())
        planted = next(row.url for row in rows if row.reason == reason)
        Path("map.txt").write_text("\n".join([planted, *(row.url for row in rows if row.listed)]))
        report = crawler.audit(url, sitemap="map.txt")
    assert [found.check for found in report.findings if found.url == planted] == [check]
    assert [row.url for row in report.urls() if row.standing not in ("right", "left-out")] == [planted]
