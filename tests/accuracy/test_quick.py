"""A quick choice of the accuracy benchmark's sites. None may lose a page, and most must come out wholly right."""

import pytest

from benchmarks.accuracy.score import Ours, allowance
from benchmarks.accuracy.sites.dates import counters, edits, first_dates, teasers, themes
from benchmarks.accuracy.sites.listing import (
    calendars,
    combinations,
    filters,
    forms,
    mazes,
    notices,
    pagers,
    searches,
    soft_404s,
    thin_pages,
    url_shapes,
    views,
)

CASES = [
    thin_pages.podcast,
    thin_pages.timetables,
    filters.titled_filters,
    mazes.random_product,
    pagers.pager_past_end,
    calendars.empty_months,
    filters.tags_joined_by_plus,
    notices.gitlab_empty_project_tabs,
    views.discuz_floors_and_notices,
    notices.idox_licence_tabs,
    filters.opencart_routes_and_makers,
    filters.vufind_repeated_filters,
    thin_pages.distribution_package_file_lists,
    filters.shoper_views_and_orders_in_the_path,
    thin_pages.polling_stations_told_apart_by_digits,
    calendars.weekly_paper_viewer_stepped_by_day,
    combinations.port_notices_in_a_folding_domino_view,
    forms.noodle_house_with_dishes_and_basket_links,
    filters.tyre_dealer_with_titled_size_filters,
    calendars.spip_town_hall_with_weekly_menus_and_an_agenda,
    *url_shapes.CASES,
    url_shapes.page_sizes_beside_one_more_page,
    soft_404s.soft_404s_by_section,
    views.print_views,
    teasers.latest_posts,
    counters.counters,
    edits.small_edits,
    themes.theme_with_other_labels,
    teasers.mall_shop_in_layout_tables,
    first_dates.indieweb_replies_cite_older_posts,
    teasers.library_returns_shelf,
    teasers.woocommerce_upsells_show_a_changed_price,
    first_dates.stated_dates,
]
WITH_SOME_JUNK = [
    searches.widening_search_radius,
    calendars.tv_guide_beyond_its_week,
    combinations.bicycle_parts_lined_up_side_by_side,
    mazes.dentist_with_an_injected_casino_maze,
    filters.bitrix_smart_filter_in_the_path,
    thin_pages.tng_family_tree_with_namesakes,
    searches.boat_classifieds_with_related_searches,
    forms.youngcart_valve_maker_in_four_languages,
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


@pytest.mark.parametrize("case", WITH_SOME_JUNK, ids=lambda case: case.name)
def test_the_crawl_ends_and_no_page_is_lost(case, tmp_path):
    with case.running() as url:
        first = Ours(case, url, tmp_path).first()
    assert (first.crawl.exit_code, first.missed) == (0, {}), faults(first)


def test_sorted_tables_are_left_out_where_other_junk_is_undecided(tmp_path):
    case = thin_pages.election_returns_down_to_the_polling_table
    with case.running() as url:
        first = Ours(case, url, tmp_path).first()
    assert not first.missed
    assert not [target for target in first.junk if "orden=" in target]
