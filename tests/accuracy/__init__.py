"""Tests on the sites of the accuracy benchmark."""
