"""Hindsight: once a template has proved endless, which of its pages passed for real only because they came early."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from crawler.content.boilerplate import Boilerplate, body_of, each
from crawler.parse.page import Blocks
from crawler.store.crawl_result import Reason
from crawler.store.database import unpack
from crawler.urls.templates import counts_below_one, template_of

_FEW = 3  # an event is on the pages of its month, week and day
_MANY = 20
_LABEL_BYTES = 60
_NEARLY_ALL = 0.9


def in_hindsight(site: Boilerplate, filler: set[int], weak: Collection[int]) -> set[int]:
    """The pages that only fill an endless space, put right by a second look at each template that was cut."""
    result = site.result
    templates = {template_of(site.names[url_id]): list[int]() for url_id in result.ids(Reason.TRAP)}
    for url_id in result.seen() if templates else ():
        if result.content_hashes[url_id] and (key := template_of(site.names[url_id])) in templates:
            templates[key].append(url_id)
    for ids in templates.values():
        kin = _Kin(site, ids, filler)
        filler.update(list(kin.more_filler(weak)))
        for original, *copies in kin.originals():
            filler.update(copies)
            filler.discard(original)
    return filler


class _Kin:
    """The pages of one endless template."""

    def __init__(self, site: Boilerplate, kin: Sequence[int], filler: Collection[int]) -> None:
        self._site, self._filler = site, filler
        in_order = sorted(kin, key=lambda url_id: (site.result.depths[url_id], site.names[url_id]))
        self._pages = {url_id: blocks for url_id in in_order if (blocks := site.blocks(url_id))}

    def more_filler(self, weak: Collection[int]) -> Iterator[int]:
        """Those that say what all the weak ones say, and show only what many of their kin show."""
        if len(empties := [blocks for url_id, blocks in self._pages.items() if url_id in weak]) < _MANY:
            return
        forms = Counter(form for blocks in empties for form in _forms_of(blocks))
        setting = {form for form, count in forms.items() if count > _NEARLY_ALL * len(empties)}
        largest = max(self._size_of(url_id) for url_id in self._pages if url_id in weak)
        pictures_tell = 2 * sum(map(self._has_rare_picture, empties)) < len(empties)  # unlike maps or captchas
        searches = (url_id for url_id, blocks in self._pages.items() if blocks.is_search)
        yield from (url_id for url_id in searches if not self._site.shows_anything_rare(url_id))
        for url_id in self._without_own_items(pictures_tell):
            is_alike = setting <= _forms_of(self._pages[url_id]) and self._size_of(url_id) <= largest
            if is_alike and not self._has_real_neighbour(url_id):
                yield url_id

    def originals(self) -> Iterator[list[int]]:
        """The URLs of each picture that comes round again, as in a gallery with no last slide; the real one first."""
        site, copies = self._site, defaultdict[int, list[int]](list)
        for url_id in sorted(self._pages, key=lambda url_id: counts_below_one(site.names[url_id])):
            copies[site.result.content_hashes[url_id]].append(url_id)
        for ids in copies.values():
            pictures = (block for block, _, size in each(self._pages[ids[0]]) if not size)
            if len(ids) > 1 and any(site.counts[picture] <= len(ids) + 1 for picture in pictures):
                yield ids

    def _without_own_items(self, pictures_tell: bool) -> Iterator[int]:
        """Of pages that are just alike, the first speaks for all: a pager may repeat its last page for ever."""
        site, alike, entrances = self._site, dict[frozenset[int], list[int]](), dict[int, int]()
        for url_id, blocks in self._pages.items():
            items = [form for _, form, size in body_of(blocks) if size or pictures_tell]
            items += (-link for link in site.outward_links(url_id) if not self._leads_nowhere(url_id, link))
            alike.setdefault(frozenset(items), []).append(url_id)
            entrances[url_id] = entrances.get(parent := site.linking_page(url_id), parent)
        counts = Counter(item for items in alike for item in items)
        for blocks in self._pages.values():  # a label, such as a month's name, is counted on every page
            counts.update({form for _, form, size in body_of(blocks) if 0 < size < _LABEL_BYTES})
        for shown, (first, *copies) in alike.items():
            own = {item for item in shown if counts[item] <= _FEW}
            yield from copies if own and own - site.everything_on(entrances[first]) else (first, *copies)

    def _has_real_neighbour(self, url_id: int) -> bool:
        """It was the way to a listed page of another kind or, if it has a title of its own, such a page links to it."""
        site, record, parent = self._site, self._site.record(url_id), self._site.linking_page(url_id)
        neighbours = [link for link in unpack(record.links if record else b"") if site.result.parents[link] == url_id]
        if site.is_rare(self._pages[url_id].title) and not site.has_title_of(url_id, parent):
            neighbours.append(parent)
        listed = (other for other in neighbours if site.result.reasons[other] == Reason.LISTED)
        return any(template_of(site.names[other]) != template_of(site.names[url_id]) for other in listed)

    def _leads_nowhere(self, url_id: int, link: int) -> bool:
        link = self._site.result.redirect_chain(link)[-1]
        is_twin = link in self._pages and self._site.keeps_title_of(url_id, link)
        return is_twin or link in self._filler or self._site.result.is_cut(link)

    def _size_of(self, url_id: int) -> int:
        return len(self._pages[url_id].sizes) + len(self._site.outward_links(url_id))

    def _has_rare_picture(self, blocks: Blocks) -> bool:
        return any(self._site.is_rare(block) for block, _, size in each(blocks) if not size)


def _forms_of(blocks: Blocks) -> set[int]:
    return {form for _, form, _ in each(blocks)}
