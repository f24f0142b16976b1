"""Submit the sitemap to each engine that has not heard of its last change."""

from collections.abc import Awaitable, Callable
from functools import partial
from urllib.parse import quote

import msgspec
from yarl import URL

from crawler.publish.api_client import ApiClient, api_root
from crawler.publish.destinations import Destinations
from crawler.publish.outbox import Outbox, ping_id

Submit = Callable[[ApiClient], Awaitable[None]]

_PING_HAS_ENDED = (
    "This address takes no pings. Google and Bing have ended theirs: use --google-credentials for Google, "
    "--indexnow-key or --bing-key for Bing, and --robots-file for every engine."
)


def engines_to_tell(destinations: Destinations, outbox: Outbox) -> dict[str, tuple[str, Submit]]:
    """The name and the submitting function of each engine that is both asked for and untold, by its id."""
    engines: dict[str, tuple[str, Submit]] = {}
    if destinations.google_credentials:
        from crawler.publish.google import submit_to_google

        engines["google"] = "Google", partial(submit_to_google, destinations.google_credentials)
    if destinations.bing_key:
        engines["bing"] = "Bing", partial(_submit_to_bing, destinations.bing_key)
    if destinations.yandex_token:
        engines["yandex"] = "Yandex", partial(_submit_to_yandex, destinations.yandex_token)
    for address in destinations.ping:
        engines[ping_id(address)] = str(URL(address).origin()), partial(_ping, address)
    return {engine_id: engine for engine_id, engine in engines.items() if engine_id in outbox.untold}


async def _submit_to_bing(key: str, api: ApiClient) -> None:
    root = api_root(api.destinations.bing_endpoint, "https://ssl.bing.com")
    answer = await api.post_json(
        f"{root}/webmaster/api.svc/json/SubmitFeed?apikey={quote(key, safe='')}",
        {"siteUrl": api.site_url, "feedUrl": api.sitemap_url},
    )
    answer.require_success(
        {400: "Check --bing-key, the day's quota, and that the site is verified in Bing Webmaster Tools."}
    )


class _YandexUser(msgspec.Struct):
    """Yandex's answer to the question of whose token this is."""

    user_id: int


async def _submit_to_yandex(token: str, api: ApiClient) -> None:
    root = api_root(api.destinations.yandex_endpoint, "https://api.webmaster.yandex.net")
    site, headers = URL(api.site_url), {"Authorization": f"OAuth {token}"}
    advice = {
        401: "Check --yandex-token: it may have expired.",
        403: "Check that --yandex-token has access to Yandex Webmaster.",
        404: f"Add and verify {site.origin()} in Yandex Webmaster.",
    }
    answer = await api.send("GET", f"{root}/v4/user", headers=headers)
    answer.require_success(advice)
    user_id, host_id = answer.decode(_YandexUser).user_id, f"{site.scheme}:{site.raw_host}:{site.port}"
    answer = await api.post_json(
        f"{root}/v4/user/{user_id}/hosts/{host_id}/user-added-sitemaps",
        {"url": api.sitemap_url},
        **headers,
    )
    if answer.status != 409:  # already added, and Yandex rereads it by itself
        answer.require_success(advice)


async def _ping(address: str, api: ApiClient) -> None:
    # People paste the address with `?sitemap=` and without.
    url = URL(address).with_fragment(None).without_query_params("sitemap")
    separator = "&" if url.query else "?"
    answer = await api.send("GET", f"{url}{separator}sitemap={quote(api.sitemap_url, safe='')}")
    answer.require_success({404: _PING_HAS_ENDED, 410: _PING_HAS_ENDED})
