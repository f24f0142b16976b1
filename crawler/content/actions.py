"""Actions: the forms, tabs and printouts that hang off each of many pages, and add nothing to them."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from crawler.content.boilerplate import MANY, NOTICE_BYTES, PROSE_BYTES, RARE, Boilerplate, Content
from crawler.content.duplicates import repeated
from crawler.store.crawl_result import Reason
from crawler.urls.templates import is_numbered_step, template_of, words_of

_WORDS = re.compile(r"[^\s|:,.()#\"«»“”/-]+").findall


def actions(site: Boilerplate, ids: Sequence[int]) -> Iterator[tuple[int, int, Reason]]:
    """Each action among these pages, with the page that it hangs off: its *origin*."""
    siblings = Counter((site.linking_page(url_id), template_of(site.names[url_id])) for url_id in ids)

    def kind_of(url_id: int) -> int:
        parent = site.linking_page(url_id)
        is_item = siblings[parent, template_of(site.names[url_id])] >= MANY  # of a list, unless it is only a login
        is_login = is_item and (record := site.record(url_id)) and record.page and record.page.login
        return _kind(site, site.content(url_id), site.content(parent)) if parent and (is_login or not is_item) else 0

    for kin in (kin for kin in repeated(ids, array("q", map(kind_of, ids))) if len(kin) >= MANY):
        links, alike = Counter(link for url_id in kin for link in site.content(url_id).links), defaultdict(list)
        usual = {link for link, count in links.items() if count >= MANY}
        for page in map(site.content, kin):
            origin = site.content(site.linking_page(page.id))
            reason = Reason.VARIANT if origin.prose and origin.prose.keys() <= page.marks else Reason.EMPTY
            if (addition := _addition(site, page, origin, usual)) is not None:
                alike[addition, page.page.login].append((page.id, origin.id, reason))
        for (addition, is_login), found in alike.items():
            origins = len(found) if is_login and addition is True else len({origin for _, origin, _ in found})
            is_index = addition is not True and site.are_indexes(i for i, _, why in found if why is Reason.EMPTY)
            yield from found if origins >= MANY and not is_index else ()


def _adds_a_form(page: Content, origin: Content) -> bool:
    return page.blocks.fields not in (0, origin.blocks.fields)


def _continues_the_form(site: Boilerplate, page: Content, link: int) -> bool:
    """A link to its next step, or to itself in another language."""
    if template_of(site.names[link]) == template_of(page.name):
        return True
    return (blocks := site.blocks(link)) is not None and blocks.fields == page.blocks.fields


def _kind(site: Boilerplate, page: Content, origin: Content) -> int:
    """A hash of what its title adds to the origin's. 0 if it is an item of a bare list, or a neighbour in a chain."""
    has_form = _adds_a_form(page, origin)
    if has_form and not page.body:
        return page.blocks.fields
    if origin.is_list and not any(site.counts[block] < MANY for block, _, _ in origin.body):
        return 0
    if site.sheds_frame(page, origin):
        return 1
    look_alike = len(page.body) == len(origin.body) and not has_form
    if template_of(page.name) == template_of(origin.name) and (look_alike or is_numbered_step(origin.name, page.name)):
        return 0
    if page.blocks.name == origin.blocks.name:
        return 2 if has_form or site.share_a_title(page.id, origin.id) else 0
    if page.blocks.title == origin.blocks.title:
        return page.blocks.heading
    title, old = page.page.title.casefold(), _WORDS(origin.page.title.casefold())
    for word in sorted((word for word in old if len(word) > 1 and not word.isascii()), key=len, reverse=True):
        title = title.replace(word, " ")  # some scripts have no spaces to part words by
    old += (word.casefold() for word in words_of(origin.name) if not word.isalpha())  # such as an id
    added = "".join(word for word in _WORDS(title) if word not in old)
    return 0 if added.isdigit() else hash(added) or 2


def _addition(site: Boilerplate, page: Content, origin: Content, usual: Collection[int]) -> object:
    """What it adds to its origin, or None if that is something of its own."""
    own, has_form = site.own(page, origin.marks), _adds_a_form(page, origin)
    further = (-link for link in page.links - origin.marks if link not in usual)
    for link in (i for i in further if site.result.is_worth_a_link(i) and i != site.result.successors.get(origin.id)):
        if not (has_form and _continues_the_form(site, page, link)):
            return None
    if sum(own) > NOTICE_BYTES or len(own) > 2:
        return None
    if has_form or site.sheds_frame(page, origin):  # these may name their origin in words of their own
        return None if has_form and 0 in own else has_form
    shared = ((block, size) for block, _, size in page.body if block in origin.marks and site.counts[block] < MANY)
    quoted = sum(size for _, size in shared if 2 * size > PROSE_BYTES)
    if quoted and origin.is_list and 2 * quoted < sum(origin.prose.values()):  # an item that its list shows in full
        return None
    if quoted and page.blocks.name == origin.blocks.name and len(own) == 1 and own[0]:
        return "retold"
    new = [block for block in page.body if block[0] not in origin.marks]
    echoes = [size for block, _, size in new if site.is_rare(block)]
    is_model = site.is_rare(page.blocks.numbers) and sum(size for _, _, size in new) > 3 * NOTICE_BYTES  # in one size
    if own or is_model or len(echoes) > 1 or sum(echoes) > PROSE_BYTES or not all(size for _, _, size in new):
        return None
    has_figures = site.counts[page.blocks.numbers] < MANY or any(
        RARE < site.counts[it[0]] < site.forms[it[1]] for it in new
    )
    return tuple(block if has_figures else form for block, form, _ in new)
