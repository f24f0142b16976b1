"""Filler: once a section has proved endless, which of its pages only fill it.

The pages that spent its budget are *samples* of what the site makes up. A real page shows something of another sort,
or lists pages that do. An *entrance* is a page that a real page of another template links to.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from statistics import median

from crawler.content.boilerplate import FEW, LABEL_BYTES, MANY, NOTICE_BYTES, RARE, SENTENCE_BYTES, Boilerplate, Content
from crawler.content.traps import Traps
from crawler.store.crawl_result import Reason
from crawler.urls.templates import counts_below_one, depth_of, is_numbered_step, template_of, words_of


class Filler:
    """The pages of one endless section, in the order of the crawl."""

    def __init__(self, site: Boilerplate, traps: Traps, kin: Sequence[int], copies: Mapping[int, int]) -> None:
        self._site, self._traps, names = site, traps, site.names
        self._pages = [site.content(i) for i in sorted(kin, key=lambda i: (i in copies, counts_below_one(names[i])))]
        self._parents = {url_id: site.linking_page(url_id) for url_id in kin}
        sampled = {template_of(names[url_id]) for url_id in kin if url_id in traps.samples}
        self._entrances = {
            url_id: (site.content(url_id).blocks.name, template)
            for url_id, parent in self._parents.items()
            if url_id not in traps.suspects
            and ((template := template_of(names[url_id])) not in sampled or template != template_of(names[parent]))
        }
        origins = {(kind, site.first_pages[i] or self._parents[i]) for i, kind in self._entrances.items()}
        self._origins = Counter(kind for kind, _ in origins)  # a list's later pages have but one
        self._titles = Counter(page.blocks.name for page in self._pages)
        self._originals = set(copies.values()).difference(traps.weak)
        self._borrowed: set[int] = set()  # from the pages that the section hangs off
        self._new = dict(self._novelties(copies))

        self._samples = samples = [page for page in self._pages if page.id in traps.samples]
        self._depths = {depth_of(page.name) for page in samples}
        self._fewest_words = min(len(words_of(page.name)) for page in samples)
        self._looks = Counter(_look(page) for page in samples if page.id not in copies)
        self._forms = Counter(form for page in samples for form in _look(page))
        self._message = {form for form, count in self._forms.items() if count > 0.9 * len(samples)}
        self._usual_text = sorted(
            max(sum(self._new[it.id]), self._uncommon(it) * (it.id not in copies)) for it in samples
        )[len(samples) * 9 // 10]
        self._usual_labels = sorted(map(self._labels, samples))[len(samples) * 9 // 10]
        self._blank = next((look for look, count in self._looks.items() if 2 * count > len(samples)), None)
        self._makes_pictures = median(0 in self._new[page.id] for page in samples)
        self._makes_figures = 2 * max(Counter(page.blocks.numbers for page in samples).values()) <= len(samples)

    def find(self) -> Iterator[int]:
        site, result, doubtful = self._site, self._site.result, dict[int, Content]()
        for page in (page for page in self._pages if result.reasons[page.id] == Reason.LISTED):
            parent = self._parents[page.id]
            follows_junk = parent in doubtful or result.reasons[parent] in (Reason.SOFT_404, Reason.EMPTY)
            if not (self._is_outside(page, follows_junk) or self._has_its_own(page)):
                doubtful[page.id] = page

        def is_real(url_id: int) -> bool:
            return result.reasons[url_id] == Reason.LISTED and url_id not in doubtful

        items = {
            page.id: frozenset(link for link in page.links if is_real(-link) and not site.share_a_title(page.id, -link))
            for page in self._pages
        }
        choices = Counter(link for links in set(items.values()) for link in links)
        lengths = sorted(len(items[page.id]) for page in self._samples)
        usual, shown = median(lengths), defaultdict[int, set[int]](set)
        for page in list(doubtful.values()):
            parent, links, first = self._parents[page.id], items[page.id], site.first_pages[page.id]
            found = {link for link in links if result.parents[-link] == page.id}
            is_long = len(links) > usual and not self._makes_pictures
            if first:  # a later page has items that the earlier ones lack
                is_step = is_numbered_step(site.names[parent], page.name) or parent not in self._parents
                is_full = is_long and len(links) > lengths[-1]
                is_next = is_step and (is_full or bool(links - shown[first] - site.content(first).marks))
            else:  # or it is another list like the one that links to it
                is_narrower = len(words_of(page.name)) > len(words_of(site.names[parent]))
                is_next = is_long and not (is_narrower or site.share_a_title(page.id, parent))
            # An event is on the pages of its month, week and day, but an item of a search is on many.
            has_events = any(choices[link] <= FEW for link in (links if is_long else found))
            is_list = (has_events or (is_next and is_real(parent))) and not self._is_tool(page)
            if (is_list or len(found) == len(links) > 1) and not self._is_made_up(page):
                del doubtful[page.id]
                shown[first] |= links
        return iter(doubtful)

    def _novelties(self, copies: Collection[int]) -> Iterator[tuple[int, list[int]]]:
        """Each page, with the sizes of the rare blocks that it is the first to show."""
        site, seen, origins = self._site, set[int](), dict[int, int]()
        for page in self._pages:
            origins[page.id] = origin = origins.get(self._parents[page.id], self._parents[page.id])
            if site.blocks(origin) and not site.content(origin).is_list:
                seen |= site.content(origin).marks
                self._borrowed |= site.content(origin).marks
            new = [size for size in site.own(page, seen) if size >= SENTENCE_BYTES]
            new += [0 for block, _, size in page.body if not size and block not in seen]
            if page.blocks.title_form not in seen and site.forms[page.blocks.title_form] <= RARE:
                new.append(page.blocks.sizes[0])
            yield page.id, [] if page.id in copies else new
            seen |= _look(page)

    def _is_outside(self, page: Content, follows_junk: bool) -> bool:
        """Its URL is unlike those of the samples, it is what some of them copy, or it is an entrance like none."""
        parent, weak = self._parents[page.id], self._traps.weak
        is_twin, leads_on = self._looks[_look(page)] >= FEW, self._leads_on(page)
        is_simpler = len(words_of(page.name)) < self._fewest_words and page.id not in self._traps.suspects
        is_unlike = is_simpler and page.blocks.title_form not in self._forms and "?" not in page.name
        is_elsewhere = is_unlike or depth_of(page.name) not in self._depths
        if is_elsewhere and not (is_twin or (leads_on and page.id in weak and parent in weak)):
            return True
        if page.id in self._originals and (page.prose or page.id in self._entrances) and not self._is_tool(page):
            return True
        if page.id not in self._entrances or follows_junk or self._is_made_up(page):
            return False
        has_title = not (self._is_tool(page) or self._site.share_a_title(page.id, parent))
        return (has_title and self._titles[page.blocks.name] > 1) or (not is_twin and (has_title or not leads_on))

    def _has_its_own(self, page: Content) -> bool:
        """Text, a picture, labels or figures, of a sort that the samples lack."""
        new, nothing = self._new[page.id], self._traps.answer_for(page.name)
        labels = self._labels(page) - 3 * self._usual_labels
        has_labels = labels > 1 and page.id not in self._traps.weak if self._message <= page.marks else labels > 0
        has_figures = self._site.is_rare(page.blocks.numbers) and self._looks[_look(page)] < FEW
        return not page.blocks.is_search and (
            sum(new) > 3 * max(self._usual_text, nothing.own_text if nothing else 0)
            or (0 in new and not self._makes_pictures)
            or (has_labels and not self._usual_text)
            or (has_figures and not self._makes_figures)
            or self._fills_a_blank(page)
        )

    def _fills_a_blank(self, page: Content) -> bool:
        """Most samples are one blank table, and this page of their series has it filled in."""
        if self._blank is None or page.is_list or not self._site.first_pages[page.id]:
            return False
        return len(_look(page) - self._blank) >= MANY

    def _uncommon(self, page: Content) -> int:
        """Bytes of text, such as a weekday with a month, that come round only now and then."""
        blocks = (block for block in page.body if block[0] not in self._borrowed)
        return sum(size for block, form, size in blocks if max(self._site.counts[block], self._site.forms[form]) < MANY)

    def _labels(self, page: Content) -> int:
        labels = ((block, form) for block, form, size in page.body if 0 < size <= LABEL_BYTES)
        few = FEW if self._message <= page.marks else max(FEW, len(self._samples) // 30)
        return sum(self._forms[form] < few and block not in self._borrowed for block, form in labels)

    def _is_made_up(self, page: Content) -> bool:
        nothing = self._traps.answer_for(page.name)
        is_maze = nothing and nothing.own_text > NOTICE_BYTES and self._leads_on(page)
        return bool(page.blocks.is_search or is_maze or (nothing and nothing.makes_up_links_like(page)))

    def _is_tool(self, page: Content) -> bool:
        """Many pages each have an entrance with its title."""
        return self._origins[page.blocks.name, template_of(page.name)] >= MANY

    def _leads_on(self, page: Content) -> bool:
        links = (-mark for mark in page.marks if mark < 0 and mark != -page.id)
        return any(self._site.result.is_cut(i) or (i in self._parents and i not in self._entrances) for i in links)


def _look(page: Content) -> frozenset[int]:
    return frozenset(array("I", page.blocks.forms))
