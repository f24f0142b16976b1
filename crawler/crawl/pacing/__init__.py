"""Being a good guest: when a request may go, and when it is tried again."""
