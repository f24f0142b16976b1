"""Google Search Console, as a service account. google-auth only signs, so our proxy and timeout apply."""

import json
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import msgspec
from google.auth import crypt, jwt
from yarl import URL

from crawler.errors import UsageError
from crawler.publish.api_client import ApiClient, api_root

_SCOPE = "https://www.googleapis.com/auth/webmasters"
_GRANT = "urn:ietf:params:oauth:grant-type:jwt-bearer"


@dataclass(frozen=True)
class ServiceAccount:
    """A Google service account, as its key file describes it."""

    email: str
    token_url: str
    signer: Any

    @classmethod
    def load(cls, path: Path) -> Self:
        # The path is not shown, since people pass the key's text in its place.
        try:
            key = json.loads(path.read_bytes())
            signer = crypt.RSASigner.from_service_account_info(key)  # type: ignore[no-untyped-call]
            return cls(key["client_email"], str(URL(key["token_uri"])), signer)
        except OSError as error:
            cause = f"cannot be read ({error.strerror})"
        except (ValueError, KeyError, TypeError):
            cause = "is not a service account's key"
        raise UsageError(
            f"The file given as --google-credentials {cause}. Give the path of the JSON key "
            "from Google Cloud's IAM & Admin > Service Accounts > Keys."
        )

    def assertion(self) -> str:
        now = int(time.time())
        claims = {"iss": self.email, "scope": _SCOPE, "aud": self.token_url, "iat": now, "exp": now + 3600}
        return str(jwt.encode(self.signer, claims), "ascii")  # type: ignore[no-untyped-call]


class _Token(msgspec.Struct):
    """Google's answer to a request for an access token."""

    access_token: str


async def submit_to_google(credentials: Path, api: ApiClient) -> None:
    account = ServiceAccount.load(credentials)
    headers = {"Authorization": f"Bearer {await _access_token(account, api)}"}
    root = api_root(api.destinations.google_endpoint, "https://searchconsole.googleapis.com")
    feed = quote(api.sitemap_url, safe="")
    for name in _possible_properties(api.site_url):
        url = f"{root}/webmasters/v3/sites/{quote(name, safe='')}/sitemaps/{feed}"
        answer = await api.send("PUT", url, headers=headers)
        if answer.status not in (403, 404):
            break
    advice = f"Enable the Search Console API, and add {account.email} to the site's property as a full user."
    answer.require_success({403: advice, 404: advice})


async def _access_token(account: ServiceAccount, api: ApiClient) -> str:
    assertion = account.assertion()
    api.log.conceal(assertion)
    answer = await api.send("POST", account.token_url, data={"grant_type": _GRANT, "assertion": assertion})
    advice = "Check that the key in --google-credentials is still active, and that this machine's clock is right."
    answer.require_success({400: advice, 401: advice})
    token = answer.decode(_Token).access_token
    api.log.conceal(token)
    return token


def _possible_properties(site_url: str) -> list[str]:
    """The names under which Search Console may know the site, the narrowest first."""
    site = URL(site_url)
    prefixes = dict.fromkeys([f"{site_url.rstrip('/')}/", f"{site.origin()}/"])
    labels = (site.raw_host or "").split(".")
    return [*prefixes, *(f"sc-domain:{'.'.join(labels[start:])}" for start in range(len(labels) - 1))]
