"""Changes: telling an edit to a page from a change that runs across the site."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from crawler.content.boilerplate import Boilerplate
from crawler.parse.blocks import hash_of, shown_blocks
from crawler.parse.page import TITLE_SLOT, ChangedBlock, Page
from crawler.store.record import GRACE_SECONDS, Record
from crawler.urls.templates import template_of

Key = tuple[str, int, int]  # a way in which changes are alike, its value, and which such change it is on its page

_FEW_PAGES = 3
_MANY_PAGES = 12  # more lists than an edited post is on
_SHORT = 100  # bytes
_TINY = 40
_EXCERPT_BYTES = 300
_LIST_LINKS = 5
_THEME_LABELS = 4
_BARE_NUMBER = hash_of("")  # the form of a block that has no words
_VAGUE = ("slot", "pool")  # it is in the same markup; it is one of a few texts that are dealt out, as adverts are
_ANYWHERE = -1  # the place of a teaser, since cards come in any order


class Changes:
    """The changes that one crawl has seen, judged together."""

    def __init__(self, site: Boilerplate, ids: Sequence[int], sizes: Mapping[str, int]) -> None:
        """`sizes`: how many pages of each URL template were checked."""
        self._site, self._sizes, self._total = site, sizes, sum(sizes.values())
        self._everywhere: Counter[Key] = Counter()
        self._unsteady: Counter[Key] = Counter()
        self._in_template: defaultdict[str, Counter[Key]] = defaultdict(Counter)
        self._additions: Counter[tuple[int, bool]] = Counter()  # by hash, and whether in a card
        labels = Counter[tuple[bool, int]]()
        for template, blocks in self._changes_of(ids):
            labels.update({(block.is_added, block.hash) for block in blocks if 0 < block.size <= _TINY})
            self._additions.update({(block.hash, bool(block.card_target)) for block in blocks if block.is_added})
            self._count(template, {key for _, keys in _likenesses(blocks) for key in keys})
        self._widgets = {  # changes that nearly all pages of a template have
            key
            for template, counts in self._in_template.items()
            for key, pages in counts.items()
            if key[0] in ("same", "numbers") and pages >= max(_MANY_PAGES, 0.9 * sizes.get(template, 0))
        }
        for template, blocks in self._changes_of(ids):
            self._count(template, {key for _, keys in self._keyed(blocks) for key in keys if key[0] in _VAGUE})
        # Widgets swap one text for another. A new theme has other labels, and seldom as many as the old one.
        added = Counter(is_added for (is_added, _), pages in labels.items() if pages > max(2, self._total / 3))
        self._has_new_theme = bool(added[False]) and added.total() >= _THEME_LABELS and added[True] != added[False]

    def _changes_of(self, ids: Sequence[int]) -> Iterator[tuple[str, list[ChangedBlock]]]:
        for url_id in ids:
            if (record := self._site.store.record(url_id)) and record.change:
                yield template_of(self._site.names[url_id]), record.change.blocks

    def _count(self, template: str, keys: set[Key]) -> None:
        self._everywhere.update(keys)
        self._in_template[template].update(keys)

    def _keyed(self, blocks: Sequence[ChangedBlock]) -> Iterator[tuple[ChangedBlock, list[Key]]]:
        """With the vague likenesses too. A widget lends none, or it would excuse an edit that has its markup."""
        slots = Counter[int]()
        for block, keys in _likenesses(blocks):
            if self._widgets.isdisjoint(keys):
                slots[block.slot] += block.is_added
                keys += [("slot", block.slot, slots[block.slot])] if block.is_added else ()
                is_dealt_out = self._pages_with(block) > 1 and (block.card_target or not block.is_added)
                keys += [("pool", block.is_added, 1)] if is_dealt_out else ()
            yield block, keys

    def is_placeholder(self, url_id: int, record: Record, now: float) -> bool:
        """Its own text has given way to one that other pages now show too, such as "Back soon"."""
        site, change, blocks = self._site, record.change, record.page and record.page.blocks
        if not (change and blocks) or (change.seen_at and now - change.seen_at > GRACE_SECONDS):
            return False
        texts, least = [block for block in change.blocks if not block.is_link], max(2, min(_FEW_PAGES, self._total))
        if not any(block.is_added and block.size and self._pages_with(block) >= least for block in texts):
            return False
        forms, old_title = {block.form for block in texts if block.is_added}, _title_of(change.base)
        gone = (block for block in texts if not block.is_added and block.form not in forms and block.hash != old_title)
        lost = sum(block.size for block in gone if self._pages_with(block) < least)
        lost += _TINY * sum(b.is_link and not b.is_added and self._pages_with(b) < least for b in change.blocks)
        page = site.content(url_id)
        kept = sum(site.own(page)) + 2 * len({block for block, _, _ in page.body if site.counts[block] <= 1})
        return lost > 4 * (kept + _TINY * len(page.links - self._usual_links(record))) + 5

    def note_unsteady(self, record: Record, hashes: Collection[int]) -> None:
        """A second fetch of the page lacked these blocks. A slot that does so on several pages does so on all."""
        for block, keys in self._keyed(record.change.blocks if record.change else ()):
            if block.is_added and block.hash in hashes:
                self._unsteady.update(keys)

    def edits(self, url_id: int, record: Record) -> tuple[list[ChangedBlock], str]:
        """The blocks that make a page's change an edit, and in words what else has changed."""
        blocks, template = record.change.blocks if record.change else [], template_of(self._site.names[url_id])
        edits, excuses, why = [], list[ChangedBlock](), ""
        is_rewritten, counters = self._is_rewritten(record, blocks), dict[int, ChangedBlock]()
        for block, keys in sorted(
            self._keyed(blocks),
            key=lambda pair: (
                all(key[0] != "numbers" for key in pair[1]),
                -max(map(self._everywhere.__getitem__, pair[1])),
            ),
        ):
            shared = [key[0] for key in keys if self._is_shared(key, block, template, counters.get(block.place))]
            if block.is_time:
                why = "a relative time"
            elif self._unsteady[keys[0]] or any(self._unsteady[key] >= _FEW_PAGES for key in keys):
                why = "something that differs on every fetch"
            elif block.card_target and self._is_teaser(url_id, block, blocks):
                why, block.place = "a teaser for another page", _ANYWHERE
            elif set(shared) - ({"slot", "words", "ending"} if is_rewritten and block.slot != TITLE_SLOT else set()):
                why = "something that changed across the site"
                counters |= {block.place: block} if "numbers" in shared else {}
            elif self._has_new_theme and self._is_restyled(block, keys, blocks):
                why = "a new theme"
            else:
                edits.append(block)
                continue
            excuses += [block] if block.is_added else ()
        # A lost block whose like stands in its very place has the first claim to it.
        edits.sort(key=lambda lost: all((it.place, it.form) != (lost.place, lost.form) for it in excuses))
        return [block for block in edits if block.is_added or not _is_replaced(block, excuses)], why

    def _usual_links(self, record: Record) -> frozenset[int]:
        """A notice may link to something, such as a status page, but then to the same on every page."""
        added = [block for block in record.change.blocks if block.is_added and block.is_link] if record.change else []
        links = frozenset(-self._site.find(block.card_target) for block in added if self._pages_with(block) > 1)
        return links if len(links) <= _FEW_PAGES else frozenset()

    def _is_restyled(self, block: ChangedBlock, keys: list[Key], blocks: Sequence[ChangedBlock]) -> bool:
        """Under a new theme, an edit has to be this page's alone, and more than a label or a teaser."""
        if any(self._everywhere[key] > 1 for key in keys if key[0] not in _VAGUE):
            return True
        if block.is_added and not block.is_link:
            return bool(block.card_target)
        own = (other for other in blocks if other.place == block.place and self._pages_with(other) < 2)
        is_swapped = any(other.is_added != block.is_added and other.is_link == block.is_link for other in own)
        return block.size <= _TINY and not (is_swapped and block.is_added)

    def _pages_with(self, block: ChangedBlock) -> int:
        return self._everywhere["same", block.hash, 0]

    def _is_shared(self, key: Key, block: ChangedBlock, template: str, counter: ChangedBlock | None) -> bool:
        """The same change on a quarter of a template's pages, or a like change on over half of them."""
        kind, pages, size = key[0], self._everywhere[key], self._sizes.get(template, 0)
        is_in_the_text = block.size > _TINY and block.slot != TITLE_SLOT and not block.is_alone_in_slot
        if kind == "slot" and is_in_the_text and self._pages_with(block) < 2:
            return False  # words that no other page has
        is_quoted = self._additions[block.hash, False] == 1 < self._additions[block.hash, True]
        if kind == "same" and is_quoted and block.is_added and not (block.card_target or block.is_link):
            return False  # the other pages have it only in their teasers, as with a new price
        if pages >= max(min(_FEW_PAGES, self._total), 2, 0.7 * self._total) or (
            kind == "same" and pages >= _MANY_PAGES
        ):
            return True
        if kind == "same" and counter and min(pages, self._pages_with(counter)) >= _FEW_PAGES:
            return True  # both are in a box that several pages show, such as an author's
        templates = [template] if size >= _FEW_PAGES else self._in_template if pages >= _FEW_PAGES else ()
        share = 0.25 if kind in ("same", "words") else 0.1 if kind == "numbers" and counter else 0.5
        counts = ((self._in_template[other][key], self._sizes.get(other, 0)) for other in templates)
        return any(count >= _FEW_PAGES and count > share * size for count, size in counts)

    def _is_rewritten(self, record: Record, blocks: Sequence[ChangedBlock]) -> bool:
        """Most of its own words are new. That is an edit even if every page has one."""
        now = record.page.blocks if record.page else None
        former = {block.form for block in blocks if not block.is_added}
        added = [block for block in blocks if block.is_added and block.slot != TITLE_SLOT]
        new = sum(block.size for block in added if self._pages_with(block) < 2 and block.form not in former)
        ignored = {block.hash for block in added}
        return new > sum(
            size
            for block, _, size in (shown_blocks(now) if now else ())
            if block not in ignored and self._site.is_rare(block)
        )

    def _is_teaser(self, url_id: int, block: ChangedBlock, blocks: Sequence[ChangedBlock]) -> bool:
        """It is in a card that bears another page's title. On a list, such cards are the content."""
        site = self._site
        page = record.page if (record := site.record(target := site.find(block.card_target))) else None
        if not page or not page.blocks or not _names(block.card_text, page):
            return False
        is_new_card = any(other.is_added and other.hash == block.card_link for other in blocks)
        if not (is_new_card or (target != url_id and block.hash in site.content(target).marks)):
            return False
        links = len((own := site.content(url_id)).links)
        is_other_kind = template_of(site.names[target]) != template_of(site.names[url_id])
        lists_it = is_other_kind or (site.result.parents[target] == url_id and links >= _LIST_LINKS)
        return not (lists_it and sum(site.own(own)) < _EXCERPT_BYTES * links)


