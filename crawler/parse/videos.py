"""The videos of a page. JSON-LD, <video> and Open Graph often describe the same one, each in part."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice

from msgspec.structs import asdict, replace
from selectolax.lexbor import LexborNode

from crawler.parse.dates import stated_date
from crawler.parse.document import Document, parent_tag
from crawler.parse.json_ld import Item, is_a, string_of, text_of, with_nested
from crawler.parse.kinds import is_player, is_video_file
from crawler.parse.page import Clip
from crawler.parse.pictures import picture_source

_MAX_DESCRIPTIONS = 300  # each is compared with all the others
_NUMBER = r"(\d{1,9}(?:\.\d+)?)"
_ISO_DURATION = re.compile(rf"P(?:0+Y)?(?:0+M)?(?:{_NUMBER}D)?T?(?:{_NUMBER}H)?(?:{_NUMBER}M)?(?:{_NUMBER}S)?", re.I)
_CLOCK_DURATION = re.compile(rf"()(?:(?:{_NUMBER}:)?{_NUMBER}:)?{_NUMBER}")


@dataclass
class _Sighting:
    """One description of a video."""

    clip: Clip
    sources: set[str]  # the same video in each of its formats
    defaults: Clip  # what the page says of itself, to be used last

    def is_of_same_video(self, other: "_Sighting") -> bool:
        one, two = self.clip, other.clip
        alike = sum(bool(a) and a == b for a, b in ((one.title, two.title), (one.thumbnail, two.thumbnail)))
        rivals = (one.content and two.content) or (one.player and two.player)
        return not self.sources.isdisjoint(other.sources) or (alike > 0 and not rivals)


class VideoReader:
    """Collects a page's descriptions of videos, and merges those of the same one."""

    def __init__(self, meta: Mapping[str, str], title: str, name_of: Callable[[str], str]) -> None:
        """`name_of` gives an href's name, or "" if it has none or is the page itself."""
        self._meta, self._name_of = meta, name_of
        description = meta.get("og:description") or meta.get("description")
        self._of_the_page = Clip(title=text_of(meta.get("og:title") or title), description=text_of(description))

    def clips(self, document: Document, items: list[Item]) -> tuple[Clip, ...]:
        sightings = chain(
            (self._from_json_ld(item) for item in with_nested(items) if is_a(item, "VideoObject")),
            (self._from_element(node) for node in document.elements["video"] if not _is_decoration(node)),
            self._from_open_graph(),
        )
        videos: list[_Sighting] = []
        for new in islice(sightings, _MAX_DESCRIPTIONS):
            if known := next(filter(new.is_of_same_video, videos), None):
                known.clip, known.defaults = _filled(known.clip, new.clip), _filled(known.defaults, new.defaults)
                known.sources |= new.sources
            elif new.sources or new.clip.title:
                videos.append(new)
        return tuple(_with_true_player(_filled(video.clip, video.defaults)) for video in videos)

    def _from_json_ld(self, item: Item) -> _Sighting:
        thumbnail = item.get("thumbnailUrl") or item.get("thumbnail") or item.get("image")
        clip = Clip(
            thumbnail=self._name_of(string_of(thumbnail)),
            title=text_of(item.get("name") or item.get("headline")),
            description=text_of(item.get("description")),
            content=self._name_of(string_of(item.get("contentUrl") or item.get("contentURL"))),
            player=self._name_of(string_of(item.get("embedUrl") or item.get("embedURL"))),
            seconds=seconds_of(string_of(item.get("duration"))),
            published=stated_date(item.get("uploadDate") or item.get("datePublished")) or "",
        )
        return _Sighting(clip, {clip.content, clip.player} - {""}, Clip())

    def _from_element(self, video: LexborNode) -> _Sighting:
        hrefs = (picture_source(node) or "" for node in (video, *video.css("source")))
        sources = list(filter(None, map(self._name_of, hrefs)))
        caption = video.parent.css_first("figcaption") if video.parent and parent_tag(video) == "figure" else None
        clip = Clip(
            thumbnail=self._name_of(video.attrs.get("poster") or video.attrs.get("data-poster") or ""),
            title=text_of(video.attrs.get("title") or video.attrs.get("aria-label")),
            description=text_of(caption and caption.text()),
            content=next(iter(sources), ""),
        )
        return _Sighting(clip, set(sources), self._of_the_page)

    def _from_open_graph(self) -> Iterator[_Sighting]:
        meta = self._meta.get
        hrefs = (meta(f"og:video{suffix}", "") for suffix in (":secure_url", "", ":url"))
        if not (sources := list(filter(None, map(self._name_of, hrefs)))):
            return
        source = sources[0]
        is_file = meta("og:video:type", "").startswith("video/") or is_video_file(source)
        clip = Clip(
            thumbnail=self._name_of(meta("og:video:image") or meta("og:image") or meta("og:image:url", "")),
            title=text_of(meta("og:title")),
            content=source if is_file else "",
            player="" if is_file else source,
            seconds=seconds_of(meta("video:duration") or meta("og:video:duration", "")),
            published=stated_date(meta("video:release_date")) or "",
        )
        yield _Sighting(clip, set(sources), self._of_the_page)


def seconds_of(duration: str) -> int:
    """From PT1M30S, 1:30 or 90. 0 if it is none of these."""
    match = _ISO_DURATION.fullmatch(duration.strip()) or _CLOCK_DURATION.fullmatch(duration.strip())
    units = zip(match.groups(), (86_400, 3600, 60, 1), strict=True) if match else ()
    return round(sum(float(amount or 0) * seconds for amount, seconds in units))


def _is_decoration(video: LexborNode) -> bool:
    """A moving background, or a stand-in for a GIF."""
    return "autoplay" in video.attrs and "loop" in video.attrs and "controls" not in video.attrs


def _with_true_player(clip: Clip) -> Clip:
    """The clip with its player's page in the right field. Sites often give that page as the video's file."""
    return replace(clip, content="", player=clip.player or clip.content) if is_player(clip.content) else clip


def _filled(clip: Clip, other: Clip) -> Clip:
    return replace(other, **{name: value for name, value in asdict(clip).items() if value})
