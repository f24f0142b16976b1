"""Checks that yield findings. They fetch nothing."""
