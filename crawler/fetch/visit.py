"""One visit: fetch a URL once and read what came. It never sleeps, retries or touches the store."""

import logging
import re
from datetime import UTC, datetime
from functools import lru_cache
from time import time

from msgspec import Struct
from xxhash import xxh3_64_intdigest

from crawler.fetch.conditional import Validators, conditions_of, digest_of
from crawler.fetch.cookies import with_cookie
from crawler.fetch.folder import Folder
from crawler.fetch.response import Failure, Fetcher, Outcome, Response, error_page_limit
from crawler.fetch.wire import may_be_short
from crawler.parse.dates import CLOCK_SLACK_SECONDS, http_date
from crawler.parse.document import MAX_HTML_BYTES
from crawler.parse.kinds import DOCUMENT_TYPES, HTML_TYPES, media_type_of
from crawler.parse.page import Blocks, ChangedBlock, Links, Page, ParseOptions
from crawler.parse.read import PageReader
from crawler.parse.signs import is_challenge
from crawler.urls.resolve import Resolver

log = logging.getLogger(__name__)

_DATING_HEADERS = ("Last-Modified", "Date", "Age")
_UNTYPED_HTML = re.compile(
    rb"[^\w<]{0,1000}<(?:!--|(?:!doctype html|html|head|body|title|meta|script|div|h1|p|a)[\s>])", re.IGNORECASE
)


class Request(Struct, array_like=True, gc=False):
    """What to ask for, and what is known of it."""

    target: str
    validators: Validators | None = None
    known: Blocks | None = None  # what to compare the page with
    cookie: str = ""
    reads_404: bool = False  # the page that says "not found" is wanted too


class Visit(Struct, array_like=True, gc=False):
    """What came of a request, already parsed. It is all that leaves the process that made it."""

    outcome: Outcome
    media_type: str = ""
    location: str | None = None  # a whole URL
    validators: Validators | None = None
    header_date: str | None = None  # Last-Modified, if it is more than the time of the response
    page: Page | None = None
    links: Links | None = None
    outdated: bool = False  # a 304 whose headers say that something has changed
    changes: list[ChangedBlock] = []  # from the request's known blocks
    sent_at: float = 0  # by the server's clock, if that is known
    spelling: str | None = None  # the target that the server's redirects insisted on


class Visitor:
    """Makes visits through one fetcher."""

    def __init__(self, fetcher: Fetcher, options: ParseOptions) -> None:
        self._fetcher = fetcher
        self._options = options
        self._resolver = Resolver(options.site)

    async def visit(self, request: Request) -> Visit:
        url = self._options.site.origin + request.target
        headers = with_cookie(conditions_of(request.validators), request.cookie)
        try:
            response = await self._fetcher.fetch(url, headers, _with_404s if request.reads_404 else body_limit)
            visit = self._read_if_new(request, response)
            if request.known and (sent := http_date(response.headers.get("Date"))):
                visit.sent_at = sent.timestamp()
            return visit
        except Exception as error:  # a bug must cost one page, not the crawl
            log.debug("Could not read %s", url, exc_info=True)
            return Visit(Outcome(0, Failure.BUG, f"a bug in sitemap-crawler ({type(error).__name__})"))

    def read(self, request: Request, response: Response) -> Visit:
        outcome, headers = response.outcome, response.headers
        visit = Visit(outcome)
        if outcome.failure:
            return visit
        if is_challenge(headers, response.body):
            outcome.mark_as_challenge()
        elif outcome.status == 200 and self._is_blank(response):
            outcome.failure, outcome.message = Failure.FAULTY, "the page came with no bytes"
        elif outcome.status == 200 or (request.reads_404 and outcome.status in (404, 410)):
            self._read_answer(visit, request, response)
        elif outcome.status == 304 and request.validators:
            visit.outdated = request.validators.are_contradicted_by(headers)
        else:
            visit.location = response.location
        return visit

    def _read_if_new(self, request: Request, response: Response) -> Visit:
        """A server that knows no conditional requests sends the same page again, which is as good as a 304."""
        outcome, headers = response.outcome, response.headers
        if outcome.trusted_status != 200 or "ETag" in headers or "Last-Modified" in headers:
            return self.read(request, response)
        validators = Validators(None, None, 0, digest_of(response.body, headers))
        if validators == request.validators:
            outcome.status, outcome.message = 304, "HTTP 200, the same as last time"
            return Visit(outcome)
        visit = self.read(request, response)
        if visit.page and visit.page.blocks:
            visit.validators = validators
        return visit

    def _is_blank(self, response: Response) -> bool:
        """A page of no bytes is a server's slip, unless it is a file in a folder or only says where to go."""
        if response.body or "Refresh" in response.headers or isinstance(self._fetcher, Folder):
            return False
        return body_limit(200, response.headers.get("Content-Type", "")) > 0

    def _read_answer(self, visit: Visit, request: Request, response: Response) -> None:
        headers = response.headers
        content_type = headers.get("Content-Type") or ("text/html" if _UNTYPED_HTML.match(response.body) else "")
        visit.media_type = media_type_of(content_type)
        is_html = visit.media_type in HTML_TYPES
        if is_html or visit.media_type in DOCUMENT_TYPES:
            reader = PageReader(self._options, self._resolver, response.url, headers)
            if is_html:
                visit.changes = reader.read_html(response.body, content_type, request.known)
            visit.page, visit.links = reader.finish()
            visit.header_date = _header_date(*map(headers.get, _DATING_HEADERS), round(visit.outcome.seconds))
            if response.cut:
                visit.page.cut = f"it is larger than {MAX_HTML_BYTES >> 20} MiB"
            if not is_html:  # the body is not downloaded, so the headers stand in for it
                marks = (headers.get(name) for name in ("ETag", "Last-Modified", "Content-Length"))
                visit.page.signature = xxh3_64_intdigest(ascii(list(marks)).encode())
        # A 304 cannot say that a header which held a page back has been taken away.
        page = visit.page
        is_held_back = page and "X-Robots-Tag" in headers and (page.noindex or page.nofollow)
        if not (is_held_back or (is_html and may_be_short(response))):
            visit.validators = Validators.of(headers)


def body_limit(status: int, content_type: str) -> int:
    if content_type and media_type_of(content_type) not in HTML_TYPES:
        return 0
    return MAX_HTML_BYTES if status == 200 else error_page_limit(status)


def _with_404s(status: int, content_type: str) -> int:
    return body_limit(200 if status in (404, 410) else status, content_type)


@lru_cache(maxsize=64)
def _header_date(last_modified: str | None, date: str | None, age: str | None, seconds_taken: int) -> str | None:
    modified, sent = http_date(last_modified), http_date(date)
    if not modified:
        return None
    made_at = sent.timestamp() if sent else time()
    # A cache may pass on the first response's Date, or send its own and say how old its copy is.
    moments = (made_at, made_at - (float(age) if age and age.isdecimal() else 0))
    slack = CLOCK_SLACK_SECONDS + seconds_taken
    if modified.timestamp() > made_at or any(abs(modified.timestamp() - moment) <= slack for moment in moments):
        return None
    return datetime.fromtimestamp(modified.timestamp(), UTC).isoformat()
