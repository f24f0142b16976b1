"""A walk's pages sorted into kinds, and what their scripts say of each kind before any is run."""

import asyncio
from bisect import insort
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from crawler.fetch.conditional import Validators
from crawler.parse.scripts import LEAST_TABLE, Code, Scripts, read_code
from crawler.render.needs import BrowserNeeds, ScriptFile, kind_of, path_of
from crawler.render.relay import Relay
from crawler.store.crawl_result import Reason
from crawler.store.view import View
from crawler.urls.resolve import absolute
from crawler.urls.site import Site

_CANDIDATES = 6
_SAMPLE_OF_A_KIND = 3  # until one of its pages has proved to need the browser
_MOST_PROOF = 8
_MAX_FILES = 200
_JUNK = (Reason.VARIANT, Reason.TRAP, Reason.NOT_FOUND)
_HOLLOW = (Reason.EMPTY, Reason.SOFT_404)


@dataclass
class Kind:
    """The pages that `kind_of` gives one key."""

    key: int
    scripts: Scripts
    size: int = 0
    needy: dict[str, int | None] = field(default_factory=dict)  # known to need the browser, with the links they gained
    # The start page, then those with most links. One that is slow to render comes last.
    candidates: list[tuple[bool, int, int, str]] = field(default_factory=list)
    junk: list[str] = field(default_factory=list)

    @property
    def is_needy(self) -> bool:
        """One needy page may hold a menu that all have. A large kind takes hours to render, so it needs more proof."""
        return len(self.needy) >= min(2 + self.size // 100, _MOST_PROOF)

    @property
    def example(self) -> str:
        return self.candidates[0][-1]


def kinds_of(view: View, needs: BrowserNeeds, max_depth: int | None) -> tuple[list[Kind], dict[str, str]]:
    """The kinds of page that have scripts; and the pages whose scripts did not run to their end, with the cause."""
    kinds: dict[int, Kind] = {}
    lacking, result = {}, view.result
    for url_id, record in view.store.records():
        page, reason = record.page, result.reason(url_id)
        if not (page and (page.scripts or page.lacks_links) and (reason.was_fetched or reason is Reason.TRAP)):
            continue
        name, depth = view.store.names[url_id], result.depths[url_id]
        # A hollow page may be a list that scripts fill, unless it is a form or a filter.
        is_junk = reason in _JUNK or (reason in _HOLLOW and ("?" in name or bool(page.blocks and page.blocks.fields)))
        if page.lacks_links and not is_junk:
            lacking[name] = page.lacks_links
        if not page.scripts or page.rendered or depth == max_depth:
            continue
        key = kind_of(name, page.scripts)
        kind = kinds.get(key) or kinds.setdefault(key, Kind(key, page.scripts))
        if is_junk and name not in needs.pages:
            kind.junk.append(name)
            continue
        kind.size += 1
        if name in needs.pages:
            kind.needy[name] = page.added_links
        elif not (record.location or record.trouble or (depth and url_id in result.successors)):
            insort(kind.candidates, (depth > 0, page.scripts.bulk, -len(record.links), name))
            del kind.candidates[_CANDIDATES:]
            if kind.example == name:
                kind.scripts = page.scripts
    return list(kinds.values()), lacking


def sample_of(kinds: Iterable[Kind], size: int) -> dict[str, Kind]:
    """By name: first a page for each set of scripts, then one for each kind, then more of each."""
    alike = Counter[tuple[str, ...]]()
    turns = []
    for kind in sorted(kinds, key=lambda kind: kind.candidates[0]):
        files = tuple(map(path_of, kind.scripts.files))
        alike[files] += 1
        for turn, rank in enumerate(kind.candidates if kind.needy else kind.candidates[:_SAMPLE_OF_A_KIND]):
            turns.append((turn, alike[files], rank, kind))
    return {rank[-1]: kind for *_, rank, kind in sorted(turns)[:size]}


class Sources:
    """The site's script files, each asked for once in a run, and conditionally."""

    def __init__(self, files: dict[str, ScriptFile], relay: Relay, site: Site) -> None:
        self._files, self._relay, self._site = files, relay, site
        self._read: set[str] = set()

    async def read(self, kinds: Iterable[Kind]) -> bool:
        """Returns whether one that could add links was edited."""
        names = {path_of(name): name for kind in kinds for name in kind.scripts.files}
        unread = sorted(names.keys() - self._read)[: _MAX_FILES - len(self._read)]
        self._read.update(unread)
        return any(await asyncio.gather(*(self._read_one(path, names[path]) for path in unread)))

    def forget_unused(self) -> None:
        for path in self._files.keys() - self._read:
            del self._files[path]

    def could_add_links(self, kind: Kind, view: View) -> bool:
        code = self._code_of(kind)
        if any(piece.loads for piece in code):
            return True
        if not any(piece.writes_links for piece in code):
            return False
        # A menu that is made from a table of addresses adds nothing if the walk has seen them all.
        return all(len(piece.addresses) < LEAST_TABLE for piece in code) or bool(self.unseen_address(kind, view))

    def unseen_address(self, kind: Kind, view: View) -> str | None:
        """One that the scripts name. Code does not say whether it is relative to the page or to the script."""
        bases = [self._url_of(name) for name in (kind.example, *kind.scripts.files)]
        for address in (address for piece in self._code_of(kind) for address in piece.addresses):
            names = (self._site.name_of(absolute(base, address) or base) for base in bases)
            if not any(view.result.reason(view.store.find(name) or 0) for name in names):
                return address
        return None

    async def _read_one(self, path: str, name: str) -> bool:
        old = self._files.get(path)
        response = await self._relay.get(self._url_of(name), old.validators if old else None)
        if response.outcome.status == 304 or response.outcome.unknown:
            return False
        code = read_code(response.body.decode("latin-1")) if response.outcome.status == 200 else Code()
        size = len(response.body) if code != Code() else 0
        self._files[path] = ScriptFile(code, size, Validators.of(response.headers))
        return old is not None and size != old.size

    def _code_of(self, kind: Kind) -> list[Code]:
        paths = list(map(path_of, kind.scripts.files))
        unread = [Code(loads=True) for path in paths if path not in self._read]
        return [kind.scripts.inline, *unread, *(self._files[path].code for path in paths if path in self._files)]

    def _url_of(self, name: str) -> str:
        return self._site.origin + name if name.startswith("/") else name
