"""The HTML site map, as a visitor reads it."""

import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

import crawler
from crawler.sitemap.entry import Entry
from crawler.sitemap.reader.load import read_locs
from crawler.sitemap.writer.library import write_sitemap
from tests.support.site import page

SITE = "https://shop.example"


def site_map(titles):
    write_sitemap([Entry(SITE + path, title=title) for path, title in titles.items()], "map.html")
    return html.parse("map.html")


def labels(*titles):
    return site_map({f"/p{n}": title for n, title in enumerate(titles)}).xpath("//li/a/text()")


def test_titles_are_in_natural_order():
    ordered = ["2.9 Cups", "2.10 Pots", "apple", "Éclair", "“Fig”", "Part 9", "part 10", "Zest"]
    assert labels(*reversed(ordered)) == ordered


@pytest.mark.parametrize(
    "form",
    [
        "{} | Tea Shop",
        "{} - Blog - Tea Shop",
        "Tea Shop: {}",
        "Tea Shop » {}",
        "{} [Tea Shop]",
        "{} — Tea Shop 3.1",
        "{} (Tea Shop 17 & Co)",
    ],
)
def test_the_sites_name_is_left_off(form):
    names = ["Assam - strong", "Bancha", "Ceylon", "Darjeeling", "Earl Grey"]
    assert labels(*map(form.format, names), "Tea Shop") == [*names, "Tea Shop"]


def test_each_language_has_its_own_name_for_the_site():
    titles = {f"/en/{name}": f"{name} | Tea Shop" for name in "abc"}
    titles |= {f"/zh/{n}": f"{name}_茶叶店" for n, name in enumerate(["白茶", "红茶", "绿茶"])}
    assert site_map(titles).xpath("//li/a/text()") == ["a", "b", "c", "白茶", "红茶", "绿茶"]


def test_what_only_some_titles_share_is_kept():
    titles = ["Assam - 100 g", "Assam - 250 g", "Bancha - 100 g", "Ceylon - 100 g"]
    assert labels(*titles) == titles


def test_pages_with_one_title_are_told_apart_and_a_folder_takes_its_own_pages():
    page = site_map({"/": "Home", "/c7/": "Cups", "/c7/a": "Cup", "/c7/b": "Cup", "/pots/": "Pot", "/pots/a": "Pot"})
    assert page.xpath("//h2/text()") == page.xpath("//nav//a/text()") == ["Cups", "Pots"]
    assert page.xpath("//li/small/text()") == ["/c7/a", "/c7/b", "/pots/", "/pots/a"]


@pytest.mark.parametrize("path", ["/{n}", "/shop/{n}/", "/{a}/{n}", "/blog/{b}/{a}/{n}", "/{c}/{n}", "/?id={n}"])
def test_ten_thousand_pages_open_as_a_few_screens(path):
    titles = {path.format(n=n, a=n % 40, b=n % 7, c=n % 3000): f"Item {n} | Shop" for n in range(10_000)}
    page = site_map({"/": "Shop", "/about": "About | Shop"} | titles)
    assert len(page.xpath("(//li | //details)[not(ancestor::details[not(@open)])]")) <= 400
    assert max(len(part) for part in page.xpath("//ul | //div | //nav")) <= 126
    assert [f"#{anchor}" for anchor in page.xpath("//@id")][1:] == page.xpath("//nav//@href")[1:]
    assert sorted(dict(read_locs("map.html"))) == sorted(SITE + path for path in ["/", "/about", *titles])


@settings(max_examples=60)
@given(st.dictionaries(st.text("ab/?", max_size=30), st.none() | st.text("ab1 |-<"), min_size=1, max_size=30))
def test_every_page_is_there_once_and_the_order_of_entries_does_not_matter(titles):
    entries = [(f"/{path}", title) for path, title in titles.items()]
    site_map(dict(entries))
    first = Path("map.html").read_bytes()
    assert sorted(dict(read_locs("map.html"))) == sorted(SITE + path for path, _ in entries)
    site_map(dict(random.Random(0).sample(entries, len(entries))))
    assert Path("map.html").read_bytes() == first


@pytest.mark.parametrize(
    ("form", "label"),
    [
        ("mod{0:03} — What module {0} does for a program", "mod000 – mod099"),
        ("Uses of Class java.util.List{0}", "Uses of Class java.util.List0 – List99"),
        ("The same title", "The same title /000 – 099"),
    ],
)
def test_a_range_is_labelled_by_the_words_that_tell_it_from_the_others(form, label):
    ranges = site_map({f"/{n:03}": form.format(n) for n in range(400)}).xpath("//h2/text()")
    assert (ranges[0], len(set(ranges))) == (label, 4)


def test_an_index_file_is_its_folders_page():
    page = site_map({"/index.html": "Home", "/lib/abc.html": "abc", "/lib/index.html": "The Library"})
    assert page.xpath("//h2/text()") == ["The Library"]
    assert page.xpath("//li/a/text()") == ["Home", "The Library", "abc"]


def test_the_page_has_the_sites_language_and_other_links_their_own(serve):
    def written_in(language, *links):
        return page(*links).replace("<html>", f"<html lang='{language}'>")

    routes = {"/a": written_in("de"), "/en": written_in("en_GB"), "/odd": written_in('x"><b')}
    crawler.build(serve({"/": written_in("de", *routes), **routes}).url, output="map.html")
    written = html.parse("map.html")
    assert (written.xpath("/html/@lang"), written.xpath("//a/@lang")) == (["de"], ["en-GB", "x"])
