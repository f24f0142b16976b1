"""The media types that can be listed, and what a video's address says of its type."""

import re
from functools import lru_cache

HTML_TYPES = frozenset({"text/html", "application/xhtml+xml"})
DOCUMENT_TYPES = frozenset(
    {
        "application/pdf",
        "application/rtf",
        "text/rtf",
        "application/msword",
        "application/vnd.ms-excel",
        "application/vnd.ms-powerpoint",
        "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        "application/vnd.openxmlformats-officedocument.presentationml.presentation",
        "application/vnd.oasis.opendocument.text",
        "application/vnd.oasis.opendocument.spreadsheet",
        "application/vnd.oasis.opendocument.presentation",
    }
)
is_video_file = re.compile(r"[^?]*\.(?:mp4|m4v|mov|webm|og[gv]|mkv|avi|wmv|mpe?g|3gp|m3u8|mpd)(?:\?|$)", re.I).match
_PLAYER = re.compile(
    r"//(?:\w+\.)?(?:youtube\.com|youtube-nocookie\.com|youtu\.be|vimeo\.com|dailymotion\.com)/|/embed(?:/|$)|\.html?$",
    re.IGNORECASE,
)


def is_player(url: str) -> bool:
    """Whether the address is plainly that of a page which plays a video, and not of the video's file."""
    return bool(_PLAYER.search(url.partition("?")[0])) and not is_video_file(url)


@lru_cache(maxsize=64)
def media_type_of(content_type: str) -> str:
    name = content_type.replace(",", ";").partition(";")[0].strip().lower()
    return name.encode("ascii", "replace").decode()[:100]
