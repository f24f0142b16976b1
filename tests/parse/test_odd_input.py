"""Input that once crashed a parser, or kept it busy for hours."""

from pathlib import Path

import pytest

import crawler
from crawler.parse.directives import Directives
from crawler.settings.load import read_config


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_markup_in_a_settings_file_is_only_text(encoding):
    Path("site.toml").write_text('news = "Le Café"  # not <meta charset="koi8-r">', encoding)
    Path("cut.toml").write_text('news = "Le Café"  # <meta', encoding)
    assert read_config(Path("site.toml")) == read_config(Path("cut.toml")) == ({"news": "Le Café"}, [])


@pytest.mark.parametrize("url", ["https://w\udc82.example/", "https://w\ud800.example/"], ids=["byte", "half"])
def test_a_host_with_a_lone_surrogate_is_refused(url):
    for entry in (url, crawler.Entry("https://example.com/", images=[url])):
        with pytest.raises(crawler.UsageError):
            crawler.write_sitemap([entry], "sitemap.xml")


def test_a_rule_for_robots_after_an_endless_word():
    directives = Directives(())
    directives.read_meta("robots", "a" * 1_000_000 + ", max-image-preview:none, nofollow")
    assert (directives.noindex, directives.nofollow) == (False, True)


def test_a_comment_beside_a_dated_article(serve):
    article = '<article><time class="updated" datetime="2024-03-04">March</time></article><!-- #post -->'
    site = serve({"/": f"<title>Blog</title><main>{article}</main>"})
    assert crawler.build(site.url).summary.listed == 1
