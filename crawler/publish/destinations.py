"""Where a sitemap goes once it is written, and who is told."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Destinations:
    """Where a sitemap is uploaded, and who is told of it.

    The fields are named after the options. An endpoint of None is the real service.
    """

    publish: str | None = field(default=None, repr=False)
    ssh_key: Path | None = None
    known_hosts: Path | None = None
    s3_key: str | None = field(default=None, repr=False)
    s3_endpoint: str | None = None
    s3_region: str | None = None
    robots_file: Path | None = None
    indexnow_key: str | None = field(default=None, repr=False)
    indexnow_endpoint: str | None = None
    google_credentials: Path | None = None
    google_endpoint: str | None = None
    bing_key: str | None = field(default=None, repr=False)
    bing_endpoint: str | None = None
    yandex_token: str | None = field(default=None, repr=False)
    yandex_endpoint: str | None = None
    baidu_token: str | None = field(default=None, repr=False)
    baidu_endpoint: str | None = None
    ping: tuple[str, ...] = field(default=(), repr=False)
    cacert: Path | None = None
    insecure: bool = False
    timeout: float = 30.0

    @property
    def are_named(self) -> bool:
        accounts = (self.indexnow_key, self.google_credentials, self.bing_key, self.yandex_token, self.baidu_token)
        return any((self.publish, self.robots_file, self.ping, *accounts))

    @property
    def web_addresses(self) -> list[tuple[str, str]]:
        """Each HTTP address that the user gave, after the name of its option."""
        options = [
            ("--s3-endpoint", self.s3_endpoint),
            ("--indexnow-endpoint", self.indexnow_endpoint),
            ("--google-endpoint", self.google_endpoint),
            ("--bing-endpoint", self.bing_endpoint),
            ("--yandex-endpoint", self.yandex_endpoint),
            ("--baidu-endpoint", self.baidu_endpoint),
            *(("--ping", address) for address in self.ping),
        ]
        return [(option, address) for option, address in options if address]
