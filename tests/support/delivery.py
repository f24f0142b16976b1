"""One output's deliveries, run after run, with the outbox stored between them as the build job stores it."""

import asyncio
import traceback

import aiohttp
import msgspec
import pytest

from crawler.errors import DeliveryError
from crawler.publish.deliver import deliver
from crawler.publish.destinations import Destinations
from crawler.publish.outbox import Outbox, note_changes
from crawler.publish.preflight import check_destinations

SITE = "https://www.site.example/"


class Output:
    def __init__(self, folder):
        self.folder = folder
        self.folder.mkdir()
        self.sitemap_url = f"{SITE}sitemap.xml"
        self.stored = msgspec.msgpack.encode(Outbox())
        self.served = None  # bytes by public URL; None serves this folder
        self.fetched = []
        self.write({"sitemap.xml": b"<urlset/>"})

    def write(self, contents):
        self.files = [self.folder / name for name in contents]
        for file, content in zip(self.files, contents.values(), strict=True):
            file.write_bytes(content)
            file.chmod(0o600)

    def deliver(self, urls=(), changed=True, **options):
        destinations, outbox = Destinations(**options), msgspec.msgpack.decode(self.stored, type=Outbox)
        check_destinations(destinations)

        def save():
            self.stored = msgspec.msgpack.encode(outbox)

        async def run():
            async with aiohttp.ClientSession() as session:
                arguments = self.files, self.sitemap_url, SITE, destinations, outbox
                return await deliver(*arguments, session=session, fetch_public=self._fetch, save=save)

        note_changes(outbox, destinations, urls, changed)
        save()
        return "\n".join(asyncio.run(run()))

    def fail(self, *args, **options):
        """All that a delivery's failure could show, its exception chain included."""
        with pytest.raises(DeliveryError) as caught:
            self.deliver(*args, **options)
        assert caught.value.__context__ is None
        return "".join(traceback.format_exception_only(caught.value))

    async def _fetch(self, url):
        self.fetched.append(url)
        if self.served is None:
            return (self.folder / url.rpartition("/")[2]).read_bytes()
        if url not in self.served:
            raise OSError("HTTP 404")
        return self.served[url]
