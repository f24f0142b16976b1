"""Stand-ins for the search engines, on one loopback server. They answer with the documented statuses.

    engines = Engines(serve, tmp_path, "https://example.com/")
    build(**engines.options("indexnow", "bing"))
    assert engines.accepted["bing"] == ["https://example.com/sitemap.xml"]

Put a `Reply`, or a function from a request to one, in `engines.faults["bing"]` to make an engine fail.
"""

import functools
import json
import re
from collections import defaultdict
from urllib.parse import parse_qsl, unquote, urlsplit

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from google.auth import jwt

from tests.support.site import Reply

INDEXNOW_KEY = "0123456789abcdef0123456789abcdef"
BING_KEY = "bing/secret+key"
YANDEX_TOKEN = "y0_yandex-secret-token"
BAIDU_TOKEN = "baiduSecretToken"
GOOGLE_TOKEN = "ya29.google-secret-token"
GOOGLE_ACCOUNT = "sitemaps@project.example"


@functools.cache
def _key_pair():
    key, pem = rsa.generate_private_key(65537, 2048), serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private.decode(), key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)


def _json(content, status=200):
    return Reply(json.dumps(content), status, {"Content-Type": "application/json"})


def _query(request):
    return dict(parse_qsl(urlsplit(request.path).query))


class Engines:
    def __init__(self, serve, folder, site_url):
        self.site_url = self.google_property = site_url  # the one site that the accounts own
        self.accepted = defaultdict(list)  # by engine: page URLs for IndexNow, sitemap URLs for the others
        self.faults = {}
        self.baidu_quota = 10
        self.server = serve({"*": self._answer})
        self._credentials = folder / "service-account.json"
        self._token_url = f"{self.server.url}/token"
        key = {"client_email": GOOGLE_ACCOUNT, "private_key": _key_pair()[0], "token_uri": self._token_url}
        self._credentials.write_text(json.dumps({"type": "service_account", **key}))

    def options(self, *engines):
        """The settings, by their Python names, that use these engines, or all of them."""
        url = self.server.url
        settings = {
            "indexnow": {"indexnow_key": INDEXNOW_KEY, "indexnow_endpoint": f"{url}/indexnow"},
            "google": {"google_credentials": self._credentials, "google_endpoint": f"{url}/google"},
            "bing": {"bing_key": BING_KEY, "bing_endpoint": f"{url}/bing"},
            "yandex": {"yandex_token": YANDEX_TOKEN, "yandex_endpoint": f"{url}/yandex"},
            "ping": {"ping": (f"{url}/ping",)},
        }
        return {name: value for engine in engines or settings for name, value in settings[engine].items()}

    def _answer(self, request):
        engine, _, path = urlsplit(request.path).path[1:].partition("/")
        if fault := self.faults.get(engine):
            return fault(request) if callable(fault) else fault
        return getattr(self, f"_{engine}")(request, f"{request.method} /{path}")

    def _indexnow(self, request, route):
        content = json.loads(request.body)
        urls, folder = content["urlList"], content.get("keyLocation", "/").rpartition("/")[0]
        if route != "POST /" or not 0 < len(urls) <= 10_000:
            return Reply(status=400)
        if content["key"] != INDEXNOW_KEY:
            return Reply(status=403)
        for url in map(urlsplit, urls):
            if url.hostname != content["host"] or not url.path.startswith(urlsplit(folder).path + "/"):
                return Reply(status=422)
        self.accepted["indexnow"] += urls
        return Reply()

    def _token(self, request, route):
        form = dict(parse_qsl(request.body.decode()))
        claims = jwt.decode(form["assertion"], certs=_key_pair()[1], audience=self._token_url)
        wanted = "urn:ietf:params:oauth:grant-type:jwt-bearer", "https://www.googleapis.com/auth/webmasters"
        if (route, claims["iss"], form["grant_type"], claims["scope"]) != ("POST /", GOOGLE_ACCOUNT, *wanted):
            return _json({"error": "invalid_grant"}, 400)
        return _json({"access_token": GOOGLE_TOKEN, "token_type": "Bearer", "expires_in": 3599})

    def _google(self, request, route):
        if request.headers["Authorization"] != f"Bearer {GOOGLE_TOKEN}":
            return _json({"error": {"code": 401, "status": "UNAUTHENTICATED"}}, 401)
        if not (found := re.fullmatch(r"PUT /webmasters/v3/sites/([^/:]+)/sitemaps/([^/:]+)", route)):
            return None
        if unquote(found[1]) != self.google_property:
            return _json({"error": {"code": 403, "status": "PERMISSION_DENIED"}}, 403)
        self.accepted["google"].append(unquote(found[2]))
        return Reply(status=204)

    def _bing(self, request, route):
        if route != "POST /webmaster/api.svc/json/SubmitFeed":
            return None
        content = json.loads(request.body)
        if _query(request).get("apikey") != BING_KEY:
            return _json({"ErrorCode": 3, "Message": "InvalidApiKey"}, 400)
        if content["siteUrl"] != self.site_url:
            return _json({"ErrorCode": 14, "Message": "NotAuthorized"}, 400)
        self.accepted["bing"].append(content["feedUrl"])
        return _json({"d": None})

    def _yandex(self, request, route):
        if request.headers["Authorization"] != f"OAuth {YANDEX_TOKEN}":
            return Reply(status=401)
        if route == "GET /v4/user":
            return _json({"user_id": 7})
        site = urlsplit(self.site_url)
        host_id = f"{site.scheme}:{site.hostname}:{site.port or {'http': 80, 'https': 443}[site.scheme]}"
        if route != f"POST /v4/user/7/hosts/{host_id}/user-added-sitemaps":
            return _json({"error_code": "HOST_NOT_VERIFIED"}, 404)
        if (url := json.loads(request.body)["url"]) in self.accepted["yandex"]:
            return _json({"error_code": "SITEMAP_ALREADY_ADDED"}, 409)
        self.accepted["yandex"].append(url)
        return _json({"sitemap_id": "c7-fe:80-c0"}, 201)

    def _baidu(self, request, route):
        urls = request.body.decode().split("\n")
        if _query(request).get("token") != BAIDU_TOKEN:
            return _json({"error": 401, "message": f"token {_query(request).get('token')} is not valid"}, 401)
        if (route, request.headers["Content-Type"]) != ("POST /urls", "text/plain") or len(urls) > 2000:
            return _json({"error": 400, "message": "only 2000 urls are allowed once"}, 400)
        if _query(request)["site"] + "/" != self.site_url:
            return _json({"error": 400, "message": "site error"}, 400)
        if len(urls) > self.baidu_quota:
            return _json({"error": 400, "message": "over quota"}, 400)
        valid = [url for url in urls if "invalid" not in url]
        self.accepted["baidu"] += valid
        self.baidu_quota -= len(valid)
        return _json({"remain": self.baidu_quota, "success": len(valid), "not_valid": sorted({*urls} - {*valid})})

    def _ping(self, request, route):
        self.accepted["ping"].append(_query(request)["sitemap"])
        return Reply()
