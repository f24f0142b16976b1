"""Crawl a site and build, audit and publish its XML sitemaps."""
