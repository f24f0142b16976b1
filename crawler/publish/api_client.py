"""Requests to the search engines."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import aiohttp
import msgspec
from yarl import URL

from crawler.errors import DeliveryError
from crawler.publish.destinations import Destinations
from crawler.publish.redacting_log import RedactingLog

_MAX_ANSWER_BYTES = 64 * 1024

T = TypeVar("T")


@dataclass(frozen=True)
class ApiAnswer:
    """The status and body that a search engine's API returned."""

    status: int
    text: str

    def require_success(self, advice: Mapping[int, str]) -> None:
        """Raise unless this is a 2xx. `advice` is what the user should do about each documented status."""
        if self.status // 100 == 2:
            return
        if self.status in advice:
            way_out = advice[self.status]
        elif self.status // 100 == 3:
            way_out = "Redirects are not followed, since they could leak a key. Give the final address."
        else:
            way_out = "The next run tries again."
        said = f" It said: {self.text}" if self.text.strip() else ""
        raise DeliveryError(f"HTTP {self.status}. {way_out}{said}")

    def decode(self, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(self.text, type=shape)
        except msgspec.DecodeError as error:
            raise DeliveryError(f"the answer is not what the API documents ({error}).") from None


@dataclass(frozen=True)
class ApiClient:
    """What every engine's code needs: the news, the accounts, and a way to send."""

    sitemap_url: str
    site_url: str
    destinations: Destinations
    session: aiohttp.ClientSession
    log: RedactingLog

    async def send(self, method: str, url: str, **options: Any) -> ApiAnswer:
        """One request to `url`, whose escapes are sent as they are."""
        timeout = aiohttp.ClientTimeout(total=self.destinations.timeout)
        try:
            async with self.session.request(
                method, URL(url, encoded=True), allow_redirects=False, timeout=timeout, **options
            ) as response:
                body = b""
                while chunk := await response.content.read(_MAX_ANSWER_BYTES - len(body)):
                    body += chunk
                return ApiAnswer(response.status, body.decode(errors="replace"))
        except TimeoutError:
            cause = f"no answer in {self.destinations.timeout:g} seconds"
        except aiohttp.ClientResponseError as error:
            cause = error.message  # its full text has the URL in it
        except (aiohttp.ClientError, ValueError) as error:
            cause = str(error)
        raise DeliveryError(f"{cause}. The next run tries again.")

    async def post_json(self, url: str, content: object, **headers: str) -> ApiAnswer:
        headers["Content-Type"] = "application/json; charset=utf-8"
        return await self.send("POST", url, data=msgspec.json.encode(content), headers=headers)


def api_root(endpoint: str | None, default: str) -> str:
    return str(URL(endpoint or default)).rstrip("/")
