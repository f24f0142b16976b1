"""Every option, defined once for the flag, the TOML key, the environment and the library."""
