"""Judging pages by what they hold: boilerplate, duplicates and traps. No network, disk or clock."""
