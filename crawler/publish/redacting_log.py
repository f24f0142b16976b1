"""What a delivery has to say. Every line passes through here, where it loses its secrets."""

import contextlib
import json
import os
import re
import textwrap
from collections.abc import Iterator
from urllib.parse import quote, quote_plus

from yarl import URL

from crawler.errors import DeliveryError
from crawler.publish.destinations import Destinations

_MAX_LINE_CHARS = 800  # a server may answer with a whole page
_MIN_TOKEN_CHARS = 8  # a shorter query value is an ordinary parameter


class RedactingLog:
    """The notes and failures of one delivery, with every secret taken out."""

    def __init__(self, destinations: Destinations) -> None:
        self.notes: list[str] = []
        self.failures: list[str] = []
        self._secrets: set[str] = set()
        self.conceal(
            destinations.indexnow_key, destinations.bing_key, destinations.yandex_token, destinations.baidu_token
        )
        self.conceal(os.environ.get("AWS_SECRET_ACCESS_KEY"), os.environ.get("AWS_SESSION_TOKEN"))
        self.conceal(URL(destinations.publish or "").password, (destinations.s3_key or "").partition(":")[2])
        for _, address in destinations.web_addresses:
            url = URL(address)
            self.conceal(url.password, *(text for text in url.query.values() if len(text) >= _MIN_TOKEN_CHARS))

    def conceal(self, *secrets: str | None) -> None:
        """Keep these out of every later line, in each spelling that a server may echo."""
        for secret in filter(None, secrets):
            in_json = json.dumps(secret)[1:-1]
            self._secrets |= {secret, quote(secret), quote_plus(secret), in_json, in_json.replace("/", r"\/")}

    def note(self, line: str) -> None:
        self.notes.append(self._printable(line))

    def warn(self, line: str) -> None:
        self.note(f"Warning: {line}")

    @contextlib.contextmanager
    def attempt(self, step: str) -> Iterator[None]:
        """Record a step's failure and carry on. The exception ends here, since its chain may hold secrets."""
        try:
            yield
        except (DeliveryError, OSError) as error:
            self.failures.append(self._printable(f"{step} failed: {error}"))

    def _printable(self, line: str) -> str:
        for secret in sorted(self._secrets, key=len, reverse=True):
            line = re.sub(re.escape(secret), "***", line, flags=re.IGNORECASE)
        visible = "".join(char if char.isprintable() else " " for char in line[: 2 * _MAX_LINE_CHARS])
        return textwrap.shorten(visible, _MAX_LINE_CHARS, placeholder=" ...")
