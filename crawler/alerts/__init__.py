"""Alerts: troubles that are told once when they start, and once when they end."""
