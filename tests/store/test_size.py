"""The size of the state."""

from pathlib import Path

import crawler
from tests.support.running import listed
from tests.support.site import page


def test_a_long_menu_takes_little_room_and_the_state_does_not_grow(serve):
    paths = ["/", *(f"/p/{number}" for number in range(1, 400))]
    menu = "".join(f'<a href="{path}">Tea</a>' for path in paths)
    site = serve({path: page(title=f"Tea {path}") + f"<nav>{menu}</nav>" for path in paths})
    sizes = []
    for _ in range(3):
        crawler.build(site.url)
        sizes.append(sum(file.stat().st_size for file in Path("state").glob("*.sqlite")))
        assert len(listed()) == len(paths)
    assert sizes[0] < 1000 * len(paths)
    assert sizes[2] == sizes[1] <= sizes[0] + 16384  # one of SQLite's pages
