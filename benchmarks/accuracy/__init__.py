"""How many real pages a crawl misses, how much junk it lists, and whether its dates are true."""
