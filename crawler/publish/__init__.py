"""After the files are written: upload, verify, notify."""
