"""`audit` and `check`: find and read a site's sitemaps, and compare them with the site."""
