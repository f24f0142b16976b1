"""Baidu's push: tell it of new pages, as far as the day's quota goes."""

from collections.abc import Callable
from urllib.parse import quote

import msgspec
from yarl import URL

from crawler.publish.api_client import ApiClient
from crawler.publish.outbox import Outbox

_MAX_URLS_A_REQUEST = 2_000
_ADVICE = {
    400: "Check that the site is verified in Baidu's search resource platform, under the same scheme and host.",
    401: "Check --baidu-token, and that it is this site's.",
}


class _PushResult(msgspec.Struct):
    """Baidu's answer to a push."""

    remain: int  # of the day's quota
    success: int
    not_same_site: list[str] = []
    not_valid: list[str] = []


async def push_urls(token: str, api: ApiClient, outbox: Outbox, save: Callable[[], None]) -> None:
    """The newest go first. What is over the quota stays in the outbox, and is no failure."""
    site = str(URL(api.site_url).origin())
    endpoint = URL(api.destinations.baidu_endpoint or "http://data.zz.baidu.com")
    endpoint = endpoint.with_path("/urls" if endpoint.path == "/" else endpoint.path)
    address = f"{endpoint}?site={quote(site, safe=':/')}&token={quote(token, safe='')}"
    # After a move, the old address's URLs would only be refused.
    waiting = outbox.baidu_urls = [url for url in outbox.baidu_urls if url.startswith(f"{site}/")]
    # A push that is over the quota is refused whole, and only an answer says what is left. So one URL goes first.
    room, told, refused = 1, 0, list[str]()
    while room > 0 and (batch := waiting[: -room - 1 : -1]):
        answer = await api.send("POST", address, data="\n".join(batch), headers={"Content-Type": "text/plain"})
        if answer.status == 400 and "over quota" in answer.text.lower():
            break
        answer.require_success(_ADVICE)
        result = answer.decode(_PushResult)
        refused += [*result.not_same_site, *result.not_valid]
        done = min(len(batch), result.success + len(result.not_same_site) + len(result.not_valid))
        del waiting[len(waiting) - done :]
        save()
        room, told = min(result.remain, _MAX_URLS_A_REQUEST) if done > 0 else 0, told + result.success
    save()
    if refused:
        api.log.warn(f"Baidu refused {len(refused):,} URLs as invalid or not the site's, such as {refused[0]}")
    if told or waiting:
        rest = f". {len(waiting):,} are over its daily quota, and wait for the next run" if waiting else ""
        api.log.note(f"Told Baidu of {told:,} new URLs{rest}")
