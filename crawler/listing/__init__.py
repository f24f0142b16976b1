"""From a crawl to what an output lists: the entries, what changed, and whether to trust it."""
