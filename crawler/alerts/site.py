"""Alerts about the site as a whole, which a successful crawl can still give cause for."""

import ssl
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from crawler.alerts.kinds import alert_of
from crawler.listing.baseline import has_moved
from crawler.listing.losses import FEWEST_WORTH_TELLING, common_folder
from crawler.result import Alert
from crawler.robots.parser import Robots
from crawler.robots.policy import RobotsPolicy
from crawler.store.crawl_result import Reason
from crawler.store.metadata import Baseline
from crawler.store.record import DAY_SECONDS
from crawler.store.view import View

_ENGINES = ("googlebot", "bingbot")
_MOST_PAGES_TRIED = 5000
_FORBIDDEN_SHARE = 0.1
_CERTIFICATE_NOTICE_SECONDS = 10 * DAY_SECONDS
_SHORT_LIFE_SECONDS = 7 * DAY_SECONDS


def forbidden_to_engines(view: View, robots: RobotsPolicy) -> Iterator[Alert]:
    """robots.txt lets us in, but not a search engine. A staging copy's says nothing about the public site."""
    if not (robots.is_binding and robots.rules.content) or view.site.origin != view.site.public_origin:
        return
    ids = islice(view.result.ids(Reason.LISTED), 0, None, 1 + view.result.listed // _MOST_PAGES_TRIED)
    names = [view.store.names[url_id] for url_id in ids]
    for engine in _ENGINES:
        allows = Robots(robots.rules.content, (engine,)).allows
        forbidden = [name for name in names if not allows(name)]
        if forbidden and len(forbidden) >= max(min(FEWEST_WORTH_TELLING, len(names)), _FORBIDDEN_SHARE * len(names)):
            cause = (
                f"robots.txt forbids {engine.title()} {len(forbidden) / len(names):.0%} of the listed pages, "
                f"such as {view.site.public_url(forbidden[0])}."
            )
            yield alert_of(engine, cause, common_folder(forbidden))


def expiring_certificate(certificate: Mapping[str, Any] | None, now: float) -> Iterator[Alert]:
    if not certificate:
        return
    start, end = (ssl.cert_time_to_seconds(certificate[field]) for field in ("notBefore", "notAfter"))
    # One that is made to last for days is always near its end, and is renewed by two thirds of its life.
    notice = (end - start) / 6 if end - start < _SHORT_LIFE_SECONDS else _CERTIFICATE_NOTICE_SECONDS
    if end - now < notice:
        expiry = datetime.fromtimestamp(end, UTC)
        yield alert_of("certificate", f"The TLS certificate expires on {expiry:%Y-%m-%d} at {expiry:%H:%M} UTC.")


def moved_site(view: View, baseline: Baseline) -> Iterator[Alert]:
    if has_moved(baseline, view.site):
        yield alert_of("moved", f"The site has moved from {baseline.origin} to {view.site.public_origin}.")
