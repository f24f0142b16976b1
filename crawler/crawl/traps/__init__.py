"""Telling endless URL spaces from real content."""
