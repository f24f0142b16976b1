"""A site is judged alike whichever script its addresses and titles are in."""

import random
import re
from urllib.parse import unquote

import pytest

import crawler
from tests.support.running import target_of
from tests.support.scripts import SCRIPTS

WORDS = "tea leaf cup pot water garden hill rain spring green black smoke slow pour warm clay river morning".split()
PAGE_SIZE = 5


def words(key, count):
    return random.Random(key).choices(WORDS, k=count)


POSTS = [f"/stories/{'-'.join(words(number, 9))}" for number in range(30)]
DELETED = [f"/stories/{'-'.join(words(number, 9))}" for number in range(30, 42)]
PAGER = [f"/archive/{number}" for number in range(1, 1 + len(POSTS) // PAGE_SIZE)]
ESSAYS = [f"/{''.join(words(number, 12))}/" for number in range(3)]  # long, and in no folder
PRINTOUTS = [f"{post}?view=print" for post in POSTS]


class Blog:
    """Its paths are given in Latin letters, and written in another script as they are served."""

    def __init__(self, script):
        self.write = SCRIPTS[script]
        self.prose = SCRIPTS["Greek"] if script == "percent-escapes" else self.write
        self.to_latin = {ord(unquote(self.write(letter))): letter for letter in "abcdefghijklmnopqrstuvwxyz"}

    def in_latin(self, target):
        return unquote(target).translate(self.to_latin)

    def link(self, path, text):
        return f'<li><a href="{self.write(path)}">{self.prose(text)}</a></li>'

    def page(self, title, text="", links=()):
        menu = self.link("/", "home") + self.link(PAGER[0], "archive") + self.link("/calendar/2030/1", "calendar")
        items = "".join(self.link(path, path.rpartition("/")[2].replace("-", " ")) for path in links)
        title = self.write(title)
        return (
            f"<title>{title} | {self.write('the tea house')}</title><nav><ul>{menu}</ul></nav>"
            f"<main><h1>{title}</h1><p>{self.prose(text)}</p><ul>{items}</ul></main>"
        )

    def __call__(self, request):
        path = self.in_latin(request.path)
        if path == "/":
            return self.page("welcome", "stories of tea, and of those who grow it.", [*POSTS[:3], *ESSAYS, *DELETED])
        if path in ESSAYS:
            return self.page(path.strip("/"), " ".join(words(path, 80)))
        if (post := path.removesuffix("?view=print")) in POSTS:
            title = post.rpartition("/")[2].replace("-", " ")
            return self.page(title, " ".join(words(post, 80)), [f"{post}?view=print"])
        if path.startswith("/stories/"):
            return self.page("sorry", "we could not find that story.")
        if path in PAGER:
            start = PAGER.index(path) * PAGE_SIZE
            return self.page("archive", "", [*POSTS[start : start + PAGE_SIZE], *PAGER[PAGER.index(path) + 1 :][:1]])
        if month := re.fullmatch(r"/calendar/(\d+)/(\d+)", path):
            year, number = divmod(int(month[1]) * 12 + int(month[2]), 12)
            return self.page(f"events in {month[2]}/{month[1]}", "nothing is on.", [f"/calendar/{year}/{number + 1}"])
        return None


@pytest.fixture
def verdicts(serve):
    def verdicts(script):
        report = crawler.build(serve({"*": (blog := Blog(script))}).url, output=f"{script}.xml", render="never")
        return {blog.in_latin(target_of(row.url)): row.reason for row in report.urls()}

    return verdicts


def test_the_site_has_pages_junk_and_a_trap(verdicts):
    reasons = verdicts("Latin")
    assert {reasons[path] for path in ("/", *POSTS, *ESSAYS, *PAGER)} == {None}
    assert {reasons[path] for path in DELETED} == {"soft-404"}
    assert all(reasons[path] for path in PRINTOUTS)
    assert sum(not reason for path, reason in reasons.items() if path.startswith("/calendar/")) <= 1


@pytest.mark.parametrize("script", [script for script in SCRIPTS if script != "Latin"])
def test_every_script_gives_the_same_result(verdicts, script):
    assert verdicts(script) == verdicts("Latin")
