"""From entries to files: forms, stable parts, and replacement by rename."""
