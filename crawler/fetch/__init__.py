"""One attempt at one URL: over HTTP or from a folder. No retries, no redirects."""
