"""Text, dates and elements as XML can hold them."""

import re
from datetime import UTC, date, datetime, time

from lxml import etree
from msgspec import to_builtins

DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _FORBIDDEN.sub("", text)


def in_utc(moment: date) -> datetime:
    """A day starts at midnight, and a time without a zone is UTC, so every machine writes the same."""
    if not isinstance(moment, datetime):
        return datetime.combine(moment, time(), UTC)
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def w3c_date(moment: date) -> str:
    """A day, or a time to the second: the two forms on which the schemas and the W3C note agree."""
    if type(moment) is datetime and moment.tzinfo is UTC:
        return f"{to_builtins(moment)[:19]}Z"  # the usual case, six times as quick as isoformat
    return f"{in_utc(moment).isoformat()[:19]}Z" if isinstance(moment, datetime) else moment.isoformat()


def add_fields(parent: etree._Element, namespace: str = "", /, **fields: str | None) -> etree._Element:
    """Give `parent` a child for each field that has a value, in order."""
    for name, text in fields.items():
        if text is not None:
            etree.SubElement(parent, namespace + name).text = printable(text)
    return parent


def serialise(element: etree._Element) -> bytes:
    return etree.tostring(element, encoding="utf-8")


def children(element: etree._Element) -> bytes:
    """What lies between an element's tags. Namespaces that it declares are not declared again."""
    return serialise(element).partition(b">")[2].rpartition(b"<")[0]
