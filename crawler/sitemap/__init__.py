"""Sitemap files: their entries, forms, splitting, writing and reading. No network."""
