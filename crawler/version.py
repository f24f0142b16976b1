"""The product's name and version."""

__version__ = "0.2.0"
PRODUCT_TOKEN = "sitemap-crawler"  # the name by which robots.txt addresses us
