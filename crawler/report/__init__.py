"""Views of a run's result: JSON, CSV and HTML."""
