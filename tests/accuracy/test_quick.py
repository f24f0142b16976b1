"""A quick choice of the accuracy benchmark's sites, all of which must come out right."""

import pytest

from benchmarks.accuracy.score import Ours, allowance
from benchmarks.accuracy.sites import edits, endless, first_dates, junk, lookalikes, thin
from benchmarks.accuracy.sites.blind import listing_5

CASES = [
    thin.podcast,
    thin.timetables,
    lookalikes.titled_filters,
    lookalikes.random_product,
    endless.pager_past_end,
    endless.empty_months,
    listing_5.tags_joined_by_plus,
    junk.soft_404s_by_section,
    junk.print_views,
    edits.latest_posts,
    edits.counters,
    edits.small_edits,
    edits.theme_with_other_labels,
    first_dates.stated_dates,
]


def faults(score):
    kinds = (score.missed, score.junk, score.false_moves, score.missed_edits, score.wrong_dates)
    return score.crawl.output, [list(kind.items())[:3] for kind in kinds]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_site_is_right(case, tmp_path):
    with case.running() as url:
        ours = Ours(case, url, tmp_path, spare_requests=allowance(len(case.pages())))
        first = ours.first()
        assert first.verdict == "right", faults(first)
        for night, score in ours.nights(first):
            assert score.verdict == "right", (night.name, faults(score))
