from pathlib import Path

import pytest

from tests.support.running import crawl, lastmods
from tests.support.teashop import ARTICLES, Teashop


@pytest.fixture
def shop():
    shop = Teashop()
    shop.heads = {
        path: f'<meta property="article:modified_time" content="2024-03-{day:02}">'
        for day, path in enumerate(ARTICLES, 1)
    }
    return shop


@pytest.fixture
def site(serve, shop):
    return serve({"*": shop})


@pytest.fixture
def night(site, clock):
    """Builds a day later, and gives the dates that have moved."""

    def build(**options):
        before = lastmods() if Path("sitemap.xml").exists() else {}
        clock.wait()
        crawl(site, **options)
        after = lastmods()
        assert after.keys() >= before.keys()
        return {path: date for path, date in after.items() if date != before.get(path)}

    return build
