"""Check written sitemaps against the official schemas."""

import gzip
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from tests.support import needs

SITEMAP = "http://www.sitemaps.org/schemas/sitemap/0.9"
# xml.xsd comes first, or the XHTML schema would look for it on the network.
URLSET_SCHEMAS = (
    "xml.xsd",
    "xhtml1-strict.xsd",
    "sitemap-0.9.xsd",
    "sitemap-image-1.1.xsd",
    "sitemap-video-1.1.xsd",
    "sitemap-news-0.9.xsd",
)


@cache
def schema(*names):
    wrapper = etree.Element("{http://www.w3.org/2001/XMLSchema}schema")
    for name in names:
        file = needs.shared("xsd") / name
        etree.SubElement(
            wrapper,
            "{http://www.w3.org/2001/XMLSchema}import",
            namespace=etree.parse(file).getroot().get("targetNamespace"),
            schemaLocation=file.resolve().as_uri(),
        )
    return etree.XMLSchema(wrapper)


def assert_valid(path):
    """Validate a urlset, or an index and the XML parts beside it. Returns the pages' locs, in order."""
    path = Path(path)
    data = path.read_bytes()
    root = etree.fromstring(gzip.decompress(data) if path.suffix == ".gz" else data)
    locs = [loc.text for loc in root.iter(f"{{{SITEMAP}}}loc")]
    if root.tag != f"{{{SITEMAP}}}sitemapindex":
        schema(*URLSET_SCHEMAS).assertValid(root)
        return locs
    schema("siteindex-0.9.xsd").assertValid(root)
    parts = [path.with_name(unquote(loc.rpartition("/")[2])) for loc in locs]
    assert all(part.is_file() for part in parts), f"{path} names a missing part"
    return [loc for part in parts if ".xml" in part.suffixes for loc in assert_valid(part)]
