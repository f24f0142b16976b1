"""The order of the listed pages, and the groups of them that `--split-by` gives files of their own."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from urllib.parse import unquote

from crawler.settings.options import Settings
from crawler.sitemap.entry import news_language
from crawler.store.crawl_result import Column, Reason
from crawler.store.view import View
from crawler.urls.normal import split_url

SHARED = "other"  # the group that small ones join

_LEAST_PAGES = 10
_MOST_GROUPS = 100
_MAX_WORD_CHARS = 40
_FIRST_STEP = re.compile(r"[^/?]*")
_LANGUAGE_FOLDER = re.compile(r"[a-z]{2}(?:[-_][a-z]{2,4})?", re.IGNORECASE)


def groups_of(view: View, settings: Settings, earlier: Collection[str | None]) -> Mapping[str, Sequence[int]]:
    """Each group's pages, in the order of their URLs, so that an unchanged site gives the same bytes.

    An `earlier` group stays however small it becomes, since search engines report on each file.
    """
    names = view.store.names
    in_order = sorted(
        map(names.__getitem__, view.result.ids(Reason.LISTED))
    )  # a list of ids takes five times the memory
    ids = Column("I", map(view.store.id_of, in_order))
    if not (split_by := settings.split_by):
        return {"": ids}
    root = split_url(settings.start_url)[1].partition("?")[0].rpartition("/")[0] + "/"
    if not all(names[url_id].startswith(root) for url_id in ids):
        root = "/"
    members: dict[str, list[int]] = defaultdict(list)
    for url_id in ids:
        step = _FIRST_STEP.findall(names[url_id], len(root))[0]
        members[_word(step) if split_by == "section" else _language(view, url_id, step)].append(url_id)
    words = [word for word in members if word and (word in earlier or len(members[word]) >= _LEAST_PAGES)]
    words.sort(key=lambda word: (word not in earlier, -len(members[word])))
    groups = {word: members.pop(word) for word in sorted(words[:_MOST_GROUPS]) if word != SHARED}
    rest = sorted((url_id for group in members.values() for url_id in group), key=names.__getitem__)
    return groups | {SHARED: rest} if rest else groups


def _language(view: View, url_id: int, folder: str) -> str:
    """What the page declares. A PDF, for one, declares nothing, and is known by a folder such as /de/."""
    record = view.store.record(url_id)
    declared = record.page.language if record and record.page else None
    return news_language(declared or (folder if _LANGUAGE_FOLDER.fullmatch(folder) else None)) or ""


@lru_cache(maxsize=256)
def _word(step: str) -> str:
    """A step of a path as part of a file's name: letters and digits in any script, and dashes."""
    text = unicodedata.normalize("NFKC", unquote(step)).lower()[:_MAX_WORD_CHARS]
    word = "-".join("".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in text).split())
    try:
        os.fsencode(word)
    except UnicodeEncodeError:
        return ""
    return word
