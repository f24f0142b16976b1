"""Element names: which namespace a tag is in, or was meant to be in."""

from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

SITEMAP = "http://www.sitemaps.org/schemas/sitemap/0.9"
EXTENSIONS = {
    "image": "http://www.google.com/schemas/sitemap-image/1.1",
    "video": "http://www.google.com/schemas/sitemap-video/1.1",
    "news": "http://www.google.com/schemas/sitemap-news/0.9",
    "xhtml": "http://www.w3.org/1999/xhtml",
}
OUR_MARK = "<!-- Written by sitemap-crawler"  # at the top of an index, so that we know it again with no state
FOREIGN = "other:"  # stands for the prefix of anybody else's extension
_PREFIXES = {uri: prefix for prefix, uri in EXTENSIONS.items()}
_MAX_CACHED_NAMES = 1_000


def declarations(attributes: Mapping[str, str]) -> dict[str, str]:
    """The namespace of each prefix that these attributes declare. The default one's prefix is empty."""
    return {name[6:]: uri for name, uri in attributes.items() if name.startswith("xmlns")}


@dataclass
class Names(dict[str, str]):
    """Maps a tag as written to its usual name, under the namespace declarations in force at one place."""

    report: Callable[[str, str], None]
    is_feed: bool  # feeds have several namespaces, and capitals in their tags
    root_uri: str = ""  # right or wrong, the root's namespace is the one that its entries are in
    uris: ChainMap[str, str] = field(default_factory=lambda: ChainMap({"": ""}))

    def within(self, attributes: Mapping[str, str]) -> "Names":
        """The names inside an element that has these attributes."""
        declared = declarations(attributes)
        return replace(self, uris=self.uris.new_child(declared)) if declared else self

    def __missing__(self, tag: str) -> str:
        name = self._resolve(tag)
        if name != name.lower() and not self.is_feed and not name.startswith(FOREIGN):
            self.report("invalid-element", f"<{tag}> must be in lower case.")
        if len(self) < _MAX_CACHED_NAMES:
            self[tag] = name.lower()
        return name.lower()

    def _resolve(self, tag: str) -> str:
        prefix, _, local = tag.rpartition(":")
        uri = self.uris.get(prefix)
        if uri is None:
            self.report("malformed-xml", f"The prefix {prefix}: is not declared with xmlns:{prefix}.")
            return tag
        if uri in _PREFIXES:
            return f"{_PREFIXES[uri]}:{local}"
        if uri not in ("", SITEMAP, self.root_uri) and prefix not in EXTENSIONS:
            return f"{FOREIGN}{local}"
        expected = EXTENSIONS.get(prefix, SITEMAP)
        if uri != expected and not self.is_feed:
            self.report("wrong-namespace", f"The namespace is {uri or 'missing'}; it must be {expected}.")
        return tag if prefix in EXTENSIONS else local
