"""Sites that were written without sight of the crawler, to break it, in sets of ten."""
