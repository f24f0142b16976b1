"""Find wrong destinations before the crawl. No message repeats a value that may be secret."""

import contextlib
import re
from importlib import import_module

from yarl import URL

from crawler.errors import UsageError, how_to_install
from crawler.publish.destinations import Destinations
from crawler.publish.robots_file import check_robots_file

_EXTRA_MODULES = {"sftp": "asyncssh", "s3": "boto3", "google": "google.auth"}


def check_destinations(destinations: Destinations) -> None:
    """Raise UsageError for what can be seen to be wrong without a request."""
    if destinations.publish:
        _check_publish(destinations.publish, destinations)
    if destinations.robots_file:
        check_robots_file(destinations.robots_file)
    if destinations.google_credentials:
        _require_extra("google", "--google-credentials")
        from crawler.publish.google import ServiceAccount

        ServiceAccount.load(destinations.google_credentials)
    for option, address in destinations.web_addresses:
        if not _parse(address, "http", "https"):
            raise UsageError(f"{option} needs a full URL that starts with https:// or http://.")
    _check_keys(destinations)


def _check_publish(address: str, destinations: Destinations) -> None:
    url = _parse(address, "ftp", "ftps", "sftp", "s3")
    # A raw ?, # or / cuts a password short, and its first half would be taken for the server's port.
    if not url or re.search(r"[?#]|//.*/.*@", address):
        raise UsageError(
            "--publish needs a folder's URL that starts with sftp://, ftps://, ftp:// or s3://, such as "
            "sftp://user@example.com/var/www/. In a password or path, write / as %2F, ? as %3F, # as %23, "
            "@ as %40 and [ as %5B."
        )
    if not f"{url.user}{url.password}{url.path}".isprintable():
        raise UsageError("--publish holds a line break or another control character. Remove it.")
    if url.scheme == "s3" and (url.user or url.password or url.explicit_port):
        raise UsageError(
            "--publish takes s3://BUCKET/FOLDER/. Give the key in --s3-key, or in AWS_ACCESS_KEY_ID and "
            "AWS_SECRET_ACCESS_KEY, and a server other than Amazon's in --s3-endpoint."
        )
    if url.scheme in _EXTRA_MODULES:
        _require_extra(url.scheme, f"--publish {url.scheme}://")
    if url.scheme == "sftp":
        from crawler.publish.sftp import read_key_files

        read_key_files(destinations, url)


def _check_keys(destinations: Destinations) -> None:
    if destinations.indexnow_key and not re.fullmatch(r"[A-Za-z0-9-]{8,128}", destinations.indexnow_key):
        raise UsageError("--indexnow-key needs 8 to 128 letters, digits or dashes. `openssl rand -hex 16` makes one.")
    for option, key in (
        ("--bing-key", destinations.bing_key),
        ("--yandex-token", destinations.yandex_token),
        ("--baidu-token", destinations.baidu_token),
    ):
        if key and not re.fullmatch(r"[!-~]+", key):
            raise UsageError(f"{option} holds a space, a line break or a non-ASCII character. Copy it again.")


def _parse(address: str, *schemes: str) -> URL | None:
    with contextlib.suppress(ValueError):
        url = URL(address)
        if url.scheme in schemes and url.host:
            return url
    return None


def _require_extra(extra: str, option: str) -> None:
    try:
        import_module(_EXTRA_MODULES[extra])
    except ImportError:
        raise UsageError(f"{option} needs an extra. {how_to_install(extra)}") from None
