"""Views: pages that hang off another page, their *origin*, and add nothing to it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from crawler.content.corpus import LABEL, NOTICE, Content, Corpus, amounts_to_content, grouped
from crawler.store.crawl_result import Reason, Rule, Verdict
from crawler.store.database import unpack
from crawler.urls.templates import goes_on_from, is_numbered_step, last_step_of, repeats_the_name, words_of

_LEAST_ORIGINS = 3
_HANDFUL = 4  # URLs of a pattern on each page that links to any; more are the items of a list
_JUNK = (Reason.VARIANT, Reason.EMPTY, Reason.TRAP)
_MAJORITY = 0.75
_MIRRORED_LINKS = 2
_WORDS_OF_A_NAME = 3  # as in cmd=diff&page=
_HIDDEN = (Reason.NOINDEX, Reason.EXCLUDED)  # a copy of such a page may stand in for it


def copies(corpus: Corpus, ids: Sequence[int]) -> Iterator[Verdict]:
    """Rule `copied-text`: its URL repeats the name of a page of another pattern, and its text is that page's.

    /repo/blame/notes.md has the paragraphs of /repo/src/notes.md. A language or a version that mirrors a whole site,
    links and all, stays.
    """
    for page in map(corpus.content, ids):
        parent = corpus.linking_page(page.id)
        origins = filter(None, (parent, corpus.linking_page(parent)) if page.paragraphs else ())
        if origin := next((it for it in origins if _is_a_copy(corpus, page, corpus.content(it))), 0):
            yield Verdict(page.id, Rule.COPIED_TEXT, origin)


def actions(corpus: Corpus, ids: Sequence[int]) -> Iterator[Verdict]:
    """Rule `action`: like most of its pattern, it is a form or a printout of the page that links to it.

    /kettle/review has a form and the kettle's name, as /teapot/review has. One such page could be a contact form, so
    the pattern's pages vote. A list's items stay, whatever they show. Such URLs that were never fetched fell to
    `barren-sample`.
    """
    for kin in grouped(ids, corpus.pattern).values():
        origins = set(map(corpus.linking_page, kin))
        if len(origins) < max(_LEAST_ORIGINS, len(kin) / _HANDFUL):
            continue
        found = [url_id for url_id in kin if _is_an_action(corpus, corpus.content(url_id))]
        if len(found) >= _MAJORITY * len(kin):
            yield from (Verdict(url_id, Rule.ACTION, corpus.linking_page(url_id)) for url_id in found)


def empty_views(corpus: Corpus, ids: Sequence[int]) -> Iterator[Verdict]:
    """Rule `empty-view`: its URL goes on from that of the page that links to it, and it adds no more than a label.

    /repo/releases has only the repository's tab bar. Other pages add the same word to their own URLs, so it is the name
    of a view, and not of an item. A number is an item's or a later page's.
    """
    for words, kin in grouped(ids, partial(_added_words, corpus)).items():
        is_a_name = len(words) <= _WORDS_OF_A_NAME and not any(map(str.isdigit, "".join(words)))
        is_usual = len(set(map(corpus.linking_page, kin))) > 1
        for page in map(corpus.content, kin if is_a_name and is_usual else ()):
            if _is_an_empty_view(corpus, page):
                yield Verdict(page.id, Rule.EMPTY_VIEW, corpus.linking_page(page.id))


def histories(corpus: Corpus, ids: Sequence[int]) -> Iterator[Verdict]:
    """Rule `history`: it has no content, and lists numbered copies of the page that links to it.

    /wiki/Kettle/history is a table that links to /wiki/Kettle/1, which was left out as a view of /wiki/Kettle.
    """
    names, result, versions = corpus.names, corpus.result, defaultdict[int, set[int]](set)
    for url_id in result.ids(Reason.VARIANT):
        if is_numbered_step(names[result.witnesses[url_id]], names[url_id]):
            versions[result.witnesses[url_id]].add(url_id)
    for url_id in (url_id for url_id in ids if corpus.linking_page(url_id) in versions):
        page, origin = map(corpus.content, (url_id, corpus.linking_page(url_id)))
        lists_versions = versions[origin.id] & (page.links - origin.links)
        if lists_versions and repeats_the_name(origin.name, page.name) and not corpus.has_content(page):
            yield Verdict(url_id, Rule.HISTORY, origin.id)


def views_of_views(corpus: Corpus, ids: Sequence[int]) -> Iterator[Verdict]:
    """Rule `view-of-a-view`: it has no content, and only pages that were left out for theirs link to it.

    /wiki/Kettle/2/diff is linked only from /wiki/Kettle/history and from old versions. An item stays, which is known
    by a name that no shorter URL has.
    """
    names, result, found = corpus.names, corpus.result, dict[int, int]()
    if not any(result.reasons[corpus.linking_page(url_id)] in _JUNK for url_id in ids):
        return iter(())
    shortest = {last_step_of(names[i]): i for i in sorted(result.ids(Reason.LISTED), key=lambda i: -len(names[i]))}
    for url_id in ids:
        parent, name = corpus.linking_page(url_id), names[url_id]
        is_behind_junk = parent in found or result.reasons[parent] in _JUNK
        words, before = set(words_of(name)), set(words_of(names[parent]))
        is_a_view = (words >= before or words <= before) if "?" in name else shortest[last_step_of(name)] != url_id
        if is_behind_junk and is_a_view and not _shows_or_finds_something(corpus, corpus.content(url_id)):
            found[url_id] = parent
    staying = [url_id for url_id in result.ids(Reason.LISTED) if url_id not in found]
    for record in takewhile(lambda _: found, map(corpus.store.record, staying)):
        staying += filter(found.pop, found.keys() & unpack(record.links if record else b""))
    return (Verdict(url_id, Rule.VIEW_OF_A_VIEW, parent) for url_id, parent in found.items())


def _is_an_action(corpus: Corpus, page: Content) -> bool:
    origin = corpus.content(corpus.linking_page(page.id))
    is_an_item = origin.is_list and all(corpus.boilerplate.is_common(block.hash) for block in origin.body)
    adds_a_form = page.blocks.fields not in (0, origin.blocks.fields)
    is_a_tool = adds_a_form or _sheds_the_menu(corpus, page, origin) or _shows_it_again(corpus, page, origin)
    return is_a_tool and not (is_an_item or corpus.has_content(page))


def _added_words(corpus: Corpus, url_id: int) -> frozenset[str]:
    return frozenset(words_of(corpus.names[url_id])).difference(words_of(corpus.names[corpus.linking_page(url_id)]))


def _is_an_empty_view(corpus: Corpus, page: Content) -> bool:
    origin = corpus.content(corpus.linking_page(page.id))
    blocks = (block for block in page.body if block.hash not in origin.marks)
    text = sum(block.size or NOTICE for block in blocks if not corpus.boilerplate.is_common(block.hash))
    has_items = any(map(corpus.result.is_worth_a_link, page.items - origin.links))
    shows_something = text > LABEL or has_items or corpus.has_own_figures(page)
    return goes_on_from(origin.name, page.name) and not shows_something


def _shows_or_finds_something(corpus: Corpus, page: Content) -> bool:
    result = corpus.result
    found_here = (item for item in page.items if result.parents[item] == page.id and corpus.has_substance(item))
    return amounts_to_content(corpus.own(page)) or any(map(result.is_worth_a_link, found_here))


def _is_a_copy(corpus: Corpus, page: Content, origin: Content) -> bool:
    shared = sum(size for block, size in page.paragraphs.items() if block in origin.marks)
    has_its_text = 2 * shared > max(sum(page.paragraphs.values()), sum(origin.paragraphs.values()))
    if not has_its_text or corpus.result.reasons[origin.id] in _HIDDEN:
        return False
    own, words, before = corpus.own(page, origin.marks), words_of(page.name), words_of(origin.name)
    pattern, origin_pattern = corpus.pattern(page.id), corpus.pattern(origin.id)
    shared_names = set(words).intersection(before).difference(words_of(f"{pattern}{origin_pattern}"))
    is_named_after_it = (shared_names or repeats_the_name(origin.name, page.name)) and len(words) >= len(before)
    has_its_own = 0 in own or sum(own) > NOTICE  # a picture has the size 0
    if has_its_own or pattern is origin_pattern or not is_named_after_it:
        return False
    return not _is_a_mirror(corpus, page, origin)


def _shows_it_again(corpus: Corpus, page: Content, origin: Content) -> bool:
    """Under a longer URL, it has all that sets the origin apart from other pages, as a comparison does."""
    particulars = {block.hash for block in origin.body if not corpus.boilerplate.is_common(block.hash)}
    return bool(particulars) and particulars <= page.marks and len(words_of(page.name)) > len(words_of(origin.name))


def _sheds_the_menu(corpus: Corpus, page: Content, origin: Content) -> bool:
    """It lacks the site's menu, which the origin has, and has none of its own, as another section would."""
    menu = corpus.boilerplate.menu
    has_menu, had_menu = (2 * len(menu & it.links) >= len(menu) for it in (page, origin))
    return had_menu > has_menu and len(page.items - origin.links) <= 1


def _is_a_mirror(corpus: Corpus, page: Content, origin: Content) -> bool:
    """It has its own links to what the origin links to."""
    names = corpus.names
    others = (names[link] for link in page.links - origin.links if not page.name.startswith(names[link]))
    mirrored = set(map(last_step_of, others)).intersection(last_step_of(names[link]) for link in origin.links)
    return len(mirrored - {last_step_of(origin.name)}) >= _MIRRORED_LINKS or page.page.language != origin.page.language
