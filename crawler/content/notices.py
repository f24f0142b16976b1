"""Rule `notice`: the page has only the notice that several others have, where the rest of its family has content.

/tag/kettles says "No posts yet", as eleven other tags do, while /tag/teapots lists five posts.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from operator import not_

from crawler.content.boilerplate import COMMON, Block
from crawler.content.corpus import SENTENCE, Content, Corpus
from crawler.parse.blocks import shown_blocks
from crawler.store.crawl_result import Rule, Verdict

_SEVERAL = 5  # pages
_MOST_NOTICES = 3  # in one family; more are what content it has
_MOST_BLOCKS, _LONGEST_NOTICE = 3, 400  # bytes
_NEIGHBOURS = 2  # links to its own family: the one before and the one after
_FULL_PAGES_READ = 200
_NO_ITEMS, _NOT_EMPTY = hash(frozenset()), 0  # in place of the hash of a page's items


def notices(corpus: Corpus, kin: Sequence[int]) -> Iterator[Verdict]:
    """Among the pages of one family."""
    members = bytearray(len(corpus.names))  # by id; a family may have a million pages
    for url_id in kin:
        members[url_id] = True
    pages = map(corpus.content, kin)
    lists = array("q", (_NOT_EMPTY if _has_its_own(corpus, it) else hash(_items(corpus, it, members)) for it in pages))
    empty_lists = {_NO_ITEMS, *(items for items, count in Counter(lists).items() if count > 1)} - {_NOT_EMPTY}
    is_empty = bytes(map(empty_lists.__contains__, lists))
    full = array("I", compress(kin, map(not_, is_empty)))
    if not full or sum(is_empty) < _SEVERAL:
        return
    usual = set[int]().union(*(corpus.content(url_id).marks for url_id in full[:: len(full) // _FULL_PAGES_READ + 1]))
    alike = defaultdict[object, "array[int]"](lambda: array("I"))
    for url_id, items in compress(zip(kin, lists, strict=True), is_empty):
        notice = _notice(corpus, corpus.content(url_id), usual)
        is_a_notice = len(notice) <= _MOST_BLOCKS and SENTENCE <= sum(notice.values()) < _LONGEST_NOTICE
        alike[(frozenset(notice), items) if is_a_notice else None].append(url_id)
    groups = [ids for key, ids in alike.items() if key and len(ids) >= _SEVERAL and not _are_indexes(corpus, ids)]
    found = sum(map(len, groups))
    # Where text is the exception, as with a dictionary's few long entries, short pages are what the family has.
    is_text_rare = _SEVERAL * len(full) < found and not any(_items(corpus, corpus.content(i), members) for i in full)
    if len(groups) <= _MOST_NOTICES and 2 * found >= sum(is_empty):
        said = (ids for ids in groups if not is_text_rare or corpus.share_a_title(ids[0], ids[-1]))
        yield from (Verdict(url_id, Rule.NOTICE, full[0]) for ids in said for url_id in ids)


def _has_its_own(corpus: Corpus, page: Content) -> bool:
    """Text, a picture, or figures in a table that its siblings fill in otherwise."""
    counts, forms = corpus.boilerplate.counts, corpus.boilerplate.forms
    has_figures = counts[page.blocks.numbers] <= _SEVERAL and any(counts[it.hash] < forms[it.form] for it in page.body)
    echoes = sum(corpus.boilerplate.is_rare(block.hash) for block in page.body)
    return bool(corpus.own(page)) or has_figures or echoes > 1


def _items(corpus: Corpus, page: Content, members: bytearray) -> frozenset[int]:
    """Without the links to its neighbours and the way back."""
    near = set(filter(members.__getitem__, page.items))
    items = page.items - near if len(near) <= _NEIGHBOURS else page.items
    return frozenset(filter(corpus.result.is_worth_a_link, items)) - {corpus.linking_page(page.id)}


def _notice(corpus: Corpus, page: Content, usual: set[int]) -> dict[int, int]:
    """The sizes of its blocks that no full page has. One that echoes its URL is known by its form."""
    is_rare, above = corpus.boilerplate.is_rare, corpus.linking_page(page.id)
    echoes = corpus.content(above).marks if corpus.result.is_worth_a_link(above) else ()  # as in "Index of /a"
    new = (Block(*block) for block in shown_blocks(page.blocks) if usual.isdisjoint(block[:2]))
    said = (block for block in new if not (is_rare(block.hash) and block.form in echoes))
    return {form if is_rare(block) else block: size for block, form, size in said}


def _are_indexes(corpus: Corpus, ids: Sequence[int]) -> bool:
    """They differ widely in how many links they have, if only to the parts of one page."""
    return len({len(corpus.content(url_id).blocks.links) for url_id in ids}) > COMMON
