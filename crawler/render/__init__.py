"""Running a page's scripts in Chromium, which makes no connection of its own, and learning which pages need that."""
