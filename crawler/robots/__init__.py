"""robots.txt: the parser, and the policy by which a crawl obeys it."""
