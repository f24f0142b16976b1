"""One attempt at one URL: over HTTP, from a folder, or in a browser. No retries, no redirects."""
