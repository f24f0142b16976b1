"""The commands, each put together from the other packages."""
