"""A quick choice of the accuracy benchmark's sites, all of which must come out right."""

import pytest

from benchmarks.accuracy.score import Ours, allowance
from benchmarks.accuracy.sites import endless, junk, lookalikes, shapes, thin
from benchmarks.accuracy.sites.blind import (
    listing_5,
    listing_7,
    listing_8,
    listing_12,
    listing_13,
    listing_14,
    listing_16,
    listing_18,
    listing_36,
    listing_37,
    listing_38,
    listing_40,
    listing_41,
    listing_42,
    listing_43,
    listing_44,
)
from benchmarks.accuracy.sites.dates import counters, edits, first_dates, teasers, themes

CASES = [
    thin.podcast,
    thin.timetables,
    lookalikes.titled_filters,
    lookalikes.random_product,
    endless.pager_past_end,
    endless.empty_months,
    listing_5.tags_joined_by_plus,
    listing_7.gitlab_empty_project_tabs,
    listing_7.widening_search_radius,
    listing_8.discuz_floors_and_notices,
    listing_12.idox_licence_tabs,
    listing_12.opencart_routes_and_makers,
    listing_12.vufind_repeated_filters,
    listing_13.tv_guide_beyond_its_week,
    listing_14.distribution_package_file_lists,
    listing_16.shoper_views_and_orders_in_the_path,
    listing_18.empire_cms_pages_past_the_total,
    listing_36.bicycle_parts_lined_up_side_by_side,
    listing_36.polling_stations_told_apart_by_digits,
    listing_37.weekly_paper_viewer_stepped_by_day,
    listing_38.dentist_with_an_injected_casino_maze,
    listing_40.port_notices_in_a_folding_domino_view,
    listing_41.noodle_house_with_dishes_and_basket_links,
    listing_42.tyre_dealer_with_titled_size_filters,
    listing_43.bitrix_smart_filter_in_the_path,
    listing_44.spip_town_hall_with_weekly_menus_and_an_agenda,
    listing_44.tng_family_tree_with_namesakes,
    *shapes.CASES,
    shapes.page_sizes_beside_one_more_page,
    junk.soft_404s_by_section,
    junk.print_views,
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


@pytest.mark.parametrize(
    ("case", "never_listed"),
    [
        (listing_43.boat_classifieds_with_related_searches, "/finance"),
        (listing_44.election_returns_down_to_the_polling_table, "orden="),
        (listing_44.youngcart_valve_maker_in_four_languages, "/eng/shop/itemqaform"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_no_page_is_lost_where_some_junk_is_undecided(case, never_listed, tmp_path):
    with case.running() as url:
        first = Ours(case, url, tmp_path).first()
    assert not first.missed
    assert not [target for target in first.junk if never_listed in target]
