"""`--split-by`: a sitemap file for each section or language."""

import shutil
from pathlib import Path
from unittest import mock

import pytest

import crawler
from crawler.listing import groups
from tests.support.running import contents, listed
from tests.support.schemas import assert_valid
from tests.support.site import page


def numbered(folder, count):
    return [f"{folder}/{number:02}" for number in range(count)]


def build(paths, split_by="section", languages=None, **options):
    """Of a folder with these pages. Gives each part's targets."""
    shutil.rmtree("public", ignore_errors=True)
    for path in ["", *paths]:
        Path(f"public{path}").mkdir(parents=True, exist_ok=True)
        language = (languages or {}).get(path)
        html = page(text=f"All about {path}").replace("<html>", f'<html lang="{language}">' if language else "<html>")
        Path(f"public{path}/index.html").write_text(html)
    options = {"base_url": "https://example.com", "force": True} | options
    files = crawler.build("public", split_by=split_by, **options).summary.files
    assert sorted(files) == sorted(contents())
    assert len(assert_valid("sitemap.xml")) == len(paths) + 1
    return {name: [target.rstrip("/") for target in listed(name)] for name in files[:-1]}


BLOG, SHOP = numbered("/blog", 12), numbered("/shop", 25)


def test_each_section_has_parts_of_its_own_and_small_ones_share_one():
    assert build(["/blog", *BLOG, *SHOP, "/about", "/team/ann"], max_urls_per_file=20) == {
        "sitemap-blog-1.xml": ["/blog", *BLOG],
        "sitemap-shop-1.xml": SHOP[:20],
        "sitemap-shop-2.xml": SHOP[20:],
        "sitemap-other-1.xml": ["", "/about", "/team/ann"],
    }


@pytest.mark.parametrize("remembers", [True, False])
def test_parts_stay_put(remembers):
    def changed_by(paths):
        before = contents()
        if not remembers:
            shutil.rmtree("state")
        build(paths, max_urls_per_file=20)
        return {name for name, _ in before.items() ^ contents().items()} - {"sitemap.xml"}

    build([*BLOG, *SHOP, *numbered("/help", 9)], max_urls_per_file=20)
    assert changed_by([*BLOG, *SHOP, *numbered("/help", 9)]) == set()
    assert changed_by([*BLOG, *SHOP, *numbered("/help", 10)]) == {"sitemap-help-1.xml", "sitemap-other-1.xml"}
    assert changed_by([*BLOG, *SHOP, "/help/00"]) == {"sitemap-help-1.xml"}
    assert changed_by([*BLOG, *SHOP, "/shop/00a"]) == {f"sitemap-{end}.xml" for end in ("help-1", "shop-1", "shop-3")}


def test_languages_are_what_the_pages_declare():
    english, german, french = numbered("/a", 10), numbered("/b", 10), numbered("/fr", 10)
    languages = dict(zip(english, ["en", "EN-gb"] * 5, strict=True)) | dict.fromkeys(german, "de") | {"/c": "pl"}
    assert build([*english, *german, *french, "/c"], "language", languages) == {
        "sitemap-de-1.xml": german,
        "sitemap-en-1.xml": english,
        "sitemap-fr-1.xml": french,
        "sitemap-other-1.xml": ["", "/c"],
    }


def test_any_folder_makes_a_safe_name():
    folders = ["/2024", "/news", "/other", "/Thé & Co.", "/商品", "/---", "/" + "x" * 200]
    parts = build([path for folder in folders for path in numbered(folder, 10)])
    assert list(parts) == [f"sitemap-{word}-1.xml" for word in ("2024", "news", "thé-co", "x" * 40, "商品", "other")]
    assert len(parts["sitemap-other-1.xml"]) == 21


def test_sections_are_counted_from_the_sites_own_folder():
    assert "sitemap-blog-1.xml" in build(BLOG, base_url="https://example.com/docs/")


def test_only_the_largest_sections_get_files(monkeypatch):
    monkeypatch.setattr(groups, "_MOST_GROUPS", 1)
    assert list(build([*BLOG, *SHOP])) == ["sitemap-shop-1.xml", "sitemap-other-1.xml"]


def test_changing_the_split_loses_no_url_for_a_moment_and_leaves_no_file():
    def rename_and_look(*paths, rename=Path.replace):
        rename(*paths)
        assert len(set(listed())) == 38

    build([*BLOG, *SHOP], None)
    with mock.patch.object(Path, "replace", rename_and_look):
        for split_by in ("section", "language", "section", None):
            build([*BLOG, *SHOP], split_by, dict.fromkeys(SHOP[:15], "de"))
    assert list(contents()) == ["sitemap.xml"]


def test_someone_elses_file_is_left_alone():
    Path("public").mkdir()
    Path("public/index.html").write_text(page())
    Path("sitemap-other-1.xml").write_text("mine")
    report = crawler.build("public", base_url="https://example.com", split_by="section")
    assert (report.summary.files[0], Path("sitemap-other-1.xml").read_text()) == ("sitemap-other-2.xml", "mine")


@pytest.mark.parametrize("output", ["urls.txt", "map.html", "-"])
def test_it_needs_an_xml_file(output):
    with pytest.raises(crawler.UsageError, match="--split-by"):
        build([], output=output)
