"""Hold a written sitemap to the schemas and to our own checks at once."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path

import crawler
from crawler.checks.protocol import check_sitemaps
from tests.support.schemas import assert_valid


def faults_in(path):
    result = asyncio.run(check_sitemaps([Path(path)], now=datetime.now(UTC)))
    return [(finding.check, finding.message) for finding in result.findings]


def conforming(path="sitemap.xml"):
    """Its entries."""
    assert_valid(path)
    assert faults_in(path) == []
    return list(crawler.read_sitemap(path))
