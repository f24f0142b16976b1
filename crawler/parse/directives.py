"""What a page asks of robots, in meta tags and in its X-Robots-Tag, Link and Refresh headers."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from crawler.parse.dates import stated_date, timestamp_of

_RULES_WITH_A_VALUE = ("unavailable_after", "max-snippet", "max-image-preview", "max-video-preview")
_AGENT = re.compile(r"(?:^|,)\s*([A-Za-z][\w-]*)\s*:")
_UNAVAILABLE = re.compile(r"unavailable_after\s*:\s*((?:[a-z]+,)?[^,]+)", re.IGNORECASE)
_VALUED_RULE = re.compile(r"(?<![\w-])[\w-]++\s*:\s*[\w-]*")  # only from a word's start, or a long one takes hours
_HEADER_LINK = re.compile(r'<([^<>]*)>((?:[^,"<]|"[^"]*")*)')
_HEADER_PARAM = re.compile(r';\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^;\s]*))')
_REFRESH = re.compile(r"\s*([\d.]+)\s*[;,\s]\s*(?:url\s*=\s*)?(.+)", re.IGNORECASE | re.DOTALL)


@dataclass(slots=True)
class Directives:
    """The robots directives of one response that address any of `agents`."""

    agents: Collection[str]
    noindex: bool = False
    nofollow: bool = False
    noimageindex: bool = False
    not_for_news: bool = False
    unavailable_after: float | None = None

    def read_meta(self, name: str, content: str) -> None:
        if self._addresses_us(name):
            self._read(content)
        elif name == "googlebot-news":
            (news := Directives(self.agents))._read(content)
            self.not_for_news |= news.noindex

    def read_header(self, value: str) -> None:
        agent, start = "robots", 0
        for match in _AGENT.finditer(value):
            if match[1].lower() not in _RULES_WITH_A_VALUE:
                self.read_meta(agent, value[start : match.start()])
                agent, start = match[1].lower(), match.end()
        self.read_meta(agent, value[start:])

    def _addresses_us(self, name: str) -> bool:
        return name in ("robots", "googlebot") or name in self.agents

    def _read(self, rules: str) -> None:
        if (until := _UNAVAILABLE.search(rules)) and (date := stated_date(until[1])):
            self.unavailable_after = timestamp_of(date)
        words = re.findall(r"[\w-]+", _VALUED_RULE.sub("", rules.lower()))
        self.noindex |= "noindex" in words or "none" in words
        self.nofollow |= "nofollow" in words or "none" in words
        self.noimageindex |= "noimageindex" in words


def header_links(values: Iterable[str]) -> Iterator[dict[str, str | None]]:
    """The links of `Link` headers, in the shape of a <link>'s attributes."""
    for value in values:
        for href, params in _HEADER_LINK.findall(value):
            named = {name.lower(): quoted or bare for name, quoted, bare in _HEADER_PARAM.findall(params)}
            yield {**named, "href": href}


def refresh_of(content: str) -> tuple[int, str] | None:
    """A refresh's delay in whole seconds, and its href."""
    if not (match := _REFRESH.match(content)):
        return None
    href = match[2].strip()
    if href[:1] in ("'", '"'):
        href = href[1:].partition(href[0])[0]
    return int(match[1].partition(".")[0][-9:] or 0), href
