"""Cookies. A search engine keeps none between pages, so a choice of language or currency never reaches another page.

Each page is asked for with the user's cookies alone. If a gate then sets a cookie and wants it back, it gets it
for that one page. So no answer depends on what was fetched before it.
"""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from time import time

from crawler.fetch.response import Outcome
from crawler.fetch.retry import R
from crawler.parse.dates import http_date
from crawler.urls.normal import split_url

Ask = Callable[[Callable[[], Awaitable[R]]], Awaitable[R]]  # such as `Host.ask`

_LIFETIME = re.compile(r";\s*(max-age|expires)\s*=\s*([^;]*)", re.IGNORECASE)


def parse_cookies(headers: Iterable[str]) -> dict[str, str]:
    """The names and values in `Cookie` headers."""
    pairs = (pair.partition("=") for header in headers for pair in header.split(";") if pair.strip())
    return {name.strip(): value.strip() for name, _, value in pairs}


def with_cookie(headers: Mapping[str, str], cookie: str) -> Mapping[str, str]:
    return {**headers, "Cookie": cookie} if cookie else headers


def cookies_set_by(outcome: Outcome) -> dict[str, str]:
    """The names and values in a response's `Set-Cookie` headers. One that it deletes has an empty value."""
    cookies: dict[str, str] = {}
    for header in outcome.cookies:
        for name, value in parse_cookies([header.partition(";")[0]]).items():
            cookies[name] = "" if _has_expired(header) else value
    return cookies


def _has_expired(header: str) -> bool:
    lifetime = {name.lower(): value.strip() for name, value in _LIFETIME.findall(header)}
    if "max-age" in lifetime:
        return bool(re.fullmatch(r"0+|-\d+", lifetime["max-age"]))
    expires = http_date(lifetime.get("expires"))
    return bool(expires and expires.timestamp() < time())


@dataclass(slots=True)
class Jar:
    """The cookies of one chain of requests. Only the site's origin gets any, and only it can set them."""

    origin: str
    given: dict[str, str]  # the user's, which nothing overrides
    spare: dict[str, str]  # the start page's, for a page that turns us away without them
    kept: dict[str, str]

    async def send(self, url: str, attempt: Callable[[str], Awaitable[R]], ask: Ask[R]) -> R:
        """Have `ask` make attempts, each with the Cookie header, and more if a denial may be for want of a cookie."""
        if split_url(url)[0] != self.origin:
            return await ask(partial(attempt, ""))
        sent = ""

        async def with_cookies() -> R:
            nonlocal sent
            answer = await attempt(sent := self.header)
            self._keep(answer.outcome)
            return answer

        answer = await ask(with_cookies)
        if answer.outcome.denied and self.header != sent:
            answer = await ask(with_cookies)
        if answer.outcome.denied and self.take_spare():
            answer = await ask(with_cookies)
        return answer

    @property
    def header(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in (self.kept | self.given).items())

    def take_spare(self) -> bool:
        """Whether that adds any."""
        adds = not self.spare.keys() <= self.kept.keys()
        self.kept = self.spare | self.kept
        return adds

    def _keep(self, outcome: Outcome) -> None:
        if outcome.cookies:
            cookies = self.kept | cookies_set_by(outcome)
            self.kept = {name: value for name, value in cookies.items() if value and name not in self.given}
