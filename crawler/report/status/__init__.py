"""`status`: how each site stands, as a table, as JSON, for Prometheus and as a web page."""
