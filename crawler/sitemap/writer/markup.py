"""Text and elements as XML can hold them."""

import re

from lxml import etree

DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _FORBIDDEN.sub("", text)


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
