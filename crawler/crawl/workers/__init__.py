"""Spreading visits over processes."""
