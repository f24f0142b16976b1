"""Empty pages: those that have only a notice where others of their kind have items or text."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from crawler.content.boilerplate import FEW, MANY, SENTENCE_BYTES, Boilerplate, Content
from crawler.parse.blocks import shown_blocks

_SEVERAL = 5  # pages; if they share a title, a few will do
_LONGEST_NOTICE = 400  # bytes
_SAMPLE = 200


def empty_pages(site: Boilerplate, kin: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each empty one among these pages of one kind, with one that is not."""
    members, hollow = set(kin), {page.id for page in map(site.content, kin) if _is_hollow(site, page)}

    def items_of(page: Content) -> int:
        """A hash of its links, but for those to its neighbours and the way back. 0 if it has no others."""
        near = {link for link in page.links if -link in members}
        links = page.links - (near if len(near) < FEW else {link for link in near if -link in hollow})
        links = frozenset(link for link in links if site.result.is_worth_a_link(-link)) - {-site.linking_page(page.id)}
        return hash(links) if links else 0

    items = {url_id: items_of(site.content(url_id)) for url_id in kin if url_id in hollow}
    lists = Counter(items.values())
    if not (full := [i for i in kin if i not in hollow or (items[i] and lists[items[i]] == 1)]):
        return
    usual = set[int]().union(*(site.content(url_id).marks for url_id in full[:: len(full) // _SAMPLE + 1]))
    alike, bare = defaultdict(list), 0
    for page in map(site.content, items):
        parent = site.linking_page(page.id)
        is_above = parent not in members and site.result.is_worth_a_link(parent)
        above = site.content(parent).marks if is_above else frozenset()
        new = (
            (block, form, size) for block, form, size in shown_blocks(page.blocks) if usual.isdisjoint((block, form))
        )
        notice = {
            form if site.is_rare(block) else block: size  # "Index of /a" echoes a URL, as the page above it does
            for block, form, size in new
            if not (site.is_rare(block) and form in above)
        }
        bare += not notice and (lists[items[page.id]] > 1 or not items[page.id])
        is_short = len(notice) <= FEW or page.blocks.fields != site.content(full[0]).blocks.fields  # or a login
        if is_short and SENTENCE_BYTES <= sum(notice.values()) < _LONGEST_NOTICE:
            least = MANY if 0 in notice.values() else _SEVERAL
            alike[frozenset(notice), items[page.id], least].append(page.id)
    groups = [
        ids for (_, _, least), ids in alike.items() if len(ids) >= least - 2 * site.share_a_title(ids[0], ids[-1])
    ]
    others = bare + sum(len(ids) for ids in alike.values() if len(ids) > 1 and ids not in groups)
    found = sum(map(len, groups))
    has_text_rarely = _SEVERAL * len(full) < found and not any(items_of(site.content(url_id)) for url_id in full)
    groups = [ids for ids in groups if not has_text_rarely or site.share_a_title(ids[0], ids[-1])]
    if len(groups) <= FEW and others <= found:  # else the notices are what content this kind has
        yield from ((url_id, full[0]) for ids in groups if not site.are_indexes(ids) for url_id in ids)


def _is_hollow(site: Boilerplate, page: Content) -> bool:
    varies = any(site.counts[block] < site.forms[form] for block, form, _ in page.body)
    echoes = sum(site.is_rare(block) for block, _, _ in page.body)
    return not (site.own(page) or echoes > 1 or (varies and site.counts[page.blocks.numbers] <= _SEVERAL))
