"""The site's script files, and what their code says of a page's links before any of it is run."""

import asyncio
from collections.abc import Callable, Iterable

from crawler.fetch.conditional import Validators
from crawler.parse.scripts import LEAST_TABLE, Code, Scripts, read_code
from crawler.render.needs import BrowserNeeds, ScriptFile, path_of
from crawler.render.relay import Relay
from crawler.urls.resolve import Resolver
from crawler.urls.site import Site

_MAX_FILES = 200
_UNREAD = ScriptFile(Code(loads=True))  # it could do anything
_PAGE_FILES = (".html", ".htm")  # any other address in a script may be an action, or a route that nothing shows


class ScriptFiles:
    """The site's script files, each asked for once in a run, and conditionally."""

    def __init__(self, needs: BrowserNeeds, relay: Relay, site: Site) -> None:
        self._needs, self._files, self._relay = needs, needs.files, relay
        self._origin, self._resolver = site.origin, Resolver(site)
        self._asked: set[str] = set()

    async def read(self, names: Iterable[str]) -> bool:
        """Returns whether one that could add links was edited."""
        by_path = {path_of(name): name for name in names}
        paths = sorted(by_path.keys() - self._asked)[: _MAX_FILES - len(self._asked)]
        self._asked.update(paths)
        if is_edited := any(await asyncio.gather(*(self._read_one(by_path[path]) for path in paths))):
            self._needs.lookalikes.clear()
        return is_edited

    async def are_unchanged(self) -> bool:
        return not await self.read([file.name or path for path, file in self._files.items()])

    def keep_only(self, names: Iterable[str]) -> None:
        for path in self._files.keys() - set(map(path_of, names)):
            del self._files[path]

    def sizes(self, scripts: Scripts) -> list[int]:
        """They change with an edit, and stay through a deploy that only gives the files new names."""
        return [self._file(name).size for name in scripts.files]

    def evidence(self, page: str, scripts: Scripts, is_known: Callable[[str], bool]) -> "Evidence":
        """What the scripts of a page say. `is_known` tells whether the walk has seen a name."""
        pieces = {name: self._file(name).code for name in scripts.files} | {page: scripts.inline}
        evidence = Evidence(pieces.values())
        for name, code in pieces.items():
            # Code does not say whether an address is relative to the page or to the script.
            readings = [self._resolver.targets(self._url_of(base), code.addresses) for base in (page, name)]
            addresses = max(readings, key=lambda names: sum(map(is_known, names)))
            evidence.add(addresses, [address for address in addresses if not is_known(address)])
        return evidence

    async def _read_one(self, name: str) -> bool:
        old = self._files.get(path_of(name))
        response = await self._relay.get(self._url_of(name), old.validators if old else None)
        if response.outcome.status == 304:
            return False
        if response.outcome.unknown:
            self._files.setdefault(path_of(name), ScriptFile(Code(), name=name))
            return False
        code = read_code(response.body.decode("latin-1")) if response.outcome.status == 200 else Code()
        size = len(response.body) if code != Code() else 0
        self._files[path_of(name)] = ScriptFile(code, size, Validators.of(response.headers), name)
        return old is not None and size != old.size

    def _file(self, name: str) -> ScriptFile:
        return self._files.get(path_of(name), _UNREAD)

    def _url_of(self, name: str) -> str:
        return self._origin + name if name.startswith("/") else name


class Evidence:
    """The signs that a page's scripts add links, set against the URLs that the walk has seen."""

    def __init__(self, pieces: Iterable[Code]) -> None:
        code = Code.of_all(pieces)
        self.loads, self._writes_links, self._has_table = code.loads, code.writes_links, False
        self.unseen: list[str] = []  # the addresses that they name and the walk has not met
        self.menu: list[str] = []  # those of them that are pages of a menu, and need no browser

    def add(self, addresses: list[str], unseen: list[str]) -> None:
        """Those of one script. A table of them that is mostly the site's pages is its menu, so the rest are too."""
        self.unseen += unseen
        if self._writes_links and len(addresses) >= LEAST_TABLE:
            self._has_table = True
            if 2 * len(unseen) < len(addresses):
                self.menu += [name for name in unseen if name.endswith(_PAGE_FILES)]

    @property
    def could_add_links(self) -> bool:
        """A menu that is made from a table adds nothing if the walk has seen all of the table."""
        return self.loads or (bool(self.unseen) if self._has_table else self._writes_links)
