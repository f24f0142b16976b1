"""Session parameters that go by no well-known name."""

import re
from collections import defaultdict
from collections.abc import Collection

_TOKEN_PARAM = re.compile(r"[?&]([\w.-]+)=((?=[a-z]*\d)[0-9a-z]{8,})(?=&|$)", re.IGNORECASE)
_LEAST_PATHS = 3


def token_params(links: Collection[str]) -> dict[str, set[str]]:
    """The parameters that put a token on most of a page's links, whatever they lead to, with their values."""
    paths, values = defaultdict(set), defaultdict(set)
    for link in links:
        for name, value in _TOKEN_PARAM.findall(link):
            paths[name].add(link.partition("?")[0])
            values[name].add(value)
    return {name: values[name] for name in paths if len(paths[name]) >= max(_LEAST_PATHS, len(links) / 2)}
