"""The crawl: which URLs to ask for, in what order, and how fast."""
