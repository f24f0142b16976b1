"""Catching pages that only look new because they print, or link to, something random."""

from collections import Counter
from collections.abc import Awaitable, Callable

from crawler.urls.templates import is_dated, shape_of, skeleton_of

# A second fetch is spent on the Nth page with news of a family, then on the 4Nth, and so on.
_FIRST_LOOK_WHEN_LIKELY = 48
_FIRST_LOOK = 1024
_LIKELY_DEPTH = 20
_ACQUITTAL = 200  # pages in a row whose news survived a second fetch

# The pages whose only news is a link are one family, since random links may have nothing in common.
_NEWS_BY_LINK = "by link"


class FoundNoiseError(Exception):
    """Pages that the walk has passed were taken for new by mistake, so it has to start again."""


class Noise:
    """It outlives a walk."""

    def __init__(self) -> None:
        self._noisy: dict[str, int] = {}  # a family, and its latest pages in a row that were really new
        self._ever_noisy: set[str] = set()
        self.begin_walk()

    def begin_walk(self) -> None:
        self._counts: Counter[str] = Counter()
        self._next_look: dict[str, int] = {}

    async def rule_out(
        self,
        name: str,
        depth: int,
        *,
        has_new_text: Callable[[], bool],
        has_new_link: Callable[[], bool],
        look_again: Callable[[], Awaitable[None]],
    ) -> None:
        """Now and then, fetch a page that seems to have news again, and ask whether it still has."""
        if has_new_text():
            family, has_news = _family_of(name), has_new_text
        elif has_new_link():
            family, has_news = _NEWS_BY_LINK, has_new_link
        else:
            return
        if self._wants_second_look(family, name, depth):
            await look_again()
            self._saw(family, still_new=has_news())

    def _wants_second_look(self, family: str, name: str, depth: int) -> bool:
        if family in self._noisy:
            return True
        count = self._counts[family] = self._counts[family] + 1
        if count < self._next_look.get(family, _FIRST_LOOK_WHEN_LIKELY):
            return False
        if count < _FIRST_LOOK and not (depth >= _LIKELY_DEPTH or "?" in name or is_dated(name)):
            return False
        self._next_look[family] = 4 * count
        return True

    def _saw(self, family: str, *, still_new: bool) -> None:
        if not still_new:
            self._noisy[family] = 0
            if family not in self._ever_noisy:
                self._ever_noisy.add(family)
                raise FoundNoiseError
        elif family in self._noisy:
            self._noisy[family] += 1
            if self._noisy[family] >= _ACQUITTAL:
                del self._noisy[family]


def _family_of(name: str) -> str:
    skeleton = skeleton_of(name)
    # Words alone, and sets of parameters, would make too many small families.
    return shape_of(name) if skeleton == name or "?" in name else skeleton
