"""The user's login: the links that would end it, and the test of whether it has lasted."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import ClassVar
from urllib.parse import unquote_plus

from msgspec import Struct

from crawler.fetch.cookies import cookies_set_by, parse_cookies
from crawler.fetch.retry import StalledError
from crawler.fetch.visit import Request, Visit
from crawler.settings.options import Settings
from crawler.store.database import Store
from crawler.store.record import Record

# A whole step of the path or the query, so that /blog/how-to-log-out is still read.
_LOGOUT = re.compile(
    r"[/?&=:.](?:(?:user|customer|account|member|auth|do|wp|special)[-_]?)?"
    r"(?:(?:log|sign)[-_ ]?(?:out|off)|end[-_]?session|abmelden|abmeldung|ausloggen|(?:se-)?d[eé]conne(?:cter|xion)"
    r"|cerrar[-_]?sesi[oó]n|salir|sair|esci|disconnetti|uitloggen|afmelden|wyloguj|odhlasit|logg?a?[-_]?u[td]"
    r"|kijelentkezes|[cç]iki[sş]|v[yi][hx]od|выход|выйти|退出|登出|ログアウト|로그아웃)(?:$|[/?&=;.])",
    re.IGNORECASE,
)
_TOKEN = re.compile(r"=(?=[^&=]*\d)[^&]{8,}")
_FIRST_WITNESSES = 8


class Logouts(Struct):
    """The links that were seen to end a login, without their tokens."""

    KEY: ClassVar[str] = "Logouts"

    names: set[str] = set()


class Login:
    """Watches the answers of a crawl that was given a session with -H. With none, it does nothing."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self._store = store
        self.is_given = any(name.lower() in ("cookie", "authorization") for name, _ in settings.header)
        self._cookies = parse_cookies(text for name, text in settings.header if name.lower() == "cookie")
        self._logouts = store.metadata(Logouts) or Logouts()
        self._deleters: set[str] = set()  # the URLs that deleted one of the user's cookies
        self._witnesses: dict[str, list[str]] = {}  # a few pages that were served, with their links
        self._served = 0
        self._was_turned_away = False

    def is_ended_by(self, name: str) -> bool:
        return self.is_given and (
            _TOKEN.sub("=", name) in self._logouts.names or bool(_LOGOUT.search(unquote_plus(name)))
        )

    def watch(self, name: str, visit: Visit, old: Record | None) -> None:
        if not self.is_given:
            return
        if any(not value and cookie in self._cookies for cookie, value in cookies_set_by(visit.outcome).items()):
            self._deleters.add(name)
        elif _turns_away(visit) or (visit.outcome.status == 304 and old and old.page and old.page.login):
            self._was_turned_away = True
        elif visit.page or visit.outcome.status == 304:
            self._served += 1
            if self._served <= _FIRST_WITNESSES or self._served.bit_count() == 1:
                self._witnesses.setdefault(name, visit.links.followed if visit.links else [])

    async def why_lost(self, fetch: Callable[[Request], Awaitable[Visit]]) -> str | None:
        """Ask again for pages that were served. If they now turn us away, the crawl saw only part of the site."""
        witnesses = list(self._witnesses.items())
        if not (self._deleters or self._was_turned_away):  # only a vanished link to log out could tell
            witnesses = [witness for witness in witnesses if self._offers_logout(witness[1])][:1]
        lost = None
        with suppress(StalledError):
            for name, links in witnesses:
                visit = await fetch(Request(name))
                no_logout = visit.links and not self._offers_logout(visit.links.followed)
                if _turns_away(visit) or (no_logout and self._offers_logout(links)):
                    lost = name
                    break
        cause = "If a link ends it, leave that out with --exclude."
        # Some sites delete a dead session's cookie on every page, so only a single such URL is the cause.
        if len(self._deleters) == 1 and self._witnesses:
            self._logouts.names.add(_TOKEN.sub("=", logout := min(self._deleters)))
            self._store.commit(self._logouts)
            cause = f"{logout} ended it, and will not be followed again."
        return lost and f"The login was lost during the crawl: {lost} no longer takes it. {cause} Give a new session."

    def _offers_logout(self, links: list[str]) -> bool:
        return any(link in self._deleters or self.is_ended_by(link) for link in links)


def _turns_away(visit: Visit) -> bool:
    return bool(visit.outcome.wants_login or visit.location or (visit.page and visit.page.login))
