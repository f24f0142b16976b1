"""What a URL means: its one spelling, whether it is the site's own, and patterns over it."""
