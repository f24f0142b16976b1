"""The site map for people: one HTML page without scripts, whose folders fold."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from math import ceil
from statistics import mode
from urllib.parse import unquote, urlsplit

from crawler.sitemap.entry import Entry
from crawler.sitemap.writer.form import Form, Row, printable

PAGE = """\
<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title lang="en">{title}</title>
<style>
:root {{ color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere }}
body {{ max-width: 64rem; margin: 2rem auto; padding: 0 1rem }}
nav {{ columns: 12rem; padding: 1rem; border-radius: .5rem; background: #8881 }}
nav p, ul {{ margin: 0 }}
ul {{ columns: 18rem; padding: .5rem 0; list-style: none }}
li {{ padding: .15rem 0; break-inside: avoid }}
h2 {{ display: inline }}
small {{ opacity: .7 }}
summary {{ padding: .2rem 0; cursor: pointer }}
main > details > summary {{ margin-top: 1rem; border-bottom: 1px solid #8886 }}
details > div {{ margin-inline-start: 1.1rem; scroll-margin-top: 4rem }}
@media print {{ ::details-content {{ content-visibility: visible }} }}
</style>
</head>
<body>
<main>
<h1 lang="en">{title}</h1>
{body}</main>
</body>
</html>
"""
MAX_DEPTH = 8  # of folders within folders
MIN_SUBFOLDER = 6  # fewer pages are not worth a click
MAX_LINES = 100  # a longer list is cut into ranges, like the volumes of a dictionary
MAX_RANGES = 25
OPEN_LINES = 300  # about how many show before anything is unfolded

_SEPARATOR = r"\s[-\u2013\u2014·•»«\u203a\u2039<>/~:]+\s|\s?[|\uff5c]\s?|:\s|\s[\[(]|(?<![ -~])[-_]"
_LAST_PART = re.compile(rf"^(?P<rest>.*\S)(?:{_SEPARATOR})(?P<name>.+)")
_FIRST_PART = re.compile(rf"^(?P<name>.+?)(?:{_SEPARATOR})(?P<rest>.+)")
_INDEX_FILE = re.compile(r"/(?:index|default)\.(?:s?html?|php|aspx?)$", re.IGNORECASE)  # it is its folder's own page
_WORD = re.compile(r"[\w\u0300-\u1dff]{1,32}")  # with the marks that \w lacks; a script without spaces has long runs
_LANGUAGE = re.compile(r"[A-Za-z0-9-]+")
_GUIDE_CHARS = 48  # of the words that begin a range


@dataclass
class Page:
    """One link of the HTML site map."""

    loc: str
    title: str
    language: str  # empty where it is that of the whole site
    steps: list[str]  # the host, then the parts of the path

    @property
    def label(self) -> str:
        return self.title or unquote(self.loc.partition("//")[2])

    @property
    def path(self) -> str:
        return "/" + unquote(self.loc.partition("//")[2].partition("/")[2])


@dataclass
class Fold:
    """A folder, or a range of a long list."""

    label: str
    pages: list[Page]
    folds: list["Fold"]
    path: str = ""

    @property
    def count(self) -> int:
        return len(self.pages) + sum(fold.count for fold in self.folds)


class Webpage(Form):
    """A sitemap in the form of an HTML page.

    Pages are arranged only once all are known, so a record is just the language and the title.
    """

    has_limits = False

    def record(self, entry: Entry) -> bytes:
        language = "".join(_LANGUAGE.findall((entry.language or "").replace("_", "-"))[:1])
        return " ".join([language, *printable(entry.title or "").split()]).encode()

    def document(self, rows: Sequence[Row]) -> bytes:
        pages = [_page(loc, record) for loc, record in sorted(rows)]
        language = mode([page.language for page in pages] or [""])
        for page in pages:
            page.language = "" if page.language == language else page.language
        site = _folder(pages, 0, smallest=1)
        room = OPEN_LINES / (len(site.folds) or 1)
        small = len(pages) <= OPEN_LINES
        body = [_contents(site.folds), _list(site.pages)]
        for number, fold in enumerate(site.folds, 1):
            heading = f'<h2 dir="auto">{_text(fold.label)}</h2>'
            is_open = small or len(fold.pages) + len(fold.folds) <= room
            body.append(_details(fold, heading, is_open, small, anchor=f' id="s{number}"'))
        return PAGE.format(language=language, title=_text(self.output.title), body="".join(body)).encode()


def _page(loc: str, record: bytes) -> Page:
    url, (language, _, title) = urlsplit(loc), record.decode().partition(" ")
    return Page(loc, title, language, [url.netloc, *filter(None, _INDEX_FILE.sub("", url.path).split("/", MAX_DEPTH))])


def _folder(pages: list[Page], depth: int, smallest: int = MIN_SUBFOLDER) -> Fold:
    """Arrange pages that share their first `depth` steps. Folders that hold just one folder are skipped."""
    words = unquote(pages[0].steps[depth - 1]).replace("-", " ").replace("_", " ") if depth else ""
    while _strip_name(pages, _LAST_PART) or _strip_name(pages, _FIRST_PART):
        pass
    while len(groups := _by_step(pages, depth)) == 1 and "" not in groups:
        depth += 1
    own = groups.pop("", [])  # the folder's own page, with any query
    loose, folds = [], []
    for group in groups.values():
        if len(group) >= smallest and any(len(page.steps) > depth + 1 for page in group):
            folds.append(_folder(group, depth + 1))
        else:
            loose += group
    # A title that other pages have too is the site's, and does not tell this folder from the next.
    title = own[0].title if own and sum(page.title == own[0].title for page in pages) == 1 else ""
    fold = Fold(title or words[:1].upper() + words[1:], own[:1], [])
    listed, folds = sorted(own[1:] + loose, key=_natural), sorted(folds, key=_natural)
    fold.folds = folds if len(folds) <= MAX_LINES else _ranges(folds)
    if len(listed) <= MAX_LINES:
        fold.pages += listed
    else:
        fold.folds += _ranges(listed)
    return fold


def _by_step(pages: list[Page], depth: int) -> dict[str, list[Page]]:
    groups = defaultdict(list)
    for page in pages:
        groups[page.steps[depth] if depth < len(page.steps) else ""].append(page)
    return groups


def _strip_name(pages: list[Page], part: re.Pattern[str]) -> bool:
    """Take off the part of a title that nearly all of these pages repeat: the site's name, or a section's."""
    titled = [page for page in pages if page.title]
    matches = [(page, match) for page in titled if (match := part.fullmatch(page.title))]
    for name, count in Counter(match["name"] for _, match in matches).most_common(1):
        # A home page has the name elsewhere in its title.
        if count > len(titled) / 2 and sum(name in page.title for page in titled) >= max(3, 0.8 * len(titled)):
            for page, match in matches:
                page.title = match["rest"] if match["name"] == name else page.title
            return True
    return False


def _natural(item: Page | Fold) -> list[str | int]:
    """A sort key that ignores case, accents and punctuation, and puts 9 before 10."""
    letters = re.sub(r"[^\w\s.]", "", unicodedata.normalize("NFKD", item.label).casefold()).strip()
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d{1,30})", letters))]


def _ranges(items: Sequence[Page | Fold]) -> list[Fold]:
    size = ceil(len(items) / min(MAX_RANGES, ceil(len(items) / MAX_LINES)))
    ranges = []
    for start in range(0, len(items), size):
        part = items[start : start + size]
        inside = part if len(part) <= MAX_LINES else _ranges(part)
        pages, folds = [i for i in inside if isinstance(i, Page)], [i for i in inside if isinstance(i, Fold)]
        ranges.append(Fold(_guide_words(part[0], part[-1]), pages, folds))
    return ranges


def _guide_words(first: Page | Fold, last: Page | Fold) -> str:
    """A range's label, as far as the first word in which its ends differ: "email - msvcrt", or "Part 1 - 100"."""
    start, end = (f"{item.label} {item.path}" for item in (first, last))  # the titles may be all the same
    for one, other in zip(_WORD.finditer(start), _WORD.finditer(end), strict=False):
        if one[0].casefold() != other[0].casefold():
            start, end = start[: one.end()], other[0]
            break
    return f"{_short(start)} \N{EN DASH} {_short(end)}"


def _short(words: str) -> str:
    return words if len(words) <= _GUIDE_CHARS else f"…{words[-_GUIDE_CHARS:]}"


def _contents(folds: list[Fold]) -> str:
    lines = [
        f'<p><a href="#s{number}" dir="auto">{_text(fold.label)}</a> <small>({fold.count:,})</small></p>\n'
        for number, fold in enumerate(folds, 1)
    ]
    return f'<nav aria-label="Contents">\n{"".join(lines)}</nav>\n' if len(lines) > 1 else ""


def _details(fold: Fold, heading: str, is_open: bool, all_open: bool, anchor: str = "") -> str:
    """The anchor is inside, because a browser unfolds what hides the target of a link."""
    inside = _list(fold.pages) + "".join(_details(sub, _text(sub.label), all_open, all_open) for sub in fold.folds)
    summary = f"<summary>{heading} <small>({fold.count:,})</small></summary>"
    return f"<details{' open' * is_open}>{summary}<div{anchor}>\n{inside}</div></details>\n"


def _list(pages: list[Page]) -> str:
    uses = Counter(page.label for page in pages)
    lines = []
    for page in pages:
        hint = f" <small>{_text(page.path)}</small>" if uses[page.label] > 1 else ""
        language = f' lang="{page.language}"' if page.language else ""
        lines.append(f'<li><a href="{escape(page.loc)}"{language} dir="auto">{_text(page.label)}</a>{hint}</li>\n')
    return f"<ul>\n{''.join(lines)}</ul>\n" if lines else ""


def _text(text: str) -> str:
    return escape(printable(text))
