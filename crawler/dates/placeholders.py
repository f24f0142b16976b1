"""Placeholders: pages whose own text has given way to a notice that others show too, such as "Back soon"."""

from array import array
from collections import Counter

from crawler.dates.changed_pages import ChangedPages
from crawler.parse.blocks import shown_blocks
from crawler.parse.page import Page
from crawler.store.record import GRACE_SECONDS, Change

_FEW_PAGES = 3
_LINK_BYTES = 40  # what a link counts for, beside text
_TIMES_AS_MUCH = 4  # a placeholder has lost far more than it has left, which may be no more than an incident's number


def placeholders(changed: ChangedPages, checked: int, now: float) -> list[int]:
    """`checked` is how many pages were. After a week, a notice is the page's content."""
    least, pages = max(2, min(_FEW_PAGES, checked)), Counter[int]()
    for it in changed:
        pages.update({block.hash for block in it.change.blocks})
    lost, shown = dict[int, int](), Counter[int]()
    for url_id, page, _, change in changed:
        has_notice = any(block.is_added and block.size and pages[block.hash] >= least for block in change.blocks)
        is_recent = now - (change.seen_at or now) <= GRACE_SECONDS
        if has_notice and is_recent and (size := _own_bytes_lost(change, pages, least)):
            lost[url_id] = size
            shown.update(_sizes(page).keys())

    def own_bytes_left(url_id: int) -> int:
        """What most of these pages still show is the site's frame, or the notice."""
        sizes = _sizes(changed[url_id].page)
        return sum(size for item, size in sizes.items() if shown[item] < max(least, len(lost) / 2))

    return [url_id for url_id, size in lost.items() if size > _TIMES_AS_MUCH * own_bytes_left(url_id)]


def _own_bytes_lost(change: Change, pages: Counter[int], least: int) -> int:
    """Its title does not count, nor a text that is still there with other numbers."""
    forms = {block.form for block in change.blocks if block.is_added}
    title = change.base.blocks.title if change.base.blocks else 0
    gone = (block for block in change.blocks if block.form not in forms and block.hash != title)
    return sum(block.size + _LINK_BYTES * block.is_link for block in gone if pages[block.hash] < least)


def _sizes(page: Page) -> dict[int, int]:
    """Of what a page shows: each text by its form, and each link."""
    assert page.blocks  # it has gained one
    links = dict.fromkeys(array("I", page.blocks.links), _LINK_BYTES)
    return {form: size for _, form, size in shown_blocks(page.blocks)} | links
