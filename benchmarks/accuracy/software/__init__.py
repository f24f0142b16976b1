"""Real software on its defaults, each with its own list of pages. It needs Debian, and root for the namespaces."""
