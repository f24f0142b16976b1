"""The other crawlers: how to get them, and a command for each that prints the URLs that it crawled."""

import subprocess
import sys
from pathlib import Path

from benchmarks.measure import PEERS

CONNECTIONS = 16
_NPM = ["@spider-rs/spider-rs@0.0.157", "@spider-rs/spider-rs-linux-x64-gnu@0.0.157"]
_PIP = ["scrapy==2.20.0", "crawlee[parsel]==1.11.0"]
_PYTHON = PEERS / "python" / "bin" / "python"
_SPIDER_RS_MODULE = PEERS / "spider" / "node_modules" / "@spider-rs" / "spider-rs"

# It chooses its own number of connections.
_SPIDER_RS = """
const { Website } = require(process.argv[1]);
const site = new Website(process.argv[2]).build();
site.crawl().then(() => console.log(site.getLinks().join("\\n")));
"""
_SPIDER_RS_PAGES = """
const { Website } = require(process.argv[1]);
new Website(process.argv[2]).build().crawl((_, page) => page.statusCode == 200 && console.log(page.url))
  .then(() => setTimeout(process.exit, 1000));  // the callback would keep it alive
"""
_SCRAPY = f"""
import sys
from scrapy.crawler import CrawlerProcess
from scrapy.linkextractors import LinkExtractor
from scrapy.spiders import CrawlSpider, Rule

class Site(CrawlSpider):
    name, start_urls, allowed_domains = "site", [sys.argv[1]], ["127.0.0.1"]
    rules = [Rule(LinkExtractor(allow_domains=[sys.argv[1].split("/")[2]]), callback="seen", follow=True)]

    def seen(self, response):
        print(response.url, flush=True)

limits = {{"CONCURRENT_REQUESTS": {CONNECTIONS}, "CONCURRENT_REQUESTS_PER_DOMAIN": {CONNECTIONS}, "DOWNLOAD_DELAY": 0}}
process = CrawlerProcess({{**limits, "LOG_ENABLED": False, "TELNETCONSOLE_ENABLED": False}})
process.crawl(Site)
process.start()
"""
_CRAWLEE = f"""
import asyncio, sys
from crawlee import ConcurrencySettings
from crawlee.crawlers import ParselCrawler
from crawlee.storage_clients import MemoryStorageClient

async def main():
    limits = ConcurrencySettings({CONNECTIONS}, {CONNECTIONS}, desired_concurrency={CONNECTIONS})
    quietly = {{"configure_logging": False, "max_request_retries": 0}}
    crawler = ParselCrawler(concurrency_settings=limits, storage_client=MemoryStorageClient(), **quietly)

    @crawler.router.default_handler
    async def seen(context):
        print(context.request.url)
        await context.enqueue_links(strategy="same-origin")

    await crawler.run([sys.argv[1]])

asyncio.run(main())
"""


def install_spider_rs() -> None:
    if not (PEERS / "spider" / "node_modules").is_dir():
        subprocess.run(["npm", "install", "--silent", "--prefix", PEERS / "spider", *_NPM], check=True)


def install() -> None:
    install_spider_rs()
    if not _PYTHON.exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS / "python"], check=True)
        subprocess.run([_PYTHON, "-m", "pip", "install", "-q", *_PIP], check=True)


def floor(url: str) -> list[object]:
    return [sys.executable, "-P", Path(__file__).with_name("floor.py"), url]


def spider_rs(url: str) -> list[object]:
    return ["node", "-e", _SPIDER_RS, _SPIDER_RS_MODULE, url]


def spider_rs_pages(url: str) -> list[object]:
    """Prints each URL that answers 200 as it comes, so that a crawl which is stopped still has a result."""
    return ["node", "-e", _SPIDER_RS_PAGES, _SPIDER_RS_MODULE, url]


def scrapy(url: str) -> list[object]:
    return [_PYTHON, "-c", _SCRAPY, url]


def crawlee(url: str) -> list[object]:
    return [_PYTHON, "-c", _CRAWLEE, url]
