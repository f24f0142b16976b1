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
    assert sizes[2] == sizes[1] <= sizes[0] + 16384  # a few of SQLite's pages


def test_long_pages_take_under_4_kb_each_and_can_be_read_again(serve):
    def reference(name):
        entry = "<dt><em>class</em> <b>{0}_{1}</b>(<i>{2}</i>)<dd>Gives <code>None</code> for the {2} of {0}."
        return f"<title>{name}</title>" + "".join(entry.format(name, n, "abc"[n % 3]) for n in range(100))

    paths = [f"/api/{number}" for number in range(200)]
    site = serve({"/": reference("home") + page("/all"), "/all": page(*paths), **{p: reference(p) for p in paths}})
    for _ in range(2):
        assert crawler.build(site.url).summary.listed == len(paths) + 2
    assert sum(file.stat().st_size for file in Path("state").glob("*.sqlite")) < 4000 * len(paths)
