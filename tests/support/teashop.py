"""A site with real articles and, at will, each kind of junk."""

import random
import re

from tests.support.site import Reply

ARTICLES = [
    f"/blog/{tea}-{topic}"
    for tea in "assam sencha oolong mate rooibos".split()
    for topic in "history taste harvest price storage brewing".split()
]
SOFT_404S = [f"/shop/{colour}-{thing}" for colour in ("red", "blue", "gold") for thing in "pot cup tray tin".split()]
GOODS = ["/shop/kettle", "/shop/whisk", "/shop/strainer"]
EMPTY_TAGS = [f"/tag/{word}" for word in "amber birch cedar dune ember fern grove heath iris jade kelp loam".split()]
FULL_TAGS = ["/tag/black", "/tag/green", "/tag/herbal"]
PRINT_VIEWS = [f"{path}?print=yes" for path in ARTICLES]


def prose(key, paragraphs=3):
    """Text that no other key gives."""
    dice = random.Random(key)

    def word():
        return "".join(dice.choice("bdfgklmnprstv") + dice.choice("aeiou") for _ in range(dice.randint(1, 4)))

    return "".join(f"<p>{' '.join(word() for _ in range(40))}.</p>" for _ in range(paragraphs))


def title_of(path):
    return path.partition("?")[0].rpartition("/")[2].replace("-", " ").capitalize() or "Home"


def links(paths):
    return "<ul>" + "".join(f'<li><a href="{path}">{title_of(path)}</a></li>' for path in paths) + "</ul>"


class Teashop:
    """A route for "*". `junk` may hold "soft-404", "empty", "variant" and "trap"; `bodies` are the real pages."""

    def __init__(self, *junk):
        self.junk, self.heads, self.headers = junk, {}, {}
        self.bodies = {path: prose(path) for path in (*ARTICLES, *GOODS)}
        self.bodies |= {path: links(ARTICLES[n::3]) for n, path in enumerate(FULL_TAGS)}
        entrances = {"soft-404": SOFT_404S, "empty": EMPTY_TAGS, "variant": [], "trap": ["/calendar/2030-01"]}
        self.bodies["/"] = prose("/", 1) + links([*self.bodies, *(path for kind in junk for path in entrances[kind])])

    def __call__(self, request):
        path, _, query = request.path.partition("?")
        if not (body := self.bodies.get(path) or self._junk(path)):
            return None
        if "variant" in self.junk and path in ARTICLES:
            body += "<p>Printed from the Teashop.</p>" if query else f'<a href="{path}?print=yes">Print</a>'
        return Reply(self.framed(title_of(path), body, self.heads.get(path, "")), headers=self.headers.get(path, {}))

    def framed(self, title, body, head=""):
        return (
            f"<!doctype html><html lang=en><title>{title} | Teashop</title>{head}"
            f'<div><a href="/">Teashop</a> Leaves from five hills</div><h1>{title}</h1>{body}<div>Open all week</div>'
        )

    def _junk(self, path):
        if "soft-404" in self.junk and path.startswith("/shop/"):
            return "<p>Diesen Artikel führen wir leider nicht.</p>"
        if "empty" in self.junk and path in EMPTY_TAGS:
            return "<p>Hier gibt es noch keine Beiträge.</p>"
        if "trap" in self.junk and (month := re.fullmatch(r"/calendar/(\d+)-(\d+)", path)):
            now = 12 * int(month[1]) + int(month[2]) - 1
            return "<p>Keine Termine.</p>" + links(f"/calendar/{n // 12}-{n % 12 + 1:02}" for n in (now - 1, now + 1))
        return None
