"""robots.txt, by RFC 9309, with Crawl-delay, Sitemap and Clean-param."""

import re
from collections.abc import Iterator, Sequence

from w3lib.encoding import html_to_unicode

from crawler.urls.patterns import Glob, with_plain_signs
from crawler.version import PRODUCT_TOKEN

MAX_ROBOTS_BYTES = 512 * 1024

# What is left of a mangled byte-order mark may come first.
_LINE = re.compile(r"[\s\ufffd\xef\xbb\xbf]*([A-Za-z]+(?:[-_ ]agent|-[A-Za-z]+)?)(?:\s*:|\s)\s*(.*)", re.IGNORECASE)
_AGENT_NAME = re.compile(r"\*(?!\S)|[\w-]*", re.ASCII)  # with digits, or Shop24bot would be Shop
_MARKUP = re.compile(rb"[^\w<#]*+<")
_SECONDS = re.compile(r"\d*\.?\d+")
# Google forgives these, so a site's owner may never have noticed them.
_MISSPELT = {
    **dict.fromkeys(("useragent", "user agent", "user_agent"), "user-agent"),
    **dict.fromkeys(("dissallow", "dissalow", "disalow", "diasllow", "disallaw"), "disallow"),
    "site-map": "sitemap",
}
_CLUE_CHARS = 5
_FEW_CLUES = 200  # looking for each of these is quicker than slicing the target

Lines = list[tuple[str, str]]


class Robots:
    """A parsed robots.txt: the rules for one agent, and the sitemaps that it declares."""

    def __init__(self, content: bytes = b"", agents: Sequence[str] = (PRODUCT_TOKEN,)) -> None:
        """Keep the rules for the first of `agents` that has any, else those for everybody."""
        self.content = content
        self.sitemaps: list[str] = []
        self.clean_params: list[tuple[str, str]] = []
        self.delay_seconds = 0.0
        # Each rule is filed under a few characters that a target must hold, so a check tries only a few rules.
        self._rules: dict[str, list[tuple[Glob, bool]]] = {}
        groups = self._read_groups(content)
        mine = next((groups[name] for name in (*map(str.lower, agents), "*") if name in groups), {})
        for key, value in (line for group in mine.values() for line in group):
            if key == "crawl-delay":
                if seconds := _SECONDS.match(value.replace(",", ".")):
                    self.delay_seconds = max(self.delay_seconds, float(seconds[0]))
            elif value:
                glob = Glob(value)
                rarest = min(_clues_of(glob), key=lambda clue: len(self._rules.get(clue, ())))
                self._rules.setdefault(rarest, []).append((glob, key == "allow"))
        self._clue_lengths = set(map(len, self._rules))

    def allows(self, target: str) -> bool:
        if not self._rules or target == "/robots.txt":
            return True
        target = with_plain_signs(target)
        if len(self._rules) <= _FEW_CLUES:
            clues = {clue for clue in self._rules if clue in target}
        else:
            clues = self._rules.keys() & {clue for length in self._clue_lengths for clue in _slices(target, length)}
        rules = (rule for clue in clues for rule in self._rules[clue])
        matching = ((glob.length, allowed) for glob, allowed in rules if glob.matches(target))
        return max(matching, default=(0, True))[1]  # the longest rule wins, and Allow wins a tie

    def _read_groups(self, content: bytes) -> dict[str, dict[int, Lines]]:
        """Each agent's runs of lines, by identity, so that naming it again adds no work."""
        groups: dict[str, dict[int, Lines]] = {}
        group: Lines = []
        delays: Lines = []
        previous = ""
        for key, value in _records(content):
            if key == "user-agent":
                # Only a rule ends a group, but a delay is meant just for the agents right above it.
                if group or not groups:
                    group = []
                if previous != key:
                    delays = []
                name = _AGENT_NAME.findall(value)[0].lower()
                groups.setdefault(name, {}).update({id(group): group, id(delays): delays})
            elif key in ("allow", "disallow"):
                group.append((key, value))
            elif key == "crawl-delay":
                delays.append((key, value))
            elif key == "sitemap" and value:
                self.sitemaps.append(value)
            elif key == "clean-param" and value:
                names, *paths = value.split()
                self.clean_params += [(name, paths[0] if paths else "/") for name in names.split("&")]
            previous = key
        return groups


def agent_tokens(user_agent: str) -> tuple[str, ...]:
    """The names under which robots.txt may address us: the one that a user has chosen first."""
    chosen = re.search(r"compatible; ([\w-]+)", user_agent) or re.match(r"[\w-]+", user_agent)
    name = chosen[chosen.lastindex or 0].lower() if chosen else PRODUCT_TOKEN
    return (PRODUCT_TOKEN,) if name in (PRODUCT_TOKEN, "mozilla") else (name, PRODUCT_TOKEN)


def is_page_without_rules(content: bytes) -> bool:
    """HTML that came in the file's place. Rules that a server has wrapped in markup still count."""
    keys = (key for key, _ in _records(content))
    return bool(_MARKUP.match(content)) and {"user-agent", "sitemap", "clean-param"}.isdisjoint(keys)


def _clues_of(glob: Glob) -> list[str]:
    pieces = (glob.prefix, *glob.pieces)
    return [clue for piece in pieces if piece for clue in _slices(piece, _CLUE_CHARS) or [piece]] or [""]


def _slices(text: str, length: int) -> list[str]:
    return [text[start : start + length] for start in range(len(text) - length + 1)]


def _records(content: bytes) -> Iterator[tuple[str, str]]:
    text = html_to_unicode("text/plain; charset=utf-8", content[:MAX_ROBOTS_BYTES])[1]
    lines = re.split(r"[\r\n]+", text)
    if len(content) >= MAX_ROBOTS_BYTES:
        lines.pop()  # half a rule would forbid more than the whole one
    for line in lines:
        if record := _LINE.match(line.partition("#")[0]):
            key = record[1].lower()
            yield _MISSPELT.get(key, key), record[2].strip()
