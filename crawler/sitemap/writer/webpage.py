"""The site map for people: one self-contained HTML page, by section."""

from collections import defaultdict
from collections.abc import Sequence
from html import escape
from urllib.parse import unquote, urlsplit

from crawler.sitemap.entry import Entry
from crawler.sitemap.writer.form import Form, Row, joined
from crawler.sitemap.writer.markup import printable

PAGE = """\
<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif }}
body {{ max-width: 64rem; margin: 2rem auto; padding: 0 1rem }}
h2 {{ margin-top: 2rem; border-bottom: 1px solid #8886 }}
ul {{ columns: 20rem; padding: 0; list-style: none }}
li {{ padding: .15rem 0; break-inside: avoid; overflow-wrap: anywhere }}
</style>
</head>
<body>
<main>
<h1>{title}</h1>
{sections}</main>
</body>
</html>
"""


class Webpage(Form):
    has_limits = False

    def record(self, entry: Entry) -> bytes:
        label = entry.title or unquote(entry.loc.partition("//")[2])
        return f'<li><a href="{escape(entry.loc)}" dir="auto">{_text(label)}</a></li>\n'.encode()

    def document(self, rows: Sequence[Row]) -> bytes:
        sections = "".join(
            f"{_heading(folder)}<ul>\n{joined(pages).decode()}</ul>\n"
            for folder, pages in sorted(_by_folder(rows).items())
        )
        return PAGE.format(title=_text(self.output.title), sections=sections).encode()


def _by_folder(rows: Sequence[Row]) -> dict[str, list[Row]]:
    """Group pages by their first folder below the one that they all share. The others go under ""."""
    paths = [urlsplit(loc).path or "/" for loc, _ in rows]
    shared = min(paths, default="").rpartition("/")[0]
    while not all(path.startswith(f"{shared}/") for path in paths):
        shared = shared.rpartition("/")[0]
    steps = [path[len(shared) + 1 :].partition("/") for path in paths]
    folders = {folder for folder, _, below in steps if below}
    sections = defaultdict(list)
    for (folder, _, _), row in zip(steps, rows, strict=True):
        sections[folder if folder in folders else ""].append(row)
    return sections


def _heading(folder: str) -> str:
    words = unquote(folder).replace("-", " ").replace("_", " ")
    return f"<h2>{_text(words[0].upper() + words[1:])}</h2>\n" if words else ""


def _text(text: str) -> str:
    return escape(printable(text))
