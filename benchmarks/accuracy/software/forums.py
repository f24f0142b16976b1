"""A django-machina forum and HyperKitty's archive of a mailing list, behind nginx."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from benchmarks.accuracy.software.articles import articles
from benchmarks.accuracy.software.base import DJANGO, NGINX, FromPyPI, Managed

_NOTICE = "<p>Until Sunday, new members may post without waiting for a moderator.</p>"


class Forum(FromPyPI, Managed):
    """A forum in which every eighth topic has a short second page."""

    servers = (DJANGO, NGINX)
    count = 70
    posts_on_a_page: int

    def fill(self) -> None:
        spare = (text for article in articles(self.count * 3, 0)[self.count + 1 :] for text in article.paragraphs)
        topics = articles(self.count, self.box.now())
        for topic in topics[3::8]:
            replies = [next(spare) for _ in range(self.posts_on_a_page + topic.number % 5)]
            topics[topic.number] = replace(topic, comments=replies)
        self.manage("save", topics)
        self._list()


class Machina(Forum):
    """A forum that guests may read, with a link to each post."""

    name = "machina"
    posts_on_a_page = 15
    tolerated = r"/member/profile/\d+/(posts/(\?page=([2-9]|\d\d+))?)?"  # members, and the lists of their posts

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        layout = "{% extends 'board_base.html' %}{% block header %}{{ block.super }}" + _NOTICE + "{% endblock %}"
        return {"a notice": partial(self.box.write, "templates/board_base.html", layout)}


class HyperKitty(FromPyPI, Managed):
    """Threads by the month, each of which says its age in days. One of its ways to sign in answers 500."""

    name = "hyperkitty"
    servers = (DJANGO, NGINX)
    # Single messages, the archives by month, and members.
    tolerated = r"/hyperkitty/(list/[^/]+/(message/[A-Z0-9]+/|latest|\d{4}/\d+/)(\?page=([2-9]|\d\d+))?|users/(\w+/)?)"

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        return {"a notice": partial(self.box.write, "templates/hyperkitty/top.html", _NOTICE)}


CASES = [Machina(), HyperKitty()]