def _likenesses(blocks: Sequence[ChangedBlock]) -> Iterator[tuple[ChangedBlock, list[Key]]]:
    """Each block, with the ways in which it may be like the changes on other pages."""
    former = {(block.place, block.form) for block in blocks if not block.is_added}
    replaced = {(block.place, block.is_link) for block in blocks if block.is_added}
    counts: Counter[tuple[str, int]] = Counter()
    for block in sorted(blocks, key=lambda block: block.form == _BARE_NUMBER):
        likenesses: list[tuple[str, int]] = []
        if block.is_added:
            is_renumbered = (block.place, block.form) in former and block.numbers
            likenesses += [("numbers", block.form ^ block.slot)] if is_renumbered else ()
            likenesses += [("words", block.form)] if not is_renumbered and block.form != _BARE_NUMBER else ()
            likenesses += [("stamp", block.slot ^ block.numbers)] if block.numbers else ()  # such as today's date
            likenesses += [("ending", block.slot ^ block.ending)] if block.ending else ()
        elif (block.place, block.is_link) not in replaced and block.size <= _SHORT:
            likenesses.append(("words", block.form))
        counts.update(likenesses)  # a counter on every page must not hide a second number that changed on one
        nth = {like: 1 if block.form != _BARE_NUMBER else counts[like] for like in likenesses}
        yield block, [("same", block.hash, 0), *((*like, count) for like, count in nth.items())]


def _is_replaced(lost: ChangedBlock, excuses: list[ChangedBlock]) -> bool:
    """A block that was no edit now stands where this one did. It can stand for only one, unless they are links."""
    near = [block for block in excuses if block.is_link == lost.is_link and block.place in (lost.place, _ANYWHERE)]
    alike = [block for block in excuses if block.form == lost.form and not lost.is_link]
    alike.sort(key=lambda block: block.place != lost.place)
    for block in alike or [block for block in near if lost.size <= 3 * block.size + _TINY]:
        if not lost.is_link:
            excuses.remove(block)
        return True
    return False


def _title_of(page: Page | None) -> int:
    return page.blocks.title if page and page.blocks else 0


def _names(text: str, page: Page) -> bool:
    pieces = [piece.strip() for piece in re.split(r" [-|:\u00b7\u00bb\u2013\u2014] ", page.title)]
    return text.rstrip(".\u2026") in page.title or any(len(piece) > 3 and piece in text for piece in pieces)
