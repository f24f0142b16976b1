"""A forgiving XML parser that hands over a sitemap's entries one at a time.

XML libraries either stop at the first fault or, like libxml2's recovery, turn `?a=1&b=2` into `?a=1=2`.
So the entries are read here, where no DTD is ever looked at, and expat only gives a second opinion.
"""

import re
from html.entities import html5
from xml.parsers import expat

from msgspec import Struct

from crawler.sitemap.names import Names, declarations
from crawler.sitemap.reader.raw import Defect, Element, SitemapFile

_ROOTS = ("urlset", "sitemapindex", "rss", "rdf", "feed")
_ENTRIES = {"urlset": "url", "index": "sitemap", "rss": "item", "atom": "entry"}
_OUTSIDE_ROOT = "There is markup outside the root element."
_MAX_DEPTH = 200
_MAX_TAG_CHARS = 65_536

_TOKEN = re.compile(
    r"""([^<]*+)                                            # text, and then
    (?: <([\w:]++)>([^<&\n]*+)</\2>                         # a plain value, the common case
      | <(/?)([^\W\d][\w:.-]*+)                             # a tag
        ((?:[^<>"']++|"[^<"]*+"|'[^<']*+'|["'])*+)>         # with its attributes
      | ( <!\[CDATA\[.*?]]> | <!--.*?--> | <\?(?:[^<]*?\?>|[^<>]*+>)
        | <!(?i:DOCTYPE)[^<>\[]*+(?:\[.*?]\s*+)?> )         # other markup
      | ( <!(?:\[CDATA\[|--|(?i:DOCTYPE)[^<>\[]*+\[).*
        | <[^<>]*+\Z )                                      # markup that is not closed yet
      | (<) | \Z )""",
    re.VERBOSE | re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([\w:.-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"']++)))?""")
_CURLY_QUOTES = "\u201c\u201d\u201e\u2018\u2019\u2033"
_REFERENCE = re.compile(r"&(?:(\w+;)|#(\d{1,7});|#x([0-9a-fA-F]{1,6});)?", re.ASCII)
_PREDEFINED = ("amp;", "lt;", "gt;", "quot;", "apos;")


class _Open(Struct):  # not gc=False: `names` refers back to the parser
    """An element whose end has not come yet."""

    tag: str
    element: Element
    names: Names
    texts: list[str]
    children: list[Element] | None  # None for the root and a channel, whose children are handed over


class LenientParser:
    """An XML parser for sitemaps that notes each defect and reads on."""

    def __init__(self, file: SitemapFile, defects: list[Defect]) -> None:
        self.line = 1
        self._file = file
        self._defects = defects
        self._entry_name = _ENTRIES[file.kind or ""]
        self._said: set[str] = set()
        names = Names(self._report_once, is_feed=file.kind in ("rss", "atom"))
        self._stack = [_Open("", Element("", 1), names, [], None)]
        self._finished: list[Element] = []
        self._held = ""
        self._has_root = False
        self._entry_chars = 0
        self._expat: expat.XMLParserType | None = expat.ParserCreate(namespace_separator=" ")

    @property
    def held_chars(self) -> int:
        """Roughly how much text is in memory because it is part of something unfinished."""
        return len(self._held) + self._entry_chars

    def feed(self, chunk: str) -> list[Element]:
        """The children of the root that this chunk completes."""
        text = self._held + chunk
        last_tag = text.rfind("<", -_MAX_TAG_CHARS)  # it may go on in the next chunk
        end = len(text) if last_tag < 0 else last_tag
        self._held = self._parse(text[:end]) + text[end:]
        inside_entry = self._stack[-1].children is not None
        self._entry_chars = self._entry_chars + len(chunk) if inside_entry and not self._finished else 0
        finished, self._finished = self._finished, []
        return finished

    def close(self) -> list[Element]:
        still_open = self._parse(self._held)
        if self._file.complete and (len(self._stack) > 1 or not self._has_root):
            self._malformed("The file is cut off before the end of its root element.")
            self._file.complete = False
        if self._file.complete:
            self._ask_expat(still_open, final=True)
        # A value that is cut off may be half a URL. The whole values before it are good.
        entry = next((open_ for open_ in self._stack if open_.children is not None), None)
        if entry and entry.children:
            entry.element.children = entry.children
            self._finished.append(entry.element)
        return self._finished

    def _parse(self, text: str) -> str:
        """Returns the end of the text, if that is markup which is still open."""
        stack, still_open = self._stack, ""
        for before, leaf, value, slash, tag, attributes, other, unclosed, stray in _TOKEN.findall(text):
            top = stack[-1]
            if before:
                self._text(before)
            if leaf and top.children is not None:
                top.children.append(Element(top.names[leaf], self.line, value.strip()))
            elif leaf:
                self._open(leaf, "")
                self._text(value)
                self._close(leaf)
            elif tag:
                self._close(tag) if slash else self._open(tag, attributes)
                self.line += attributes.count("\n")
            elif other:
                self._special(other)
            elif unclosed:
                still_open = unclosed
            elif stray:
                self._malformed("A < that starts no tag must be written as &lt;.")
                self._text("&lt;")
        self._ask_expat(text.removesuffix(still_open))
        if still_open.startswith("<!--"):  # of a long comment, only the count of its lines matters
            return "<!--" + "\n" * still_open.count("\n", 0, -2) + still_open[4:][-2:]
        return still_open

    def _text(self, text: str) -> None:
        top = self._stack[-1]
        if top.children is not None:
            top.texts.append(text)
        elif not text.isspace():
            check = "invalid-element" if len(self._stack) > 1 else "malformed-xml"
            self._report_once(check, "There is text outside the entries.")
        self.line += text.count("\n")

    def _special(self, markup: str) -> None:
        if markup.startswith("<![CDATA["):
            self._text(markup[9:-3].replace("&", "&amp;"))
            return
        if markup[2:9].upper() == "DOCTYPE" and "[" in markup:
            self._malformed("The file has a DTD. It is ignored, and its entities are not expanded.")
        if markup.startswith("<?xml ") and self.line > 1:
            self._malformed("Nothing may come before the <?xml declaration, not even a blank line.")
        self.line += markup.count("\n")

    def _open(self, tag: str, source: str) -> None:
        top = self._stack[-1]
        attributes, names = {}, top.names
        if source:
            attributes = self._attributes(source.removesuffix("/"))
            names = names.within(attributes)
        at_top = len(self._stack) == 1
        if at_top:
            prefix, _, local = tag.rpartition(":")
            if local.lower() not in _ROOTS:
                self._report_once("malformed-xml", _OUTSIDE_ROOT)
                return
            self._has_root = True
            names.root_uri = names.uris.get("" if local == "RDF" else prefix, "")
            self._file.namespaces.update(declarations(attributes).values())
            self._file.base = attributes.get("xml:base", "")
        name = names[tag]
        while name == self._entry_name and self._stack[-1].children is not None:
            self._malformed(f"<{self._pop()}> is not closed before the next <{tag}>.")
        children: list[Element] | None = None if at_top or (name == "channel" and names.is_feed) else []
        self._stack.append(_Open(tag, Element(name, self.line, "", attributes), names, [], children))
        if source.endswith("/"):
            self._pop()
        elif len(self._stack) > _MAX_DEPTH:
            self._report_once("malformed-xml", f"Elements are nested over {_MAX_DEPTH} deep.")
            self._pop()

    def _close(self, tag: str) -> None:
        if self._stack[-1].tag != tag:
            if len(self._stack) == 1:
                self._report_once("malformed-xml", _OUTSIDE_ROOT)
                return
            self._malformed(f"</{tag}> does not match <{self._stack[-1].tag}>.")
            if not any(open_.tag.lower() == tag.lower() for open_ in self._stack):
                return
            while self._stack[-1].tag.lower() != tag.lower():
                self._pop()
        self._pop()

    def _pop(self) -> str:
        closed = self._stack.pop()
        if closed.children is not None:
            element, siblings = closed.element, self._stack[-1].children
            element.children = closed.children or ()
            if text := "".join(closed.texts).strip():
                element.text = self._unescape(text, element.line).strip()
            (self._finished if siblings is None else siblings).append(element)
        return closed.tag

    def _attributes(self, source: str) -> dict[str, str]:
        attributes = {}
        for name, double, single, bare in _ATTRIBUTE.findall(source):
            if bare:
                self._malformed(f"The value of {name} must be in straight quotes.")
            value = double + single + bare.strip(_CURLY_QUOTES)  # only one of them has matched
            attributes[name] = self._unescape(value, self.line).strip()
        return attributes

    def _unescape(self, text: str, line: int) -> str:
        if text.count("&") == text.count("&amp;"):
            return text.replace("&amp;", "&")
        faults = []

        def character(match: re.Match[str]) -> str:
            name, decimal, hexadecimal = match.groups()
            code = int(decimal or 0) or int(hexadecimal or "0", 16)
            if 0 < code < 0xD800 or 0xDFFF < code <= 0x10FFFF:
                return chr(code)
            if name not in _PREDEFINED:
                faults.append(f"XML has no entity &{name}" if name else "A bare & must be written as &amp;")
            return html5.get(name or "", match[0])

        text = _REFERENCE.sub(character, text)
        if faults:
            self._malformed(faults[0], line)
        return text

    def _ask_expat(self, text: str, final: bool = False) -> None:
        """Catches the rarer faults, in a file where none has been found and so there is no DTD."""
        try:
            if self._expat:
                self._expat.Parse(text, final)
        except expat.ExpatError as error:
            self._malformed(f"The XML is not valid: {expat.ErrorString(error.code)}.", error.lineno)

    def _malformed(self, message: str, line: int | None = None) -> None:
        self._expat = None
        self._defects.append(Defect("malformed-xml", message, line or self.line))

    def _report_once(self, check: str, message: str) -> None:
        if check == "malformed-xml":
            self._expat = None
        if message not in self._said:
            self._said.add(message)
            self._defects.append(Defect(check, message, self.line))
