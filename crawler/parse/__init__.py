"""Bytes and headers in; links, directives, dates, media and hashes out. No network, disk or clock."""
