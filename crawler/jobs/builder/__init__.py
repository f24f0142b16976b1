"""`build`: crawl, judge the result, and release it."""
