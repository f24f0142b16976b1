"""Judging pages by what they hold: boilerplate, duplicates, traps and lastmod. No network, disk or clock."""
