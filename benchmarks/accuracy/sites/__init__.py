"""Generated sites, each written to be like some part of the real web."""
