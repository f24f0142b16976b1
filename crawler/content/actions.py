"""Actions: the forms, tabs and cards that hang off each of many pages, and add nothing to them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, filterfalse
from urllib.parse import unquote

from crawler.content.boilerplate import Boilerplate, body_of, each, hashes_and_forms
from crawler.urls.templates import is_numbered_step, template_of

_MANY = 8
_SAMPLE = 20
_FAIR_TRIAL = 200
_NOTICE_BYTES = 150
_LABEL_BYTES = 30
_PARTS = re.compile(r"[^/?&=;.]+").findall


def actions(site: Boilerplate, thin: Mapping[str, Sequence[int]]) -> Iterator[tuple[int, int]]:
    """Of these pages, by template, the actions, each with the page that it hangs off."""
    parents = site.result.parents
    steps = defaultdict(list)  # by what a URL adds to that of the linking page, such as /issues
    for template, ids in thin.items():
        yield from _forms(site, ids)
        children = Counter(map(parents.__getitem__, ids))
        for url_id in (url_id for url_id in ids if children[parents[url_id]] < _MANY):  # more are the items of a list
            origin = site.names[site.linking_page(url_id)]
            step = _parts_of(site.names[url_id]) - _parts_of(origin)
            if step and (template_of(origin) != template or not "".join(step).isdigit()):
                steps[hash(step)].append(url_id)
    for ids in steps.values():
        yield from chain(_forms(site, ids), _tabs(site, ids)) if len(ids) >= _MANY else ()


def _forms(site: Boilerplate, ids: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Those pages of one kind that only name the page that links to them."""
    first, start = site.blocks(ids[0]) if len(ids) >= _MANY else None, site.blocks(site.start)
    if not (first and start and ("?" in site.names[ids[0]] or first.fields not in (0, start.fields))):
        return
    origins, by_form = dict[int, int](), defaultdict[int, list[int]](list)
    titles = Counter(mark for it in map(site.blocks, ids) if it for mark in {it.title, it.title_form})
    usual = Counter(link for url_id in ids[:_SAMPLE] for link in site.outward_links(url_id))
    script = _parts_of(site.names[ids[0]]) & _parts_of(site.names[ids[-1]])
    for url_id in sorted(ids, key=site.result.depths.__getitem__):
        name, parent = site.names[url_id], site.linking_page(url_id)
        origin = origins.get(parent, parent)  # a form may lead on to the same form with other choices
        if not (blocks := site.blocks(url_id)) or _is_a_peer(site, url_id, origin):
            continue
        # A title that echoes the URL is a page's own, as with a tag, unless that URL only echoes the origin's.
        is_echo = _parts_of(name) & _parts_of(site.names[origin]) - script
        is_untitled = titles[blocks.title_form if is_echo else blocks.title] >= _MANY
        if _only_names(site, url_id, origin, is_query=is_untitled and "?" in name):
            links = (link for link in _further_links(site, url_id, origin) if usual[link] < _MANY)
            if all(template_of(site.names[link]) == template_of(name) for link in links):
                origins[url_id] = origin
                by_form[blocks.fields].append(url_id)
    for alike in by_form.values():
        entrances = sum(site.linking_page(url_id) == origins[url_id] for url_id in alike)
        if not 2 * len(set(map(origins.get, alike))) >= entrances >= _MANY:  # a list's items, unless they are logins
            alike = [i for i in alike if (record := site.record(i)) and record.page and record.page.login]
        yield from ((url_id, origins[url_id]) for url_id in alike if len(alike) >= _MANY)


def _tabs(site: Boilerplate, ids: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Those that all add the same to the pages that link to them. The thinnest come first."""
    by_addition = defaultdict[object, dict[int, int]](dict)
    for at, url_id in enumerate(ids):
        if at == _FAIR_TRIAL and all(len(alike) < _MANY // 2 for alike in by_addition.values()):
            return
        origin = site.linking_page(url_id)
        if not (_is_a_peer(site, url_id, origin) or _further_links(site, url_id, origin)):
            by_addition[_addition(site, url_id, origin)][url_id] = origin
    by_addition.pop(None, None)
    for alike in by_addition.values():
        yield from alike.items() if len(set(alike.values())) >= _MANY else ()


def _is_a_peer(site: Boilerplate, url_id: int, origin: int) -> bool:
    """They are of one kind, as neighbours in a chain are. One script may also serve articles and their forms."""
    name, other, one, two = site.names[url_id], site.names[origin], site.blocks(url_id), site.blocks(origin)
    look_alike = one and two and (len(one.sizes), one.fields) == (len(two.sizes), two.fields)
    return template_of(name) == template_of(other) and (bool(look_alike) or is_numbered_step(other, name))


def _only_names(site: Boilerplate, url_id: int, origin: int, *, is_query: bool) -> bool:
    blocks, original = site.blocks(url_id), site.blocks(origin)
    if not (blocks and original):
        return False
    has_form = blocks.fields not in (0, original.fields)
    if not (has_form or is_query or site.keeps_title_of(url_id, origin)):
        return False
    there = hashes_and_forms(original)
    own = [size for block, _, size in each(blocks) if site.is_rare(block) and block not in there]
    if len(own) > 3 or not all(0 < size < _NOTICE_BYTES for size in own):
        return False
    if has_form or (is_query and not site.own_words(blocks, there) and site.counts[blocks.numbers] >= _MANY):
        return True
    quotes = (size for block, _, size in body_of(blocks) if block in there and site.counts[block] < _MANY)
    return site.keeps_title_of(url_id, origin) and any(size > _LABEL_BYTES for size in quotes)


def _addition(site: Boilerplate, url_id: int, origin: int) -> tuple[int, ...] | None:
    """The blocks that it has and its origin lacks. None if it may be an item that its list shows in full."""
    blocks, there = site.blocks(url_id), hashes_and_forms(site.blocks(origin))
    added = [(block, size) for block, _, size in body_of(blocks) if block not in there] if blocks else []
    if site.sheds_frame(url_id, origin):
        if len(added) == 1 and added[0][1] < _NOTICE_BYTES:  # a card with an excerpt, or a pop-up picture
            return ()
    elif not blocks or (not site.has_title_of(url_id, origin) and (not added or 0 in blocks.sizes)):
        return None
    return tuple(block for block, _ in added)


def _further_links(site: Boilerplate, url_id: int, origin: int) -> list[int]:
    links = site.outward_links(url_id) - site.outward_links(origin) - {origin}
    return list(filterfalse(site.result.is_cut, links))


@lru_cache(maxsize=64)
def _parts_of(target: str) -> frozenset[str]:
    return frozenset(_PARTS(unquote(target)))
