"""The rules for lastmod: a page's first date, and which changes move it. No network."""
