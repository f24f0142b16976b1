"""How two URLs are related, and which URL is made up from them."""

import re

import pytest

from crawler.urls.made_up import made_up_pair
from crawler.urls.templates import is_numbered_step


@pytest.mark.parametrize(
    ("parent", "target", "is_step"),
    [
        ("/news.html", "/news-2.html", True),
        ("/news/index.html", "/news/page2.html", True),
        ("/news/", "/news/list_3_2.html", True),
        ("/", "/page2.html", True),
        ("/", "/page/2", True),
        ("/news.html", "/item-2.html", False),
        ("/", "/forum-2-1.html", False),
    ],
)
def test_a_numbered_step(parent, target, is_step):
    assert is_numbered_step(parent, target) is is_step


@pytest.mark.parametrize("shape", ["/thread-510-{}.html", "/thread/510/{}", "/thread.php?id=510&page={}"])
def test_a_made_up_page_is_of_the_same_list(shape):
    pair = set(made_up_pair([shape.format(4)], shape.format(3)))
    assert len(pair) == 2
    assert all(re.fullmatch(re.escape(shape).replace(r"\{\}", r"\d{10}"), target) for target in pair)
