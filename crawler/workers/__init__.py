"""The process pool that pages and whole sites are worked on in."""
