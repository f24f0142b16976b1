"""The addresses that we connect to: those that the user pins, and no private one that a public site points to."""

import asyncio
import errno
import socket
from ipaddress import IPv6Address, ip_address

from aiohttp import AddrInfoType
from aiohttp.abc import AbstractResolver, ResolveResult

# Known by its words, because aiohttp makes one plain error of those for several addresses.
PRIVATE_ADDRESS = "a public site pointed to a private address"


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address) and ip.ipv4_mapped:
        ip = ip.ipv4_mapped
    return ip.is_global


class AddressGuard:
    """The check on each address that we connect to.

    Once the site has shown a public address, private ones are out of bounds, under any name.

    The check is on the address being connected to, so that a name cannot change its meaning afterwards.
    """

    def __init__(self, site_is_public: bool) -> None:
        self.site_is_public = site_is_public

    def check(self, address: str, *, of_the_site: bool) -> None:
        if is_public(address):
            self.site_is_public |= of_the_site
        elif self.site_is_public:
            raise PermissionError(errno.EACCES, PRIVATE_ADDRESS)

    def open_socket(self, info: AddrInfoType, *, of_the_site: bool) -> socket.socket:
        family, kind, protocol, _, address = info
        self.check(str(address[0]), of_the_site=of_the_site)
        return socket.socket(family, kind, protocol)

    async def check_name(self, host: str, *, of_the_site: bool) -> None:
        """Behind a proxy, the proxy connects, and our own look-up is all there is to go on."""
        try:
            found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
        except OSError:
            self.site_is_public |= of_the_site
            return
        for *_, address in found:
            self.check(str(address[0]), of_the_site=of_the_site)


class Pinned(AbstractResolver):
    """The answer to every look-up for one origin, as --resolve gives it."""

    def __init__(self, addresses: list[str]) -> None:
        self._addresses = addresses

    async def resolve(self, host: str, port: int = 0, family: int = socket.AF_UNSPEC) -> list[ResolveResult]:
        families = {4: socket.AF_INET, 6: socket.AF_INET6}
        return [
            ResolveResult(hostname=host, host=ip, port=port, family=families[ip_address(ip).version], proto=0, flags=0)
            for ip in self._addresses
        ]

    async def close(self) -> None:
        """There is nothing to let go of."""
